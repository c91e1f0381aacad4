"""Boxes flow onto pages, which gives a plan for a renderer to draw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from printer.core.errors import DoesNotFit
from printer.core.messages import Message
from printer.ink.display import Stamps, rectangle
from printer.layout.boxes import LOOSELY, Box, Decoration, Deferred, Element, Folios, Group, Marker, Path, Stack, within
from printer.layout.frames import Frame
from printer.layout.text import Typesetter

_SLACK = 1.5
"""Glyphs overhang a little, and a vendor refuses ink that crosses a margin at all."""
_OVERHANG = 0.075
"""In ems: how far the tail of a j reaches back."""


@dataclass
class Page:
    placed: list[tuple[float, float, Box]] = field(default_factory=list)
    running: str = ""
    numbered: bool = True
    opens: bool = False
    """Whether a part starts at its top, with a heading that a running head would only repeat."""
    folios: Folios | None = None
    """The page numbers that it prints, where those are not positions in the file."""


@dataclass
class Plan:
    width: float
    height: float
    pages: list[Page]
    title: str
    language: str
    author: str = ""
    folios: dict[str, int] = field(default_factory=dict)
    elsewhere: dict[str, int] = field(default_factory=dict)
    """The pages of anchors that lie in a companion file."""
    handouts: list[int] = field(default_factory=list)
    """The number of pages before each part that is handed out alone, and so folded alone."""

    def elements(self, pages: Iterable[Page] | None = None) -> Iterator[list[Element]]:
        """Each page's elements, in reading order."""
        folios = self.elsewhere | self.folios
        for page in self.pages if pages is None else pages:
            elements: list[Element] = []
            for x, y, box in page.placed:
                box.draw(x, y, (), page.folios or folios, elements)
            yield elements


