"""Requests about a puzzle that is marked on screen. None remembers anything: each is given the chart and the marks."""

from collections.abc import Iterator
from dataclasses import replace

from printer.core.chart import EASY, Chart
from printer.core.errors import fault, placed_at
from printer.core.grid import LARGEST_SIDE, PLAIN, UNMARKED, Cell, Grid, as_finished, by_cell
from printer.core.highlights import Highlights
from printer.core.options import Layer
from printer.documents.figures import position_figure
from printer.documents.legends import Symbols
from printer.documents.puzzles import LARGEST_CODED, credit, facts
from printer.documents.scenes import Stage, clash_scene
from printer.documents.tree import Card
from printer.files.reader import Reader
from printer.formats.links import play_address, write_link
from printer.genres import GENRES
from printer.genres.notation import Row
from printer.genres.verdicts import blank_marks, genre_of, verify
from printer.genres.witnesses import is_answer
from printer.supply.class_sets import read_set
from printer.supply.codes import code_of
from printer.supply.lookup import pick_one
from printer.supply.records import Record
from printer.teaching import checks
from printer.teaching.ideas import named, teacher_of
from printer.teaching.narrator import Narrator
from printer.web.charts import one_chart
from printer.web.classes import set_file
from printer.web.downloads import maker_of
from printer.web.fields import Fields
from printer.web.screens import Screen
from printer.wording.sentences import Wording

_MOST_CLASHES_DRAWN = 3
_SHARE_AHEAD = 1 / 3


def open_link(fields: Fields) -> Record:
    with placed_at(field="source"):
        return _opened(Screen(fields.lang), one_chart(fields))


def open_sheet(fields: Fields) -> Record:
    sheet, number = fields.text("sheet").strip() or None, fields.whole("puzzle", 1, 10_000) or 1
    read_set(file := set_file(fields), Reader())
    return _opened(Screen(fields.lang), pick_one(file, Reader(), sheet, number)[0])


def open_ready(fields: Fields) -> Record:
    make = maker_of(fields.text("ready"))
    if not (links := [record["url"] for record in make(Layer()).records if "number" in record] if make else []):
        raise fault("choose_from_list", field="ready")
    link = links[(fields.whole("puzzle", 1, len(links)) or 1) - 1]
    return _opened(Screen(fields.lang), pick_one(link, Reader())[0])


def _marks(fields: Fields, chart: Chart) -> Grid:
    rows = fields.grid("marks", LARGEST_SIDE)
    return GENRES[chart.genre].notation.read_marks(chart, [Row("", " ".join(row)) for row in rows])


def _opened(screen: Screen, chart: Chart) -> Record:
    """All that a board needs to start. Marks that came with the chart are the player's, and may be wrong."""
    puzzle, say = verify(replace(chart, marks=None), always_sat=False), screen.say.about(chart.genre)
    blank = blank_marks(puzzle)
    # A file that holds the whole answer would spoil the puzzle.
    is_begun = chart.marks and not _is_solved(chart, chart.marks)
    return {
        "link": write_link(chart).partition("?")[2],
        "play": play_address(chart),
        "genre": chart.genre,
        "facts": facts(say, puzzle, False),
        "credit": credit(say, puzzle),
        "rules": [*say.paragraphs("rules"), say("rules_tip")],
        "givens": chart.givens,
        "chambers": chart.chambers,
        "blank": blank,
        "names": {mark: say("mark", mark=mark) for mark in genre_of(puzzle).logic(chart).alphabet},
        "code": code_of(chart) if chart.size.area <= LARGEST_CODED else "",
        "marks": chart.marks if is_begun else None,
    }


def _is_solved(chart: Chart, marks: Grid) -> bool:
    return is_answer(chart, as_finished(marks))


def board(fields: Fields) -> Record:
    """The grid as it stands. Only the checker is asked, so it is quick enough to follow every move."""
    screen, chart = Screen(fields.lang), one_chart(fields)
    marks, genre, say = _marks(fields, chart), GENRES[chart.genre], screen.say.about(chart.genre)
    clashes = list(genre.clashes(chart, marks)) if fields.flag("clashes", True) else []
    cells = list(dict.fromkeys(cell for clash in clashes for cell in clash.shown_at))
    solved = _is_solved(chart, marks)
    told = [say("check_clash", clash=Narrator(say, chart).clash(clash)) for clash in clashes[:1]]
    return {
        "picture": screen.picture(position_figure(say, chart, marks, Highlights(clashes=cells))),
        "clashes": cells,
        "solved": solved,
        "status": say("check_solved") if solved else "".join(told),
    }


def advise(fields: Fields) -> Record:
    """What is wrong with the marks. With `hint`, and nothing wrong, the next idea instead."""
    screen, chart = Screen(fields.lang), one_chart(fields)
    say, result = screen.say.about(chart.genre), checks.check(verify(chart, always_sat=False), _marks(fields, chart))
    advice: Record = {"lines": [], "cards": [], "wrong": result.wrong, "moves": [], "evidence": []}
    if result.solved:
        return advice | {"lines": [say("check_solved")]}
    if result.wrong or not fields.flag("hint"):
        verdict = checks.report(say, result)[len(result.clashes)]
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


def ahead(fields: Fields) -> Record:
    """The marks of the first ideas that the grid still lacks, for a solver who has made them on paper.

    They stop before a harder idea, where that solver is likeliest to be stuck, and leave most of the rest to find.
    """
    say, puzzle = Screen(fields.lang).say, verify(one_chart(fields), always_sat=False)
    teacher, marks, levels = teacher_of(puzzle), by_cell(_marks(fields, puzzle.chart)), genre_of(puzzle).techniques
    real = {cell for cell, mark in by_cell(puzzle.answer).items() if mark != PLAIN and marks[cell] == UNMARKED}
    moves, names = dict[Cell, str](), list[str]()
    for reason in (each for idea in teacher.ideas(teacher.tutor.logic.start) for each in (idea.reason, *idea.follows)):
        new = {cell: mark for cell, mark in reason.marks if marks[cell] == UNMARKED and cell not in moves}
        made = real & {*moves, *new}
        is_enough = real & {*moves} and (levels[reason.technique] > EASY or len(made) > _SHARE_AHEAD * len(real))
        if new and (is_enough or made == real):
            break
        moves |= new
        names += [say.about(puzzle.chart.genre)(f"{named(puzzle, reason).technique}_name")] if new else []
    return {"moves": [{"cell": cell, "mark": mark} for cell, mark in moves.items()], "names": [*dict.fromkeys(names)]}


def _clash_cards(say: Wording, result: checks.Check) -> Iterator[Card]:
    symbols = Symbols(say)
    for clash in result.clashes[:_MOST_CLASHES_DRAWN]:
        yield Card("", [symbols.explained(clash_scene(say, result.puzzle.chart, result.marks, clash, "check_clash"))])
