"""Why no square can cover a cell: for each size, the cells that rule it out."""

from collections import Counter
from collections.abc import Iterator, Sequence

from printer.core.bits import Board, indexes, union
from printer.core.step import Cause, Clash, Misfit
from printer.genres.rukkuea.squares import in_sight

_LARGER = 3
"""Squares from this side up are spoken of together."""
_PLAIN = ("covers", "touches")


def misfits(
    board: Board, numbers: Sequence[int], white: int, shaded: int, finished: Sequence[tuple[int, int]], bit: int
) -> tuple[Misfit, ...]:
    """`finished` are the fenced squares, as sides and cells."""
    chosen: dict[int, list[Clash]] = {}
    for side in range(1, min(board.size) + 1):
        faults, twins = chosen.setdefault(min(side, _LARGER), []), [each for size, each in finished if size == side]
        dots, touched = (union(board.bit(f.cells[0]) for f in faults if f.rule == rule) for rule in _PLAIN)
        squares = [square for square in _squares_over(board, bit, side) if not square & dots]
        unexplained = [square for square in squares if not board.beside(square) & ~square & touched]
        found = [list(_faults(board, numbers, white, shaded, twins, square)) for square in unexplained]
        assert all(found), "only a cell that no square can cover is asked about"
        faults += _fewest([each for each in found if set(faults).isdisjoint(each)])
        # A larger square holds one of these, so it too takes in a dot or overfills a number.
        overfilled = {fault for fault in faults if fault.causes and fault.causes[0].kind == "too-many"}
        if side >= _LARGER and len(squares) == sum(not overfilled.isdisjoint(each) for each in found):
            break
    told = [Misfit(side, side == _LARGER, tuple(faults)) for side, faults in chosen.items()]
    while len(told) > 1 and told[-1].or_larger and set(told[-1].faults) <= set(told[-2].faults):
        told[-2:] = [told[-2]._replace(or_larger=True)]
    return tuple(misfit._replace(faults=_gathered(misfit.faults)) for misfit in told)


def _squares_over(board: Board, bit: int, side: int) -> Iterator[int]:
    (rows, cols), (row, col) = board.size, board.cell(bit.bit_length() - 1)
    for top in range(max(0, row - side), min(row, rows - side + 1)):
        for left in range(max(0, col - side), min(col, cols - side + 1)):
            yield board.block(top * board.stride + left, side, side)


def _faults(
    board: Board, numbers: Sequence[int], white: int, shaded: int, twins: Sequence[int], square: int
) -> Iterator[Clash]:
    fence = board.beside(square) & ~square
    yield from (Clash("covers", (cell,)) for cell in board.cells(square & white))
    yield from (Clash("touches", (cell,)) for cell in board.cells(fence & shaded))
    for number, clues in enumerate(numbers):
        for index in indexes(clues & (square | fence | board.beside(fence))):
            cross = 1 << index | board.beside(1 << index)
            if not (cross & square).bit_count() <= number <= (cross & ~fence).bit_count():
                kind = "too-many" if (cross & square).bit_count() > number else "too-few"
                yield Clash("miscounts", (board.cell(index),), causes=(Cause(kind, board.cell(index)),))
    for twin in twins:
        seeing = (index for index in indexes(twin) if union(in_sight(1 << index, white, board.stride)) & square)
        yield from [Clash("sees", (board.cell(index),)) for index in seeing][:1]


def _fewest(squares: list[list[Clash]]) -> tuple[Clash, ...]:
    """A few faults, so that every square has one of them. Those that need no counting come first."""
    squares = [[fault for fault in faults if fault.rule in _PLAIN] or faults for faults in squares]
    chosen = []
    while squares:
        chosen.append(Counter(fault for faults in squares for fault in faults).most_common(1)[0][0])
        squares = [faults for faults in squares if chosen[-1] not in faults]
    return tuple(chosen)


def _gathered(faults: Sequence[Clash]) -> tuple[Clash, ...]:
    """The dots in the way as one fault, and the shaded cells as another, so that each is said once."""
    cells = {rule: sorted(each.cells[0] for each in faults if each.rule == rule) for rule in _PLAIN}
    together = (Clash(rule, tuple(some)) for rule, some in cells.items() if some)
    return (*together, *(fault for fault in faults if fault.rule not in cells))
