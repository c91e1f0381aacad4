"""Practice positions and the course."""

import re

import pytest

import printer
from printer.genres import GENRES
from tests.paper import page_texts

QUICK = {"shakashaka": "continues", "rukkuea": "sightline", "putteria": "claims-line"}


def check_position(record):
    (chart,) = printer.load(record["url"])
    answer, (row, col) = printer.verify(chart).answer, record["step"]["cell"]
    assert record["marks"][row - 1][col - 1] == "?"
    assert record["step"].get("mark", answer[row - 1][col - 1]) == answer[row - 1][col - 1]
    assert all(
        mark in ("?", right) for marks, rights in zip(record["marks"], answer) for mark, right in zip(marks, rights)
    )


@pytest.mark.parametrize(("genre", "technique"), QUICK.items())
def test_practice_has_fresh_positions_for_the_technique(run, tmp_path, genre, technique):
    records = run(
        "practice", genre, "--technique", technique, "--count", 3, "--seed", "p", "-o", "p.pdf", "--json"
    ).records
    assert len({each["url"] for each in records}) == 3
    pages = page_texts(tmp_path / "p.pdf")
    for record in records:
        check_position(record)
        assert record["step"]["technique"] == technique
        words = max(re.findall("[a-z ]+", record["panels"][-1]), key=len).strip()
        assert words in pages[record["answer_page"] - 1] and record["answer_page"] > record["page"]


def test_a_technique_that_is_misspelt_is_named(run):
    assert "one-cell" in run("practice", "putteria", "--technique", "one-cel", status=1).stderr


@pytest.mark.parametrize(
    "genre", [pytest.param(each, marks=[pytest.mark.wide] * (each != "putteria")) for each in GENRES]
)
@pytest.mark.slow
def test_a_course_climbs_to_medium_in_six_half_hours(run, tmp_path, genre):
    records = run("course", genre, "-o", "c", "--json").records
    puzzles = [each for each in records if "grade" in each]
    assert (puzzles[0]["grade"], puzzles[-1]["grade"], puzzles[-1]["lesson"]) == ("easy", "medium", 6)
    assert len({each["url"] for each in records}) == len(records)
    for record in (each for each in records if "step" in each):
        check_position(record)
    for lesson, text in enumerate(page_texts(tmp_path / "c/plan.pdf")[-6:], 1):
        assert len(page_texts(tmp_path / f"c/lesson-{lesson}-sheet.pdf")) == 1
        spans = [(int(start), int(end)) for start, end in re.findall(r"(\d+)–(\d+) Slide", text)]
        assert [start for start, _ in spans] + [30] == [0] + [end for _, end in spans]
        last = max(map(int, re.findall(r"Slides? (?:\d+\D{1,4})?(\d+)", text)))
        assert last == len(page_texts(tmp_path / f"c/lesson-{lesson}-slides.pdf"))
