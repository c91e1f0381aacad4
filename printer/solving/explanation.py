"""The explanation: one named step at a time, always the easiest that the page allows."""

from collections.abc import Iterator
from dataclasses import replace

from printer.core.chart import EASY, EXPERT, HARD, MEDIUM
from printer.core.progress import progress
from printer.core.step import Step
from printer.solving.deduction import settle
from printer.solving.logic import Logic, Marks
from printer.solving.trials import look_ahead, still_open


def explain(
    logic: Logic, marks: Marks | None = None, *, ceiling: int = EXPERT, easy_too: bool = True
) -> Iterator[Step]:
    """Steps from `marks` until the grid is full or the techniques up to `ceiling` run out.

    Without `easy_too` the easy steps are taken in silence, which is far quicker and leaves the others the same.
    """
    marks = logic.start if marks is None else marks
    if not logic.board.is_giant:
        yield from (step for step, _ in _steps(logic, marks, ceiling, easy_too))
        return
    left = logic.unmarked(marks).bit_count()
    with progress("explaining", left) as advance:
        for step, now in _steps(logic, marks, ceiling, easy_too):
            for _ in range(left - (left := logic.unmarked(now).bit_count())):
                advance()
            yield step


def _steps(logic: Logic, marks: Marks, ceiling: int, easy_too: bool) -> Iterator[tuple[Step, Marks]]:
    """Each with the marks that it leaves."""
    not_ruled_out = (logic.playable,) * len(marks)
    while True:
        if not easy_too:
            marks = settle(logic, marks, EASY).marks
        if not logic.unmarked(marks):
            return
        steps = _plain_step(logic, marks, ceiling)
        for level in range(HARD, ceiling + 1):
            if not steps:
                steps, not_ruled_out = look_ahead(logic, still_open(logic, marks, not_ruled_out), level)
        if not steps:
            return
        for step in steps:
            if step.mark:
                marks = logic.place(marks, step.cell, step.mark)
            yield step, marks


def _plain_step(logic: Logic, marks: Marks, ceiling: int) -> list[Step]:
    for level in (EASY, MEDIUM, HARD)[: ceiling + 1]:
        if step := next(logic.steps(marks, level), None):
            return [replace(step, level=level)]
    return []
