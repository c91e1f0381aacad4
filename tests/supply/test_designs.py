"""Symmetry, pictures, giants and ratings, each read back from the charts themselves."""

import json
import os
from collections import Counter
from itertools import pairwise

import pypdfium2
import pytest

import printer
from printer.core.grid import CLOCKWISE, by_cell
from printer.files.reader import Reader
from printer.genres import GENRES
from printer.genres.rukkuea.marks import NUMBERS
from printer.genres.verdicts import steps_of
from printer.supply.order import easier_first, look_of, rank
from printer.supply.patterns import motif_names, read_pattern

IMAGES = {"half-turn": lambda rows: [row[::-1] for row in rows[::-1]], "mirror": lambda rows: [r[::-1] for r in rows]}


def layout(chart, image=list):
    """Which cells hold a given, or for chambers, which neighbours a border parts."""
    if chart.chambers:
        cols = chart.size.cols
        rows = image([chart.chambers[at : at + cols] for at in range(0, chart.size.area, cols)])
        return [[a == b for a, b in pairwise(line)] for line in [*rows, *zip(*rows)]]
    return [[given != "." for given in row] for row in image(chart.givens)]


def explained_to_the_end(puzzle):
    """Deduction is the third witness; verify() has asked the checker and SAT."""
    again = printer.verify(puzzle.chart)
    written = {step.cell: step.mark for step in steps_of(again) if step.mark}
    return all(again.answer[row - 1][col - 1] == mark for (row, col), mark in written.items()) and again.grade


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize(("symmetry", "size"), [("half-turn", "7x7"), ("mirror", "6x8")])
def test_the_layout_is_symmetric_and_the_answer_is_not(genre, symmetry, size):
    for puzzle in printer.generate(genre, size, "medium", 2, seed="s", symmetry=symmetry):
        assert layout(puzzle.chart) == layout(puzzle.chart, IMAGES[symmetry])
        plain = [[mark == "." for mark in row] for row in puzzle.answer]
        assert plain != IMAGES[symmetry](plain)
        assert explained_to_the_end(puzzle) == "medium"


@pytest.mark.parametrize("name", [*motif_names(), "abcde", "fghij", "klmn", "opqr", "stuv", "wxyz", "01234", "56789"])
@pytest.mark.slow(but=1)
def test_every_shipped_pattern_keeps_its_cells_and_stands_out(name):
    pattern = read_pattern(name, Reader())
    (puzzle,) = printer.generate("shakashaka", pattern.size, "hard", seed="s", pattern=name)
    cells = Counter(
        zip("".join(pattern.centred(pattern.size)), (given != "." for given in "".join(puzzle.chart.givens)))
    )
    assert not cells["#", False]
    assert cells[".", True] < 0.8 * cells["#", True]


@pytest.mark.parametrize("name", ["house", "tree"])
def test_a_black_cell_with_no_white_neighbour_has_no_number(name):
    for puzzle in printer.generate("shakashaka", "16x16", "medium", count=3, seed="s", pattern=name):
        givens = by_cell(puzzle.chart.givens)
        buried = [at for at in givens if all(givens.get(at.toward(side)) != "." for side in CLOCKWISE)]
        assert {givens[at] for at in buried} - {"."} == {"#"}


def test_a_pattern_file_gives_the_size_or_is_centred(run, tmp_path):
    (tmp_path / "p.txt").write_bytes("\ufeff.......\r\n.......\r\n..#.#..\r\n. . . # . . .\r\n.......\r\n\r\n".encode())
    for more, size, corner in [((), (5, 7), (2, 2)), (("--size", "9"), (9, 9), (4, 3))]:
        (record,) = run("generate", "shakashaka", "--pattern", "p.txt", "--seed", "s", "--json", *more).records
        assert (record["rows"], record["cols"]) == size
        assert record["answer"][corner[0]][corner[1] : corner[1] + 3 : 2] == "##"
    assert "one of the inputs" in run("generate", "shakashaka", "--pattern", "p.txt", "-o", "p.txt", status=1).stderr


