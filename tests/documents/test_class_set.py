from statistics import mean

import pytest

import printer
from printer.genres.verdicts import fingerprints
from tests.paper import glyphs, overlaps, page_texts


def verified(records):
    return [printer.verify(*printer.load(record["url"])) for record in records]


@pytest.mark.slow
def test_thirty_pupils_get_level_sheets_and_a_short_key(run, tmp_path):
    records = run("class-set", "shakashaka", "--pupils", "30", "--seed", "w1", "-o", "w1.pdf", "--json").records
    sheets, key = page_texts(tmp_path / "w1.pdf"), page_texts(tmp_path / "w1-key.pdf")
    assert len(sheets) == len({record["sheet"] for record in records}) == 30
    assert len(key) <= 8
    for record in records:
        assert all(words in sheets[record["page"] - 1] for words in (record["sheet"], "Name", "Date", "Example"))
        assert record["sheet"] in key[record["answer_page"] - 1]
    puzzles = verified(records)
    marks = [mark for puzzle in puzzles for mark in fingerprints(puzzle)]
    assert len(set(marks)) == len(marks)
    efforts = [sum(puzzle.difficulty[-1] for puzzle in puzzles[at : at + 4]) for at in range(0, 120, 4)]
    assert max(efforts) - min(efforts) <= 0.15 * mean(efforts)


def test_a_lost_sheet_is_reprinted_and_last_week_is_avoided(run, tmp_path):
    command = ("class-set", "rukkuea", "--size", "5", "--pupils", "3", "--seed", "same", "--json")
    first = run(*command, "-o", "one.pdf").records
    second = run(*command, "-o", "two.pdf", "--avoid", "one-set.json").records
    assert not {fingerprints(puzzle) for puzzle in verified(first)} & {
        fingerprints(puzzle) for puzzle in verified(second)
    }
    code = first[4]["sheet"]
    again = run("reprint", "one-set.json", code.lower(), "--large-print", "--json").records
    assert [record["url"] for record in again] == [record["url"] for record in first if record["sheet"] == code]
    assert code in run("reprint", "one-set.json", "ZZ99", status=1).stderr


def test_names_print_as_typed(run, tmp_path):
    names = [
        "Zoë Núñez",
        "Νίκος Παπάς",
        "Анна Ли",
        "<b>Bo</b> {{ 7*7 }}",
        "Zoë Núñez",
        "Maximiliana " + "Wolfeschlegel " * 9 + "Jr",
    ]
    (tmp_path / "class.txt").write_text("\n".join(names), "utf-8")
    run("class-set", "putteria", "--size", "5", "--count", "2", "--roster", "class.txt", "-o", "c.pdf")
    sheets, key = page_texts(tmp_path / "c.pdf"), " ".join(page_texts(tmp_path / "c-key.pdf"))
    assert len(sheets) == len(names)
    assert all(name in sheet and name in key for name, sheet in zip(names, sheets))
    assert not [pair for page in glyphs(tmp_path / "c.pdf") for pair in overlaps(page)]
    assert len({record["sheet"] for record in run("reprint", "c-set.json", "zoe nunez", "--json").records}) == 2


def test_each_pupil_gets_a_booklet_of_their_own(run, tmp_path):
    records = run("class-set", "rukkuea", "--pupils", "3", "--seed", "x", "--booklet", "-o", "b.pdf", "--json").records
    sides, codes = page_texts(tmp_path / "b.pdf"), sorted({record["sheet"] for record in records})
    assert [[code for code in codes if code in side] for side in sides] == [[code] for code in codes for _ in "ab"]
