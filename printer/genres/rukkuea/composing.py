"""Composing Rukkuea: scatter legal squares, number every cell, then take numbers away."""

from collections.abc import Sequence
from itertools import pairwise

from printer.core.bits import Board, at_least, board_of, indexes, union
from printer.core.chart import Chart
from printer.core.grid import Grid, by_cell, patches
from printer.genres.rukkuea.encoding import encode
from printer.genres.rukkuea.logic import RukkueaLogic
from printer.genres.rukkuea.marks import NAME, NUMBERS, SHADED, WHITE
from printer.genres.rukkuea.squares import in_sight
from printer.solving.composing import Brief, reaches, thin
from printer.solving.proof import search

_CLUE_SHARE = (0.40, 0.34, 0.32)


def compose(brief: Brief) -> Chart | None:
    size, level, dice, _ = brief
    board, down = board_of(size), board_of(size).stride
    squares = _scatter(board, brief)
    shaded = union(squares)
    sizes = {square.bit_count() for square in squares}
    if len(sizes) < (3 if size.area >= 64 else 2) or len(squares) < 3 or shaded.bit_count() < size.area / 4:
        return None
    counts = at_least((shaded, shaded << 1, shaded >> 1, shaded << down, shaded >> down), board.all)
    numbers = [cells & ~more for cells, more in pairwise(counts)]

    def logic_of(clues: int) -> RukkueaLogic:
        return RukkueaLogic(board, [cells & clues for cells in numbers])

    if not reaches(logic_of(board.all), level):
        return None
    # A 0 gives most away, so most of them go first.
    order = sorted(indexes(board.all), key=lambda index: dice.fraction() - 0.3 * (numbers[0] >> index & 1))
    clues = thin(logic_of, board.all, order, level, int(_CLUE_SHARE[level] * size.area))
    if clues is None:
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
