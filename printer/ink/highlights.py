"""The teaching vocabulary. Each role has a shape of its own, so that a photocopy loses nothing.

The cell being decided has a heavy rounded box; a mark being tried, a dashed box; evidence, stripes
(or a white ring on black); the side that matters, a bar; a grid point, a ring; a clash,
cross-hatching and a badge; the marks of a chain, their order in a small disc.
"""

from collections.abc import Callable, Collection, Sequence

from printer.core.grid import CLOCKWISE, Cell, patches
from printer.core.highlights import Highlights
from printer.ink import shapes
from printer.ink.display import Digits, Moved
from printer.ink.pen import Pen
from printer.ink.shapes import SQUARE


def draw_highlighted(pen: Pen, shown: Highlights, solid: Collection[Cell], draw: Callable[[Pen], None]) -> None:
    """Draw a grid with stripes under its marks and boxes over them. `solid` are its all-black cells."""
    cell, line = pen.cell, pen.weights.line
    spacing = max(5.5 * line, cell / 5.6)
    striped = [at for at in (*shown.evidence, *shown.clashes) if at not in solid]
    pen.stamp(shapes.hatching(SQUARE, cell, 0, (1, 1), spacing), striped, line)
    pen.stamp(
        shapes.hatching(SQUARE, cell, 0, (1, -1), spacing),
        [at for at in shown.clashes if at not in solid],
        line,
    )
    draw(pen)

    numbered = {at for item in pen.items if isinstance(item, Digits) for at, _ in item.texts}
    black = [at for at in dict.fromkeys((*shown.evidence, *shown.clashes)) if at in solid]
    # An empty ring would look like a 0, so a black cell with no digit takes white stripes.
    stripes = shapes.hatching(SQUARE, cell, 0.12 * cell, (1, 1), spacing)
    pen.stamp(stripes, [at for at in black if at not in numbered], 1.3 * line, white=not pen.weights.ink_saver)
    ring, weight = shapes.disc(cell, max(0.355 * cell, 0.56 * pen.digit_size)), max(line, cell / 16)
    pen.stamp(ring, [at for at in black if at in numbered], weight, white=not pen.weights.ink_saver)

    heavy, casing = max(2 * line, cell / 7.5), max(1.5 * line, cell / 20)
    # On a cell's own edge, a box could be taken for a chamber's border, or hide one.
    inset = pen.weights.border / 2 + 0.62 * heavy if shown.inside else 0
    heavy, rim = (0.62 * heavy, 0.0) if shown.inside else (heavy, casing)
    box = shapes.rounded_square(cell, inset, 0.16 * cell if shown.inside else 0)
    pen.stamp(box, shown.decided, heavy + 2 * rim, white=True)
    pen.stamp(box, shown.decided, heavy)
    inner = shapes.solid(SQUARE, cell, heavy / 2 + 0.5 * casing)
    pen.stamp(inner, [at for at in shown.decided if at in solid], 1.7 * casing, white=True, square_ends=True)
    dashed = {
        side: [*shown.tried, *(at for at in shown.fresh if at.toward(side) not in shown.fresh)] for side in CLOCKWISE
    }
    for side, cells in dashed.items() if rim else ():
        pen.stamp(shapes.side(cell, side), cells, 0.8 * heavy + 1.6 * rim, white=True, square_ends=True)
    for side, cells in dashed.items():
        pen.stamp(shapes.dashed_side(cell, side, inset), cells, 0.8 * heavy)

    for at, direction in shown.sides:
        bar = shapes.side(cell, direction, 0.26 * cell)
        pen.stamp(bar, [at], 0.25 * cell + 3.2 * casing, white=True)
        pen.stamp(bar, [at], 0.25 * cell)
    if shown.point:
        for radius, white in ((0.22 * cell + casing, True), (0.22 * cell, False), (0.12 * cell, True)):
            pen.stamp(shapes.disc(cell, radius, (0, 0)), [shown.point], white=white)
    _clash_badges(pen, [patch[0] for patch in patches(shown.clashes)], casing)
    for order, at in enumerate(shown.chain, 1):
        _order_badge(pen, at, order)


def _order_badge(pen: Pen, at: Cell, order: int) -> None:
    size = max(pen.weights.least_type, 0.34 * pen.cell)
    radius = size * (0.6 if order < 10 else 0.75)
    centre = (0.18, 0.82)
    pen.stamp(shapes.disc(pen.cell, radius, centre), [at], white=True)
    pen.stamp(shapes.disc(pen.cell, radius, centre), [at], pen.weights.line)
    right, down = ((part - 0.5) * pen.cell for part in centre)
    pen.items.append(Moved(right, down, [Digits([(at, str(order))], pen.cell, pen.weights.face, size)]))


def _clash_badges(pen: Pen, cells: Sequence[Cell], casing: float) -> None:
    radius, centre = max(3.8, 0.19 * pen.cell), (0.87, 0.13)
    pen.stamp(shapes.disc(pen.cell, radius + casing, centre), cells, white=True)
    pen.stamp(shapes.disc(pen.cell, radius, centre), cells)
    pen.stamp(shapes.cross(pen.cell, 0.42 * radius, centre), cells, max(pen.weights.line, 0.32 * radius), white=True)
