"""What a book chooses, as an editor would: puzzles that differ, and pictures that read."""

import re
from dataclasses import replace

import pytest

import printer
from printer.core.errors import fault
from printer.core.grid import Size
from printer.core.workers import Workers
from printer.publishing import picking
from printer.supply.kinds import Kind
from printer.supply.patterns import named_pattern
from printer.supply.twins import Company, likeness, twins_among
from printer.teaching.captions import Captions
from printer.teaching.gists import picture_and_reason
from printer.teaching.hints import hint_for
from printer.wording.sentences import Wording
from tests.publishing.test_books import CHAPTER, build, urls, write


def puzzles_of(printout):
    return [printer.verify(*printer.load(url)) for url in urls(printout)]


def arguments(puzzles):
    """Their second hints' words, without the numbers and directions that differ in any case."""
    words = (picture_and_reason(Captions(Wording(), each.chart), hint_for(each).idea.reason)[1] for each in puzzles)
    return {re.sub(r"\d|row|column|\w+-(left|right)", "", each) for each in words}


@pytest.mark.parametrize("genre", ["shakashaka", "rukkuea", pytest.param("putteria", marks=pytest.mark.slow)])
def test_a_few_medium_puzzles_each_turn_on_an_idea_of_their_own(tmp_path, genre):
    chapter = CHAPTER.format(genre, "6x6", 3).replace("easy", "medium")
    chosen = puzzles_of(build(write(tmp_path, 'seed = "ideas"', chapter * 2)))
    assert len(arguments(chosen)) >= (6 if genre == "shakashaka" else 5) and not twins_among(chosen)
    assert {each.grade for each in chosen} == {"medium"}


def test_a_kind_that_has_none_to_spare_still_fills_its_chapter(monkeypatch):
    def scarce(kind, count, *more, **named):
        if count > 3:
            raise fault("count_limits", wanted=count, most=3)
        return generate(kind, count, *more, **named)

    generate, picker = picking.generate, picking.Picker(set(), Company(), Workers(), [])
    monkeypatch.setattr(picking, "generate", scarce)
    assert len(picker.more(Kind("rukkuea", Size(5, 5), "medium"), 3, "s", from_catalogue=False)) == 3
    with pytest.raises(printer.InputError):
        picker.more(Kind("rukkuea", Size(5, 5), "medium"), 4, "s", from_catalogue=False)


def black(puzzle):
    return ["".join("." if given == "." else "#" for given in row) for row in puzzle.chart.givens]


def test_a_symmetric_picture_has_its_other_black_cells_in_pairs_but_not_such_an_answer():
    for puzzle in printer.generate("shakashaka", None, "medium", 3, seed="pairs", pattern="heart"):
        assert all(row == row[::-1] for row in black(puzzle))
        assert any((a == ".") != (b == ".") for row in puzzle.answer for a, b in zip(row, row[::-1]))


@pytest.mark.slow
def test_a_books_picture_has_fewer_stray_cells_than_most(tmp_path):
    def strays(puzzle):
        return "".join(black(puzzle)).count("#") - "".join(named_pattern("boat").rows).count("#")

    chapter = '[[chapter]]\ngenre = "shakashaka"\npattern = "boat"\ngrade = "medium"\ncount = 1\n'
    (chosen,) = puzzles_of(build(write(tmp_path, "", chapter)))
    usual = sorted(map(strays, printer.generate("shakashaka", None, "medium", 9, seed="usual", pattern="boat")))
    assert strays(chosen) < usual[4]


def test_an_answer_that_is_half_anothers_is_passed_over_only_the_same_way_up():
    one, other = (printer.verify(*printer.load(code)) for code in ("C8TN XHDR JYR", "C8TR TK5N KMTV 796"))
    turned = printer.verify(replace(other.chart, givens=other.chart.givens[::-1]))
    assert 0.5 < likeness(one, other) == likeness(one, turned) < 0.6
    assert Company([one]).objection(turned) == 0 < Company([one]).objection(other) < 1
