"""Sets of cells as big integers, so that a technique looks at the whole grid at once.

A cell is one bit, in reading order. A spare column keeps a shift east or west from wrapping
round, and a spare row does the same between copies of the grid that share one integer.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from printer.core.grid import Cell, Grid, Size

_LARGEST_TAKEN_WHOLE, _PART = 400, 24
_AS_ONES = bytes.maketrans(b"01", b"\0\1")


def indexes(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def union(sets: Iterable[int]) -> int:
    together = 0
    for cells in sets:
        together |= cells
    return together


def in_several(sets: Iterable[int]) -> int:
    """The cells that lie in two of the sets or more."""
    once = twice = 0
    for cells in sets:
        twice |= once & cells
        once |= cells
    return twice


class Board:
    """The bit layout of one size of grid."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.stride = size.cols + 1
        self.rows = [((1 << size.cols) - 1) << row * self.stride for row in range(size.rows)]
        first_column = union(1 << row * self.stride for row in range(size.rows))
        self.columns = [first_column << col for col in range(size.cols)]
        self.all = union(self.rows)
        self.lane_bytes = ((size.rows + 1) * self.stride + 9) // 8
        self.is_giant = size.area > _LARGEST_TAKEN_WHOLE
        self._cell_at = {self.index(cell): cell for cell in size.cells}

    def index(self, cell: Cell) -> int:
        return (cell.row - 1) * self.stride + cell.col - 1

    def cell(self, index: int) -> Cell:
        return self._cell_at[index]

    def bit(self, cell: Cell) -> int:
        """The set of just this cell; empty if it lies outside the grid."""
        return 1 << self.index(cell) if self.size.holds(cell) else 0

    def cells(self, cells: int) -> tuple[Cell, ...]:
        return tuple(self._cell_at[index] for index in indexes(cells & self.all))

    def parts(self, cells: int) -> Iterator[int]:
        """On a giant grid, a few of the cells at a time, so that a search through them can stop early."""
        if not self.is_giant:
            yield cells
            return
        remaining = indexes(cells)
        while part := union(1 << index for index in islice(remaining, _PART)):
            yield part

    def beside(self, cells: int) -> int:
        return (cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & self.all

    def around(self, cells: int, reach: int = 1) -> int:
        """These, and all within so many steps along sides."""
        for _ in range(reach):
            cells |= self.beside(cells)
        return cells

    def of(self, cells: Iterable[Cell]) -> int:
        return union(map(self.bit, cells))

    def bounds(self, cells: int) -> tuple[Cell, Cell]:
        """The top-left and bottom-right cells of the least rectangle that holds these."""
        columns = [col for col, line in enumerate(self.columns, 1) if line & cells]
        top, bottom = (index // self.stride + 1 for index in (next(indexes(cells)), cells.bit_length() - 1))
        return Cell(top, columns[0]), Cell(bottom, columns[-1])

    def patch(self, seed: int, cells: int) -> int:
        """The seed, and those of the cells that are joined to it along sides."""
        while (grown := seed | self.beside(seed) & cells) != seed:
            seed = grown
        return seed

    def block(self, index: int, height: int, width: int) -> int:
        """The rectangle whose top-left cell is at `index`."""
        return (self.columns[0] & (1 << height * self.stride) - 1) * ((1 << width) - 1) << index

    def where(self, grid: Grid, characters: str) -> int:
        """The cells of `grid` that hold one of the characters."""
        return int(" ".join(grid).encode().translate(_as_bits(characters))[::-1], 2)

    def grid(self, layers: Iterable[tuple[int, str]], background: str) -> Grid:
        """Write each set of cells as its character."""
        length = self.size.rows * self.stride
        # Spelt in binary and read back as bytes, a set has a byte for each cell, which can take its character.
        text = int.from_bytes(background.encode() * length)
        for cells, character in layers:
            ones = int.from_bytes(f"{cells:b}".encode().translate(_AS_ONES))
            text = text & ~(0xFF * ones) | ord(character) * ones
        whole = text.to_bytes(length, "little").decode()
        return tuple(whole[start : start + self.size.cols] for start in range(0, length, self.stride))

    def repeat(self, cells: int, copies: int) -> int:
        """The same cells in each of several copies of the grid, laid end to end."""
        return int.from_bytes(cells.to_bytes(self.lane_bytes, "little") * copies, "little")

    def join(self, sets: Iterable[int]) -> int:
        """Each set in a copy of the grid of its own, laid end to end."""
        return int.from_bytes(b"".join([cells.to_bytes(self.lane_bytes, "little") for cells in sets]), "little")

    def split(self, joined: int, copies: int) -> list[int]:
        data, length = joined.to_bytes(copies * self.lane_bytes, "little"), self.lane_bytes
        return [int.from_bytes(data[start : start + length], "little") for start in range(0, len(data), length)]


@lru_cache(maxsize=64)
def board_of(size: Size) -> Board:
    return Board(size)


@lru_cache
def _as_bits(characters: str) -> bytes:
    return bytes(ord("1" if chr(code) in characters else "0") for code in range(256))


def count_beside(cells: int, stride: int) -> tuple[int, int, int, int]:
    """The cells that have at least one, two, three and four of these beside them."""
    west, east, north, south = cells << 1, cells >> 1, cells << stride, cells >> stride
    across, both_across, along, both_along = west | east, west & east, north | south, north & south
    return (
        across | along,
        both_across | both_along | across & along,
        both_across & along | both_along & across,
        both_across & both_along,
    )
