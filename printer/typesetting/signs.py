"""Marks that stand in a sentence as little drawings. Each is one glyph, which is read out and copied as its words."""

import math
from collections.abc import Iterator
from functools import lru_cache

from printer.typesetting.faces import EM, Face
from printer.typesetting.shaper import Glyph, Run

STAND_IN = "x"
"""What holds a sign's place in a line's text, so that lines break round it as round a word."""
_Contour = tuple[tuple[float, float], ...]
_BEARING, _SIDE, _FOOT, _RIM = 60, 860, -90, 0.085
_CELL: _Contour = ((0, 0), (0, 1), (1, 1), (1, 0))
"""Clockwise, with y running up. A hole runs the other way."""
_HOLE: _Contour = ((_RIM, _RIM), (1 - _RIM, _RIM), (1 - _RIM, 1 - _RIM), (_RIM, 1 - _RIM))
_DOT = tuple((0.5 + 0.17 * math.sin(n * math.pi / 10), 0.5 + 0.17 * math.cos(n * math.pi / 10)) for n in range(20))
_DRAWINGS: dict[str, tuple[_Contour, ...]] = {
    "dot": (_CELL, _HOLE, _DOT),
    "shaded": (_CELL,),
    **{
        name: (_CELL, _HOLE[:black] + _HOLE[black + 1 :])
        for black, name in enumerate(("bottom-left", "bottom-right", "top-right", "top-left"))
    },
}


class Sign(Glyph):
    __slots__ = ("_name",)

    def __init__(self, face: Face, name: str, words: str) -> None:
        super().__init__(face, (), words, _SIDE + 2 * _BEARING)
        self._name = name

    def outline(self) -> Iterator[tuple[str, tuple[tuple[float, float], ...]]]:
        for contour in _DRAWINGS[self._name]:
            for at, (x, y) in enumerate(contour):
                yield "lineTo" if at else "moveTo", ((round(_BEARING + x * _SIDE), round(_FOOT + y * _SIDE)),)
            yield "closePath", ()


@lru_cache(maxsize=256)
def sign_run(face: Face, name: str, words: str) -> Run:
    sign = Sign(face, name, words)
    return Run((sign,), (sign.width,), sign.width / EM)
