"""Medium and hard Putteria with no star: shift the borders of an easy plan, and keep it solvable all the way."""

import math
from collections.abc import Callable

from printer.core.bits import Board
from printer.core.dice import Dice
from printer.genres.putteria.builder import build
from printer.genres.putteria.estimates import equal_runes_in_line, left_open, spare_places
from printer.genres.putteria.floor_plans import FloorPlan, has_few_singles, vary

_STARTS = 4
"""Whether a walk gets anywhere rests mostly on its start, so several short ones do best."""
_MOVES_A_CELL = 130
_HEAT, _OPEN_CELL = 1, 2


def without_stars(
    board: Board, level: int, to_win: int, ugliness: Callable[[FloorPlan], float], dice: Dice
) -> FloorPlan | None:
    """A plan in which the level's own techniques win so many cells."""
    for _ in range(_STARTS):
        if (plan := build(board, dice)) is None:
            continue
        cost, focus = math.inf, board.all
        for _ in range(_MOVES_A_CELL * board.size.area):
            varied = vary(board, plan, 1 << dice.member(focus if dice.below(5) else board.all), dice, None)
            if varied is None or varied.stars or varied == plan or equal_runes_in_line(board, varied):
                continue
            limit = cost + dice.allowance(_HEAT)
            # Most changes let one rune move, which is far quicker to see than by solving.
            if (varied_cost := ugliness(varied)) > limit or spare_places(board, varied):
                continue
            stalled, left = left_open(board, varied, level)
            short = max(0, to_win - (stalled ^ left).bit_count())
            if (varied_cost := varied_cost + _OPEN_CELL * left.bit_count() + short) > limit:
                continue
            if not (left or short) and has_few_singles(varied):
                return varied
            plan, cost, focus = varied, varied_cost, board.around(left) or board.all
    return None
