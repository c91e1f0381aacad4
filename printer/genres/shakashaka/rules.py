"""The rules of Shakashaka, checked as a person would: count round the numbers, measure each white area."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from printer.core.chart import Chart
from printer.core.grid import UNMARKED, Cell, Grid
from printer.core.step import Clash
from printer.genres.shakashaka.triangles import DOT, NUMBERS, TRIANGLES, WALL

_REACH = {DOT: (0, 2, -1, 1), "Q": (1, 2, -1, 1), "E": (0, 2, 0, 1), "Z": (0, 2, -1, 0), "C": (0, 1, -1, 1)}
"""How far a mark's white part reaches from its cell's top-left corner: in row + column, then in row - column."""
_OPEN_NORTH, _OPEN_SOUTH, _OPEN_WEST, _OPEN_EAST = ".?ZC", ".?QE", ".?EC", ".?QZ"
_NUMBER = re.compile(f"[{NUMBERS}]")


def clashes(chart: Chart, marks: Grid) -> Iterator[Clash]:
    width = chart.size.cols + 1
    page = _walled(marks, width)
    for number in _NUMBER.finditer(_walled(chart.givens, width)):
        at, wanted = number.start(), int(number[0])
        triangles, unmarked = _count(page[at - width] + page[at + 1] + page[at + width] + page[at - 1])
        if not triangles <= wanted <= triangles + unmarked:
            yield Clash("too-many" if triangles > wanted else "too-few", (Cell(*divmod(at, width)),))
    for area, shown in _white_areas(page, width):
        if shown != DOT and UNMARKED not in shown and not _is_rectangle(tuple(area), shown, width):
            yield Clash("not-rectangle", tuple(Cell(*divmod(at, width)) for at in sorted(area)))


def _walled(grid: Grid, width: int) -> str:
    """A border of walls spares every look at a neighbour its test for the frame."""
    return WALL * (width + 1) + WALL.join(grid) + WALL * (width + 1)


@cache
def _count(around: str) -> tuple[int, int]:
    return sum(map(around.count, TRIANGLES)), around.count(UNMARKED)


@cache
def _ways_out(width: int) -> dict[str, list[tuple[int, str]]]:
    """For each mark, the strides across its white sides, each with the marks that are white on the other side."""
    sides = (
        (-width, _OPEN_NORTH, _OPEN_SOUTH),
        (width, _OPEN_SOUTH, _OPEN_NORTH),
        (-1, _OPEN_WEST, _OPEN_EAST),
        (1, _OPEN_EAST, _OPEN_WEST),
    )
    return {
        mark: [(stride, enters) for stride, leaves, enters in sides if mark in leaves]
        for mark in DOT + UNMARKED + TRIANGLES
    }


def _white_areas(page: str, width: int) -> Iterator[tuple[list[int], str]]:
    """Each one's places on the page, and the marks there."""
    ways, unvisited = _ways_out(width), list(page)
    for start, shown in enumerate(unvisited):
        if shown == WALL:
            continue
        unvisited[start] = WALL
        area = [start]
        for at in area:
            for stride, enters in ways[page[at]]:
                if (mark := unvisited[at + stride]) in enters:
                    unvisited[at + stride] = WALL
                    area.append(at + stride)
                    shown += mark
        yield area, shown


@lru_cache(maxsize=4096)
def _is_rectangle(area: tuple[int, ...], shown: str, width: int) -> bool:
    """A shape is a rectangle when it fills the box around it, upright or tilted."""
    places, halves = [divmod(at, width) for at in area], len(area) + shown.count(DOT)
    if halves == 2 * len(area):
        rows, cols = zip(*places)
        return bool(len(area) == (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1))
    reaches = (
        (row + col + up, row + col + down, row - col + right, row - col + left)
        for (row, col), (up, down, right, left) in zip(places, map(_REACH.__getitem__, shown))
    )
    tops, bottoms, rights, lefts = zip(*reaches)
    return bool(halves == (max(bottoms) - min(tops)) * (max(lefts) - min(rights)))
