"""A rating from 1 to 10, which tells apart the puzzles of one grade."""

from bisect import bisect_left

_STEPS = ((11,), (24,), (50, 80, 130), (180,))
"""For each level, the efforts past which the rating goes up by one."""

TOP_RATING = sum(len(steps) + 1 for steps in _STEPS)


def rating_of(level: int, effort: int) -> int:
    below = sum(len(steps) + 1 for steps in _STEPS[:level])
    return below + 1 + bisect_left(_STEPS[level], effort)
