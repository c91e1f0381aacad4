"""The marks on the page, before and after a step."""

from printer.core.grid import Grid, with_marks
from printer.core.step import Step
from printer.genres.verifying import Puzzle, genre_of


def blank_marks(puzzle: Puzzle) -> Grid:
    logic = genre_of(puzzle).logic(puzzle.chart)
    return logic.write(logic.start)


def after(marks: Grid, step: Step) -> Grid:
    return with_marks(marks, [(step.cell, step.mark)]) if step.mark else marks
