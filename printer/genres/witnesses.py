"""The one place where the checker, the SAT search and the techniques are held against each other."""

from collections.abc import Iterable, Sequence

from printer.core.chart import Chart
from printer.core.errors import Disagreement
from printer.core.grid import UNMARKED, Cell, Grid
from printer.core.step import Step
from printer.genres import GENRES
from printer.solving.proof import Search


def _stop(chart: Chart, finding: str) -> Disagreement:
    return Disagreement(
        f"{chart.origin or chart.id or chart.genre}: the solvers disagree about this chart: {finding}. The fault is"
        f" in puzzle-printer, so the run has stopped. Please report it, with the chart: {chart.genre}"
        f" {'/'.join(chart.givens)} {' '.join(map(str, chart.chambers))}".rstrip()
    )


def is_answer(chart: Chart, marks: Grid) -> bool:
    return UNMARKED not in "".join(marks) and not any(GENRES[chart.genre].clashes(chart, marks))


def reconcile(chart: Chart, deduced: Grid, found: Search) -> Sequence[Grid]:
    """The chart's answers, at most two, if no witness contradicts another. `deduced` may have open cells."""
    for answer in found.answers:
        if not is_answer(chart, answer):
            raise _stop(chart, "the search gave an answer that breaks a rule")
    if len(found.answers) == 1:
        for cell, mark, right in zip(chart.size.cells, "".join(deduced), "".join(found.answers[0])):
            if mark not in (UNMARKED, right) and found.exhaustive:
                raise _stop(chart, f"the techniques and the search give different marks at {cell}")
    if not found.answers and found.exhaustive and is_answer(chart, deduced):
        raise _stop(chart, "the search finds no answer, but the techniques find one that keeps every rule")
    # Two answers that the checker accepts settle the matter, whatever the techniques say.
    return found.answers


def check_step(chart: Chart, answer: Grid, step: Step) -> None:
    """No step, and no line of reasoning inside one, may contradict the proved answer."""

    def holds(cell: Cell, mark: str | None) -> bool:
        return answer[cell.row - 1][cell.col - 1] == mark

    sound = holds(step.cell, step.mark) if step.mark else not holds(step.cell, step.rules_out)
    for attempt in step.attempts:
        if holds(attempt.cell, attempt.mark):
            sound &= attempt.clash is None and all(holds(*link) for link in attempt.chain)
    if not sound:
        raise _stop(chart, f"the technique '{step.technique}' contradicts the proved answer at {step.cell}")


def check_marks(chart: Chart, answer: Grid, technique: str, marks: Iterable[tuple[Cell, str]]) -> None:
    for cell, mark in marks:
        if answer[cell.row - 1][cell.col - 1] != mark:
            raise _stop(chart, f"the idea '{technique}' contradicts the proved answer at {cell}")
