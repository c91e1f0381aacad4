"""From a chart to a verdict. This is the only place where a `Puzzle` is made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from printer.core.arguments import misuse
from printer.core.chart import EASY, EXPERT, GRADES, MEDIUM, Chart
from printer.core.errors import InputError, fault
from printer.core.grid import PLAIN, UNMARKED, Cell, Grid, Size, as_finished, checked_size
from printer.core.messages import at_most
from printer.core.step import Step
from printer.core.symmetry import answer_fingerprint, chart_fingerprint
from printer.genres import GENRES, genre_named
from printer.genres.genre import Genre
from printer.genres.witnesses import check_step, is_answer, reconcile
from printer.solving import explanation
from printer.solving.deduction import Deduction, deduce, settle_each
from printer.solving.logic import Logic
from printer.solving.proof import search
from printer.solving.rating import rating_of

_LOOK_AHEAD_FIRST_UP_TO = 150
"""On more cells than this, SAT turns away a bad chart sooner than look-ahead gives up on it."""


class _Proof(NamedTuple):
    chart: Chart
    answer: Grid
    level: int | None
    effort: int


class Puzzle:
    """A chart that is proved to have exactly one answer. Pages take nothing else."""

    __slots__ = ("_proof",)

    def __init__(self, proof: _Proof) -> None:
        if not isinstance(proof, _Proof):
            raise TypeError("only verify() makes a Puzzle")
        self._proof = proof

    @property
    def chart(self) -> Chart:
        return self._proof.chart

    @property
    def answer(self) -> Grid:
        return self._proof.answer

    @property
    def grade(self) -> str | None:
        return None if self._proof.level is None else GRADES[self._proof.level]

    @property
    def rating(self) -> int | None:
        """From 1 to 10; None where there is no grade."""
        return None if self._proof.level is None else rating_of(self._proof.level, self._proof.effort)

    @property
    def difficulty(self) -> tuple[int, int, int, int]:
        """Sorts from easier to harder: by grade, then size, then effort."""
        _, _, level, effort = self._proof
        size = self.chart.size
        return len(GRADES) if level is None else level, max(size), size.area, effort

    def named(self, id: str) -> "Puzzle":
        return Puzzle(self._proof._replace(chart=replace(self.chart, id=id)))

    def __repr__(self) -> str:
        return f"<Puzzle {self.chart.genre} {self.chart.size} {self.grade} {self.chart.id}>"


class Blank(NamedTuple):
    """Stands in for a puzzle that is not composed yet, so that pages can be counted first. It is never drawn."""

    chart: Chart
    grade: str
    answer: Grid = ()
    rating: int = 1

    @classmethod
    def of(cls, genre: str, size: Size, grade: str) -> "Blank":
        return cls(Chart(genre, size.grid(PLAIN * size.area), (0,) * size.area), grade)


@dataclass(frozen=True, slots=True)
class Verdict:
    status: str
    """`unique`, `ambiguous`, `unsolvable`, `invalid` or `undecided`."""
    chart: Chart | None
    puzzle: Puzzle | None = None
    error: InputError | None = None
    differences: tuple[Cell, ...] = ()
    """For an ambiguous chart, the cells in which two of its answers differ."""


def judge(chart: Chart, *, always_sat: bool = True) -> Verdict:
    """Without `always_sat`, deduction that decides every cell is proof enough. The checker sees every answer."""
    return judge_each([chart], always_sat=always_sat)[0]


def judge_each(found: Sequence[Chart | InputError], *, always_sat: bool = True) -> list[Verdict]:
    """A chart that could not be read is `invalid`."""
    checked = [_well_formed(each) if isinstance(each, Chart) else each for each in found]
    logics = [GENRES[each.genre].logic(each) for each in checked if isinstance(each, Chart)]
    begun = zip(logics, settle_each(logics))
    return [
        _verdict(each, *next(begun), always_sat) if isinstance(each, Chart) else Verdict("invalid", None, error=each)
        for each in checked
    ]


def validate(chart: Chart) -> None:
    notation = genre_named(chart.genre).notation
    checked_size(chart.givens)
    if odd := set("".join(chart.givens)) - set(notation.givens):
        raise fault("bad_given", given=min(odd), genre=chart.genre, allowed=" ".join(notation.givens))
    notation.validate(chart)


def _well_formed(chart: Chart) -> Chart | InputError:
    try:
        validate(chart)
    except InputError as error:
        return error.at(chart.origin)
    return chart if chart.genre in GENRES else replace(chart, genre=genre_named(chart.genre).name)


def _verdict(chart: Chart, logic: Logic, settled: Deduction, always_sat: bool) -> Verdict:
    def refusal(status: str, id: str, cells: Sequence[Cell] = ()) -> Verdict:
        error = fault(id, chart.origin, cells=at_most(cells, 12))
        return Verdict(status, chart, None, error, tuple(cells) if status == "ambiguous" else ())

    genre = GENRES[chart.genre]
    look_ahead_first = not always_sat and chart.size.area <= _LOOK_AHEAD_FIRST_UP_TO
    deduction = deduce(logic, settled=settled) if look_ahead_first else settled
    answer = deduced = logic.write(deduction.marks)
    if always_sat or not is_answer(chart, deduced):
        found = search(genre.encode(chart))
        if found.exhaustive and not look_ahead_first and logic.unmarked(deduction.marks):
            deduced = logic.write((deduction := deduce(logic, settled=settled)).marks)
        answers = reconcile(chart, deduced, found)
        if len(answers) == 2:
            return refusal("ambiguous", "several_answers", differing(*answers))
        if not found.exhaustive:
            return refusal("undecided", "search_too_long")
        if not answers:
            clash = next(genre.clashes(chart, logic.write(logic.start)), None)
            return refusal("unsolvable", "no_answer_at" if clash else "no_answer", clash.cells if clash else ())
        answer = answers[0]
    if stated := _wrong_stated_answer(chart, answer):
        return refusal("invalid", "wrong_answer_given", differing(stated, answer))
    return Verdict(
        "unique", chart, Puzzle(_Proof(chart, answer, deduction.level if deduced == answer else None, deduction.effort))
    )


def _wrong_stated_answer(chart: Chart, answer: Grid) -> Grid | None:
    """A finished answer that came with the chart, if it is wrong. A half-done one is only someone's notes."""
    if not chart.marks:
        return None
    stated = as_finished(chart.marks)
    # People leave the dots out, so it is finished when it has as many real marks as the answer.
    finished = UNMARKED not in "".join(chart.marks) or "".join(stated).count(PLAIN) <= "".join(answer).count(PLAIN)
    return stated if finished and stated != answer else None


