"""Reading a book's manifest. Every fault names its file, line and key."""

import datetime
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from printer.core.chart import GRADES
from printer.core.errors import quoted
from printer.core.grid import Size
from printer.core.options import PrintOptions
from printer.files.reading import Reader
from printer.files.tables import Table, read_toml
from printer.formats.links import has_link
from printer.genres import genre_named
from printer.publishing.chapters import Order
from printer.publishing.editions import EDITION_KEYS, Edition, Shared, read_editions
from printer.publishing.keys import each, existing, file_at, parsed, per_page_in, relative, text_or_number
from printer.publishing.matter import read_matter
from printer.publishing.vendors import load_vendors
from printer.solving.composing import SYMMETRIES, Design
from printer.supply.catalogue import chart_with_id
from printer.supply.kinds import Kind
from printer.supply.patterns import read_pattern

MANIFEST_VERSION = 1
MOST_PUZZLES = 10_000

TEXT_KEYS = ("title", "subtitle", "author", "publisher", "introduction", "back_text")
_BOOK_KEYS = (
    *dict.fromkeys(("version", *TEXT_KEYS, "year", "introduction_file", *EDITION_KEYS, "seed", "series", "qr")),
    *("qr_site", "start_date", "logo", "layout", "font", "vendors", "chapter", "edition"),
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
    files = {key: file_at(table, key, path) for key in ("introduction_file", "layout", "vendors")}
    fonts = table.items("font", str) if isinstance(table.values.get("font"), list) else [table.get("font", str, "")]
    text = {key: table.get(key, str, "") for key in TEXT_KEYS}
    if introduction := files["introduction_file"]:
        text["introduction"] += "\n\n" + reader.text(
            introduction, 1_000_000, "Give the introduction as plain text (.txt)"
        )
    options = PrintOptions(
        qr=table.get("qr", bool, False),
        qr_site=table.get("qr_site", str, ""),
        layout=files["layout"],
        font=[existing(table, "font", name, path) for name in fonts if name],
        encoding=reader.encoding,
    )
    vendors = load_vendors(files["vendors"], reader)
    orders = each(table.tables("chapter"), lambda chapter: _order(chapter, path, reader))
    if not orders:
        raise table.error("chapter", "the book has no chapters", "Add a [[chapter]] with genre, size, grade and count")
    if sum(order.count or 0 for order in orders) > MOST_PUZZLES:
        raise table.error(
            "chapter", "the book is too long for any vendor", f"Keep the counts to {MOST_PUZZLES:,} in all"
        )
    for chapter in table.tables("chapter") if "start_date" in table.values else ():
        _passed_over(chapter, ("title", "text", "per_page"), "a book with start_date, whose parts are months", reader)
    matter = {key: read_matter(table, key, path, reader) for key in ("front", "back")}
    editions = read_editions(table, Shared(path, text, options, vendors, reader, matter))
    reader.files += filter(None, (edition.art and edition.art.file for edition in editions))
    series = table.get("series", str, "")
    if series and not os.path.isdir(relative(series, path).parent):  # noqa: PTH112  # Path's raises on a long name.
        raise table.error("series", f"the folder for {quoted(series)} does not exist", "Make it, or mend the path")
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

        parsed(table, "logo", lambda: read_logo(file))
        reader.files.append(file)
    return file


def _kind(table: Table, genre: str, manifest: Path, reader: Reader) -> Kind:
    name = text_or_number(table, "pattern")
    pattern = parsed(table, "pattern", lambda: read_pattern(name, reader, manifest.parent)) if name else None
    text = text_or_number(table, "size") or (str(pattern.size) if pattern else table.need("size", str))
    size, grade = parsed(table, "size", lambda: Size.parse(text)), table.choice("grade", GRADES)
    kind = parsed(table, "size", Kind(genre, size, grade).checked)
    choices = {
        "symmetry": table.choice("symmetry", SYMMETRIES, "none"),
        "pattern": parsed(table, "pattern", lambda: pattern.centred(size)) if pattern else (),
        "stars": table.get("stars", bool, True),
    }
    # One at a time, so that a refusal names the line that brought it on.
    for key, choice in choices.items():
        kind = parsed(table, key, kind._replace(design=kind.design._replace(**{key: choice})).checked)  # type: ignore[arg-type]
    return kind


def _passed_over(table: Table, keys: Sequence[str], place: str, reader: Reader) -> None:
    for key in (key for key in keys if key in table.values):
        reader.note(f"{table.where(key)}: passed over, since it does nothing in {place}.")


def _order(table: Table, manifest: Path, reader: Reader) -> Order:
    table.only(_CHAPTER_KEYS)
    title, count = table.get("title", str, ""), table.within("count", int, 1, MOST_PUZZLES, 0)
    catalogue, keep_order = table.get("catalogue", bool, False), table.get("keep_order", bool, False)
    own = table.where, table.get("text", str, ""), per_page_in(table)
    if "sources" in table.values:
        names = table.items("sources", str)
        if not names:
            raise table.error("sources", "the list is empty", "Name a file, a folder, a link or a catalogue id")
        _passed_over(table, _OF_A_KIND, "a chapter with sources", reader)
        sources = [
            name if has_link(name) or chart_with_id(name) else existing(table, "sources", name, manifest)
            for name in names
        ]
        return Order(title, None, count or None, sources, False, keep_order, *own)
    _passed_over(table, ("keep_order",) if keep_order else (), "a chapter without sources", reader)
    genre = parsed(table, "genre", lambda: genre_named(table.need("genre", str)))
    kind = _kind(table, genre.name, manifest, reader)
    if catalogue and kind.design != Design():
        cause = "the catalogue's charts have no symmetry or pattern, and keep their stars"
        raise table.error("catalogue", cause, "Remove this line, or those for symmetry, pattern and stars")
    return Order(title, kind, table.need("count", int), (), catalogue, keep_order, *own)
