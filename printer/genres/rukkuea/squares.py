"""Where squares could still stand on a Rukkuea grid, for all cells at once.

A square is known by its top-left cell. Shifts move a set of cells: `<< 1` one cell east, `<< down` south.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from printer.core.bits import Board, count_beside, union


class Survey(NamedTuple):
    coverable: int
    """Cells that some possible square covers."""
    grown: int
    """Cells beside a shaded cell that every possible square over that cell covers too."""
    blockers: int
    """Cells that alone stand between two finished squares of one size."""


def spread(cells: int, side: int, stride: int) -> int:
    """The cells, and their copies up to `side - 1` strides on."""
    done = 1
    while done < side:
        more = min(done, side - done)
        cells |= cells << stride * more if stride > 0 else cells >> -stride * more
        done += more
    return cells


def in_sight(square: int, white: int, down: int) -> list[int]:
    """What is seen from these cells over white ones: the white cells too; east, west, south, north."""
    rays = []
    for stride in (1, -1, down, -down):
        seen, front = 0, (square << stride if stride > 0 else square >> -stride) & white
        while front:
            front = front << stride if stride > 0 else front >> -stride
            seen |= front
            front &= white
        rays.append(seen)
    return rays


def allowed_by_numbers(board: Board, numbers: Sequence[int]) -> list[int]:
    """For each size from 1, the places where a square would agree with the numbers on and beside it."""
    numbered = union(numbers)
    rows, cols = board.size
    allowed = []
    for side in range(1, min(rows, cols) + 1):
        places = board.block(0, rows - side + 1, cols - side + 1)
        inner = range(side)
        for row, col in product((*inner, -1, side), repeat=2):
            if row in inner and col in inner:
                count = 1 + (row > 0) + (row < side - 1) + (col > 0) + (col < side - 1)
                upset = numbered ^ numbers[count]
            elif row in inner or col in inner:
                upset = numbers[0] | numbers[5]
            else:
                upset = numbers[4] | numbers[5]
            offset = row * board.stride + col
            places &= ~(upset >> offset if offset >= 0 else upset << -offset)
            if not places:
                break
        allowed.append(places)
    while allowed and not allowed[-1]:
        allowed.pop()
    return allowed


def possible_squares(shaded: int, may_shade: int, allowed: Sequence[int], down: int) -> Iterator[tuple[int, int, int]]:
    """Each size, with the places that are still possible, and those where it is finished and fenced."""
    inside, full = may_shade, shaded
    shaded_row = shaded_column = open_row = open_column = 0
    for side, places in enumerate(allowed, 1):
        if not inside:
            return
        shaded_row |= shaded >> side - 1
        shaded_column |= shaded >> (side - 1) * down
        open_row |= may_shade >> side - 1
        open_column |= may_shade >> (side - 1) * down
        if places := places & inside:
            touching = shaded_row << down | shaded_row >> side * down | shaded_column << 1 | shaded_column >> side
            unfenced = open_row << down | open_row >> side * down | open_column << 1 | open_column >> side
            yield side, places ^ places & touching, full ^ full & unfenced
        inside &= inside >> 1 & inside >> down & inside >> down + 1
        full &= full >> 1 & full >> down & full >> down + 1


def survey(shaded: int, white: int, cells: int, allowed: Sequence[int], down: int, *, sight: bool = True) -> Survey:
    coverable = blockers = north_edge = south_edge = west_edge = east_edge = 0
    for side, places, finished in possible_squares(shaded, cells ^ white, allowed, down):
        if sight and finished:
            east, west, south, north = in_sight(spread(spread(finished, side, 1), side, down), white, down)
            blockers |= east & west | south & north
            seen = (east | west | south | north) & cells
            places ^= places & spread(spread(seen, side, -1), side, -down)
        top, left = spread(places, side, 1), spread(places, side, down)
        coverable |= spread(top, side, down)
        north_edge |= top
        south_edge |= top << (side - 1) * down
        west_edge |= left
        east_edge |= left << side - 1
    inner = shaded & coverable
    grown = (
        (inner ^ inner & north_edge) >> down
        | (inner ^ inner & south_edge) << down
        | (inner ^ inner & west_edge) >> 1
        | (inner ^ inner & east_edge) << 1
    )
    return Survey(coverable, grown & cells, blockers & (cells ^ white))


def count_crosses(cells: int, everywhere: int, down: int) -> tuple[int, ...]:
    """For each n from 0 to 6, the cells whose cross holds at least n of these."""
    one, two, three, four = count_beside(cells, down)
    return everywhere, one | cells, two | cells & one, three | cells & two, four | cells & three, cells & four, 0
