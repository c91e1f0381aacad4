import re
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import printer
from printer.core.chart import GRADES, Chart
from printer.core.grid import by_cell, patches
from printer.core.symmetry import chart_fingerprint
from printer.genres import GENRES
from printer.genres.rukkuea.encoding import encode
from printer.genres.verdicts import fingerprints, steps_of, verify
from printer.solving.proof import search
from printer.supply import generator, stock
from printer.supply.catalogue import all_shelves, charts_on
from printer.supply.kinds import Kind
from printer.teaching.lessons import teaching_fingerprints


def shelf(genre, name):
    (found,) = (shelf for shelf in all_shelves() if (shelf.kind.genre, shelf.name) == (genre, name))
    return [printer.verify(chart) for chart in charts_on(found)]


@pytest.mark.parametrize(("genre", "total"), [("shakashaka", 504 + 366), ("rukkuea", 160), ("putteria", 160)])
@pytest.mark.slow(but=1)
def test_the_catalogue_is_proved_twice_and_repeats_nothing(genre, total):
    marks, ids = [], set()
    for stocked in (stocked for stocked in all_shelves() if stocked.kind.genre == genre):
        for number, chart in enumerate(charts_on(stocked), 1):
            # A grade means that deduction finished; verify() asks SAT as well.
            puzzle = printer.verify(chart)
            assert (chart.id, chart.size, puzzle.grade) == (stocked.id(number), *stocked.kind[1:3])
            assert chart.marks is None
            marks += fingerprints(puzzle)
            ids.add(chart.id)
    assert len(ids) == total
    assert len(set(marks)) == len(marks)


@pytest.mark.parametrize(("grade", "most_black"), [("easy", 25), ("medium", 20), ("hard", 16)])
@pytest.mark.slow(but=1)
def test_shakashaka_is_open_and_keeps_its_promises(grade, most_black):
    puzzles = printer.generate("shakashaka", 10, grade, 7, seed="looks")
    answers = ["".join(puzzle.answer) for puzzle in puzzles]
    assert median(answer.count("#") for answer in answers) <= most_black
    assert all(answer.count(".") <= 0.45 * (100 - answer.count("#")) for answer in answers)
    walls = [[cell for cell, mark in by_cell(puzzle.answer).items() if mark == "#"] for puzzle in puzzles]
    assert median(max(map(len, patches(cells))) for cells in walls) <= 2
    for puzzle in puzzles + shelf("shakashaka", f"5x5-{grade}"):
        said = [step.technique for step in steps_of(puzzle)]
        promise = {
            "easy": said[0] == "walled-in" and all(GENRES["shakashaka"].techniques[name] == 0 for name in said),
            "medium": "continues" in said and not {"long-side", "trial", "cases"} & set(said),
            "hard": any(step.level == 2 and step.attempts for step in steps_of(puzzle)),
        }
        assert promise[grade]


@pytest.mark.parametrize(("grade", "most_stars"), [("easy", 0.12), ("medium", 0.08), ("hard", 0.08)])
def test_putteria_has_few_stars(grade, most_stars):
    puzzles = printer.generate("putteria", 8, grade, 3, seed="looks")
    assert median("".join(puzzle.chart.givens).count("x") / 64 for puzzle in puzzles) <= most_stars


def test_rukkuea_has_several_sizes_and_needs_its_sightlines():
    for puzzle in printer.generate("rukkuea", 8, "medium", 4, seed="looks"):
        squares = patches(cell for cell, mark in by_cell(puzzle.answer).items() if mark == "#")
        assert len({len(square) for square in squares}) >= 3
        assert len(search(encode(puzzle.chart, sightlines=False)).answers) == 2


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("grade", GRADES[:3])
def test_wide_grids_come_at_the_grade_asked_for(genre, grade):
    (puzzle,) = printer.generate(genre, "5x9", grade, seed="wide")
    assert (puzzle.chart.size, puzzle.grade) == ((5, 9), grade)


@pytest.mark.slow
def test_a_seed_means_the_same_for_any_jobs(run):
    arguments = (
        "generate",
        "shakashaka",
        "--size",
        "7",
        "--grade",
        "medium",
        "--count",
        "14",
        "--seed",
        "x",
        "--json",
    )
    alone = run(*arguments, "--jobs", "1").records
    assert alone == run(*arguments, "--jobs", "3").records
    with ThreadPoolExecutor(2) as executor:
        threaded = printer.generate("shakashaka", 7, "medium", 14, seed="x", jobs=2, executor=executor)
    assert [puzzle.chart.id for puzzle in threaded] == [record["id"] for record in alone]


