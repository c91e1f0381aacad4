"""A box has a known height, and draws itself later, once every page number is known."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import NamedTuple, Self

from printer.ink.display import Item, Stamps, rectangle

Folios = Mapping[str, int]
"""The page of each anchor, counted from 1."""

LOOSELY, FIRMLY = 1, 2
"""How a box keeps with the next. A loose one lets go rather than make that one break."""

SIGN = "Span"
"""The role of a small drawing that stands for words."""


class Tag:
    """A part of the document's structure, as a screen reader meets it. Boxes that share one are one part."""

    __slots__ = ("language", "role")

    def __init__(self, role: str, language: str = "") -> None:
        self.role, self.language = role, language


Path = tuple[Tag, ...]


class Element(NamedTuple):
    """A piece of a page. Its items are drawn from (x, y)."""

    path: Path
    """The parts that it lies in, outermost first. Empty for what is not content."""
    x: float
    y: float
    items: Sequence[Item]
    width: float = 0
    height: float = 0
    describe: Callable[[], str] | None = None
    """Gives the words for a figure or a link."""
    link: str = ""
    """The anchor that it leads to."""
    furniture: str = ""
    """`Header`, `Footer` or `PageNum`."""
    bookmark: tuple[int, str] | None = None


class Box:
    height = 0.0
    anchors: tuple[str, ...] = ()
    before = 0.0
    """Space above it, dropped at the top of a page."""
    keep = 0
    notes: tuple["Box", ...] = ()
    """Footnotes, for the page that it lies on."""

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        """Add its elements to the page."""

    def split(self, room: float, forced: bool) -> tuple["Box", "Box"] | None:
        """A part that fits the room and the rest, or None. `forced` says that no page could hold the whole."""
        return None

    def spaced(self, before: float) -> Self:
        other = copy(self)
        other.before = before
        return other

    def kept(self, keep: int = FIRMLY) -> Self:
        other = copy(self)
        other.keep = keep
        return other


Placed = Sequence[tuple[float, float, Box]]


class Space(Box):
    def __init__(self, height: float) -> None:
        self.height = height


class Marker(Box):
    """An anchor and a bookmark, which go to the page of whatever follows."""

    keep = FIRMLY

    def __init__(self, anchor: str = "", depth: int = 0, title: str = "") -> None:
        self.anchors, self._bookmark = (anchor,) if anchor else (), (depth, title)

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        if self._bookmark[1]:
            page.append(Element((), x, y, (), bookmark=self._bookmark))


class Decoration(Box):
    def __init__(self, height: float, items: Sequence[Item], before: float = 0) -> None:
        self.height, self.items, self.before = height, items, before

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        page.append(Element((), x, y, self.items))


class Deferred(Box):
    """Built only when it is drawn, so that a long document's plan stays small."""

    def __init__(self, height: float, make: Callable[[], Box], anchors: tuple[str, ...], before: float = 0) -> None:
        self.height, self._make, self.anchors, self.before = height, make, anchors, before

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        self._make().draw(x, y, path, folios, page)


class Group(Box):
    """Boxes at given offsets, inside these tags. A screen reader takes them in this order."""

    def __init__(self, placed: Placed, before: float = 0, tags: Path = ()) -> None:
        self.placed, self.before, self.tags = placed, before, tags
        for _, down, box in placed:
            if down + box.height > self.height:
                self.height = down + box.height
            if box.anchors:
                self.anchors += box.anchors

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        path += self.tags
        for right, down, box in self.placed:
            box.draw(x + right, y + down, path, folios, page)


class Stack(Group):
    """Boxes one below another. They stay on one page if any page can hold them, unless `loose`."""

    def __init__(self, boxes: Sequence[Box], tags: Path = (), *, loose: bool = False) -> None:
        placed: list[tuple[float, float, Box]] = []
        down, before = 0.0, None
        for box in boxes:
            # A marker has no height, so the space that counts is that of the first box to have some.
            if before is not None:
                down += box.before
            elif not isinstance(box, Marker):
                before = box.before
            placed.append((0, down, box))
            down += box.height
        super().__init__(placed, before or 0, tags)
        self.keep, self._loose = boxes[-1].keep if boxes else 0, loose

    def split(self, room: float, forced: bool) -> tuple[Box, Box] | None:
        if not (forced or self._loose):
            return None
        boxes = [box for _, _, box in self.placed]
        fit = next((at for at, (_, top, box) in enumerate(self.placed) if top + box.height > room), len(boxes) - 1)
        crossing, alone = boxes[fit], all(box.keep for box in boxes[:fit])
        if halves := crossing.split(room - self.placed[fit][1], forced and alone):
            first, rest = [*boxes[:fit], halves[0].spaced(crossing.before)], [halves[1], *boxes[fit + 1 :]]
        else:
            while fit and boxes[fit - 1].keep and not (forced and alone):
                fit -= 1
            first, rest = boxes[:fit], boxes[fit:]
        if not any(box.height for box in first):
            return None
        return Stack(first, self.tags), Stack(rest, self.tags, loose=self._loose)


class Hanging(Group):
    """Words with a label in the margin. If no page can hold them, the rest runs on without it."""

    def __init__(self, label: Box, indent: float, words: Box, tags: Path = ()) -> None:
        super().__init__([(0, 0, label), (indent, 0, words)], words.before, tags)

    def split(self, room: float, forced: bool) -> tuple[Box, Box] | None:
        (_, _, label), (indent, _, words) = self.placed
        halves = words.split(room, True) if forced else None
        return halves and (Hanging(label, indent, halves[0], self.tags), Hanging(Box(), indent, halves[1], self.tags))


class Inset(Box):
    """A box moved right, with a bar down its left side if `bar` gives its weight. It breaks where that box does."""

    def __init__(self, box: Box, indent: float, bar: float = 0) -> None:
        self._box, self._indent, self._bar = box, indent, bar
        self.height, self.before, self.anchors, self.keep = box.height, box.before, box.anchors, box.keep

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        if self._bar:
            page.append(Element((), x, y, [Stamps(rectangle(0.3 * self._indent, 0, self._bar, self.height))]))
        self._box.draw(x + self._indent, y, path, folios, page)

    def split(self, room: float, forced: bool) -> tuple[Box, Box] | None:
        halves = self._box.split(room, forced)
        return halves and (Inset(halves[0], self._indent, self._bar), Inset(halves[1], self._indent, self._bar))


class Unread(Group):
    """Ink that repeats what a screen reader has had already."""

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        super().draw(x, y, path, folios, own := list[Element]())
        page += [element._replace(path=()) for element in own]


def within(tags: Path, box: Box) -> Box:
    return Stack([box], tags, loose=True) if tags else box


def indented(right: float, box: Box) -> Box:
    return Group([(right, 0, box)], box.before)


def in_rows(boxes: Sequence[Box], per_row: int, pitch: float, before: float) -> list[Box]:
    if per_row == 1:
        return [box.spaced(before) for box in boxes]
    return [
        Group([(n * pitch, 0, box) for n, box in enumerate(boxes[start : start + per_row])], before)
        for start in range(0, len(boxes), per_row)
    ]


def columns_of(width: float, count: int, gutter: float) -> tuple[float, float]:
    """The width of each, and the distance from one to the next."""
    return (width + gutter) / count - gutter, (width + gutter) / count
