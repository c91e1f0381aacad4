"""A class set on paper: a sheet for each pupil, and the teacher's key."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from printer.core.chart import Chart
from printer.core.options import PrintOptions
from printer.documents.figures import answer_figure
from printer.documents.hints import hint_stages
from printer.documents.lessons import LessonLog
from printer.documents.puzzles import Entry, genre_name, grids_of, size_name
from printer.documents.rules import numbered_rules
from printer.documents.scenes import Stage
from printer.documents.tree import (
    Block,
    Bundle,
    Captioned,
    Document,
    KeyEntry,
    Paragraph,
    Puzzles,
    Rules,
    Section,
    SheetHead,
    SmallGrid,
)
from printer.genres.verdicts import Blank, Puzzle
from printer.supply.class_sets import Sheet
from printer.supply.pupils import Pupil
from printer.teaching.captions import Captions
from printer.teaching.hints import Hint, first_move
from printer.teaching.lessons import example_of
from printer.wording.sentences import Wording


def entries_of(sheet: Sheet[Puzzle], shared: bool) -> list[Entry]:
    marked_with = f"group {sheet.pupil.group}" if shared else ""
    return [Entry(number, puzzle, sheet.code, None, marked_with) for number, puzzle in enumerate(sheet.puzzles, 1)]


def _rules(say: Wording, genre: str) -> Rules:
    """With an example that shows its first move and its answer."""
    example, say = example_of(genre), say.about(genre)
    move = first_move(example)
    assert move, "the example is an easy puzzle"
    stage, (marks, idea) = Stage(say, example.chart), move
    scene = stage.scene(marks, idea.panels[0], say("worked_example", sentence=stage.captions.of_panel(idea.panels[0])))
    pictures = [
        Captioned(scene.figure._replace(numbered=False), say("example_move")),
        Captioned(answer_figure(say, example), say("example_finished")),
    ]
    comment = next(each.text for each in scene.words if isinstance(each, Paragraph))
    return Rules(*numbered_rules(say, genre), pictures, comment, "strip")


def _grids(say: Wording, options: PrintOptions, entries: Sequence[Entry]) -> Puzzles:
    return replace(grids_of(say, options, entries, ""), alone=True, may_follow="pencil")


def trial_sheets(
    say: Wording, blank: Blank, count: int, pupils: Iterable[Pupil], options: PrintOptions
) -> list[Bundle]:
    """To try whether a size fits each pupil's type, before any puzzle is composed."""
    entries = [Entry(number, blank) for number in range(min(count, 4))]
    looks = dict.fromkeys(each.over(options) for each in pupils)
    return [Bundle("", say.language, [(Document("", say.language, [_grids(say, own, entries)]), own) for own in looks])]


def _section(
    say: Wording,
    options: PrintOptions,
    title: str,
    sheet: Sheet[Puzzle],
    rules: Sequence[Rules],
    hints: Mapping[Chart, Hint],
) -> Section:
    entries = [entry._replace(hint=hints.get(entry.puzzle.chart)) for entry in entries_of(sheet, False)]
    head = SheetHead(title, say("sheet_code", code=sheet.code), sheet.pupil.name, say("name"), say("date_line"))
    stages = hint_stages(LessonLog(say), entries, with_lessons=False)
    blocks: list[Block] = [head, *rules, _grids(say, options, entries), *stages]
    who = say("pupil", code=sheet.code, name=sheet.pupil.name)
    return Section(who, blocks, style="", running=head.code, language=say.language)


def _nudged(say: Wording, entry: Entry, puzzle: Puzzle) -> SmallGrid:
    move, sentence = first_move(puzzle), say("hint_none")
    if move:
        sentence = Captions(say, puzzle.chart).in_short(move[1])
    nudge = say("nudge", number=entry.number, sentence=sentence)
    return SmallGrid("", nudge, answer_figure(say, puzzle), entry.answer_anchor)


def _kinds(say: Wording, sheets: Sequence[Sheet[Puzzle]]) -> dict[str, str]:
    puzzles = [puzzle for sheet in sheets for puzzle in sheet.puzzles]
    sizes = dict.fromkeys(size_name(say, puzzle.chart.size) for puzzle in puzzles)
    grades = dict.fromkeys(say(puzzle.grade or "expert") for puzzle in puzzles)
    return {"size": say.listed(sizes), "grade": say.listed(grades)}


def key_document(say: Wording, sheets: Sequence[Sheet[Puzzle]], title: str, shared: bool) -> Document:
    """In roster order; or for shared puzzles, once for each group."""
    groups: dict[str, list[Sheet[Puzzle]]] = {}
    for sheet in sheets:
        groups.setdefault(sheet.pupil.group, []).append(sheet)
    if len(groups) == 1 and not shared:
        notes = [say("key_note", count=len(sheets), **_kinds(say, sheets))]
    else:
        notes = [say("key_group", group=name, count=len(own), **_kinds(say, own)) for name, own in groups.items()]
        notes.append(say("key_nudges"))
    blocks: list[Block] = [Paragraph(note, "note") for note in notes]
    for same in groups.values() if shared else ([sheet] for sheet in sheets):
        first = same[0]
        items = [_nudged(say, entry, puzzle) for entry, puzzle in zip(entries_of(first, shared), first.puzzles)]
        pupils = [say("pupil", code=each.code, name=each.pupil.name) for each in same]
        blocks.append(KeyEntry(say("key_pupils", group=first.pupil.group, pupils=pupils), items, shared))
    name = say("key_title", title=title)
    return Document(name, say.language, [Section(name, blocks, "key", running="")])


def class_documents(
    speak: Callable[[str], Wording],
    options: PrintOptions,
    sheets: Sequence[Sheet[Puzzle]],
    title: str,
    shared: bool = False,
    hints: Mapping[Chart, Hint] | None = None,
) -> list[Bundle | Document]:
    """The sheets, and the key if it goes in a file of its own.

    `speak` gives a language's wording, and for "" the teacher's.
    """
    say, genre = speak(""), sheets[0].puzzles[0].chart.genre
    rules = cache(lambda lang: [_rules(speak(lang), genre)] if options.rules else [])
    parts: list[tuple[Document, PrintOptions]] = []
    for sheet in sheets:
        own, look = speak(lang := sheet.pupil.lang), sheet.pupil.over(options)
        own_title = class_title(own, genre) if title == class_title(say, genre) else title
        section = _section(own, look, own_title, sheet, rules(lang), hints or {})
        parts.append((Document(own_title, say.language, [section]), look))
    keys = [] if options.answers == "none" else [key_document(say, sheets, title, shared)]
    if options.answers == "back":
        parts.append((keys.pop(), options))
    return [Bundle(title, say.language, parts), *keys]


def class_title(say: Wording, genre: str) -> str:
    return say("class_title", genre=genre_name(say, genre))
