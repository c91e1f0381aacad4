"""The squares that a patch could become, and what stops each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printer.core.bits import Board, indexes, union
from printer.genres.rukkuea.squares import in_sight


class Rival(NamedTuple):
    square: int
    fault: str
    """`covers` a dot, `too-many` or `too-few` for a number, `touches` other shading, or `sees` its twin."""
    at: int
    """The dot, the number, the shaded cell or the twin."""
    basis: int


def _squares_over(board: Board, patch: int, side: int) -> Iterator[int]:
    (top, left), (bottom, right) = board.bounds(patch)
    for row in range(max(1, bottom - side + 1), min(top, board.size.rows - side + 1) + 1):
        for col in range(max(1, right - side + 1), min(left, board.size.cols - side + 1) + 1):
            yield board.block((row - 1) * board.stride + col - 1, side, side)


def _fault(
    board: Board, numbers: Sequence[int], white: int, shaded: int, twins: Sequence[int], square: int
) -> Rival | None:
    """Those that hold for every larger square too come first."""
    if dots := square & white:
        return Rival(square, "covers", dots & -dots, dots & -dots)
    fence, short = board.beside(square) & ~square, None
    for number, clues in enumerate(numbers):
        for index in indexes(clues & board.around(square, 2)):
            cross = board.around(1 << index)
            if (cross & (square | shaded)).bit_count() > number:
                return Rival(square, "too-many", 1 << index, square | cross)
            if not short and (cross & ~(fence & ~shaded | white)).bit_count() < number:
                short = Rival(square, "too-few", 1 << index, square | cross)
    if touched := fence & shaded:
        return Rival(square, "touches", touched & -touched, square | touched & -touched)
    for twin in () if short else twins:
        for index in indexes(twin):
            for ray in in_sight(1 << index, white | fence, board.stride):
                if ray & square:
                    return Rival(
                        square, "sees", twin, square | board.around(twin) | ray & board.all | board.beside(1 << index)
                    )
    return short


def rivals(
    board: Board, numbers: Sequence[int], white: int, shaded: int, finished: Sequence[tuple[int, int]], patch: int
) -> list[Rival] | None:
    """Every square over the patch fails, or holds one of these that fails for good. None if some square will do."""
    found: list[Rival] = []
    (top, left), (bottom, right) = board.bounds(patch)
    for side in range(max(bottom - top, right - left) + 1, min(board.size) + 1):
        for_good = [each.square for each in found if each.fault in ("covers", "too-many")]
        squares = [each for each in _squares_over(board, patch, side) if all(inner & ~each for inner in for_good)]
        if not squares:
            break
        twins = [cells for size, cells in finished if size == side and not cells & patch]
        for square in squares:
            if not (rival := _fault(board, numbers, white, shaded, twins, square)):
                return None
            found.append(rival)
    return found


def dots_in_the_way(found: Sequence[Rival]) -> int:
    return union(each.at for each in found if each.fault == "covers")
