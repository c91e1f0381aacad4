"""The rules of Shakashaka, checked as a person would: count round the numbers, measure each white area."""

from collections.abc import Iterator

from printer.core.chart import Chart
from printer.core.grid import UNMARKED, Cell, Grid
from printer.core.step import Clash
from printer.genres.shakashaka.triangles import DOT, NUMBERS, TRIANGLES, WALL

_REACH = {DOT: (0, 2, -1, 1), "Q": (1, 2, -1, 1), "E": (0, 2, 0, 1), "Z": (0, 2, -1, 0), "C": (0, 1, -1, 1)}
"""How far a mark's white part reaches from its cell's top-left corner: in row + column, then in row - column."""
_OPEN_NORTH, _OPEN_SOUTH, _OPEN_WEST, _OPEN_EAST = ".?ZC", ".?QE", ".?EC", ".?QZ"


def clashes(chart: Chart, marks: Grid) -> Iterator[Clash]:
    # A border of walls spares every look at a neighbour its test for the frame.
    width = chart.size.cols + 1
    page = WALL * (width + 1) + WALL.join(marks) + WALL * (width + 1)
    for row, givens in enumerate(chart.givens, 1):
        for col, given in enumerate(givens, 1):
            if given in NUMBERS:
                at = row * width + col
                around = page[at - width] + page[at + 1] + page[at + width] + page[at - 1]
                triangles = sum(map(around.count, TRIANGLES))
                if triangles > int(given):
                    yield Clash("too-many", (Cell(row, col),))
                elif triangles + around.count(UNMARKED) < int(given):
                    yield Clash("too-few", (Cell(row, col),))
    for area in _white_areas(page, width):
        shown = [page[at] for at in area]
        if UNMARKED not in shown and not _is_rectangle(area, shown, width):
            yield Clash("not-rectangle", tuple(Cell(*divmod(at, width)) for at in sorted(area)))


def _white_areas(page: str, width: int) -> Iterator[list[int]]:
    ways = (
        (-width, _OPEN_NORTH, _OPEN_SOUTH),
        (width, _OPEN_SOUTH, _OPEN_NORTH),
        (-1, _OPEN_WEST, _OPEN_EAST),
        (1, _OPEN_EAST, _OPEN_WEST),
    )
    unvisited = list(page)
    for start, mark in enumerate(unvisited):
        if mark == WALL:
            continue
        unvisited[start] = WALL
        area = [start]
        for at in area:
            for stride, leaves, enters in ways:
                if unvisited[at + stride] in enters and page[at] in leaves:
                    unvisited[at + stride] = WALL
                    area.append(at + stride)
        yield area


def _is_rectangle(area: list[int], shown: list[str], width: int) -> bool:
    """A shape is a rectangle when it fills the box around it, upright or tilted."""
    halves = len(area) + shown.count(DOT)
    if len(area) == 1:
        return halves == 2
    places = [divmod(at, width) for at in area]
    if halves == 2 * len(area):
        rows, cols = [row for row, _ in places], [col for _, col in places]
        return len(area) == (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1)
    reaches = [
        (row + col + up, row + col + down, row - col + right, row - col + left)
        for (row, col), (up, down, right, left) in zip(places, map(_REACH.__getitem__, shown))
    ]
    tops, bottoms, rights, lefts = zip(*reaches)
    return bool(halves == (max(bottoms) - min(tops)) * (max(lefts) - min(rights)))
