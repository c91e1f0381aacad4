"""Expert Putteria: crowd the grid with equal chambers, then shift stars and borders until only long trials work.

A walk from an ordinary plan seldom gets past three sweeps. Long chains need many runes that compete for the same lines.
"""

import math

from printer.core.bits import Board, indexes
from printer.core.chart import EXPERT
from printer.core.dice import Dice
from printer.genres.putteria.estimates import equal_runes_in_line, spare_places
from printer.genres.putteria.floor_plans import FloorPlan, has_few_singles, plant, vary
from printer.genres.putteria.logic import PutteriaLogic
from printer.genres.putteria.probes import Probe
from printer.solving.deduction import deduce
from printer.solving.lookahead import EXPERT_DEPTH, HARD_DEPTH

_STARTS = 12
"""A start soon shows its worth, so many short walks do better than one long one."""
_CROWDING_MOVES_A_CELL = 120
_CROWDING_HEAT = 0.25
_CROWDED_AREAS = (4, 5)
_CROWD = 1.5
_LARGEST_AREA = 6
_EQUALS_IN_LINE, _SPARE_PLACE = 4, 0.9

_HEAT = 1.2
_LIFTS_A_STAR = 0.5
_REWARDS = ((0, 0.1), (2, 0.15), (3, 0.2), (HARD_DEPTH, 0.3))
"""Depths of look-ahead, each with the worth of a cell that it leaves open."""
_STEPS_A_CELL = (1, 1, 2, 6, 8)
"""A walk may go on for longer, the more of those depths have stalled on it."""
_MOST_STARS = 1 / 8
_STAR, _STAR_TOO_MANY = 0.5, 2
_REPAIRS = 2


def tangle(board: Board, dice: Dice) -> FloorPlan | None:
    for _ in range(_STARTS):
        if (plan := _crowded(board, dice)) and (plan := _deepened(board, plan, dice)):
            return plan
    return None


def _slackness(board: Board, plan: FloorPlan) -> float:
    """Lower with more equal chambers, and fewer of the small ones that give a solver a way in."""
    areas = [chamber.bit_count() for chamber in plan.chambers]
    crowding = sum(areas.count(area) ** 2 for area in _CROWDED_AREAS) / min(board.size)
    oversize = sum(area - _LARGEST_AREA for area in areas if area > _LARGEST_AREA)
    return 2 * areas.count(1) + areas.count(2) + 2 * oversize - _CROWD * crowding


def _allowance(heat: float, dice: Dice) -> float:
    """Mostly small, with `heat` as its mean. A logarithm would not round alike on every system."""
    return 8 * heat * dice.fraction() * dice.fraction() * dice.fraction()


def _crowded(board: Board, dice: Dice) -> FloorPlan | None:
    """No solver is asked here, so moves are cheap."""
    if (plan := plant(board, dice, None)) is None:
        return None
    cost = math.inf
    for _ in range(_CROWDING_MOVES_A_CELL * board.size.area):
        varied = vary(board, plan, 1 << dice.member(board.all), dice, None)
        if varied is None or varied.stars:
            continue
        limit = cost + _allowance(_CROWDING_HEAT, dice)
        varied_cost = _slackness(board, varied) + _EQUALS_IN_LINE * equal_runes_in_line(board, varied)
        if varied_cost > limit:
            continue
        if (varied_cost := varied_cost + _SPARE_PLACE * spare_places(board, varied).bit_count()) <= limit:
            plan, cost = varied, varied_cost
    return None if equal_runes_in_line(board, plan) else plan


def _deepened(board: Board, plan: FloorPlan, dice: Dice) -> FloorPlan | None:
    """Every plan on this walk can be solved, since depth that rests on a second answer goes when that answer does."""
    if (solvable := _repaired(board, plan, dice, board.size.area, math.inf)) is None:
        return None
    plan, cost, _ = solvable
    steps, deepest = 0, 0
    while steps < _STEPS_A_CELL[deepest] * board.size.area:
        steps += 1
        if solvable := _repaired(board, _stepped(board, plan, dice), dice, _REPAIRS, cost + _allowance(_HEAT, dice)):
            plan, cost, stalls = solvable
            deepest = max(deepest, stalls)
            if stalls == len(_REWARDS) and _is_handsome(board, plan) and _is_expert(board, plan):
                return plan
    return None


def _stepped(board: Board, plan: FloorPlan, dice: Dice) -> FloorPlan:
    while True:
        if plan.stars and dice.fraction() < _LIFTS_A_STAR:
            return plan._replace(stars=plan.stars ^ _any_of(plan.stars, dice))
        varied = vary(board, plan, 1 << dice.member(board.all), dice, None)
        if varied and varied != plan and not equal_runes_in_line(board, varied):
            return varied


def _repaired(
    board: Board, plan: FloorPlan, dice: Dice, repairs: int, limit: float
) -> tuple[FloorPlan, float, int] | None:
    """Add stars until look-ahead finishes. Gives the cost too, and how many of the rewarded depths stall."""
    plan, slackness = plan._replace(stars=plan.stars | spare_places(board, plan)), _slackness(board, plan)
    for _ in range(repairs + 1):
        stars, probe = plan.stars.bit_count(), Probe(board, plan)
        cost = slackness + _STAR * stars + _STAR_TOO_MANY * max(0, stars - int(_MOST_STARS * board.size.area))
        stalls, to_come = 0, sum(reward for _, reward in _REWARDS)
        for depth, reward in _REWARDS:
            open_cells = probe.left_open(depth).bit_count()
            # Deeper trials leave no more cells open than these do.
            if cost - to_come * open_cells > limit:
                return None
            cost, to_come = cost - reward * open_cells, to_come - reward
            stalls += open_cells > 0
        if not (left := probe.left_open(EXPERT_DEPTH)):
            return plan, cost, stalls
        plan = plan._replace(stars=plan.stars | _any_of(left, dice))
    return None


def _any_of(cells: int, dice: Dice) -> int:
    """Evenly, which `Dice.member` is not among scattered cells."""
    return 1 << dice.pick(list(indexes(cells)))


def _is_handsome(board: Board, plan: FloorPlan) -> bool:
    return has_few_singles(plan) and plan.stars.bit_count() <= _MOST_STARS * board.size.area


def _is_expert(board: Board, plan: FloorPlan) -> bool:
    logic = PutteriaLogic(board, plan.chambers, plan.stars)
    deduction = deduce(logic)
    return deduction.level == EXPERT and not logic.unmarked(deduction.marks)
