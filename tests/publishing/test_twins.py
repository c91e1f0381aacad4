"""No twins. The likeness here is worked out afresh from the printed records' answers."""

import json
from itertools import combinations

import pytest

import printer
from printer.formats.stored_charts import store_chart
from printer.supply.twins import likeness
from tests.publishing.test_books import build, write

CORNERS = {"Q": (0, 0), "E": (0, 1), "Z": (1, 0), "C": (1, 1)}
SYMMETRIC = '[[chapter]]\ngenre = "shakashaka"\nsize = "7x7"\ngrade = "easy"\nsymmetry = "half-turn"\ncount = 48\n'


def poses(answer):
    """Each mark as a point: a triangle's lies towards its black corner, so it turns with the grid."""
    points = {
        (4 * row + 1 + 2 * CORNERS.get(mark, (0.5, 0.5))[0], 4 * col + 1 + 2 * CORNERS.get(mark, (0.5, 0.5))[1])
        for row, marks in enumerate(answer)
        for col, mark in enumerate(marks)
        if mark in ("QEZC" if set("".join(answer)) & set("QEZC") else "#")
    }
    for _ in range(4):
        points = {(x, 4 * len(answer) - y) for y, x in points}
        yield from (points, {(x, y) for y, x in points})


def shared(one, other):
    first = next(poses(one))
    return max(len(first & pose) / len(first | pose) for pose in poses(other))


def twins(records):
    pairs = combinations(records, 2)
    return [
        (a["number"], b["number"])
        for a, b in pairs
        if a["rows"] == b["rows"] and shared(a["answer"], b["answer"]) >= 0.8
    ]


@pytest.mark.parametrize("ledger_is_old", [False, pytest.param(True, marks=pytest.mark.wide)])
@pytest.mark.slow
def test_two_volumes_have_no_twins_and_share_no_triangles(tmp_path, ledger_is_old):
    head = 'series = "s.ledger"\nseed = "the harbour books"'
    first = build(write(tmp_path, head, SYMMETRIC, "one")).records
    if ledger_is_old:
        ledger = json.loads((tmp_path / "s.ledger").read_text())
        claims = ledger["volumes"][0]["fingerprints"]
        claims[:] = [mark for mark in claims if not mark.startswith("drawn")]
        (tmp_path / "s.ledger").write_text(json.dumps(ledger))
    second = build(write(tmp_path, head, SYMMETRIC, "two")).records
    assert not twins(first) and not twins(second)
    assert max(shared(one["answer"], other["answer"]) for one in first for other in second) < 1


@pytest.mark.parametrize("genre", ["shakashaka", "rukkuea"])
def test_likeness_agrees_with_a_count_by_hand(genre):
    puzzles = printer.generate(genre, 5, "easy", 16, seed="t")
    assert all(likeness(a, b) == pytest.approx(shared(a.answer, b.answer)) for a, b in combinations(puzzles, 2))


def test_putterias_are_alike_by_their_runes_whatever_their_stars():
    (chart,) = printer.load("putteria-6x6-easy-01")
    puzzle, other = printer.verify(chart), printer.verify(*printer.load("putteria-6x6-easy-02"))
    givens = tuple(row.replace(".", "x", marks[0] == "." == row[0]) for row, marks in zip(chart.givens, puzzle.answer))
    starred = printer.verify(printer.Chart("putteria", givens, chart.chambers))
    assert starred.chart != chart and likeness(puzzle, starred) == 1 and likeness(puzzle, other) < 0.5


@pytest.mark.slow
def test_a_pack_has_no_twins_or_else_parts_and_names_them():
    for seed in (None, "t"):
        assert not twins(printer.pack("shakashaka", size=6, grade="easy", count=12, seed=seed).records)
    crowded = printer.pack("shakashaka", size=5, grade="easy", count=120, seed="t")
    assert (pairs := twins(crowded.records)) and min(b - a for a, b in pairs) > 1
    assert f"{max(a for a, b in pairs if b == min(b for _, b in pairs))}/{min(b for _, b in pairs)}" in " ".join(
        crowded.notes
    )


@pytest.mark.slow
def test_few_puzzles_of_a_pack_share_four_of_their_clues():
    """Without the rule, twenty of these pairs do."""
    made = printer.pack("shakashaka", size=7, grade="medium", count=40, symmetry="mirror", seed="a")
    grids, alike = [printer.load(record["url"])[0].givens for record in made.records], set()
    for one, other in combinations(grids, 2):
        for image in (image for rows in (other, other[::-1]) for image in (rows, [row[::-1] for row in rows])):
            pairs = list(zip("".join(one), "".join(image)))
            both, each = sum(a == b != "." for a, b in pairs), sum((a != ".") + (b != ".") for a, b in pairs)
            if both >= 4 and 3 * both >= each - both:
                alike.add((one, other))
    assert len(alike) <= 5


@pytest.mark.slow
def test_no_pupil_has_twins():
    records = printer.class_set("shakashaka", pupils=12, size=5, seed="t").records
    assert twins(records)
    assert not [pair for at in range(0, 48, 4) for pair in twins(records[at : at + 4])]


@pytest.mark.slow
def test_a_lock_keeps_its_twins_and_says_how_to_replace_one(tmp_path):
    path = write(tmp_path, "", '[[chapter]]\ngenre = "shakashaka"\nsize = "6x6"\ngrade = "easy"\ncount = 2\n')
    build(path)
    pair = next(
        pair
        for pair in combinations(printer.generate("shakashaka", 6, "easy", 60, seed="t"), 2)
        if likeness(*pair) >= 0.8
    )
    lock = json.loads(path.with_suffix(".lock").read_text())
    lock["chapters"][0]["charts"] = [store_chart(each.chart) for each in pair]
    path.with_suffix(".lock").write_text(json.dumps(lock))
    kept = build(path)
    assert twins(kept.records) == [(1, 2)] and "1/2. Build with --replace 2" in " ".join(kept.notes)
    assert not twins(build(path, replace=[2]).records)
