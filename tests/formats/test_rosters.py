"""Class lists as teachers keep them."""

import io
from pathlib import Path

import openpyxl
import pytest

from printer.core.arguments import Upload
from printer.core.errors import InputError
from printer.files.reader import Reader
from printer.files.tables import stored
from printer.formats.rosters import read_roster
from tests.paper import page_texts

PAIRS = [
    ("Zoë", "Müller"),
    ("Sam", "O'Neil"),
    ("Sam", "O'Neil"),
    ("Julia", "Child"),
    ("<b>Bo</b>", "{{ x }}"),
    ("Νίκος", "Παππάς"),
    ("Иван", "Петров"),
]
NAMES = [" ".join(pair) for pair in PAIRS]


@pytest.fixture
def names_in(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return [pupil.name for pupil in read_roster(tmp_path / "class.csv", Reader())]

    return read


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("title", ["", "Class 5B\n", "Name:,Mrs Oak\nRoom:,12\n\n"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("First name,Last name", "{first},{last}"),
        ("No,SURNAME ,Forename,Class", "{n},{last},{first},5B"),
        ("ID,Name of pupil,Email", '{n},"{first} {last}",p{n}@example.org'),
        ("Student,First name,Name", "{n},{first},{first} {last}"),
        ("Nom,Prénom", "{last},{first}"),
    ],
)
def test_tables_with_a_header(names_in, delimiter, title, header, row):
    rows = [row.format(n=n, first=first, last=last) for n, (first, last) in enumerate(PAIRS)]
    assert names_in((title + "\n".join([header, *rows])).replace(",", delimiter)) == NAMES


@pytest.mark.parametrize("title", ["", "Year 5\n", "Mrs Oak's class\n\n"])
@pytest.mark.parametrize(
    "row",
    [
        "{first} {last}",
        " {first}\xa0 {last} \n",
        "{n}. {first} {last}",
        "- {first} {last}",
        "{first},{last}",
        "{first}\t{last}",
        "{n};{first};{last};F",
    ],
)
def test_lists_without_a_header(names_in, title, row):
    rows = [row.format(n=n, first=first, last=last) for n, (first, last) in enumerate(PAIRS)]
    assert names_in(title + "\r\n".join(rows)) == NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(names_in, encoding):
    assert names_in("Name\nZoë Müller\nJosé\n", encoding) == ["Zoë Müller", "José"]


@pytest.mark.parametrize("names", [["Lee, Ann", "Li, Bo"], ["Ann", "Martin King, Jr.", "Bo"], ["Ann"] * 3])
def test_names_stay_as_written(names_in, names):
    assert names_in("\n".join(names)) == names


def test_a_spreadsheet_with_a_notes_sheet_first(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    book.active.append(["By the office"])
    sheet = book.create_sheet()
    for row in [["Class 5B"], [], ["No", "First name", "Last name"], *([1, *pair] for pair in PAIRS)]:
        sheet.append(row)
    path = tmp_path / "class.xlsx"
    book.save(path)
    pupils = read_roster(path, reader := Reader())
    assert [pupil.name for pupil in pupils] == NAMES
    assert pupils[0].where == f"{path}:4"
    assert reader.notes[1] == f"{path}:1: passed over 'Class 5B': it stands above the names."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "csv: there are no names"),
        ("First name,Last name\n", "csv: there are no names"),
        ("Ann,Lee,Oak\nBo,Li,Elm\n", "csv:1: several columns"),
        ("Ann Lee,Cy Oak\nBo Li,Di Elm\n", "csv:1: several columns.*--name-column"),
        ("%PDF-1.7", "this is a PDF"),
        ('Ann\n"Bo\nCy\nDi\nEd\n', "csv:5: a quote opens"),
        ("Ann\n" + "Bo " * 100, "csv:2: .* too long"),
        pytest.param("Ann\n" * 2001, "more than 2,000", id="too many"),
        ("PK\x03\x04 broken", "cannot read this spreadsheet"),
        ("\xd0\xcf\x11\xe0", "cannot read this spreadsheet"),
    ],
)
def test_faults(names_in, text, message):
    with pytest.raises(InputError, match=message):
        names_in(text, "latin-1")


