"""No pupil is lost to a cap, a guess or a likeness of names."""

import io
import json
from pathlib import Path

import openpyxl
import pytest

import printer
from printer.core.arguments import Upload
from printer.files.reader import Reader
from printer.formats.rosters import read_roster
from tests.paper import page_texts

CASES = Path(__file__).parent.parent / "cases"


def names_in(file):
    pupils = read_roster(file, reader := Reader())
    return [pupil.name for pupil in pupils], "\n".join(reader.notes)


def saved(book):
    book.save(file := io.BytesIO())
    return Upload("f.xlsx", file.getvalue())


def test_a_pupil_far_down_a_filtered_sheet_is_read():
    book, shown = openpyxl.Workbook(), (2, 30, 400, 5000, 9999, 10_005)
    book.active.append(["Name"])
    for row in range(2, 12_001):
        book.active.append([f"Ada {'Lee' if row in shown else 'Roe'}"])
        book.active.row_dimensions[row].hidden = row not in shown
    assert names_in(saved(book))[0] == ["Ada Lee"] * 6


def test_far_columns_late_sheets_many_merges_and_a_zero_are_read():
    book = openpyxl.Workbook()
    for n in range(45):
        book.create_sheet(f"Note {n}").append(["x"])
    sheet = book.create_sheet("Class")
    sheet.append([*[None] * 80, "Name", "Group"])
    for name, group in (("Ada", 0), ("Ben", None)):
        sheet.append([*[None] * 80, name, group])
    for n in range(2001):
        sheet.merged_cells.ranges.add(openpyxl.worksheet.cell_range.CellRange(f"A{10 + 2 * n}:A{11 + 2 * n}"))
    sheet.merge_cells("CD2:CD3")
    pupils = read_roster(saved(book), Reader())
    assert [(pupil.name, pupil.details["group"]) for pupil in pupils] == [("Ada", "0"), ("Ben", "0")]


def test_a_class_typed_along_one_line_is_whole_or_refused():
    names = [f"{first}{last} Lee" for first in "ABCDEFGHIJ" for last in "aeiouylr"]
    assert names_in(Upload("f", ",".join(names).encode()))[0] == names
    with pytest.raises(printer.InputError, match=r"f:1: .*more than 1,000 columns"):
        names_in(Upload("f", ",".join(names * 13).encode()))


def test_a_vast_sheet_is_refused():
    book = openpyxl.Workbook()
    for row in range(1, 300):
        book.active.cell(row, 16_000, "Ada")
    with pytest.raises(printer.InputError, match="far too large"):
        names_in(saved(book))


def test_a_login_under_name_is_passed_over_and_named():
    names, notes = names_in(CASES / "timetable-export.csv")
    assert names == ["Mira Voss", "Teo Lindqvist"]
    assert "passed over the columns 'name', 'klasse.name'" in notes


def test_a_line_that_might_be_a_heading_is_warned_of(run):
    done = run("class-set", "rukkuea", "--size", "4", "--count", "1", "--roster", CASES / "no-heading.csv")
    assert "Ada Student, Ben Nowak, Cy Lee" in done.stdout
    assert all(words in done.stderr for words in ("Warning:", ":1: 'Ada, Student'", "--name-column"))
    assert names_in(Upload("f", b"Team,Student\nRed,Ada\nRed,Ben\nBlue,Cy\nBlue,Di"))[0] == ["Ada", "Ben", "Cy", "Di"]
    deep = "".join(f"Read {word} first\n" for word in "abcdefghijklmnopqrstuvwxyz") + "Name\nAda\n"
    assert "Warning: f:27: 'Name'" in names_in(Upload("f", deep.encode()))[1]


def test_shift_jis_is_refused_with_its_name_among_the_examples():
    with pytest.raises(printer.InputError, match=r"neither Unicode.*cp932.*gbk.*cp949"):
        names_in(CASES / "shift-jis.csv")
    assert read_roster(CASES / "shift-jis.csv", Reader("cp932"))[0].name == "山田 花子"


def test_ten_scripts_print_with_no_option(tmp_path):
    printer.class_set("rukkuea", roster=CASES / "scripts.csv", size=4, count=1).save(tmp_path / "c.pdf")
    names = (CASES / "scripts.csv").read_text("utf-8").splitlines()[1:]
    assert all(name in text for name, text in zip(names, page_texts(tmp_path / "c.pdf"), strict=True))


@pytest.mark.parametrize(
    ("first", "second"),
    [("राम शर्मा", "रमा शर्मा"), ("Nguyễn Thị Hà", "Nguyễn Thị Hạ"), ("はな", "ばな"), ("\u795e田", "\ufa19田")],
)
def test_names_that_differ_by_a_mark_are_two_pupils(first, second):
    def set_file(made):
        return next(data for name, data in made.files.items() if name.endswith(".json"))

    one = set_file(printer.class_set("rukkuea", roster=first.encode(), size=4, count=1))
    both = set_file(printer.class_set("rukkuea", roster=second.encode(), extend=one))
    assert [sheet["name"] for sheet in json.loads(both)["sheets"]] == [first, second]
    for name in (first, second):
        assert [record["name"] for record in printer.reprint(both, [name]).records] == [name]
    if "田" not in first:
        with pytest.raises(printer.InputError, match="no sheet has"):
            printer.reprint(one, [second])


def test_loose_typing_only_helps_to_find_a_sheet():
    made = printer.class_set("rukkuea", roster="Nguyễn Hà\nNguyễn Hạ\nZoë Lee\nZoe Kim".encode(), size=4, count=1)
    (file,) = (data for name, data in made.files.items() if name.endswith(".json"))
    for typed, name in (("hạ", "Nguyễn Hạ"), ("zoe lee", "Zoë Lee"), ("Zoë", "Zoë Lee"), ("zoe", "Zoe Kim")):
        assert [record["name"] for record in printer.reprint(file, [typed]).records] == [name]
    with pytest.raises(printer.InputError, match="fits 2 sheets"):
        printer.reprint(file, ["nguyen ha"])
    notes = printer.class_set("rukkuea", roster=b"Zoe Lee", extend=file).notes
    assert any("'Zoe Lee' is spelt unlike 'Zoë Lee'" in note for note in notes)
