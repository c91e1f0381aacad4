"""Composing Putteria: plant an answer, then move chamber borders until the grade's techniques find it."""

import math
from collections import deque
from functools import lru_cache

from printer.core.bits import Board, board_of, indexes, union
from printer.core.chart import EASY, EXPERT, HARD, MEDIUM, Chart
from printer.core.errors import InputError
from printer.core.grid import Grid, Size
from printer.genres.putteria.chambers import EMPTY, NAME, STAR, chambers_of, numbered
from printer.genres.putteria.floor_plans import Plan, plant, vary
from printer.genres.putteria.logic import PutteriaLogic, clashing_with_all, equals_of
from printer.solving.composing import Brief, Design, Scope, harden, orbits, reaches, thin, twin_of
from printer.solving.deepening import deepen
from printer.solving.grading import settle

_STAR = (2.0, 3.5, 3.5, 3.5)
_MOST_SINGLES = 0.12
_SINGLE, _DOUBLE, _OVERSIZE = 3, 0.5, 2
_MOST_DOUBLES = 0.2
_MOVES_A_CELL = 120
_MOVES_A_CELL_WITHOUT_STARS = 400
_HEAT = 2.0
_WON_BY_TRIALS = 8
_GRUDGE = 0.3
_GRUDGES = 20
_MOVES_A_GRUDGE = 100
_STARS_TRIED = 8
_PROBED_CHAMBERS = 12
"""Trials are slow, so the score makes them only when this few chambers are left."""
_LARGEST_WITHOUT_STARS = 100


def _check_design(size: Size, level: int, design: Design) -> None:
    if design.stars:
        return
    if size.area > _LARGEST_WITHOUT_STARS:
        raise InputError(f"a {size} {NAME} needs stars", "Use at most 10x10, or allow stars")
    if design.symmetry != "none":
        cause = "with symmetric borders and no stars, an answer's own reflection would be a second answer"
        raise InputError(cause, "Allow stars, or use no symmetry")


SCOPE = Scope(5, Size(14, 14), (7, 10), ("stars",), _check_design)


def compose(brief: Brief) -> Chart | None:
    board, level, dice = board_of(brief.size), min(brief.level, HARD), brief.dice
    if (plan := _anneal(board, brief._replace(level=level))) is None:
        return None
    chambers = plan.chambers

    def solves(stars: int) -> bool:
        return reaches(PutteriaLogic(board, chambers, stars), level)

    def too_easy(stars: int) -> bool:
        # Counting lines is a hard technique too, but a hard chart should need look-ahead.
        logic = PutteriaLogic(board, chambers, stars)
        return level > EASY and not logic.unmarked(settle(logic, logic.start, HARD if level == HARD else EASY).marks)

    # Every star that the grade can spare is taken away.
    order = orbits(dice.shuffled(indexes(plan.stars)), None)
    stars = harden(solves, too_easy, thin(solves, plan.stars, order, 0), order)
    if stars is None or not solves(stars):
        return None
    plan = plan._replace(stars=stars)
    if brief.level == EXPERT and (plan := _deepened(board, plan, brief)) is None:
        return None
    label = {index: number for number, chamber in enumerate(plan.chambers) for index in indexes(chamber)}
    return Chart(NAME, board.grid([(plan.stars, STAR)], EMPTY), numbered(label[index] for index in sorted(label)))


def _is_handsome(plan: Plan, brief: Brief) -> bool:
    area, singles = brief.size.area, sum(chamber.bit_count() == 1 for chamber in plan.chambers)
    # Only stars can break a symmetry, so a symmetric chart is allowed more.
    share = 6 if brief.level == EASY or brief.design.symmetry != "none" else 12
    most_stars = area / share + max(0, area - 64) / 16 if brief.design.stars else 0
    return singles <= _MOST_SINGLES * len(plan.chambers) and plan.stars.bit_count() <= most_stars


