"""The printed page, read back."""

import os
import re

import pytest
import zxingcpp
from pypdf import PdfReader

import printer
from printer import PrintOptions
from printer.core.grid import Size
from printer.core.shipped import FONTS
from printer.genres.putteria.chambers import areas_of
from printer.prepress.measurements import measure
from printer.prepress.structure import inspect
from tests.paper import PrintedGrid, glyphs, ink_margins, overlaps, page_texts, render
from tests.paper import structure as tags


def puzzles(*ids):
    return [printer.verify(chart) for chart in printer.load(*ids)]


def read_back(genre, grid, rows, cols):
    """Each cell as its mark, with any digit in it."""
    sides = ((0.14, 0.5), (0.5, 0.86), (0.86, 0.5), (0.5, 0.14))
    shapes = {"0000": ".", "1111": "#", "1001": "Q", "1100": "E", "0011": "Z", "0110": "C"}
    for row in range(rows):
        for col in range(cols):
            digit = grid.digits.get((row, col), "")
            if genre == "putteria":
                yield ("x" if not digit and grid.black(row, col, 0.5, 0.5) else "."), digit
            else:
                yield shapes["".join(str(int(grid.black(row, col, *point))) for point in sides)], digit
            if digit:
                assert 0.08 < grid.share_of_ink(row, col, (0.3, 0.25, 0.7, 0.75)) < 0.92, "the digit shows"


@pytest.mark.parametrize("genre", ["shakashaka", "rukkuea", "putteria"])
@pytest.mark.parametrize("size", ["5x5", "6x8"])
def test_the_pixels_show_the_puzzle_and_its_answer(genre, size, tmp_path):
    (puzzle,) = printer.generate(genre, size, "easy", seed="pixels")
    chart, path = puzzle.chart, tmp_path / "one.pdf"
    (record,) = printer.print_puzzles([puzzle], path, PrintOptions(rules=False)).records
    givens, answer, (rows, cols) = "".join(chart.givens), "".join(puzzle.answer), chart.size
    digits = [given if given.isdigit() else "" for given in givens]
    if genre == "putteria":
        runes = [str(areas_of(chart)[cell]) * (mark == "*") for cell, mark in zip(chart.size.cells, answer)]
        expected = list(zip(givens, digits)), list(zip(givens, runes))
    else:
        blank = ["#" if given != "." and genre == "shakashaka" else "." for given in givens]
        expected = list(zip(blank, digits)), list(zip(answer, digits))
    for page, cells in zip((record["page"], record["answer_page"]), expected):
        grid = PrintedGrid(path, page, rows, cols)
        assert list(read_back(genre, grid, rows, cols)) == cells
        for at, chamber in enumerate(chart.chambers):
            row, col = divmod(at, cols)
            reach = 5 / grid.cell
            if col + 1 < cols:
                heavy = grid.share_of_ink(row, col, (1 - reach, 0.3, 1 + reach, 0.4)) > 0.4
                assert heavy == (chamber != chart.chambers[at + 1])
            if row + 1 < rows:
                heavy = grid.share_of_ink(row, col, (0.3, 1 - reach, 0.4, 1 + reach)) > 0.4
                assert heavy == (chamber != chart.chambers[at + cols])


MIXED = (
    "shakashaka-7x7-easy-01",
    "rukkuea-6x6-hard-01",
    "putteria-10x10-hard-01",
    "shakashaka-6x8-medium-01",
)


@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "legal"])
@pytest.mark.parametrize(
    "extras", [{}, {"hints": True, "qr": True, "ink_saver": True}, {"large_print": True, "qr": True}]
)
@pytest.mark.slow(but=1)
def test_ink_is_black_embedded_legible_and_inside_the_margins(paper, extras, tmp_path):
    path = tmp_path / "pack.pdf"
    printer.print_puzzles(puzzles(*MIXED), path, PrintOptions(paper=paper, **extras))
    structure = inspect(path.read_bytes())
    assert (structure.unembedded, structure.process_colour) == ({}, [])
    content = b"".join(page.get_contents().get_data() for page in PdfReader(path).pages)
    assert set(re.findall(rb"(\S+) [gG]\s", content)) == {b"0", b"1"}
    large = extras.get("large_print")
    for page in measure(path.read_bytes()):
        assert page.least_type >= (18 if large else 7)
        assert page.least_line >= (1.5 if large else 0.75)
    assert min(ink_margins(path)) >= (31 if paper == "a5" else 72 if large else 44)
    assert not [pair for page in glyphs(path) for pair in overlaps(page)]


