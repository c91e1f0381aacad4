"""Hints in three stages: where to start, where to look when stuck, and the mark."""

from printer.core.chart import EASY, GRADES
from printer.core.grid import PLAIN
from printer.core.step import Step
from printer.genres.verifying import Puzzle, genre_of, steps_of
from printer.teaching.narrator import Narrator
from printer.wording.sentences import Wording


def first_move(puzzle: Puzzle) -> tuple[Step | None, bool]:
    """The first step that puts something in the answer, and whether others come before it."""
    for earlier, step in enumerate(steps_of(puzzle)):
        if step.mark not in (None, PLAIN):
            return step, earlier > 0
    return next(steps_of(puzzle), None), False


def sticking_point(puzzle: Puzzle, start: Step | None) -> list[Step]:
    """The first use of the hardest technique needed, with any rule-outs that lead up to its mark."""
    order = list(genre_of(puzzle).techniques)
    runs: list[list[Step]] = [[]]
    for step in steps_of(puzzle, easy_too=puzzle.grade == GRADES[EASY]):
        runs[-1].append(step)
        if step.mark:
            runs.append([])
    if puzzle.grade == GRADES[EASY]:
        # Nothing is hard here, so help with a real mark from the middle of the solve.
        moves = [run for run in runs if run and run[0].mark != PLAIN and run[0] != start]
        runs = moves[len(moves) // 3 :] or runs
    return max(filter(None, runs), key=lambda run: (run[-1].level, order.index(run[-1].technique)), default=[])


def hints_for(wording: Wording, puzzle: Puzzle) -> tuple[str, str, str]:
    narrator = Narrator(wording, puzzle.chart)
    say = narrator.say

    def pointing(sentence: str, step: Step, **values: object) -> str:
        cell = say("cell_in_full", row=step.cell.row, col=step.cell.col)
        return say(sentence, cell=cell, hint=say(f"{step.technique}_hint"), **values)

    start, late = first_move(puzzle)
    run, none = sticking_point(puzzle, start), say("hint_none")
    return (
        pointing("hint_start", start, late=late) if start else none,
        pointing("hint_look", run[-1]) if run else none,
        " ".join(narrator.step(step) for step in run[-4:]) or none,
    )
