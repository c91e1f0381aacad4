"""The book's own answers as coloured patterns."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from printer.core.dice import Dice
from printer.core.grid import PLAIN, Cell
from printer.documents.figures import Figure
from printer.ink import shapes
from printer.ink.colours import WHITE, Colour
from printer.ink.display import Coloured, Digits, Item, Moved, Shape, Stamps
from printer.ink.patches import Patch, TracingPen
from printer.layout.cover.blocks import filled, panel, stroked
from printer.layout.cover.kit import Kit
from printer.layout.figures import draw_figure

_BEST_SIDE = 7
"""Grids of about this size have shapes that are varied, yet bold from afar."""
_MOST_USED = 9
_LEAST_CELL = 12


class Dyes(NamedTuple):
    ground: Colour
    patches: Sequence[Colour]


def traced(kit: Kit, figure: Figure, cell: float) -> TracingPen:
    pen = TracingPen(figure.chart.size, cell, kit.theme.weights)
    draw_figure(figure, pen)
    return pen


def showpieces(kit: Kit, answers: Sequence[Figure]) -> list[Figure]:
    """Those that suit a picture best. The back's sample is not given away, unless there is no other."""

    def dullness(figure: Figure) -> tuple[int, float]:
        size, marks = figure.chart.size, "".join(figure.marks or ())
        return max(1, *(abs(side - _BEST_SIDE) for side in size)), marks.count(PLAIN) / size.area

    others = [figure for figure in answers if figure.chart != kit.cover.sample.figure.chart]
    return sorted(others or answers, key=dullness)[:_MOST_USED]


def mosaic(
    kit: Kit,
    dyes: Dyes,
    size: tuple[float, float],
    tile: float,
    shows_number: Callable[[float, float], bool] = lambda x, y: False,
    genres: Sequence[Sequence[Figure]] = (),
    is_clear: Callable[[float, float], bool] = lambda x, y: True,
) -> list[Item]:
    """Answers edge to edge, genre by genre. They run beyond `size`, so clip them.

    A patch that lies mostly where it is not clear would show as a sliver, and is left out.
    """
    pools = [showpieces(kit, answers) for answers in genres or kit.cover.answers]
    dice, (width, height) = Dice("cover", kit.volume, *map(round, size)), size
    supplies = [cycle(dice.shuffled(pool)) for pool in pools]
    colours = cycle(dyes.patches)
    tile = max(tile, _LEAST_CELL * max(pool[0].chart.size.rows for pool in pools))
    items = [panel(dyes.ground, 0, 0, width, height)]
    for row in range(int(height / tile) + 1):
        x, y, turn = 0.0, row * tile, row
        while x < width:
            figure = next(supplies[turn % len(supplies)])
            pen = traced(kit, figure, tile / figure.chart.size.rows)
            middles = {at: (x + (at.col - 0.5) * pen.cell, y + (at.row - 0.5) * pen.cell) for at in pen.size.cells}
            shown = [cell for cell in pen.numbers if shows_number(*middles[cell])]
            clear = {cell for cell, middle in middles.items() if middle[1] < height and is_clear(*middle)}
            patches = [each for each in pen.patches() if 2 * len(clear.intersection(each.cells)) >= len(each.cells)]
            items.append(Moved(x, y, list(_tile(kit, pen, [*zip(patches, colours)], dyes.ground, shown))))
            x, turn = x + pen.size.cols * pen.cell, turn + 1
    return items


def _tile(
    kit: Kit, pen: TracingPen, patches: Sequence[tuple[Patch, Colour]], ground: Colour, shown: Sequence[Cell]
) -> Iterator[Item]:
    cell = pen.cell
    seam, under = max(kit.theme.weights.line, cell / 9), dict.fromkeys(pen.size.cells, ground)
    size = round(0.6 * cell, 1)
    shown = shown if size >= kit.letters.least else ()
    # Squares alone are too sparse for a pattern, and a number with no cell would float, so their cells show faintly.
    if cells := pen.size.cells if pen.shading_is_figure else shown:
        faint = ground.lightened(0.2) if ground.luminance < 0.2 else ground.towards(WHITE, 0.15)
        under |= dict.fromkeys(cells, faint)
        yield Coloured(faint, [Stamps(shapes.solid(shapes.SQUARE, cell, seam / 2), cells, cell)])
    for patch, colour in patches:
        under |= dict.fromkeys(patch.cells, colour)
        yield filled(colour, patch.shape)
    yield stroked(ground, Shape(segment for patch, _ in patches for segment in patch.shape.segments), seam)
    for place in shown:
        digits = Digits([(place, pen.numbers[place])], cell, pen.weights.face, size)
        yield Coloured(kit.palette.on(under[place]), [digits])
