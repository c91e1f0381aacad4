"""A grid as a box: how large its cells can be, with or without row and column numbers."""

import math

from printer.core.errors import DoesNotFit
from printer.documents.figures import Figure
from printer.ink.display import Item, Label, Moved
from printer.ink.highlights import draw_highlighted
from printer.ink.pen import Pen
from printer.layout.boxes import Box, Element, Folios, Path, Tag
from printer.layout.pager import Page, Plan
from printer.layout.text import Typesetter
from printer.layout.themes import Theme

_HIGHLIGHT_REACH = 0.2
"""In cells: how far a teaching picture's boxes and badges stand out from its frame."""


def too_large(figure: Figure) -> DoesNotFit:
    chart = figure.chart
    return DoesNotFit(f"this {chart.size} grid is too large to be legible on this page", "", chart.origin)


def _rim(setter: Typesetter, figure: Figure, cell: float) -> tuple[float, float, float]:
    """The room needed left of the grid, above it, and on the other two sides."""
    weights = setter.theme.weights.for_cell(cell)
    edge = max(weights.frame, _HIGHLIGHT_REACH * cell + 1.5) if figure.shown else weights.frame - weights.line / 2
    if not figure.numbered:
        return edge, edge, edge
    widest = setter.width(f"{figure.prefixes[0]}{'0' * len(str(figure.chart.size.rows))}", "coordinate")
    return edge + widest + 1, edge + 0.9 * setter.size("coordinate"), edge


def extent(setter: Typesetter, figure: Figure, cell: float) -> tuple[float, float]:
    (left, top, edge), (rows, cols) = _rim(setter, figure, cell), figure.chart.size
    return left + cols * cell + edge, top + rows * cell + edge


def fitting_cell(setter: Typesetter, figure: Figure, width: float, height: float = 1e6) -> float:
    """The largest cell, in twentieths of a point, at which the figure fits."""
    rows, cols = figure.chart.size
    left, top, edge = _rim(setter, figure, min(width / cols, height / rows))
    return math.floor(20 * min((width - left - edge) / cols, (height - top - edge) / rows)) / 20


class FigureBox(Box):
    def __init__(self, setter: Typesetter, figure: Figure, cell: float) -> None:
        self._setter, self._figure, self._cell = setter, figure, cell
        self._rim = left, top, edge = _rim(setter, figure, cell)
        rows, cols = figure.chart.size
        self.width, self.height, self.before = left + cols * cell + edge, top + rows * cell + edge, setter.gap

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        figure, (left, top, _) = self._figure, self._rim
        pen = Pen(figure.chart.size, self._cell, self._setter.theme.weights, notes=figure.shown is not None)
        _draw(pen, figure)
        items = [Moved(left, top, pen.items + self._numbers() if figure.numbered else pen.items)]
        page.append(Element((*path, Tag("Figure")), x, y, items, self.width, self.height, lambda: figure.alt))

    def _numbers(self) -> list[Item]:
        setter, cell, edge, (rows, cols) = self._setter, self._cell, self._rim[2], self._figure.chart.size
        size, (row_prefix, col_prefix) = setter.size("coordinate"), self._figure.prefixes
        if setter.width(f"{col_prefix}{cols}", "coordinate") > 0.92 * cell:
            col_prefix = ""

        def label(text: str, x: float, baseline: float, shift: float) -> Label:
            line = setter.line(text, "coordinate")
            return Label(x - shift * line.width * size, baseline, line.runs, size)

        return [
            *(label(f"{col_prefix}{col + 1}", (col + 0.5) * cell, -edge - 0.1 * size, 0.5) for col in range(cols)),
            *(label(f"{row_prefix}{row + 1}", -edge - 1, (row + 0.5) * cell + 0.34 * size, 1) for row in range(rows)),
        ]


def _draw(pen: Pen, figure: Figure) -> None:
    chart, genre = figure.chart, figure.genre

    def draw(pen: Pen) -> None:
        genre.draw(pen, chart, figure.marks) if genre else _bare_cell(figure, pen)

    if figure.shown is None:
        draw(pen)
    else:
        solid = genre.solid_cells(chart, figure.marks) if genre else [cell for cell, _ in chart.showing("1")]
        draw_highlighted(pen, figure.shown, solid, draw)


def _bare_cell(figure: Figure, pen: Pen) -> None:
    digits = figure.chart.showing("1")
    pen.weights = pen.weights._replace(frame=pen.weights.line)
    pen.shade([cell for cell, _ in digits], parted=True)
    pen.rule_grid()
    pen.digits(digits, on_shade=True)


def lay_out_figure(figure: Figure, theme: Theme, title: str, margin: float) -> Plan:
    """One grid, on a page of its own size."""
    box = FigureBox(Typesetter(theme, figure.say.language), figure, theme.cells["picture"])
    page = Page([(margin, margin, box)])
    return Plan(box.width + 2 * margin, box.height + 2 * margin, [page], title, figure.say.language)
