"""A puzzle's ideas, held against its proved answer."""

from collections.abc import Iterator
from contextlib import nullcontext

from printer.core.chart import EASY, EXPERT, GRADES
from printer.core.grid import Grid
from printer.core.idea import Idea, Reason
from printer.core.progress import progress
from printer.genres.verdicts import Puzzle, genre_of
from printer.genres.witnesses import check_marks
from printer.solving.easy_marks import staged
from printer.solving.idea_order import Teacher, without_idle_notes


def teacher_of(puzzle: Puzzle) -> Teacher:
    genre, level = genre_of(puzzle), GRADES.index(puzzle.grade) if puzzle.grade else EXPERT + 1
    plain = [name for name, own in genre.techniques.items() if own == EASY or level > EASY]
    return Teacher(genre.tutor(puzzle.chart), puzzle.answer, level, [*plain, *(genre.plain_names or ())])


def named(puzzle: Puzzle, reason: Reason) -> Reason:
    """Held against the answer, and called what it is called at this puzzle's grade."""
    check_marks(puzzle.chart, puzzle.answer, reason.technique, reason.marks)
    names = (puzzle.grade == GRADES[EASY] and genre_of(puzzle).plain_names) or {}
    return reason._replace(technique=names.get(reason.technique, reason.technique))


def _checked(puzzle: Puzzle, ideas: Iterator[Idea]) -> Iterator[Idea]:
    for idea in ideas:
        yield idea._replace(
            reason=named(puzzle, idea.reason), follows=tuple(named(puzzle, each) for each in idea.follows)
        )


def ideas_of(puzzle: Puzzle) -> list[Idea]:
    """From a blank grid. They stop short on a puzzle that has no grade."""
    teacher, ideas = teacher_of(puzzle), []
    logic = teacher.tutor.logic
    with (
        progress("explaining", logic.unmarked(logic.start).bit_count())
        if logic.board.is_giant
        else nullcontext(lambda: None) as advance
    ):
        for idea in _checked(puzzle, teacher.ideas(logic.start)):
            ideas.append(idea)
            for _ in idea.all_marks:
                advance()
    return without_idle_notes(teacher.tutor, ideas) if puzzle.grade else ideas


def next_idea(puzzle: Puzzle, marks: Grid) -> Idea | None:
    """From marks that are right. The easy marks that follow are left for the solver to find."""
    teacher = teacher_of(puzzle)
    reason = teacher.next_reason(teacher.tutor.logic.read(marks))
    return reason and Idea(named(puzzle, reason), (), tuple(staged(teacher.tutor, reason, ())))
