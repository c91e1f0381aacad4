"""What a teaching picture points out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printer.core.grid import Cell, Direction, Size

Corners = tuple[Cell, ...]
"""Grid points, each named by the cell below and right of it."""


class Window(NamedTuple):
    """The part of a grid that a picture shows."""

    first: Cell
    last: Cell

    @classmethod
    def whole(cls, size: Size) -> "Window":
        return cls(Cell(1, 1), Cell(*size))

    @property
    def size(self) -> Size:
        return Size(self.last.row - self.first.row + 1, self.last.col - self.first.col + 1)

    def cuts(self, size: Size) -> tuple[bool, bool, bool, bool]:
        """Whether a grid of this size goes on beyond each side, clockwise from the top."""
        return self.first.row > 1, self.last.col < size.cols, self.last.row < size.rows, self.first.col > 1

    def holds(self, cell: Cell) -> bool:
        return self.first.row <= cell.row <= self.last.row and self.first.col <= cell.col <= self.last.col


@dataclass(frozen=True, slots=True)
class Highlights:
    boxed: Sequence[Cell] = ()
    """The cells being decided."""
    ringed: Sequence[Cell] = ()
    """Numbers that the words speak of."""
    labels: Mapping[Cell, str] = field(default_factory=dict)
    """The order of new marks, or letters for cells that the words name."""
    striped: Sequence[Cell] = ()
    arrows: Sequence[tuple[Cell, Direction]] = ()
    """Each points from inside a cell at the side that matters."""
    outlines: Sequence[Corners] = ()
    """Shapes that the words speak of. One may reach beyond the frame."""
    pencilled: Sequence[Cell] = ()
    """Marks that are only being tried."""
    clashes: Sequence[Cell] = ()
    stops: Corners = ()
    """Where an outline breaks the frame."""

    def moved(self, step: Direction) -> "Highlights":
        def each(cells: Iterable[Cell]) -> Corners:
            return tuple(cell.toward(step) for cell in cells)

        return Highlights(
            each(self.boxed),
            each(self.ringed),
            {cell.toward(step): label for cell, label in self.labels.items()},
            each(self.striped),
            [(cell.toward(step), side) for cell, side in self.arrows],
            [*map(each, self.outlines)],
            each(self.pencilled),
            each(self.clashes),
            each(self.stops),
        )


def block(top_left: Cell, bottom_right: Cell) -> Corners:
    """The outline of these cells and all between them."""
    (top, left), bottom, right = top_left, bottom_right.row + 1, bottom_right.col + 1
    return Cell(top, left), Cell(top, right), Cell(bottom, right), Cell(bottom, left)
