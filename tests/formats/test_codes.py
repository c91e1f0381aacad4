"""Codes: they come back as their chart, catch slips, and serve wherever a link does."""

import json
import re
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import printer
from printer.core.grid import Size, patches
from printer.formats.codes import ALPHABET, read_code, sealed, write_code
from printer.genres import GENRES
from printer.supply.codes import chart_with_code, code_of
from tests.paper import page_texts
from tests.web.asking import reply, result

PRINTED = json.loads((Path(__file__).parents[1] / "promises/codes-1.json").read_text())
CODE, LINK = next(iter(PRINTED.items()))


@st.composite
def charts(draw):
    genre, size = draw(st.sampled_from([*GENRES])), Size(draw(st.integers(2, 9)), draw(st.integers(2, 12)))
    cells = st.sampled_from(GENRES[genre].notation.givens + "." * draw(st.integers(0, 30)))
    givens = size.grid(draw(st.lists(cells, min_size=size.area, max_size=size.area)))
    if genre != "putteria":
        return printer.Chart(genre, givens)
    label = dict(zip(size.cells, draw(st.lists(st.integers(0, 2), min_size=size.area, max_size=size.area))))
    chamber = {cell: n for n, patch in enumerate(patches(label, lambda a, b: label[a] == label[b])) for cell in patch}
    return printer.Chart(genre, givens, tuple(map(chamber.get, size.cells)))


def slips(code):
    for at, right in enumerate(code):
        yield from (code[:at] + wrong + code[at + 1 :] for wrong in ALPHABET + "0O1ILS" if wrong != right)
        if code[at + 1 : at + 2] not in ("", right):
            yield code[:at] + code[at + 1] + right + code[at + 2 :]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(charts())
