"""Boxes flow onto pages, which gives a plan: plain data that a writer draws and a test can read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from printer.core.errors import DoesNotFit
from printer.layout.boxes import DECORATION, Box, Element, overlay, stack
from printer.layout.text import Align, Typesetter

_SLACK = 1.5
"""Glyphs overhang a little, and a vendor refuses ink that crosses a margin at all."""


class Frame(NamedTuple):
    """A page and its margins. Page numbers and running heads lie inside them too."""

    width: float
    height: float
    outer: float
    inner: float
    top: float
    bottom: float
    facing: bool = False
    """Whether pages face each other, as in a book."""


@dataclass
class Page:
    placed: list[tuple[float, float, Box]] = field(default_factory=list)
    running: str = ""
    numbered: bool = True


@dataclass
class Plan:
    width: float
    height: float
    pages: list[Page]
    folios: dict[str, int]
    title: str
    language: str
    author: str = ""
    elsewhere: dict[str, int] = field(default_factory=dict)
    """The pages of anchors that lie in a companion file."""
    handouts: list[int] = field(default_factory=list)
    """The number of pages before each part that is handed out alone, and so folded alone."""

    def elements(self) -> Iterator[list[Element]]:
        """Each page's elements, in reading order."""
        folios = self.elsewhere | self.folios
        for page in self.pages:
            yield [element for x, y, box in page.placed for element in box.draw(x, y, folios)]


class Pager:
    def __init__(self, setter: Typesetter, frame: Frame) -> None:
        self.setter = setter
        self.frame = frame
        line = setter.line_height("small") + 1.5 * setter.gap
        self._running_head = frame.facing and not setter.style.large_print
        self._top = frame.top + _SLACK + (line if self._running_head else 0)
        self.width = frame.width - frame.inner - frame.outer - 2 * _SLACK
        self.height = frame.height - frame.bottom - _SLACK - line - self._top
        self.pages: list[Page] = []
        self.running = ""
        """What the pages opened from now on say in their running head."""
        self._handouts: list[int] = []
        self._used = self.height
        self._open = False
        self._held: list[Box] = []

    @property
    def room(self) -> float:
        return self.height - self._used if self._open else self.height

    def end_page(self) -> None:
        self._release()
        self._open = False

    def start_handout(self) -> None:
        self.end_page()
        self._handouts.append(len(self.pages))

    def blank_page(self) -> None:
        self.end_page()
        self.pages.append(Page(numbered=False))

    def to_right_hand_page(self) -> None:
        self.end_page()
        if len(self.pages) % 2:
            self.blank_page()

    def add(self, *boxes: Box) -> None:
        for box in boxes:
            self._held.append(box)
            if not box.keep:
                self._release()

    def add_page(self, boxes: Iterable[Box], *, numbered: bool = True) -> None:
        """Boxes that start a page, and have it to themselves."""
        self.end_page()
        first = len(self.pages)
        self.add(*boxes)
        self.end_page()
        for page in self.pages[first:]:
            page.numbered = numbered

    def _release(self) -> None:
        if not self._held:
            return
        box = self._held[0] if len(self._held) == 1 else stack(self._held, loose=True)
        self._held = []
        while True:
            room = self.room - (box.before if self._open else 0)
            if box.height <= room + 1e-6:
                self._place(box)
                return
            if box.split and (halves := box.split(room, not self._open)):
                self._place(halves[0].spaced(box.before))
                box = halves[1]
            elif not self._open:
                raise DoesNotFit("a picture or a line is too tall for the page")
            self._open = False

    def _place(self, box: Box) -> None:
        if self._open:
            self._used += box.before
        else:
            self.pages.append(Page(running=self.running))
            self._used, self._open = 0, True
        self.pages[-1].placed.append((self._left(len(self.pages)), self._top + self._used, box))
        self._used += box.height

    def _left(self, number: int) -> float:
        return (self.frame.inner if number % 2 else self.frame.outer) + _SLACK

    def plan(self, title: str, language: str, author: str = "") -> Plan:
        """Add page numbers and running heads, and find every anchor."""
        self.end_page()
        folios: dict[str, int] = {}
        for number, page in enumerate(self.pages, 1):
            for _, _, box in page.placed:
                folios |= dict.fromkeys(box.anchors, number)
            if page.numbered:
                page.placed.append((self._left(number), 0, self._furniture(number, page.running, title)))
        return Plan(
            self.frame.width, self.frame.height, self.pages, folios, title, language, author, {}, self._handouts
        )

    def _furniture(self, number: int, running: str, title: str) -> Box:
        setter, width = self.setter, self.width
        foot = self.frame.height - self.frame.bottom - _SLACK - setter.line_height("small")
        outside: Align = "left" if self.frame.facing and number % 2 == 0 else "right"
        placed = [(0.0, foot, setter.text(str(number), width, "small", bold=True, align=outside, role=DECORATION))]
        indent = setter.width(str(number), "small", True) + 1.2 * setter.size("small")
        # Words too long for one line are left out, never clipped.
        choices = [title] if self._running_head and number % 2 == 0 else [running, title]
        if not self.frame.facing and running and running != title:
            choices.insert(0, f"{title}  ·  {running}")
        words = next((text for text in choices if text and setter.width(text, "small") < width - indent), "")
        if self._running_head:
            placed.append(
                (
                    0,
                    self.frame.top + _SLACK,
                    setter.text(words, width, "small", align=outside, role=DECORATION),
                )
            )
        else:
            left = indent if setter.style.large_print else 0
            placed.append((left, foot, setter.text(words, width - indent, "small", role=DECORATION)))
        return overlay(placed)
