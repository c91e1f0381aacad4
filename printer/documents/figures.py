"""Puzzles, answers and teaching positions as figures, each with its words for a screen reader."""

from dataclasses import replace
from functools import lru_cache, partial

from printer.core.chart import Chart
from printer.core.grid import UNMARKED, Grid
from printer.documents.kit import Kit
from printer.genres import GENRES
from printer.genres.verifying import Puzzle
from printer.ink.highlights import Highlights, draw_highlighted
from printer.ink.pen import Pen
from printer.layout.figures import Figure


def _givens_alt(kit: Kit, chart: Chart) -> str:
    say = kit.say.about(chart.genre)
    givens = say("givens", **GENRES[chart.genre].describe(chart))
    return say("puzzle_alt", genre=say("genre"), rows=chart.size.rows, cols=chart.size.cols, givens=givens)


@lru_cache(maxsize=16)
def _spoken(pairs: str) -> dict[int, str]:
    return {ord(pair[0]): f"{pair[2:]} " for pair in pairs.split()}


def _marks_alt(kit: Kit, chart: Chart, marks: Grid) -> str:
    say = kit.say.about(chart.genre)
    rows = [row.translate(_spoken(say("spoken_marks"))).rstrip() for row in marks]
    return say("marks_alt", finished=UNMARKED not in "".join(marks), legend=say("spoken_legend"), grid=rows)


def puzzle_figure(kit: Kit, puzzle: Puzzle) -> Figure:
    chart = puzzle.chart
    return Figure(chart.size, lambda pen: GENRES[chart.genre].draw(pen, chart, None), partial(_givens_alt, kit, chart))


def answer_figure(kit: Kit, puzzle: Puzzle) -> Figure:
    chart, answer = puzzle.chart, puzzle.answer
    alt = partial(_marks_alt, kit, chart, answer)
    return Figure(chart.size, lambda pen: GENRES[chart.genre].draw(pen, chart, answer), alt)


def _highlighted(pen: Pen, chart: Chart, marks: Grid, shown: Highlights) -> None:
    genre, shown = GENRES[chart.genre], replace(shown, inside=bool(chart.chambers))
    draw_highlighted(pen, shown, genre.solid_cells(chart, marks), lambda pen: genre.draw(pen, chart, marks))


def position_figure(kit: Kit, puzzle: Puzzle, marks: Grid, shown: Highlights) -> Figure:
    chart = puzzle.chart
    return Figure(
        chart.size,
        lambda pen: _highlighted(pen, chart, marks, shown),
        lambda: f"{_givens_alt(kit, chart)} {_marks_alt(kit, chart, marks)}",
        teaching=True,
        prefixes=(kit.say("row_prefix"), kit.say("column_prefix")),
    )


def swatch_figure(chart: Chart, marks: Grid, shown: Highlights, alt: str) -> Figure:
    """A few cells that show one mark in a key. They are no puzzle."""
    return Figure(chart.size, lambda pen: _highlighted(pen, chart, marks, shown), lambda: alt, teaching=True)