@pytest.mark.slow
def test_any_chart_comes_back_and_any_slip_is_refused(chart):
    code = write_code(chart)
    assert re.fullmatch(r"(\w{4} )*\w{1,4}", code) and not {*code} & {*"0O1ILSZBGUQ"}
    assert read_code(code) == read_code(code.lower().replace(" ", "-")) == chart
    for slip in [*slips(code.replace(" ", ""))][:: 1 + len(code) // 30]:
        with pytest.raises(printer.InputError):
            chart_with_code(slip)


def test_the_largest_chart_has_a_code():
    chart = printer.Chart("rukkuea", ("?5" * 32,) * 64)
    assert read_code(write_code(chart)) == chart


@pytest.mark.parametrize(("size", "most"), [(7, 20), (10, 32)])
def test_codes_are_short(size, most):
    puzzles = printer.generate("shakashaka", size, "easy", 15, seed="codes")
    assert median(len(code_of(each.chart).replace(" ", "")) for each in puzzles) <= most


@pytest.mark.parametrize(("code", "link"), PRINTED.items())
def test_a_printed_code_opens_its_puzzle_for_ever(code, link):
    assert printer.load(code) == printer.load(link)


def test_a_catalogue_code_is_only_for_that_very_chart():
    (chart,) = printer.load("rukkuea-4x4-easy-01")
    assert len(code := code_of(chart).replace(" ", "")) == 6
    assert all(reply("open_link", source=slip).get("errors") for slip in [*slips(code)][::7])
    edited = printer.Chart("rukkuea", ("1...", *chart.givens[1:]), id=chart.id)
    assert printer.load(code_of(edited)) == [edited] != [chart]


def test_a_code_of_a_later_version_asks_for_an_update():
    with pytest.raises(printer.InputError, match="update puzzle-printer"):
        printer.load(sealed("Y2345678"))


def test_every_command_takes_a_code_with_or_without_quotes(run, tmp_path):
    (tmp_path / "mail.txt").write_text(
        f"Hello,\ntry {CODE.lower()} next time.\n\ngenre: shakashaka\n1 . .\n# . .\n\nThanks,\nAda\n"
    )
    (tmp_path / "b.toml").write_text(f'title = "B"\n[[chapter]]\nsources = ["{CODE}"]')
    for command in (("verify", CODE), ("check", *CODE.split()), ("explain", CODE.replace(" ", "")), ("book", "b.toml")):
        assert [(each["url"], each["code"]) for each in run(*command, "--json").records] == [(LINK, CODE)]
    assert [each["rows"] for each in run("verify", "mail.txt", "--json").records] == [7, 2]
    assert "has a slip" in run("check", *CODE[:-1].split(), "X", status=1).stderr


def test_two_sheets_codes_are_not_taken_for_one_puzzles(run, tmp_path):
    printer.class_set("shakashaka", pupils=24, size=4, count=1, seed="a").save(tmp_path / "a.pdf")
    saved = json.loads((file := tmp_path / "a-set.json").read_bytes())
    for number, sheet in enumerate(saved["sheets"], 1):
        sheet["code"] = f"CD{number:02}"
    file.write_text(json.dumps(saved))
    assert [each["sheet"] for each in run("reprint", file, "CD23", "CD24", "--json").records] == ["CD23", "CD24"]


def test_codes_are_printed_where_they_help(tmp_path):
    def printed(made):
        made.save(tmp_path / "p.pdf")
        return made.records[0]["code"] in page_texts(tmp_path / "p.pdf")[made.records[0]["page"] - 1]

    def pack(**options):
        return printer.pack_of([LINK], printer.PrintOptions(**options))

    def sheets(**options):
        return printer.class_set("rukkuea", printer.PrintOptions(**options), pupils=1, size=4, count=1, seed="c")

    assert all(map(printed, (pack(), pack(large_print=True, codes=True), sheets(codes=True))))
    assert not any(map(printed, (pack(codes=False), pack(large_print=True), sheets())))


@pytest.mark.parametrize(
    ("paste", "statuses", "words"),
    [
        ("Hi\nrukkuea-4x4-easy-01\nthanks", ["unique"], ""),
        (
            f"{LINK}\nTry rukkuea-4x4-easy-02, or rukuea-4x4-easy-03.",
            ["unique", "unique", "invalid"],
            "mean “rukkuea-4x4-easy-03”",
        ),
        (f"{LINK}\n\n> {LINK}\nCode {CODE}", ["unique"], "2 repeats"),
        ("genre: shakashaka\n1 . .\n# . .\n\nThanks,", ["unique"], ""),
        ("genre: shakashaka\n1 . .\n# . .\n\n. .", ["invalid"], "3 has 2 cells"),
    ],
)
def test_a_paste_is_read_as_it_was_meant(paste, statuses, words):
    found = result("verdicts", charts=paste)
    assert [each["status"] for each in found["verdicts"]] == statuses
    assert words in " ".join([*found["notes"], *(each["message"] for each in found["verdicts"])])


def test_the_page_opens_a_code_or_a_day_and_only_one():
    wide = "".join(chr(ord(each) + 0xFEE0) if each != " " else "\u3000" for each in CODE.lower())
    assert {result("open_link", source=each)["code"] for each in (CODE, f"Code {CODE}", wide, LINK)} == {CODE}
    assert result("open_link", source="2027-01-05")["givens"] == [*printer.load("shakashaka-daily-005")[0].givens]
    assert (
        "2 puzzles"
        in reply("open_link", source=f"{LINK} https://puzz.link/p?shakashaka/3/2/b.h")["errors"][0]["message"]
    )


@pytest.mark.parametrize("id", ["shakashaka-7x7-easy-01", "rukkuea-6x6-hard-01", "putteria-7x7-medium-01"])
def test_the_first_ideas_are_right_and_never_finish_the_puzzle(id):
    answer, marks = (
        printer.verify(*printer.load(id)).answer,
        [[*row] for row in result("open_link", source=id)["blank"]],
    )
    real, presses = (
        {(r, c) for r, row in enumerate(marks) for c, mark in enumerate(row) if mark == "?" and answer[r][c] != "."},
        [],
    )
    while moves := result("ahead", source=id, marks=[*map("".join, marks)])["moves"]:
        for (row, col), mark in ((move["cell"], move["mark"]) for move in moves):
            assert marks[row - 1][col - 1] == "?" and mark == answer[row - 1][col - 1]
            marks[row - 1][col - 1] = mark
        presses.append(sum(marks[r][c] != "?" for r, c in real))
    assert 0 < presses[0] <= len(real) / 2 < presses[-1] < len(real)
