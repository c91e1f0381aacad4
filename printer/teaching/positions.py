"""What a step or an attempt looks like on the grid."""

from printer.core.grid import Grid, with_marks
from printer.core.step import Attempt, Step
from printer.documents.figures import position_figure
from printer.documents.kit import Kit
from printer.genres.verifying import Puzzle, genre_of
from printer.ink.highlights import Highlights
from printer.layout.figures import Figure


def blank_marks(puzzle: Puzzle) -> Grid:
    logic = genre_of(puzzle).logic(puzzle.chart)
    return logic.write(logic.start)


def after(marks: Grid, step: Step) -> Grid:
    return with_marks(marks, [(step.cell, step.mark)]) if step.mark else marks


def step_figure(kit: Kit, puzzle: Puzzle, marks: Grid, step: Step) -> Figure:
    """The grid just after the step. A mark that is ruled out is shown as tried."""
    if step.rules_out:
        shown = Highlights(tried=[step.cell], evidence=step.evidence, sides=step.sides)
        return position_figure(kit, puzzle, with_marks(marks, [(step.cell, step.rules_out)]), shown)
    shown = Highlights(decided=[step.cell], evidence=step.evidence, sides=step.sides, point=step.point)
    return position_figure(kit, puzzle, after(marks, step), shown)


def attempt_figure(kit: Kit, puzzle: Puzzle, marks: Grid, attempt: Attempt) -> Figure:
    shown = Highlights(
        tried=[attempt.cell],
        evidence=attempt.narrowed,
        clashes=attempt.clash.cells if attempt.clash else (),
        chain=[cell for cell, _ in attempt.chain],
    )
    return position_figure(kit, puzzle, with_marks(marks, [(attempt.cell, attempt.mark), *attempt.chain]), shown)
