"""Reading a book's manifest. Every fault names its file, line and key."""

import datetime
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from printer.core.chart import GRADES
from printer.core.errors import InputError, each_read, placed_at
from printer.core.messages import Message
from printer.core.options import OPTIONS
from printer.files.reader import Reader
from printer.files.tables import Table, read_toml
from printer.formats.links import has_link
from printer.genres import genre_named
from printer.publishing.chapters import Order
from printer.publishing.editions import EDITION_KEYS, Edition, Shared, read_editions
from printer.publishing.keys import existing, file_at, relative, text_or_number
from printer.publishing.matter import read_matter
from printer.publishing.vendors import load_vendors
from printer.solving.composer import SYMMETRIES, Design
from printer.supply.catalogue import chart_with_id
from printer.supply.kinds import Kind, a_kind, usual_kind
from printer.supply.patterns import read_pattern

MANIFEST_VERSION = 1
MOST_PUZZLES = 10_000

TEXT_KEYS = ("title", "subtitle", "author", "publisher", "introduction", "back_text")
_BOOK_KEYS = (
    *dict.fromkeys(("version", *TEXT_KEYS, "year", "introduction_file", *EDITION_KEYS, "seed", "series")),
    *("start_date", "logo", "vendors", "chapter", "edition"),
)
_OF_A_KIND = ("genre", "size", "grade", *Design._fields, "catalogue")
_CHAPTER_KEYS = ("title", "text", "per_page", "count", *_OF_A_KIND, "sources", "keep_order")


@dataclass(frozen=True)
class Manifest:
    path: Path
    text: Mapping[str, str]
    """The publisher's own words, by key."""
    year: int
    seed: str
    series: Path | None
    start_date: datetime.date | None
    logo: Path | None
    """A picture that is known to decode, and to show on white."""
    orders: list[Order]
    editions: list[Edition]
    where: Callable[[str], str]

    @property
    def lock(self) -> Path:
        return self.path.with_suffix(".lock")


def read_manifest(path: Path, reader: Reader) -> Manifest:
    table = read_toml(path, reader)
    table.check_version(MANIFEST_VERSION)
    table.only(_BOOK_KEYS)
    table.need("title", str)
    text = {key: table.get(key, str, "") for key in TEXT_KEYS}
    if introduction := file_at(table, "introduction_file", path):
        text["introduction"] += "\n\n" + reader.text(introduction, 1_000_000, "give_introduction")
    vendors = load_vendors(file_at(table, "vendors", path), reader)
    orders = each_read(table.tables("chapter"), lambda chapter: _order(chapter, path, reader))
    if not orders:
        raise table.error("chapter", "no_chapters")
    if sum(order.count or 0 for order in orders) > MOST_PUZZLES:
        raise table.error("chapter", "book_too_many", most=MOST_PUZZLES)
    for chapter in table.tables("chapter") if "start_date" in table.values else ():
        _passed_over(chapter, ("title", "text", "per_page"), "idle_in_dated_book", reader)
    matter = {key: read_matter(table, key, path, reader) for key in ("front", "back")}
    editions = read_editions(table, Shared(path, text, vendors, reader, matter))
    reader.files += filter(None, (edition.art and edition.art.file for edition in editions))
    series = table.get("series", str, "")
    if series and not os.path.isdir(relative(series, path).parent):  # noqa: PTH112  # Path's raises on a long name.
        raise table.error("series", "series_folder", series=series)
    return Manifest(
        path=path,
        text=text,
        year=table.within("year", int, 1000, 9999, 0),
        seed=text_or_number(table, "seed"),
        series=relative(series, path) if series else None,
        start_date=table.need("start_date", datetime.date) if "start_date" in table.values else None,
        logo=_logo(table, path, reader),
        orders=orders,
        editions=editions,
        where=table.where,
    )


def _logo(table: Table, manifest: Path, reader: Reader) -> Path | None:
    if file := file_at(table, "logo", manifest):
        from printer.publishing.images import read_logo

        with placed_at(table.where("logo")):
            read_logo(file)
        reader.files.append(file)
    return file


def _kind(table: Table, manifest: Path, reader: Reader) -> Kind:
    try:
        with placed_at(field="genre"):
            genre, name = genre_named(table.need("genre", str)).name, text_or_number(table, "pattern")
        pattern = read_pattern(name, reader, manifest.parent) if name else None
        size = text_or_number(table, "size") or (None if pattern else table.need("size", str))
        design = table.choice("symmetry", SYMMETRIES, "none"), pattern, table.get("stars", bool, True)
        return a_kind(usual_kind(genre), size, table.choice("grade", GRADES), *design, reader).checked()
    except InputError as error:
        raise error.at(table.where(error.field or "pattern")) from None


def _passed_over(table: Table, keys: Sequence[str], id: str, reader: Reader) -> None:
    for key in (key for key in keys if key in table.values):
        reader.note(Message(id, table.where(key)))


def _order(table: Table, manifest: Path, reader: Reader) -> Order:
    table.only(_CHAPTER_KEYS)
    title, count = table.get("title", str, ""), table.within("count", int, 1, MOST_PUZZLES, 0)
    catalogue, keep_order = table.get("catalogue", bool, False), table.get("keep_order", bool, False)
    own = table.where, table.get("text", str, ""), table.options([OPTIONS["per_page"]]).get("per_page") or 0
    if "sources" in table.values:
        names = table.items("sources", str)
        if not names:
            raise table.error("sources", "no_sources")
        _passed_over(table, _OF_A_KIND, "idle_with_sources", reader)
        sources = [
            name if has_link(name) or chart_with_id(name) else existing(table, "sources", name, manifest)
            for name in names
        ]
        return Order(title, None, count or None, sources, False, keep_order, *own)
    _passed_over(table, ("keep_order",) if keep_order else (), "idle_without_sources", reader)
    kind = _kind(table, manifest, reader)
    if catalogue and kind.design != Design():
        raise table.error("catalogue", "catalogue_has_no_design")
    return Order(title, kind, table.need("count", int), (), catalogue, keep_order, *own)
