"""The display list as PDF operators."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

from printer.core.artwork import Inserted, Photo
from printer.core.grid import Cell
from printer.ink.colours import BLACK, WHITE, Colour
from printer.ink.display import Clipped, Coloured, Digits, Item, Label, Moved, Shape, Stamps, Tilted
from printer.render.fonts import Fonts
from printer.render.reportlab_objects import Objects
from printer.render.separation import separated
from printer.typesetting.shaper import Run

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h", "R": "re"}
_TURNS = ("1 0 0 1", "0 -1 1 0", "-1 0 0 -1", "0 1 -1 0")


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    # Adding 0.0 turns -0.0 into 0.0, which the cache cannot tell apart.
    return f"{value + 0.0:.2f}".rstrip("0").rstrip(".")


class _Memo(dict[Any, str]):
    def __init__(self, make: Callable[[Any], str]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> str:
        self[key] = self._make(key)
        return self[key]


class Painter:
    """A book stamps the same few shapes on the same cells again and again, so each is spelt out once."""

    def __init__(self, objects: Objects, most_ink: float | None = None) -> None:
        self._objects, self._most_ink = objects, most_ink
        self._pens = ("0 g", "1 g")
        """The operators that choose what is drawn for black, and for white."""
        self._memos: dict[Hashable, _Memo] = {}
        self._shown: dict[tuple[Run, float], str] = {}
        self.fonts = Fonts()
        self.images: list[str] = []

    def paint(self, items: Iterable[Item]) -> str:
        """Operators for items drawn from the current origin. PDF's y runs up, so every y is negated."""
        parts = []
        for item in items:
            if isinstance(item, Stamps):
                parts.append(self._stamps(item))
            elif isinstance(item, Label):
                shown = " ".join([self._show(run, item.size) for run in item.runs])
                parts.append(f"{self._pens[item.white]} BT {number(item.x)} {number(-item.y)} Td {shown} ET\n")
            elif isinstance(item, Digits):
                parts.append(self._digits(item))
            elif isinstance(item, Moved):
                turn = _TURNS[item.turns]
                parts.append(f"q {turn} {number(item.x)} {number(-item.y)} cm\n{self.paint(item.items)}Q\n")
            elif isinstance(item, Tilted):
                cos, sin = math.cos(math.radians(item.degrees)), math.sin(math.radians(item.degrees))
                parts.append(f"q {cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f} 0 0 cm\n{self.paint(item.items)}Q\n")
            elif isinstance(item, Clipped):
                parts.append(f"q {_path(item.window, Cell(1, 1), 0)}W n\n{self.paint(item.items)}Q\n")
            elif isinstance(item, Coloured):
                outer, self._pens = self._pens, (self._pen(item.black), self._pen(item.white))
                parts.append(self.paint(item.items))
                self._pens = outer
            else:
                parts.append(self._picture(item))
        return "".join(parts)

    def _pen(self, colour: Colour) -> str:
        if colour in (BLACK, WHITE):
            # As grey, black is the black ink alone, which small type and barcodes need.
            return f"{colour == WHITE:d} g"
        if self._most_ink:
            return " ".join(map(number, separated(colour, self._most_ink))) + " k"
        return " ".join(f"{level / 255:.3f}" for level in colour) + " rg"

    def _memo(self, key: Hashable, make: Callable[[Any], str]) -> _Memo:
        if (memo := self._memos.get(key)) is None:
            if len(self._memos) > 4000:
                self._memos.clear()
            memo = self._memos[key] = _Memo(make)
        return memo

    def _stamps(self, item: Stamps) -> str:
        shape, cells, pitch, line, white, square_ends = item
        paths = "".join(map(self._memo((shape, pitch), lambda cell: _path(shape, cell, pitch)).__getitem__, cells))
        if not paths:
            return ""
        if not line:
            return f"{self._pens[white]}\n{paths}f\n"
        return f"{self._pens[white].upper()} {number(line)} w {'2 J 0 j' if square_ends else '1 J 1 j'}\n{paths}S\n"

    def _digits(self, item: Digits) -> str:
        def place(entry: tuple[Cell, str]) -> str:
            x, y, (run,), size, _ = item.label(*entry)
            return f"1 0 0 1 {number(x)} {number(-y)} Tm {self._show(run, size)}\n"

        placed = self._memo((item.face, item.size, item.pitch, item.slashed_zero), place)
        return f"{self._pens[item.white]} BT\n{''.join(map(placed.__getitem__, item.texts))}ET\n"

    def _show(self, run: Run, size: float) -> str:
        if (shown := self._shown.get((run, size))) is None:
            if len(self._shown) > 5000:
                self._shown.clear()
            font, codes = self.fonts.name_for(run.glyphs), self.fonts.codes
            moved = "".join(
                [
                    codes[glyph] if advance == glyph.width else f"{codes[glyph]}>{glyph.width - advance}<"
                    for glyph, advance in zip(run.glyphs, run.advances)
                ]
            )
            shown = self._shown[run, size] = f"{font} {number(size)} Tf [<{moved}>]TJ".replace("<>", "")
        return shown

    def _picture(self, item: Photo | Inserted) -> str:
        if isinstance(item, Photo):
            self.images.append(self._objects.image(item.jpeg, item.pixels, item.mode, "/DCTDecode"))
        else:
            from printer.render.inserts import embed

            self.images.append(embed(self._objects, item))
        width, height = number(item.width), number(item.height)
        return f"q {width} 0 0 {height} 0 -{height} cm /Image{len(self.images)} Do Q\n"


def _path(shape: Shape, cell: Cell, pitch: float) -> str:
    left, top = (cell.col - 1) * pitch, (cell.row - 1) * pitch
    words = []
    for kind, points in shape.segments:
        places = [(round(left + x, 2), round(-top - y, 2)) for x, y in points]
        if kind == "R":
            # Its size comes from its rounded corners, so that neighbours meet exactly.
            places[1] = places[1][0] - places[0][0], places[1][1] - places[0][1]
        words += [*(f"{number(x)} {number(y)}" for x, y in places), _OPERATORS[kind]]
    return " ".join(words) + "\n" if words else ""
