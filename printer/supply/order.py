"""Choosing and ordering puzzles so that they climb the ratings, and none looks like its neighbours."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from printer.core.chart import Chart
from printer.core.grid import PLAIN
from printer.core.symmetry import chart_fingerprint
from printer.genres.verdicts import Puzzle
from printer.solving.rating import TOP_RATING

T = TypeVar("T")

_WEEK = 7
_APART = 8
"""The puzzles on two facing pages."""


def look_of(chart: Chart) -> str:
    """The same for charts that differ only in their numbers, or by a turn or a reflection."""
    givens = tuple("".join(given if given == PLAIN else "#" for given in row) for row in chart.givens)
    return chart_fingerprint(replace(chart, givens=givens))


def spread(pool: Sequence[T], wanted: int, chart_of: Callable[[T], Chart], seen: set[str]) -> list[T]:
    """Some of the pool, at even steps through it, stepping aside from the looks already `seen`. It adds their own."""
    chosen = []
    for step in range(wanted):
        middle = (2 * step + 1) * len(pool) // (2 * wanted)
        share = range(step * len(pool) // wanted + 1, (step + 1) * len(pool) // wanted)
        nearest = [middle, *sorted(share, key=lambda at: abs(at - middle))]
        chosen.append(pool[next((at for at in nearest if look_of(chart_of(pool[at])) not in seen), middle)])
        seen.add(look_of(chart_of(chosen[-1])))
    return chosen


def rank(puzzle: Puzzle) -> tuple[int, tuple[int, ...]]:
    return puzzle.rating or TOP_RATING + 1, puzzle.difficulty


def easier_first(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """By rating. Within one, a puzzle waits while another with its looks is close behind."""
    row = [(puzzle, look_of(puzzle.chart)) for puzzle in sorted(puzzles, key=rank)]
    for at in range(len(row)):
        recent = {look for _, look in row[max(0, at - _APART) : at]}
        for ahead, (puzzle, look) in enumerate(row[at : at + _APART + 1], at):
            if look not in recent and puzzle.rating == row[at][0].rating:
                row[at : ahead + 1] = [row[ahead], *row[at:ahead]]
                break
    return [puzzle for puzzle, _ in row]


def daily_order(puzzles: Sequence[Puzzle], first_weekday: int) -> list[int]:
    """For each day, its puzzle's place in the list. The easiest go to the Mondays, and the hardest to the Sundays."""
    places = range(len(puzzles))
    easiest_first = sorted(places, key=lambda at: rank(puzzles[at]))
    given = dict(zip(sorted(places, key=lambda day: (first_weekday + day) % _WEEK), easiest_first))
    return [given[day] for day in places]
