"""Composing Rukkuea: scatter legal squares, number every cell, then take numbers away."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from printer.core.bits import Board, board_of, indexes, union
from printer.core.chart import EXPERT, HARD, MEDIUM, Chart
from printer.core.grid import Grid, Size, by_cell, patches
from printer.genres.rukkuea.encoding import encode
from printer.genres.rukkuea.logic import RukkueaLogic
from printer.genres.rukkuea.marks import NAME, NUMBERS, SHADED, WHITE
from printer.genres.rukkuea.squares import count_crosses, in_sight
from printer.solving.composer import Brief, Scope, harden, orbits, reaches, thin, twin_of
from printer.solving.expert_walk import Walk, deepen
from printer.solving.proof import search

_CLUE_SHARES = ((0.30, 0.38), (0.20, 0.28), (0.17, 0.27), (0.14, 0.22))
"""For each level, the range in which thinning stops."""
_MOST_CLUES = 0.28
"""From medium up."""
_MOST_ZEROS = 0.1
_CHANGES = 400
_SLOW_TRIES = 2500
"""Tries times cells: on a large grid, look-ahead is too slow to test every clue with."""

SCOPE = Scope(4, Size(17, 17), (7, 12))


def compose(brief: Brief) -> Chart | None:
    size, level, dice, _, design = brief
    board, down = board_of(size), board_of(size).stride
    squares = _scatter(board, brief)
    shaded, twin = union(squares), twin_of(board, design.symmetry)
    sizes = {square.bit_count() for square in squares}
    if len(sizes) < (3 if size.area >= 64 else 2) or len(squares) < 3 or shaded.bit_count() < size.area / 4:
        return None
    counts = count_crosses(shaded, board.all, down)
    numbers = [cells & ~more & board.all for cells, more in pairwise(counts)]

    def logic_of(clues: int) -> RukkueaLogic:
        return RukkueaLogic(board, [cells & clues for cells in numbers])

    def solved_at(level: int) -> Callable[[int], bool]:
        return lambda clues: reaches(logic_of(clues), level)

    if not solved_at(min(level, MEDIUM))(board.all):
        return None
    # A 0 gives most away, so those go first.
    order = sorted(orbits(dice.shuffled(indexes(board.all)), twin), key=lambda cells: not cells & numbers[0])
    least, most = _CLUE_SHARES[level]
    enough = int((least + (most - least) * dice.fraction()) * size.area)
    clues = thin(solved_at(min(level, MEDIUM)), board.all, order, enough, batch=size.area // 12)
    if level > MEDIUM:
        left = [cells for cells in order if cells & clues]
        clues = thin(solved_at(HARD), clues, left[: _SLOW_TRIES // size.area], enough)
    if not (clues := harden(solved_at(min(level, HARD)), solved_at(min(level, HARD) - 1), clues, order) or 0):
        return None

    def moved(clues: int) -> tuple[int, int] | None:
        """One clue fewer, and often another in its place."""
        gone = dice.pick([cells for cells in order if cells & clues] or order)
        added = dice.pick(order) if dice.fraction() < 0.7 else 0
        return None if added & numbers[0] else (clues & ~gone | added, board.around(gone, 2))

    if level == EXPERT and not (clues := deepen(Walk(clues, moved, logic_of, lambda x: (x,), _CHANGES), dice) or 0):
        return None
    too_many = level >= MEDIUM and clues.bit_count() > _MOST_CLUES * size.area
    if too_many or (clues & numbers[0]).bit_count() > max(1, _MOST_ZEROS * clues.bit_count()):
        return None
    chart = Chart(NAME, board.grid(zip(logic_of(clues).numbers, NUMBERS), WHITE))
    needs_sightlines = len(search(encode(chart, sightlines=False)).answers) > 1
    return chart if needs_sightlines else None


def blemishes(chart: Chart, answer: Grid) -> float:
    """Lower is handsomer: few clues, and many squares of many sizes."""
    squares = patches(cell for cell, mark in by_cell(answer).items() if mark == SHADED)
    clues = sum(given in NUMBERS for given in "".join(chart.givens))
    return clues - len(squares) - 2 * len({len(square) for square in squares})


def _scatter(board: Board, brief: Brief) -> list[int]:
    """A new square can only block lines of sight, so it is enough to check what it sees itself."""
    rows, cols = brief.size
    largest = min(4, (min(rows, cols) + 1) // 2)
    sides: Sequence[int] = [side for side in (1, 1, 1, 2, 2, 2, 3, 3, 4) if side <= largest]
    squares: list[int] = []
    by_side = dict.fromkeys(sides, 0)
    for _ in range(int(brief.size.area * (1 + 2 * brief.dice.fraction()))):
        side = brief.dice.pick(sides)
        corner = brief.dice.below(rows - side + 1) * board.stride + brief.dice.below(cols - side + 1)
        square, shaded = board.block(corner, side, side), union(by_side.values())
        if (square | board.beside(square)) & shaded or (square | shaded).bit_count() > 0.42 * brief.size.area:
            continue
        if not union(in_sight(square, board.all ^ shaded ^ square, board.stride)) & by_side[side]:
            squares.append(square)
            by_side[side] |= square
    return squares
