"""What every genre's composer shares: the request, symmetry, and taking clues away under deduction."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from printer.core.bits import Board, indexes, union
from printer.core.chart import EASY
from printer.core.dice import Dice
from printer.core.grid import Cell, Grid, Size
from printer.solving.deduction import deduce
from printer.solving.logic import Logic

SYMMETRIES = ("none", "half-turn", "mirror")
KEPT = "#"
"""A pattern's black cell."""

Twin = Callable[[int], int]
"""Gives the cells that a symmetry pairs with these."""


class Design(NamedTuple):
    """What a setter asks of a chart's looks."""

    symmetry: str = "none"
    pattern: Grid = ()
    """Cells to keep, in a grid of the chart's size."""
    stars: bool = True


class Scope(NamedTuple):
    """What a genre's composer can make."""

    least_side: int
    largest: Size
    """Either way round."""
    expert_sides: tuple[int, int]
    """An expert chart's area lies between those of squares with these sides."""
    choices: tuple[str, ...] = ()
    """The parts of a design, beyond symmetry, that mean something in this genre."""
    check: Callable[[Size, int, Design], None] = lambda size, level, design: None
    """Refuses a request that cannot be met, with the reason."""


class Brief(NamedTuple):
    size: Size
    level: int
    dice: Dice
    variety: float = 0.0
    """From 0 to 1: how far to trade good looks for novelty, once the handsomest charts are used up."""
    design: Design = Design()


@lru_cache(maxsize=32)
def twin_of(board: Board, symmetry: str) -> Twin | None:
    if symmetry == "none":
        return None
    (rows, cols), turned = board.size, symmetry == "half-turn"
    images = {
        board.index(cell): board.bit(Cell(rows + 1 - cell.row if turned else cell.row, cols + 1 - cell.col))
        for cell in board.size.cells
    }
    return lru_cache(maxsize=4096)(lambda cells: union(map(images.__getitem__, indexes(cells))))


def orbits(order: Sequence[int], twin: Twin | None) -> list[int]:
    """The cells at these indexes, each with its twin, once."""
    return list(dict.fromkeys(1 << index | (twin(1 << index) if twin else 0) for index in order))


def reaches(logic: Logic, level: int) -> bool:
    """Whether this level's techniques decide every cell. Skipping `cases` is quick, and errs on the safe side."""
    return level >= EASY and not logic.unmarked(deduce(logic, level, cases=False).marks)


def thin(solves: Callable[[int], bool], clues: int, order: Sequence[int], enough: int, *, batch: int = 1) -> int:
    """Take away each group of clues in turn while the chart is still solved, until only `enough` are left.

    Where most can go, trying a batch at once saves time. It shrinks when it fails.
    """
    at = 0
    while at < len(order) and (spare := clues.bit_count() - enough) > 0:
        some = order[at : at + max(1, min(batch, spare // 2))]
        fewer = clues & ~union(some)
        if fewer == clues or solves(fewer):
            clues, at = fewer, at + len(some)
        elif len(some) > 1:
            batch = len(some) // 2
        else:
            at += 1
    return clues


def harden(
    solves: Callable[[int], bool], too_easy: Callable[[int], bool], clues: int, order: Sequence[int]
) -> int | None:
    """Take clues away until the chart is no longer too easy. None if it stays so."""
    if not too_easy(clues):
        return clues
    for group in order:
        if group & clues:
            if too_easy(clues & ~group):
                clues &= ~group
            elif solves(clues & ~group):
                return clues & ~group
    return None
