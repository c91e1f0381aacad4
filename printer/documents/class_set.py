"""A class set on paper: a sheet for each pupil, and the teacher's key."""

from collections.abc import Sequence

from printer.core.grid import Size, with_marks
from printer.core.options import Record
from printer.documents import rules as front
from printer.documents.figures import answer_figure, position_figure
from printer.documents.kit import Kit
from printer.documents.pack import placed_record
from printer.documents.rules import Section
from printer.genres.verifying import Blank, steps_of
from printer.ink.highlights import Highlights
from printer.layout.boxes import Box, bookmark, in_rows, overlay, rule, stack
from printer.layout.figures import extent, figure_box, fitting_cell
from printer.layout.pager import Pager, Plan
from printer.layout.sheets import Entry, Sheets, usual_share
from printer.layout.themes import load_style
from printer.supply.dealing import Handout
from printer.supply.generator import Kind
from printer.teaching.hints import add_hints, first_move
from printer.teaching.lessons import example_of
from printer.teaching.narrator import Narrator
from printer.teaching.positions import blank_marks

_PENCIL_CELL = 19
"""Grids share the page with the rules only while a child can still write in their cells."""


def puzzles_on_a_sheet(size: Size) -> int:
    """By the standard layout, whatever is printed, so that a large-print set has the same puzzles."""
    return usual_share(load_style(), size)


def _entries(handout: Handout) -> list[Entry]:
    return [Entry(number, puzzle, handout.code) for number, puzzle in enumerate(handout.puzzles, 1)]


def _heading(kit: Kit, width: float, title: str, handout: Handout) -> Box:
    say, setter = kit.say, kit.setter
    code = say("sheet_code", code=handout.code)
    marker = bookmark(1, say("pupil", code=handout.code, name=handout.name))

    def name(room: float) -> Box:
        return (
            setter.text(handout.name, room, "subheading")
            if handout.name
            else setter.write_in(say("name"), room, "body")
        )

    if kit.style.large_print:
        date = setter.write_in(say("date_line"), width, "body").spaced(2 * setter.gap)
        return stack(
            [
                marker,
                setter.heading(title, width, 1, "heading").spaced(0),
                setter.text(code, width),
                name(width).spaced(2 * setter.gap),
                date,
            ]
        )
    left, right = 0.66 * width, 0.3 * width
    top = overlay(
        [
            (0, 0, setter.heading(title, left, 1, "heading")),
            (width - right, 4, setter.text(code, right, bold=True, align="right")),
        ]
    )
    who, date = name(left), setter.write_in(say("date_line"), right, "body")
    lines = overlay([(0, 0, who), (width - right, who.height - date.height, date)], 1.8 * setter.gap)
    return stack([marker, top, lines, front.frieze(kit, width, 5).spaced(1.2 * setter.gap)])


def _rules(kit: Kit, width: float, genre: str) -> list[Box]:
    """The rules, and an example that shows its first move and its answer."""
    say, setter, example = kit.say, kit.setter, example_of(genre)
    move, marks = first_move(example)[0], blank_marks(example)
    assert move, "the example is an easy puzzle"
    for step in steps_of(example):
        marks = with_marks(marks, [(step.cell, str(step.mark))])
        if step == move:
            break
    figures = [
        (say("example_move"), position_figure(kit, example, marks, Highlights(decided=[move.cell]))),
        (say("example_finished"), answer_figure(kit, example)),
    ]
    sentence = say("worked_example", sentence=Narrator(say, example.chart).step(move))
    if kit.style.large_print or width < 400:
        pictures = front.captioned_pair(kit, figures, width, 0.7 * kit.style.cells["picture"])
        return [*front.numbered_rules(kit, genre, width), stack([setter.text(sentence, width), *pictures])]
    room, size = 0.41 * width, 0.9 * setter.size("body")
    words = stack(front.numbered_rules(kit, genre, width - room - 14, size))
    worked = stack(
        [
            *front.captioned_pair(kit, figures, room, 15),
            setter.text(sentence, room, 0.92 * setter.size("small")).spaced(2),
        ]
    )
    return [overlay([(0, 0, words), (width - room, 0, worked)], 1.4 * setter.gap)]


