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

_PLANS, _STARTS = 3, 12
"""A start soon shows its worth, so many short walks do better than one long one."""
_FIRST_MOVES_A_CELL, _MOVES_A_CELL = 80, 16
_CROWDING_HEAT = 0.3
_CROWDED_AREAS = (5, 6)
"""A guess in a smaller chamber tells too soon."""
_CROWD = 3
_EQUALS_IN_LINE, _SPARE_PLACE = 4, 0.9

_HEAT = 0.8
_LIFTS_A_STAR, _FORGETS = 0.8, 0.3
_REWARDS = ((0, 0.1), (2, 0.15), (3, 0.2), (HARD_DEPTH, 0.3))
"""Depths of look-ahead, each with the worth of a cell that it leaves open."""
_STEPS_A_CELL = (0.2, 0.4, 0.8, 1.4, 2.4)
"""A walk may go on for longer, the more of those depths have stalled on it."""
_MOST_STARS = 1 / 8
_STAR, _STAR_TOO_MANY = 0.5, 2
_REPAIRS, _SHIFTS_TRIED = 2, 1000


def tangle(board: Board, dice: Dice) -> FloorPlan | None:
    for _ in range(_PLANS):
        if (plan := plant(board, dice, None)) is None:
            continue
        for start in range(_STARTS):
            plan = _crowded(board, plan, (_MOVES_A_CELL if start else _FIRST_MOVES_A_CELL) * board.size.area, dice)
            crowd = max(map([*map(int.bit_count, plan.chambers)].count, _CROWDED_AREAS))
            # Depth comes far more often when they fill every row or column.
            is_fit = crowd >= min(board.size) and not equal_runes_in_line(board, plan)
            if is_fit and (deep := _deepened(board, plan, dice)):
                return deep
    return None


def _slackness(board: Board, plan: FloorPlan) -> float:
    """Lower with more equal chambers, and fewer of the small ones that give a solver a way in."""
    areas = [chamber.bit_count() for chamber in plan.chambers]
    crowding = sum(areas.count(area) ** 2 for area in _CROWDED_AREAS) / min(board.size)
    oversize = sum(area - _CROWDED_AREAS[-1] for area in areas if area > _CROWDED_AREAS[-1])
    return 2 * areas.count(1) + areas.count(2) + 2 * oversize - _CROWD * crowding


def _crowded(board: Board, plan: FloorPlan, moves: int, dice: Dice) -> FloorPlan:
    """No solver is asked here, so moves are cheap."""
    cost = math.inf
    for _ in range(moves):
        varied = vary(board, plan, 1 << dice.member(board.all), dice, None)
        if varied is None or varied.stars:
            continue
        limit = cost + dice.allowance(_CROWDING_HEAT)
        if (varied_cost := _slackness(board, varied)) > limit:
            continue
        if (varied_cost := varied_cost + _EQUALS_IN_LINE * equal_runes_in_line(board, varied)) > limit:
            continue
        if (varied_cost := varied_cost + _SPARE_PLACE * spare_places(board, varied).bit_count()) <= limit:
            plan, cost = varied, varied_cost
    return plan


def _deepened(board: Board, plan: FloorPlan, dice: Dice) -> FloorPlan | None:
    """Every plan on this walk can be solved, since depth that rests on a second answer goes when that answer does."""
    plan = plan._replace(stars=spare_places(board, plan))
    if (solvable := _repaired(board, plan, dice, board.size.area, math.inf)) is None:
        return None
    plan, cost, _ = solvable
    steps = deepest = lifted = 0
    while steps < _STEPS_A_CELL[deepest] * board.size.area:
        # To lift the same star again seldom helps.
        star = _any_of(plan.stars & ~lifted, dice) if plan.stars & ~lifted and dice.fraction() < _LIFTS_A_STAR else 0
        varied, lifted = plan._replace(stars=plan.stars ^ star) if star else _shifted(board, plan, dice), lifted | star
        if varied is None:
            return None
        if spare_places(board, varied):
            continue
        steps += 1
        if solvable := _repaired(board, varied, dice, _REPAIRS, cost + dice.allowance(_HEAT), star):
            plan, cost, stalls = solvable
            deepest, lifted = max(deepest, stalls), lifted * (dice.fraction() > _FORGETS)
            if stalls == len(_REWARDS) and _is_handsome(board, plan) and _is_expert(board, plan):
                return plan
    return None


def _shifted(board: Board, plan: FloorPlan, dice: Dice) -> FloorPlan | None:
    """With a border moved, and no plain second answer."""
    for _ in range(_SHIFTS_TRIED):
        varied = vary(board, plan, 1 << dice.member(board.all), dice, None)
        if (
            varied
            and varied.chambers is not plan.chambers
            and not (equal_runes_in_line(board, varied) or spare_places(board, varied))
        ):
            return varied
    return None


def _repaired(
    board: Board, plan: FloorPlan, dice: Dice, repairs: int, limit: float, lifted: int = 0
) -> tuple[FloorPlan, float, int] | None:
    """Add stars until look-ahead finishes. Gives the cost too, and how many of the rewarded depths stall."""
    slackness = _slackness(board, plan)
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
        plan = plan._replace(stars=plan.stars | _any_of(left & ~lifted or left, dice))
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
