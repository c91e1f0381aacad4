"""A puzzle's hints, in no language yet: its route, its hardest moment, and the steps that get past that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printer.core.bits import union
from printer.core.chart import EASY, GRADES, MEDIUM
from printer.core.grid import PLAIN, Cell, Grid
from printer.core.progress import followed
from printer.core.step import Step
from printer.core.workers import Workers
from printer.genres.verifying import Puzzle, genre_of, named_step, steps_of
from printer.solving.grading import settle
from printer.solving.logic import Logic, Marks
from printer.solving.replaying import plainest

_FEWEST_STOPS, _MOST_STOPS = 3, 6


class Hint(NamedTuple):
    route: Sequence[Cell] = ()
    marks: Grid = ()
    """Those made before the hardest moment."""
    steps: Sequence[Step] = ()
    """The moment's step, after any rule-outs that lead up to it. Empty if no technique moves at all."""
    others: Sequence[tuple[Cell, str]] = ()
    """The marks of later cells on the route that need look-ahead too. The picture gives those of earlier ones."""


class _Moment(NamedTuple):
    marks: Marks
    steps: Sequence[Step]
    hardness: tuple[int, ...]

    @property
    def cell(self) -> Cell:
        return self.steps[-1].cell


def first_move(puzzle: Puzzle) -> Step | None:
    """The first step that puts something in the answer."""
    real = (step for step in steps_of(puzzle) if step.mark not in (None, PLAIN))
    return next(real, None) or next(steps_of(puzzle), None)


def _sticking_points(puzzle: Puzzle, logic: Logic) -> Iterator[_Moment]:
    """Each place where the easy techniques run out."""
    order, marks, run = list(genre_of(puzzle).techniques), logic.start, []
    for step in steps_of(puzzle, easy_too=False):
        run.append(step)
        if step.mark:
            marks = settle(logic, marks, EASY).marks
            is_look_ahead = step.is_trial or step.technique == "cases"
            # A solver is stuck at the first look-ahead, and else where the fewest moves are to be found.
            offered = (union(logic.advance(marks, MEDIUM)) & ~union(marks)).bit_count()
            rank = () if is_look_ahead else (-offered, order.index(step.technique))
            yield _Moment(marks, run, (step.level, is_look_ahead, *rank))
            marks, run = logic.place(marks, step.cell, step.mark), []


def _narrow_places(puzzle: Puzzle, logic: Logic) -> Iterator[_Moment]:
    """An easy move is hard only to find: the more so, the fewer there are among the free cells."""
    marks = logic.start
    while (advanced := logic.advance(marks, EASY)) != marks:
        offered = list(logic.steps(marks, EASY))
        step = next((step for step in offered if step.mark != PLAIN), offered[0])
        scarcity = logic.unmarked(marks).bit_count() // (union(advanced) & ~union(marks)).bit_count()
        yield _Moment(marks, [step], (EASY, step.mark != PLAIN, marks != logic.start, scarcity))
        marks = advanced


def hint_for(puzzle: Puzzle) -> Hint:
    logic = genre_of(puzzle).logic(puzzle.chart)
    opening = list(_narrow_places(puzzle, logic))
    later = [] if puzzle.grade == GRADES[EASY] else list(_sticking_points(puzzle, logic))
    if not (moments := opening + later):
        return Hint()
    ranked = sorted(moments, key=lambda moment: moment.hardness, reverse=True)
    hardest, start = ranked[0], next((each for each in opening if each.steps[-1].mark != PLAIN), moments[0])
    as_hard = [each for each in later if each.hardness[:2] == hardest.hardness[:2]]
    count = min(_MOST_STOPS, max(_FEWEST_STOPS + (puzzle.chart.size.area > 40), len(as_hard) + 2))
    stops = list(dict.fromkeys(each.cell for each in (hardest, start, *later[:1], *ranked)))[:count]
    route = [each for each in moments if each.cell in stops]
    tries = [each for each in later if each.hardness[1]]
    return Hint(
        [each.cell for each in route],
        logic.write(hardest.marks),
        [named_step(puzzle, plainest(logic, hardest.marks, step)) for step in hardest.steps],
        [(each.cell, str(each.steps[-1].mark)) for each in route[route.index(hardest) + 1 :] if each in tries],
    )


def hints_for(puzzles: Sequence[Puzzle], workers: Workers | None = None) -> list[Hint]:
    return list(followed("finding hints", len(puzzles), (workers or Workers()).map(hint_for, puzzles)))
