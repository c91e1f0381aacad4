import random
import re

import pytest
from pypdf import PdfReader

import printer
from printer.core.grid import by_cell, with_marks
from printer.genres import GENRES
from printer.genres.witnesses import is_answer
from printer.supply.catalogue import charts_on, shelves
from printer.teaching.drafts import diagnose
from tests.paper import PrintedGrid, glyphs, ink_margins, overlaps, page_texts

every_genre = pytest.mark.parametrize("genre", GENRES)


@every_genre
def test_slides_are_wide_and_readable_from_the_back(genre, tmp_path):
    for source in (genre, f"{genre}-6x6-hard-01"):
        printer.slides(source).save(path := tmp_path / "s.pdf")
        assert {(page.mediabox.width, page.mediabox.height) for page in PdfReader(path).pages} == {(960, 540)}
        pages = list(glyphs(path))
        assert min(glyph.size for page in pages for glyph in page) >= 24
        assert not [pair for page in pages for pair in overlaps(page)]
        assert min(ink_margins(path)) >= 24


def test_each_move_is_a_question_and_then_its_answer(tmp_path):
    made = printer.slides("shakashaka-6x6-easy-01")
    made.save(tmp_path / "s.pdf")
    texts = page_texts(tmp_path / "s.pdf")
    questions = [at for at, text in enumerate(texts) if "and why?" in text]
    assert len(questions) == len(made.records[0]["ideas"])
    for number, at in enumerate(questions, 1):
        assert texts[at].startswith(f"Move {number} ")
        assert not re.search("triangle|dot", texts[at])
        assert texts[at + 1].startswith(f"{number}. ")


@every_genre
def test_blank_grids_share_a_page_with_their_instructions(genre, run, tmp_path):
    assert [record["page"] for record in run("blank", genre, "-o", "b.pdf", "--json").records] == [1] * 4
    assert "give it to a friend" in page_texts(tmp_path / "b.pdf")[0]
    run("blank", genre, "--size", "4x6", "--count", "2", "--per-page", "1", "-o", "b.pdf")
    grid = PrintedGrid(tmp_path / "b.pdf", 2, 4, 6)
    assert not any(grid.black(row, col, 0.5, 0.5) for row in range(4) for col in range(6))


@every_genre
def test_a_diagnosis_is_true(genre):
    dice, found = random.Random(genre), []
    for chart in charts_on(shelves(genre, grade="medium")[0]) * 3:
        cell = dice.choice(chart.size.cells)
        given = dice.choice(GENRES[genre].alterations[by_cell(chart.givens)[cell]])
        draft = printer.Chart(genre, with_marks(chart.givens, [(cell, given)]), chart.chambers)
        found.append(each := diagnose(verdict := printer.judge(draft)))
        if verdict.status == "ambiguous":
            assert len(set(each.rivals)) == 2 and all(is_answer(draft, answer) for answer in each.rivals)
        if verdict.status != "unique":
            # One change made this draft, so one can mend it.
            changed = by_cell(each.mend.puzzle.chart.givens).items() - by_cell(draft.givens).items()
            assert changed == {(each.mend.cell, each.mend.new)}
            assert printer.judge(each.mend.puzzle.chart).status == "unique"
            assert each.rivals or each.clash or each.quarrel
    assert any(each.mend for each in found)


DRAFTS = """genre: shakashaka/author: Ada <b>/#..../...../..#../...../....1
genre: shakashaka/author: Ben/title: Rocket/2..../...../....3/...../..2.#
genre: shakashaka/author: 王小明/1../#..
genre: rukkuea/9./.."""


def test_each_author_gets_a_page_that_is_marked_as_a_draft(run, tmp_path):
    (tmp_path / "d.txt").write_text(DRAFTS.replace("/", "\n"), "utf-8")
    records = run("verify", "d.txt", "-o", "d.pdf", "--json", status=1).records
    assert [record["status"] for record in records] == ["ambiguous", "unsolvable", "unique", "invalid"]
    ada, ben, ming, unread = page_texts(tmp_path / "d.pdf")
    assert all(
        words in ada for words in ("by Ada <b>", "more than one answer", "So does another", "Make the boxed cell black")
    )
    assert all(words in ben for words in ("Rocket, by Ben", "the 3 at r", "Change the 3"))
    assert "王小明" in ming and "exactly one answer" in ming and "d.txt:" in unread
    assert ["not ready to hand out" in page for page in (ada, ben, ming)] == [True, True, False]


def test_packs_to_taste(run, tmp_path):
    done = run("pack", "shakashaka", "--size", "5,7", "--size", "10", "--grade", "easy", "--count", "6", "--json")
    assert sorted(record["rows"] for record in done.records) == [5, 5, 7, 7, 10, 10]
    assert "add --seed" in done.stderr
    (tmp_path / "had.txt").write_text("\n".join(record["url"] for record in done.records))
    again = run(
        "pack", "shakashaka", "--size", "5,7,10", "--grade", "easy", "--count", "6", "--avoid", "had.txt", "--json"
    )
    assert not {each["url"] for each in again.records} & {each["url"] for each in done.records}
    assert "--seed" not in run("pack", "rukkuea", "--count", "1", "--seed", "s").stdout

    for paper, size in (("157x210mm", (445.04, 595.28)), ("6 x 9IN", (432, 648))):
        run("daily", "--paper", paper, "--no-grades", "--duplex", "-o", "p.pdf")
        assert tuple(PdfReader(tmp_path / "p.pdf").pages[0].mediabox[2:]) == pytest.approx(size)
        texts = page_texts(tmp_path / "p.pdf")
        assert "Easy" not in " ".join(texts)
        assert texts[-1].startswith("Answers") and len(texts) % 2
    assert "157x210mm" in run("daily", "--paper", "157x210", status=2).stderr
    assert "outside the limits" in run("daily", "--paper", "6x9mm", status=2).stderr


def test_a_starter_may_be_limited():
    small = printer.starter(size=[5, "6"], grade="easy").records
    assert {(record["rows"], record["grade"]) for record in small} == {(5, "easy"), (6, "easy")}
    assert len(small) == 12
    with pytest.raises(printer.InputError, match="choose from: 4x4 easy"):
        printer.starter("rukkuea", size=9)