def test_grids_share_a_sheet_by_size_and_pages_point_both_ways(tmp_path):
    ids = ["shakashaka-5x5-easy-01", "rukkuea-6x6-hard-01", "shakashaka-7x7-easy-01", "putteria-7x7-easy-01"]
    ids += ["shakashaka-6x8-easy-01", "shakashaka-10x10-easy-01", "shakashaka-8x8-easy-01"]
    large = printer.generate("rukkuea", 11, "easy", 2, seed="large")
    records = printer.print_puzzles(puzzles(*ids) + large, path := tmp_path / "p.pdf").records
    assert [record["page"] - records[0]["page"] for record in records] == [0, 0, 0, 0, 1, 1, 2, 3, 4]
    texts, reader = page_texts(path), PdfReader(path)
    for record in records:
        for here, there, words in (
            ("page", "answer_page", "Answer on page"),
            ("answer_page", "page", "from page"),
        ):
            assert f"{words} {record[there]}" in texts[record[here] - 1]
            links = [link.get_object()["/Dest"][0].get_object() for link in reader.pages[record[here] - 1]["/Annots"]]
            assert record[there] - 1 in map(reader.get_page_number, links)
    bookmarks = {item.title: reader.get_destination_page_number(item) + 1 for item in reader.outline[-2]}
    assert bookmarks == {f"Puzzle {record['number']}": record["page"] for record in records}


def test_alt_text_gives_the_givens_and_not_the_answer(tmp_path):
    printer.print_puzzles(
        puzzles("https://puzz.link/p?shakashaka/3/2/b.h"),
        path := tmp_path / "p.pdf",
        PrintOptions(rules=False),
    )
    puzzle, answer = (figure.keys["/Alt"] for figure in tags(path).all("Figure"))
    assert "row 1 column 1 is 1" in puzzle
    assert "NW" not in puzzle
    assert "Row 1: black NW NE" in answer


def test_answers_can_go_in_their_own_file_or_nowhere(tmp_path):
    pack = puzzles(*MIXED)
    records = printer.print_puzzles(pack, tmp_path / "p.pdf", PrintOptions(answers="separate")).records
    assert "from page" not in " ".join(page_texts(tmp_path / "p.pdf"))
    assert f"from page {records[0]['page']}" in page_texts(tmp_path / "p-answers.pdf")[records[0]["answer_page"] - 1]
    printout = printer.print_puzzles(pack, tmp_path / "n.pdf", PrintOptions(answers="none"))
    assert {record["answer_page"] for record in printout.records} == {None}
    assert "Answer" not in " ".join(page_texts(tmp_path / "n.pdf"))


