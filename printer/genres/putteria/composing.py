"""Composing Putteria: plant an answer, then move chamber borders until the grade's techniques find it."""

from functools import lru_cache
from typing import NamedTuple

from printer.core.bits import Board, board_of, indexes, union
from printer.core.chart import EASY, HARD, MEDIUM, Chart
from printer.core.dice import Dice
from printer.core.grid import Grid
from printer.genres.putteria.chambers import EMPTY, NAME, STAR, chambers_of, numbered
from printer.genres.putteria.logic import PutteriaLogic, clashing_with_all, equals_of
from printer.solving.composing import Brief, reaches, thin

_STAR = (2.0, 3.5, 3.5)
_SINGLE_SHARE = (0.25, 0.18, 0.15)
_CELLS_A_CHAMBER = 3.0
_MOVES_A_CELL = 120
_PROBED_CHAMBERS = 6
"""Trials are slow, so the score makes them only when this few chambers are left."""


class Plan(NamedTuple):
    chambers: list[int]
    runes: int
    stars: int


def compose(brief: Brief) -> Chart | None:
    board, level, dice = board_of(brief.size), brief.level, brief.dice
    if (plan := _anneal(board, brief)) is None:
        return None
    # Stars finish what moving borders could not; then every star that the grade can spare is taken away.
    while not _solves(board, plan, level):
        undecided = _undecided(board, plan, level)[1]
        if not undecided:
            return None
        plan = plan._replace(stars=plan.stars | 1 << dice.member(undecided))
    chambers = plan.chambers
    order = dice.shuffled(indexes(plan.stars))
    stars = thin(lambda kept: PutteriaLogic(board, chambers, kept), plan.stars, order, level, 0)
    most_stars = brief.size.area / (6 if level == EASY else 12) + max(0, brief.size.area - 64) / 16
    if stars is None or stars.bit_count() > most_stars:
        return None
    label = {index: number for number, chamber in enumerate(chambers) for index in indexes(chamber)}
    return Chart(NAME, board.grid([(stars, STAR)], EMPTY), numbered(label[index] for index in sorted(label)))


def blemishes(chart: Chart, answer: Grid) -> float:
    """Lower is handsomer: few stars, few one-cell chambers, many different areas."""
    areas = [len(chamber) for chamber in chambers_of(chart)]
    return 2 * "".join(chart.givens).count(STAR) + areas.count(1) - len(set(areas))


def _ugliness(plan: Plan, brief: Brief) -> float:
    areas = [chamber.bit_count() for chamber in plan.chambers]
    largest = 4 + min(brief.size) // 3
    return (
        _STAR[brief.level] * plan.stars.bit_count()
        + 3 * max(0, areas.count(1) - _SINGLE_SHARE[brief.level] * len(areas))
        + 2 * sum(area - largest for area in areas if area > largest)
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
        for chamber in waiting if len(waiting) <= _PROBED_CHAMBERS else ():
            for index in indexes(chamber & free & ~plan.runes):
                if free >> index & 1 and not cross_out(free & ~chamber | 1 << index, waiting, 4, 3)[0]:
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


def _plant(board: Board, dice: Dice) -> Plan:
    """Scatter runes that do not touch, and let a chamber grow round each."""
    runes, room = 0, board.all
    while room and runes.bit_count() < board.size.area / _CELLS_A_CHAMBER:
        rune = 1 << dice.member(room)
        runes |= rune
        room &= ~(rune | board.beside(rune))
    chambers = [1 << index for index in indexes(runes)]
    bare = board.all ^ runes
    while bare:
        at = dice.below(len(chambers))
        if edge := board.beside(chambers[at]) & bare:
            cell = 1 << dice.member(edge)
            chambers[at] |= cell
            bare ^= cell
    return Plan(chambers, runes, 0)


def _in_one_piece(board: Board, cells: int) -> bool:
    piece = cells & -cells
    while (grown := piece | board.beside(piece) & cells) != piece:
        piece = grown
    return piece == cells


def _vary(board: Board, plan: Plan, cell: int, dice: Dice) -> Plan | None:
    """One small change at this cell that keeps a rune in each chamber and no two touching."""
    chambers, runes, stars = plan
    home = next(chamber for chamber in chambers if chamber & cell)
    others = [chamber for chamber in chambers if chamber != home]
    roll = dice.fraction()
    if roll > 0.7 and not cell & runes:
        return _swap(board, plan, home, cell, dice)
    if not cell & runes and roll < 0.3:
        if roll < 0.08:
            return Plan(chambers, runes, stars ^ cell)
        moved = runes & ~home
        return None if board.beside(cell) & moved else Plan(chambers, moved | cell, stars & ~cell)
    if (cell & runes and home != cell) or not _in_one_piece(board, home ^ cell):
        return None
    if not cell & runes and roll < 0.4:
        return None if board.beside(cell) & runes else Plan([*others, home ^ cell, cell], runes | cell, stars & ~cell)
    if not (outside := board.beside(cell) & ~home):
        return None
    next_door = 1 << dice.member(outside)
    joined = [chamber | cell if chamber & next_door else chamber for chamber in others]
    return Plan(joined if home == cell else [*joined, home ^ cell], runes & ~cell, stars)


def _swap(board: Board, plan: Plan, home: int, cell: int, dice: Dice) -> Plan | None:
    """Trade this cell for another with the chamber next door, so that both keep their areas."""
    if not (outside := board.beside(cell) & ~home):
        return None
    next_door = 1 << dice.member(outside)
    other = next(chamber for chamber in plan.chambers if chamber & next_door)
    if not (offered := other & board.beside(home ^ cell) & ~plan.runes):
        return None
    traded = cell | 1 << dice.member(offered)
    if not (_in_one_piece(board, home ^ traded) and _in_one_piece(board, other ^ traded)):
        return None
    return plan._replace(chambers=[chamber ^ traded if chamber & traded else chamber for chamber in plan.chambers])


def _anneal(board: Board, brief: Brief) -> Plan | None:
    size, level, dice, _ = brief
    plan = _plant(board, dice)
    faults = _equal_runes_in_line(board, plan)
    undecided, cost = board.all, float("inf")
    moves = _MOVES_A_CELL * size.area
    for move in range(moves):
        focus = undecided | board.beside(undecided) if undecided and dice.fraction() < 0.8 else board.all
        if (varied := _vary(board, plan, 1 << dice.member(focus), dice)) is None:
            continue
        # A star is an easy way out, so borders get their chance first.
        if varied.stars > plan.stars and move < moves * 0.3:
            continue
        if (varied_faults := _equal_runes_in_line(board, varied)) > faults:
            continue
        if varied_faults:
            plan, faults = varied, varied_faults
            continue
        limit = cost + 2 * dice.fraction() * dice.fraction()
        varied_cost = _ugliness(varied, brief)
        if varied_cost > limit:
            continue
        stalled, left = _undecided(board, varied, level)
        # The grade's own techniques should win a good share of the cells, or the grade below will do.
        too_easy = max(0, size.area // 6 - (stalled ^ left).bit_count()) if level else 0
        varied_cost += 0.5 * left.bit_count() + 0.7 * too_easy
        if varied_cost > limit:
            continue
        plan, faults, undecided, cost = varied, 0, left, varied_cost
        if not left and not too_easy:
            break
    return None if faults else plan


def _solves(board: Board, plan: Plan, level: int) -> bool:
    return reaches(PutteriaLogic(board, plan.chambers, plan.stars), level)
