"""Making a chart need long look-ahead, by small changes that keep it solvable."""

from collections.abc import Callable
from typing import TypeVar

from printer.core.bits import in_several
from printer.core.chart import EXPERT, HARD
from printer.core.dice import Dice
from printer.solving.deduction import deduce, settle
from printer.solving.logic import Logic, Marks
from printer.solving.lookahead import HARD_DEPTH, follow, refuted, without

T = TypeVar("T")

_CHANGES = 1000
_SLIP = 0.15
"""How much easier a change may make the chart, in sweeps."""
_DEEPEST = HARD_DEPTH + 8
_REACHES = (0, 2)
"""Marks further than each of these from a change are taken on trust in turn."""


def _completed(logic: Logic, known: Marks, right: Marks) -> Marks | None:
    """The answer, if the deepest look-ahead reaches it from these marks."""
    options = logic.options(known)
    while in_several(options := follow(logic, options, logic.board.size.area)[0]):
        if not (broken := refuted(logic, options, _DEEPEST, right=right)):
            return None
        options = without(options, list(broken))
    return options


def _depth_needed(logic: Logic, answer: Marks) -> float | None:
    """The longest look-ahead that a solver cannot avoid, plus a fraction that grows as such trials are fewer."""
    plain = settle(logic, logic.start, HARD)
    options, needed = logic.options(plain.marks), plain.effort / (plain.effort + logic.board.size.area)
    while in_several(options := follow(logic, options, logic.board.size.area)[0]):
        broken = refuted(logic, options, max(2, int(needed)), right=answer)
        if not (broken := broken or refuted(logic, options, _DEEPEST, right=answer)):
            return None
        depth = min(broken.values())
        needed = max(needed, depth + 1 / (1 + sum(sweeps == depth for sweeps in broken.values())))
        options = without(options, [guess for guess, sweeps in broken.items() if sweeps <= needed])
    return needed


def _answer_after(logic: Logic, before: Marks, changed: int) -> Marks | None:
    """Most changes give a second answer close by, which shows quickly when the rest is filled in."""
    right: Marks | None = tuple(cells & logic.playable & ~changed for cells in before)
    for reach in _REACHES:
        trusted = ~logic.board.around(changed, reach)
        right = right and _completed(logic, tuple(cells & trusted for cells in right), right)
    return right


def deepen(
    start: T, change: Callable[[T], tuple[T, int] | None], logic_of: Callable[[T], Logic], dice: Dice
) -> T | None:
    """Walk until the chart is expert. `change` also gives the cells that it may alter."""
    state, best, logic = start, 0.0, logic_of(start)
    answer = _completed(logic, logic.start, ())
    for _ in range(_CHANGES):
        if not (answer and (changed := change(state))):
            continue
        varied, logic = changed[0], logic_of(changed[0])
        if not (found := _answer_after(logic, answer, changed[1])) or (depth := _depth_needed(logic, found)) is None:
            continue
        if depth >= best - _SLIP * dice.fraction():
            state, best, answer = varied, depth, found
            if (
                best > HARD_DEPTH + 1
                and (deduction := deduce(logic)).level == EXPERT
                and not logic.unmarked(deduction.marks)
            ):
                return state
    return None