@pytest.mark.slow
def test_two_runs_give_the_same_bytes_and_different_files_different_ids(run, tmp_path, monkeypatch):
    run("print", *MIXED, "--hints", "-o", "a.pdf", "--jobs", "1")
    for name, value in {"SOURCE_DATE_EPOCH": "1234567", "RL_useA85": "1", "PYTHONHASHSEED": "7"}.items():
        monkeypatch.setenv(name, value)
    run("print", *MIXED, "--hints", "-o", "b.pdf", "--jobs", "2", env=os.environ)
    run("print", *MIXED, "-o", "c.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert PdfReader(tmp_path / "a.pdf").trailer["/ID"] != PdfReader(tmp_path / "c.pdf").trailer["/ID"]


@pytest.mark.parametrize(
    "title", ["Tom & Jerry <3 {{x}}", "<img src='x'> (a) \\ {% if %}", "Γρίφοι для всех", "Zoë Ångström"]
)
def test_a_title_prints_as_typed(title, tmp_path):
    printer.print_puzzles(puzzles(*MIXED[:2]), path := tmp_path / "p.pdf", PrintOptions(title=title))
    assert page_texts(path)[0].startswith(title)
    assert PdfReader(path).metadata.title == title


def test_a_character_that_cannot_print_is_refused_by_name(tmp_path):
    with pytest.raises(printer.InputError, match=r"U\+0F40 TIBETAN.*To go on without a font"):
        printer.print_puzzles(puzzles(MIXED[0]), tmp_path / "p.pdf", PrintOptions(title="Puzzle \u0f40"))
    assert not list(tmp_path.iterdir())


def test_a_grid_too_large_is_refused_with_the_paper_that_holds_it(tmp_path):
    huge = [printer.verify(printer.Chart("rukkuea", Size(50, 50).grid("0" * 2500)))]
    with pytest.raises(printer.InputError, match="Use --paper tabloid"):
        printer.print_puzzles(huge, tmp_path / "p.pdf")
    assert printer.print_puzzles(huge, tmp_path / "p.pdf", PrintOptions(paper="tabloid")).files
    with pytest.raises(printer.InputError, match="Use --per-page 2"):
        printer.print_puzzles(puzzles(MIXED[2]), tmp_path / "p.pdf", PrintOptions(large_print=True, per_page=4))


def test_a_booklet_folds_into_page_order(run, tmp_path):
    done = run("pack", "shakashaka", "--count", "14", "--booklet", "-o", "b.pdf")
    assert "short edge" in done.stdout
    width = float(PdfReader(tmp_path / "b.pdf").pages[0].mediabox.width)
    assert width == pytest.approx(841.89)

    def number(page, right_edge):
        digits = [glyph for glyph in page if glyph.top < 45 and right_edge - 50 < glyph.left < right_edge]
        return int("".join(glyph.text for glyph in digits) or 0)

    sides = [(number(page, width / 2), number(page, width)) for page in glyphs(tmp_path / "b.pdf")]
    last = max(map(max, sides))
    assert 4 < last <= 8
    assert sides == [tuple(n * (n <= last) for n in pair) for pair in [(8, 1), (2, 7), (6, 3), (4, 5)]]


def test_qr_codes_decode_to_their_charts(tmp_path):
    pack = puzzles(*MIXED)
    records = printer.print_puzzles(pack, path := tmp_path / "p.pdf", PrintOptions(qr=True)).records
    pages = sorted({record["page"] for record in records})
    links = [code.text for page in pages for code in zxingcpp.read_barcodes(render(path, page, 200))]
    assert set(printer.load(*links)) == {puzzle.chart for puzzle in pack}


def test_touching_black_cells_are_parted_by_a_white_line(tmp_path):
    (chart := tmp_path / "c.txt").write_text("genre: shakashaka\n00.\n###\n###")
    (puzzle,) = puzzles(chart)
    printer.print_puzzles([puzzle], path := tmp_path / "p.pdf", PrintOptions(rules=False))
    grid = PrintedGrid(path, 1, 3, 3)
    reach = 6 / grid.cell
    assert 0.4 < grid.share_of_ink(0, 0, (1 - reach, 0.1, 1 + reach, 0.2)) < 0.98
    assert 0.4 < grid.share_of_ink(1, 0, (0.1, 1 - reach, 0.2, 1 + reach)) < 0.98


def test_the_ink_saver_has_no_solid_walls_but_keeps_them_dark(tmp_path):
    (puzzle,) = puzzles("https://puzz.link/p?shakashaka/3/2/b.h")
    printer.print_puzzles([puzzle], path := tmp_path / "p.pdf", PrintOptions(rules=False, ink_saver=True))
    grid = PrintedGrid(path, 1, 2, 3)
    assert 0.2 < grid.share_of_ink(1, 0, (0.2, 0.2, 0.8, 0.8)) < 0.5
    assert grid.share_of_ink(1, 1, (0.2, 0.2, 0.8, 0.8)) == 0


def test_a_layout_changes_the_page_but_not_the_floors(tmp_path):
    layout = tmp_path / "layout.toml"
    layout.write_text("[page]\nmargin = 90\n")
    printer.print_puzzles(puzzles(*MIXED), path := tmp_path / "p.pdf", PrintOptions(layout=layout))
    assert min(ink_margins(path)) >= 90
    layout.write_text("[type]\n\nsmall = 5\n")
    with pytest.raises(printer.InputError, match=r"layout.toml:3.*small.*from 7"):
        printer.print_puzzles(puzzles(*MIXED), path, PrintOptions(layout=layout))


@pytest.mark.parametrize("booklet", [False, True])
def test_a_viewer_is_asked_to_print_at_actual_size(booklet, tmp_path):
    printer.print_puzzles(puzzles(MIXED[0]), path := tmp_path / "p.pdf", PrintOptions(booklet=booklet))
    assert PdfReader(path).root_object["/ViewerPreferences"]["/PrintScaling"] == "/None"


@pytest.mark.parametrize("face", ["NotoSans-Bold", "NotoSans-Regular", "AtkinsonHyperlegibleNext-Regular"])
def test_a_users_font_is_used_even_if_it_is_a_copy_of_ours(face, tmp_path):
    (tmp_path / "own.ttf").write_bytes((FONTS / f"{face}.ttf").read_bytes())
    options = PrintOptions(font=tmp_path / "own.ttf", title="Γρίφοι")
    printer.print_puzzles(puzzles(*MIXED[:2]), path := tmp_path / "p.pdf", options)
    faces = {}
    PdfReader(path).pages[0].extract_text(visitor_text=lambda text, a, b, font, c: faces.update({text.strip(): font}))
    assert face in next(font["/BaseFont"] for text, font in faces.items() if "2 puzzles" in text)
    assert page_texts(path)[0].startswith("Γρίφοι")
    assert inspect(path.read_bytes()).unembedded == {}