def test_a_seed_gives_the_charts_that_it_gave_on_another_machine():
    """A change to a composer changes these, and that is allowed. A change of Python or of system must not."""
    made = [printer.generate(genre, 6, "medium", seed="anywhere", symmetry="half-turn")[0] for genre in GENRES]
    assert [puzzle.chart.id for puzzle in made] == [
        "shakashaka-6x6-medium-b4a1bf1838",
        "rukkuea-6x6-medium-1b7707bd88",
        "putteria-6x6-medium-4e34213007",
    ]


def test_running_out_is_said_and_no_other_grade_is_handed_over(monkeypatch):
    only, easier = (
        generator.attempt(Kind("shakashaka", printer.load(id)[0].size, "easy"), "s", 0)
        for id in ["shakashaka-5x5-easy-01"] * 2
    )
    monkeypatch.setattr(generator, "attempt", lambda *_, **__: only)
    with pytest.raises(printer.InputError, match="has run out: only 1 different"):
        printer.generate("shakashaka", 5, "easy", 2, seed="s")
    monkeypatch.undo()
    monkeypatch.setattr(generator, "judge", lambda chart: printer.judge(easier[0].chart))
    monkeypatch.setitem(vars(GENRES["shakashaka"]), "compose", lambda brief: easier[0].chart)
    with pytest.raises(printer.InputError, match="only 0 different"):
        printer.generate("shakashaka", 5, "hard", seed="s")


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.text(".#012", min_size=4, max_size=4), min_size=3, max_size=3))
def test_turns_and_mirror_images_share_a_fingerprint(rows):
    turned = tuple("".join(column) for column in zip(*rows[::-1]))
    mark = chart_fingerprint(Chart("shakashaka", tuple(rows)))
    assert mark == chart_fingerprint(Chart("shakashaka", turned))
    assert mark == chart_fingerprint(Chart("shakashaka", tuple(row[::-1] for row in rows)))
    assert mark != chart_fingerprint(Chart("shakashaka", ("3" + rows[0][1:], *rows[1:])))


def test_no_lesson_gives_away_a_catalogue_puzzle():
    shown = set(teaching_fingerprints(GENRES))
    charts = (chart for shelf in all_shelves() for chart in charts_on(shelf))
    assert [chart.id for chart in charts if shown & set(fingerprints(verify(chart, always_sat=False)))] == []


@pytest.mark.wide
def test_a_size_that_cannot_give_enough_says_so_early_and_names_a_count_that_works(monkeypatch):
    """Counted in attempts, of which a slow core makes some 250 a second."""
    made = {}
    real = generator.attempt

    def remembered(*key, roams):
        return made[key] if key in made else made.setdefault(key, real(*key, roams))

    monkeypatch.setattr(generator, "attempt", remembered)
    with pytest.raises(printer.InputError, match="has run out") as caught:
        printer.generate("shakashaka", 5, "hard", 2000, seed="s")
    assert len(made) < 2500
    fewer = int(re.search(r"Ask for (\d+) or fewer", caught.value.remedy)[1])
    assert len(printer.generate("shakashaka", 5, "hard", fewer, seed="s")) == fewer > 400


def test_restocking_makes_a_missing_shelf_and_touches_no_other(monkeypatch, tmp_path):
    kept, missing = [shelf for shelf in all_shelves() if shelf.kind.genre == "putteria"][:2]
    (tmp_path / "putteria").mkdir()
    (tmp_path / kept.file).write_text("left alone")
    monkeypatch.setattr(stock, "CHARTS", tmp_path)
    monkeypatch.setattr(stock, "all_shelves", lambda: (kept, missing))
    stock.stock()
    assert (tmp_path / kept.file).read_text() == "left alone"
    puzzles = [printer.verify(chart) for chart in printer.load(tmp_path / missing.file)]
    assert [puzzle.chart.id for puzzle in puzzles] == [missing.id(n + 1) for n in range(missing.length)]
    assert {(puzzle.chart.size, puzzle.grade) for puzzle in puzzles} == {missing.kind[1:3]}
    assert puzzles == sorted(puzzles, key=lambda puzzle: puzzle.difficulty)
