"""Puzzles, answers and teaching positions as figures, each with its words for a screen reader."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from printer.core.chart import Chart
from printer.core.grid import UNMARKED, Grid, with_marks
from printer.core.highlights import Highlights
from printer.core.step import Attempt, Step
from printer.genres import GENRES
from printer.genres.genre import Genre
from printer.genres.verifying import Blank, Puzzle
from printer.teaching.positions import after
from printer.wording.sentences import Wording


class Figure(NamedTuple):
    chart: Chart
    say: Wording
    marks: Grid | None = None
    shown: Highlights | None = None
    """Set in a teaching picture, which also shows a solver's notes."""
    numbered: bool = False
    """Whether its rows and columns have their numbers beside them."""
    words: str = ""
    """For a swatch in a legend, what it stands for."""

    @property
    def genre(self) -> Genre | None:
        """None for a swatch of a highlight, which is one bare cell: black if it holds a digit."""
        return GENRES.get(self.chart.genre)

    @property
    def prefixes(self) -> tuple[str, str]:
        return self.say("row_prefix"), self.say("column_prefix")

    @property
    def alt(self) -> str:
        """Said only when it is asked for, since a long book's would fill much memory."""
        if self.words:
            return self.words
        say, chart = self.say.about(self.chart.genre), self.chart
        parts = []
        if self.marks is None or self.shown:
            givens, (rows, cols) = say("givens", **GENRES[chart.genre].describe(chart)), chart.size
            parts.append(say("puzzle_alt", genre=say("genre"), rows=rows, cols=cols, givens=givens))
        if self.marks is not None:
            grid = [row.translate(_spoken(say("spoken_marks"))).rstrip() for row in self.marks]
            finished = UNMARKED not in "".join(self.marks)
            parts.append(say("marks_alt", finished=finished, legend=say("spoken_legend"), grid=grid))
        return " ".join(parts)


@lru_cache(maxsize=16)
def _spoken(pairs: str) -> dict[int, str]:
    return {ord(pair[0]): f"{pair[2:]} " for pair in pairs.split()}


def puzzle_figure(say: Wording, puzzle: Puzzle | Blank) -> Figure:
    return Figure(puzzle.chart, say)


def answer_figure(say: Wording, puzzle: Puzzle | Blank) -> Figure:
    return Figure(puzzle.chart, say, puzzle.answer)


def position_figure(say: Wording, puzzle: Puzzle, marks: Grid, shown: Highlights) -> Figure:
    return Figure(puzzle.chart, say, marks, replace(shown, inside=bool(puzzle.chart.chambers)), numbered=True)


def step_figure(say: Wording, puzzle: Puzzle, marks: Grid, step: Step) -> Figure:
    """The grid just after the step. A mark that is ruled out is shown as tried."""
    if step.rules_out:
        shown = Highlights(tried=[step.cell], evidence=step.evidence, sides=step.sides)
        return position_figure(say, puzzle, with_marks(marks, [(step.cell, step.rules_out)]), shown)
    shown = Highlights(decided=[step.cell], evidence=step.evidence, sides=step.sides, point=step.point)
    return position_figure(say, puzzle, after(marks, step), shown)


def attempt_figure(say: Wording, puzzle: Puzzle, marks: Grid, attempt: Attempt) -> Figure:
    shown = Highlights(
        tried=[attempt.cell],
        evidence=attempt.narrowed,
        clashes=attempt.clash.cells if attempt.clash else (),
        chain=[cell for cell, _ in attempt.chain],
    )
    return position_figure(say, puzzle, with_marks(marks, [(attempt.cell, attempt.mark), *attempt.chain]), shown)
