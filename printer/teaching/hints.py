"""A puzzle's hints, in no language yet: the places where a solver sticks, and the idea that gets past the hardest."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from printer.core.bits import union
from printer.core.chart import EASY, GRADES, HARD
from printer.core.grid import PLAIN, UNMARKED, Cell, Grid, by_cell
from printer.core.highlights import Window
from printer.core.idea import Idea, Mark, Reason
from printer.core.progress import followed
from printer.core.workers import Workers
from printer.genres.verdicts import Puzzle, genre_of, named_step
from printer.solving.deduction import settle
from printer.solving.easy_marks import staged
from printer.solving.logic import Logic, Marks
from printer.teaching.ideas import named, teacher_of

_MOST_STOPS, _MOST_STANDSTILLS = 3, 40


class Stop(NamedTuple):
    cell: Cell
    technique: str
    mark: str
    tried: str = ""
    """The mark to suppose first, if any."""
    about: Sequence[Cell] = ()
    """The numbers that give the reason, or cells of the chambers that do."""
    facts: Mapping[str, object] = {}
    """For a harder one, what its first panel mentions."""
    kinds: Sequence[str] = ()
    """Of its panels."""
    others: Sequence[Cell] = ()
    """The other cells that its reason decides."""


class Hint(NamedTuple):
    stops: Sequence[Stop] = ()
    """In the order of solving. Empty if no technique moves at all."""
    marks: Grid = ()
    """Those that the idea rests on, and no others."""
    idea: Idea | None = None
    """For the hardest stop. An easy puzzle needs none."""
    opening: str = ""
    """Names the advice that gets past the places which are left out of `stops`."""


def first_move(puzzle: Puzzle, begun: Grid = ()) -> tuple[Grid, Idea] | None:
    """The first reason that puts something in the answer, and the marks made before it."""
    teacher = teacher_of(puzzle)
    tutor, marks = teacher.tutor, teacher.tutor.logic.read(begun) if begun else teacher.tutor.logic.start
    last = None
    while move := teacher.next_reason(marks, last):
        if any(mark != PLAIN for _, mark in move.marks):
            return tutor.logic.write(marks), Idea(named(puzzle, move), (), tuple(staged(tutor, move, ())))
        marks, last = tutor.placed(marks, move.marks), move.marks[-1][0]
    return None


def first_stop(position: tuple[Puzzle, Grid]) -> Stop | None:
    return _stop(move[1].reason) if (move := first_move(*position)) else None


@lru_cache(maxsize=4096)
def head_start(puzzle: Puzzle) -> Grid:
    """The grid after its opening moves, with at most half of the marks that the answer needs."""
    teacher = teacher_of(puzzle)
    logic, made = teacher.tutor.logic, list[Mark]()
    half = (logic.unmarked(logic.start) & ~logic.board.where(puzzle.answer, PLAIN)).bit_count() / 2
    for move in (move for idea in teacher.ideas(logic.start) for move in (idea.reason, *idea.follows)):
        real = [each for each in (*made, *named(puzzle, move).marks) if each[1] != PLAIN]
        if len(real) > half:
            break
        made += move.marks
    return logic.write(teacher.tutor.placed(logic.start, made))


def first_shapes(puzzle: Puzzle) -> Grid:
    """About half of an easy puzzle's answer: whole shapes, in the order that a solver begins them."""
    tutor, obvious = teacher_of(puzzle).tutor, genre_of(puzzle).obvious
    logic, shapes = tutor.logic, list[int]()
    marks, answer, drawn = logic.start, logic.read(puzzle.answer), _drawn(puzzle, logic) & logic.unmarked(logic.start)
    # Those that anyone sees in a blank grid are no help, and do not count.
    plain = logic.board.of(step.cell for step in logic.steps(marks, EASY) if step.technique in obvious)
    while (advanced := logic.advance(marks, EASY)) != marks:
        for cell in logic.board.cells(union(advanced) & drawn & ~plain):
            if not union(shapes) & logic.board.bit(cell):
                shapes.append(tutor.shape_at(answer, cell) & drawn)
        marks = advanced
    # The last shape is always left. An answer of one shape gives up only a cell of it.
    whole = union(shapes)
    starts = [*accumulate(shapes[:-1], or_)] or [whole & -whole]
    return _within(logic, answer, plain | min(starts, key=lambda each: abs(2 * each.bit_count() - whole.bit_count())))


def past(hint: Hint, puzzle: Puzzle, begun: Grid) -> Hint:
    """A hint without the places that a head start has passed. If it has passed them all, the next move."""
    is_open = {cell: mark == UNMARKED for cell, mark in by_cell(begun).items()}
    if not (stops := [stop for stop in hint.stops if is_open[stop.cell]]):
        return Hint([stop] if (stop := first_stop((puzzle, begun))) else [])
    return hint._replace(stops=stops) if hint.idea and is_open[hint.idea.reason.marks[0][0]] else Hint(stops)


