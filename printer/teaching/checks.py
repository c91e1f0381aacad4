"""Checking a half-done grid: its clashes, its wrong marks, and the next move."""

from typing import NamedTuple

from printer.core.grid import UNMARKED, Cell, Grid, as_finished, by_cell, with_marks
from printer.core.idea import Idea
from printer.core.step import Clash, Step
from printer.genres.verdicts import Puzzle, blank_marks, genre_of, steps_of
from printer.supply.records import Record, puzzle_record, step_record
from printer.teaching.captions import Captions
from printer.teaching.ideas import next_idea
from printer.teaching.narrator import Narrator
from printer.teaching.transcript import idea_record
from printer.wording.sentences import Wording, joined


def wrong_marks(puzzle: Puzzle, marks: Grid) -> list[Cell]:
    answer = by_cell(puzzle.answer)
    return [cell for cell, mark in by_cell(marks).items() if mark not in (UNMARKED, answer[cell])]


class Check(NamedTuple):
    puzzle: Puzzle
    marks: Grid
    clashes: list[Clash]
    wrong: list[Cell]
    solved: bool
    next_steps: list[Step]
    """Up to the next mark, with the wrong ones rubbed out."""
    idea: Idea | None
    """The next, from the same marks."""


def check(puzzle: Puzzle, marks: Grid) -> Check:
    wrong = wrong_marks(puzzle, marks)
    solved = as_finished(marks) == puzzle.answer
    steps, right = [], with_marks(marks, [(cell, UNMARKED) for cell in wrong])
    for step in () if solved else steps_of(puzzle, right):
        steps.append(step)
        if step.mark:
            break
    clashes = list(genre_of(puzzle).clashes(puzzle.chart, marks))
    return Check(puzzle, marks, clashes, wrong, solved, steps, None if solved else next_idea(puzzle, right))


def report(wording: Wording, result: Check) -> list[str]:
    narrator = Narrator(wording, result.puzzle.chart)
    say = narrator.say
    if result.solved:
        return [say("check_solved")]
    lines = [say("check_clash", clash=narrator.clash(clash)) for clash in result.clashes]
    if result.wrong:
        lines.append(say("check_wrong", cells=result.wrong, hidden=not result.clashes))
    else:
        lines.append(say("check_blank" if result.marks == blank_marks(result.puzzle) else "check_right"))
    sentence = joined(Captions(say, result.puzzle.chart).as_text(result.idea)) if result.idea else say("hint_none")
    return [*lines, say("check_hint", sentence=sentence, wrong=bool(result.wrong))]


def check_record(wording: Wording, result: Check) -> Record:
    narrator = Narrator(wording, result.puzzle.chart)
    steps = [step_record(step, narrator.step(step)) for step in result.next_steps]
    return puzzle_record(result.puzzle) | {
        "marks": list(result.marks),
        "solved": result.solved,
        "clashes": [list(cell) for cell in sorted({cell for clash in result.clashes for cell in clash.cells})],
        "wrong": [list(cell) for cell in result.wrong],
        "hint": steps[-1] if steps else None,
        "idea": result.idea and idea_record(Captions(wording, result.puzzle.chart), result.idea),
        "report": report(wording, result),
    }
