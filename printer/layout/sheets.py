"""Puzzle sheets: six, four, two or one grid to a page, each with its captions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from printer.core.errors import DoesNotFit, InputError, raise_all
from printer.core.grid import Size
from printer.core.messages import Message
from printer.documents.tree import PuzzleItem, Puzzles
from printer.layout.boxes import Box, Deferred, Group, Marker, Stack, Tag
from printer.layout.captions import FULL, SHORT, SHORTEST, SheetCaptions
from printer.layout.figures import FigureBox, fitting_cell, is_legible, too_large
from printer.layout.pager import Pager
from printer.layout.place import Place
from printer.layout.themes import Theme
from printer.layout.turns import WORTH_TURNING, Turned, is_wide

_SHAPES = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""How many grids stand across and down a sheet."""
_NARROWEST_CAPTION, _CAPTION_EMS = 170, 16.6
_LEAST_ROOM = 100
_NOT_MUCH_SMALLER = 0.72
_GIVING_WAY = ((SHORT, 0.95), (SHORTEST, 0.85))
"""SheetCaptions take each form once the grid falls below this share of the page's width."""
_BELOW_A_HEADING, _BELOW_WORDS = 1.5, 2.5
"""In gaps."""


class Slot(NamedTuple):
    box: Box
    cell: float
    top: float = 0
    """How far down its grid starts."""
    brevity: int = FULL


def usual_share(theme: Theme, size: Size) -> int:
    return 4 if max(size) <= theme.sheets["four_up_to"] else 2 if max(size) <= theme.sheets["two_up_to"] else 1


def add_puzzles(node: Puzzles, place: Place, pager: Pager) -> None:
    """The first sheet may go under a heading, or under other things if the node allows it."""
    sheets, is_used = _Sheets(node, place, pager.frame.facing), pager.room < pager.height
    if node.may_follow and (is_used or pager.held):
        # A pupil's name is never left alone on a page while any grid could stand under it.
        least = place.theme.cells[node.may_follow if is_used else "least"]
        if start := sheets.start_in(pager.room_for(_BELOW_WORDS * place.gap), least):
            pager.add(start[0].spaced(_BELOW_WORDS * place.gap))
            sheets = _Sheets(replace(node, items=node.items[start[1] :], alone=False), place, pager.frame.facing)
        pager.end_page()
    elif not pager.held:
        pager.end_page()
    for page in sheets.pages(pager.room_for(_BELOW_A_HEADING * place.gap)):
        pager.add(page)
        pager.end_page()


