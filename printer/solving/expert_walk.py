"""Making a chart need long look-ahead, by small changes that keep it solvable."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from printer.core.bits import in_several
from printer.core.chart import EXPERT, HARD
from printer.core.dice import Dice
from printer.solving.deduction import deduce, settle
from printer.solving.logic import Logic, Marks
from printer.solving.lookahead import HARD_DEPTH, follow, refuted, without

T = TypeVar("T")

_SLIP = 1.4
"""How much easier a change may make the chart, in sweeps."""
_DEEPEST = HARD_DEPTH + 8
_STAGES = ((0, 1), (2, 3), (4, 4))
"""Marks further than some reach from a change are taken on trust, and those nearer sought to some depth."""
_SAME_WITHIN = 2


class Walk(NamedTuple, Generic[T]):
    start: T
    change: Callable[[T], tuple[T, int] | None]
    """It also gives the cells that it may have altered."""
    logic_of: Callable[[T], Logic]
    layers_of: Callable[[T], tuple[int, ...]]
    """Sets of cells that tell one state from another."""
    length: int


def _completed(logic: Logic, known: Marks, right: Marks, depth: int) -> Marks | None:
    """The answer, if look-ahead reaches it from these marks."""
    options = logic.options(known)
    while in_several(options := follow(logic, options, logic.board.size.area)[0]):
        if not (broken := refuted(logic, options, depth, right=right)):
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
    for reach, depth in _STAGES:
        trusted = ~logic.board.around(changed, reach)
        right = right and _completed(logic, tuple(cells & trusted for cells in right), right, depth)
    return right


def deepen(walk: Walk[T], dice: Dice) -> T | None:
    """Walk until the chart is expert."""
    state, best, logic = walk.start, 0.0, walk.logic_of(walk.start)
    if not (answer := _completed(logic, logic.start, (), _DEEPEST)):
        return None
    # A change that failed will fail again while all round it stays the same.
    failed: set[tuple[int, ...]] = set()
    for _ in range(walk.length):
        if not (changed := walk.change(state)):
            continue
        varied, cells = changed
        near = logic.board.around(cells, _SAME_WITHIN)
        if (sight := (cells, *(layer & near for layer in walk.layers_of(varied)))) in failed:
            continue
        logic = walk.logic_of(varied)
        if not (found := _answer_after(logic, answer, cells)) or (depth := _depth_needed(logic, found)) is None:
            failed.add(sight)
        elif depth >= best - _SLIP * dice.fraction():
            state, best, answer = varied, depth, found
            if best > HARD_DEPTH + 1 and _is_expert(logic):
                return state
    return None


def _is_expert(logic: Logic) -> bool:
    deduction = deduce(logic)
    return deduction.level == EXPERT and not logic.unmarked(deduction.marks)
