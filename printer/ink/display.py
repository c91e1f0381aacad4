"""The display list: all that a page can show. Lengths are in points, and y runs down."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from printer.core.artwork import Inserted, Photo
from printer.core.grid import Cell
from printer.ink.colours import WHITE, Colour
from printer.typesetting.faces import EM, Face
from printer.typesetting.shaper import Run, shape

Point = tuple[float, float]
Segment = tuple[str, tuple[Point, ...]]
"""`M` move, `L` line, `C` curve or `Z` close, with its points; or `R`, a rectangle by two opposite corners."""

ORIGIN = (Cell(1, 1),)
_ROUND = 0.5523
"""The length of a handle that makes a curve a quarter circle, in radii."""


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
    return Shape([("R", ((x, y), (x + width, y + height)))])


def rounded_rectangle(x: float, y: float, width: float, height: float, radius: float) -> Shape:
    corners = ((x + width, y), (x + width, y + height), (x, y + height), (x, y))
    segments: list[Segment] = [("M", ((x + radius, y),))]
    pull = radius * (1 - _ROUND)
    for (across, down), (dx, dy) in zip(corners, ((1, 0), (0, 1), (-1, 0), (0, -1))):
        start, end = (across - dx * radius, down - dy * radius), (across - dy * radius, down + dx * radius)
        handles = (across - dx * pull, down - dy * pull), (across - dy * pull, down + dx * pull)
        segments += [("L", (start,)), ("C", (*handles, end))]
    return Shape([*segments, ("Z", ())])


def lines(pairs: Iterable[tuple[Point, Point]]) -> Shape:
    return Shape(segment for start, end in pairs for segment in (("M", (start,)), ("L", (end,))))


def circle(x: float, y: float, radius: float) -> Shape:
    arcs = rounded_rectangle(x - radius, y - radius, 2 * radius, 2 * radius, radius).segments
    return Shape(segment for segment in arcs if segment[0] != "L")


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
    slashed_zero: bool = False

    def label(self, cell: Cell, text: str) -> "Label":
        run = shape(self.face, text, slashed_zero=self.slashed_zero)
        x = (cell.col - 0.5) * self.pitch - run.width * self.size / 2
        y = (cell.row - 0.5) * self.pitch + self.face.figure_height / EM * self.size / 2
        return Label(x, y, (run,), self.size, self.white)


class Label(NamedTuple):
    """Shaped text that starts at x, on the baseline y."""

    x: float
    y: float
    runs: Sequence[Run]
    size: float
    white: bool = False


class Moved(NamedTuple):
    x: float
    y: float
    items: Sequence["Item"]
    turns: int = 0
    """Quarter turns clockwise."""


class Tilted(NamedTuple):
    degrees: float
    """Clockwise, about the origin."""
    items: Sequence["Item"]


class Clipped(NamedTuple):
    window: Shape
    items: Sequence["Item"]


class Coloured(NamedTuple):
    """Items drawn in other colours than black and white. Only covers have these."""

    black: Colour
    items: Sequence["Item"]
    white: Colour = WHITE


Item = Stamps | Digits | Label | Photo | Inserted | Moved | Tilted | Clipped | Coloured
