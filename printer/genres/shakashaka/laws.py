"""One round of pencil eliminations, law by law, over the whole grid at once.

`cells ^ white` stands for `~cells` here, since negative numbers are slow when they are this long.
A `Four` is a set of cells for each triangle, in the order Q, E, Z, C.
"""

from collections.abc import Sequence

from printer.core.bits import count_beside
from printer.solving.logic import Options

Four = tuple[int, int, int, int]


def sweep(options: Options, white: int, numbers: Sequence[int], down: int) -> tuple[Options, int]:
    dot, q, e, z, c = options
    upper, lower, no_dot = q | e, z | c, white ^ dot
    # Cells whose corner is surely a white right angle: they can only be a dot or that one triangle.
    square = white ^ (e | lower), white ^ (q | lower), white ^ (c | upper), white ^ (z | upper)
    can = q, e, z, c
    faced = faced_by(square[0] & no_dot, square[1] & no_dot, square[2] & no_dot, square[3] & no_dot, down)
    new_q, new_e, new_z, new_c = with_room(can, can, dot, down)
    must_q, must_e, must_z, must_c = _must_run_on(faced, can, white, down)
    turning = must_turn(faced, can, down)
    from_north, from_east, from_south, from_west = _white_meets_white(options, no_dot, down)
    (fourth_q, fourth_e, fourth_z, fourth_c), (bar_q, bar_e, bar_z, bar_c) = _corner_law(options, square, down)
    spared, wanted, broken = number_law(dot, no_dot, upper | lower, numbers, down)

    only_q, only_e, only_z, only_c = must_q | fourth_q, must_e | fourth_e, must_z | fourth_z, must_c | fourth_c
    not_upper, not_lower = spared | only_z | only_c | from_north, spared | only_q | only_e | from_south
    dot ^= dot & (turning | wanted | must_q | must_e | must_z | must_c | bar_q | bar_e | bar_z | bar_c)
    new_q ^= new_q & (not_upper | only_e | from_west | bar_q)
    new_e ^= new_e & (not_upper | only_q | from_east | bar_e)
    new_z ^= new_z & (not_lower | only_c | from_west | bar_z)
    new_c ^= new_c & (not_lower | only_z | from_east | bar_c)
    return (dot, new_q, new_e, new_z, new_c), broken | white ^ (dot | new_q | new_e | new_z | new_c)


def with_room(fits: Four, can: Four, white: int, down: int) -> Four:
    """Where each triangle fits, and could turn, or run on past a dot, at both its white sides."""
    q, e, z, c = can
    return (
        fits[0] & (e | white & q << down) >> 1 & (z | white & q << 1) >> down,
        fits[1] & (q | white & e << down) << 1 & (c | white & e >> 1) >> down,
        fits[2] & (c | white & z >> down) >> 1 & (q | white & z << 1) << down,
        fits[3] & (z | white & c >> down) << 1 & (e | white & c >> 1) << down,
    )


def faced_by(q: int, e: int, z: int, c: int, down: int) -> tuple[int, ...]:
    """The cells across each triangle's white sides: first the upright side, then the level one."""
    return q << 1, q << down, e >> 1, e << down, z << 1, z >> down, c >> 1, c >> down


def must_turn(faced: Sequence[int], can: Four, down: int) -> int:
    """Those of the faced cells past which the slope cannot run on, given where each triangle can be."""
    q, e, z, c = can
    turning = 0
    for cells, onward in zip(faced, (q << down, q << 1, e << down, e >> 1, z >> down, z << 1, c >> down, c >> 1)):
        turning |= cells ^ cells & onward
    return turning


def _must_run_on(faced: Sequence[int], can: Four, white: int, down: int) -> Four:
    """Where each triangle must repeat, since a cell that it faces cannot turn it."""
    not_q, not_e, not_z, not_c = white ^ can[0], white ^ can[1], white ^ can[2], white ^ can[3]
    return (
        (faced[0] & not_e) >> down | (faced[1] & not_z) >> 1,
        (faced[2] & not_q) >> down | (faced[3] & not_c) << 1,
        (faced[4] & not_c) << down | (faced[5] & not_q) >> 1,
        (faced[6] & not_z) << down | (faced[7] & not_e) << 1,
    )


def _white_meets_white(options: Options, no_dot: int, down: int) -> Four:
    """The cells that a sure white side faces from the north, east, south and west. They turn no black side to it."""
    _, q, e, z, c = options
    return (
        (no_dot ^ no_dot & (z | c)) << down,
        (no_dot ^ no_dot & (q | z)) >> 1,
        (no_dot ^ no_dot & (q | e)) >> down,
        (no_dot ^ no_dot & (e | c)) << 1,
    )


def _corner_law(options: Options, square: Four, down: int) -> tuple[Four, Four]:
    """The corners that must be white right angles, since three others are; and those that must not be.

    Each grid point stands at the cell to its north-west.
    """
    dot, q, e, z, c = options
    nw, ne, sw, se = square[0], square[1] >> 1, square[2] >> down, square[3] >> down + 1
    top, bottom = nw & ne, sw & se
    two = top | bottom | (nw | ne) & (sw | se)
    # With two white angles and one that cannot be, the last cannot be white either.
    spoilt = two ^ two & (dot | q) & (dot | e) >> 1 & (dot | z) >> down & (dot | c) >> down + 1
    return (ne & bottom, (nw & bottom) << 1, (top & se) << down, (top & sw) << down + 1), (
        spoilt ^ spoilt & nw,
        (spoilt ^ spoilt & ne) << 1,
        (spoilt ^ spoilt & sw) << down,
        (spoilt ^ spoilt & se) << down + 1,
    )


def number_law(dot: int, sure: int, possible: int, numbers: Sequence[int], down: int) -> tuple[int, int, int]:
    """The cells that a number has no use for, those that it needs, and the numbers that are broken."""
    zero, one, two, three, four = numbers
    has1, has2, has3, has4 = count_beside(sure, down)
    may1, may2, may3, may4 = count_beside(possible, down)
    met = zero | one & has1 | two & has2 | three & has3 | four & has4
    numbered = one | two | three | four
    needy = numbered ^ (one & may2 | two & may3 | three & may4)
    too_many = zero & has1 | one & has2 | two & has3 | three & has4
    return (
        dot & (met << 1 | met >> 1 | met << down | met >> down),
        possible & (needy << 1 | needy >> 1 | needy << down | needy >> down),
        too_many | numbered ^ (one & may1 | two & may2 | three & may3 | four & may4),
    )
