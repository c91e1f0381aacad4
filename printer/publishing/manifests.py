"""Reading a book's manifest. Every fault names its file, line and key."""

import datetime
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from printer.core.errors import each_read, placed_at
from printer.files.reader import Reader
from printer.files.tables import Table, read_toml
from printer.publishing.editions import EDITION_KEYS, Edition, Shared, read_editions
from printer.publishing.keys import file_at, relative, text_or_number
from printer.publishing.matter import read_matter
from printer.publishing.orders import MOST_PUZZLES, Order, passed_over, read_chapter, read_pin
from printer.publishing.vendors import load_vendors

MANIFEST_VERSION = 1

_BOOK_KEYS = (
    *("version", "year", "introduction_file", *EDITION_KEYS, "seed", "series"),
    *("start_date", "logo", "vendors", "chapter", "pin", "edition"),
)


@dataclass(frozen=True)
class Manifest:
    path: Path
    year: int
    seed: str
    series: Path | None
    start_date: datetime.date | None
    logo: Path | None
    """A picture that is known to decode, and to show on white."""
    orders: list[Order]
    pins: list[Order]
    editions: list[Edition]
    where: Callable[[str], str]

    @property
    def title(self) -> str:
        return self.editions[0].text["title"]

    @property
    def lock(self) -> Path:
        return self.path.with_suffix(".lock")


def read_manifest(path: Path, reader: Reader) -> Manifest:
    table = read_toml(path, reader)
    table.check_version(MANIFEST_VERSION)
    table.only(_BOOK_KEYS)
    if "title" not in table.values:
        table.need("title", str)
    file = file_at(table, "introduction_file", path)
    introduction = "\n\n" + reader.text(file, 1_000_000, "give_introduction") if file else ""
    start = table.need("start_date", datetime.date) if "start_date" in table.values else None
    vendors = load_vendors(file_at(table, "vendors", path), reader)
    orders = each_read(table.tables("chapter"), lambda chapter: read_chapter(chapter, path, reader))
    if not orders:
        raise table.error("chapter", "no_chapters")
    if sum(order.count or 0 for order in orders) > MOST_PUZZLES:
        raise table.error("chapter", "book_too_many", most=MOST_PUZZLES)
    for chapter in table.tables("chapter") if start else ():
        passed_over(chapter, ("title", "text", "image", "per_page"), "idle_in_dated_book", reader)
    matter = {key: read_matter(table, key, path, reader) for key in ("front", "back")}
    editions = read_editions(table, Shared(path, introduction, vendors, reader, matter))
    reader.files += filter(None, (edition.art and edition.art.file for edition in editions))
    series = table.get("series", str, "")
    if series and not os.path.isdir(relative(series, path).parent):  # noqa: PTH112  # Path's raises on a long name.
        raise table.error("series", "series_folder", series=series)
    return Manifest(
        path=path,
        year=table.within("year", int, 1000, 9999, 0),
        seed=text_or_number(table, "seed"),
        series=relative(series, path) if series else None,
        start_date=start,
        logo=_logo(table, path, reader),
        orders=orders,
        pins=_pins(table, start, path, reader),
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


def _pins(table: Table, start: datetime.date | None, manifest: Path, reader: Reader) -> list[Order]:
    tables = table.tables("pin")
    if tables and not start:
        raise table.error("pin", "pin_without_dates")
    pins = each_read(tables, lambda pin: read_pin(pin, manifest, reader))
    for at, pin in enumerate(pins):
        if any(pin.date == other.date for other in pins[:at]):
            raise tables[at].error("date", "pinned_twice", date=pin.date)
    return pins
