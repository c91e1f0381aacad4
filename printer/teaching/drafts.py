"""What is wrong with a chart that somebody set by hand, and one change that would mend it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from printer.core.chart import Chart
from printer.core.grid import PLAIN, Cell, Grid, by_cell, with_marks
from printer.core.step import Clash
from printer.genres import GENRES
from printer.genres.verdicts import Puzzle, Verdict, judge
from printer.solving.proof import search
from printer.solving.replays import plain_clash, replay

_LARGEST_REPLAYED = 150
_SEARCH_BUDGET = 40_000
"""Charts tried, times their cells."""


class Mend(NamedTuple):
    cell: Cell
    old: str
    new: str
    puzzle: Puzzle


class Diagnosis(NamedTuple):
    verdict: Verdict
    rivals: Sequence[Grid] = ()
    clash: Clash | None = None
    marks: Grid = ()
    """The grid at the clash."""
    forced: bool = False
    """Whether marks had to be made on the way to it."""
    quarrel: Sequence[Cell] = ()
    """Where no plain steps reach a clash: clues that cannot all hold."""
    mend: Mend | None = None


def diagnose(verdict: Verdict) -> Diagnosis:
    chart = verdict.chart
    if chart is None or verdict.status not in ("ambiguous", "unsolvable"):
        return Diagnosis(verdict)
    genre = GENRES[chart.genre]
    if verdict.status == "ambiguous":
        return Diagnosis(
            verdict, search(genre.encode(chart)).answers, mend=_mend(chart, verdict.differences, adding=True)
        )
    logic = genre.logic(chart)
    marks = logic.start
    steps = (
        replay(logic, marks, lambda now: bool(plain_clash(logic, now)))
        if chart.size.area <= _LARGEST_REPLAYED
        else None
    )
    for step in steps or ():
        marks = logic.place(marks, step.cell, str(step.mark))
    if clash := plain_clash(logic, marks):
        return Diagnosis(verdict, (), clash, logic.write(marks), bool(steps), mend=_mend(chart, clash.cells))
    quarrel = _quarrel(chart)
    return Diagnosis(verdict, quarrel=quarrel, mend=_mend(chart, quarrel or chart.size.cells[:1]))


def _altered(chart: Chart, cell: Cell, given: str) -> Chart:
    return replace(chart, givens=with_marks(chart.givens, [(cell, given)]), marks=None)


def _quarrel(chart: Chart) -> list[Cell]:
    """Take away each clue in turn, and keep those without which there would be an answer."""
    genre, needed = GENRES[chart.genre], []
    clues = [(cell, given) for cell, given in by_cell(chart.givens).items() if given != PLAIN]
    for cell, given in clues if len(clues) * chart.size.area <= _SEARCH_BUDGET else ():
        if search(genre.encode(looser := _altered(chart, cell, genre.alterations[given][-1]))).answers:
            needed.append(cell)
        else:
            chart = looser
    return needed


def _mend(chart: Chart, trouble: Sequence[Cell], *, adding: bool = False) -> Mend | None:
    """Near the trouble first, and a black cell before a white. `adding` changes the setter's numbers last."""
    genre, givens = GENRES[chart.genre], by_cell(chart.givens)

    def rank(cell: Cell) -> tuple[bool, bool, bool, int]:
        distance = min(abs(cell.row - other.row) + abs(cell.col - other.col) for other in trouble[:50])
        return adding and givens[cell].isdigit(), distance > 2, givens[cell] == PLAIN, distance

    changes = ((cell, new) for cell in sorted(givens, key=rank) for new in genre.alterations[givens[cell]])
    for cell, new in islice(changes, _SEARCH_BUDGET // chart.size.area):
        found = search(genre.encode(altered := _altered(chart, cell, new)))
        if found.exhaustive and len(found.answers) == 1 and (puzzle := judge(altered).puzzle):
            return Mend(cell, givens[cell], new, puzzle)
    return None
