"""Grades: run each level's techniques to a standstill, and see which level finishes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from printer.core.bits import in_several, union
from printer.core.chart import EASY, EXPERT, HARD, MEDIUM
from printer.solving.logic import Logic, Marks, Options, decided
from printer.solving.lookahead import EXPERT_DEPTH, HARD_DEPTH, agreed, assume, follow, refuted, without

_EFFORT_OF_A_PASS = (1, 4, 12, 30)
_FEWEST_TOGETHER = 6

_LOOKAHEAD_BUDGET = 60_000_000
"""Open cells times grid cells times depth, over all rounds. Past it a chart goes ungraded."""


class Deduction(NamedTuple):
    marks: Marks
    level: int
    """The hardest level that was called on."""
    effort: int


def settle(logic: Logic, marks: Marks, ceiling: int) -> Deduction:
    """Write all that follows without look-ahead, going back to easy techniques whenever they can move."""
    level = hardest = effort = 0
    while level <= ceiling:
        advanced = logic.advance(marks, level)
        if advanced != marks:
            marks = advanced
            effort += _EFFORT_OF_A_PASS[level]
            if level > hardest:
                hardest = level
            level = EASY
        elif level == ceiling or not logic.unmarked(marks):
            break
        else:
            level += 1
    return Deduction(marks, hardest, effort)


def settle_each(logics: Sequence[Logic]) -> Iterator[Deduction]:
    """Each chart as far as the medium techniques reach. A run of like charts shares one pass, which is far quicker."""
    for (kind, _), run in groupby(logics, lambda logic: (type(logic), logic.board)):
        alike = list(run)
        if len(alike) >= _FEWEST_TOGETHER and (wide := kind.joined(alike)):
            yield from _settle_together(wide, len(alike))
        else:
            yield from (settle(logic, logic.start, MEDIUM) for logic in alike)


def _settle_together(wide: Logic, copies: int) -> Iterator[Deduction]:
    """As `settle`, with each chart's effort and level kept as a number in its own lane of an integer."""
    board, top = wide.board, 8 * wide.board.lane_bytes - 1
    ones = board.repeat(1, copies)
    below_top = (ones << top) - ones
    marks, level, hardest, effort = wide.start, EASY, 0, 0
    while level <= MEDIUM:
        before, marks = union(marks), wide.advance(marks, level)
        # Adding all ones carries into a lane's top bit just when the lane has a new mark.
        moved = (union(marks) - before + below_top) >> top & ones
        effort += moved * _EFFORT_OF_A_PASS[level]
        hardest |= moved * level
        level = EASY if moved else level + 1
    apart = zip(*(board.split(cells, copies) for cells in marks))
    return map(Deduction, apart, board.split(hardest, copies), board.split(effort, copies))


def deduce(logic: Logic, ceiling: int = EXPERT, *, cases: bool = True, settled: Deduction | None = None) -> Deduction:
    """Go as far as the techniques up to `ceiling` reach, from the start or from what `settle_each` gave.

    On a chart with no answer the marks mean nothing, so a caller must check them against the rules.
    """
    marks, level, effort = settled or settle(logic, logic.start, min(ceiling, MEDIUM))
    if ceiling < HARD or not logic.unmarked(marks):
        return Deduction(marks, level, effort)
    level = HARD
    effort += logic.unmarked(marks).bit_count()
    options = logic.options(marks)
    budget = _LOOKAHEAD_BUDGET
    while budget > 0:
        options, broke = follow(logic, options, logic.board.size.area)
        open_cells = in_several(options).bit_count()
        if broke or not open_cells:
            break
        narrowed = _look_ahead(logic, options, level, cases)
        budget -= open_cells * logic.board.size.area * (HARD_DEPTH if level == HARD else EXPERT_DEPTH)
        if narrowed != options:
            options = narrowed
            effort += _EFFORT_OF_A_PASS[level]
        elif level < ceiling:
            level += 1
        else:
            break
    return Deduction(decided(options), level, effort)


def _look_ahead(logic: Logic, options: Options, level: int, cases: bool) -> Options:
    """Narrow the options by the cheapest means that narrows them at all."""
    depth = HARD_DEPTH if level == HARD else EXPERT_DEPTH
    if broken := refuted(logic, options, depth):
        return without(options, list(broken))
    marks = decided(options)
    if (settled := settle(logic, marks, HARD).marks) != marks:
        return tuple(cells & allowed for cells, allowed in zip(options, logic.options(settled)))
    if cases:
        for _, guess in agreed(logic, options, depth):
            return assume(options, guess)
    return options
