"""The display list: all that a page can show. Lengths are in points, and y runs down."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from printer.core.grid import Cell
from printer.typesetting.fonts import Face

Point = tuple[float, float]
Segment = tuple[str, tuple[Point, ...]]
"""`M` move, `L` line, `C` curve or `Z` close, with its points."""

ORIGIN = (Cell(1, 1),)


class Shape:
    """An outline. Writers cache by identity, so make each shape once and stamp it many times."""

    __slots__ = ("segments",)

    def __init__(self, segments: Iterable[Segment]) -> None:
        self.segments = tuple(segments)

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.segments + other.segments)


def polygon(*points: Point) -> Shape:
    return Shape([("M", points[:1]), *(("L", (point,)) for point in points[1:]), ("Z", ())])


def rectangle(x: float, y: float, width: float, height: float) -> Shape:
    return polygon((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def lines(pairs: Iterable[tuple[Point, Point]]) -> Shape:
    return Shape(segment for start, end in pairs for segment in (("M", (start,)), ("L", (end,))))


def circle(x: float, y: float, radius: float) -> Shape:
    r, k = radius, radius * 0.5523
    return Shape(
        [
            ("M", ((x + r, y),)),
            ("C", ((x + r, y + k), (x + k, y + r), (x, y + r))),
            ("C", ((x - k, y + r), (x - r, y + k), (x - r, y))),
            ("C", ((x - r, y - k), (x - k, y - r), (x, y - r))),
            ("C", ((x + k, y - r), (x + r, y - k), (x + r, y))),
            ("Z", ()),
        ]
    )


class Stamps(NamedTuple):
    """One shape, repeated at cells of a grid whose first cell is at the origin."""

    shape: Shape
    cells: Sequence[Cell] = ORIGIN
    pitch: float = 0
    line: float = 0
    """The line width; 0 fills the shape."""
    white: bool = False
    square_ends: bool = False


class Digits(NamedTuple):
    """Short texts, each centred in its cell."""

    texts: Sequence[tuple[Cell, str]]
    pitch: float
    face: Face
    size: float
    white: bool = False

    def origin(self, cell: Cell, text: str) -> Point:
        x = (cell.col - 0.5) * self.pitch - self.face.width(text) * self.size / 2
        return x, (cell.row - 0.5) * self.pitch + 0.357 * self.size


class Label(NamedTuple):
    """A run of text that starts at x, on the baseline y."""

    x: float
    y: float
    text: str
    face: Face
    size: float
    white: bool = False


class Photo(NamedTuple):
    """A JPEG stretched over a box at the origin."""

    jpeg: bytes
    pixels: tuple[int, int]
    mode: str
    width: float
    height: float


class Moved(NamedTuple):
    x: float
    y: float
    items: Sequence["Item"]
    turned: bool = False
    """A quarter turn clockwise, as on a spine."""


Item = Stamps | Digits | Label | Photo | Moved