def _drawn(puzzle: Puzzle, logic: Logic) -> int:
    """The cells in which the answer has more than a dot or an X."""
    return logic.playable & ~logic.board.where(puzzle.answer, PLAIN)


def _standstills(puzzle: Puzzle) -> Iterator[tuple[Marks, Reason]]:
    """Each place where the easy techniques run out."""
    teacher = teacher_of(puzzle)
    tutor, logic = teacher.tutor, teacher.tutor.logic
    marks, wanted = settle(logic, logic.start, EASY).marks, _drawn(puzzle, logic)
    for _ in range(_MOST_STANDSTILLS):
        if not (wanted & logic.unmarked(marks) and (reason := teacher.next_reason(marks))):
            return
        yield marks, named(puzzle, reason)
        marks = tutor.settled(tutor.placed(marks, reason.marks))


def _narrowest_place(puzzle: Puzzle) -> list[Stop]:
    """An easy move is hard only to find: the more so, the fewer there are among the free cells."""
    logic, places = genre_of(puzzle).logic(puzzle.chart), []
    marks, obvious, drawn = logic.start, genre_of(puzzle).obvious, _drawn(puzzle, logic)

    while (advanced := logic.advance(marks, EASY)) != marks:
        # An X that no rune stands beside comes from along a line, where a beginner forgets to look.
        made = logic.playable & union(marks)
        from_afar = made & ~logic.board.around(made & drawn) if puzzle.chart.chambers else 0
        scarcity = logic.unmarked(marks).bit_count() // (union(advanced) & ~union(marks)).bit_count()
        for step in logic.steps(marks, EASY):
            worth = step.mark != PLAIN, step.technique not in obvious, bool(logic.board.of(step.evidence) & from_afar)
            places.append(((worth, marks != logic.start, scarcity), step))
        marks = advanced
    if not places:
        return []
    step = named_step(puzzle, max(places, key=lambda place: place[0])[1])
    return [Stop(step.cell, step.technique, str(step.mark), "", _clues(step.facts))]


def _within(logic: Logic, marks: Marks, cells: int) -> Grid:
    return logic.write(tuple(made & cells | start for made, start in zip(marks, logic.start)))


def _clues(facts: Mapping[str, object]) -> list[Cell]:
    return [cell for name in ("clue", "other") if isinstance(cell := facts.get(name), Cell)]


def _stop(reason: Reason) -> Stop:
    (cell, mark), supposed = reason.marks[0], (each.facts["mark"] for each in reason.panels if each.kind == "suppose")
    first = reason.panels[:1]
    about = [at for panel in first for at in _clues(panel.facts) or panel.shown.ringed or panel.shown.labels]
    stop = Stop(cell, reason.technique, mark, str(next(supposed, "")), about, others=[at for at, _ in reason.marks[1:]])
    return stop._replace(facts=first[0].facts, kinds=[each.kind for each in reason.panels]) if first else stop


def _ease(reason: Reason, levels: Mapping[str, int]) -> tuple[int, ...]:
    return bool(reason.tag), -levels[reason.technique], -len(reason.panels[:2])


def hint_for(puzzle: Puzzle) -> Hint:
    levels, moments = genre_of(puzzle).techniques, list[tuple[Marks, Reason]]()
    for moment in () if puzzle.grade == GRADES[EASY] else _standstills(puzzle):
        moments.append(moment)
        if sum(levels[reason.technique] >= HARD and not reason.tag for _, reason in moments) == _MOST_STOPS:
            break
    if not moments:
        return Hint(_narrowest_place(puzzle))
    opening = next((reason.opening for _, reason in moments if reason.opening), "")
    moments = [each for each in moments if not each[1].opening] or moments[:1]
    # A solver sticks at the first standstill, and then wherever the idea is of the puzzle's own grade.
    ranked = sorted(moments, key=lambda each: _ease(each[1], levels))
    chosen = [each for each in ranked if each is not moments[0]][: _MOST_STOPS - 1]
    tutor = teacher_of(puzzle).tutor
    stopped = [each for each in ranked if each is moments[0] or each in chosen]
    # Among equals, the smallest picture.
    marks, hardest = min(
        stopped, key=lambda each: (_ease(each[1], levels), Window(*tutor.board.bounds(each[1].basis)).size.area)
    )
    stops = [_stop(reason) for made, reason in moments if made == moments[0][0] or (made, reason) in chosen]
    idea = Idea(hardest, (), tuple(staged(tutor, hardest, ())))
    return Hint(stops, _within(tutor.logic, marks, hardest.basis), idea, opening)


def hints_for(puzzles: Sequence[Puzzle], workers: Workers | None = None) -> list[Hint]:
    return list(followed("finding hints", len(puzzles), (workers or Workers()).map(hint_for, puzzles)))
