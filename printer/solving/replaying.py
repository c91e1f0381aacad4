"""An attempt retold in whole marks, each by a named technique, with no pencil elimination left to the reader."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from printer.core.chart import EASY, MEDIUM
from printer.core.step import Step
from printer.solving.logic import Logic, Marks


def replay(logic: Logic, marks: Marks, arrived: Callable[[Marks], bool]) -> list[Step] | None:
    """Plain steps that lead from `marks` to the end in view, none of them idle; None if they cannot get there."""
    steps: list[Step] = []
    now = marks
    while not arrived(now):
        batch = [replace(step, level=level) for level in (EASY, MEDIUM) for step in logic.steps(now, level)]
        batch = [step for step in batch if step.level == EASY] or batch
        if not batch:
            return None
        for step in batch:
            if logic.unmarked(now) & logic.board.bit(step.cell) and not arrived(now):
                steps.append(step)
                now = logic.place(now, step.cell, str(step.mark))

    def retold(chain: Sequence[Step]) -> list[Step] | None:
        now, named = marks, []
        for link in chain:
            offers = logic.steps(now, link.level)
            if not (step := next((step for step in offers if step.cell == link.cell and step.mark == link.mark), None)):
                return None
            named.append(replace(step, level=link.level))
            now = logic.place(now, step.cell, str(step.mark))
        return named if arrived(now) else None

    for step in reversed(steps):
        shorter = retold([link for link in steps if link.cell != step.cell])
        steps = steps if shorter is None else shorter
    return steps
