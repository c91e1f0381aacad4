"""What every genre's composer shares: the request, and taking clues away under deduction."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from printer.core.chart import EASY
from printer.core.dice import Dice
from printer.core.grid import Size
from printer.solving.grading import deduce
from printer.solving.logic import Logic


class Brief(NamedTuple):
    size: Size
    level: int
    dice: Dice
    variety: float = 0.0
    """From 0 to 1: how far to trade good looks for novelty, once the handsomest charts are used up."""


def reaches(logic: Logic, level: int) -> bool:
    """Whether this level's techniques decide every cell. Skipping `cases` is quick, and errs on the safe side."""
    return level >= EASY and not logic.unmarked(deduce(logic, level, cases=False).marks)


def thin(logic_of: Callable[[int], Logic], clues: int, order: Iterable[int], level: int, enough: int) -> int | None:
    """Take clues away while the level still solves the chart, down to `enough`, and further if the
    level below solves it too. Returns the clues that stay, or None if the chart stays too easy."""
    too_easy = reaches(logic_of(clues), level - 1)
    for index in order:
        if clues.bit_count() <= enough and not too_easy:
            break
        logic = logic_of(clues ^ 1 << index)
        still_too_easy = too_easy and reaches(logic, level - 1)
        if still_too_easy or reaches(logic, level):
            clues ^= 1 << index
            too_easy = still_too_easy
    return None if too_easy else clues