class _Sheets:
    def __init__(self, node: Puzzles, place: Place, is_bound: bool) -> None:
        self._is_bound, self._is_one_size = is_bound, len({item.figure.chart.size for item in node.items}) == 1
        self.node, self.place, self.setter, self.theme = node, place, place.setter, place.theme
        self._gutter = min(28, place.width / 18)
        self._shares: dict[Size, int] = {}
        self._fitting: set[object] = set()
        self._widths: dict[object, float] = {}
        self._captions = SheetCaptions(node, place)

    def pages(self, first_room: float) -> list[Box]:
        """The first may go under a heading, unless its grids would then be much smaller."""
        pages: list[Box] = []
        errors = []
        for share, group in self._groups():
            errors += [error for item in group if (error := self._misfit(item, share))]
            height = self.place.height
            if not pages and first_room < height and all(self._fits_in(item, share, first_room) for item in group):
                height = first_room
            make, anchors = partial(self._page, group, share, height), tuple(item.anchor for item in group)
            pages.append(Deferred(height, make, anchors, _BELOW_A_HEADING * self.place.gap))
        raise_all(errors)
        return pages

    def _fits_in(self, item: PuzzleItem, share: int, room: float) -> bool:
        least = max(self.theme.cells["least"], _NOT_MUCH_SMALLER * self._slot(item, share, self.place.height).cell)
        return room > _LEAST_ROOM and self._slot(item, share, room).cell >= least

    def start_in(self, height: float, least: float) -> tuple[Box, int] | None:
        """A whole sheet's puzzles in this much of a page, if their cells stay large enough; and how many that is."""
        _, items = next(self._groups())
        share = self.node.per_page or next(each for each in _SHAPES if each >= len(items))
        if height < _LEAST_ROOM:
            return None
        # In a short space, two grids may be larger side by side: the top half of a four-up sheet.
        shapes = [(share, height)] + ([(4, 2 * height + self._gutter)] if share == 2 else [])
        choices = [([self._slot(item, *shape) for item in items], shape) for shape in shapes]
        slots, shape = max(choices, key=lambda choice: min(slot.cell for slot in choice[0]))
        if min(slot.cell for slot in slots) < max(least, self.theme.cells["least"]):
            return None
        sheet = self._sheet(slots, *shape)
        return Stack([*(Marker(item.anchor) for item in items), sheet]), len(items)

    def _share(self, item: PuzzleItem) -> int:
        size = item.figure.chart.size
        if self.node.per_page:
            return self.node.per_page
        if size not in self._shares:
            shares = (share for share in (4, 2) if share <= usual_share(self.theme, size))
            least = self.theme.cells["comfortable"]
            self._shares[size] = next((n for n in shares if self._slot(item, n, self.place.height).cell >= least), 1)
        count = len(self.node.items)
        return min(self._shares[size], count) if self.node.alone and count <= 2 else self._shares[size]

    def _groups(self) -> Iterator[tuple[int, list[PuzzleItem]]]:
        """A sheet with a hole takes in the next grids, if their cells stay comfortable there."""
        items, at = self.node.items, 0
        least = min((self._share(item) for item in items if not item.is_pinned), default=1) if self.node.even else 0
        while at < len(items):
            share = least if least and self._may_share(items[at], least) else self._share(items[at])
            group = [*takewhile(partial(self._may_share, share=share), items[at : at + share])] or [items[at]]
            yield 1 if self.node.fills and len(group) == 1 else share, group
            at += len(group)

    def _may_share(self, item: PuzzleItem, share: int) -> bool:
        if (self.node.even and not item.is_pinned) or self._share(item) == share:
            return True
        return (self.node.fills or item.is_pinned) and self._slot(
            item, share, self.place.height
        ).cell >= self.theme.cells["pencil"]

    def _page(self, group: Sequence[PuzzleItem], share: int, height: float) -> Box:
        return self._sheet([self._slot(item, share, height) for item in group], share, height)

    def _room(self, share: int, height: float) -> tuple[float, float]:
        across, down = _SHAPES[share]
        return (self.place.width - (across - 1) * self._gutter) / across, (height - (down - 1) * self._gutter) / down

    def _sheet(self, slots: Sequence[Slot], share: int, height: float) -> Box:
        """The grids of a row start level, however long their captions are."""
        (width, room), across, placed = self._room(share, height), _SHAPES[share][0], []
        # Those of facing pages start level too, which lone grids of one size do anyway.
        hangs = self._is_bound and not (share == 1 and self._is_one_size and not self.node.even)
        spare = (0 if hangs else self.theme.shift(0.4)) * (room - max(slot.box.height for slot in slots))
        for n, slot in enumerate(slots):
            level = max(each.top for each in slots[n - n % across :][:across])
            down = min(spare + level - slot.top, room - slot.box.height)
            placed.append((n % across * (width + self._gutter), n // across * (room + self._gutter) + down, slot.box))
        return Group(placed)

    def _misfit(self, item: PuzzleItem, share: int) -> InputError | None:
        chart, least = item.figure.chart, self.theme.cells["least"]
        # Puzzles whose captions take the same room fit alike, so one of them is tried for all.
        key = (chart.size, share, len(item.heading), item.facts, item.credit, len(item.address), len(item.code))
        if key in self._fitting or is_legible(
            self.setter, item.figure, self._slot(item, share, self.place.height).cell, least
        ):
            self._fitting.add(key)
            return None
        if not is_legible(self.setter, item.figure, self._slot(item, 1, self.place.height).cell, least):
            return too_large(item.figure)
        return DoesNotFit(Message("grids_too_small", count=share, size=chart.size), "", chart.origin)

    def _slot(self, item: PuzzleItem, share: int, height: float) -> Slot:
        room, tall = self._room(share, height)
        upright = self._upright(item, room, tall)
        if self.node.even and upright.brevity and height < self.place.height:
            # Under a month's heading, a day keeps the captions of the other days.
            usual = self._upright(item, *self._room(share, self.place.height))
            alike = self._with_captions(item, room, tall, usual.brevity)
            upright = alike if alike.cell >= max(self.theme.cells["least"], _NOT_MUCH_SMALLER * usual.cell) else upright
        if not is_wide(item.figure.chart.size) or tall <= room:
            return upright
        box, cell, *_ = self._upright(item, tall, room)
        if (item.is_picture or cell < WORTH_TURNING * upright.cell) and not upright.cell < self.theme.cells[
            "least"
        ] <= cell:
            return upright
        return Slot(Group([(self.theme.shift() * (room - box.height), 0, Turned(box, tall))]), cell)

    def _upright(self, item: PuzzleItem, room: float, tall: float) -> Slot:
        """Where captions stand one below another, they give way before the grid does."""
        slot = self._with_captions(item, room, tall, FULL)
        for brevity, share in () if self.theme.columns else _GIVING_WAY:
            # A dated book's days keep the same captions, unless that costs a grid much.
            share = _NOT_MUCH_SMALLER if self.node.even else share
            if slot.cell < max(share * fitting_cell(self.setter, item.figure, room), self.theme.cells["least"]):
                slot = self._with_captions(item, room, tall, brevity)
        return slot

    def _with_captions(self, item: PuzzleItem, room: float, tall: float, brevity: int) -> Slot:
        """SheetCaptions are as wide as the grid, and the grid as tall as they leave room for, so settle the two."""
        setter, key = self.setter, (item.figure.chart.size, room, tall)
        gap = self.place.gap * (0.3 if brevity == SHORTEST else 1)
        width = self._widths.get(key, room)
        for is_last in (False, False, False, True):
            head, foot = self._captions.head(item, width, brevity), self._captions.foot(item, width, brevity)
            cell = fitting_cell(
                setter, item.figure, width if is_last else room, tall - head.height - foot.height - 1.6 * gap
            )
            grid = FigureBox(setter, item.figure, cell)
            wanted = (
                min(room, max(grid.width, _NARROWEST_CAPTION, _CAPTION_EMS * setter.size("facts")))
                if self.theme.centred
                else room
            )
            if is_last or abs(wanted - width) < 0.01:
                break
            width = wanted
        self._widths.setdefault(key, width)
        left, inset = self.theme.shift() * (room - width), self.theme.shift() * (width - grid.width)
        below = self.theme.captions_below
        head_top, grid_top = (grid.height + 0.9 * gap, 0.0) if below else (0.0, head.height + 0.6 * gap)
        foot_top = head.height + grid.height + 1.6 * gap - 0.5 * gap * below
        placed = [
            (0, 0, Marker("", self.place.depth, item.heading)),
            # Centred on the frame, and not on the row numbers too.
            (left + grid.left / 2 * (setter.style("puzzle_number").align == "centre"), head_top, head),
            (left + inset, grid_top, grid),
        ]
        is_inset = grid.left and self.theme.centred
        if is_inset and (framed := self._captions.foot(item, width - grid.left, brevity)).height <= foot.height:
            # Under the frame, it keeps clear of its neighbour's.
            left, foot = left + grid.left, framed
        return Slot(Group([*placed, (left, foot_top, foot)], 0, (Tag("Sect"),)), cell, grid_top, brevity)
