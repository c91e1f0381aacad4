"""Answers: small grids in rows, on as few pages as the floors allow, and then as large as can be."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, product
from typing import NamedTuple

from printer.core.errors import raise_all
from printer.core.grid import Size
from printer.documents.tree import Gallery, Reference, SmallGrid
from printer.layout.boxes import Box, Deferred, Group, Tag, columns_of
from printer.layout.figures import FigureBox, extent, fitting_cell, is_legible, too_large
from printer.layout.pager import Pager
from printer.layout.place import Place
from printer.layout.text import OnPage
from printer.layout.turns import WORTH_TURNING, Turned, is_wide

_MOST_COLUMNS, _MOST_ROWS = 5, 7
_RARE = 20
"""One grid in so many may be too wide for the columns of the rest, and span them."""
_FEW = 30
"""Up to this many grids share one set of columns. More are packed size by size."""
_LARGEST_CELL = 2.6
"""As a multiple of the theme's cell for answers."""
_GUTTER, _GUTTER_BY_A_NUMBER, _BETWEEN, _BETWEEN_IN_ONE_COLUMN = 1.7, 0.9, 1.2, 0.9
"""In gaps: between columns, and between rows."""
_MOST_SLACK = 0.25
"""Of a column. More would leave a hole between the grids."""
_SPACINGS = (3, 2.5, 2, 1.5, 1.25, 1)
"""Multiples of the least space between rows."""


class _Spot(NamedTuple):
    item: SmallGrid
    left: float
    width: float
    cell: float
    turned: bool


_Rows = list[list[_Spot]]


def add_gallery(node: Gallery, place: Place, pager: Pager) -> None:
    if not node.items:
        return
    packer = _Packer(node, place, pager)
    rows, floor = packer.rows(), min(packer.floor, place.theme.cells["least"])
    spots = (spot for row in rows for spot in row)
    raise_all([too_large(s.item.figure) for s in spots if not is_legible(place.setter, s.item.figure, s.cell, floor)])
    # The last row is not left alone on a page, where a page holds several.
    is_low = packer.is_long and packer.height_of([spot for row in rows[-2:] for spot in row]) < place.height / 4
    between = packer.widest_spacing(rows) if packer.is_long and not node.among else packer.between
    for row in rows:
        anchors, before = (
            tuple(spot.item.anchor for spot in row),
            packer.between if row is rows[0] else between,
        )
        box = Deferred(packer.height_of(row), partial(_row, row, place), anchors, before)
        pager.add(box.kept() if is_low and not node.runs_on and row is rows[-2] else box)


