"""Practice: fresh small positions, each with one move to find that no easier technique gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count

from printer.core.chart import EASY, GRADES, HARD
from printer.core.dice import Dice
from printer.core.errors import fault
from printer.core.grid import Cell, Size
from printer.core.progress import followed
from printer.core.step import Step
from printer.core.workers import Workers
from printer.genres import GENRES
from printer.genres.verdicts import Puzzle, fingerprints, genre_of
from printer.genres.witnesses import check_step
from printer.solving.explanation import explain
from printer.solving.logic import Logic, Marks
from printer.solving.trials import trial_at
from printer.supply.generator import attempt
from printer.supply.kinds import Kind
from printer.teaching.lessons import Picture, forced_step, idea_for, picture_of

_SIDES = (5, 5, 6)
_ROOM_NEEDED = {"blocker": 7, "long-side": 7}
_MOST_ATTEMPTS = 1000
"""In a row that give nothing."""
_MOST_TRIED, _MOST_PANELS, _FEWEST_OPEN = 24, 6, 4


def _on_the_way(puzzle: Puzzle, level: int) -> Iterator[Marks]:
    """Each grid on the way to the answer that nothing of an easier grade takes further."""
    genre = genre_of(puzzle)
    logic = genre.logic(puzzle.chart)
    marks = logic.start
    for step in (step for step in explain(logic) if step.mark):
        if genre.techniques[step.technique] >= level and logic.unmarked(marks).bit_count() >= _FEWEST_OPEN:
            yield marks
        marks = logic.place(marks, step.cell, str(step.mark))


def _rubbed_out(puzzle: Puzzle, technique: str) -> Iterator[Marks]:
    """The answer, less a few marks round one that the technique gives. Some seldom come up on the way to it."""
    genre = genre_of(puzzle)
    logic = genre.logic(puzzle.chart)
    board, answer, free = logic.board, logic.read(puzzle.answer), logic.unmarked(logic.start)
    for cell in board.cells(free):
        bit = board.bit(cell)
        steps = logic.steps(tuple(cells & ~bit for cells in answer), genre.techniques[technique], bit)
        if any(step.technique == technique for step in steps):
            row, column = (
                board.of(Cell(cell.row, at) for at in range(1, puzzle.chart.size.cols + 1)),
                board.columns[cell.col - 1],
            )
            for hole in (each & free for each in (board.around(bit), row, column)):
                if hole.bit_count() >= _FEWEST_OPEN:
                    yield tuple(cells & ~hole for cells in answer)


def _offered(logic: Logic, marks: Marks, level: int) -> list[Step]:
    return [*(step for each in range(level + 1) for step in logic.steps(marks, each)), *logic.remarks(marks)]


@cache
def _needs_looking_ahead(genre: str, technique: str) -> bool:
    """Whether only a trial shows that a cell yields to it."""
    taught, level = picture_of(genre, technique), GENRES[genre].techniques[technique]
    logic = GENRES[genre].logic(taught.puzzle.chart)
    return all(step.technique != technique for step in _offered(logic, logic.read(taught.marks), level))


def _candidates(puzzle: Puzzle, technique: str, dice: Dice) -> list[tuple[Marks, Cell]]:
    """Where the technique may give a move that none easier does; first where there is least else to do."""
    genre = genre_of(puzzle)
    logic, level, order = genre.logic(puzzle.chart), genre.techniques[technique], [*genre.techniques].index
    is_hidden = _needs_looking_ahead(puzzle.chart.genre, technique)
    for grids in (_on_the_way(puzzle, level), () if is_hidden else _rubbed_out(puzzle, technique)):
        found = []
        for marks in grids:
            offered = _offered(logic, marks, level)
            moves = {step.cell for step in offered if step.mark}
            easier = {step.cell for step in offered if step.mark and order(step.technique) < order(technique)}
            own = {step.cell for step in offered if step.technique == technique}
            cells = own or (logic.board.cells(logic.unmarked(marks)) if is_hidden else ())
            found += [(not own, len(moves), marks, cell) for cell in sorted({*cells} - easier)]
        if found:
            return [each[2:] for each in sorted(dice.shuffled(found), key=lambda each: each[:2])[:_MOST_TRIED]]
    return []


def position(genre: str, technique: str, seed: str, number: int) -> Picture | None:
    """One attempt, on a puzzle of its own."""
    levels = GENRES[genre].techniques
    side = _ROOM_NEEDED.get(technique, _SIDES[number % len(_SIDES)])
    if not (made := attempt(Kind(genre, Size(side, side), GRADES[levels[technique]]), seed, number)):
        return None
    puzzle, logic, order = made[0], GENRES[genre].logic(made[0].chart), [*levels].index
    for marks, cell in _candidates(puzzle, technique, Dice(seed, number)):
        tried = trial_at(logic, logic.options(marks), logic.board.index(cell)) if levels[technique] > EASY else []
        if tried and levels[technique] >= HARD and order(tried[-1].technique) < order(technique):
            continue
        step = forced_step(logic, marks, technique, cell)
        if step and (step.mark or step in logic.remarks(marks)):
            check_step(puzzle.chart, puzzle.answer, step)
            idea = idea_for(puzzle, grid := logic.write(marks), step)
            if idea and len(idea.panels) <= _MOST_PANELS:
                return Picture(technique, puzzle, grid, step, idea)
    return None


def _fresh(genre: str, technique: str, seed: str, used: set[str], workers: Workers) -> Iterator[Picture]:
    misses = 0
    for found in workers.map(partial(position, genre, technique, f"{seed} {technique}"), count(), needed=lambda: 1):
        if found and used.isdisjoint(marks := fingerprints(found.puzzle)):
            used.update(marks)
            misses = 0
            yield found
        elif (misses := misses + 1) > _MOST_ATTEMPTS:
            raise fault("practice_run_out", technique=technique, field="count")


def positions(
    genre: str, techniques: Sequence[str], wanted: int, seed: str, workers: Workers, used: set[str]
) -> list[Picture]:
    """The techniques in equal parts, easiest first; or a spread of them, if they are many. It adds to `used`."""
    names = [techniques[at * len(techniques) // wanted] for at in range(wanted)]
    streams = {name: _fresh(genre, name, seed, used, workers) for name in names}
    found = followed("finding positions", wanted, (next(streams[name]) for name in names))
    return [replace(picture, id=f"practice-{number}") for number, picture in enumerate(found, 1)]