def _deepened(board: Board, plan: Plan, brief: Brief) -> Plan | None:
    twin, dice = twin_of(board, brief.design.symmetry), brief.dice

    most = _ugliness(plan, brief) + 1

    def changed(plan: Plan) -> tuple[Plan, int] | None:
        for _ in range(board.size.area):
            varied = vary(board, plan, 1 << dice.member(board.all), dice, twin)
            if not varied or _equal_runes_in_line(board, varied):
                continue
            if _is_handsome(varied, brief) and _ugliness(varied, brief) <= most:
                moved = union(set(varied.chambers) ^ set(plan.chambers)) | varied.runes ^ plan.runes
                return varied, moved | varied.stars ^ plan.stars
        return None

    return deepen(plan, changed, lambda plan: PutteriaLogic(board, plan.chambers, plan.stars), brief)


def blemishes(chart: Chart, answer: Grid) -> float:
    """Lower is handsomer: few stars, few one-cell chambers, many different areas."""
    areas = [len(chamber) for chamber in chambers_of(chart)]
    return 2 * "".join(chart.givens).count(STAR) + areas.count(1) - len(set(areas))


def _ugliness(plan: Plan, brief: Brief) -> float:
    areas = [chamber.bit_count() for chamber in plan.chambers]
    largest = 5 + min(brief.size) // 4
    return (
        _STAR[brief.level] * plan.stars.bit_count()
        + _SINGLE * max(0, areas.count(1) - int(_MOST_SINGLES * len(areas)))
        + _DOUBLE * max(0, areas.count(2) - _MOST_DOUBLES * len(areas))
        + _OVERSIZE * sum(area - largest for area in areas if area > largest)
    )


def _equal_runes_in_line(board: Board, plan: Plan) -> int:
    lines = set()
    for chamber in plan.chambers:
        row, col = divmod((chamber & plan.runes).bit_length() - 1, board.stride)
        area = chamber.bit_count()
        lines.add((area, row))
        lines.add((-area, col))
    return 2 * len(plan.chambers) - len(lines)


def _undecided(board: Board, plan: Plan, level: int) -> tuple[int, int]:
    """The wrong cells that the level below leaves open, and those that this level does.

    This is only a quick score to steer by: grading has the last word.
    """
    equals = equals_of(plan.chambers)

    def cross_out(free: int, chambers: list[int], most_left: int, rounds: int = 999) -> tuple[int, list[int]]:
        for _ in range(rounds):
            before, waiting = free, []
            for chamber in chambers:
                left = chamber & free
                count = left.bit_count()
                if count > 1:
                    waiting.append(chamber)
                elif not count:
                    return 0, []
                if count <= most_left:
                    free &= ~clashing_with_all(board, left, equals[chamber.bit_count()]) | chamber
            chambers = waiting
            if free == before:
                break
        return free, chambers

    below = board.all ^ plan.stars
    free, waiting = cross_out(below, plan.chambers, 4 if level == HARD else 1)
    if level != EASY:
        below = free
    if level == MEDIUM:
        free, waiting = cross_out(free, waiting, 4)
    elif level == HARD:
        while cells := _paired_off(board, waiting, free, equals):
            free, waiting = cross_out(free ^ cells, waiting, 4)
        below = free
        for chamber in waiting if len(waiting) <= _PROBED_CHAMBERS else ():
            for index in indexes(chamber & free & ~plan.runes):
                if free >> index & 1 and not cross_out(free & ~chamber | 1 << index, waiting, 4, 4)[0]:
                    free = cross_out(free ^ 1 << index, waiting, 4)[0]
    return below ^ plan.runes, free ^ plan.runes


@lru_cache(maxsize=1 << 14)
def _two_lines(board: Board, cells: int) -> tuple[int, ...]:
    """The two rows, or two columns, or both, that hold all these cells."""
    spans = ([line for line in lines if line & cells] for lines in (board.rows, board.columns))
    return tuple(union(span) for span in spans if len(span) == 2)


