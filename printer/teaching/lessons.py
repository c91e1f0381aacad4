"""The guides' pictures as data, in `charts/lessons/`. The solver supplies every step and clash."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from printer.core.chart import EASY, HARD, MEDIUM, Chart
from printer.core.errors import fault
from printer.core.grid import CLOCKWISE, Cell, Direction, Grid, Size
from printer.core.idea import Idea, Panel
from printer.core.shipped import CHARTS
from printer.core.step import Clash, Step
from printer.files.tables import Table, shipped_toml
from printer.genres import GENRES
from printer.genres.notation import Row
from printer.genres.verdicts import Puzzle, all_fingerprints, blank_marks, verify
from printer.genres.witnesses import check_marks, check_step
from printer.solving.easy_marks import staged
from printer.solving.logic import Logic, Marks
from printer.solving.suppositions import either_way, supposition
from printer.solving.trials import cases, shortest_step, trial_at
from printer.teaching.captions import Captions
from printer.teaching.gists import overlaid
from printer.teaching.narrator import Narrator
from printer.wording.sentences import Wording, capitalised

_SIDES = dict(zip(("top", "right", "bottom", "left"), CLOCKWISE))


@dataclass(frozen=True)
class Picture:
    id: str
    puzzle: Puzzle
    marks: Grid
    step: Step | None = None
    idea: Idea | None = None
    """The step as it is drawn and told."""
    clashes: tuple[Clash, ...] = ()
    centres: tuple[Cell, ...] = ()
    striped: tuple[Cell, ...] = ()
    sides: tuple[tuple[Cell, Direction], ...] = ()
    """These three are for a picture that explains a word, and has no step."""
    needs: tuple[str, ...] = ()
    """The pictures that explain the words that this one uses."""
    also: tuple[Cell, ...] = ()
    """Cells that its caption speaks of, though the step does not rest on them."""
    corner: Cell | None = None
    size: Size | None = None
    black: tuple[Cell, ...] = ()
    """Its sketch's top-left cell, size and extra black cells, where it would be too large or have no answer."""
    covers: tuple[str, ...] = ()
    """The kinds of panel in another technique's argument, whose one new idea is this lesson's."""
    is_overlaid: bool = False
    is_extra: bool = False
    """Whether it is only a further example, which a short pack does without."""

    @property
    def clashing(self) -> list[Cell]:
        return sorted({cell for clash in self.clashes for cell in clash.cells})


class Lesson(NamedTuple):
    id: str
    pictures: list[Picture]
    turn: Picture


class Swatch(NamedTuple):
    """A few cells for the key."""

    id: str
    chart: Chart
    marks: Grid
    in_rules: bool
    """Whether the rules themselves explain it."""


@cache
def lesson_file(genre: str) -> Table:
    table = shipped_toml(CHARTS / "lessons" / f"{genre}.toml")
    table.check_version(1)
    return table


def _chart(genre: str, text: str) -> Chart:
    rows = [Row("", row) for row in text.split("/")]
    return GENRES[genre].notation.read_typed(Size(len(rows), len(rows[0].tokens())), rows)


@cache
def _board(genre: str, name: str) -> Puzzle:
    return verify(_chart(genre, lesson_file(genre).table("boards").need(name, str)), always_sat=False)


def example_of(genre: str) -> Puzzle:
    """The small solved puzzle beside the rules."""
    return _board(genre, "example")


def teaching_fingerprints(genres: Iterable[str]) -> list[str]:
    """These boards may be printed solved, so no fresh puzzle may repeat one."""
    boards = (_board(genre, name) for genre in genres for name in lesson_file(genre).table("boards").values)
    return all_fingerprints(boards)


def rules_board(genre: str) -> Puzzle:
    return _board(genre, lesson_file(genre).need("rules", str))


def swatches(genre: str) -> list[Swatch]:
    return [_swatch(genre, table) for table in lesson_file(genre).tables("key")]


def pencil_swatch(genre: str) -> Swatch:
    """The mark that shows what pencil looks like."""
    return _swatch(genre, lesson_file(genre).table("pencil"))


def _swatch(genre: str, table: Table) -> Swatch:
    chart, marks = _chart(genre, table.need("chart", str)), (table.need("marks", str),)
    return Swatch(table.get("id", str, ""), chart, marks, table.get("in_rules", bool, False))


def wrong_example(genre: str) -> Picture:
    """The example beside the rules, with one rule broken."""
    return _picture(genre, lesson_file(genre).table("wrong"))


@cache
def lessons(genre: str) -> list[Lesson]:
    return [
        Lesson(
            section.need("id", str),
            [_picture(genre, table) for table in section.tables("picture")],
            _picture(genre, section.table("turn")),
        )
        for section in lesson_file(genre).tables("section")
    ]


def pictures_for(genre: str, techniques: Collection[str]) -> list[Picture]:
    """The lessons on these techniques, and on every word that they use, in the guide's order."""
    pictures = [picture for lesson in lessons(genre) for picture in lesson.pictures]
    wanted = {each.id for each in pictures if each.step and each.step.technique in techniques}
    for picture in reversed(pictures):
        wanted.update(picture.needs if picture.id in wanted else ())
    return [picture for picture in pictures if picture.id in wanted]


