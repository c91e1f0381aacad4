"""How puzz.link spells cells and borders. Its genres share a few such codes, so ours do too."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from printer.core.errors import InputError, fault
from printer.core.grid import Cell, Size, patches

EMPTY, UNNUMBERED = -1, -2
"""The cells that hold no number: one with nothing in it, and one with a clue that counts nothing."""

_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"
_BITS_A_CHARACTER = 5


class LinkBody:
    """The last part of a link, read from the front."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def take(self, count: int = 1) -> str:
        self.at += count
        if self.at > len(self.text):
            raise fault("link_cut_off")
        return self.text[self.at - count : self.at]


def _meaningless(token: str) -> InputError:
    return fault("link_token", token=token)


def _number(text: str, base: int) -> int:
    if text.strip(_BASE_36[:base]):
        raise _meaningless(text)
    return int(text, base)


class CellCode(NamedTuple):
    """A number for each cell. A dot is an unnumbered clue, and the nth of `gaps` is a run of n empty cells."""

    gaps: str
    read_clue: Callable[[str, LinkBody], list[int]]
    """The cells that a token stands for."""
    write_clue: Callable[[int, int, bool], tuple[str, int]]
    """From a number, the empty cells after it and whether they end the grid: its token, and how many that covers."""

    def read(self, size: Size, body: LinkBody) -> list[int]:
        """The last token may run past the grid."""
        cells: list[int] = []
        area = size.area
        while len(cells) < area:
            if run := self.gaps.find(token := body.take()) + 1:
                cells += [EMPTY] * run
            else:
                cells += [UNNUMBERED] if token == "." else self.read_clue(token, body)
        return cells[:area]

    def write(self, cells: Sequence[int]) -> str:
        clues = [at for at, cell in enumerate(cells) if cell != EMPTY]
        tokens = [self._gap(clues[0] if clues else len(cells))]
        for at, following in zip(clues, [*clues[1:], len(cells)]):
            empty, is_last = following - at - 1, following == len(cells)
            token, covered = (".", 0) if cells[at] == UNNUMBERED else self.write_clue(cells[at], empty, is_last)
            tokens += [token, self._gap(max(0, empty - covered))]
        return "".join(tokens)

    def read_givens(self, size: Size, body: LinkBody, numbers: str, unnumbered: str) -> tuple[str, ...]:
        """For a genre whose givens are one character each, with a full stop for an empty cell."""
        cells = self.read(size, body)
        if max(cells) >= len(numbers):
            raise _meaningless(str(max(cells)))
        return size.grid(map((numbers + unnumbered + ".").__getitem__, cells))

    def write_givens(self, givens: Iterable[str]) -> str:
        return self.write(
            [int(each) if each.isdigit() else EMPTY if each == "." else UNNUMBERED for each in "".join(givens)]
        )

    def _gap(self, length: int) -> str:
        whole, rest = divmod(length, len(self.gaps))
        return self.gaps[-1] * whole + (self.gaps[rest - 1] if rest else "")


def _read_up_to_four(token: str, body: LinkBody) -> list[int]:
    if (code := _BASE_36.find(token, 0, 15)) < 0:
        raise _meaningless(token)
    return [code % 5, EMPTY, EMPTY][: 1 + code // 5]


def _write_up_to_four(number: int, empty: int, is_last: bool) -> tuple[str, int]:
    covered = 2 if is_last else min(empty, 2)
    return _BASE_36[number + 5 * covered], covered


def _read_hexadecimal(token: str, body: LinkBody) -> list[int]:
    return [_number(body.take(2 + (token == "+")) if token in "-+" else token, 16)]


def _write_hexadecimal(number: int, empty: int, is_last: bool) -> tuple[str, int]:
    return f"{number:x}" if number < 16 else f"-{number:02x}" if number < 256 else f"+{number:03x}", 0


UP_TO_FOUR = CellCode(_BASE_36[16:], _read_up_to_four, _write_up_to_four)
"""A token also covers up to two empty cells after its number."""
DECIMAL = CellCode(_BASE_36[10:], lambda token, body: [_number(token, 10)], lambda number, *_: (str(number), 0))
HEXADECIMAL = CellCode(_BASE_36[16:], _read_hexadecimal, _write_hexadecimal)


def _neighbour_pairs(size: Size) -> tuple[list[tuple[Cell, Cell]], list[tuple[Cell, Cell]]]:
    """Left-right pairs, then up-down pairs, in the order in which borders are stored."""
    return (
        [(cell, Cell(cell.row, cell.col + 1)) for cell in size.cells if cell.col < size.cols],
        [(cell, Cell(cell.row + 1, cell.col)) for cell in size.cells if cell.row < size.rows],
    )


def regions_within(size: Size, borders: Sequence[Sequence[str]]) -> list[int]:
    """Each cell's region, from a 0 or a 1 for each left-right pair and each up-down pair."""
    walls = {
        pair for pairs, bits in zip(_neighbour_pairs(size), borders) for pair, bit in zip(pairs, bits) if bit == "1"
    }
    regions = patches(size.cells, lambda a, b: (a, b) not in walls and (b, a) not in walls)
    label = {cell: number for number, region in enumerate(regions) for cell in region}
    return [label[cell] for cell in size.cells]


def borders_of(size: Size, regions: Sequence[int]) -> list[str]:
    label = dict(zip(size.cells, regions))
    return ["".join("01"[label[a] != label[b]] for a, b in pairs) for pairs in _neighbour_pairs(size)]


def read_regions(size: Size, body: LinkBody) -> list[int]:
    lengths = (range(0, len(pairs), _BITS_A_CHARACTER) for pairs in _neighbour_pairs(size))
    return regions_within(size, ["".join(f"{_number(body.take(), 32):05b}" for _ in length) for length in lengths])


def write_regions(size: Size, regions: Sequence[int]) -> str:
    groups = (group for bits in borders_of(size, regions) for group in re.findall(".{1,5}", bits))
    return "".join(_BASE_36[int(group.ljust(_BITS_A_CHARACTER, "0"), 2)] for group in groups)
