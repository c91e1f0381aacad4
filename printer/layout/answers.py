"""Answers and teachers' keys: small solved grids in rows, as large as they can be without taking another page."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from printer.core.errors import raise_all
from printer.core.grid import Size
from printer.documents.tree import AnswerItem, Answers, KeyEntry, Reference
from printer.layout.boxes import Box, Deferred, Group, Marker, Stack, Tag, columns_of, in_rows
from printer.layout.figures import FigureBox, extent, fitting_cell, too_large
from printer.layout.pager import Pager
from printer.layout.place import Place
from printer.layout.turning import WORTH_TURNING, Turned, is_wide

_MOST_COLUMNS = 5
_FEW = 30
"""Up to this many answers share one set of columns. More are packed size by size."""
_SMALLEST_CELL, _LARGEST_CELL = 0.84, 2.6
"""As multiples of the theme's cell for answers."""
_GUTTER = 1.7
"""In gaps."""

_KEY_GRID = 60
_NARROWEST_KEY_COLUMN = 115
_MOST_KEY_COLUMNS = 4
_NARROWEST_NUDGE = 14
"""In ems."""


class _Spot(NamedTuple):
    item: AnswerItem
    left: float
    width: float
    cell: float
    turned: bool


def _size(item: AnswerItem) -> Size:
    return item.figure.chart.size


