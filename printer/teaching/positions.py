"""The marks on a page that nobody has written on."""

from printer.core.grid import Grid
from printer.genres.verifying import Puzzle, genre_of


def blank_marks(puzzle: Puzzle) -> Grid:
    logic = genre_of(puzzle).logic(puzzle.chart)
    return logic.write(logic.start)