TWO = ["Mira Voss", "Teo Lindqvist"]
FOUR = ["Ada Okafor", "Ben Nowak", "Cy Lee", "Di Ray"]
# Each list's text, its pupils, and something from each line that must be passed over.
EXPORTS = {
    "a role": ("Name,Role\nMira Voss,Student\nTeo Lindqvist,Student\nHal Orrin,Teacher\n", TWO, ["Hal Orrin"]),
    "OneRoster": (
        "sourcedId,role,givenName,familyName\nu1,student,Mira,Voss\n"
        "u2,student,Teo,Lindqvist\nu3,student,Una,Brack\nu4,teacher,Hal,Orrin\n",
        [*TWO, "Una Brack"],
        ["teacher"],
    ),
    "Canvas": (
        "Student,ID,Section,Quiz (1)\n,,,Manual Posting\n    Points Possible,,,10\n"
        '"Voss, Mira",11,7B,9\n"Lindqvist, Teo",12,7B,8\n"Student, Test",13,7B,\n',
        ["Voss, Mira", "Lindqvist, Teo"],
        ["Manual Posting", "Points Possible", "Student, Test"],
    ),
    "Classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,3-Sep-26\nPoints,,,100\nClass average,,,80\n"
        "Voss,Mira,m@example.org,90\nLindqvist,Teo,t@example.org,70\n",
        TWO,
        ["Date", "Points", "Class average"],
    ),
    "SIMS": ("Surname Forename,Gender\nOKAFOR Ada,F\nNOWAK Ben,M\n", ["OKAFOR Ada", "NOWAK Ben"], []),
    "preferred names": (
        "Legal Forename,Preferred Forename,Surname\nAlexandra,Alex,Voss\nTeo,,Lindqvist\n小明,,王\n",
        ["Alex Voss", "Teo Lindqvist", "王小明"],
        [],
    ),
    "two blocks": ("No,Name,,No,Name\n1,Ada Okafor,,3,Cy Lee\n2,Ben Nowak,,4,Di Ray\n", FOUR, []),
    "uneven blocks": ("First,Last,First,Last\nAda,Okafor,Cy,Lee\nBen,Nowak,,", FOUR[:3], []),
    "a pupil called Child": ("Ada,Child\nBen,Nowak\nCy,Lee\nDi,Ray\n", ["Ada Child", *FOUR[1:]], ["'Ada, Child'"]),
    "a column called Child": ("Child,Reading age\nMira Voss,9\nTeo Lindqvist,8", TWO, []),
    "a pupil called Date": ("Last name,First name\nDate,Kimiko", ["Kimiko Date"], []),
    "a role with no heading": ("Mira Voss,Student\nTeo Lindqvist,Student\nHal Orrin,Teacher", TWO, ["Hal"]),
    "roles in a team": ("Name,Role\nMira Voss,Leader\nTeo Lindqvist,Scribe", TWO, []),
    "a heading on each page": ("No,Name\n1,Mira Voss\nNo,Name\n2,Teo Lindqvist\nTotal,2", TWO, ["No, Name", "Total"]),
    "a heading in two lines": ("Student,,Marks\nFirst,Last,Quiz\nMira,Voss,1\nTeo,Lindqvist,2", TWO, ["Marks"]),
    "a note of many lines": ('Name,Notes\nMira Voss,"a\nb\nc\nd"\nTeo Lindqvist,', TWO, []),
    "parents beside pupils": ("Pupil,Parent name\nMira Voss,Ann Voss\nTeo Lindqvist,Bo Li", TWO, ["Parent name"]),
}


@pytest.mark.parametrize("case", EXPORTS)
def test_every_line_is_the_heading_a_pupil_or_in_a_note(case):
    text, names, passed_over = EXPORTS[case]
    pupils = read_roster(Upload("f", text.encode()), reader := Reader())
    *notes, summary = reader.notes
    assert [pupil.name for pupil in pupils] == names
    assert all(words in note for note, words in zip(notes, passed_over, strict=True))
    assert all("passed over" in note or note.startswith("Warning:") for note in notes)
    assert all(name in summary for name in names)


def test_the_sheet_that_was_showing_is_read_and_the_others_are_named(tmp_path):
    book = openpyxl.Workbook()
    for title, names in (("5A", ["Ada", "Ben", "Flo"]), ("5B", ["Cy", "Di"])):
        book.active = book.create_sheet(title)
        for name in ("Name", *names):
            book.active.append([name])
    book.save(tmp_path / "f.xlsx")
    reader = Reader()
    assert [pupil.name for pupil in read_roster(tmp_path / "f.xlsx", reader)] == ["Cy", "Di"]
    assert "the sheet '5B', and not '5A'" in reader.notes[0]


def test_an_unknown_heading_is_shown_and_name_column_settles_it(run, tmp_path):
    (tmp_path / "f.csv").write_text("Ism;Familiya\nMira;Voss\nTeo;Lindqvist\n")
    command = ("class-set", "rukkuea", "--size", "4", "--count", "1", "--roster", "f.csv", "--json")
    said = run(*command).stderr
    assert "Ism Familiya, Mira Voss, Teo Lindqvist" in said
    assert "--name-column" in said
    told = run(*command, "--name-column", "familiya", "--name-column", "Ism")
    assert [record["name"] for record in told.records] == ["Voss Mira", "Lindqvist Teo"]
    assert "'Familiya' and 'Ism'" in told.stderr
    assert "one of: 'Ism', 'Familiya'" in run(*command, "--name-column", "Name", status=1).stderr


def test_columns_with_no_heading_are_named_by_letter():
    pupils = read_roster(Upload("f", b"Oak,Mira,Voss\nElm,Teo,Lindqvist"), Reader(), ["b", "C"])
    assert [pupil.name for pupil in pupils] == TWO