class Pager:
    def __init__(self, setter: Typesetter, frame: Frame) -> None:
        self.setter, self.frame = setter, frame
        self._furniture_height = max(map(setter.line_height, ("folio", "running_head")))
        band = 0 if frame.bare else self._furniture_height + 1.5 * setter.gap
        self._head_at_top = frame.facing and setter.theme.head_at_top
        band += 0.7 * setter.gap * self._head_at_top
        self._top = frame.outer + _SLACK + (band if self._head_at_top else 0)
        self._left_slack = max(_SLACK, _OVERHANG * setter.size("body"))
        self.width = frame.width - frame.inner - frame.outer - self._left_slack - _SLACK
        self.height = frame.height - frame.outer - _SLACK - band - self._top
        self.pages: list[Page] = []
        self.folios: dict[str, int] = {}
        """The page of each anchor that has been placed."""
        self.running = ""
        """What the pages opened from now on say in their running head."""
        self.path: Path = ()
        """The parts of the structure that the boxes added from now on lie in."""
        self._used = self.height
        self._open = False
        self._held: list[Box] = []
        self._foot, self._notes = 0.0, list[int]()
        """The height that this page's footnotes take, and their places among its boxes."""
        self.opening = False
        """Whether the next page to be opened starts a part."""

    @property
    def room(self) -> float:
        return self.height - self._used - self._foot if self._open else self.height

    @property
    def held(self) -> float:
        """The height of the headings that wait for what follows them."""
        return Stack(self._held).height

    def room_for(self, before: float, *, overleaf: bool = False) -> float:
        """The height left for a box with this space above it, under any held headings: here, or on the next page."""
        held = Stack(self._held)
        if overleaf or not self._open:
            return self.height - (held.height + before if held.height else 0)
        return self.room - before - (held.before + held.height if held.height else 0)

    def release(self) -> None:
        """Let the held headings stay where they are, without what follows them."""
        if self.held:
            self._release()

    def end_page(self) -> None:
        self.release()
        self._open = False

    def blank_page(self) -> None:
        self.end_page()
        self.pages.append(Page(numbered=False))

    def to_right_hand_page(self) -> None:
        self.end_page()
        if len(self.pages) % 2:
            self.blank_page()

    def add(self, *boxes: Box) -> None:
        for box in boxes:
            if box.notes:
                self._add_noted(box)
                continue
            box = box if isinstance(box, Marker) else within(self.path, box)
            if self._held and self._held[-1].keep == LOOSELY and Stack([*self._held, box]).height > self.height:
                self._release()
            self._held.append(box)
            if not box.keep:
                self._release()

    def _add_noted(self, box: Box) -> None:
        """Its notes go at the foot of its page. If no page could hold both, they follow it as ordinary text."""
        notes, box = box.notes, box.kept(0)
        box.notes, foot = (), within(self.path, Stack(notes))
        rule = Decoration(self.setter.gap, [Stamps(rectangle(0, 0, self.width / 4, self.setter.theme.weights.line))])
        band = 2 * self.setter.gap + rule.height
        if box.height + band + foot.height > self.room_for(box.before, overleaf=True):
            self.add(box, *notes)
            return
        if box.height + foot.height + (foot.before if self._notes else band) > self.room_for(box.before):
            self._open = False
        self.add(box)
        placed, left, bottom = self.pages[-1].placed, self._left(len(self.pages)), self._top + self.height
        rise = foot.height + (foot.before if self._notes else 0)
        for at in self._notes:
            placed[at] = (left, placed[at][1] - rise, placed[at][2])
        new = [(left, bottom - foot.height, foot)]
        if not self._notes:
            new.append((left, bottom - foot.height - rule.height, rule))
        self._foot += rise + (0 if self._notes else band)
        self._notes += range(len(placed), len(placed) + len(new))
        placed += new

    def add_page(self, boxes: Iterable[Box], *, numbered: bool = True) -> None:
        """Boxes that start a page, and have it to themselves."""
        self.end_page()
        first = len(self.pages)
        self.add(*boxes)
        self.end_page()
        for page in self.pages[first:]:
            page.numbered = numbered

    def add_plate(self, box: Box) -> None:
        """A box as large as the paper, with no margins and no page number."""
        self.add_page([Box()], numbered=False)
        self.pages[-1].placed.append((0, 0, within(self.path, box)))

    def _release(self) -> None:
        box = self._held[0] if len(self._held) == 1 else Stack(self._held, loose=True)
        self._held = []
        while box.height > (room := self.room - (box.before if self._open else 0)) + 1e-6:
            if halves := box.split(room, not self._open):
                self._place(halves[0].spaced(box.before))
                box = halves[1]
            elif not self._open:
                raise DoesNotFit(Message("too_tall"))
            self._open = False
        self._place(box)

    def _place(self, box: Box) -> None:
        if self._open:
            self._used += box.before
        else:
            self.pages.append(Page(running=self.running, opens=self.opening))
            self._used, self._open, self.opening = 0, True, False
            self._foot, self._notes = 0, []
        self.pages[-1].placed.append((self._left(len(self.pages)), self._top + self._used, box))
        self._used += box.height
        self.folios |= dict.fromkeys(box.anchors, len(self.pages))

    def _left(self, number: int) -> float:
        return (self.frame.inner if number % 2 else self.frame.outer) + self._left_slack

    def plan(self, title: str, author: str) -> Plan:
        """Add page numbers and running heads."""
        self.end_page()
        for number, page in enumerate(self.pages, 1):
            if page.numbered and not self.frame.bare:
                page.placed.append((self._left(number), 0, Deferred(0, partial(self._furniture, number, title), ())))
        size, language = self.frame[:2], self.setter.language
        return Plan(*size, self.pages, title, language, author, self.folios)

    def _furniture(self, number: int, title: str) -> Box:
        setter, width, page = self.setter, self.width, self.pages[number - 1]
        outside = "left" if self.frame.facing and number % 2 == 0 else "right"
        folio, head = (
            style._replace(align=outside) if style.align == "outside" else style
            for style in map(setter.style, ("folio", "running_head"))
        )
        foot = self.frame.height - self.frame.outer - _SLACK - self._furniture_height
        placed = [(0.0, foot, setter.furniture(str(number), width, folio, "PageNum"))]
        indent = setter.width(str(number), folio) + 1.2 * folio.size

        def words(choices: Iterable[str], room: float, align: str, kind: str = "Footer") -> Box:
            # Words too long for one line are left out, never clipped.
            text = next((text for text in choices if text and setter.width(text, head) < room), "")
            return setter.furniture(text, room, head._replace(align=align), kind)

        part = page.running if page.running != title else ""
        if self._head_at_top:
            choices = [] if page.opens else [title] if number % 2 == 0 else [part, title]
            placed.append((0, self.frame.outer + _SLACK, words(choices, width, head.align, "Header")))
        elif folio.align == "centre":
            half = width / 2 - indent
            placed += [(0, foot, words([title], half, "left")), (width - half, foot, words([part], half, "right"))]
        else:
            both = f"{title}  ·  {part}" if part and not self.frame.facing else ""
            placed.append((indent * (folio.align == "left"), foot, words([both, part, title], width - indent, "left")))
        return Group(placed)
