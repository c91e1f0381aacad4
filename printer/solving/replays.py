"""The plain steps that lead a chart with no answer to a broken rule."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from printer.core.chart import EASY, MEDIUM
from printer.core.step import Clash, Step
from printer.solving.logic import Logic, Marks


def replay(logic: Logic, marks: Marks, arrived: Callable[[Marks], bool]) -> list[Step] | None:
    """Plain steps that lead from `marks` to the end in view, none of them idle; None if they cannot get there."""
    steps: list[Step] = []
    now = marks
    while not arrived(now):
        batches = ([replace(step, level=level) for step in logic.steps(now, level)] for level in (EASY, MEDIUM))
        if not (batch := next(filter(None, batches), None)):
            return None
        for step in batch:
            if logic.unmarked(now) & logic.board.bit(step.cell) and not arrived(now):
                steps.append(step)
                now = logic.place(now, step.cell, str(step.mark))

    def retold(chain: Sequence[Step]) -> list[Step] | None:
        now, named = marks, []
        for link in chain:
            if not (step := logic.step_for(now, link.level, link.cell, link.mark)):
                return None
            named.append(replace(step, level=link.level))
            now = logic.place(now, step.cell, str(step.mark))
        return named if arrived(now) else None

    for step in reversed(steps):
        shorter = retold([link for link in steps if link.cell != step.cell])
        steps = steps if shorter is None else shorter
    return steps


def plain_clash(logic: Logic, marks: Marks) -> Clash | None:
    """A rule that the written marks break, whatever goes in the free cells."""
    free = logic.unmarked(marks)
    options = tuple(written | free for written in marks)
    cells = logic.board.cells(logic.sweep(options)[1])
    if clash := next(filter(None, (logic.blame(options, cell) for cell in cells)), None):
        return clash
    held = (
        (cell, mark)
        for cell in cells
        for mark, written in zip(logic.alphabet, marks)
        if written & logic.board.bit(cell)
    )
    return next((logic.objection(options, cell, mark) for cell, mark in held), None)