def word_pictures(genre: str) -> list[Picture]:
    """Those that explain a word, and show neither a step nor a mistake."""
    return [each for lesson in lessons(genre) for each in lesson.pictures if each.striped]


def picture_of(genre: str, technique: str, kinds: Sequence[str] = ()) -> Picture:
    """The first lesson on a technique, unless another covers an argument with these panels, or opens like it."""
    taught = pictures_for(genre, [technique])
    own = [each for each in taught if each.step and each.step.technique == technique]
    covering = (each for each in taught if kinds and each.covers == tuple(kinds))
    alike = (each for each in own if each.idea and each.idea.panels[0].kind in kinds[:1])
    return next(chain(covering, alike, own))


def is_worked(say: Wording, picture: Picture) -> bool:
    """Whether it has captions written just for it. Those that ship give way to a user's own panels."""
    block, panels = f"{picture.id}_worked", picture.idea.panels if picture.idea else ()
    return say.is_own(block) or (say.has(block) and not any(say.is_own(f"{each.kind}_panel") for each in panels))


def panels_of(say: Wording, picture: Picture) -> Sequence[Panel]:
    if not picture.idea:
        return ()
    if picture.is_overlaid and is_worked(say, picture):
        whole = overlaid(picture.idea.reason)
        return [replace(whole, written=picture.idea.reason.marks, shown=replace(whole.shown, outlines=()))]
    return picture.idea.panels


def picture_sentences(captions: Captions, picture: Picture) -> list[str]:
    """One for each of its panels. A picture of a word or a mistake has its rule; the board beside the rules, none."""
    say, idea = captions.say, picture.idea
    if idea and is_worked(say, picture):
        signs = [captions.sign(each.facts.get("mark")) for each in panels_of(say, picture)]
        sign = captions.sign(idea.reason.marks[0][1]) if idea.reason.marks else signs[0]
        told = say.paragraphs(f"{picture.id}_worked", sign=sign, signs=signs)
        if len(told) != len(signs):
            raise fault("captions_miscounted", picture=picture.id, given=len(told), wanted=len(signs))
        return [*map(capitalised, told)]
    if idea:
        return [*map(captions.of_panel, idea.panels)]
    if say.has(f"{picture.id}_rule"):
        return [say(f"{picture.id}_rule")]
    clashes = map(Narrator(say, picture.puzzle.chart).clash, picture.clashes)
    return [say("clashes_found", clashes=clashes)] if picture.clashes else []


def all_pictures(genre: str) -> list[Picture]:
    """In the guide's order, the board beside the rules first."""
    board = rules_board(genre)
    taught = (picture for lesson in lessons(genre) for picture in (*lesson.pictures, lesson.turn))
    return [Picture("rules", board, blank_marks(board)), *taught]


def _picture(genre: str, table: Table) -> Picture:
    puzzle = _board(genre, table.need("board", str))
    marks = tuple(table.need("marks", str).split("/"))
    clashes, needs = tuple(GENRES[genre].clashes(puzzle.chart, marks)), tuple(table.items("needs", str))

    def cells(key: str) -> tuple[Cell, ...]:
        return tuple(Cell(*cell) for cell in table.items(key, list))

    picture = Picture(
        table.need("id", str),
        puzzle,
        marks,
        clashes=clashes,
        needs=needs,
        corner=Cell(*corner) if (corner := table.items("corner", int)) else None,
        size=Size(*size) if (size := table.items("size", int)) else None,
        black=cells("black"),
        covers=tuple(table.items("covers", str)),
        is_overlaid=table.get("overlaid", bool, False),
        is_extra=table.get("extra", bool, False),
    )
    if "technique" not in table.values:
        sides = tuple((Cell(row, col), _SIDES[side]) for row, col, side in table.items("sides", list))
        return replace(picture, centres=cells("centres"), striped=cells("striped"), sides=sides)
    logic = GENRES[genre].logic(puzzle.chart)
    step = forced_step(logic, logic.read(marks), table.need("technique", str), Cell(*table.items("cell", int)))
    if step is None:
        raise table.error("technique", "lesson_has_no_step", picture=picture.id)
    check_step(puzzle.chart, puzzle.answer, step)
    idea = idea_for(puzzle, marks, step)
    assert idea, "the tutor can tell whatever a lesson shows"
    return replace(picture, step=step, idea=idea, also=cells("also"))


def idea_for(puzzle: Puzzle, grid: Grid, step: Step) -> Idea | None:
    tutor = GENRES[puzzle.chart.genre].tutor(puzzle.chart)
    marks, pivot = tutor.logic.read(grid), step.facts.get("pivot")
    if isinstance(pivot, Cell):
        reason = either_way(
            tutor, marks, pivot, "".join(each.mark for each in step.attempts), (step.cell, str(step.mark))
        )
    else:
        reason = tutor.worked(marks, step) or supposition(tutor, marks, step.cell, 0, str(step.mark))
    if not reason:
        return None
    check_marks(puzzle.chart, puzzle.answer, step.technique, reason.marks)
    return Idea(reason, (), tuple(staged(tutor, reason, ())))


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


def moving_techniques(genre: str) -> list[str]:
    """All but those that only rule a mark out."""
    return [name for name in GENRES[genre].techniques if (step := picture_of(genre, name).step) and step.mark]
