"""The teaching vocabulary. Each role has a shape of its own, so that a photocopy loses nothing.

A highlight keeps inside its own cell, and what that cell holds moves over or shrinks to make room. So none
can cover a clue or a mark, or run into the black of a neighbour. Places within a cell are given in cells.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from printer.core.grid import Cell, Size, patches
from printer.core.highlights import Highlights, Window
from printer.ink import shapes
from printer.ink.contents import Content, Inventory, draw_aside, draw_middle, draw_shade
from printer.ink.display import ORIGIN, Digits, Item, Moved, Point, Shape
from printer.ink.outlines import draw_outline, draw_stop
from printer.ink.pen import Pen
from printer.ink.shapes import SQUARE

_MIDDLE = (0.5, 0.5)
_LETTER, _LETTER_ALONE = 0.36, 0.45
"""The size of a letter, in cells."""
_LETTER_REACH, _DIGIT_REACH = 0.5, 0.44
"""In ems, from the middle of one to its furthest ink."""
_INCENTRE = 0.285
"""How far from its two sides the middle of a white half lies."""
_ROOM_FOR_SPECKS, _ROOM_ON_BLACK = 1.85, 2.1
"""A cell, in ems of the least type, whose box holds a digit with its specks, or on its shading."""
_CLEAR = 0.035
"""The white between a highlight and anything else."""


class Strata(NamedTuple):
    """Drawn in this order."""

    under: list[Item]
    marks: list[Item]
    lines: list[Item]
    over: list[Item]


def highlighted(pen: Pen, shown: Highlights, draw: Callable[[Pen], None], window: Window) -> Strata:
    """A grid with its highlights. `pen` gives its size and weights."""
    draw(survey := Inventory(pen, window))
    under, marks, over = pen.twin(), pen.twin(), pen.twin()
    contents, labels = survey.contents, shown.labels
    # Boxes that hold just one number pick it out already.
    if sum(bool(contents.get(at, Content()).digit) for at in shown.boxed) == 1:
        shown = replace(shown, ringed=[at for at in shown.ringed if at not in shown.boxed])
    order = sorted(shown.clashes, key=lambda at: bool(contents.get(at, Content()).digit))
    badged = [min(patch, key=order.index) for patch in patches(shown.clashes)]
    special = {*shown.boxed, *shown.ringed, *labels, *shown.pencilled, *badged, *(at for at, _ in shown.arrows)}

    bare = [
        at
        for at in filter(window.holds, (*shown.striped, *shown.clashes))
        if at not in shown.boxed and not contents.get(at, Content()).shade
    ]
    spacing, line = max(6.5 * pen.weights.line, pen.cell / 4.4), pen.weights.line
    areas = {at for patch in patches(shown.clashes) if len(patch) > 1 for at in patch}
    crossed = [at for at in bare if at in areas and at not in labels]
    for slant, cells in ((1, {*crossed, *(at for at in bare if at in shown.striped)}), (-1, crossed)):
        under.stamp(shapes.hatching(SQUARE, pen.cell, 0, (1, slant), spacing), sorted(cells), line)
    # A white area takes in the white halves of its triangles.
    for at in (at for patch in patches(shown.clashes) if not {*patch}.isdisjoint(crossed) for at in patch):
        if (corner := contents.get(at, Content()).white_corner) and at not in (*shown.boxed, *labels):
            half = tuple(each for each in SQUARE if each != _opposite(corner))
            for slant in (1, -1):
                under.stamp(shapes.hatching(half, pen.cell, 0, (1, slant), spacing), [at], line)
    for place, outline in enumerate(shown.outlines):
        draw_outline(under, over, outline, place, window)
    for point in shown.stops:
        draw_stop(over, point)

    alike: dict[Content, list[Cell]] = {}
    for at, content in contents.items():
        if at not in special:
            alike.setdefault(content, []).append(at)
    for content, group in alike.items():
        draw_shade(marks, group, content)
        draw_middle(marks, group, content)
        draw_aside(marks, group, content, (0.82, 0.82))
    rim = (pen.weights.border if survey.has_borders else line) / 2 / pen.cell
    for at in sorted(filter(window.holds, special)):
        _Seating(at, contents.get(at, Content()), shown, rim, (under, marks, over)).draw(at in badged)
    return Strata(under.items, marks.items, survey.items, over.items)


def _inside(corner: Point, distance: float) -> Point:
    return abs(corner[0] - distance), abs(corner[1] - distance)


def _opposite(corner: Point) -> Point:
    return 1 - corner[0], 1 - corner[1]


class _Seating:
    """One highlighted cell."""

    def __init__(self, at: Cell, content: Content, shown: Highlights, rim: float, pens: Sequence[Pen]) -> None:
        """`rim` is how far the grid's lines reach into the cell."""
        self.at = at
        self.content = content
        self.shown = shown
        self.rim = rim + 0.04 * content.is_solid * (at not in shown.boxed)
        self.under, self.marks, self.over = pens
        self.cell, self.line, self.least = self.over.cell, self.over.weights.line, self.over.weights.least_type
        self.pencil, self.boxed = at in shown.pencilled, at in shown.boxed
        self.on_black = content.is_solid and not (self.pencil or self.boxed)
        self.corner = content.white_corner or SQUARE[0]
        """Where a letter or a badge goes."""

    def draw(self, badged: bool) -> None:
        label, side = self.shown.labels.get(self.at, ""), dict(self.shown.arrows).get(self.at)
        if self.boxed:
            self._in_a_box(badged, side)
            if label and not (badged or side or self.content.digit or self.content.note or self.content.shade):
                self._write(label, _MIDDLE, max(self.least, round(_LETTER_ALONE * self.cell, 1)), white=False)
            return
        # A cell that is speckled all over is a ground for what stands on it, as a black cell is.
        draw_shade(
            self.under if self.pencil and self.content.is_solid else self.marks,
            [self.at],
            self.content,
            pencil=self.pencil,
        )
        if not (label or badged):
            self._middle(_MIDDLE, 1)
            if side:
                along = _inside(self.corner, 0.3) if self.content.white_corner else _MIDDLE
                tip = (0.5 + side[1] * 0.46 if side[1] else along[0], 0.5 + side[0] * 0.46 if side[0] else along[1])
                self._arrow(tip, side, 0.46)
        else:
            self._with_a_sign(label, badged)
        aside = _inside((self.corner[0], 1 - self.corner[1]) if label or badged else (1, 1), self.rim + 0.125)
        draw_aside(self.marks, [self.at], self.content, aside, pencil=self.pencil)

    def _in_a_box(self, badged: bool, side: tuple[int, int] | None) -> None:
        weight = max(1.25 * self.line, 0.07 * self.cell)
        inset = self.rim + _CLEAR + weight / 2 / self.cell
        # Among several boxes, that of the number which the words speak of is its ring too.
        is_ring = self.at in self.shown.ringed and bool(self.content.digit)
        radius = 0.5 - inset if is_ring else 0.17
        box = shapes.rounded_square(self.cell, inset * self.cell, radius * self.cell)
        is_plain = not (self.pencil or badged or side or self.marks.weights.ink_saver)
        if self.content.is_solid and self.content.digit and is_plain and self.cell < _ROOM_ON_BLACK * self.least:
            # A white digit would burst out of a smaller square, so the box itself is filled.
            self.marks.stamp(box, [self.at])
            self._middle(_MIDDLE, 0.8)
            return
        self.over.stamp(box, [self.at], weight)
        edge = inset + weight / 2 / self.cell + 1.7 * _CLEAR + 0.06 * (is_ring and self.content.is_solid)
        centre, room = _MIDDLE, 1 - 2 * edge
        if side:
            centre, room = (0.5 - side[1] * 0.17 * room, 0.5 - side[0] * 0.17 * room), 0.64 * room
            reach = 0.5 - edge + _CLEAR
            self._arrow((0.5 + side[1] * reach, 0.5 + side[0] * reach), side, 0.2)
        elif badged:
            self._badge(_inside(self.corner, self.rim + 0.19), 0.15, "")
            if not self.content.white_corner:
                centre, room = _inside(_opposite(self.corner), edge + 0.35 * room), 0.7 * room
        self._seat(centre, room, lambda pen: draw_shade(pen, ORIGIN, self.content, pencil=self.pencil))
        # In the largest type a digit leaves no room for its ring of specks, and the sentence says as much.
        self.pencil &= not self.content.digit or bool(self.content.note) or self.cell >= _ROOM_FOR_SPECKS * self.least
        is_dot = self.content.note == "dot" and not self.content.digit
        self._middle(centre, 0.95 if is_dot else room * (1.1 if self.content.shade else 1.25))
        aside = _inside((1, 1) if not badged else (1 - self.corner[0], self.corner[1]), edge + 0.07 + 0.05 * is_ring)
        draw_aside(self.marks, [self.at], self.content, aside, pencil=self.pencil)

    def _with_a_sign(self, label: str, badged: bool) -> None:
        """A label or a badge: in the white half, in a corner, or in the middle of an empty cell."""
        content, is_on_plain_black = self.content, self.on_black and badged and not label
        is_alone = not (content.digit or content.note or (content.shade and not is_on_plain_black) or label.isdigit())
        size = max(self.least, round((_LETTER_ALONE if is_alone else _LETTER) * self.cell, 1))
        reach = (0.54 if badged else _LETTER_REACH) * size / self.cell if label else 0.26 if is_alone else 0.17
        distance = self.rim + _CLEAR + (reach if badged else 0.74 * reach)
        if content.white_corner:
            distance, reach = max(distance, 0.26), min(reach, _INCENTRE - _CLEAR)
        spot = _MIDDLE if is_alone else _inside(self.corner, min(distance, _INCENTRE) if content.shade else distance)
        if badged:
            if is_alone and not content.shade:
                # Clear of any hatching.
                self.over.stamp(self._disc(0.5 - self.rim - 2 * _CLEAR, spot), [self.at], white=True)
            self._badge(spot, reach, label, size)
        else:
            if not self.on_black or self.marks.weights.ink_saver:
                to_the_lines = min(*spot, *_opposite(spot)) - self.rim
                self.over.stamp(self._disc(min(0.9 * reach, to_the_lines), spot), [self.at], white=True)
            self._write(label, spot, size, white=self.on_black and not self.marks.weights.ink_saver)
        scale = 1 if content.note == "dot" and not content.digit else 0.74
        needed = distance + (reach + self._reach(scale) + _CLEAR) / math.sqrt(2)
        self._middle(_inside(self.corner, max(0.5, needed)), scale)

    def _reach(self, scale: float) -> float:
        """From the middle of the digit or the note to its furthest ink."""
        if self.content.digit:
            size = max(self.least / self.cell, 0.6 * scale)
            is_ringed = self.at in self.shown.ringed or (self.pencil and self.content.note != "dot")
            return size * (0.62 if is_ringed else _DIGIT_REACH + 0.2 * (len(self.content.digit) - 1))
        return scale * {"dot": 0.16, "cross": 0.36 if self.pencil else 0.24, "star": 0.33}.get(self.content.note, 0)

    def _middle(self, centre: Point, scale: float) -> None:
        self._seat(centre, scale, lambda pen: draw_middle(pen, ORIGIN, self.content, pencil=self.pencil))
        if self.at in self.shown.ringed and self.content.digit and not self.boxed:
            radius = max(
                (0.57 if self.content.note else 0.6) * self.least / self.cell,
                (0.3 if self.content.note else 0.35) * scale,
            )
            white = self.on_black and not self.marks.weights.ink_saver
            self.over.stamp(self._disc(radius, centre), [self.at], max(self.line, scale * self.cell / 20), white=white)

    def _seat(self, centre: Point, scale: float, draw: Callable[[Pen], None]) -> None:
        small = Pen(Size(1, 1), round(scale * self.cell, 2), self.marks.weights, notes=True)
        draw(small)
        x, y = self.at.col - 1 + centre[0] - scale / 2, self.at.row - 1 + centre[1] - scale / 2
        if small.items:
            self.marks.items.append(Moved(x * self.cell, y * self.cell, small.items))

    def _disc(self, radius: float, centre: Point) -> Shape:
        return shapes.disc(self.cell, radius * self.cell, centre)

    def _write(self, text: str, centre: Point, size: float, *, white: bool) -> None:
        right, down = ((part - 0.5) * self.cell for part in centre)
        digits = Digits([(self.at, text)], self.cell, self.marks.weights.face, size, white)
        self.over.items.append(Moved(right, down, [digits]))

    def _badge(self, centre: Point, radius: float, label: str, size: float = 0) -> None:
        """A disc that holds the cell's letter, or else an exclamation mark."""
        cells: Sequence[Cell] = [self.at]
        is_white = self.on_black and not self.marks.weights.ink_saver
        if not is_white:
            self.over.stamp(self._disc(radius + 0.6 * _CLEAR, centre), cells, white=True)
        self.over.stamp(self._disc(radius, centre), cells, white=is_white)
        if label:
            self._write(label, centre, size, white=not is_white)
        else:
            self.over.stamp(shapes.exclamation(self.cell, radius * self.cell, centre), cells, white=not is_white)

    def _arrow(self, tip: Point, side: tuple[int, int], length: float) -> None:
        arrow = shapes.arrow(self.cell, tip, side, length)
        self.over.stamp(arrow, [self.at], max(self.line, self.cell / 19))