def verify(chart: Chart, *, always_sat: bool = True) -> Puzzle:
    verdict = judge(chart, always_sat=always_sat)
    if verdict.puzzle is None:
        raise verdict.error or AssertionError("a refusal always has its reason")
    return verdict.puzzle


def genre_of(puzzle: Puzzle) -> Genre:
    return GENRES[puzzle.chart.genre]


def steps_of(puzzle: Puzzle, marks: Grid | None = None) -> Iterator[Step]:
    """The explanation, from a blank grid or from right `marks`. It stops short on an ungraded puzzle."""
    logic = genre_of(puzzle).logic(puzzle.chart)
    ceiling = EXPERT if puzzle.grade or puzzle.chart.size.area <= _LOOK_AHEAD_FIRST_UP_TO else MEDIUM
    for step in explanation.explain(logic, logic.read(marks) if marks else None, ceiling=ceiling):
        yield named_step(puzzle, step)


def named_step(puzzle: Puzzle, step: Step) -> Step:
    """Held against the answer, and called what it is called at this puzzle's grade."""
    check_step(puzzle.chart, puzzle.answer, step)
    names = (puzzle.grade == GRADES[EASY] and genre_of(puzzle).plain_names) or {}
    return replace(step, technique=names[step.technique]) if step.technique in names else step


def fingerprints(puzzle: Puzzle) -> tuple[str, ...]:
    """Two puzzles that share one of these are repeats, perhaps turned or mirrored. The chart's comes first."""
    genre, own = genre_of(puzzle), chart_fingerprint(puzzle.chart)
    return (own, answer_fingerprint(puzzle.answer, *genre.flips)) if genre.is_its_answer else (own,)


def all_fingerprints(puzzles: Iterable[Puzzle]) -> list[str]:
    return [mark for puzzle in puzzles for mark in fingerprints(puzzle)]


def differing(first: Grid, second: Grid) -> tuple[Cell, ...]:
    return tuple(
        Cell(row, col)
        for row, pair in enumerate(zip(first, second), 1)
        for col, (one, other) in enumerate(zip(*pair), 1)
        if one != other
    )


def a_puzzle(value: object) -> Puzzle:
    if not isinstance(value, Puzzle):
        raise misuse("a puzzle", value, "only proved puzzles will do, so pass each chart through verify() first")
    return value


def blank_marks(puzzle: Puzzle | Blank) -> Grid:
    logic = GENRES[puzzle.chart.genre].logic(puzzle.chart)
    return logic.write(logic.start)