@pytest.mark.parametrize(
    ("genre", "size", "grade", "design", "message"),
    [
        ("shakashaka", 8, "easy", {"pattern": "heart"}, "too large for a 8x8"),
        ("shakashaka", 14, "easy", {"pattern": "hearts"}, "one of: bell"),
        ("shakashaka", 14, "easy", {"pattern": "heart", "symmetry": "half-turn"}, "does not have half-turn"),
        ("shakashaka", 5, "easy", {"pattern": b".#.#.\n#.#.#\n.#.#.\n#.#.#\n"}, "too little room"),
        ("shakashaka", 5, "easy", {"pattern": b"..#\n.x.\n"}, "the pattern:2: 'x' is not"),
        ("shakashaka", 5, "easy", {"pattern": b"..#\n\n.#\n"}, "the pattern:3: this row has 2"),
        ("shakashaka", None, "hard", {"pattern": "mmmmm"}, "too wide"),
        ("shakashaka", 5, "easy", {"pattern": b"...\n"}, "no black cell"),
        ("shakashaka", "20x36", "easy", {}, "Use medium"),
        ("shakashaka", "21x21", "hard", {}, "to 20x36"),
        ("shakashaka", 5, "expert", {}, "from 9x9"),
        ("shakashaka", 7, "easy", {"stars": False}, "use putteria"),
        ("rukkuea", 14, "easy", {"pattern": "a"}, "use shakashaka"),
        ("rukkuea", 6, "easy", {"symmetry": "spiral"}, "no symmetry"),
        ("putteria", 7, "expert", {}, "from 8x8 to 10x10"),
        ("putteria", 8, "expert", {"stars": False}, "needs stars"),
        ("putteria", 8, "expert", {"symmetry": "mirror"}, "use no symmetry"),
        ("putteria", 11, "easy", {"stars": False}, "needs stars"),
        ("putteria", 8, "easy", {"stars": False, "symmetry": "mirror"}, "second answer"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(genre, size, grade, design, message):
    with pytest.raises(printer.InputError, match=message):
        printer.generate(genre, size, grade, seed="s", **design)


@pytest.mark.parametrize(("genre", "size"), [("shakashaka", "14x24"), ("shakashaka", "20x36"), ("rukkuea", "17x17")])
@pytest.mark.slow(but=1)
def test_the_sizes_that_books_print(genre, size):
    (puzzle,) = printer.generate(genre, size, "medium", seed="s")
    assert (str(puzzle.chart.size), printer.verify(puzzle.chart).grade) == (size, "medium")


def test_putteria_is_like_a_setters():
    (free,) = printer.generate("putteria", 6, "medium", seed="s", stars=False)
    assert set("".join(free.chart.givens)) == {"."}
    (hard,) = printer.generate("putteria", 6, "hard", seed="s")
    assert any(step.attempts for step in steps_of(hard))
    for puzzle in (free, hard):
        areas = list(Counter(puzzle.chart.chambers).values())
        assert areas.count(1) <= 0.12 * len(areas)


@pytest.mark.parametrize(("size", "grade"), [(8, "easy"), (8, "medium"), (8, "hard"), (10, "easy"), ("5x12", "easy")])
def test_star_free_putteria_keeps_its_promises(size, grade):
    (puzzle,) = printer.generate("putteria", size, grade, seed="s", stars=False)
    areas = list(Counter(puzzle.chart.chambers).values())
    assert set("".join(puzzle.chart.givens)) == {"."}
    assert explained_to_the_end(puzzle) == grade
    assert any(step.attempts for step in steps_of(puzzle)) == (grade == "hard")
    assert areas.count(1) <= 0.12 * len(areas)
    assert set(areas) >= {2, 3, 4}


SLOW = pytest.mark.skipif(not os.environ.get("PUZZLE_PRINTER_ALL_CHECKS"), reason="slow")


@pytest.mark.parametrize(("size", "seed"), [(8, "b"), pytest.param(10, "s", marks=SLOW)])
@pytest.mark.slow
def test_an_expert_putteria_needs_long_trials_and_has_few_stars(size, seed):
    (puzzle,) = printer.generate("putteria", size, "expert", seed=seed)
    areas = list(Counter(puzzle.chart.chambers).values())
    assert explained_to_the_end(puzzle) == "expert"
    assert max(step.level for step in steps_of(puzzle)) == 3
    assert "".join(puzzle.chart.givens).count("x") <= size * size / 8
    assert areas.count(1) <= 0.12 * len(areas)


def test_rukkuea_has_few_clues_and_fewer_zeros():
    for puzzle in printer.generate("rukkuea", 10, "medium", 3, seed="s"):
        clues = [given for given in "".join(puzzle.chart.givens) if given in NUMBERS]
        assert len(clues) <= 28
        assert clues.count("0") <= 2


def test_an_expert_puzzle_needs_more_than_a_hard_one_may():
    (puzzle,) = printer.generate("rukkuea", 7, "expert", seed="s")
    assert (max(step.level for step in steps_of(puzzle)), puzzle.rating >= 9) == (3, True)


@pytest.mark.slow
def test_a_design_gives_the_same_charts_for_any_jobs(run):
    command = ("generate", "shakashaka", "--pattern", "heart", "--symmetry", "mirror", "--count", "3", "--seed", "x")
    assert run(*command, "--jobs", "1").stdout == run(*command, "--jobs", "2").stdout


def test_published_ratings_are_spread(published):
    ratings = Counter(printer.verify(printer.load(each["url"])[0]).rating for each in published["shakashaka"])
    assert len(ratings) >= 4
    assert max(ratings.values()) <= 0.45 * ratings.total()


@pytest.mark.parametrize("genre", GENRES)
def test_a_starter_pack_climbs_and_has_no_look_alikes(genre):
    records = printer.starter(genre).records
    ratings = [record["rating"] for record in records]
    assert ratings == sorted(ratings)
    assert len(set(ratings)) >= 3
    assert len({look_of(printer.load(record["url"])[0]) for record in records}) == len(records)


def test_look_alikes_of_one_rating_are_kept_apart():
    shelf = [printer.verify(printer.load(f"shakashaka-5x5-easy-{n:02}")[0]) for n in range(1, 7)]
    looks = [look_of(puzzle.chart) for puzzle in easier_first([*shelf, shelf[0]])]
    assert all(one != other for one, other in pairwise(looks))


def test_puzzles_with_half_their_clues_in_common_do_not_follow_each_other():
    one, mirrored, other = (
        printer.verify(printer.load(f"https://puzz.link/p?shakashaka/7/7/{clues}")[0])
        for clues in ("h5cw.iaidgcn", "aicu.idiagcn", "h6.pdgdlbi.icgbib")
    )
    assert one.rating == mirrored.rating == other.rating
    assert sorted([one, mirrored, other], key=rank) == [one, mirrored, other]
    assert easier_first([one, mirrored, other]) == [one, other, mirrored]


@pytest.mark.parametrize(("size", "turned"), [("10x18", True), ("18x10", False), ("6x8", False)])
def test_a_wide_grid_turns_with_its_caption(size, turned):
    made = printer.pack("shakashaka", printer.PrintOptions(rules=False), size=size, grade="easy", count=1, seed="s")
    text = pypdfium2.PdfDocument(next(iter(made.files.values())))[0].get_textpage()
    at = text.get_text_range().index("Puzzle 1")
    first, last = text.get_charbox(at), text.get_charbox(at + 7)
    assert (last[1] - first[1] > abs(last[0] - first[0])) == turned


@pytest.mark.slow
def test_a_chapter_and_a_growing_set_keep_their_design(run, tmp_path):
    book = (
        'title = "Forty"\nvendor = "home"\n[[chapter]]\ngenre = "shakashaka"\ngrade = "hard"\ncount = 2\npattern = 40\n'
    )
    (tmp_path / "forty.toml").write_text(book)
    assert {(each["rows"], each["cols"]) for each in run("book", "forty.toml", "--json").records if "rows" in each} == {
        (11, 16)
    }
    (tmp_path / "forty.toml").write_text(book + 'symmetry = "mirror"\n')
    assert "forty.toml:8" in run("book", "forty.toml", status=1).stderr
    run("class-set", "rukkuea", "--pupils", "1", "--count", "1", "--symmetry", "mirror", "-o", "a.pdf")
    run("class-set", "rukkuea", "--pupils", "2", "--extend", "a-set.json")
    (chart,) = printer.load(json.loads((tmp_path / "a-set.json").read_text())["sheets"][1]["charts"][0]["url"])
    assert layout(chart) == layout(chart, IMAGES["mirror"])
