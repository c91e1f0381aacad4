"""Choosing a few puzzles as an editor would, so that each turns on an idea of its own."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from printer.core.chart import MEDIUM
from printer.genres.verdicts import Puzzle, genre_of
from printer.supply.twins import Company
from printer.teaching.hints import hint_for

_TELLING = ("how", "settles", "shades")
"""The facts that make two uses of one technique different arguments."""


class Crux(NamedTuple):
    """The idea of a puzzle's second hint."""

    is_plain: bool
    """Whether one picture can explain it, and no hint calls for a hard puzzle's trial."""
    technique: str
    argument: Hashable


def crux_of(puzzle: Puzzle) -> Crux:
    genre, hint = genre_of(puzzle), hint_for(puzzle)
    if not hint.idea:
        return Crux(False, "", None)
    reason = hint.idea.reason
    panels = [whole] if (whole := genre.summary(reason)) else reason.panels
    argument = tuple((panel.kind, *map(panel.facts.get, _TELLING)) for panel in panels)
    has_trial = any(stop.tried and genre.techniques[stop.technique] > MEDIUM for stop in hint.stops)
    is_knotty = len(panels) > 2 or any(panel.facts.get("is_knotty") for panel in panels)
    return Crux(not (is_knotty or has_trial or reason.opening), reason.technique, argument)


def varied(stock: Sequence[Puzzle], wanted: int, earlier: Iterable[Puzzle], company: Company) -> list[Puzzle]:
    """Those that join the company. Ideas that the `earlier` puzzles have used come last, and twins later still."""
    cruxes, chosen = {puzzle: crux_of(puzzle) for puzzle in stock}, list[Puzzle]()
    used = Counter(part for puzzle in earlier for part in crux_of(puzzle)[1:])

    def staleness(puzzle: Puzzle) -> tuple[float, ...]:
        (is_plain, technique, argument), objection = cruxes[puzzle], company.objection(puzzle)
        return int(objection), not is_plain, used[argument], used[technique], objection

    for _ in range(wanted):
        chosen.append(best := min(cruxes, key=staleness))
        used.update(cruxes.pop(best)[1:])
        company.add(best)
    return chosen
