"""The first stage of hints: for each puzzle, where to look and what for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from string import ascii_lowercase

from printer.core.grid import PLAIN, Cell, by_cell
from printer.core.highlights import Highlights
from printer.documents.figures import Figure
from printer.documents.lessons import lesson_for, picture_anchor
from printer.documents.puzzles import Entry, genres_in
from printer.documents.tree import (
    Block,
    Card,
    Gallery,
    Item,
    List,
    Paragraph,
    Reference,
    Scene,
    Section,
    SmallGrid,
    Text,
)
from printer.genres.verdicts import Puzzle, blank_marks
from printer.teaching.hints import Hint, Stop, first_shapes
from printer.teaching.landmarks import Landmarks
from printer.teaching.lessons import pictures_for
from printer.wording.sentences import Wording, capitalised, joined

Hinted = tuple[Entry, Hint]
_SHORTEST_RUN = 8
"""So many easy puzzles in a row share their advice."""
_MOST_WITH_PICTURES, _MOST_IN_WORDS = 24, 60
"""More second hints than this leave no pages for pictures of the easy puzzles, or for sentences."""
_NEARBY = 2
"""In cells."""
_LARGEST_DRAWN = 7
"""Along a side. Pictures of larger grids would take too many pages."""


def full_list(say: Wording, hinted: Sequence[Hinted], *, with_lessons: bool) -> list[Block]:
    """Each line names its idea."""
    items = [*_lines(say, hinted, "named_push", with_lessons)]
    return [_key(say, hinted, "counting_note"), List(items, "note")]


def long_list(say: Wording, hinted: Sequence[Hinted], *, may_draw: bool) -> Iterator[Block]:
    """A run of easy puzzles shares its advice. The longest lists give only cells and the ideas' names."""
    runs = [list(run) for _, run in groupby(hinted, _is_easy)]
    harder = sum(bool(hint.idea) for _, hint in hinted)
    may_draw, is_bare = may_draw and harder <= _MOST_WITH_PICTURES, harder > _MOST_IN_WORDS
    drawn = list[SmallGrid]()
    may_letter = may_draw and sum(len(run) for run in runs if not _is_shared(run)) <= _MOST_WITH_PICTURES
    for at, (is_shared, run) in enumerate(_parts(runs)):
        is_small = all(hint.stops and max(entry.puzzle.chart.size) <= _LARGEST_DRAWN for entry, hint in run)
        blocks: list[Block]
        if not is_shared and may_letter and is_small:
            blocks = [_key(say, run, "lettered_note"), *(_lettered(say, *each) for each in run)]
        elif not is_shared:
            items = [*_lines(say, run, "bare_push" if is_bare else "paged_push")]
            blocks = [_key(say, run, "cell_names" if is_bare else "counting_note"), List(items, "note", is_bare)]
        elif may_draw and is_small:
            key = [] if drawn else [_key(say, run, "drawn_note")]
            if not at:
                # It serves the later runs too.
                yield key.pop()
            pictures = [_begun(say, entry) for entry, _ in run]
            drawn += pictures
            blocks = [*key, *_advice(say, run), Gallery(pictures, run[-1] is not hinted[-1], among=drawn)]
        else:
            cues = List([_cue(say, entry, hint.stops[0]) for entry, hint in run], "note", True)
            blocks = [_key(say, run, "counting_note"), *_advice(say, run), cues]
        title = say("chapter_range", first=run[0][0].number, last=run[-1][0].number)
        yield Section(title, blocks, style="minor_heading")


def _is_easy(hinted: Hinted) -> bool:
    return len(hinted[1].stops) == 1 and not hinted[1].idea


def _is_shared(run: Sequence[Hinted]) -> bool:
    return _is_easy(run[0]) and len(run) >= _SHORTEST_RUN


def _parts(runs: Sequence[list[Hinted]]) -> Iterator[tuple[bool, list[Hinted]]]:
    """Each with whether it shares its advice. One that does is parted where the genre changes, if it seldom does."""
    for is_shared, alike in groupby(runs, _is_shared):
        whole = [each for run in alike for each in run]
        genres = [list(own) for _, own in groupby(whole, lambda each: each[0].puzzle.chart.genre)]
        yield from ((is_shared, each) for each in (genres if is_shared and all(map(_is_shared, genres)) else [whole]))


def _key(say: Wording, run: Sequence[Hinted], block: str) -> Paragraph:
    """How to read these hints, and any opening moves that they take for granted."""
    openings = {(entry.puzzle.chart.genre, hint.opening) for entry, hint in run if hint.opening}
    said = (say.about(genre)(f"{name}_opening") for genre, name in sorted(openings))
    return Paragraph(joined([say(block), *said]), "note", leads_in=True)


def _advice(say: Wording, run: Sequence[Hinted]) -> Iterator[Paragraph]:
    """For each genre, with the page of the first lesson that its hints need."""
    for genre in genres_in(entry.puzzle for entry, _ in run):
        names = [hint.stops[0].technique for entry, hint in run if entry.puzzle.chart.genre == genre]
        lesson = picture_anchor(
            next(each for each in pictures_for(genre, names) if each.step and each.step.technique in names)
        )
        yield Paragraph(Reference(lesson, say.about(genre), "easy_advice"), "note", leads_in=True)


def _begun(say: Wording, entry: Entry) -> SmallGrid:
    """Part solved, and drawn as an answer is."""
    assert isinstance(entry.puzzle, Puzzle)
    figure = Figure(entry.puzzle.chart, say, first_shapes(entry.puzzle))
    way_back = Reference(entry.anchor, say, "puzzle_on", {"what": ""})
    return SmallGrid(say("answer_number", number=entry.number), way_back, figure, entry.hint_anchor)


