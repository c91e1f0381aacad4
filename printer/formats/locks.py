"""A book's lock: the whole charts of each chapter, so that a rebuild keeps every puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printer.core.arguments import File
from printer.core.chart import Chart
from printer.files.reader import Reader
from printer.files.tables import Table, read_stored, stored
from printer.formats.stored_charts import store_chart, stored_charts

LOCK_VERSION = 2
"""A release that reads only version 1 may not know `spines`, `order`, `replaced` or `pins`, and would strip them."""


@dataclass(frozen=True)
class LockedChapter:
    recipe: str
    """What the chapter was picked by. While this stays the same, so do its puzzles."""
    title: str
    charts: list[Chart]


class Spine(NamedTuple):
    """A width that the manifest gave, or 0; and the page count that it was given for, or asked for."""

    inches: float
    pages: int


@dataclass
class Lock:
    volume: str
    seed: str
    chapters: list[LockedChapter]
    pages: dict[str, int] = field(default_factory=dict)
    """Each edition's page count, to warn when a spine changes."""
    spines: dict[str, Spine] = field(default_factory=dict)
    order: list[int] = field(default_factory=list)
    """In a dated book, each day's place among the chapters' charts, from 0."""
    weekday: int = 0
    """Of the first day that `order` was made for, from 0 for Monday."""
    replaced: list[str] = field(default_factory=list)
    """The fingerprints of puzzles that the publisher has turned down."""
    pins: dict[int, LockedChapter] = field(default_factory=dict)
    """By day from 0, the one chart that prints in place of the day's own."""

    @property
    def charts(self) -> list[Chart]:
        return [chart for chapter in self.chapters for chart in chapter.charts]

    @property
    def places(self) -> Sequence[int]:
        """For each printed number in turn, its place in `charts`."""
        return self.order or range(len(self.charts))

    @property
    def printed(self) -> list[Chart]:
        """In the order of their numbers."""
        charts = self.charts
        return [
            self.pins[day].charts[0] if day in self.pins else charts[place] for day, place in enumerate(self.places)
        ]

    def to_bytes(self) -> bytes:
        chapters = [*map(_stored, self.chapters)]
        spines = {name: spine._asdict() for name, spine in self.spines.items()}
        values = {"volume": self.volume, "seed": self.seed, "pages": self.pages, "spines": spines, "chapters": chapters}
        days = {"weekday": self.weekday, "order": self.order} if self.order else {}
        more = {"pins": [{"day": day, **_stored(pin)} for day, pin in self.pins.items()], "replaced": self.replaced}
        return stored("lock", LOCK_VERSION, **values, **days, **{key: value for key, value in more.items() if value})


def _stored(chapter: LockedChapter) -> dict[str, object]:
    return {"recipe": chapter.recipe, "title": chapter.title, "charts": [*map(store_chart, chapter.charts)]}


def _chapter(table: Table) -> LockedChapter:
    return LockedChapter(table.need("recipe", str), table.get("title", str, ""), stored_charts(table))


def read_lock(path: File, reader: Reader) -> Lock:
    table = read_stored(path, reader, "lock", LOCK_VERSION, "restore_lock")
    table.need("chapters", list)
    chapters = [*map(_chapter, table.tables("chapters"))]
    pins = {pin.need("day", int): _chapter(pin) for pin in table.tables("pins")}
    pages, spines = table.table("pages"), table.table("spines")
    order = table.items("order", int)
    is_astray = any(len(pin.charts) != 1 or not 0 <= day < len(order) for day, pin in pins.items())
    if is_astray or (order and sorted(order) != list(range(sum(len(chapter.charts) for chapter in chapters)))):
        raise table.error("order", "lock_order")
    return Lock(
        table.need("volume", str),
        table.need("seed", str),
        chapters,
        {name: pages.need(name, int) for name in pages.values},
        {
            name: Spine(spines.table(name).need("inches", float), spines.table(name).need("pages", int))
            for name in spines.values
        },
        order,
        table.get("weekday", int, 0),
        table.items("replaced", str),
        pins,
    )