def _paired_off(board: Board, chambers: list[int], free: int, equals: dict[int, int]) -> int:
    """The cells that two equal chambers within two lines take from the others."""
    first: dict[tuple[int, int], int] = {}
    cells = 0
    for chamber in chambers:
        area = chamber.bit_count()
        for lines in _two_lines(board, chamber & free):
            if (other := first.setdefault((area, lines), chamber)) != chamber:
                cells |= lines & equals[area] & ~(chamber | other)
    return cells & free


def _anneal(board: Board, brief: Brief) -> Plan | None:
    size, level, dice, _, design = brief
    twin = twin_of(board, design.symmetry)
    if (plan := plant(board, dice, twin)) is None:
        return None
    faults = _equal_runes_in_line(board, plan)
    moves = (_MOVES_A_CELL if design.stars else _MOVES_A_CELL_WITHOUT_STARS) * size.area
    # A star is an easy way out, so borders get their chance first.
    stars_from = moves if not design.stars else 0 if twin else 0.3 * moves
    # The grade's own techniques should win a good share of the cells, or the grade below will do.
    to_win, reward = (0, size.area // 6, _WON_BY_TRIALS)[level], (0, 0.7, 0.4)[level]
    undecided, cost, focus = board.all, math.inf, board.all
    # Cells that stay undecided cost more for a while, which drives the search out of a rut.
    grudges: deque[int] = deque(maxlen=_GRUDGES)
    for move in range(moves):
        if move % _MOVES_A_GRUDGE == 0 and not faults:
            forgiven = grudges[0] if len(grudges) == _GRUDGES else 0
            grudges.append(undecided)
            cost += _GRUDGE * (undecided.bit_count() - (undecided & forgiven).bit_count())
        varied = vary(board, plan, 1 << dice.member(focus if dice.fraction() < 0.8 else board.all), dice, twin)
        if varied is None or varied == plan or (varied.stars > plan.stars and move < stars_from):
            continue
        if (varied_faults := _equal_runes_in_line(board, varied)) > faults:
            continue
        if varied_faults:
            if varied_faults < faults or _ugliness(varied, brief) <= _ugliness(plan, brief) + 1:
                plan, faults = varied, varied_faults
            continue
        limit = cost + _HEAT * dice.fraction() * dice.fraction()
        if (varied_cost := _ugliness(varied, brief)) > limit:
            continue
        stalled, left = _undecided(board, varied, level)
        won = (stalled ^ left).bit_count()
        varied_cost += 0.5 * left.bit_count() + reward * max(0, to_win - won)
        varied_cost += _GRUDGE * sum((left & cells).bit_count() for cells in grudges)
        if varied_cost > limit:
            continue
        plan, faults, undecided, cost = varied, 0, left, varied_cost
        focus = left | board.beside(left) or board.all
        nearly = level == HARD and design.stars and won and left.bit_count() <= size.area // 6
        if nearly and _is_handsome(plan, brief) and (starred := _starred(board, plan, brief)):
            return starred
        if not left and won >= min(to_win, size.area // 16) and _is_handsome(plan, brief):
            return plan
    return None if faults or not design.stars else _starred(board, plan, brief)


def _starred(board: Board, plan: Plan, brief: Brief) -> Plan | None:
    """Stars finish what moving borders could not, each where it does most and leaves the grade something to win."""
    stalled, left = _undecided(board, plan, brief.level)
    while left:
        choices = []
        for index in brief.dice.shuffled(indexes(left))[:_STARS_TRIED]:
            stalled, still = _undecided(board, starred := plan._replace(stars=plan.stars | 1 << index), brief.level)
            if stalled != still or brief.level == EASY:
                choices.append((still.bit_count(), still, starred))
        if not choices:
            return None
        _, left, plan = min(choices)
    return plan if _is_handsome(plan, brief) else None
