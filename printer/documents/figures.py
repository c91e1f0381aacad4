"""Puzzles, answers and teaching positions as figures, each with its words for a screen reader."""

from functools import lru_cache
from typing import NamedTuple

from printer.core.chart import Chart
from printer.core.grid import UNMARKED, Grid
from printer.core.highlights import Highlights
from printer.genres import GENRES
from printer.genres.genre import Genre
from printer.genres.verifying import Blank, Puzzle
from printer.wording.sentences import Wording, joined


class Figure(NamedTuple):
    chart: Chart
    say: Wording
    marks: Grid | None = None
    shown: Highlights | None = None
    """Set in a teaching picture, which also shows a solver's notes."""
    numbered: bool = False
    """Whether its rows and columns have their numbers beside them."""
    words: str = ""
    """For a swatch in a legend or an empty grid, what it stands for."""

    @property
    def genre(self) -> Genre | None:
        """None for an empty grid, or a swatch of a highlight: bare cells, which are black if they hold a digit."""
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
            spoken = _spoken(say("spoken_marks"))
            grid = [row.translate(spoken).rstrip() for row in self.marks]
            finished = UNMARKED not in "".join(self.marks)
            parts.append(say("marks_alt", finished=finished, legend=say("spoken_legend"), grid=grid))
        if shown := self.shown:
            cells = {name: getattr(shown, name) for name in ("boxed", "ringed", "pencilled", "clashes")}
            parts.append(say("shown_alt", **cells, arrows=[at for at, _ in shown.arrows], labels=self.label_key))
        return joined(filter(None, parts))

    @property
    def label_key(self) -> str:
        """Where each of its letters, or its route's numbers, stands."""
        labels = self.shown.labels.items() if self.shown else ()
        return self.say("label_key", labels=[(label, cell) for cell, label in labels])


@lru_cache(maxsize=16)
def _spoken(pairs: str) -> dict[int, str]:
    return {ord(pair[0]): f"{pair[2:]} " for pair in pairs.split()}


def puzzle_figure(say: Wording, puzzle: Puzzle | Blank, *, numbered: bool = False) -> Figure:
    return Figure(puzzle.chart, say, numbered=numbered)


def answer_figure(say: Wording, puzzle: Puzzle | Blank) -> Figure:
    return Figure(puzzle.chart, say, puzzle.answer)


def position_figure(say: Wording, chart: Chart, marks: Grid, shown: Highlights) -> Figure:
    return Figure(chart, say, marks, shown, numbered=True)
