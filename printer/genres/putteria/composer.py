"""Composing Putteria: plant an answer, then move chamber borders until the grade's techniques find it."""

import math
from collections import deque
from functools import partial

from printer.core.bits import Board, board_of, indexes
from printer.core.chart import EASY, EXPERT, GRADES, HARD, Chart
from printer.core.errors import fault
from printer.core.grid import Grid, Size
from printer.genres.putteria.builder import build
from printer.genres.putteria.chambers import EMPTY, NAME, STAR, chambers_of, numbered
from printer.genres.putteria.estimates import equal_runes_in_line, left_open
from printer.genres.putteria.floor_plans import FloorPlan, has_few_singles, plant, spare_singles, vary
from printer.genres.putteria.logic import PutteriaLogic
from printer.genres.putteria.starless import without_stars
from printer.genres.putteria.tangles import tangle
from printer.solving.composer import Brief, Design, Scope, harden, orbits, reaches, thin, twin_of
from printer.solving.deduction import settle

_STAR = (2.0, 3.5, 3.5)
_SINGLE, _DOUBLE, _OVERSIZE = 3, 0.5, 2
_MOST_DOUBLES = 0.2
_MOVES_A_CELL = 120
_HEAT = 2.0
_FOCUSED = 0.8
_OPEN_CELL = 0.5
_WON_BY_TRIALS = 8
_GRUDGE = 0.3
_GRUDGES = 20
_MOVES_A_GRUDGE = 100
_STARS_TRIED = 8
_LARGEST_WITHOUT_STARS = 100
_LEAST_BUILT = 49
"""A smaller grid has few plans without stars, so it is built in solving order only on request."""


def _check_design(size: Size, level: int, design: Design) -> None:
    if level == EXPERT and design != Design():
        raise fault("expert_needs_stars", genre=NAME, field="grade", fix={"grade": GRADES[HARD]})
    if design.stars:
        return
    if size.area > _LARGEST_WITHOUT_STARS:
        raise fault("needs_stars", size=size, genre=NAME, field="stars", fix={"stars": True})
    if design.symmetry != "none":
        raise fault("symmetry_needs_stars", field="stars", fix={"stars": True})


SCOPE = Scope(4, Size(14, 14), (8, 10), ("stars",), _check_design)


def compose(brief: Brief) -> Chart | None:
    board = board_of(brief.size)
    if brief.level == EXPERT:
        plan = tangle(board, brief.dice)
    elif brief.level > EASY and not brief.design.stars:
        plan = without_stars(board, brief.level, _to_win(brief), partial(_ugliness, brief=brief), brief.dice)
        plan = plan and _with_fewest_stars(board, plan, brief)
    elif plan := _anneal(board, brief):
        plan = _with_fewest_stars(board, plan, brief)
    if plan is None:
        return None
    label = {index: number for number, chamber in enumerate(plan.chambers) for index in indexes(chamber)}
    return Chart(NAME, board.grid([(plan.stars, STAR)], EMPTY), numbered(label[index] for index in sorted(label)))


def _with_fewest_stars(board: Board, plan: FloorPlan, brief: Brief) -> FloorPlan | None:
    chambers, level, dice = plan.chambers, brief.level, brief.dice

    def solves(stars: int) -> bool:
        return reaches(PutteriaLogic(board, chambers, stars), level)

    def too_easy(stars: int) -> bool:
        # Counting lines is a hard technique too, but a hard chart should need look-ahead.
        logic = PutteriaLogic(board, chambers, stars)
        return level > EASY and not logic.unmarked(settle(logic, logic.start, HARD if level == HARD else EASY).marks)

    # Every star that the grade can spare is taken away.
    order = orbits(dice.shuffled(indexes(plan.stars)), None)
    stars = harden(solves, too_easy, thin(solves, plan.stars, order, 0), order)
    return None if stars is None or not solves(stars) else plan._replace(stars=stars)


def _is_handsome(plan: FloorPlan, brief: Brief) -> bool:
    area = brief.size.area
    # Only stars can break a symmetry, so a symmetric chart is allowed more.
    share = 6 if brief.level == EASY or brief.design.symmetry != "none" else 12
    most_stars = area / share + max(0, area - 64) / 16 if brief.design.stars else 0
    return has_few_singles(plan) and plan.stars.bit_count() <= most_stars


