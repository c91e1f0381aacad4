"""Answer pages: small solved grids in rows, as large as they can be without taking another page."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from printer.core.errors import raise_all
from printer.core.grid import Size
from printer.documents.figures import answer_figure
from printer.documents.kit import Kit
from printer.layout.boxes import Box, Folios, deferred, overlay, stack
from printer.layout.figures import extent, figure_box, fitting_cell
from printer.layout.pager import Pager
from printer.layout.sheets import Entry

_MOST_COLUMNS = 5
_FEW = 30
"""Up to this many answers share one set of columns. More are packed size by size."""
_LARGEST_CELL = 2.6
"""As a multiple of the style's cell for answers."""


class _Place(NamedTuple):
    entry: Entry
    left: float
    width: float
    cell: float


def add_answers(kit: Kit, pager: Pager, entries: Sequence[Entry], heading: Box) -> None:
    between = 1.7 * kit.setter.gap
    narrowest = pager.width / _columns(kit, pager, 1 + max(entry.puzzle.chart.size.cols for entry in entries) // 2)
    tallest = pager.height - _caption(kit, entries[-1], narrowest).height - heading.height - 2 * between

    heights: dict[object, float] = {}

    def height_of(row: list[_Place]) -> float:
        alike = {(place.entry.puzzle.chart.size, place[2:], len(str(place.entry.number))): place for place in row}
        heights.update((key, _answer(kit, place).height) for key, place in alike.items() if key not in heights)
        return max(map(heights.__getitem__, alike))

    def pages_for(rows: list[list[_Place]]) -> int:
        pages, used = 1, heading.height
        for row in rows:
            height = height_of(row)
            fits = used + between + height <= pager.height
            pages, used = (pages, used + between + height) if fits else (pages + 1, height)
        return pages

    if len(entries) > _FEW:
        runs = groupby(entries, lambda entry: _columns(kit, pager, entry.puzzle.chart.size.cols))
        rows = [row for columns, run in runs for row in _rows(kit, pager.width, tallest, list(run), columns)]
    else:
        widths = sorted(entry.puzzle.chart.size.cols for entry in entries)
        most = _columns(kit, pager, widths[len(widths) * 9 // 10])
        choices = (list(_rows(kit, pager.width, tallest, entries, columns)) for columns in range(1, most + 1))
        rows = min(choices, key=pages_for)
    least = kit.style.cells["least_answer"]
    charts = (place.entry.puzzle.chart for row in rows for place in row if place.cell < least)
    raise_all([kit.too_large(chart.size, chart.origin) for chart in charts])
    pager.add(heading)
    for row in rows:
        anchors = tuple(place.entry.answer_anchor for place in row)
        pager.add(deferred(height_of(row), partial(_row, kit, row), anchors, between))


def _row(kit: Kit, row: Sequence[_Place]) -> Box:
    return overlay([(place.left, 0, _answer(kit, place)) for place in row])


def _gutter(kit: Kit) -> float:
    return 1.7 * kit.setter.gap


def _columns(kit: Kit, pager: Pager, cols: int) -> int:
    """How many grids this wide go in a row, at about the style's cell size."""
    cell = max(0.84 * kit.style.cells["answer"], kit.style.cells["least_answer"])
    pitch = cols * cell + 2 * kit.style.weights.for_cell(cell).frame + _gutter(kit)
    return max(1, min(_MOST_COLUMNS, int((pager.width + _gutter(kit)) / pitch)))


def _rows(kit: Kit, width: float, tallest: float, entries: Sequence[Entry], columns: int) -> Iterator[list[_Place]]:
    cells, gutter = kit.style.cells, _gutter(kit)
    pitch = (width + gutter) / columns
    row: list[_Place] = []
    used = 0
    fitted: dict[Size, tuple[int, float]] = {}
    for entry in entries:
        if (size := entry.puzzle.chart.size) not in fitted:
            figure = answer_figure(kit, entry.puzzle)
            span = min(columns, math.ceil((extent(kit.setter, figure, cells["least_answer"])[0] + gutter) / pitch))
            # Two rows to a page, wherever that leaves the cells large enough.
            halved, whole = (
                fitting_cell(kit.setter, figure, span * pitch - gutter, tall) for tall in (tallest / 2 - 6, tallest)
            )
            fitted[size] = (
                span,
                min(halved if halved >= cells["answer"] * 0.95 else whole, _LARGEST_CELL * cells["answer"]),
            )
        span, cell = fitted[size]
        if used + span > columns:
            yield row
            row, used = [], 0
        row.append(_Place(entry, used * pitch, span * pitch - gutter, cell))
        used += span
    yield row


def _caption(kit: Kit, entry: Entry, width: float) -> Box:
    setter = kit.setter

    def pointer(folios: Folios) -> str:
        return kit.say("puzzle_on", page=folios[entry.anchor])

    name = kit.say("answer_number", number=entry.number)
    number = setter.text(name, width, "small", bold=True, role="H2")
    indent = setter.width(name, "small", True) + 0.7 * setter.size("small")
    if indent + setter.width(pointer, "small") <= width:
        return overlay([(0, 0, number), (indent, 0, setter.text(pointer, width - indent, "small", link=entry.anchor))])
    return stack([number, setter.text(pointer, width, "small", link=entry.anchor).spaced(0)])


def _answer(kit: Kit, place: _Place) -> Box:
    caption = _caption(kit, place.entry, place.width)
    grid = figure_box(kit.setter, answer_figure(kit, place.entry.puzzle), place.cell)
    return overlay([(0, 0, caption), (0, caption.height + 1.5, grid)])
