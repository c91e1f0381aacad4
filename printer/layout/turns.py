"""Wide grids lie on their side, where that makes their cells larger."""

from printer.core.grid import Size
from printer.ink.display import Moved
from printer.layout.boxes import Box, Element, Folios, Path

WORTH_TURNING = 1.08
"""How many times larger the cells must be, to make up for turning the book."""
_WIDEST_UPRIGHT = 10


def is_wide(size: Size) -> bool:
    return size.cols > max(size.rows, _WIDEST_UPRIGHT)


class Turned(Box):
    """A box of this width with its head to the left, as books set a wide plate."""

    def __init__(self, box: Box, width: float) -> None:
        self._box, self.height, self.anchors = box, width, box.anchors

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        upright: list[Element] = []
        self._box.draw(0, 0, path, folios, upright)
        page += [
            each._replace(
                x=x + each.y,
                y=y + self.height - each.x - each.width,
                items=[Moved(0, each.width, each.items, turns=3)] if each.items else (),
                width=each.height,
                height=each.width,
            )
            for each in upright
        ]
