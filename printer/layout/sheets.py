"""Puzzle sheets: four, two or one grid to a page, each with its captions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from printer.core.errors import DoesNotFit, InputError, raise_all
from printer.core.grid import Size
from printer.documents.figures import puzzle_figure
from printer.documents.kit import Kit
from printer.formats.links import write_link
from printer.genres.verifying import Puzzle
from printer.ink.display import Stamps
from printer.ink.qr import MODULE, qr_code
from printer.layout.boxes import Box, Element, Folios, bookmark, deferred, overlay, stack
from printer.layout.figures import extent, figure_box, fitting_cell
from printer.layout.pager import Pager
from printer.layout.themes import Style

_COMFORTABLE_CELL = 16
"""Where we choose how many grids share a page, we take fewer before cells go under this."""


class Entry(NamedTuple):
    number: int
    puzzle: Any
    group: str = ""
    """Tells apart entries that share a number, as on a class's sheets."""

    @property
    def anchor(self) -> str:
        return f"puzzle {self.group} {self.number}"

    @property
    def answer_anchor(self) -> str:
        return f"answer {self.group} {self.number}"


class Slot(NamedTuple):
    box: Box
    cell: float


def usual_share(style: Style, size: Size) -> int:
    return 4 if max(size) <= style.sheets["four_up_to"] else 2 if max(size) <= style.sheets["two_up_to"] else 1


def check_credits(kit: Kit, puzzles: Sequence[Puzzle]) -> None:
    charts = (puzzle.chart for puzzle in puzzles)
    raise_all(kit.setter.fonts.faults((f"{chart.title} {chart.author}", chart.origin) for chart in charts))


def puzzle_facts(kit: Kit, puzzle: Puzzle, name_genre: bool) -> str:
    genre = kit.genre_name(puzzle.chart.genre) if name_genre else ""
    grade = kit.say(puzzle.grade) if puzzle.grade else ""
    return kit.say("puzzle_facts", genre=genre, size=kit.size_name(puzzle.chart.size), grade=grade)


