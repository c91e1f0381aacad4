"""The shipped catalogue. `charts/catalogue.toml` lists its shelves, and each shelf is a chart file."""

import math
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from printer.core.chart import Chart
from printer.core.errors import fault
from printer.core.grid import Size
from printer.core.messages import Message
from printer.core.shipped import CHARTS
from printer.files.tables import shipped_toml
from printer.formats.detection import find_charts
from printer.supply.kinds import Kind
from printer.supply.order import spread

_SHORTEST_STARTER = 12


class Shelf(NamedTuple):
    """A run of charts of one kind, from easier to harder unless they are dailies."""

    name: str
    kind: Kind
    length: int
    starter: int
    """How many of its charts the starter pack takes."""
    daily: bool

    @property
    def file(self) -> str:
        return f"{self.kind.genre}/{self.name}.txt"

    def id(self, number: int) -> str:
        return f"{self.kind.genre}-{self.name}-{number:0{len(str(max(self.length, 10)))}}"


@cache
def all_shelves() -> tuple[Shelf, ...]:
    shelves = []
    for table in shipped_toml(CHARTS / "catalogue.toml").tables("shelves"):
        daily = table.get("daily", bool, False)
        for size in table.items("sizes", str):
            for grade in table.items("grades", str):
                kind = Kind(table.need("genre", str), Size.parse(size), grade)
                name = "daily" if daily else f"{size}-{grade}"
                shelves.append(Shelf(name, kind, table.need("count", int), table.get("starter", int, 0), daily))
    return tuple(shelves)


def shelves(
    genre: str | None = None, size: Size | None = None, grade: str | None = None, *, daily: bool = False
) -> list[Shelf]:
    def fits(shelf: Shelf) -> bool:
        return all(wanted in (None, has) for wanted, has in zip((genre, size, grade), shelf.kind.plain))

    return [shelf for shelf in all_shelves() if shelf.daily == daily and fits(shelf)]


@cache
def charts_on(shelf: Shelf) -> list[Chart]:
    charts = []
    for found in find_charts((CHARTS / shelf.file).read_text(encoding="utf-8"), f"charts/{shelf.file}"):
        if not isinstance(found, Chart):
            raise found
        # Its place in our own files is no use to someone reading an error.
        charts.append(replace(found, origin=""))
    return charts


def charts_of(kind: Kind) -> list[Chart]:
    return [chart for shelf in shelves(*kind.plain) for chart in charts_on(shelf)]


def chart_with_id(id: str) -> Chart | None:
    id = id.strip().lower()
    for shelf in all_shelves():
        if id.startswith(f"{shelf.kind.genre}-{shelf.name}-"):
            return next((chart for chart in charts_on(shelf) if chart.id == id), None)
    return None


def daily_chart(day: date) -> Chart:
    return charts_on(shelves(daily=True)[0])[day.timetuple().tm_yday - 1]


def starter_charts(genre: str, sizes: Collection[Size] = (), grade: str | None = None) -> list[Chart]:
    """From the gentler half of each shelf. Where few shelves are asked for, each gives more."""
    chosen = [shelf for shelf in shelves(genre, grade=grade) if not sizes or shelf.kind.size in sizes]
    if not chosen or {*sizes} - {shelf.kind.size for shelf in chosen}:
        stocked = [Message("size_and_grade", size=shelf.kind.size, grade=shelf.kind.grade) for shelf in shelves(genre)]
        raise fault("not_in_starter", genre=genre, stocked=stocked)
    least = math.ceil(_SHORTEST_STARTER / len(chosen)) if sizes or grade else 0
    seen: set[str] = set()
    halves = [(charts_on(shelf)[: shelf.length // 2], max(shelf.starter, least)) for shelf in chosen]
    return [
        chart for half, wanted in halves for chart in spread(half, min(wanted, len(half)), lambda chart: chart, seen)
    ]
