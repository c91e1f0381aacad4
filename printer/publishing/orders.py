"""What a manifest's chapters and pins ask for."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from printer.core.artwork import Photo
from printer.core.chart import GRADES, MEDIUM
from printer.core.errors import InputError, placed_at
from printer.core.grid import Grid
from printer.core.messages import Message
from printer.core.options import OPTIONS
from printer.files.reader import Reader
from printer.files.tables import Table
from printer.formats.codes import looks_like_code
from printer.genres import GENRES, genre_named
from printer.publishing.keys import existing, file_at, relative, text_or_number
from printer.publishing.matter import grey_picture
from printer.publishing.texts import read_text
from printer.solving.composer import SYMMETRIES, Design
from printer.supply.kinds import Kind, a_kind, usual_kind
from printer.supply.patterns import read_pattern
from printer.supply.sources import is_no_path

MOST_PUZZLES = 10_000
_MOST_KINDS = 500
_DEALT = ("genre", "size", "grade", "pattern")
_OF_A_KIND = ("genre", "size", "grade", *Design._fields, "catalogue")
CHAPTER_KEYS = ("title", "text", "image", "per_page", "count", *_OF_A_KIND, "sources", "keep_order")
PIN_KEYS = ("date", "title", "source", *_DEALT)


@dataclass(frozen=True)
class Order:
    """Either kinds to compose, or the publisher's own sources."""

    title: str
    where: Callable[[str], str]
    """The place of one of its keys, for errors."""
    count: int | None
    kinds: Sequence[Kind] = ()
    """All that its lists allow."""
    deal: Sequence[Kind] = ()
    """The kind of each puzzle in turn."""
    pictures: Mapping[Grid, str] = field(default_factory=dict)
    """The name of each pattern."""
    sources: Sequence[str | Path] = ()
    from_catalogue: bool = False
    keep_order: bool = False
    text: str = ""
    per_page: int = 0
    image: Photo | None = None
    date: datetime.date | None = None
    """Of a pin."""


def passed_over(table: Table, keys: Sequence[str], id: str, reader: Reader) -> None:
    for key in (key for key in keys if key in table.values):
        reader.note(Message(id, table.where(key)))


def _kind(table: Table, manifest: Path, reader: Reader, pictures: dict[Grid, str]) -> Kind:
    try:
        with placed_at(field="genre"):
            genre, name = genre_named(table.need("genre", str)).name, text_or_number(table, "pattern")
        pattern = read_pattern(name, reader, manifest.parent) if name else None
        size = text_or_number(table, "size") or (None if pattern else table.need("size", str))
        design = table.choice("symmetry", SYMMETRIES, "none"), pattern, table.get("stars", bool, True)
        kind = a_kind(usual_kind(genre), size, table.choice("grade", GRADES), *design, reader).checked()
    except InputError as error:
        raise error.at(table.where(error.field or "pattern")) from None
    if pattern:
        pictures[kind.design.pattern] = pattern.name
    return kind


def _dealt(table: Table, count: int, manifest: Path, reader: Reader) -> Order:
    """Genres and pictures take turns. Grades climb in equal parts, and sizes within each."""
    lists = {key: table.values[key] for key in _DEALT if isinstance(table.values.get(key), list)}
    for key in (key for key, values in lists.items() if not values):
        raise table.error(key, "empty_list")
    genres, sizes, grades, patterns = shape = [range(len(lists.get(key, "."))) for key in _DEALT]
    if len(genres) * len(sizes) * len(grades) * len(patterns) > _MOST_KINDS:
        raise table.error(max(lists, key=lambda key: len(lists[key])), "too_many_kinds", most=_MOST_KINDS)
    kinds, pictures = dict[tuple[int, ...], Kind](), dict[Grid, str]()
    for places in product(*shape):
        one = table.overlaid({key: lists[key][at] for key, at in zip(_DEALT, places) if key in lists})
        kinds[places] = _kind(one, manifest, reader, pictures)
    steps = sorted(
        product(sizes, grades), key=lambda at: (GRADES.index(kinds[0, *at, 0].grade), kinds[0, *at, 0].size.area)
    )
    deal = [kinds[n % len(genres), *steps[n * len(steps) // count], n % len(patterns)] for n in range(count)]
    if count < max(len(genres), len(steps), len(patterns)):
        reader.note(Message("list_outlasts_count", table.where("count"), count=count))
    return Order(read_text(table, "title"), table.where, count, [*dict.fromkeys(kinds.values())], deal, pictures)


def _source(table: Table, key: str, name: str, manifest: Path) -> str | Path:
    is_mistyped = looks_like_code(name) and len(name) < 200 and not relative(name, manifest).exists()
    return name if is_no_path(name) or is_mistyped else existing(table, key, name, manifest)


def read_chapter(table: Table, manifest: Path, reader: Reader) -> Order:
    table.only(CHAPTER_KEYS)
    count = table.within("count", int, 1, MOST_PUZZLES, 0)
    catalogue, keep_order = table.get("catalogue", bool, False), table.get("keep_order", bool, False)
    if "sources" in table.values:
        if not (names := table.items("sources", str)):
            raise table.error("sources", "no_sources")
        passed_over(table, _OF_A_KIND, "idle_with_sources", reader)
        sources = [_source(table, "sources", name, manifest) for name in names]
        order = Order(read_text(table, "title"), table.where, count or None, sources=sources, keep_order=keep_order)
    else:
        passed_over(table, ("keep_order",) if keep_order else (), "idle_without_sources", reader)
        order = replace(_dealt(table, count or 1, manifest, reader), from_catalogue=catalogue)
        table.need("count", int)
        if catalogue and any(kind.design != Design() for kind in order.kinds):
            raise table.error("catalogue", "catalogue_has_no_design")
    image = None
    if file := file_at(table, "image", manifest):
        with placed_at(table.where("image")):
            image = grey_picture(file, file.name, table.where("image"), reader)
    per_page = table.options([OPTIONS["per_page"]]).get("per_page") or 0
    return replace(order, text=read_text(table, "text"), per_page=per_page, image=image)


def read_pin(table: Table, manifest: Path, reader: Reader) -> Order:
    table.only(PIN_KEYS)
    date = table.need("date", datetime.date)
    if ("source" in table.values) == ("pattern" in table.values):
        raise table.error("source" if "source" in table.values else "date", "pin_needs_one")
    if "source" in table.values:
        passed_over(table, _DEALT, "idle_with_sources", reader)
        source = _source(table, "source", table.need("source", str), manifest)
        return Order(read_text(table, "title"), table.where, None, sources=[source], date=date)
    genre = next(name for name, genre in GENRES.items() if "pattern" in genre.scope.choices)
    usual = {key: value for key, value in (("genre", genre), ("grade", GRADES[MEDIUM])) if key not in table.values}
    return replace(_dealt(table.overlaid(usual), 1, manifest, reader), date=date)
