"""The one test that finds what a genre lacks. Add a genre to the table, run this, and work down its list."""

import re

import pytest

import printer
from printer.core.chart import GRADES, HARD
from printer.core.shipped import CHARTS
from printer.formats.detection import find_charts
from printer.genres import GENRES
from printer.supply.catalogue import shelves
from printer.teaching.lessons import lessons, swatches
from printer.wording.sentences import Wording, shipped_files
from tests.boards import FIXTURES, fixture, typed

SENTENCES = [
    *(
        "genre",
        "mark",
        "rules",
        "rules_in_brief",
        "rules_tip",
        "words",
        "givens",
        "spoken_marks",
        "spoken_legend",
        "next_start",
    ),
    *(f"next_{grade}" for grade in GRADES[: HARD + 1]),
]
FIXTURE_KEYS = ("link", "typed", "janko", "answer", "givens", "marks", "loosened", "broken")


def lacks(genre):
    files = [FIXTURES / f"{genre}.toml", CHARTS / f"lessons/{genre}.toml", shipped_files()[0].with_stem(genre)]
    if missing := [f"the file {file.parent.name}/{file.name}" for file in files if not file.exists()]:
        return missing
    found = [f"the fixture '{key}'" for key in FIXTURE_KEYS if key not in fixture(genre)]
    found += ["a shelf with puzzles for the starter pack"] * (not any(shelf.starter for shelf in shelves(genre)))
    found += [f"the catalogue file {shelf.file}" for shelf in shelves(genre) if not (CHARTS / shelf.file).exists()]

    techniques, pictures = GENRES[genre].techniques, [each for lesson in lessons(genre) for each in lesson.pictures]
    taught = {picture.step.technique for picture in pictures if picture.step}
    found += [f"a picture of '{name}'" for name in techniques if name not in taught]
    found += [f"a technique called '{name}'" for name in taught if name not in techniques]

    sentences = [*SENTENCES, *(f"clash_{rule}" for rule in fixture(genre).get("broken", ()))]
    sentences += [f"{name}_{part}" for name in techniques for part in ("name", "rule", "hint", "step")]
    sentences += [f"section_{lesson.id}{part}" for lesson in lessons(genre) for part in ("", "_note")]
    sentences += [f"{picture.id}_{part}" for picture in pictures if not picture.step for part in ("name", "rule")]
    sentences += ["example_wrong"]
    sentences += [f"key_{name}" for name in (each.id for each in swatches(genre))]
    say = Wording().about(genre)
    return found + [f"the sentence '{name.replace('-', '_')}'" for name in sentences if not say.has(name)]


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_lacks_nothing(genre):
    assert lacks(genre) == []

    own = fixture(genre)
    chart, (rows, cols) = (chart := typed(genre, own["typed"])), chart.size
    janko = f"begin/puzzle {genre}/rows {rows}/cols {cols}/{own['janko']}/end".replace("/", "\n")
    puzzle = printer.verify(chart)
    assert puzzle.answer == tuple(own["answer"].split("/"))
    assert printer.export(puzzle, "url").decode().strip() == own["link"]
    for text in (own["link"], janko, *(printer.export(puzzle, to, answer=True).decode() for to in ("pzprv3", "chart"))):
        assert find_charts(text, "f") == [chart]
    for rule, (board, marks) in own["broken"].items():
        assert [clash.rule for clash in GENRES[genre].clashes(typed(genre, board), tuple(marks.split("/")))] == [rule]


def test_what_is_taken_from_a_genre_is_found_missing(monkeypatch):
    has = Wording.has
    monkeypatch.setattr(
        Wording, "has", lambda self, name: not re.match("next_start|fence_hint", name) and has(self, name)
    )
    monkeypatch.setitem(GENRES["rukkuea"].techniques, "leap", HARD)
    found = lacks("rukkuea")
    assert {"the sentence 'next_start'", "the sentence 'fence_hint'", "a picture of 'leap'"} <= set(found)
    assert len(lacks("a-fourth-genre")) == 3