class Sheets:
    """`answers` is the name of the sentence that points at an answer, or empty for none."""

    def __init__(self, kit: Kit, pager: Pager, answers: str, *, name_genre: bool = False) -> None:
        self.kit, self.pager = kit, pager
        self.answers, self.name_genre = answers, name_genre
        self._shares: dict[object, int] = {}
        self._fitting: set[object] = set()
        self._widths: dict[object, float] = {}

    def share(self, entry: Entry, among: int) -> int:
        """How many such grids go on a page. One or two puzzles alone take the whole of it."""
        kit, size = self.kit, entry.puzzle.chart.size
        if kit.options.per_page:
            return kit.options.per_page
        if size not in self._shares:
            shares = (share for share in (4, 2) if share <= usual_share(kit.style, size))
            roomy = (share for share in shares if self._slot(entry, share, self.pager.height).cell >= _COMFORTABLE_CELL)
            self._shares[size] = next(roomy, 1)
        return min(self._shares[size], among) if among <= 2 else self._shares[size]

    def groups(self, entries: Sequence[Entry], among: int) -> Iterator[tuple[int, list[Entry]]]:
        for share, run in groupby(entries, lambda entry: self.share(entry, among)):
            alike = list(run)
            yield from ((share, alike[start : start + share]) for start in range(0, len(alike), share))

    def add(self, entries: Sequence[Entry], among: int, *, first: Sequence[Box] = (), note: Sequence[str] = ()) -> None:
        """A page for each group. `first` are boxes of no height that mark the start.

        `note` is a heading and paragraphs, printed only if the first sheet has a quarter to spare.
        """
        errors = []
        for share, group in self.groups(entries, among):
            errors += [error for entry in group if (error := self._misfit(entry, share))]
            if not errors:
                anchors = tuple(entry.anchor for entry in group)
                page = deferred(self.pager.height, partial(self._page, group, share, note), anchors)
                self.pager.add_page([*first, page])
            first = note = ()
        raise_all(errors)

    def _page(self, group: Sequence[Entry], share: int, note: Sequence[str]) -> Box:
        slots = [self._slot(entry, share, self.pager.height) for entry in group]
        if note and (share, len(slots)) == (4, 3):
            slots += self._note(note, slots[0].box.height)
        return self._sheet(slots, share, self.pager.height)

    def add_below(self, entries: Sequence[Entry], least_cell: float, first: Sequence[Box] = ()) -> bool:
        """Put all the entries in the room left on this page, if their cells stay this large."""
        height = self.pager.room - 3 * self.kit.setter.gap
        share = self.kit.options.per_page or next((share for share in (1, 2, 4) if share >= len(entries)), 0)
        if len(entries) > share or height < 100 or self.pager.room == self.pager.height:
            return False
        choices = [(share, [self._slot(entry, share, height) for entry in entries])]
        if share == 2:
            # In a short space, two grids may be larger side by side: the top half of a four-up sheet.
            choices.append((4, [self._slot(entry, 4, 2 * height + self._gutter) for entry in entries]))
        share_used, slots = max(choices, key=lambda choice: min(slot.cell for slot in choice[1]))
        if min(slot.cell for slot in slots) < max(least_cell, self.kit.style.cells["least"]):
            return False
        sheet = self._sheet(slots, share_used, height if share_used == share else 2 * height + self._gutter)
        self.pager.add(stack([*first, sheet]).spaced(3 * self.kit.setter.gap))
        self.pager.end_page()
        return True

    @property
    def _gutter(self) -> float:
        return min(28, self.pager.width / 18)

    def _room(self, share: int, height: float) -> tuple[float, float]:
        across, down = (2 if share == 4 else 1), (1 if share == 1 else 2)
        return (self.pager.width - (across - 1) * self._gutter) / across, (height - (down - 1) * self._gutter) / down

    def _sheet(self, slots: Sequence[Slot], share: int, height: float) -> Box:
        width, room = self._room(share, height)
        across = 2 if share == 4 else 1
        spare = 0 if self.kit.style.large_print else (room - max(slot.box.height for slot in slots)) * 0.4
        return overlay(
            [
                (n % across * (width + self._gutter), n // across * (room + self._gutter) + spare, slot.box)
                for n, slot in enumerate(slots)
            ]
        )

    def _note(self, note: Sequence[str], height: float) -> list[Slot]:
        setter, width = self.kit.setter, self._room(4, self.pager.height)[0]
        words = [setter.text(text, 0.8 * width, align="centre") for text in note[1:]]
        box = stack([setter.text(note[0], 0.8 * width, "subheading", align="centre"), *words])
        return [Slot(overlay([(0.1 * width, (height - box.height) / 2, box)]), 0)] if box.height <= height else []

    def _cramped(self, slot: Slot) -> bool:
        return slot.cell < self.kit.style.cells["least"]

    def _misfit(self, entry: Entry, share: int) -> InputError | None:
        chart = entry.puzzle.chart
        # Puzzles whose captions take the same room fit alike, so one of them is tried for all.
        captions = (
            len(str(entry.number)),
            entry.puzzle.grade,
            chart.title,
            chart.author,
            self.kit.options.qr and chart,
        )
        key = (chart.genre, chart.size, share, captions)
        if key in self._fitting or not self._cramped(self._slot(entry, share, self.pager.height)):
            self._fitting.add(key)
            return None
        whole = self._slot(entry, 1, self.pager.height)
        if share > 1 and not self._cramped(whole):
            cause = f"{share} grids of {chart.size} on one page would be too small to read"
            return DoesNotFit(cause, "", chart.origin)
        return self.kit.too_large(chart.size, chart.origin)

    def _slot(self, entry: Entry, share: int, height: float) -> Slot:
        """Captions are as wide as the grid, and the grid as tall as they leave room for, so settle the two."""
        setter, figure = self.kit.setter, puzzle_figure(self.kit, entry.puzzle)
        room, tall = self._room(share, height)
        key = (figure.size, share, height)
        width = self._widths.get(key, room)
        for attempt in range(4):
            head, foot = self._head(entry, width), self._foot(entry, width)
            cell = fitting_cell(
                setter,
                figure,
                width if attempt == 3 else room,
                tall - head.height - foot.height - 1.6 * setter.gap,
            )
            drawn = extent(setter, figure, cell)[0]
            wanted = room if self.kit.style.large_print else min(room, max(drawn, 170))
            if attempt == 3 or abs(wanted - width) < 0.01:
                break
            width = wanted
        self._widths.setdefault(key, width)
        grid = figure_box(setter, figure, cell)
        left, inset = (0, 0) if self.kit.style.large_print else ((room - width) / 2, (width - drawn) / 2)
        top = head.height + 0.6 * setter.gap
        box = overlay([(left, 0, head), (left + inset, top, grid), (left, top + grid.height + setter.gap, foot)])
        box.anchors = (entry.anchor,)
        return Slot(box, cell)

    def _head(self, entry: Entry, width: float) -> Box:
        setter, chart = self.kit.setter, entry.puzzle.chart
        name = self.kit.say("puzzle_number", number=entry.number)
        facts = puzzle_facts(self.kit, entry.puzzle, self.name_genre)
        heading = setter.heading(name, width, 2, "subheading")
        marker = bookmark(2, name)
        spare = width - setter.width(name, "subheading") - setter.width(facts, "small")
        if spare > 10 and not self.kit.style.large_print:
            drop = (heading.height - setter.line_height("small")) / 2 + 0.32 * (
                setter.size("subheading") - setter.size("small")
            )
            head = overlay(
                [
                    (0, 0, marker),
                    (0, 0, heading),
                    (0, drop, setter.text(facts, width, "small", align="right")),
                ]
            )
        else:
            head = stack([marker, heading.spaced(0), setter.text(facts, width, "small").spaced(0)])
        if chart.title or chart.author:
            credit = self.kit.say("credit", title=chart.title, author=chart.author)
            return stack([head, setter.text(credit, width, "small").spaced(0)])
        return head

    def _foot(self, entry: Entry, width: float) -> Box:
        kit, setter = self.kit, self.kit.setter
        code, side = qr_code(write_link(entry.puzzle.chart)) if kit.options.qr else (None, 0)
        clear = 4 * MODULE if code else 0
        words = width - side - 2 * clear
        time = setter.write_in(kit.say("time"), min(words, 9.5 * setter.size("small")))
        placed = [(0.0, 0.0, time)]
        if self.answers:
            pointer = self._pointer(entry)
            beside = (
                not (code or kit.style.large_print)
                and 9.5 * setter.size("small") + setter.width(pointer, "small") < words
            )
            text = setter.text(pointer, words, "small", align="right" if beside else "left", link=entry.answer_anchor)
            placed.append((0, 0 if beside else time.height + 0.3 * setter.gap, text))
        if code:
            alt, stamp = kit.say("qr_alt"), [Stamps(code)]
            picture = Box(side + 1, lambda x, y, folios: [Element("Figure", x, y, stamp, side, side, alt)])
            placed.append((width - side, 1, picture))
        return overlay(placed)

    def _pointer(self, entry: Entry) -> Callable[[Folios], str]:
        return lambda folios: self.kit.say(self.answers, page=folios[entry.answer_anchor])
