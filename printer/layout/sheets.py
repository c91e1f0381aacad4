"""Puzzle sheets: four, two or one grid to a page, each with its captions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from printer.core.errors import DoesNotFit, InputError, raise_all
from printer.core.grid import Size
from printer.documents.tree import PuzzleItem, Puzzles
from printer.ink.display import Item, Stamps
from printer.ink.qr import MODULE, qr_code
from printer.layout.boxes import Box, Deferred, Element, Folios, Group, Marker, Path, Stack, Tag
from printer.layout.figures import FigureBox, fitting_cell, too_large
from printer.layout.pager import Pager
from printer.layout.place import Place
from printer.layout.scale import ScaleBox
from printer.layout.text import baseline
from printer.layout.themes import Theme
from printer.layout.turning import WORTH_TURNING, Turned, is_wide

_NARROWEST_CAPTION = 170
_LEAST_ROOM = 100
_TIME_LINE = 9.5
"""In ems."""
_QUIET_ZONE = 4 * MODULE


class Slot(NamedTuple):
    box: Box
    cell: float


class _Code(Box):
    def __init__(self, text: str, alt: str) -> None:
        self._shape, self.side = qr_code(text)
        self.height, self._alt = self.side + 1, alt

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        items: list[Item] = [Stamps(self._shape)]
        page.append(Element((*path, Tag("Figure")), x, y, items, self.side, self.side, lambda: self._alt))


def usual_share(theme: Theme, size: Size) -> int:
    return 4 if max(size) <= theme.sheets["four_up_to"] else 2 if max(size) <= theme.sheets["two_up_to"] else 1


def add_puzzles(node: Puzzles, place: Place, pager: Pager) -> None:
    sheets = _Sheets(node, place)
    gap = 3 * place.gap
    if node.may_follow and pager.room < pager.height and (sheet := sheets.in_room(pager.room - gap)):
        pager.add(sheet.spaced(gap))
        pager.end_page()
        return
    for page in sheets.pages():
        pager.add_page([page])


class _Sheets:
    def __init__(self, node: Puzzles, place: Place) -> None:
        self.node, self.place, self.setter, self.theme = node, place, place.setter, place.theme
        self._gutter = min(28, place.width / 18)
        self._shares: dict[Size, int] = {}
        self._fitting: set[object] = set()
        self._widths: dict[object, float] = {}
        self._foot_plan = lru_cache(maxsize=16)(self._plan_foot)

    def pages(self) -> list[Box]:
        pages: list[Box] = []
        errors = []
        for share, group in self._groups():
            errors += [error for item in group if (error := self._misfit(item, share))]
            make = partial(self._page, group, share, () if pages else self.node.aside)
            pages.append(Deferred(self.place.height, make, tuple(item.anchor for item in group)))
        raise_all(errors)
        return pages

    def in_room(self, height: float) -> Box | None:
        """All the puzzles in this much of a page, if their cells stay large enough."""
        items, cells = self.node.items, self.theme.cells
        share = self.node.per_page or next((share for share in (1, 2, 4) if share >= len(items)), 0)
        if len(items) > share or height < _LEAST_ROOM:
            return None
        # In a short space, two grids may be larger side by side: the top half of a four-up sheet.
        shapes = [(share, height)] + [(4, 2 * height + self._gutter)] * (share == 2)
        choices = [([self._slot(item, *shape) for item in items], shape) for shape in shapes]
        slots, shape = max(choices, key=lambda choice: min(slot.cell for slot in choice[0]))
        if min(slot.cell for slot in slots) < max(cells[self.node.may_follow], cells["least"]):
            return None
        return Stack([*(Marker(item.anchor) for item in items), self._sheet([slot.box for slot in slots], *shape)])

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
        for share, run in groupby(self.node.items, self._share):
            alike = list(run)
            yield from ((share, alike[start : start + share]) for start in range(0, len(alike), share))

    def _page(self, group: Sequence[PuzzleItem], share: int, aside: Sequence[str]) -> Box:
        boxes = [self._slot(item, share, self.place.height).box for item in group]
        if aside and (share, len(boxes)) == (4, 3):
            boxes += self._aside(aside, boxes[0].height)
        return self._sheet(boxes, share, self.place.height)

    def _room(self, share: int, height: float) -> tuple[float, float]:
        across, down = (2 if share == 4 else 1), (1 if share == 1 else 2)
        return (self.place.width - (across - 1) * self._gutter) / across, (height - (down - 1) * self._gutter) / down

    def _sheet(self, boxes: Sequence[Box], share: int, height: float) -> Box:
        (width, room), across = self._room(share, height), 2 if share == 4 else 1
        spare = self.theme.shift(0.4) * (room - max(box.height for box in boxes))
        pitch = width + self._gutter, room + self._gutter
        return Group([(n % across * pitch[0], n // across * pitch[1] + spare, box) for n, box in enumerate(boxes)])

    def _aside(self, words: Sequence[str], height: float) -> list[Box]:
        setter, width = self.setter, self._room(4, self.place.height)[0]
        styles = ["subheading", *["body"] * (len(words) - 1)]
        box = Stack(
            [setter.text(text, 0.8 * width, setter.style(style, align="centre")) for text, style in zip(words, styles)]
        )
        return [Group([(0.1 * width, (height - box.height) / 2, box)])] if box.height <= height else []

    def _misfit(self, item: PuzzleItem, share: int) -> InputError | None:
        chart, least = item.figure.chart, self.theme.cells["least"]
        # Puzzles whose captions take the same room fit alike, so one of them is tried for all.
        key = (chart.size, share, len(item.heading), item.facts, item.credit, len(item.code))
        if key in self._fitting or self._slot(item, share, self.place.height).cell >= least:
            self._fitting.add(key)
            return None
        if self._slot(item, 1, self.place.height).cell < least:
            return too_large(item.figure)
        return DoesNotFit(f"{share} grids of {chart.size} on one page would be too small to read", "", chart.origin)

    def _slot(self, item: PuzzleItem, share: int, height: float) -> Slot:
        room, tall = self._room(share, height)
        upright = self._upright(item, room, tall)
        if not is_wide(item.figure.chart.size) or tall <= room:
            return upright
        box, cell = self._upright(item, tall, room)
        if cell < WORTH_TURNING * upright.cell and not upright.cell < self.theme.cells["least"] <= cell:
            return upright
        return Slot(Group([(self.theme.shift() * (room - box.height), 0, Turned(box, tall))]), cell)

    def _upright(self, item: PuzzleItem, room: float, tall: float) -> Slot:
        """Captions are as wide as the grid, and the grid as tall as they leave room for, so settle the two."""
        setter, gap, key = self.setter, self.place.gap, (item.figure.chart.size, room, tall)
        width = self._widths.get(key, room)
        for is_last in (False, False, False, True):
            head, foot = self._head(item, width), self._foot(item, width)
            cell = fitting_cell(
                setter, item.figure, width if is_last else room, tall - head.height - foot.height - 1.6 * gap
            )
            grid = FigureBox(setter, item.figure, cell)
            wanted = min(room, max(grid.width, _NARROWEST_CAPTION)) if self.theme.centred else room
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
            (left, head_top, head),
            (left + inset, grid_top, grid),
        ]
        return Slot(Group([*placed, (left, foot_top, foot)], 0, (Tag("Sect"),)), cell)

    def _head(self, item: PuzzleItem, width: float) -> Box:
        """The number, with the facts beside it if there is room, and any credit below."""
        setter, number, facts = self.setter, self.setter.style("puzzle_number"), self.setter.style("facts")
        wide, facts_wide = setter.width(item.heading, number), setter.width(item.facts, facts)
        space, is_centred = facts.size, number.align == "centre"
        scale = ScaleBox(item.rating, facts.size) if item.rating and not facts.hidden else None
        both = facts_wide + (0.6 * space + scale.width if scale else 0)
        if both > width:
            words = setter.text(item.facts, width, facts._replace(align=number.align), role="Caption")
            below = [Group([((width - scale.width) / 2 * is_centred, 0, scale)], 0.2 * space)] if scale else []
            caption: Box = Stack([words, *below])
        else:
            words = setter.text(item.facts, facts_wide + 1, facts._replace(align="left"), role="Caption")
            bars = [(both - scale.width, baseline(words.height, space) - scale.height, scale)] if scale else []
            caption = Group([(0, 0, words), *bars], words.before)
        if self.theme.columns and wide + space + both < width:
            start = (width - wide - space - both) / 2 if is_centred else 0
            heading = setter.heading(item.heading, wide + 1, self.place.level, number)
            after = start + wide + space if is_centred else width - both
            drop = (heading.height - setter.line_height(facts)) / 2 + 0.32 * (number.size - facts.size)
            head = Group([(start, 0, heading), (after, drop, caption)])
        else:
            row = Group([(max(0, width - both) / 2 * is_centred, 0, caption)], words.before)
            head = Stack([setter.heading(item.heading, width, self.place.level, number), row])
        if not item.credit:
            return head
        return Stack([head, setter.text(item.credit, width, facts._replace(align=number.align, hidden=False))])

    def _plan_foot(self, width: float, sample: str, has_code: bool) -> tuple[Box, bool]:
        """The line for the time, and whether the pointer to the answer fits beside it."""
        line = _TIME_LINE * self.setter.size("time")
        beside = self.theme.columns and not has_code and line + self.setter.width(sample, "pointer") < width
        return self.setter.write_in(self.node.time, min(width, line), "time"), beside

    def _foot(self, item: PuzzleItem, width: float) -> Box:
        setter, code = self.setter, _Code(item.code, self.node.code_alt) if item.code else None
        words = width - (code.side + 2 * _QUIET_ZONE if code else 0)
        time, beside = self._foot_plan(words, item.pointer.sample if item.pointer else "", bool(code))
        placed = [(0.0, 0.0, time)]
        if item.pointer:
            pointer = setter.text(item.pointer, words, setter.style("pointer", align="right" if beside else ""))
            placed.append((0, 0 if beside else time.height + 0.3 * self.place.gap, pointer))
        if code:
            placed.append((width - code.side, 1, code))
        return Group(placed)
