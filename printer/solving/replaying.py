"""An attempt retold in whole marks, each by a named technique, with no pencil elimination left to the reader."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from printer.core.chart import EASY, MEDIUM
from printer.core.step import Attempt, Clash, Elimination, Step
from printer.solving.logic import Logic, Marks

STRANDED = "stranded"
"""Not a rule of any genre: it ends a try whose last eliminations leave a cell with nothing."""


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


def _stranded(logic: Logic, marks: Marks) -> tuple[Elimination, ...]:
    """For a free cell where every mark that fits breaks a rule at once, each mark with its clash."""
    if len(logic.alphabet) == 2:
        return ()  # With two marks it is plainer to say that one is forced, and then clashes.
    options = logic.options(marks)
    for cell in logic.board.cells(logic.sweep(options)[1] & logic.unmarked(marks)):
        lost: dict[Clash | None, str] = {}
        for mark in (mark for mark, cells in zip(logic.alphabet, options) if cells & logic.board.bit(cell)):
            clash = plain_clash(logic, logic.place(marks, cell, mark))
            lost[clash] = lost.get(clash, "") + mark
        if lost and None not in lost:
            return tuple(Elimination(cell, each, clash, 0) for clash, each in lost.items() if clash)
    return ()


def plainest(logic: Logic, before: Marks, step: Step) -> Step:
    """Look-ahead retold in whole marks, where that takes few more. A pattern's name goes if it no longer fits."""
    if not (step.is_trial or step.technique in ("trial", "cases")):
        return step
    attempts = tuple(_in_whole_marks(logic, before, step, attempt) or attempt for attempt in step.attempts)
    (old, *_), (new, *_) = step.attempts, attempts
    is_alike = new.chain == old.chain or (new.clash and new.clash.rule == STRANDED and len(new.chain) < len(old.chain))
    return replace(step, attempts=attempts, technique=step.technique if is_alike or not step.is_trial else "trial")


def _in_whole_marks(logic: Logic, before: Marks, step: Step, attempt: Attempt) -> Attempt | None:
    wanted = logic.alphabet.index(step.mark) if step.mark else 0

    def arrived(marks: Marks) -> bool:
        if attempt.clash:
            return bool(plain_clash(logic, marks) or _stranded(logic, marks))
        return bool(marks[wanted] & logic.board.bit(step.cell))

    marks = logic.place(before, attempt.cell, attempt.mark)
    links = replay(logic, marks, arrived)
    if links is None or len(links) > len(attempt.chain) + len(attempt.eliminations) + 3:
        return None
    chain = tuple((link.cell, str(link.mark)) for link in links)
    for link in chain:
        marks = logic.place(marks, *link)
    clash = attempt.clash and plain_clash(logic, marks)
    lost = tuple(each._replace(after=len(chain)) for each in _stranded(logic, marks) if attempt.clash and not clash)
    premises = tuple(each for each in attempt.premises if each[0] == attempt.cell)
    clash = Clash(STRANDED, (lost[0].cell,), causes=tuple(logic.limits(marks, lost[0].cell))) if lost else clash
    return Attempt(attempt.cell, attempt.mark, chain, (), clash, tuple(links), lost, premises, grounds=attempt.grounds)
