"""A Putteria in the making: chambers with their runes planted, and small random changes to them."""

from collections.abc import Sequence
from typing import NamedTuple

from printer.core.bits import Board, indexes, union
from printer.core.dice import Dice
from printer.solving.composer import Twin

MOST_SINGLES, _FIRST_GRID = 0.12, 20
_CELLS_A_CHAMBER = 3.5


class FloorPlan(NamedTuple):
    chambers: list[int]
    runes: int
    stars: int


def spare_singles(areas: Sequence[int]) -> int:
    """One-cell chambers beyond those that look well. A child's first grid may have one to start from."""
    return max(0, areas.count(1) - max(int(MOST_SINGLES * len(areas)), sum(areas) <= _FIRST_GRID))


def has_few_singles(plan: FloorPlan) -> bool:
    return not spare_singles([*map(int.bit_count, plan.chambers)])


def plant(board: Board, dice: Dice, twin: Twin | None) -> FloorPlan | None:
    """Scatter seeds that do not touch, and let a chamber grow round each, and round its twin."""
    pair = twin or (lambda cells: cells)
    seeds, room = 0, board.all
    while room and seeds.bit_count() < board.size.area / _CELLS_A_CHAMBER:
        seed = 1 << dice.member(room)
        seeds |= seed | pair(seed)
        room &= ~(seeds | board.beside(seeds))
    chambers = [1 << index for index in indexes(seeds)]
    bare = board.all ^ seeds
    while bare:
        # The smaller of two grows, which keeps the areas close.
        grown = min(dice.pick(chambers), dice.pick(chambers), key=int.bit_count)
        if edge := board.beside(grown) & bare:
            cell = 1 << dice.member(edge)
            halves = {grown | cell, pair(grown | cell)}
            chambers = [each for each in chambers if each not in (grown, pair(grown))]
            chambers += [union(halves)] if cell == pair(cell) or grown == pair(grown) else sorted(halves)
            bare &= ~(cell | pair(cell))
    if not twin:
        return FloorPlan(chambers, seeds, 0)
    return (
        _with_runes(board, FloorPlan(chambers, 0, 0), chambers, dice)
        if all(_in_one_piece(board, each) for each in chambers)
        else None
    )


def _with_runes(board: Board, plan: FloorPlan, chambers: list[int], dice: Dice) -> FloorPlan | None:
    """Leave just one rune in each of these chambers."""
    runes = plan.runes
    for chamber in sorted(chambers, key=int.bit_count):
        if not (choices := chamber & runes or chamber & ~board.beside(runes)):
            return None
        runes = runes & ~chamber | 1 << dice.member(choices)
    return FloorPlan(plan.chambers, runes, plan.stars & ~runes)


def _in_one_piece(board: Board, cells: int) -> bool:
    return board.patch(cells & -cells, cells) == cells


def vary(board: Board, plan: FloorPlan, cell: int, dice: Dice, twin: Twin | None) -> FloorPlan | None:
    """One small change at this cell that keeps a rune in each chamber, no two touching, and any symmetry."""
    varied = _changed(board, plan, cell, dice)
    if not (twin and varied) or varied.chambers is plan.chambers:
        return varied
    new = [chamber for chamber in varied.chambers if chamber not in plan.chambers]
    if (opposite := twin(union(new))) & union(new):
        return None
    images = [twin(chamber) for chamber in new]
    chambers = [chamber for chamber in varied.chambers if not chamber & opposite] + images
    return _with_runes(board, varied._replace(chambers=chambers), images, dice)


def chamber_at(chambers: list[int], cell: int) -> int:
    for chamber in chambers:
        if chamber & cell:
            return chamber
    raise AssertionError("every cell is in a chamber")


def _changed(board: Board, plan: FloorPlan, cell: int, dice: Dice) -> FloorPlan | None:
    chambers, runes, stars = plan
    home = chamber_at(chambers, cell)
    roll = dice.fraction()
    if roll > 0.7 and not cell & runes:
        return _swap(board, plan, home, cell, dice)
    if not cell & runes and roll < 0.3:
        if roll < 0.08:
            return FloorPlan(chambers, runes, stars ^ cell)
        moved = runes & ~home
        return None if board.beside(cell) & moved else FloorPlan(chambers, moved | cell, stars & ~cell)
    if (cell & runes and home != cell) or not _in_one_piece(board, home ^ cell):
        return None
    others = chambers.copy()
    others.remove(home)
    if not cell & runes and roll < 0.4:
        return (
            None if board.beside(cell) & runes else FloorPlan([*others, home ^ cell, cell], runes | cell, stars & ~cell)
        )
    if not (outside := board.beside(cell) & ~home):
        return None
    next_door = 1 << dice.member(outside)
    others[others.index(chamber_at(others, next_door))] |= cell
    return FloorPlan(others if home == cell else [*others, home ^ cell], runes & ~cell, stars)


def _swap(board: Board, plan: FloorPlan, home: int, cell: int, dice: Dice) -> FloorPlan | None:
    """Trade this cell for another with the chamber next door, so that both keep their areas."""
    if not (outside := board.beside(cell) & ~home):
        return None
    next_door = 1 << dice.member(outside)
    other = chamber_at(plan.chambers, next_door)
    if not (offered := other & board.beside(home ^ cell) & ~plan.runes):
        return None
    traded = cell | 1 << dice.member(offered)
    if not (_in_one_piece(board, home ^ traded) and _in_one_piece(board, other ^ traded)):
        return None
    chambers = plan.chambers.copy()
    for chamber in (home, other):
        chambers[plan.chambers.index(chamber)] ^= traded
    return FloorPlan(chambers, plan.runes, plan.stars)