def _add_sheets(kit: Kit, pager: Pager, title: str, handouts: Sequence[Handout]) -> None:
    rules = _rules(kit, pager.width, handouts[0].puzzles[0].chart.genre) if kit.options.rules else []
    sheets = Sheets(kit, pager, "")
    for handout in handouts:
        pager.start_handout()
        pager.running = kit.say("sheet_code", code=handout.code)
        pager.add(_heading(kit, pager.width, title, handout), *rules)
        entries = _entries(handout)
        if not sheets.add_below(entries, _PENCIL_CELL):
            sheets.add(entries, len(entries))
        if kit.options.hints:
            add_hints(kit, pager, entries, Section(pager.running, f"hints {handout.code}"))


def _key_answer(kit: Kit, entry: Entry, width: float) -> Box:
    setter, figure, cells = kit.setter, answer_figure(kit, entry.puzzle), kit.style.cells
    cell = min(fitting_cell(setter, figure, width), max(cells["least_answer"], 60 / figure.size.rows))
    if cell < cells["least_answer"]:
        raise kit.too_large(figure.size)
    move = first_move(entry.puzzle)[0]
    sentence = Narrator(kit.say, entry.puzzle.chart).step(move, with_attempts=False) if move else kit.say("hint_none")
    nudge = kit.say("nudge", number=entry.number, sentence=sentence)
    grid, size = figure_box(setter, figure, cell), setter.size("least") + (not kit.style.large_print) * 0.5
    left = extent(setter, figure, cell)[0] + setter.gap
    if width - left > 14 * size and not kit.style.large_print:
        return overlay([(0, 0, grid), (left, 0, setter.text(nudge, width - left, size))]).anchored(entry.answer_anchor)
    return stack([grid, setter.text(nudge, width, size).spaced(0.4 * setter.gap)], (entry.answer_anchor,))


def _add_key(kit: Kit, pager: Pager, title: str, handouts: Sequence[Handout]) -> None:
    say, setter, width = kit.say, kit.setter, pager.width
    sample = handouts[0].puzzles[0]
    note = say(
        "key_note",
        count=len(handouts),
        size=kit.size_name(sample.chart.size),
        grade=say(sample.grade or "expert"),
    )
    pager.start_handout()
    pager.running = ""
    pager.add(
        front.section_heading(kit, width, Section(say("key_title", title=title), "key")),
        setter.text(note, width, "small"),
    )
    gutter = 1.5 * setter.gap
    needed = max(115, sample.chart.size.cols * kit.style.cells["least_answer"] + 6)
    columns = (
        1
        if kit.style.large_print
        else max(1, min(max(2, len(handouts[0].puzzles)), 4, int((width + gutter) / (needed + gutter))))
    )
    room = (width + gutter) / columns - gutter
    for handout in handouts:
        who = say("pupil", code=handout.code, name=handout.name)
        heading = stack(
            [
                bookmark(2, who),
                rule(width, kit.style.weights.line),
                setter.heading(who, width, 2, "body").spaced(2),
            ]
        )
        answers = [_key_answer(kit, entry, room) for entry in _entries(handout)]
        rows = in_rows(answers, columns, room + gutter, 0.5 * setter.gap) if columns > 1 else answers
        pager.add(stack([heading, *rows]).spaced(1.1 * setter.gap))


def plan_blank_sheet(kit: Kit, kind: Kind, each: int) -> Plan:
    """Refuse a size that the sheets or the key cannot hold, before any puzzle is composed."""
    entries = [Entry(number, Blank.of(*kind)) for number in range(1, min(each, 4) + 1)]
    Sheets(kit, pager := kit.pager(), "").add(entries, each)
    return kit.plan(pager, "")


def plan_key(kit: Kit, handouts: Sequence[Handout], title: str) -> Plan:
    _add_key(kit, pager := kit.pager(), title, handouts)
    return kit.plan(pager, kit.say("key_title", title=title))


def plan_class_set(kit: Kit, handouts: Sequence[Handout], title: str) -> tuple[Plan, Plan | None]:
    pager = kit.pager()
    _add_sheets(kit, pager, title, handouts)
    if kit.options.answers == "back":
        _add_key(kit, pager, title, handouts)
    return kit.plan(pager, title), plan_key(kit, handouts, title) if kit.options.answers == "separate" else None


def class_records(kit: Kit, handouts: Sequence[Handout], plans: dict[str, Plan]) -> list[Record]:
    return [
        placed_record(kit, entry, plans) | {"sheet": handout.code, "name": handout.name or None}
        for handout in handouts
        for entry in _entries(handout)
    ]
