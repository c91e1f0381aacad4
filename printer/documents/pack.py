"""A pack: a front page, the puzzle sheets, perhaps lessons and hints, and the answers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from printer.core.options import PrintOptions
from printer.documents.hints import hint_stages, lessons_for_hints
from printer.documents.lessons import LessonLog
from printer.documents.puzzles import POINTERS, Entry, answers, as_begun, genres_in, grids_of, has_codes, summary
from printer.documents.rules import how_to_play
from printer.documents.tree import Block, Contents, Document, Link, Paragraph, Section, Title, new_part
from printer.teaching.lessons import example_of
from printer.wording.sentences import Wording

Needs = Mapping[str, Collection[str]]
"""For each grade, the techniques to give lessons on before its puzzles."""


def _graded(taught: LessonLog, options: PrintOptions, entries: Sequence[Entry], teach: Needs) -> Iterator[Section]:
    """For each grade, the lessons that it is the first to need, and then its puzzles."""
    say, genre = taught.say, entries[0].puzzle.chart.genre
    for number, (grade, part) in enumerate(groupby(entries, lambda entry: str(entry.puzzle.grade)), 1):
        lessons, puzzles = say("graded_lessons", grade=say(grade), genre=""), say("graded_puzzles", grade=say(grade))
        if not options.grades:
            lessons, puzzles = say("part_lessons", number=number), say("part_puzzles", number=number)
        if cards := taught.on(genre, teach[grade], tagged=False):
            yield new_part(lessons, cards, f"{grade} lessons")
        note = [Paragraph(say("scale_note"), "note", leads_in=True)] if number == 1 and options.grades else []
        grids = replace(
            grids_of(say, options, list(part), POINTERS[options.answers], coded=has_codes(options)), fills=True
        )
        yield new_part(puzzles, [*note, grids], grade)


def pack_documents(
    say: Wording, options: PrintOptions, entries: Sequence[Entry], title: str, teach: Needs | None = None
) -> list[Document]:
    """The pack, and its answers if they go in a file of their own."""
    entries = as_begun(entries, options)
    puzzles, taught = [entry.puzzle for entry in entries], LessonLog(say)
    genres, alone = genres_in(puzzles), len(entries) == 1
    if teach:
        sections = list(_graded(taught, options, entries, teach))
    else:
        grids = grids_of(
            say, options, entries, POINTERS[options.answers], name_genre=len(genres) > 1, coded=has_codes(options)
        )
        grids = replace(grids, alone=True, may_follow="roomy" if alone else "")
        sections = [Section(name := say("puzzles"), [grids], "puzzles", style="", running=name)]
    if cards := lessons_for_hints(taught, entries):
        sections.append(new_part(say("hint_lessons"), cards, "hint lessons"))
    if stages := hint_stages(taught, entries, large_type=bool(options.large_type)):
        sections.append(new_part(say("hints"), stages, "hints"))
    if options.answers == "back":
        part = new_part(say("answers"), [answers(say, entries)], "answers")
        sections.append(replace(part, start="right-hand page") if options.duplex else part)

    front: list[Block] = []
    if options.rules:
        front.append(Title(title, "" if alone else summary(say, puzzles, options.grades)))
        is_brief = alone or len(genres) > 1
        note = say("codes_note", site=options.qr_site) if has_codes(options) and not alone else ""
        for genre in genres:
            rules = how_to_play(
                say,
                example_of(genre),
                "part" if is_brief else "page",
                key=bool(teach) or options.hints,
                note=note if genre == genres[-1] else "",
            )
            # One puzzle's rules need no heading but its title.
            front.append(replace(rules, style="") if alone else rules)
        if not alone and len(sections) > 1:
            front.append(Contents([Link(each.title, each.anchor) for each in sections], say("contents"), not teach))
    documents = [Document(title, say.language, [*front, *sections])]
    if options.answers == "separate":
        name = say("answers_title", title=title)
        documents.append(Document(name, say.language, [Section(name, [answers(say, entries)], "answers")]))
    return documents
