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
    new_q, new_e, new_z, new_c = _slopes_that_go_on(options, down)
    faced, (must_q, must_e, must_z, must_c) = _side_law(options, square, white, down)
    from_north, from_east, from_south, from_west = _white_meets_white(options, no_dot, down)
    (fourth_q, fourth_e, fourth_z, fourth_c), (bar_q, bar_e, bar_z, bar_c) = _corner_law(options, square, down)
    spared, wanted, broken = _number_law(dot, no_dot, upper | lower, numbers, down)

    only_q, only_e, only_z, only_c = must_q | fourth_q, must_e | fourth_e, must_z | fourth_z, must_c | fourth_c
    not_upper, not_lower = spared | only_z | only_c | from_north, spared | only_q | only_e | from_south
    dot ^= dot & (faced | wanted | must_q | must_e | must_z | must_c | bar_q | bar_e | bar_z | bar_c)
    new_q ^= new_q & (not_upper | only_e | from_west | bar_q)
    new_e ^= new_e & (not_upper | only_q | from_east | bar_e)
    new_z ^= new_z & (not_lower | only_c | from_west | bar_z)
    new_c ^= new_c & (not_lower | only_z | from_east | bar_c)
    return (dot, new_q, new_e, new_z, new_c), broken | white ^ (dot | new_q | new_e | new_z | new_c)


def _slopes_that_go_on(options: Options, down: int) -> Four:
    """The triangles that could still turn, or run on past a dot, at both their white sides."""
    dot, q, e, z, c = options
    return (
        q & (e | dot & q << down) >> 1 & (z | dot & q << 1) >> down,
        e & (q | dot & e << down) << 1 & (c | dot & e >> 1) >> down,
        z & (c | dot & z >> down) >> 1 & (q | dot & z << 1) << down,
        c & (z | dot & c >> down) << 1 & (e | dot & c >> 1) << down,
    )


def _side_law(options: Options, square: Four, white: int, down: int) -> tuple[int, Four]:
    """At a sure triangle's white side: the cells that must turn it, and those that must carry it on."""
    dot, q, e, z, c = options
    no_dot, not_q, not_e, not_z, not_c = white ^ dot, white ^ q, white ^ e, white ^ z, white ^ c
    is_q, is_e, is_z, is_c = square[0] & no_dot, square[1] & no_dot, square[2] & no_dot, square[3] & no_dot
    faced = (is_q << 1, is_q << down, is_e >> 1, is_e << down, is_z << 1, is_z >> down, is_c >> 1, is_c >> down)
    turning = 0
    for cells, onward in zip(faced, (q << down, q << 1, e << down, e >> 1, z >> down, z << 1, c >> down, c >> 1)):
        turning |= cells ^ cells & onward
    return turning, (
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


def _number_law(dot: int, sure: int, possible: int, numbers: Sequence[int], down: int) -> tuple[int, int, int]:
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
