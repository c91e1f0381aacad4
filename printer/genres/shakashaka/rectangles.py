"""The least white rectangle that a mark needs. Any other holds that one, so what stops it stops them all.

A tilted rectangle is measured along the diagonals: `down` is a point's row plus its column, and `across` its
column less its row, both counted from the grid's top-left corner.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from printer.core.grid import CLOCKWISE, UNMARKED, Cell
from printer.core.highlights import Corners, block
from printer.genres.shakashaka.page import Position
from printer.genres.shakashaka.triangles import DOT, NUMBERS, TRIANGLES

_SIDE_OF = "QCZE"
"""The triangle along each of a tilted rectangle's bounds."""
_OUTWARDS = (-2, 2, -2, 2)

_Bounds = tuple[int, int, int, int]
"""The least and most `down`, then the least and most `across`."""


class Rectangle(NamedTuple):
    outline: Corners
    cells: dict[Cell, str]
    """What each of its cells takes, if it grows no further."""
    sure: dict[Cell, str]
    """What they take however it grows."""
    fault: str = ""
    """`wall`, `frame`, `triangle`, `too-many` or `too-few`."""
    at: Cell | None = None
    anchor: Cell | None = None
    """For an upright one, what closes a side of one of its dots, and so shows that it cannot be tilted."""


@lru_cache(maxsize=1 << 14)
def _tilted_cells(bounds: _Bounds) -> dict[Cell, str]:
    cells = {}
    for down in range(bounds[0], bounds[1] + 1):
        for across in range(bounds[2] + (bounds[2] + down + 1) % 2, bounds[3] + 1, 2):
            side = next((n for n, at in enumerate((down, down, across, across)) if at == bounds[n]), None)
            cells[Cell((down - across + 1) // 2, (down + across + 1) // 2)] = DOT if side is None else _SIDE_OF[side]
    return cells


def _corners(bounds: _Bounds) -> Corners:
    pairs = ((bounds[0], bounds[3]), (bounds[1], bounds[3]), (bounds[1], bounds[2]), (bounds[0], bounds[2]))
    return tuple(Cell((down - across) // 2 + 1, (down + across) // 2 + 1) for down, across in pairs)


def _obstacle(page: Position, cells: dict[Cell, str]) -> tuple[str, Cell] | None:
    """The plainest thing in the way."""
    blocked = [cell for cell, mark in cells.items() if page[cell] not in (UNMARKED, DOT, mark)]
    kinds = (
        (("triangle" if page[cell] in TRIANGLES else "wall") if cell in page else "frame", cell) for cell in blocked
    )
    return max(kinds, key=lambda kind: ("triangle", "frame", "wall").index(kind[0]), default=None)


def _miscount(page: Position, sure: dict[Cell, str]) -> tuple[str, Cell] | None:
    new = [cell for cell in sure if page[cell] == UNMARKED or cell in page.supposed]
    for clue in dict.fromkeys(other for cell in new for other in cell.neighbours() if page[other] in NUMBERS):
        round_it = [sure.get(cell) or page[cell] for cell in clue.neighbours()]
        triangles = sum(mark in TRIANGLES for mark in round_it)
        if not triangles <= int(page[clue]) <= triangles + round_it.count(UNMARKED):
            return "too-many" if triangles > int(page[clue]) else "too-few", clue
    return None


def tilted(page: Position, cell: Cell) -> Rectangle:
    """For the triangle in this cell: the small diamond at its white corner, stretched over each dot on its edge."""
    down, across, side = cell.row + cell.col - 1, cell.col - cell.row, _SIDE_OF.index(page[cell])
    bounds = [down - 1, down + 1, across - 1, across + 1]
    for end in (side - side % 2, side - side % 2 + 1):
        bounds[end] += -1 if side % 2 else 1
    while True:
        cells = _tilted_cells(key := (bounds[0], bounds[1], bounds[2], bounds[3]))
        if obstacle := _obstacle(page, cells):
            return Rectangle(_corners(key), cells, {}, *obstacle)
        if not (crossing := next((mark for at, mark in cells.items() if mark != DOT == page[at]), None)):
            break
        bounds[_SIDE_OF.index(crossing)] += _OUTWARDS[_SIDE_OF.index(crossing)]
    fixed = {mark for at, mark in cells.items() if page[at] == mark} | {DOT}
    sure = {at: mark for at, mark in cells.items() if mark in fixed}
    return Rectangle(_corners(key), cells, sure, *(_miscount(page, sure) or ()))


def _joined_dots(page: Position, cells: list[Cell]) -> list[Cell]:
    for cell in cells:
        cells += [other for other in cell.neighbours() if page[other] == DOT and other not in cells]
    return cells


def upright(page: Position, cell: Cell) -> Rectangle | None:
    """For the dot in this cell: the box round all the dots joined to it. None unless one of them has a closed side."""
    dots = _joined_dots(page, [cell])
    if not (closers := [dot.toward(side) for dot in dots for side in CLOCKWISE if page.closed(dot, side)]):
        return None
    rows, cols = zip(*dots)
    corners = Cell(min(rows), min(cols)), Cell(max(rows), max(cols))
    cells = {Cell(row, col): DOT for row in range(min(rows), max(rows) + 1) for col in range(min(cols), max(cols) + 1)}
    fault, at = _obstacle(page, cells) or _miscount(page, cells) or ("", None)
    # The frame, or a cell within the box, widens the picture least.
    anchor = min(closers, key=lambda each: each in page and each not in cells)
    return Rectangle(block(*corners), cells, cells, fault, at, anchor if anchor in page else None)


def why_upright(page: Position, cell: Cell) -> list[Cell]:
    """The dots joined to this one, as far as the nearest that has a closed side, and what closes that."""
    dots = _joined_dots(page, [cell])
    at, side = next((at, side) for at, dot in enumerate(dots) for side in page.closed_sides(dot))
    return [*dots[: at + 1], dots[at].toward(side)]


def reaching(page: Position, cell: Cell) -> Iterator[Rectangle]:
    """The rectangles of the triangles close by that take in this cell."""
    sources = (Cell(cell.row + down, cell.col + right) for down in (0, -1, 1) for right in (0, -1, 1))
    seen = set[Corners]()
    for source in sources:
        if page[source] in TRIANGLES and cell in (shape := tilted(page, source)).cells and shape.outline not in seen:
            seen.add(shape.outline)
            yield shape
