"""The guides' pictures as data, in `charts/lessons/`. The solver supplies every step and clash."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from printer.core.chart import EASY, HARD, MEDIUM, Chart
from printer.core.grid import CLOCKWISE, Cell, Direction, Grid, Size, by_cell
from printer.core.step import Attempt, Clash, Step
from printer.files.shipped import CHARTS
from printer.files.tables import Table, shipped_toml
from printer.genres import GENRES
from printer.genres.notation import Row
from printer.genres.verifying import Puzzle, fingerprints, verify
from printer.genres.witnesses import check_step
from printer.solving.logic import Logic, Marks
from printer.solving.replaying import replay
from printer.solving.trials import cases, shortest_step, trial_at
from printer.teaching.checking import wrong_marks
from printer.teaching.positions import blank_marks

_SIDES = dict(zip(("top", "right", "bottom", "left"), CLOCKWISE))


@dataclass(frozen=True)
class Picture:
    id: str
    puzzle: Puzzle
    marks: Grid
    step: Step | None = None
    clashes: tuple[Clash, ...] = ()
    centres: tuple[Cell, ...] = ()
    striped: tuple[Cell, ...] = ()
    sides: tuple[tuple[Cell, Direction], ...] = ()
    """These three are for a picture that explains a word, and has no step."""

    @property
    def clashing(self) -> list[Cell]:
        return sorted({cell for clash in self.clashes for cell in clash.cells})

    @property
    def wrong(self) -> list[Cell]:
        return wrong_marks(self.puzzle, self.marks)


class Lesson(NamedTuple):
    id: str
    pictures: list[Picture]
    turn: Picture


class Swatch(NamedTuple):
    """A few cells for the key."""

    id: str
    chart: Chart
    marks: Grid


@cache
def _file(genre: str) -> Table:
    table = shipped_toml(CHARTS / "lessons" / f"{genre}.toml")
    table.check_version(1)
    return table


def _chart(genre: str, text: str) -> Chart:
    rows = [Row("", row) for row in text.split("/")]
    return GENRES[genre].notation.read_typed(Size(len(rows), len(rows[0].tokens())), rows)


@cache
def _board(genre: str, name: str) -> Puzzle:
    return verify(_chart(genre, _file(genre).table("boards").need(name, str)), always_sat=False)


def example_of(genre: str) -> Puzzle:
    """The small solved puzzle beside the rules."""
    return _board(genre, "example")


def teaching_fingerprints(genres: Iterable[str]) -> list[str]:
    """These boards may be printed solved, so no fresh puzzle may repeat one."""
    boards = (_board(genre, name) for genre in genres for name in _file(genre).table("boards").values)
    return [mark for board in boards for mark in fingerprints(board)]


def rules_board(genre: str) -> Puzzle:
    return _board(genre, _file(genre).need("rules", str))


def swatches(genre: str) -> list[Swatch]:
    return [
        Swatch(table.need("id", str), _chart(genre, table.need("chart", str)), (table.need("marks", str),))
        for table in _file(genre).tables("key")
    ]


def highlights_used(genre: str) -> list[str]:
    return _file(genre).items("highlights", str)


@cache
def lessons(genre: str) -> list[Lesson]:
    return [
        Lesson(
            section.need("id", str),
            [_picture(genre, table) for table in section.tables("picture")],
            _picture(genre, section.table("turn")),
        )
        for section in _file(genre).tables("section")
    ]


def all_pictures(genre: str) -> list[Picture]:
    """In the guide's order, the board beside the rules first."""
    board = rules_board(genre)
    taught = (picture for lesson in lessons(genre) for picture in (*lesson.pictures, lesson.turn))
    return [Picture("rules", board, blank_marks(board)), *taught]


def _picture(genre: str, table: Table) -> Picture:
    puzzle = _board(genre, table.need("board", str))
    marks = tuple(table.need("marks", str).split("/"))
    picture = Picture(table.need("id", str), puzzle, marks, clashes=tuple(GENRES[genre].clashes(puzzle.chart, marks)))
    if "technique" not in table.values:
        sides = tuple((Cell(row, col), _SIDES[side]) for row, col, side in table.items("sides", list))
        centres, striped = (tuple(Cell(*cell) for cell in table.items(key, list)) for key in ("centres", "striped"))
        return replace(picture, centres=centres, striped=striped, sides=sides)
    logic = GENRES[genre].logic(puzzle.chart)
    step = forced_step(logic, logic.read(marks), table.need("technique", str), Cell(*table.items("cell", int)))
    if step is None:
        raise table.error("technique", f"the solver finds no such step in the picture '{picture.id}'")
    if step.technique in ("trial", "cases"):
        step = replace(step, attempts=tuple(_spelt_out(picture, logic, step, attempt) for attempt in step.attempts))
    check_step(puzzle.chart, puzzle.answer, step)
    return replace(picture, step=step)


def _spelt_out(picture: Picture, logic: Logic, step: Step, attempt: Attempt) -> Attempt:
    """A learner should see every mark on the way, and a clash that the rules themselves name."""
    chart = picture.puzzle.chart

    def clash(marks: Marks) -> Clash | None:
        return next(GENRES[chart.genre].clashes(chart, logic.write(marks)), None)

    def arrived(marks: Marks) -> bool:
        return bool(clash(marks)) if attempt.clash else by_cell(logic.write(marks))[step.cell] == step.mark

    marks = logic.place(logic.read(picture.marks), attempt.cell, attempt.mark)
    steps = replay(logic, marks, arrived)
    if steps is None or len(steps) > len(attempt.chain) + 3:
        return attempt
    chain = tuple((link.cell, str(link.mark)) for link in steps)
    for link in chain:
        marks = logic.place(marks, *link)
    if (ending := clash(marks)) and len(ending.cells) > 4:
        return attempt  # Cross-hatching half the board would hide the marks.
    return Attempt(attempt.cell, attempt.mark, chain, (), ending, tuple(link.technique for link in steps))


def forced_step(logic: Logic, marks: Marks, technique: str, cell: Cell) -> Step | None:
    """What this technique does at this cell, if it does anything. A trial comes with all its attempts."""
    if technique == "trial":
        steps = trial_at(logic, logic.options(marks), logic.board.index(cell))
        attempts = tuple(step.attempts[0] for step in steps)
        return replace(steps[-1], technique=technique, attempts=attempts) if steps else None
    if technique == "cases":
        return shortest_step(cases(logic, logic.options(marks), only=logic.board.index(cell)))
    steps = [step for level in (EASY, MEDIUM, HARD) for step in logic.steps(marks, level)] + list(logic.remarks(marks))

    def wanted(steps: Iterable[Step]) -> Step | None:
        return next((step for step in steps if (step.technique, step.cell) == (technique, cell)), None)

    return wanted(steps) or wanted(trial_at(logic, logic.options(marks), logic.board.index(cell)))