class _Packer:
    def __init__(self, node: Gallery, place: Place, pager: Pager) -> None:
        self._items, self._place, cells = node.items, place, place.theme.cells
        self.floor, self._largest = cells["least_answer"], _LARGEST_CELL * cells["answer"]
        self._gutter = place.gap * (_GUTTER_BY_A_NUMBER if _margin(node.items[0], place) else _GUTTER)
        self.between = place.gap * (_BETWEEN if place.theme.columns else _BETWEEN_IN_ONE_COLUMN)
        self._first_room, self._next_room = (pager.room_for(self.between, overleaf=each) for each in (False, True))
        self.is_long = bool(node.among) or len(node.items) > _FEW
        # The grids of several parts match by filling their columns.
        self._most_rows = 1 if node.among else _MOST_ROWS
        self._heights: dict[object, float] = {}
        kinds = {self._kind(item): item for item in node.among or node.items}.values()
        if any(self._columns(_shortened(item)) > self._columns(item) for item in kinds):
            self._items = [*map(_shortened, node.items)]

    def rows(self) -> _Rows:
        items = self._items
        if self.is_long:
            # A longer number does not part an answer from the others of its size.
            fewest: dict[Size, int] = {}
            for item in items:
                size, columns = item.figure.chart.size, self._columns(item)
                fewest[size] = min(columns, fewest.get(size, columns))
            runs = [(n, list(run)) for n, run in groupby(items, lambda item: fewest[item.figure.chart.size])]
            if len(runs) > len(items) / _MOST_COLUMNS or len(items) <= _FEW:
                # Sizes that keep changing, as a week's do, would leave every row short.
                usual = sorted(map(self._columns, items))[len(items) // _RARE]
                runs = [(usual, list(items))]
            return [row for columns, run in runs for row in self._packed(run, columns, self._most_rows)]
        most = max(map(self._columns, items))
        choices = (list(self._packed(items, *each)) for each in product(range(1, most + 1), range(1, _MOST_ROWS + 1)))
        return min(choices, key=self._cost)

    def widest_spacing(self, rows: _Rows) -> float:
        """Spare height parts the rows, so that a caption is plainly nearest its own grid. No row changes page."""
        pages = self._pages(rows, self.between)
        return next(each * self.between for each in _SPACINGS if self._pages(rows, each * self.between) == pages)

    def _cost(self, rows: _Rows) -> tuple[int, float]:
        return self._pages(rows, self.between)[-1], -sum(spot.cell for row in rows for spot in row)

    def height_of(self, row: Sequence[_Spot]) -> float:
        return max(map(self._height, row))

    def _height(self, spot: _Spot) -> float:
        if (key := (self._kind(spot.item), *spot[2:])) not in self._heights:
            self._heights[key] = _captioned(spot, self._place).height
        return self._heights[key]

    def _kind(self, item: SmallGrid) -> object:
        """Grids of one kind take the same room."""
        words = item.words.sample if isinstance(item.words, Reference) else item.words
        return item.figure.chart.size, len(item.heading), words

    def _pages(self, rows: _Rows, between: float) -> list[int]:
        """The page of each row."""
        first, pages = self.height_of(rows[0]), list[int]()
        page, room = (1, self._first_room) if first <= self._first_room else (2, self._next_room)
        for height in map(self.height_of, rows):
            page, room = (page, room) if height <= room + 1e-6 else (page + 1, self._place.height)
            room -= height + between
            pages.append(page)
        return pages

    def _columns(self, item: SmallGrid) -> int:
        pitch = max(self._width(item, self.floor), _caption_width(item, self._place)) + self._gutter
        return max(1, min(_MOST_COLUMNS, int((self._place.width + self._gutter) / pitch)))

    def _packed(self, items: Sequence[SmallGrid], columns: int, most_rows: int) -> Iterator[list[_Spot]]:
        pitch, row, used = columns_of(self._place.width, columns, self._gutter)[1], list[_Spot](), 0
        # The grids of one size share a cell, which suits the one that needs the most room.
        kinds = {self._kind(item): item for item in items}.values()
        fitted: dict[Size, tuple[int, float, bool]] = {}
        for item in kinds:
            fit, key = self._fit(item, columns, most_rows), item.figure.chart.size
            fitted[key] = min(fit, fitted.get(key, fit), key=lambda each: (-each[0], each[1]))
        # A small grid stands as tall as the largest that takes one column, so that the rows are even.
        tallest = max((size.rows * cell for size, (span, cell, _) in fitted.items() if span == 1), default=0)
        for item in kinds:
            span, cell, turned = fitted[size := item.figure.chart.size]
            room = span * pitch - self._gutter - _margin(item, self._place)
            grown = min(tallest / size.rows, fitting_cell(self._place.setter, item.figure, room), self._largest)
            fitted[size] = span, cell if turned else max(cell, grown), turned
        slack = self._slack(kinds, fitted, pitch) if columns > 1 and self._place.theme.columns else 0
        for item in items:
            span, cell, turned = fitted[item.figure.chart.size]
            if used + span > columns:
                yield row
                row, used = [], 0
            width = span * pitch - self._gutter
            is_alone = span == columns and len(items) > 1 and not (turned or _margin(item, self._place))
            spare = self._place.theme.shift() * (width - extent(self._place.setter, item.figure, cell)[0]) * is_alone
            left = used * (pitch + slack / max(1, columns - 1))
            row.append(_Spot(item, left + spare, width - spare - slack, cell, turned))
            used += span
        yield row

    def _slack(self, kinds: Iterable[SmallGrid], fitted: Mapping[Size, tuple[int, float, bool]], pitch: float) -> float:
        """What every column has to spare. It goes between them, so that a row reaches the right margin."""
        widths = (
            max(self._width(item, fitted[item.figure.chart.size][1]), _caption_width(item, self._place))
            for item in kinds
        )
        slack = pitch - self._gutter - max(widths)
        return slack if 0 < slack < _MOST_SLACK * pitch else 0

    def _width(self, item: SmallGrid, cell: float) -> float:
        return extent(self._place.setter, item.figure, cell)[0] + _margin(item, self._place)

    def _fit(self, item: SmallGrid, columns: int, most_rows: int) -> tuple[int, float, bool]:
        """The columns that it spans, its cell, and whether it lies on its side."""
        place, setter, figure, least = self._place, self._place.setter, item.figure, self.floor
        pitch, margin = columns_of(place.width, columns, self._gutter)[1], _margin(item, place)
        span = min(columns, math.ceil((extent(setter, figure, least)[0] + margin + self._gutter) / pitch - 1e-6))
        width = span * pitch - self._gutter
        caption = 0 if margin else _caption(item, place, width).height + _clearance(item, place) + 0.5
        heights = ((place.height + self.between) / rows - self.between - caption for rows in range(most_rows, 0, -1))
        *cells, whole = (fitting_cell(setter, figure, width - margin, height) for height in heights)
        cell = min(next((each for each in cells if each >= least), whole), self._largest)
        if is_wide(figure.chart.size) and cell < least and span == columns:
            room = place.width - _caption(item, place, place.width).height - 2
            lying = min(fitting_cell(setter, figure, self._next_room - margin, room), self._largest)
            if lying > WORTH_TURNING * cell:
                return span, lying, True
        return span, cell, False


def _shortened(item: SmallGrid) -> SmallGrid:
    return replace(item, words=item.words.shortened) if isinstance(item.words, Reference) else item


def _row(row: Sequence[_Spot], place: Place) -> Box:
    """Grids of one size line up, however long their captions are."""
    boxes = [_captioned(spot, place) for spot in row]
    is_even = len({(spot.item.figure.chart.size, spot.cell) for spot in row}) == 1 and not place.theme.captions_below
    tallest = max(box.height for box in boxes)
    return Group([(spot.left, (tallest - box.height) * is_even, box) for spot, box in zip(row, boxes)])


def _margin(item: SmallGrid, place: Place) -> float:
    """A number with no words stands beside its grid, where that is allowed, and saves a line."""
    if item.words or not place.theme.columns:
        return 0
    return place.setter.width("0" * max(2, len(item.heading)), "answer_number") + 0.5 * place.gap


def _caption_width(item: SmallGrid, place: Place) -> float:
    """On one line, where it should have only one."""
    if not (place.theme.columns and isinstance(item.words, Reference)):
        return 0
    return _indent(item, place) + place.setter.width(item.words.sample, "pointer")


def _clearance(item: SmallGrid, place: Place) -> float:
    """Under a caption. Column numbers need more, or they read as its last line."""
    return 1.5 + 0.5 * place.gap * item.figure.numbered


def _indent(item: SmallGrid, place: Place) -> float:
    return place.setter.width("0" * max(2, len(item.heading)), "answer_number") + 0.45 * place.setter.size("pointer")


def _caption(item: SmallGrid, place: Place, width: float) -> Box:
    """The room kept for a long page number may be a line too many. That line goes on the side away from the grid."""
    kept, words = _set_caption(item, place, width), item.words
    if (
        not isinstance(words, Reference)
        or place.theme.captions_below
        or kept.height < 1.5 * place.setter.line_height("pointer")
    ):
        return kept

    def on_page(page: int) -> Box:
        real = _set_caption(replace(item, words=words.on(page)), place, width, words.anchor)
        return Group([(0, kept.height - real.height, real)])

    return OnPage(words.anchor, on_page, kept)


def _set_caption(item: SmallGrid, place: Place, width: float, link: str = "") -> Box:
    setter = place.setter
    number = setter.text(item.heading, width, "answer_number", role=f"H{place.level}")
    indent = _indent(item, place)
    beside, below = (
        setter.text(item.words, room, "pointer", role="Caption", link=link) for room in (width - indent, width)
    )
    is_beside = beside.height <= number.height + below.height + 1e-6 and indent < 0.4 * width
    return Group([(0, 0, number), (indent, 0, beside) if is_beside else (0, number.height, below)])


def _captioned(spot: _Spot, place: Place) -> Box:
    grid, margin = FigureBox(place.setter, spot.item.figure, spot.cell), _margin(spot.item, place)
    width = grid.width + margin if spot.turned else spot.width
    caption = _caption(spot.item, place, width)
    flush = margin - 0.5 * place.gap - place.setter.width(spot.item.heading, "answer_number")
    tops = (
        (grid.height + 2, 0.0) if place.theme.captions_below else (0.0, caption.height + _clearance(spot.item, place))
    )
    placed = [(flush, 0, caption), (margin, 0, grid)] if margin else [(0, tops[0], caption), (0, tops[1], grid)]
    whole = Group(placed, 0, (Tag("Sect"),))
    return Turned(whole, width) if spot.turned else whole
