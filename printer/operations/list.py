"""The catalogue."""

from printer.core.grid import Size
from printer.core.workers import Workers
from printer.supply.catalogue import charts_on, shelves
from printer.supply.records import Record, puzzle_record
from printer.supply.sources import verify_all


def catalogue(
    genre: str | None, size: Size | None, grade: str | None, *, daily: bool, solved: bool, jobs: int | None = 1
) -> list[Record]:
    """With `solved`, whole records; else only each chart's id, genre, size and grade, which is quick."""
    stock = [(chart, shelf.kind) for shelf in shelves(genre, size, grade, daily=daily) for chart in charts_on(shelf)]
    if not solved:
        return [{"id": chart.id, "genre": kind.genre, "size": kind.size, "grade": kind.grade} for chart, kind in stock]
    with Workers(jobs) as workers:
        return [*map(puzzle_record, verify_all([chart for chart, _ in stock], workers, always_sat=False))]
