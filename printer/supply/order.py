"""Choosing and ordering puzzles so that they climb the ratings, and none looks like its neighbours."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from printer.core.chart import Chart
from printer.core.symmetry import chart_fingerprint
from printer.genres.verdicts import Puzzle
from printer.solving.rating import TOP_RATING
from printer.supply.twins import ALIKE, Company, clue_cells, clues_in_common, likeness

T = TypeVar("T")

_WEEK = 7
_APART = 8
"""The puzzles on two facing pages."""
_RESEMBLING = 1 / 3
"""So many clues in common show on one spread, whatever the answers."""
_HALF_ALIKE = 0.45
"""So many marks in common show in answers that stand side by side."""


def look_of(chart: Chart) -> str:
    """The same for charts that differ only in their numbers, or by a turn or a reflection."""
    return chart_fingerprint(replace(chart, givens=clue_cells(chart.givens)))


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


def _climbing(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """By rating. A puzzle waits while its twin is close behind; and within its rating, while a look-alike is."""
    row = [(puzzle, look_of(puzzle.chart)) for puzzle in sorted(puzzles, key=rank)]
    for at in range(len(row)):
        recent, due, faults = row[max(0, at - _APART) : at], row[at][0], []
        for puzzle, look in row[at : at + 3 * _APART]:
            nearness = max((n for n, (other, _) in enumerate(recent, 1) if likeness(puzzle, other) >= ALIKE), default=0)
            resembles = any(look == its or clues_in_common(puzzle, other) >= _RESEMBLING for other, its in recent)
            faults.append((nearness, puzzle.rating != due.rating, resembles))
            if not any(faults[-1]):
                break
        row.insert(at, row.pop(at + faults.index(min(faults))))
    return [puzzle for puzzle, _ in row]


def easier_first(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Grade by grade, each genre climbs by itself, and the genres take turns."""
    piles: dict[tuple[int, str], list[Puzzle]] = {}
    for puzzle in puzzles:
        piles.setdefault((puzzle.difficulty[0], puzzle.chart.genre), []).append(puzzle)
    placed = [
        (level, (at + 0.5) / len(pile), puzzle)
        for (level, _), pile in piles.items()
        for at, puzzle in enumerate(_climbing(pile))
    ]
    return [puzzle for *_, puzzle in sorted(placed, key=lambda each: each[:2])]


def unlike_spread(stock: Sequence[Puzzle], wanted: int, company: Company) -> list[Puzzle]:
    """A spread of the stock that joins the company, with twins only if there are too few others."""
    trial, unlike, others = company.copy(), list[Puzzle](), list[Puzzle]()
    for puzzle in stock:
        if trial.objection(puzzle):
            others.append(puzzle)
        else:
            unlike.append(puzzle)
            trial.add(puzzle)
    chosen = spread(unlike, min(wanted, len(unlike)), lambda puzzle: puzzle.chart, set())
    chosen += sorted(others, key=trial.objection)[: wanted - len(chosen)]
    for puzzle in chosen:
        company.add(puzzle)
    return chosen


def daily_order(puzzles: Sequence[Puzzle], first_weekday: int) -> list[int]:
    """For each day, its puzzle's place in the list. The easiest go to the Mondays, and the hardest to the Sundays."""
    places = range(len(puzzles))
    easiest_first = sorted(places, key=lambda at: rank(puzzles[at]))
    given = dict(zip(sorted(places, key=lambda day: (first_weekday + day) % _WEEK), easiest_first))
    order = [given[day] for day in places]
    # A puzzle that is much like the day before's changes weeks with one that is not.
    for day in places[1:]:
        before, later = puzzles[order[day - 1]], places[day::_WEEK]
        other = next((each for each in later if likeness(before, puzzles[order[each]]) < _HALF_ALIKE), day)
        order[day], order[other] = order[other], order[day]
    return order
