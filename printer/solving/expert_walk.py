"""Making a chart need look-ahead, or longer look-ahead, by small changes that keep it solvable."""

from collections.abc import Callable
from typing import TypeVar

from printer.core.bits import in_several
from printer.core.chart import EXPERT, HARD
from printer.solving.composer import Brief
from printer.solving.deduction import deduce, settle
from printer.solving.logic import Logic, Marks
from printer.solving.lookahead import HARD_DEPTH, follow, refuted, without

T = TypeVar("T")

_CHANGES = 900
_SLIP = 0.15
"""How much easier a change may make the chart, in sweeps."""
_DEEPEST = HARD_DEPTH + 3
_REACH = 3
"""Marks further than this from a change are first taken on trust."""


def depth_needed(logic: Logic, known: Marks) -> tuple[float, Marks] | None:
    """The longest look-ahead that a solver cannot avoid, and the answer. None if look-ahead does not reach one.

    A fraction is added that grows as there are fewer such trials to find.
    """
    plain = settle(logic, known, HARD)
    options, needed = logic.options(plain.marks), plain.effort / (plain.effort + logic.board.size.area)
    while in_several(options := follow(logic, options, logic.board.size.area)[0]):
        if not (broken := refuted(logic, options, max(2, int(needed))) or refuted(logic, options, _DEEPEST)):
            return None
        depth = min(broken.values())
        needed = max(needed, depth + 1 / (1 + sum(sweeps == depth for sweeps in broken.values())))
        options = without(options, [guess for guess, sweeps in broken.items() if sweeps <= needed])
    return needed, options


def deepen(
    start: T, change: Callable[[T], tuple[T, int] | None], logic_of: Callable[[T], Logic], brief: Brief
) -> T | None:
    """Walk until the chart needs the look-ahead of its grade. `change` also gives the cells that it may alter."""
    state, best, answer = start, 0.0, logic_of(start).start
    for _ in range(_CHANGES):
        if (changed := change(state)) is None:
            continue
        (varied, near), logic = changed, logic_of(changed[0])
        for _ in range(_REACH):
            near |= logic.board.beside(near)
        # Most changes give a second answer close by, which shows quickly when the rest is filled in.
        if not depth_needed(logic, tuple(cells & logic.playable & ~near for cells in answer)):
            continue
        if (found := depth_needed(logic, logic.start)) and found[0] >= best - _SLIP * brief.dice.fraction():
            state, (best, answer) = varied, found
            if best > (HARD_DEPTH + 1 if brief.level == EXPERT else 1):
                deduction = deduce(logic)
                if deduction.level == brief.level and not logic.unmarked(deduction.marks):
                    return state
    return None
