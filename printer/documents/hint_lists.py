"""The first stage of hints: for each puzzle, where to look and what for."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from printer.core.grid import PLAIN
from printer.documents.lessons import picture_anchor
from printer.documents.puzzles import Entry
from printer.documents.tree import Block, Item, List, Paragraph, Reference, Section, Text
from printer.teaching.hints import Hint, Stop
from printer.teaching.landmarks import Landmarks
from printer.teaching.lessons import picture_of
from printer.wording.sentences import Wording, capitalised, joined

Hinted = tuple[Entry, Hint]
_SHORTEST_RUN = 8
"""So many easy puzzles in a row share their advice."""
_MOST_IN_WORDS = 60
"""Sentences for more puzzles than this, besides the easy ones, would swamp the book."""


def full_list(say: Wording, hinted: Sequence[Hinted], *, with_lessons: bool) -> List:
    """Each line names its idea."""
    return List([item for each in hinted for item in _lines(say, *each, "named_push", with_lessons)], "note")


def long_list(say: Wording, hinted: Sequence[Hinted]) -> Iterator[Block]:
    """A run of easy puzzles has one lesson's page for all. The longest lists give only cells and ideas' names."""
    runs = [list(run) for _, run in groupby(hinted, _easy_genre)]
    is_bare = sum(bool(hint.idea) for _, hint in hinted) > _MOST_IN_WORDS
    for is_shared, alike in groupby(runs, lambda run: bool(_easy_genre(run[0])) and len(run) >= _SHORTEST_RUN):
        if is_shared:
            yield from (_part(say, run, _cues(say.about(_easy_genre(run[0])), run)) for run in alike)
        else:
            run = [each for run in alike for each in run]
            items = [item for each in run for item in _lines(say, *each, "bare_push" if is_bare else "paged_push")]
            key = [Paragraph(say("cell_names"), "note", leads_in=True)] if is_bare else []
            yield _part(say, run, [*key, List(items, "note", abreast=is_bare)])


def _easy_genre(hinted: Hinted) -> str:
    entry, hint = hinted
    return entry.puzzle.chart.genre if len(hint.stops) == 1 and not hint.idea else ""


def _part(say: Wording, run: Sequence[Hinted], blocks: Sequence[Block]) -> Section:
    return Section(say("chapter_range", first=run[0][0].number, last=run[-1][0].number), blocks, style="minor_heading")


def _numbered(say: Wording, entry: Entry, words: Text) -> Item:
    return Item(say("answer_number", number=entry.number), words, entry.anchor, anchor=entry.hint_anchor)


def _lesson(entry: Entry, technique: str) -> str:
    return picture_anchor(picture_of(entry.puzzle.chart.genre, technique))


def _nudge(
    say: Wording, marks: Landmarks, stops: Sequence[Stop], form: str = "nudge", *, is_later: bool = False
) -> str:
    """For stops of one technique. A user's folder that words only its general hint keeps that, after the cells."""
    stop, cells = stops[0], [each.cell for each in stops]
    block, general = f"{stop.technique}_{form}", f"{stop.technique}_hint"
    if say.is_own(general) and not say.is_own(block):
        return say("placed_hint", cells=cells, hint=say(general))
    places, spots = [*map(marks.place, cells)], [*map(marks.spot, cells)]
    things = [marks.thing((*each.about, each.cell)[0]) for each in stops]
    first = {
        "place": places[0],
        "spot": spots[0],
        "thing": things[0],
        "other": marks.thing((stop.cell, *stop.about)[-1]),
    }
    text = say(
        block, places=places, spots=spots, things=[*dict.fromkeys(things)], tried=stop.tried, later=is_later, **first
    )
    # A sentence may take in the later stops itself.
    later = zip(places[1:], spots[1:], things[1:])
    unsaid = [
        place
        for place, spot, thing in later
        if place not in text and spot not in text and (thing == things[0] or thing not in text)
    ]
    return joined([capitalised(text), say("push_again", places=unsaid) if unsaid else ""])


def _cues(say: Wording, run: Sequence[Hinted]) -> list[Block]:
    def cue(entry: Entry, stop: Stop) -> Item:
        form = "cue" if stop.mark != PLAIN and say.has(f"{stop.technique}_cue") else "nudge"
        return _numbered(say, entry, _nudge(say, Landmarks(say, entry.puzzle.chart), [stop], form))

    techniques = [hint.stops[0].technique for _, hint in run]
    note = Reference(_lesson(run[0][0], max(techniques, key=techniques.count)), say, "cues_note")
    return [
        Paragraph(note, "note", leads_in=True),
        List([cue(each, hint.stops[0]) for each, hint in run], "note", True),
    ]


def _lines(wording: Wording, entry: Entry, hint: Hint, block: str, with_lessons: bool = True) -> Iterator[Item]:
    say = wording.about(entry.puzzle.chart.genre)
    marks, lines = Landmarks(say, entry.puzzle.chart), list[Text]()
    for technique, alike in groupby(hint.stops, lambda stop: stop.technique):
        stops = list(alike)
        trials = ([*some] for _, some in groupby(stops, lambda stop: stop.tried))
        nudges = (_nudge(say, marks, some, is_later=bool(at)) for at, some in enumerate(trials))
        values = {"hint": joined(nudges), "name": say(f"{technique}_name"), "cells": [stop.cell for stop in stops]}
        lesson = _lesson(entry, technique)
        lines.append(Reference(lesson, say, block, values) if with_lessons else say(block, page=0, **values))
    yield _numbered(say, entry, lines[0] if lines else say("hint_none"))
    yield from (Item("", line) for line in lines[1:])
