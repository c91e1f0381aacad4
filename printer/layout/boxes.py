"""A box has a known height, and draws itself later, once every page number is known."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from printer.ink.display import Item, Stamps, lines

Folios = Mapping[str, int]
"""The page of each anchor, counted from 1."""

DECORATION = "Artifact"


class Element(NamedTuple):
    """A piece of a page, with its role for a screen reader. Its items are drawn from (x, y)."""

    role: str
    x: float
    y: float
    items: Sequence[Item]
    width: float = 0
    height: float = 0
    alt: str = ""
    link: str = ""
    """The anchor that it leads to."""
    bookmark: tuple[int, str] | None = None


@dataclass(slots=True)
class Box:
    height: float
    draw: Callable[[float, float, Folios], Iterable[Element]]
    anchors: tuple[str, ...] = ()
    before: float = 0
    """Space above it, dropped at the top of a page."""
    keep: bool = False
    """Whether it must share a page with the next box."""
    split: Callable[[float, bool], tuple["Box", "Box"] | None] | None = None
    """Given the room left, and whether no page could hold the whole: a part that fits and the rest, or None."""

    def spaced(self, before: float) -> "Box":
        return replace(self, before=before)

    def anchored(self, *anchors: str) -> "Box":
        return stack([self], anchors)


def deferred(height: float, make: Callable[[], Box], anchors: tuple[str, ...], before: float = 0) -> Box:
    """A box that is built only when it is drawn, so that a long document's plan stays small."""
    return Box(height, lambda x, y, folios: make().draw(x, y, folios), anchors, before)


def space(height: float) -> Box:
    return Box(height, lambda x, y, folios: ())


def bookmark(level: int, title: str) -> Box:
    return Box(0, lambda x, y, folios: [Element(DECORATION, x, y, (), bookmark=(level, title))], keep=True)


def decoration(height: float, items: Sequence[Item], before: float = 0) -> Box:
    return Box(height, lambda x, y, folios: [Element(DECORATION, x, y, items)], before=before)


def rule(width: float, weight: float, before: float = 0) -> Box:
    line = lines([((weight / 2, weight / 2), (width - weight / 2, weight / 2))])
    return decoration(weight, [Stamps(line, line=weight, square_ends=True)], before)


def overlay(placed: Sequence[tuple[float, float, Box]], before: float = 0) -> Box:
    """Boxes at given offsets. A screen reader takes them in this order."""

    def draw(x: float, y: float, folios: Folios) -> Iterator[Element]:
        for right, down, box in placed:
            yield from box.draw(x + right, y + down, folios)

    height = max((down + box.height for _, down, box in placed), default=0)
    return Box(height, draw, tuple(anchor for _, _, box in placed for anchor in box.anchors), before)


def indented(right: float, box: Box) -> Box:
    return overlay([(right, 0, box)], box.before)


def stack(boxes: Sequence[Box], anchors: tuple[str, ...] = (), *, loose: bool = False) -> Box:
    """Boxes one below another. They stay on one page if any page can hold them, unless `loose`."""
    placed: list[tuple[float, float, Box]] = []
    down = 0.0
    for box in boxes:
        down += box.before if placed else 0
        placed.append((0, down, box))
        down += box.height

    def split(room: float, forced: bool) -> tuple[Box, Box] | None:
        if not (forced or loose):
            return None
        fit = sum(top + box.height <= room for _, top, box in placed)
        crossing = boxes[fit]
        alone = all(box.keep for box in boxes[:fit])
        if crossing.split and (halves := crossing.split(room - placed[fit][1], forced and alone)):
            first = stack([*boxes[:fit], halves[0].spaced(crossing.before)], anchors)
            return first, stack([halves[1], *boxes[fit + 1 :]], loose=loose)
        while fit and boxes[fit - 1].keep and not (forced and alone):
            fit -= 1
        return (stack(boxes[:fit], anchors), stack(boxes[fit:], loose=loose)) if fit else None

    whole = overlay(placed, boxes[0].before if boxes else 0)
    whole.anchors += anchors
    whole.keep = bool(boxes) and boxes[-1].keep
    whole.split = split
    return whole


def in_rows(boxes: Sequence[Box], per_row: int, pitch: float, before: float) -> list[Box]:
    return [
        overlay([(n * pitch, 0, box) for n, box in enumerate(boxes[start : start + per_row])], before)
        for start in range(0, len(boxes), per_row)
    ]
