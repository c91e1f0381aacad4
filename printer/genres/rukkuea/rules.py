"""The rules of Rukkuea, checked as a person would: count each cross, measure each patch, look along each line."""

from collections.abc import Iterator

from printer.core.chart import Chart
from printer.core.grid import EAST, SOUTH, UNMARKED, Cell, Grid, by_cell, patches
from printer.core.step import Clash
from printer.genres.rukkuea.marks import NUMBERS, SHADED, WHITE


def clashes(chart: Chart, marks: Grid) -> Iterator[Clash]:
    page = by_cell(marks)
    for cell, given in chart.showing(NUMBERS):
        cross = [page.get(other) for other in (cell, *cell.neighbours())]
        if cross.count(SHADED) > int(given):
            yield Clash("too-many", (cell,))
        elif cross.count(SHADED) + cross.count(UNMARKED) < int(given):
            yield Clash("too-few", (cell,))

    square_at: dict[Cell, tuple[Cell, ...]] = {}
    for patch in patches(cell for cell, mark in page.items() if mark == SHADED):
        if any(page.get(other) == UNMARKED for cell in patch for other in cell.neighbours()):
            continue
        height, width = len({cell.row for cell in patch}), len({cell.col for cell in patch})
        if height == width and len(patch) == height * width:
            square_at |= dict.fromkeys(patch, tuple(patch))
        else:
            yield Clash("not-square", tuple(patch))

    in_sight = {}
    for cell, square in square_at.items():
        for direction in (EAST, SOUTH):
            seen = cell.toward(direction)
            while page.get(seen) == WHITE:
                seen = seen.toward(direction)
            other = square_at.get(seen, ())
            if other != square and len(other) == len(square):
                in_sight[square + other] = Clash("in-sight", square + other)
    yield from in_sight.values()
