"""The dashed outlines of shapes that a sentence speaks of, and where the frame stops one."""

import math
from collections.abc import Iterator

from printer.core.grid import Cell
from printer.core.highlights import Corners, Window
from printer.ink import shapes
from printer.ink.display import ORIGIN, Point, lines, polygon
from printer.ink.pen import Pen

_INSET, _NESTED = 0.09, 0.1
"""In cells: from a shape's true edge, and further for each other shape in the picture."""
_DASHES_TO_A_CELL, _INKED = 3.4, 0.62
_STOP = 0.24


def _inset(outline: Corners, distance: float) -> list[Point]:
    """In cells from the grid's top-left corner."""
    points = [(float(col - 1), float(row - 1)) for row, col in outline]
    moved = []
    for at, (x, y) in enumerate(points):
        ends = [(points[at - 1][0] - x, points[at - 1][1] - y), (points[at - 3][0] - x, points[at - 3][1] - y)]
        right, down = (sum(end[axis] / math.hypot(*end) for end in ends) for axis in (0, 1))
        moved.append((x + distance * right, y + distance * down))
    return moved


def _dashes(corners: list[Point]) -> Iterator[tuple[Point, Point]]:
    """Each side starts and ends in ink, so that corners are sharp."""
    for start, end in zip(corners, corners[1:] + corners[:1]):
        count = max(2, round(math.dist(start, end) * _DASHES_TO_A_CELL))
        for n in range(count + 1):
            first, last = (min(1, max(0, (n + way * _INKED / 2) / count)) for way in (-1, 1))
            yield tuple((start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1])) for t in (first, last))  # type: ignore[misc]


def draw_outline(under: Pen, over: Pen, outline: Corners, place: int, window: Window) -> None:
    """A tilted one passes behind what it meets. An upright one lies on a white band, to show on shading."""
    cell, ((top, left), (bottom, right)) = over.cell, window
    is_upright, weight = outline[0].row == outline[1].row, max(1.3 * over.weights.line, cell / 17)
    corners = _inset(outline, _INSET + place * _NESTED)
    seen = [
        ((x * cell, y * cell), (u * cell, v * cell))
        for (x, y), (u, v) in _dashes(corners)
        if left - 1 <= min(x, u) <= max(x, u) <= right and top - 1 <= min(y, v) <= max(y, v) <= bottom
    ]
    if is_upright:
        over.stamp(polygon(*((x * cell, y * cell) for x, y in corners)), ORIGIN, 1.5 * weight, white=True)
    (over if is_upright else under).stamp(lines(seen), ORIGIN, weight)


def draw_stop(pen: Pen, point: Cell) -> None:
    """A clash's disc, just inside the frame."""
    x, y = (min(max(at - 1, _STOP), side - _STOP) for at, side in zip(point[::-1], pen.size[::-1]))
    pen.stamp(shapes.disc(pen.cell, (_STOP + 0.03) * pen.cell, (x, y)), ORIGIN, white=True)
    pen.stamp(shapes.disc(pen.cell, _STOP * pen.cell, (x, y)), ORIGIN)
    pen.stamp(shapes.exclamation(pen.cell, _STOP * pen.cell, (x, y)), ORIGIN, white=True)
