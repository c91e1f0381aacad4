"""Composing Shakashaka: anneal a handsome answer until the grade's techniques reach it, then drop numbers."""

from typing import NamedTuple

from printer.core.bits import Board, board_of, count_beside, in_several, indexes, union
from printer.core.chart import EASY, EXPERT, GRADES, HARD, MEDIUM, Chart
from printer.core.errors import fault
from printer.core.grid import Grid, Size
from printer.genres.shakashaka.logic import ShakashakaLogic
from printer.genres.shakashaka.tiles import Ground, Quilt, tiles_over, vary
from printer.genres.shakashaka.triangles import DOT, NAME, NUMBERS, TRIANGLES, WALL
from printer.solving.composer import KEPT, Brief, Design, Scope, harden, orbits, reaches, thin, twin_of
from printer.solving.deduction import settle
from printer.solving.expert_walk import Walk, deepen
from printer.solving.explanation import explain
from printer.solving.lookahead import follow


class Taste(NamedTuple):
    """What each blemish costs at one grade."""

    longest_side: int
    wall: float
    plain_cell: float
    undecided_cell: float
    long_tile_missing: float = 0


_TASTES = (Taste(3, 1.15, 0.3, 0.45), Taste(3, 1.5, 0.2, 0.35), Taste(4, 2.3, 0.15, 0.3, 4))
_TOUCHING_WALLS = 2.5
_ROUND_A_PICTURE, _BESIDE_THE_PICTURE = 4.5, 7.0
"""What more a wall costs where it would blur a picture."""
_UNEVEN_MIX = 2.0
_SMALL_DIAMOND_SHARE = 0.45
_MOVES_A_CELL = 50
_WARM_UP_MOVES_A_CELL = 1.5
_IMPATIENCE = 0.015
_PROMISES_UP_TO = 200
_LARGEST_EASY = 340
_LEAST_ROOM = 0.3

_Draft = tuple[Quilt, int]
"""An answer, and the walls that show their numbers."""
_LOOKS_FOR_DEPTH, _CHANGES, _LARGEST_CHANGE = 16, 2000, 24
_RENUMBERING, _TWO_AT_ONCE = 0.08, 0.6
_ODDS_BY_MORE_WALLS = {-1.0: 0.3, 0.0: 1, 1.0: 0.1}
"""A wall that moves is the likeliest to deepen a chart. To lose several nearly always gives a second answer."""


def _check_design(size: Size, level: int, design: Design) -> None:
    if level == EASY and size.area > _LARGEST_EASY:
        raise fault("too_large_for_easy", genre=NAME, size=size, field="grade", fix={"grade": GRADES[MEDIUM]})
    board = board_of(size)
    kept = board.where(design.pattern, KEPT) if design.pattern else 0
    if (twin := twin_of(board, design.symmetry)) and twin(kept) != kept:
        raise fault(
            "pattern_not_symmetric", symmetry=design.symmetry, size=size, field="symmetry", fix={"symmetry": "none"}
        )
    if _room_for_tiles(board, kept).bit_count() < _LEAST_ROOM * size.area:
        raise fault("pattern_too_dark", field="pattern")


SCOPE = Scope(4, Size(20, 36), (9, 12), ("pattern",), _check_design)


