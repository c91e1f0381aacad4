"""Hints in two stages: where to look and what for, and then the idea in pictures."""

from collections.abc import Iterator, Sequence

from printer.core.grid import UNMARKED, by_cell
from printer.documents.hint_lists import Hinted, full_list, long_list
from printer.documents.lessons import LessonLog
from printer.documents.puzzles import Entry, genres_in
from printer.documents.scenes import Stage
from printer.documents.tree import Block, Card, Gallery, Paragraph, Reference, Scene, Section, Span, Text
from printer.genres import GENRES
from printer.teaching.gists import CONCLUSIONS, after_verdict, gist, picture_and_reason
from printer.teaching.hints import Hint
from printer.teaching.narrator import by_mark
from printer.wording.sentences import joined

_LONGEST_STRIP = 4
"""A pupil's hints have only the back of the sheet, and so one picture each."""
_MOST_IN_FULL = 30
"""More puzzles than this get one picture each and nothing more, or their hints would swamp the book."""
_FIT_A_PAGE = 8
"""The hints of this many puzzles can share one page."""
_A_SPREAD = 20
"""So many one-picture hints lie within a turn of the page."""


def lessons_for_hints(taught: LessonLog, entries: Sequence[Entry], *, tagged: bool = True) -> list[Card]:
    """On each technique that the hints name and that has had no lesson yet."""
    named = {(each.puzzle.chart.genre, stop.technique) for each in entries if each.hint for stop in each.hint.stops}
    genres = genres_in(entry.puzzle for entry in entries if entry.hint)
    return [
        card
        for genre in genres
        for card in taught.on(genre, [name for own, name in named if own == genre], tagged=tagged)
    ]


def _run_on(scene: Scene, more: Sequence[Span]) -> Scene:
    """With another sentence in its last paragraph."""
    *before, last = scene.words
    assert isinstance(last, Paragraph) and isinstance(last.text, list)
    space = [Span(" ")] if " " in joined([last.text[-1].text[-1], more[0].text[0]]) else []
    return scene._replace(words=[*before, Paragraph([*last.text, *space, *more])])


def _shown(taught: LessonLog, entry: Entry, hint: Hint, longest: int) -> Card:
    """A strip of more than `longest` pictures gives way to its gist. It ends with the other places' marks."""
    assert hint.idea
    stage, (cell, mark) = Stage(taught.say, entry.puzzle.chart), hint.idea.reason.marks[0]
    scenes, own = stage.scenes(hint.marks, hint.idea), stage.captions.say
    if hint.idea.panels[-1].kind in CONCLUSIONS:
        conclusion = own("so_put", sign=stage.captions.sign(mark), here=own("at_cells", cells=[cell]))
        scenes[-2:] = [_run_on(scenes[-2], stage.spans(conclusion))]
    if is_gist := len(scenes) > longest:
        panel, words = gist(stage.captions, hint.idea.reason)
        scenes = [stage.scene(hint.marks, panel, words, stage.window(panel.basis, cell))]
    made = (at for at, each in by_cell(hint.marks).items() if each != UNMARKED)
    drawn = {cell, *filter(scenes[-1].figure.view.holds, made)}
    if others := [(stop.cell, stop.mark) for stop in hint.stops if stop.cell not in drawn]:
        marks = [(cells, stage.captions.sign(each)) for cells, each in by_mark(others)]
        scenes[-1] = _run_on(scenes[-1], stage.spans(own("also_marks", marks=marks)))
    # A summary's stripes are not the genre's usual ones.
    is_general = is_gist and bool(GENRES[entry.puzzle.chart.genre].summary(hint.idea.reason))
    scenes = [taught.symbols.explained(each, in_general=is_general) for each in scenes]
    heading = own("puzzle_number", number=entry.number)
    return Card(heading, scenes, sequel=own("continued", what=heading), kind="hint")


def _gists(taught: LessonLog, hinted: Sequence[Hinted], may_refer: bool) -> Iterator[Card]:
    """One picture each. A reason that was given just before, in the very same words, is referred to."""
    given: dict[str, tuple[int, int]] = {}
    for at, (entry, hint) in enumerate(hinted):
        assert hint.idea
        stage, reason = Stage(taught.say, entry.puzzle.chart), hint.idea.reason
        (panel, why), say = picture_and_reason(stage.captions, reason), stage.captions.say
        earlier, number = given.get(why, (-_A_SPREAD, 0))
        if may_refer and at - earlier < _A_SPREAD:
            why = say("as_for", number=number)
        else:
            given[why] = at, entry.number
        words, window = after_verdict(stage.captions, reason, panel, why), stage.window(panel.basis, reason.marks[0][0])
        # A long list follows the lessons that explain its symbols.
        scene = taught.symbols.explained(stage.scene(hint.marks, panel, words, window), in_general=True)
        yield Card(say("puzzle_number", number=entry.number), [scene], kind="gist")


def hint_stages(
    taught: LessonLog, entries: Sequence[Entry], *, with_lessons: bool = True, large_type: bool = False
) -> list[Section]:
    """The first stage is whole before the second, so that the eye does not catch that. Empty with no hints."""
    say, hinted = taught.say, [(entry, entry.hint) for entry in entries if entry.hint]
    if not hinted:
        return []
    is_terse = len(hinted) > _MOST_IN_FULL
    longest = _LONGEST_STRIP if with_lessons else 1
    group, harder = entries[0].group, [each for each in hinted if each[1].idea]
    cards = (
        [*_gists(taught, harder, not large_type)] if is_terse else [_shown(taught, *each, longest) for each in harder]
    )
    note: Text = say("pushes_note")
    if cards and len(hinted) > _FIT_A_PAGE:
        note = Reference(f"shown {group}", say, "next_hint", {"note": str(note), "for_all": len(harder) == len(hinted)})
    first: list[Block] = [Paragraph(note, "note", leads_in=True)]
    if is_terse and with_lessons:
        first += long_list(say, hinted, may_draw=not large_type)
    else:
        first += full_list(say, hinted, with_lessons=with_lessons)
    is_begun = any(Gallery in map(type, each.blocks) for each in first if isinstance(each, Section))
    sections = [Section(say("pushes", alone=not cards, is_begun=is_begun), first, f"pushes {group}", "subheading")]
    lead = joined([say("shown_note") if with_lessons else "", "" if is_terse else say("cell_names")])
    second: list[Block] = [Paragraph(lead, "note", leads_in=True), *cards] if lead else [*cards]
    last = Section(say("shown"), second, f"shown {group}", "subheading")
    return [*sections, last] if cards else sections
