"""The shapes of one cell, each made once for each cell size."""

import math
from collections.abc import Sequence
from functools import lru_cache

from printer.core.grid import Direction, Size
from printer.ink.display import Point, Shape, circle, lines, polygon, rectangle, rounded_rectangle

Outline = tuple[Point, ...]
"""A convex polygon, in cells."""

SQUARE: Outline = ((0, 0), (1, 0), (1, 1), (0, 1))

_remember = lru_cache(maxsize=512)


def _scaled(outline: Outline, cell: float, inset: float) -> list[Point]:
    return [(inset + x * (cell - 2 * inset), inset + y * (cell - 2 * inset)) for x, y in outline]


@_remember
def solid(outline: Outline, cell: float, inset: float = 0) -> Shape:
    return polygon(*_scaled(outline, cell, inset))


@_remember
def hatching(outline: Outline, cell: float, inset: float, across: Point, spacing: float) -> Shape:
    """Parallel lines inside the outline. `across` points from one line to the next."""
    corners = _scaled(outline, cell, inset)
    # A whole number of lines to a cell makes the stripes of neighbouring cells meet.
    step = cell / max(2, round(cell / (spacing * math.hypot(*across))))
    heights = [x * across[0] + y * across[1] for x, y in corners]
    levels = [(n + 0.5) * step for n in range(math.floor(min(heights) / step), math.ceil(max(heights) / step))]
    return lines((cut[0], cut[1]) for level in levels if len(cut := _crossings(corners, heights, level)) == 2)


def _crossings(corners: Sequence[Point], heights: Sequence[float], level: float) -> list[Point]:
    found = []
    for at, ((x, y), height) in enumerate(zip(corners, heights)):
        (last_x, last_y), last_height = corners[at - 1], heights[at - 1]
        if (height < level) != (last_height < level):
            part = (level - last_height) / (height - last_height)
            found.append((last_x + part * (x - last_x), last_y + part * (y - last_y)))
    return found


@_remember
def rounded_square(cell: float, inset: float, radius: float) -> Shape:
    return rounded_rectangle(inset, inset, cell - 2 * inset, cell - 2 * inset, radius)


@_remember
def disc(cell: float, radius: float, centre: Point = (0.5, 0.5)) -> Shape:
    return circle(centre[0] * cell, centre[1] * cell, radius)


@_remember
def cross(cell: float, arm: float, centre: Point = (0.5, 0.5)) -> Shape:
    x, y = centre[0] * cell, centre[1] * cell
    return lines([((x - arm, y - arm), (x + arm, y + arm)), ((x - arm, y + arm), (x + arm, y - arm))])


@_remember
def star(cell: float) -> Shape:
    points = []
    for corner in range(10):
        radius, angle = cell * (0.135 if corner % 2 else 0.33), corner * math.pi / 5
        points.append((cell / 2 + radius * math.sin(angle), cell * 0.53 - radius * math.cos(angle)))
    return polygon(*points)


@_remember
def side(cell: float, direction: Direction, trim: float = 0) -> Shape:
    """One side of a cell, less `trim` at each end."""
    down, right = direction
    x, y, reach = (1 + right) * cell / 2, (1 + down) * cell / 2, cell / 2 - trim
    return lines([((x - abs(down) * reach, y - abs(right) * reach), (x + abs(down) * reach, y + abs(right) * reach))])


@_remember
def dashed_side(cell: float, direction: Direction, inset: float) -> Shape:
    """Three dashes just inside one side of a cell."""
    down, right = direction
    offset = cell / 2 + (down + right) * (cell / 2 - inset)
    length = cell - 2 * inset
    spans = [(inset + start * length, inset + end * length) for start, end in ((0, 0.13), (0.37, 0.63), (0.87, 1))]
    return lines(((a, offset), (b, offset)) if down else ((offset, a), (offset, b)) for a, b in spans)


@_remember
def cell_lines(size: Size, cell: float) -> Shape:
    width, height = size.cols * cell, size.rows * cell
    across = [((0.0, row * cell), (width, row * cell)) for row in range(1, size.rows)]
    return lines(across + [((col * cell, 0.0), (col * cell, height)) for col in range(1, size.cols)])


@_remember
def frame(size: Size, cell: float, outset: float) -> Shape:
    return rectangle(-outset, -outset, size.cols * cell + 2 * outset, size.rows * cell + 2 * outset)