def compose(brief: Brief) -> Chart | None:
    board, dice, level = board_of(brief.size), brief.dice, min(brief.level, HARD)
    if (annealed := _anneal(brief._replace(level=level))) is None:
        return None
    quilt = annealed

    def solves(numbered: int) -> bool:
        return reaches(_logic(board, quilt, numbered), level)

    def too_easy(numbered: int) -> bool:
        return reaches(_logic(board, quilt, numbered), level - 1)

    enough = int(quilt.walls.bit_count() * (0.65 + 0.3 * dice.fraction()))
    order = orbits(dice.shuffled(indexes(quilt.walls)), None)
    if brief.design.pattern:
        # A picture has walls to spare, and rows of numbers that say little, zeros above all, break up its lines.
        enough = enough * 3 // 5
        order.sort(key=lambda wall: bool(board.beside(wall) & quilt.triangles))
    numbered = harden(solves, too_easy, thin(solves, quilt.walls, order, enough, batch=1 + len(order) // 16), order)
    if numbered is None:
        return None
    if brief.level == EXPERT:
        quilt, numbered = _deepened(quilt, numbered, brief) or (quilt, 0)
    # A number with no white neighbour says nothing.
    numbered &= board.beside(board.all ^ quilt.walls)
    if 3 * numbered.bit_count() < quilt.walls.bit_count():
        return None
    logic = _logic(board, quilt, numbered)
    if not _keeps_promise(logic, brief):
        return None
    return Chart(NAME, board.grid([(quilt.walls, WALL), *zip(logic.numbers, NUMBERS)], DOT))


def _deepened(quilt: Quilt, numbered: int, brief: Brief) -> _Draft | None:
    ground, dice = _ground(brief), brief.dice
    board, most, at_once = ground.board, _ugliness(quilt, ground) + _LOOKS_FOR_DEPTH, 2 if ground.twin else 1

    def renumbered(quilt: Quilt, numbered: int) -> tuple[_Draft, int] | None:
        """One number fewer, and often another in its place."""
        gone = 1 << dice.pick([*indexes(numbered or quilt.walls)])
        numbered = numbered & ~gone | dice.below(2) << dice.member(quilt.walls ^ numbered | gone)
        return ((quilt, numbered), board.around(gone)) if 3 * numbered.bit_count() >= quilt.walls.bit_count() else None

    def changed(draft: _Draft) -> tuple[_Draft, int] | None:
        quilt, numbered = draft
        if dice.fraction() < _RENUMBERING:
            return renumbered(quilt, numbered)
        for _ in range(40):
            varied = vary(quilt, dice.member(board.all ^ ground.kept), ground, dice)
            if varied and dice.fraction() < _TWO_AT_ONCE and (near := varied.unlike(quilt) & ~ground.kept):
                varied = vary(varied, dice.member(near), ground, dice)
            if not varied or varied[1:] == quilt[1:]:
                continue
            more = (varied.walls.bit_count() - quilt.walls.bit_count()) / at_once
            if dice.fraction() >= _ODDS_BY_MORE_WALLS.get(more, 0) or _ugliness(varied, ground) > most:
                continue
            if (cells := varied.unlike(quilt)).bit_count() < _LARGEST_CHANGE * at_once:
                return (varied, varied.walls & (numbered | ~quilt.walls)), cells
        return None

    def layers(draft: _Draft) -> tuple[int, ...]:
        return draft[0].walls, draft[0].triangles, draft[1]

    return deepen(Walk((quilt, numbered), changed, lambda draft: _logic(board, *draft), layers, _CHANGES), dice)


def blemishes(chart: Chart, answer: Grid) -> float:
    """Lower is handsomer: few walls, none touching, many triangles."""
    board = board_of(chart.size)
    walls = board.where(answer, WALL)
    triangles = board.where(answer, TRIANGLES)
    return walls.bit_count() + _TOUCHING_WALLS * _touching(walls, board.stride) - triangles.bit_count() / 8


def _touching(walls: int, down: int) -> int:
    return (walls & walls >> 1).bit_count() + (walls & walls >> down).bit_count()


def _around(board: Board, cells: int) -> int:
    """These cells and all that touch them, corners included."""
    cells |= (cells << 1 | cells >> 1) & board.all
    return (cells | cells << board.stride | cells >> board.stride) & board.all


def _room_for_tiles(board: Board, kept: int) -> int:
    pairs = (white := board.all ^ kept) & white >> 1
    corners = pairs & pairs >> board.stride
    return corners | corners << 1 | corners << board.stride | corners << board.stride + 1


def _logic(board: Board, quilt: Quilt, numbered: int) -> ShakashakaLogic:
    one, two, three, four = count_beside(quilt.triangles, board.stride)
    counts = (numbered ^ numbered & one, numbered & (one ^ two), numbered & (two ^ three), numbered & (three ^ four))
    return ShakashakaLogic(board, board.all ^ quilt.walls, (*counts, numbered & four))


def _solved(logic: ShakashakaLogic, level: int, known: tuple[int, ...] | None) -> tuple[tuple[int, ...], int]:
    """The marks that the level reaches from those known, and the cells that it leaves."""
    if level < HARD:
        marks = settle(logic, known or logic.start, level).marks
        return marks, logic.unmarked(marks)
    # Pencil eliminations alone are a quick stand-in for trials, and leave slack for dropping numbers.
    options = follow(logic, logic.options(known or logic.start), logic.board.size.area)[0]
    several = in_several(options)
    return tuple(cells ^ cells & several for cells in options), several


def _ground(brief: Brief) -> Ground:
    board, pattern = board_of(brief.size), brief.design.pattern
    kept = board.where(pattern, KEPT) if pattern else 0
    # Easy techniques seldom finish a long tile, and only small grids need them for variety.
    is_roomy_and_easy = brief.level == EASY and brief.size.area > 64
    # Long tiles fill a picture with no more walls.
    longest = 2 if is_roomy_and_easy else _TASTES[HARD if kept else min(brief.level, HARD)].longest_side
    over = tiles_over(board, longest, kept)
    return Ground(board, over, kept, _around(board, kept) ^ kept, twin_of(board, brief.design.symmetry))


def _ugliness(quilt: Quilt, ground: Ground, taste: Taste = _TASTES[HARD]) -> float:
    sides, walls = [tile.longest_side for tile in quilt.tiles], quilt.walls ^ ground.kept
    return (
        (taste.wall + _ROUND_A_PICTURE * bool(ground.kept)) * walls.bit_count()
        + _TOUCHING_WALLS * _touching(walls, ground.board.stride)
        + _BESIDE_THE_PICTURE * (walls & ground.halo).bit_count()
        + taste.plain_cell * quilt.plain.bit_count()
        + _UNEVEN_MIX * abs(sides.count(1) - _SMALL_DIAMOND_SHARE * len(sides))
        + taste.long_tile_missing * (max(sides, default=0) < 3)
    )


def _anneal(brief: Brief) -> Quilt | None:
    size, level, dice, variety, _ = brief
    ground, taste = _ground(brief), _TASTES[level]
    board, free, moves = ground.board, ground.board.all ^ ground.kept, _MOVES_A_CELL * size.area
    # Small grids have few handsome answers, so they are stirred harder to find different ones.
    stirring = 1 + (2 * dice.fraction() if size.area < 49 else 0) + 8 * variety * dice.fraction()
    least_triangles = 0.5 - 0.2 * variety if size.area < 49 else 0.55
    # Walls that come in pairs, or stand by a picture, show more, so they are placed with more care.
    care = 6 if ground.twin or ground.kept else 1

    quilt, looks = Quilt([], board.all, 0), float("inf")
    for _ in range(int(_WARM_UP_MOVES_A_CELL * care * size.area)):
        varied = vary(quilt, dice.member(free), ground, dice)
        limit = looks + stirring * dice.fraction() * dice.fraction()
        if varied and (varied_looks := _ugliness(varied, ground, taste)) <= limit:
            quilt, looks = varied, varied_looks

    marks, undecided = _solved(_logic(board, quilt, quilt.walls), level, None)
    front = stuck = 0
    # The walk keeps coming back to the same few changes.
    leaves: dict[tuple[int, ...], int] = {}
    for move in range(moves):
        if not undecided:
            room = _room_for_tiles(board, ground.kept) & ~quilt.walls
            return quilt if quilt.triangles.bit_count() >= least_triangles * room.bit_count() else None
        # Deduction can only spread from what is known, so that is where a change can help.
        front = front or _around(board, undecided & _around(board, union(marks))) & free or free
        stuck += 1
        varied = vary(quilt, dice.member(front), ground, dice)
        if varied is None or (key := varied[1:]) == quilt[1:]:
            continue
        varied_looks = _ugliness(varied, ground, taste)
        # Looks come first; being solvable weighs more as time runs out, and while nothing helps.
        weight = taste.undecided_cell / (2 if ground.twin else 1) + 1.5 * move / moves + _IMPATIENCE * stuck / care**2
        limit = looks + weight * undecided.bit_count() + 3 * stirring * dice.fraction() * dice.fraction()
        if varied_looks + weight * leaves.get(key, 0) > limit:
            continue
        # Most changes fail even when the marks away from them are taken on trust, which is far quicker to try.
        changed = varied.unlike(quilt)
        trusted, logic = board.all ^ _around(board, _around(board, changed)), _logic(board, varied, varied.walls)
        for known in (tuple(cells & trusted for cells in marks), None):
            found, left = _solved(logic, level, known)
            leaves[key] = left.bit_count()
            if varied_looks + weight * leaves[key] > limit:
                break
        else:
            stuck *= left.bit_count() >= undecided.bit_count()
            quilt, looks, marks, undecided, front = varied, varied_looks, found, left, 0
    return None


def _keeps_promise(logic: ShakashakaLogic, brief: Brief) -> bool:
    """Easy opens on `walled-in`; medium says `continues` and never `long-side`. Large grids are let off."""
    if brief.level > MEDIUM or brief.size.area > _PROMISES_UP_TO or brief.design.pattern:
        return True
    if brief.level == EASY:
        return next(explain(logic)).technique == "walled-in"
    said = set()
    for step in explain(logic, ceiling=MEDIUM, easy_too=False):
        if step.technique == "long-side":
            return False
        said.add(step.technique)
    return "continues" in said
