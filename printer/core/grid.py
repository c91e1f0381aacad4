"""Cells, sizes and sides. Rows and columns count from 1 at the top left."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from printer.core.errors import fault

SMALLEST_SIDE = 2
LARGEST_SIDE = 64

UNMARKED = "?"
PLAIN = "."
"""In every genre, the mark of a cell that stays empty."""

Grid = tuple[str, ...]
"""A string for each row, a character for each cell."""

Direction = tuple[int, int]
NORTH, EAST, SOUTH, WEST = CLOCKWISE = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Cell(NamedTuple):
    row: int
    col: int

    def toward(self, direction: Direction) -> "Cell":
        return Cell(self.row + direction[0], self.col + direction[1])

    def neighbours(self) -> list["Cell"]:
        """The four cells that share a side, clockwise from the top. Some may lie outside the grid."""
        return list(_neighbours(self))

    def __str__(self) -> str:
        return f"r{self.row}c{self.col}"


@lru_cache(maxsize=2 * LARGEST_SIDE**2)
def _neighbours(cell: Cell) -> tuple[Cell, ...]:
    return tuple(map(cell.toward, CLOCKWISE))


class Size(NamedTuple):
    rows: int
    cols: int

    @classmethod
    def parse(cls, text: str) -> "Size":
        """Read `7`, `7x7`, `7X7` or `7×7`, rows first, in digits of any width."""
        found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xXｘＸ×*]\s*(\d{1,9})\s*)?", text)
        if not found:
            raise fault("not_a_size", text=text, field="size")
        return cls(int(found[1]), int(found[2] or found[1])).checked()

    def checked(self) -> "Size":
        if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in self):
            raise fault("size_limits", size=self, least=SMALLEST_SIDE, most=LARGEST_SIDE, field="size")
        return self

    @property
    def area(self) -> int:
        return self.rows * self.cols

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return _cells(self)

    def holds(self, cell: Cell) -> bool:
        return 1 <= cell.row <= self.rows and 1 <= cell.col <= self.cols

    def grid(self, characters: Iterable[str]) -> Grid:
        """Cut one character for each cell, in reading order, into rows."""
        text = "".join(characters)
        return tuple(text[start : start + self.cols] for start in range(0, self.area, self.cols))

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"


@lru_cache(maxsize=64)
def _cells(size: Size) -> tuple[Cell, ...]:
    return tuple(Cell(row + 1, col + 1) for row in range(size.rows) for col in range(size.cols))


_shared_size = lru_cache(maxsize=64)(Size)
"""A named tuple is slow to make, and a long book asks for thousands."""


def size_of(grid: Sequence[str]) -> Size:
    return _shared_size(len(grid), len(grid[0]))


def checked_size(grid: Sequence[str]) -> Size:
    """Of rows that no reader has seen."""
    if len(set(map(len, grid))) != 1:
        raise fault("ragged_rows")
    return size_of(grid).checked()


def by_cell(grid: Grid) -> dict[Cell, str]:
    return dict(zip(size_of(grid).cells, "".join(grid)))


def cells_holding(grid: Grid, characters: str) -> list[Cell]:
    return list(compress(_cells(size_of(grid)), "".join(grid).encode().translate(_selector(characters))))


@lru_cache
def _selector(characters: str) -> bytes:
    return bytes(chr(code) in characters for code in range(256))


def with_marks(grid: Grid, marks: Iterable[tuple[Cell, str]]) -> Grid:
    return size_of(grid).grid((by_cell(grid) | dict(marks)).values())


def as_finished(marks: Grid) -> Grid:
    """Dots and Xs are only notes, so a grid can be finished without them."""
    return tuple(row.replace(UNMARKED, PLAIN) for row in marks)


def without_notes(marks: Grid) -> Grid:
    return tuple(row.replace(PLAIN, UNMARKED) for row in marks)


def patches(cells: Iterable[Cell], joined: Callable[[Cell, Cell], bool] | None = None) -> list[list[Cell]]:
    """Group cells that are connected along sides, in order of their first cells."""
    left = dict.fromkeys(cells, True)
    found = []
    for start in left:
        if not left[start]:
            continue
        left[start] = False
        patch = [start]
        for cell in patch:
            for other in cell.neighbours():
                if left.get(other) and (joined is None or joined(cell, other)):
                    left[other] = False
                    patch.append(other)
        found.append(sorted(patch))
    return found


def column_letter(column: int) -> str:
    """From 0, as a spreadsheet counts: A to Z, then AA."""
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def only(grid: Grid, marks: str) -> Grid:
    """With a space for every other mark."""
    return tuple("".join(mark if mark in marks else " " for mark in row) for row in grid)
