"""Shakashaka's medium techniques over the whole grid at once. `logic` explains the shifts."""

from collections.abc import Sequence

from printer.core.bits import count_beside, in_several, union
from printer.genres.shakashaka.laws import Four, faced_by, must_turn, with_room
from printer.solving.logic import Marks

Glance = tuple[int, int, int, int, int, int, int]
"""The free cells; where Q, E, Z and C fit; where a number wants a triangle; where it wants none."""


def medium_marks(marks: Marks, glance: Glance, numbers: Sequence[int], down: int) -> Marks:
    dot, q, e, z, c = marks
    free, fit_q, fit_e, fit_z, fit_c, wanted, _ = glance
    fits = (fit_q, fit_e, fit_z, fit_c)
    can = (q | fit_q, e | fit_e, z | fit_z, c | fit_c)
    may_be_white = dot | free & ~wanted
    roomy = with_room(fits, can, may_be_white, down)
    must_square, not_square = _corner_law(marks, free, down)

    new_dots = ~union(roomy) | _one_too_many(marks, fits, can, may_be_white, numbers, down)
    must_hold = wanted | union(not_square)
    only_room = must_hold & ~in_several(roomy)
    faced = faced_by(q, e, z, c, down)
    turning = must_turn(faced, (q | roomy[0], e | roomy[1], z | roomy[2], c | roomy[3]), down)
    new = [
        ahead | fit & (turning | square & wanted) | room & only_room
        for ahead, fit, room, square in zip(continuing(faced, dot, down), fits, roomy, must_square)
    ]
    for barred in range(4):
        new_dots |= must_square[barred] & ~fits[barred]
        if cells := not_square[barred] & free:
            cells &= ~in_several(fit for other, fit in enumerate(fits) if other != barred)
            new = [found if other == barred else found | cells & fits[other] for other, found in enumerate(new)]
    return (dot | new_dots & free, q | new[0] & free, e | new[1] & free, z | new[2] & free, c | new[3] & free)


def continuing(faced: Sequence[int], dot: int, down: int) -> Four:
    """A white side faces a dot, so the diagonal cell repeats the triangle."""
    return (
        (faced[0] & dot) >> down | (faced[1] & dot) >> 1,
        (faced[2] & dot) >> down | (faced[3] & dot) << 1,
        (faced[4] & dot) << down | (faced[5] & dot) >> 1,
        (faced[6] & dot) << down | (faced[7] & dot) << 1,
    )


def _corner_law(marks: Marks, free: int, down: int) -> tuple[Four, Four]:
    """Where the corner that each triangle leaves white must be a white right angle, and where it must not."""
    dot, q, e, z, c = marks
    nw, ne, sw, se = dot | q, (dot | e) >> 1, (dot | z) >> down, (dot | c) >> down + 1
    top, bottom = nw & ne, sw & se
    could_all = (nw | free) & (ne | free >> 1) & (sw | free >> down) & (se | free >> down + 1)
    spoilt = (top | bottom | (nw | ne) & (sw | se)) & ~could_all
    return (
        (ne & bottom, (nw & bottom) << 1, (top & se) << down, (top & sw) << down + 1),
        (spoilt, spoilt << 1, spoilt << down, spoilt << down + 1),
    )


def _one_too_many(marks: Marks, fits: Four, can: Four, white: int, numbers: Sequence[int], down: int) -> int:
    """Cells beside a number that lacks one triangle, where any triangle would bring it a second."""
    _, q, e, z, c = marks
    has1, has2, has3, has4 = count_beside(q | e | z | c, down)
    _, one, two, three, four = numbers
    last = one & ~has1 | two & has1 & ~has2 | three & has2 & ~has3 | four & has3 & ~has4
    if not last:
        return 0
    can_q, can_e, can_z, can_c = can
    # A slope that runs on passes the cell at one of the triangle's black sides. If the number is
    # there, the slope may only run on to a triangle that the number has counted already.
    safe_north = ~(last << down)
    safe_south = ~(last >> down)
    safe_west = ~(last << 1)
    safe_east = ~(last >> 1)
    rise, fall = down - 1, down + 1
    spared = (
        fits[0]
        & (can_e >> 1 | white >> 1 & (q << rise | fits[0] << rise & safe_north))
        & (can_z >> down | white >> down & (q >> rise | fits[0] >> rise & safe_west))
        | fits[1]
        & (can_q << 1 | white << 1 & (e << fall | fits[1] << fall & safe_north))
        & (can_c >> down | white >> down & (e >> fall | fits[1] >> fall & safe_east))
        | fits[2]
        & (can_c >> 1 | white >> 1 & (z >> fall | fits[2] >> fall & safe_south))
        & (can_q << down | white << down & (z << fall | fits[2] << fall & safe_west))
        | fits[3]
        & (can_z << 1 | white << 1 & (c >> rise | fits[3] >> rise & safe_south))
        & (can_e << down | white << down & (c << rise | fits[3] << rise & safe_east))
    )
    return ~spared