def add_answers(node: Answers, place: Place, pager: Pager) -> None:
    items, between, heading = node.items, _GUTTER * place.gap, pager.held
    narrowest = place.width / _columns(place, 1 + max(_size(item).cols for item in items) // 2)
    tallest = place.height - _caption(items[-1], place, narrowest).height - heading - 2 * between
    heights: dict[object, float] = {}

    def height_of(row: list[_Spot]) -> float:
        alike = {(_size(spot.item), spot[2:], len(spot.item.heading)): spot for spot in row}
        heights.update((key, _answer(spot, place).height) for key, spot in alike.items() if key not in heights)
        return max(map(heights.__getitem__, alike))

    def pages_for(rows: list[list[_Spot]]) -> int:
        pages, used = 1, heading
        for height in map(height_of, rows):
            fits = used + between + height <= place.height
            pages, used = (pages, used + between + height) if fits else (pages + 1, height)
        return pages

    if len(items) > _FEW:
        runs = groupby(items, lambda item: _columns(place, _size(item).cols))
        rows = [row for columns, run in runs for row in _rows(list(run), place, tallest, columns)]
    else:
        most = _columns(place, sorted(_size(item).cols for item in items)[len(items) * 9 // 10])
        rows = min((list(_rows(items, place, tallest, columns)) for columns in range(1, most + 1)), key=pages_for)
    least = place.theme.cells["least_answer"]
    raise_all([too_large(spot.item.figure) for row in rows for spot in row if spot.cell < least])
    for row in rows:
        pager.add(Deferred(height_of(row), partial(_row, row, place), tuple(spot.item.anchor for spot in row), between))


def _row(row: Sequence[_Spot], place: Place) -> Box:
    return Group([(spot.left, 0, _answer(spot, place)) for spot in row])


def _columns(place: Place, cols: int) -> int:
    """How many grids this wide go in a row, at about the theme's cell size."""
    cells, gutter = place.theme.cells, _GUTTER * place.gap
    cell = max(_SMALLEST_CELL * cells["answer"], cells["least_answer"])
    pitch = cols * cell + 2 * place.theme.weights.for_cell(cell).frame + gutter
    return max(1, min(_MOST_COLUMNS, int((place.width + gutter) / pitch)))


def _rows(items: Sequence[AnswerItem], place: Place, tallest: float, columns: int) -> Iterator[list[_Spot]]:
    setter, cells, gutter = place.setter, place.theme.cells, _GUTTER * place.gap
    pitch = columns_of(place.width, columns, gutter)[1]
    row: list[_Spot] = []
    used = 0
    fitted: dict[Size, tuple[int, float, bool]] = {}
    for item in items:
        if (size := _size(item)) not in fitted:
            span = min(columns, math.ceil((extent(setter, item.figure, cells["least_answer"])[0] + gutter) / pitch))
            # Two rows to a page, wherever that leaves the cells large enough.
            halved, whole = (
                fitting_cell(setter, item.figure, span * pitch - gutter, n) for n in (tallest / 2 - 6, tallest)
            )
            cell = min(halved if halved >= 0.95 * cells["answer"] else whole, _LARGEST_CELL * cells["answer"])
            fitted[size] = span, cell, False
            if is_wide(size) and cell < cells["answer"] and span == columns:
                room = place.width - _caption(item, place, place.width).height - 2
                lying = min(fitting_cell(setter, item.figure, tallest, room), _LARGEST_CELL * cells["answer"])
                if lying > WORTH_TURNING * cell:
                    fitted[size] = span, lying, True
        span, cell, turned = fitted[size]
        if used + span > columns:
            yield row
            row, used = [], 0
        row.append(_Spot(item, used * pitch, span * pitch - gutter, cell, turned))
        used += span
    yield row


def _caption(item: AnswerItem, place: Place, width: float) -> Box:
    setter = place.setter
    number = setter.text(item.heading, width, "answer_number", role=f"H{place.level}")
    indent = setter.width(item.heading, "answer_number") + 0.7 * setter.size("pointer")
    beside = isinstance(item.words, Reference) and indent + setter.width(item.words.sample, "pointer") <= width
    pointer = setter.text(item.words, width - indent * beside, "pointer", role="Caption")
    return Group([(0, 0, number), (indent, 0, pointer) if beside else (0, number.height, pointer)])


def _answer(spot: _Spot, place: Place) -> Box:
    grid = FigureBox(place.setter, spot.item.figure, spot.cell)
    caption = _caption(spot.item, place, grid.width if spot.turned else spot.width)
    tops = (grid.height + 2, 0.0) if place.theme.captions_below else (0.0, caption.height + 1.5)
    answer = Group([(0, tops[0], caption), (0, tops[1], grid)], 0, (Tag("Sect"),))
    return Turned(answer, grid.width) if spot.turned else answer


def key_entry(node: KeyEntry, place: Place) -> list[Box]:
    setter, gutter = place.setter, 1.5 * place.gap
    needed = max(_NARROWEST_KEY_COLUMN, _size(node.items[0]).cols * place.theme.cells["least_answer"] + 6) + gutter
    most = min(max(2, len(node.items)), _MOST_KEY_COLUMNS) if place.theme.columns else 1
    count = max(1, min(most, int((place.width + gutter) / needed)))
    room, pitch = columns_of(place.width, count, gutter)
    heading = setter.heading(node.heading, place.width, place.level, "minor_heading").spaced(2)
    head = Stack([Marker("", place.depth, node.heading), setter.ornament("fine-rule", place.width), heading])
    rows = in_rows([_nudged(item, place.narrowed(room)) for item in node.items], count, pitch, 0.5 * place.gap)
    return [Stack([head, *rows], (Tag("Sect"),)).spaced(1.1 * place.gap)]


def _nudged(item: AnswerItem, place: Place) -> Box:
    setter, least, tags = place.setter, place.theme.cells["least_answer"], (Tag("Div"),)
    cell = min(fitting_cell(setter, item.figure, place.width), max(least, _KEY_GRID / _size(item).rows))
    if cell < least:
        raise too_large(item.figure)
    grid, anchor = FigureBox(setter, item.figure, cell), Marker(item.anchor)
    left = grid.width + place.gap
    if place.theme.columns and place.width - left > _NARROWEST_NUDGE * setter.size("nudge"):
        words = setter.text(item.words, place.width - left, "nudge", role="Caption")
        return Group([(0, 0, anchor), (0, 0, grid), (left, 0, words)], 0, tags)
    return Stack([anchor, grid, setter.text(item.words, place.width, "nudge", role="Caption")], tags)
