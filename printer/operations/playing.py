"""Operations for a puzzle that is marked on screen. None remembers anything: each is given the chart and the marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from printer.core.chart import Chart
from printer.core.grid import UNMARKED, Grid, as_finished
from printer.core.highlights import Highlights
from printer.core.options import Record
from printer.documents.figures import position_figure
from printer.documents.legends import Symbols
from printer.documents.puzzles import credit, facts
from printer.documents.scenes import Stage, clash_scene
from printer.documents.tree import Card
from printer.files.reading import Reader
from printer.formats.links import write_link
from printer.genres import GENRES
from printer.genres.notation import Row
from printer.genres.verifying import verify
from printer.genres.witnesses import is_answer
from printer.operations.arguments import Source
from printer.operations.on_screen import Screen
from printer.operations.picking import pick_one
from printer.teaching import checking
from printer.teaching.narrator import Narrator
from printer.teaching.positions import blank_marks
from printer.wording.sentences import Wording

_MOST_CLASHES_DRAWN = 3


def one_chart(source: Source, sheet: str | None = None, puzzle: int | None = None) -> Chart:
    return pick_one(source, Reader(), sheet, puzzle)[1]


def _marks_of(chart: Chart, rows: Sequence[str]) -> Grid:
    return GENRES[chart.genre].notation.read_marks(chart, [Row("", " ".join(row)) for row in rows])


def open_puzzle(screen: Screen, chart: Chart) -> Record:
    """All that a board needs to start. Marks that came with the chart are the player's, and may be wrong."""
    puzzle, say = verify(replace(chart, marks=None), always_sat=False), screen.say.about(chart.genre)
    blank = blank_marks(puzzle)
    # A file that holds the whole answer would spoil the puzzle.
    is_begun = chart.marks and not _is_solved(chart, chart.marks)
    return {
        "link": write_link(chart).partition("?")[2],
        "genre": chart.genre,
        "facts": facts(say, puzzle, False),
        "credit": credit(say, puzzle),
        "rules": [*say.paragraphs("rules"), say("rules_tip")],
        "givens": chart.givens,
        "chambers": chart.chambers,
        "blank": blank,
        "marks": chart.marks if is_begun else None,
    }


def _is_solved(chart: Chart, marks: Grid) -> bool:
    return is_answer(chart, as_finished(marks))


def board(screen: Screen, chart: Chart, rows: Sequence[str], *, with_clashes: bool) -> Record:
    """The grid as it stands. Only the checker is asked, so it is quick enough to follow every move."""
    marks, genre, say = _marks_of(chart, rows), GENRES[chart.genre], screen.say.about(chart.genre)
    clashes = list(genre.clashes(chart, marks)) if with_clashes else []
    cells = list(dict.fromkeys(cell for clash in clashes for cell in clash.shown_at))
    solved, logic = _is_solved(chart, marks), genre.logic(chart)
    made = {mark for pair in zip(marks, logic.write(logic.start)) for mark, start in zip(*pair) if mark != start}
    told = [say("check_clash", clash=Narrator(say, chart).clash(clash)) for clash in clashes[:1]]
    return {
        "picture": screen.picture(position_figure(say, chart, marks, Highlights(clashes=cells))),
        "clashes": cells,
        "names": {mark: say("mark", mark=mark) for mark in made - {UNMARKED}},
        "solved": solved,
        "status": say("check_solved") if solved else "".join(told),
    }


def advise(screen: Screen, chart: Chart, rows: Sequence[str], *, hint: bool) -> Record:
    """What is wrong with the marks. With `hint`, and nothing wrong, the next idea instead."""
    puzzle, say = verify(chart, always_sat=False), screen.say.about(chart.genre)
    result = checking.check(puzzle, _marks_of(chart, rows))
    advice: Record = {"lines": [], "cards": [], "wrong": result.wrong, "moves": [], "evidence": []}
    if result.solved:
        return advice | {"lines": [say("check_solved")]}
    if result.wrong or not hint:
        verdict = checking.report(say, result)[len(result.clashes)]
        return advice | {"lines": [verdict], "cards": screen.cards(_clash_cards(say, result))}
    if not (idea := result.idea):
        return advice | {"lines": [say("hint_none")]}
    scenes, moves = Stage(say, chart).scenes(result.marks, idea), dict(idea.reason.marks)
    card = Card(say(f"{idea.reason.technique}_name"), [*map(Symbols(say).explained, scenes)])
    shown = [panel.shown for panel in idea.panels]
    pointed = (cell for each in shown for cell in (*each.ringed, *each.striped, *each.clashes, *dict(each.arrows)))
    return advice | {
        "cards": screen.cards([card]),
        "moves": [{"cell": cell, "mark": mark} for cell, mark in moves.items()],
        "evidence": sorted({*pointed} - {*moves}),
    }


def _clash_cards(say: Wording, result: checking.Check) -> Iterator[Card]:
    symbols = Symbols(say)
    for clash in result.clashes[:_MOST_CLASHES_DRAWN]:
        yield Card("", [symbols.explained(clash_scene(say, result.puzzle.chart, result.marks, clash, "check_clash"))])