def _lesson(say: Wording, entry: Entry, stop: Stop) -> tuple[str, str]:
    return lesson_for(say, entry.puzzle.chart.genre, stop.technique, stop.kinds)


def _plainest(stop: Stop, givens: Mapping[Cell, str]) -> Cell:
    return min((stop.cell, *stop.others), key=lambda at: givens[at] != PLAIN)


def _lettered(wording: Wording, entry: Entry, hint: Hint) -> Card:
    """The blank grid with its stops boxed, over the names of their lessons. Several lessons have a letter each."""
    chart, boxed, labels, items = entry.puzzle.chart, list[Cell](), dict[Cell, str](), list[Item]()
    say, givens, letters = wording.about(chart.genre), by_cell(chart.givens), iter(ascii_lowercase)
    # The place that has a second hint has the same boxes in both.
    made = hint.idea.reason.marks if hint.idea else ()
    pictured = [at for at, mark in made if mark == made[0][1]]
    for (lesson, name), stops in groupby(hint.stops, partial(_lesson, say, entry)):
        cells = [at for stop in stops for at in (pictured if stop.cell in pictured else [_plainest(stop, givens)])]
        # A box has no room for both a number and a letter, so it goes by its number.
        plain = [at for at in cells if givens[at] == PLAIN]
        labels |= dict.fromkeys(plain, next(letters) if plain else "")
        label = ", ".join(dict.fromkeys(labels.get(at, givens[at]) for at in cells))
        items.append(Item(label, Reference(lesson, say, "lesson_push", {"name": name})))
        boxed += cells
    shown = Highlights(boxed=boxed, labels=labels if items[1:] else {})
    words = [List(items) if items[1:] else Paragraph(items[0].text)]
    scene = Scene(Figure(chart, say, blank_marks(entry.puzzle), shown), words)
    return Card(say("puzzle_number", number=entry.number), [scene], anchor=entry.hint_anchor, kind="gist")


def _cue(wording: Wording, entry: Entry, stop: Stop) -> Item:
    say = wording.about(entry.puzzle.chart.genre)
    form = "cue" if stop.mark != PLAIN and say.has(f"{stop.technique}_cue") else "nudge"
    return _numbered(say, entry, _nudge(say, Landmarks(say, entry.puzzle.chart), [stop], form))


def _numbered(say: Wording, entry: Entry, words: Text) -> Item:
    return Item(say("answer_number", number=entry.number), words, entry.anchor, anchor=entry.hint_anchor)


def _said(say: Wording, marks: Landmarks, stop: Stop, form: str) -> str:
    first, last = (*stop.about, stop.cell)[0], (stop.cell, *stop.about)[-1]
    things = {"spot": marks.spot(stop.cell), "thing": marks.thing(first), "other": marks.thing(last)}
    facts = {
        "side": (stop.cell.row - first.row, stop.cell.col - first.col),
        "tried": stop.tried,
        "facts": stop.facts,
        "turn": stop.facts.get("turn", 0),
    }
    return capitalised(say(f"{stop.technique}_{form}", place=marks.place(stop.cell), **things, **facts))


def _follows_on(first: Stop, later: Stop) -> bool:
    """A solver will try the same idea close by, unless it takes a trial or another line, or has the second hint."""
    is_near = max(abs(own - other) for own, other in zip(first.cell, later.cell)) <= _NEARBY
    is_plain = not (later.tried or later.facts.get("is_shown"))
    return is_near and is_plain and later.facts.get("lines") == first.facts.get("lines")


def _nudge(say: Wording, marks: Landmarks, stops: Sequence[Stop], form: str = "nudge") -> str:
    """For stops of one technique. A user's folder that words only its general hint keeps that, after the cells."""
    (stop, *later), technique = stops, stops[0].technique
    if say.is_own(f"{technique}_hint") and not say.is_own(f"{technique}_{form}"):
        return say("placed_hint", cells=[each.cell for each in stops], hint=say(f"{technique}_hint"))
    later = [each for each in later if not _follows_on(stop, each)]
    if later and not say.has(f"{technique}_again"):
        return joined(
            [_said(say, marks, stop, form), say("push_again", places=[marks.place(each.cell) for each in later])]
        )
    return joined([_said(say, marks, stop, form), *(_said(say, marks, each, "again") for each in later)])


def _lines(wording: Wording, hinted: Sequence[Hinted], block: str, with_lessons: bool = True) -> Iterator[Item]:
    """An idea's `turn` counts its earlier uses, so that it can be put another way."""
    turns = Counter[str]()
    for entry, hint in hinted:
        say = wording.about(entry.puzzle.chart.genre)
        marks, lines = Landmarks(say, entry.puzzle.chart), list[Text]()
        shown = [cell for cell, _ in hint.idea.reason.marks[:1]] if hint.idea else []
        topics = [(*_lesson(say, entry, stop), stop.technique) for stop in hint.stops]
        for (lesson, name, _), alike in groupby(zip(topics, hint.stops), itemgetter(0)):
            stops = [
                stop._replace(facts={**stop.facts, "turn": turns[lesson], "is_shown": stop.cell in shown})
                for _, stop in alike
            ]
            values = {"name": name, "cells": [stop.cell for stop in stops], "hint": _nudge(say, marks, stops)}
            lines.append(Reference(lesson, say, block, values) if with_lessons else say(block, page=0, **values))
            turns[lesson] += 1
        yield _numbered(say, entry, lines[0] if lines else say("hint_none"))
        yield from (Item("", line) for line in lines[1:])
