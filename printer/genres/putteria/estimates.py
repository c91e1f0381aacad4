"""Quick scores that steer the composer. Grading has the last word."""

from functools import cache, lru_cache

from printer.core.bits import Board, indexes, union
from printer.core.chart import EASY, HARD, MEDIUM
from printer.genres.putteria.floor_plans import FloorPlan
from printer.genres.putteria.logic import equals_of, shared_reach

_PROBED_CHAMBERS = 30
"""Trials are slow, so they are made only when this few chambers are left."""
_Waiting = list[tuple[int, int, int]]
"""Chambers without a rune: each one's cells, its equals' cells, and what was free in it when last looked at."""


def equal_runes_in_line(board: Board, plan: FloorPlan) -> int:
    lines, runes, taken, span = _lines(board), plan.runes, 0, sum(board.size)
    for chamber in plan.chambers:
        taken |= lines[chamber & runes] << span * chamber.bit_count()
    return 2 * len(plan.chambers) - taken.bit_count()


def spare_places(board: Board, plan: FloorPlan) -> int:
    """The cells to which one rune could move while the others stay, each of them a second answer."""
    equals, free = equals_of(plan.chambers), board.all ^ plan.stars
    for chamber in plan.chambers:
        touching, seeing = shared_reach(board, chamber & plan.runes)
        free &= ~(touching | seeing & equals[chamber.bit_count()]) | chamber
    return free & ~plan.runes


@cache
def _lines(board: Board) -> dict[int, int]:
    """For each cell, a bit for its row and one for its column."""
    return {board.bit(cell): 1 << cell.row - 1 | 1 << board.size.rows + cell.col - 1 for cell in board.size.cells}


class _Spared(dict[int, tuple[int, int]]):
    """For a chamber's free cells: the cells that do not touch them all, and of those, the ones that see them all."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __missing__(self, left: int) -> tuple[int, int]:
        if len(self) > 1 << 15:
            self.clear()
        touching, seeing = shared_reach(self._board, left)
        found = self[left] = self._board.all ^ touching, seeing ^ touching
        return found


_spared_by = lru_cache(maxsize=4)(_Spared)


def left_open(board: Board, plan: FloorPlan, level: int) -> tuple[int, int]:
    """The wrong cells that the level below leaves open, and those that this level does."""
    equals, spared_by = equals_of(plan.chambers), _spared_by(board)

    def cross_out(free: int, chambers: _Waiting, most_left: int, rounds: int = 999) -> tuple[int, _Waiting]:
        for _ in range(rounds):
            before, waiting = free, []
            for entry in chambers:
                left = entry[0] & free
                if left == entry[2]:
                    waiting.append(entry)
                    continue
                if not left:
                    return 0, []
                chamber, alike, _ = entry
                if (count := left.bit_count()) <= most_left:
                    apart, seeing = spared_by[left]
                    free &= apart ^ seeing & alike | chamber
                if count > 1:
                    waiting.append((chamber, alike, left if count <= most_left else -1))
            chambers = waiting
            if free == before:
                break
        return free, chambers

    below, waiting = board.all ^ plan.stars, [(each, equals[each.bit_count()], -1) for each in plan.chambers]
    free, waiting = cross_out(below, waiting, 4 if level == HARD else 1)
    if level != EASY:
        below = free
    if level == MEDIUM:
        free, waiting = cross_out(free, waiting, 4)
    elif level == HARD:
        while cells := _paired_off(board, waiting, free):
            free, waiting = cross_out(free ^ cells, waiting, 4)
        below = free
        for chamber, _, _ in waiting if len(waiting) <= _PROBED_CHAMBERS else ():
            for index in indexes(chamber & free & ~plan.runes):
                if free >> index & 1 and not cross_out(free & ~chamber | 1 << index, waiting, 4, 4)[0]:
                    free = cross_out(free ^ 1 << index, waiting, 4)[0]
    return below ^ plan.runes, free ^ plan.runes


@lru_cache(maxsize=1 << 14)
def _two_lines(board: Board, cells: int) -> tuple[int, ...]:
    """The two rows, or two columns, or both, that hold all these cells."""
    spans = ([line for line in lines if line & cells] for lines in (board.rows, board.columns))
    return tuple(union(span) for span in spans if len(span) == 2)


def _paired_off(board: Board, chambers: _Waiting, free: int) -> int:
    """The cells that two equal chambers within two lines take from the others."""
    first: dict[tuple[int, int], int] = {}
    cells = 0
    for chamber, alike, _ in chambers:
        for lines in _two_lines(board, chamber & free):
            if (other := first.setdefault((alike, lines), chamber)) != chamber:
                cells |= lines & alike & ~(chamber | other)
    return cells & free
