"""Composing Shakashaka: anneal a handsome answer until the grade's techniques reach it, then drop numbers."""

from typing import NamedTuple

from printer.core.bits import Board, board_of, count_beside, in_several, indexes, union
from printer.core.chart import EASY, HARD, MEDIUM, Chart
from printer.core.grid import Grid
from printer.genres.shakashaka.logic import ShakashakaLogic
from printer.genres.shakashaka.tiles import Quilt, tiles_over, vary
from printer.genres.shakashaka.triangles import DOT, NAME, NUMBERS, TRIANGLES, WALL
from printer.solving.composing import Brief, thin
from printer.solving.explaining import explain
from printer.solving.grading import settle
from printer.solving.lookahead import follow


class Taste(NamedTuple):
    """What each blemish costs at one grade."""

    longest_side: int
    wall: float
    plain_cell: float
    undecided_cell: float
    long_tile_missing: float = 0


_TASTES = (Taste(3, 1.0, 0.3, 0.45), Taste(3, 1.5, 0.2, 0.35), Taste(4, 2.0, 0.15, 0.3, 4))
_TOUCHING_WALLS = 2.5
_UNEVEN_MIX = 2.0
_SMALL_DIAMOND_SHARE = 0.45
_MOVES_A_CELL = 50
_WARM_UP_MOVES_A_CELL = 3


def compose(brief: Brief) -> Chart | None:
    board, dice = board_of(brief.size), brief.dice
    if (quilt := _anneal(brief)) is None:
        return None
    enough = int(quilt.walls.bit_count() * (0.65 + 0.3 * dice.fraction()))
    order = dice.shuffled(indexes(quilt.walls))
    numbered = thin(lambda kept: _logic(board, quilt, kept), quilt.walls, order, brief.level, enough)
    if numbered is None or 3 * numbered.bit_count() < quilt.walls.bit_count():
        return None
    logic = _logic(board, quilt, numbered)
    if not _keeps_promise(logic, brief):
        return None
    return Chart(NAME, board.grid([(quilt.walls, WALL), *zip(logic.numbers, NUMBERS)], DOT))


def blemishes(chart: Chart, answer: Grid) -> float:
    """Lower is handsomer: few walls, none touching, many triangles."""
    board = board_of(chart.size)
    walls = board.where(answer, WALL)
    triangles = board.where(answer, TRIANGLES)
    return walls.bit_count() + _TOUCHING_WALLS * _touching(walls, board) - triangles.bit_count() / 8


def _touching(walls: int, board: Board) -> int:
    return (walls & walls >> 1).bit_count() + (walls & walls >> board.stride).bit_count()


def _logic(board: Board, quilt: Quilt, numbered: int) -> ShakashakaLogic:
    one, two, three, four = count_beside(union(tile.triangles for tile in quilt.tiles), board.stride)
    counts = (~one, one & ~two, two & ~three, three & ~four, four)
    return ShakashakaLogic(board, board.all ^ quilt.walls, [numbered & cells for cells in counts])


def _undecided(logic: ShakashakaLogic, level: int) -> int:
    if level == HARD:
        # Pencil eliminations alone are a quick stand-in for trials, and leave slack for dropping numbers.
        return in_several(follow(logic, logic.options(logic.start), logic.board.size.area)[0])
    return logic.unmarked(settle(logic, logic.start, level).marks)


def _anneal(brief: Brief) -> Quilt | None:
    size, level, dice, variety = brief
    board, taste = board_of(size), _TASTES[level]
    over = tiles_over(size, taste.longest_side)
    moves = _MOVES_A_CELL * size.area
    # Small grids have few handsome answers, so they are stirred harder to find different ones.
    stirring = 1 + (2 * dice.fraction() if size.area < 49 else 0) + 8 * variety * dice.fraction()
    least_triangles = 0.5 - 0.2 * variety if size.area < 49 else 0.55

    def ugliness(quilt: Quilt) -> float:
        sides = [tile.longest_side for tile in quilt.tiles]
        return (
            taste.wall * quilt.walls.bit_count()
            + _TOUCHING_WALLS * _touching(quilt.walls, board)
            + taste.plain_cell * quilt.plain.bit_count()
            + _UNEVEN_MIX * abs(sides.count(1) - _SMALL_DIAMOND_SHARE * len(sides))
            + taste.long_tile_missing * (max(sides, default=0) < 3)
        )

    quilt, looks, undecided = Quilt([], board.all, 0), float("inf"), board.all
    # The walk keeps coming back to the same few answers.
    scored: dict[tuple[int, int, int], int] = {}
    for move in range(-_WARM_UP_MOVES_A_CELL * size.area, moves):
        focus = undecided | board.beside(undecided) if undecided and dice.fraction() < 0.8 else board.all
        varied = vary(quilt, dice.member(focus), board, over, dice)
        varied_looks = ugliness(varied)
        slack = stirring * dice.fraction() * dice.fraction() * (1 if move < 0 else 3)
        # Looks come first; being solvable weighs more as time runs out.
        weight = taste.undecided_cell + 1.5 * move / moves if move >= 0 else 0
        limit = looks + weight * undecided.bit_count() + slack
        if varied_looks > limit:
            continue
        if move >= 0:
            key = varied.walls, varied.plain, union(tile.triangles for tile in varied.tiles)
            if (left := scored.get(key)) is None:
                left = scored[key] = _undecided(_logic(board, varied, varied.walls), level)
            if varied_looks + weight * left.bit_count() > limit:
                continue
            undecided = left
        quilt, looks = varied, varied_looks
        if not undecided:
            triangles = sum(tile.triangles.bit_count() for tile in quilt.tiles)
            return quilt if triangles >= least_triangles * (size.area - quilt.walls.bit_count()) else None
    return None


def _keeps_promise(logic: ShakashakaLogic, brief: Brief) -> bool:
    """Easy opens on `walled-in`; medium says `continues` and never `long-side`; hard usually says `long-side`."""
    if brief.level == EASY:
        return next(explain(logic)).technique == "walled-in"
    said = (step.technique for step in explain(logic, ceiling=brief.level, easy_too=False))
    if brief.level == MEDIUM:
        return {"continues", "long-side"}.intersection(said) == {"continues"}
    return brief.dice.fraction() < 0.15 + brief.variety or "long-side" in said
