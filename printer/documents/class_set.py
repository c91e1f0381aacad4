"""A class set on paper: a sheet for each pupil, and the teacher's key."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from printer.core.chart import Chart
from printer.core.options import PrintOptions
from printer.core.progress import if_long
from printer.core.workers import Workers
from printer.documents.figures import answer_figure
from printer.documents.hints import hint_stages
from printer.documents.lessons import LessonLog
from printer.documents.puzzles import Entry, as_begun, genre_name, grids_of, size_name
from printer.documents.rules import numbered_rules
from printer.documents.scenes import Stage
from printer.documents.tree import (
    Block,
    Bundle,
    Captioned,
    Document,
    Key,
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
from printer.teaching.hints import Hint, Stop, first_move, first_stop
from printer.teaching.lessons import example_of
from printer.wording.sentences import Wording


def entries_of(sheet: Sheet[Puzzle], shared: bool) -> list[Entry]:
    marked_with = f"group {sheet.pupil.group}" if shared else ""
    return [Entry(number, puzzle, sheet.code, None, marked_with) for number, puzzle in enumerate(sheet.puzzles, 1)]


def sheet_rules(say: Wording, genre: str, slim: bool = False) -> Rules:
    """With an example that shows its first move and its answer; or if `slim`, only the answer."""
    example, say = example_of(genre), say.about(genre)
    if slim:
        return Rules(
            *numbered_rules(say, genre), [Captioned(answer_figure(say, example), say("example_finished"))], room="slim"
        )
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


def _is_tight(options: PrintOptions) -> bool:
    return options.half_sheets or options.per_page == 6


def _grids(say: Wording, options: PrintOptions, entries: Sequence[Entry]) -> Puzzles:
    grids = replace(grids_of(say, options, entries, ""), alone=True, may_follow="pencil")
    return replace(grids, time="") if _is_tight(options) else grids


def trial_sheets(
    say: Wording, blank: Blank, count: int, pupils: Iterable[Pupil], options: PrintOptions
) -> list[Bundle]:
    """To try whether a size fits each pupil's type, before any puzzle is composed."""
    entries = [Entry(number, blank) for number in range(min(count, 4))]
    looks = dict.fromkeys(each.over(options) for each in pupils)
    return [
        Bundle(
            "",
            say.language,
            [(Document("", say.language, [_grids(say, own, entries)], for_children=True), own) for own in looks],
        )
    ]


def _section(
    say: Wording,
    options: PrintOptions,
    title: str,
    sheet: Sheet[Puzzle],
    rules: Sequence[Rules],
    hints: Mapping[Chart, Hint],
) -> Section:
    entries = as_begun((each._replace(hint=hints.get(each.puzzle.chart)) for each in entries_of(sheet, False)), options)
    head = SheetHead(
        title,
        say("sheet_code", code=sheet.code),
        sheet.pupil.name,
        say("name"),
        "" if _is_tight(options) else say("date_line"),
    )
    stages = hint_stages(LessonLog(say), entries, with_lessons=False)
    blocks: list[Block] = [head, *rules, _grids(say, options, entries), *stages]
    who = say("pupil", code=sheet.code, name=sheet.pupil.name)
    return Section(who, blocks, style="", running=head.code, language=say.language)


def _nudged(say: Wording, entry: Entry, stop: Stop | None) -> SmallGrid:
    """An answer, with where to point a pupil who cannot start."""
    own, sentence = say.about(entry.puzzle.chart.genre), say("hint_none")
    if stop:
        sentence = own("placed_hint", cells=[stop.cell], hint=own("tag_label", tag=own(f"{stop.technique}_name")))
    number, nudge = say("answer_number", number=entry.number), say("nudge", number=entry.number, sentence=sentence)
    return SmallGrid(number, nudge, answer_figure(say, entry.puzzle), entry.answer_anchor)


def _kinds(say: Wording, sheets: Sequence[Sheet[Puzzle]]) -> dict[str, str]:
    puzzles = [puzzle for sheet in sheets for puzzle in sheet.puzzles]
    sizes = dict.fromkeys(size_name(say, puzzle.chart.size) for puzzle in puzzles)
    grades = dict.fromkeys(say(puzzle.grade or "expert") for puzzle in puzzles)
    return {"size": say.listed(sizes), "grade": say.listed(grades)}


def key_document(
    say: Wording, options: PrintOptions, sheets: Sequence[Sheet[Puzzle]], title: str, shared: bool, workers: Workers
) -> Document:
    """In roster order; or for shared puzzles, once for each group."""
    groups: dict[str, list[Sheet[Puzzle]]] = {}
    for sheet in sheets:
        groups.setdefault(sheet.pupil.group, []).append(sheet)
    if len(groups) == 1 and not shared:
        notes = [say("key_note", count=len(sheets), **_kinds(say, sheets))]
    else:
        notes = [say("key_group", group=name, count=len(own), **_kinds(say, own)) for name, own in groups.items()]
        notes.append(say("key_nudges"))
    alike = list(groups.values()) if shared else [[sheet] for sheet in sheets]
    begun = [
        as_begun(entries_of(first, shared), first.pupil.over(options))
        for first, *_ in if_long("finding head starts", alike)
    ]
    positions = ((each.puzzle, each.begun) for own in begun for each in own if isinstance(each.puzzle, Puzzle))
    stops, entries = workers.map(first_stop, positions), []
    for same, own in if_long("writing the key", list(zip(alike, begun))):
        pupils = [say("pupil", code=each.code, name=each.pupil.name) for each in same]
        answers = [_nudged(say, each, next(stops)) for each in own]
        entries.append(KeyEntry(say("key_pupils", group=same[0].pupil.group, pupils=pupils), answers))
    blocks: list[Block] = [*(Paragraph(note, "note") for note in notes), Key(entries, shared)]
    name = say("key_title", title=title)
    return Document(name, say.language, [Section(name, blocks, "key", running="")])


def class_documents(
    speak: Callable[[str], Wording],
    options: PrintOptions,
    sheets: Sequence[Sheet[Puzzle]],
    title: str,
    shared: bool,
    hints: Mapping[Chart, Hint],
    workers: Workers,
) -> list[Bundle | Document]:
    """The sheets, and the key if it goes in a file of its own.

    `speak` gives a language's wording, and for "" the teacher's.
    """
    say, genre = speak(""), sheets[0].puzzles[0].chart.genre
    rules = cache(lambda lang, slim: [sheet_rules(speak(lang), genre, slim)] if options.rules else [])
    parts: list[tuple[Document, PrintOptions]] = []
    for sheet in if_long("writing sheets", sheets):
        own, look = speak(lang := sheet.pupil.lang), sheet.pupil.over(options)
        own_title = class_title(own, genre) if title == class_title(say, genre) else title
        section = _section(own, look, own_title, sheet, rules(lang, _is_tight(look)), hints)
        parts.append((Document(own_title, say.language, [section], for_children=True), look))
    keys = [] if options.answers == "none" else [key_document(say, options, sheets, title, shared, workers)]
    if options.answers == "back":
        parts.append((keys.pop(), options))
    return [Bundle(title, say.language, parts), *keys]


def class_title(say: Wording, genre: str) -> str:
    return say("class_title", genre=genre_name(say, genre))
