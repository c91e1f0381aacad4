"""A grid as a box: how large its cells can be, with or without row and column numbers."""

import math
from collections.abc import Callable
from typing import NamedTuple

from printer.core.grid import Size
from printer.ink.display import Item, Label, Moved
from printer.ink.pen import Pen
from printer.layout.boxes import Box, Element, Folios
from printer.layout.text import Typesetter


class Figure(NamedTuple):
    size: Size
    draw: Callable[[Pen], None]
    alt: Callable[[], str]
    teaching: bool = False
    """Whether a solver's notes and highlights are drawn; they need a little room round the frame."""
    prefixes: tuple[str, str] | None = None
    """What to put before row and column numbers; None for no numbers."""


def _rim(setter: Typesetter, figure: Figure, cell: float) -> tuple[float, float, float]:
    """The room needed left of the grid, above it, and on the other two sides."""
    weights = setter.style.weights.for_cell(cell)
    edge = max(weights.frame, 0.2 * cell + 1.5) if figure.teaching else weights.frame - weights.line / 2
    if figure.prefixes is None:
        return edge, edge, edge
    widest = setter.width(f"{figure.prefixes[0]}{'0' * len(str(figure.size.rows))}", "least")
    return edge + widest + 1, edge + 0.9 * setter.size("least"), edge


def extent(setter: Typesetter, figure: Figure, cell: float) -> tuple[float, float]:
    left, top, edge = _rim(setter, figure, cell)
    return left + figure.size.cols * cell + edge, top + figure.size.rows * cell + edge


def fitting_cell(setter: Typesetter, figure: Figure, width: float, height: float = 1e6) -> float:
    """The largest cell, in twentieths of a point, at which the figure fits."""
    rows, cols = figure.size
    left, top, edge = _rim(setter, figure, min(width / cols, height / rows))
    return math.floor(20 * min((width - left - edge) / cols, (height - top - edge) / rows)) / 20


def figure_box(setter: Typesetter, figure: Figure, cell: float) -> Box:
    left, top, edge = _rim(setter, figure, cell)
    width, height = extent(setter, figure, cell)

    def draw(x: float, y: float, folios: Folios) -> list[Element]:
        pen = Pen(figure.size, cell, setter.style.weights, notes=figure.teaching)
        figure.draw(pen)
        items = [Moved(0, 0, pen.items), *_numbers(setter, figure, cell, edge)] if figure.prefixes else pen.items
        return [Element("Figure", x + left, y + top, items, width - left, height - top, figure.alt())]

    return Box(height, draw, before=setter.gap)


def _numbers(setter: Typesetter, figure: Figure, cell: float, edge: float) -> list[Item]:
    size = setter.size("least")
    row_prefix, col_prefix = figure.prefixes or ("", "")
    if setter.width(f"{col_prefix}{figure.size.cols}", "least") > 0.92 * cell:
        col_prefix = ""
    labels: list[Item] = []

    def put(text: str, x: float, baseline: float, shift: float) -> None:
        x -= shift * setter.width(text, "least")
        for face, run, width in setter.fonts.runs(text, False):
            labels.append(Label(x, baseline, run, face, size))
            x += width * size

    for col in range(1, figure.size.cols + 1):
        put(f"{col_prefix}{col}", (col - 0.5) * cell, -edge - 0.1 * size, 0.5)
    for row in range(1, figure.size.rows + 1):
        put(f"{row_prefix}{row}", -edge - 1, (row - 0.5) * cell + 0.34 * size, 1)
    return labels
