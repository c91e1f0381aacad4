"""A puzzle's rating, as a row of rising bars."""

from functools import cache

from printer.documents.tree import Scale
from printer.ink.display import Shape, Stamps, rectangle
from printer.layout.boxes import SIGN, Box, Element, Folios, Path, Tag

_PITCH, _BAR = 0.29, 0.18
_SHORTEST, _TALLEST, _STUB = 0.28, 0.8, 0.11
"""All in ems. A step that is not reached shows only as a stub."""


@cache
def _bars(value: int, top: int, size: float) -> Shape:
    rise = (_TALLEST - _SHORTEST) / (top - 1)
    heights = [size * (_SHORTEST + step * rise if step < value else _STUB) for step in range(top)]
    bars = (
        rectangle(step * _PITCH * size, _TALLEST * size - tall, _BAR * size, tall) for step, tall in enumerate(heights)
    )
    return sum(bars, Shape(()))


class ScaleBox(Box):
    """It stands on its lower edge, as type of this size stands on its baseline."""

    def __init__(self, scale: Scale, size: float) -> None:
        self._scale, self._size = scale, size
        self.width, self.height = ((scale.top - 1) * _PITCH + _BAR) * size, _TALLEST * size

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        value, top, words = self._scale
        bars = [Stamps(_bars(value, top, self._size))]
        page.append(Element((*path, Tag(SIGN)), x, y, bars, self.width, self.height, lambda: words))
