"""A puzzle a day: which day gets which, so that every week climbs from Monday to Sunday."""

from collections.abc import Sequence

from printer.genres.verifying import Puzzle
from printer.supply.ordering import rank

_WEEK = 7


def daily_order(puzzles: Sequence[Puzzle], first_weekday: int) -> list[int]:
    """For each day, its puzzle's place in the list. The easiest go to the Mondays, and the hardest to the Sundays."""
    places = range(len(puzzles))
    easiest_first = sorted(places, key=lambda at: rank(puzzles[at]))
    given = dict(zip(sorted(places, key=lambda day: (first_weekday + day) % _WEEK), easiest_first))
    return [given[day] for day in places]
