"""A pack: a front page, perhaps lessons, the puzzle sheets, perhaps hints, and the answers."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from printer.core.options import Record
from printer.documents import rules as front
from printer.documents.guide import add_techniques
from printer.documents.kit import Kit
from printer.documents.rules import Section
from printer.formats.records import puzzle_record
from printer.genres.verifying import Puzzle, steps_of
from printer.layout.answers import add_answers
from printer.layout.boxes import bookmark, stack
from printer.layout.pager import Plan
from printer.layout.sheets import Entry, Sheets
from printer.teaching.hints import add_hints
from printer.teaching.lessons import example_of

POINTERS = {"back": "answer_on", "separate": "answer_in_other_file", "none": ""}
_ROOMY_CELL = 30


def genres_in(puzzles: Iterable[Puzzle]) -> list[str]:
    return list(dict.fromkeys(puzzle.chart.genre for puzzle in puzzles))


def plan_pack(
    kit: Kit, entries: Sequence[Entry], title: str, *, teach: bool = False, hints: bool = True
) -> tuple[Plan, Plan | None]:
    """The pack, and its answers if they go in a file of their own."""
    say, options, pager = kit.say, kit.options, kit.pager()
    puzzles = [entry.puzzle for entry in entries]
    genres = genres_in(puzzles)
    parts = _parts(kit, entries, by_grade=teach)
    with_hints = hints and options.hints
    lessons, hints_part, answers = (Section(say(name), name) for name in ("techniques", "hints", "answers"))
    sections = [lessons] * teach + [section for section, _ in parts] + [hints_part] * with_hints
    sections += [answers] * (options.answers == "back")

    sheets = Sheets(kit, pager, POINTERS[options.answers], name_genre=len(genres) > 1)
    alone = len(entries) == 1
    if options.rules:
        pager.add(front.title_block(kit, pager.width, title, "" if alone else front.summary(kit, puzzles)))
        for genre in genres:
            pager.add(*front.rules_panel(kit, example_of(genre), pager.width, compact=alone or len(genres) > 1))
        listing = stack(
            [
                kit.setter.heading(say("contents"), pager.width, 2, "subheading"),
                *front.contents(kit, pager.width, sections),
            ]
        )
        if not alone and len(sections) > 1 and (teach or listing.before + listing.height <= pager.room):
            pager.add(listing)
    if teach:
        pager.end_page()
        pager.running = lessons.title
        needed = {step.technique for puzzle in puzzles for step in steps_of(puzzle)}
        add_techniques(kit, pager, genres[0], front.section_heading(kit, pager.width, lessons), needed)
    for section, part in parts:
        pager.running = section.title
        start = [bookmark(1, section.title).anchored(section.anchor)]
        if not (alone and sheets.add_below(part, _ROOMY_CELL, start)):
            advice = [section.title, say.about(genres[0])(f"next_{section.anchor}")] if teach else []
            sheets.add(part, len(entries), first=start, note=advice)
    if with_hints:
        add_hints(kit, pager, entries, hints_part)

    separate = None
    if options.answers == "back":
        pager.end_page()
        pager.running = answers.title
        add_answers(kit, pager, entries, front.section_heading(kit, pager.width, answers))
    plan = kit.plan(pager, title)
    if options.answers == "separate":
        pager, answers = kit.pager(), answers._replace(title=say("answers_title", title=title))
        add_answers(kit, pager, entries, front.section_heading(kit, pager.width, answers))
        separate = kit.plan(pager, answers.title)
        plan.elsewhere, separate.elsewhere = separate.folios, plan.folios
    return plan, separate


def _parts(kit: Kit, entries: Sequence[Entry], *, by_grade: bool) -> list[tuple[Section, Sequence[Entry]]]:
    if not by_grade:
        return [(Section(kit.say("puzzles"), "puzzles"), entries)]
    return [
        (Section(kit.say("graded_puzzles", grade=kit.say(grade)), grade), list(part))
        for grade, part in groupby(entries, lambda entry: str(entry.puzzle.grade))
    ]


def placed_record(kit: Kit, entry: Entry, plans: dict[str, Plan]) -> Record:
    """A puzzle's record, with where it and its answer were printed. The last plan holds any answers."""
    (file, plan), (answer_file, answers) = next(iter(plans.items())), next(reversed(plans.items()))
    place = {"number": entry.number, "file": str(file), "page": kit.position(plan, entry.anchor)}
    answer_page = kit.position(answers, entry.answer_anchor)
    place |= {"answer_page": answer_page, "answer_file": str(answer_file) if answer_page else None}
    return puzzle_record(entry.puzzle) | place