def blemishes(chart: Chart, answer: Grid) -> float:
    """Lower is handsomer: few stars, few one-cell chambers, many different areas."""
    areas = [len(chamber) for chamber in chambers_of(chart)]
    return 2 * "".join(chart.givens).count(STAR) + areas.count(1) - len(set(areas))


def _ugliness(plan: FloorPlan, brief: Brief) -> float:
    areas = list(map(int.bit_count, plan.chambers))
    largest = 5 + min(brief.size) // 4
    return (
        _STAR[brief.level] * plan.stars.bit_count()
        + _SINGLE * spare_singles(areas)
        + _DOUBLE * max(0, areas.count(2) - _MOST_DOUBLES * len(areas))
        + _OVERSIZE * (sum(area - largest for area in areas if area > largest) if max(areas) > largest else 0)
    )


def _to_win(brief: Brief) -> int:
    """The grade's own techniques should win a good share of the cells, or the grade below will do."""
    return (0, brief.size.area // 6, _WON_BY_TRIALS)[brief.level]


def _anneal(board: Board, brief: Brief) -> FloorPlan | None:
    size, level, dice, _, design = brief
    twin = twin_of(board, design.symmetry)
    built = not design.stars or (not twin and _LEAST_BUILT <= size.area <= _LARGEST_WITHOUT_STARS)
    if (plan := build(board, dice) if built else plant(board, dice, twin)) is None:
        return None
    if built and level == EASY and has_few_singles(plan):
        return plan
    faults = equal_runes_in_line(board, plan)
    moves = _MOVES_A_CELL * size.area
    # A star is an easy way out, so borders get their chance first.
    stars_from = moves if not design.stars else 0 if twin else 0.3 * moves
    to_win, reward = _to_win(brief), (0, 0.7, 0.4)[level]
    # A built plan starts out solved, and would else stop while it is barely more than easy.
    enough = to_win if built else (0, size.area // 16, 1)[level]
    undecided, cost, focus = 0 if built else board.all, math.inf, board.all
    # Cells that stay undecided cost more for a while, which drives the search out of a rut.
    grudges: deque[int] = deque(maxlen=_GRUDGES)
    for move in range(moves):
        if move % _MOVES_A_GRUDGE == 0 and not faults:
            forgiven = grudges[0] if len(grudges) == _GRUDGES else 0
            grudges.append(undecided)
            cost += _GRUDGE * (undecided.bit_count() - (undecided & forgiven).bit_count())
        varied = vary(board, plan, 1 << dice.member(focus if dice.fraction() < _FOCUSED else board.all), dice, twin)
        if varied is None or varied == plan or (varied.stars > plan.stars and move < stars_from):
            continue
        if (varied_faults := equal_runes_in_line(board, varied)) > faults:
            continue
        if varied_faults:
            if varied_faults < faults or _ugliness(varied, brief) <= _ugliness(plan, brief) + 1:
                plan, faults = varied, varied_faults
            continue
        limit = cost + _HEAT * dice.fraction() * dice.fraction()
        if (varied_cost := _ugliness(varied, brief)) > limit:
            continue
        stalled, left = left_open(board, varied, level)
        won = (stalled ^ left).bit_count()
        varied_cost += _OPEN_CELL * left.bit_count() + reward * max(0, to_win - won)
        if varied_cost > limit:
            continue
        if (varied_cost := varied_cost + _GRUDGE * sum((left & cells).bit_count() for cells in grudges)) > limit:
            continue
        plan, faults, undecided, cost = varied, 0, left, varied_cost
        focus = left | board.beside(left) or board.all
        nearly = level == HARD and won and left.bit_count() <= size.area // 6
        if nearly and _is_handsome(plan, brief) and (starred := _starred(board, plan, brief)):
            return starred
        if not left and won >= enough and _is_handsome(plan, brief):
            return plan
    return None if faults or not design.stars else _starred(board, plan, brief)


def _starred(board: Board, plan: FloorPlan, brief: Brief) -> FloorPlan | None:
    """Stars finish what moving borders could not, each where it does most and leaves the grade something to win."""
    stalled, left = left_open(board, plan, brief.level)
    while left:
        choices = []
        for index in brief.dice.shuffled(indexes(left))[:_STARS_TRIED]:
            stalled, still = left_open(board, starred := plan._replace(stars=plan.stars | 1 << index), brief.level)
            if stalled != still or brief.level == EASY:
                choices.append((still.bit_count(), still, starred))
        if not choices:
            return None
        _, left, plan = min(choices)
    return plan if _is_handsome(plan, brief) else None
