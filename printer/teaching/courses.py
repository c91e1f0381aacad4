"""A course: six lessons, in the order that `charts/lessons/` gives, with work that needs only what has been taught."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from printer.core.chart import EASY, MEDIUM
from printer.core.grid import Grid, Size, as_finished, by_cell
from printer.core.progress import followed
from printer.core.step import Step
from printer.core.workers import Workers
from printer.genres.verdicts import Puzzle, fingerprints, genre_of
from printer.solving.explanation import explain
from printer.solving.logic import Logic, Marks
from printer.supply.catalogue import charts_of
from printer.supply.generator import generate
from printer.supply.kinds import Kind
from printer.supply.sources import verify_all
from printer.teaching.lessons import Picture, all_pictures, lesson_file, teaching_fingerprints
from printer.teaching.practice import positions

_POSITIONS, _CANDIDATES = 3, 10


class Exercise(NamedTuple):
    puzzle: Puzzle
    begun: Grid
    """With the marks that no technique so far would give."""
    given: int
    moves: list[Step]


class Unit(NamedTuple):
    """One lesson of a course."""

    number: int
    id: str
    taught: list[Picture]
    mistake: Picture
    practice: list[Picture]
    exercises: list[Exercise]
    """The last is the stretch."""


def _plain_steps(logic: Logic, marks: Marks, known: Collection[str]) -> Iterator[Step]:
    """Until the known techniques run out."""
    while step := next(
        (
            each
            for level in (EASY, MEDIUM)
            for each in logic.steps(marks, level)
            if each.technique in known and each.mark
        ),
        None,
    ):
        yield step
        marks = logic.place(marks, step.cell, str(step.mark))


def exercise(puzzle: Puzzle, known: Collection[str]) -> Exercise:
    """Wherever a pupil would be stuck, the next mark is drawn for them from the start."""
    logic, answer = genre_of(puzzle).logic(puzzle.chart), by_cell(puzzle.answer)
    begun, given = logic.start, 0
    while True:
        marks, moves = begun, [*_plain_steps(logic, begun, known)]
        for move in moves:
            marks = logic.place(marks, move.cell, str(move.mark))
        if as_finished(logic.write(marks)) == puzzle.answer:
            return Exercise(puzzle, logic.write(begun) if given else (), given, moves)
        cell = next(step.cell for step in explain(logic, marks) if step.mark)
        begun, given = logic.place(begun, cell, answer[cell]), given + 1


def _exercise_of(
    kind: Kind, known: Collection[str], new: Collection[str], used: set[str], workers: Workers
) -> Exercise:
    """Of a few puzzles, one that calls on the new techniques and needs little drawing in."""
    stock = [
        each for each in verify_all(charts_of(kind), workers, always_sat=False) if used.isdisjoint(fingerprints(each))
    ]

    def worth(each: Exercise) -> tuple[bool, float]:
        calls = Counter(move.technique for move in each.moves if move.technique in new)
        return bool(calls), 2 * len(calls) + min(calls.total(), 4) / 2 - 1.5 * each.given

    best = max(
        (exercise(each, known) for each in stock or generate(kind, _CANDIDATES, "course", workers, used)), key=worth
    )
    used.update(fingerprints(best.puzzle))
    return best


def units(genre: str, workers: Workers) -> list[Unit]:
    pictures, known = {each.id: each for each in all_pictures(genre)}, set[str]()
    found, used = list[Unit](), {*teaching_fingerprints([genre])}
    for table in followed("planning lessons", len(tables := lesson_file(genre).tables("course")), tables):
        taught, new = [pictures[id] for id in table.items("teach", str)], table.items("practise", str)
        known.update(each.step.technique for each in taught if each.step)
        kinds = [Kind(genre, Size.parse(size), grade) for size, grade in map(str.split, table.items("puzzles", str))]
        exercises = [_exercise_of(kind, known, new, used, workers) for kind in kinds]
        practice = positions(genre, new, _POSITIONS, f"course {len(found)}", Workers(), used)
        found.append(
            Unit(
                len(found) + 1, table.need("id", str), taught, pictures[table.need("mistake", str)], practice, exercises
            )
        )
    return found