def test_a_list_in_another_code_page_says_so_and_prints_rightly_when_told(run, tmp_path):
    (tmp_path / "f.csv").write_text("Name\nŁucja Nowak\nAntonín Dvořák\n", "cp1250")
    command = ("class-set", "rukkuea", "--size", "4", "--roster", "f.csv", "-o", "c.pdf")
    said = run(*command).stdout
    assert "f.csv:2: read as Windows-1252, which gives '£ucja'" in said
    assert "--encoding" in said
    assert "Windows-1252" not in run(*command, "--encoding", "cp1250").stdout
    assert "Antonín Dvořák" in page_texts(tmp_path / "c.pdf")[1]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada, Ben, Chloe, Dev\n", ["Ada", "Ben", "Chloe", "Dev"]),
        ("Student,,Parent,\nFirst,Last,First,Last\nAda,Lee,Mei,Lee\nBen,Orr,Tom,Orr\n", ["Ada Lee", "Ben Orr"]),
        ("번호,성명,성별\n1,김민준,남\n2,이서연,여\n", ["김민준", "이서연"]),
        ("姓,名\n山田,花子\n佐藤,健\n", ["山田花子", "佐藤健"]),
        ("STT,Họ,Tên\n1,Nguyễn Văn,An\n2,Trần Thị,Bình\n", ["Nguyễn Văn An", "Trần Thị Bình"]),
        ("שם פרטי,שם משפחה\nנועה,כהן\nאיתי,לוי\n", ["נועה כהן", "איתי לוי"]),
        ("الاسم\nليلى حسن\nعمر علي\n", ["ليلى حسن", "عمر علي"]),
        ("Nombre;Primer apellido;Segundo apellido\nAna;Gil;Paz\nLuis;Sanz;\n", ["Ana Gil Paz", "Luis Sanz"]),
        ("Roepnaam;Tussenvoegsel;Achternaam\nDaan;de;Wit\nEva;;Bos\n", ["Daan de Wit", "Eva Bos"]),
        ("Name,Role\nMs Oak,Owner\nAda Lee,Member\nBen Orr,Member\n", ["Ada Lee", "Ben Orr"]),
    ],
)
def test_lists_as_schools_keep_them(names_in, text, names):
    assert names_in(text) == names


def workbook(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file := io.BytesIO())
    return Upload("c.xlsx", file.getvalue())


def test_hidden_rows_are_passed_over_with_a_note():
    file = workbook([["Name"], ["Ann"], ["Bo"], ["Cy"]], lambda sheet: sheet.row_dimensions.group(3, hidden=True))
    pupils = read_roster(file, reader := Reader())
    assert [pupil.name for pupil in pupils] == ["Ann", "Cy"]
    assert "passed over 1 hidden row" in reader.notes[0]


def test_a_merged_group_holds_for_each_row_but_a_merged_name_is_one_pupil():
    rows = [["Name", "Group"], ["Ann", "red"], ["Bo"], ["Cy", "blue"], [None, None, "a note"], ["Di"]]
    file = workbook(rows, lambda sheet: [sheet.merge_cells(cells) for cells in ("B2:B3", "A4:A5")])
    found = [(pupil.name, pupil.details["group"]) for pupil in read_roster(file, Reader())]
    assert found == [("Ann", "red"), ("Bo", "red"), ("Cy", "blue"), ("Di", "")]


@pytest.mark.parametrize(
    ("rows", "letter", "names"),
    [
        ([["Nro", "Oppilas"], [1, "Ann"], [2, "Bo"]], "B", ["Ann", "Bo"]),
        ([[1, "Ann"], [2, "Bo"]], "B", ["Ann", "Bo"]),
        ([["Name"], [101], [102]], "A", ["101", "102"]),
        ([["Name"], ["Ann"], [1]], "A", ["Ann"]),
    ],
)
def test_a_column_named_by_letter_leaves_out_its_heading(rows, letter, names):
    assert [pupil.name for pupil in read_roster(workbook(rows), Reader(), [letter])] == names


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (Upload("c.xls", b"<!DOCTYPE html>\n<table><tr><td>Ann</td></tr></table>"), "a web page"),
        (Upload("c.ods", b"PK\x03\x04" + b"\0" * 26 + b"mimetypeapplication/vnd.oasis.opendocument"), "cannot read"),
        (workbook([['="Ann"'], ['="Bo"']]), "no saved results"),
        (Upload("w-set.json", stored("class set", 2, sheets=[])), "set file"),
    ],
    ids=["html", "ods", "formulas", "set"],
)
def test_what_only_looks_like_a_workbook_is_called_by_its_name(file, message):
    with pytest.raises(InputError, match=message):
        read_roster(file, Reader())


@pytest.mark.parametrize(
    ("name", "names", "note"),
    [
        ("class.ods", ["Zoë Núñez", "김민준"], "passed over 1 hidden row"),
        ("class.xls", ["Zoë Núñez", "Gone Away", "김민준"], "read with its hidden rows"),
    ],
)
def test_older_and_open_spreadsheets_are_read(name, names, note):
    lines = read_roster(Path(__file__).with_name("lists") / name, reader := Reader())
    assert [line.name for line in lines] == names
    assert lines[-1].details["group"] == "2"
    assert note in " ".join(reader.notes)
