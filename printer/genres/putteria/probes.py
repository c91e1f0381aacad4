"""Quick look-ahead, to any depth, on a floor plan whose answer is known. Grading has the last word."""

from printer.core.bits import Board, indexes
from printer.core.chart import HARD
from printer.genres.putteria.floor_plans import FloorPlan, chamber_at
from printer.genres.putteria.logic import PutteriaLogic, equals_of, shared_reach
from printer.solving.lookahead import EXPERT_DEPTH, HARD_DEPTH

_MANY_WAITING = 8
"""Fewer chambers than this are stuck on a second answer, which the slower techniques cannot help."""


class _Spared(dict[int, int]):
    """For the free cells of one chamber, the cells that they do not cross out. A chamber with none spares none."""

    def __init__(self, board: Board, chambers: list[int]) -> None:
        self._board, self._chambers, self.equals = board, chambers, equals_of(chambers)
        self[0] = 0

    def __missing__(self, left: int) -> int:
        chamber = chamber_at(self._chambers, left)
        touching, seeing = shared_reach(self._board, left)
        spared = self[left] = ~(touching | seeing & self.equals[chamber.bit_count()]) | chamber
        return spared


class Probe:
    """One solve, which each call takes further, so ask for the shallowest depth first."""

    def __init__(self, board: Board, plan: FloorPlan) -> None:
        self._board, self._runes, self._waiting = board, plan.runes, plan.chambers
        self._spared = _Spared(board, plan.chambers)
        self._counted = 0
        self._narrow(board.all ^ plan.stars)

    def left_open(self, depth: int) -> int:
        """The wrong cells that are left open by counting lines, and by look-ahead of up to this many sweeps."""
        before = 0
        while depth and self._waiting and self._free != before:
            before = self._free
            self._try_each(depth)
            if self._free == before and len(self._waiting) >= _MANY_WAITING:
                self._count_lines()
                if self._free == before and depth == HARD_DEPTH:
                    self._split_cases(depth)
        return self._free ^ self._runes

    def _count_lines(self) -> None:
        if self._counted != self._free:
            self._counted = self._free
            logic = PutteriaLogic(self._board, self._waiting, self._board.all ^ self._free)
            if empty := logic.advance(logic.start, HARD)[0]:
                self._narrow(self._free ^ empty)

    def _split_cases(self, depth: int) -> None:
        free = self._free
        for chamber in self._waiting:
            for index in indexes(chamber & free):
                cell = 1 << index
                either = self._follow(free & ~chamber | cell, depth)[0] | self._follow(free ^ cell, depth)[0]
                if either != free:
                    self._narrow(either)
                    return

    def _narrow(self, free: int) -> None:
        self._free, _ = self._follow(free, EXPERT_DEPTH)
        wrong = self._free ^ self._runes
        self._waiting = [chamber for chamber in self._waiting if chamber & wrong]
        # A trial that has come to rest need not be made again, at any depth, until something else is crossed out.
        self._worth_trying = wrong

    def _try_each(self, depth: int) -> None:
        for chamber in self._waiting:
            for index in indexes(chamber & self._worth_trying):
                if (cell := 1 << index) & self._free:
                    outcome, at_rest = self._follow(self._free & ~chamber | cell, depth)
                    if not outcome:
                        self._narrow(self._free ^ cell)
                    elif at_rest:
                        self._worth_trying &= ~cell

    def _follow(self, free: int, depth: int) -> tuple[int, bool]:
        """The cells still free after these sweeps, or none if a rule breaks, and whether more would change nothing."""
        spared, waiting, before = self._spared, self._waiting, free
        for _ in range(depth):
            before = free
            for chamber in waiting:
                free &= spared[chamber & before]
            if free == before or not free:
                return free, True
        # The grader sees an emptied chamber a sweep later, but at once if it had been down to its rune.
        for chamber in waiting:
            if not chamber & free and (chamber & before).bit_count() == 1:
                return 0, True
        return free, False
