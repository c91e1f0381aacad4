"""Class lists as teachers keep them."""

import openpyxl
import pytest

from printer.core.errors import InputError
from printer.formats.rosters import read_roster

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
        return [pupil.name for pupil in read_roster(tmp_path / "class.csv")[0]]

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
    sheet = book.create_sheet()
    for row in [["Class 5B"], [], ["No", "First name", "Last name"], *([1, *pair] for pair in PAIRS)]:
        sheet.append(row)
    path = tmp_path / "class.xlsx"
    book.save(path)
    pupils, notes = read_roster(path)
    assert [pupil.name for pupil in pupils] == NAMES
    assert pupils[0].where == f"{path}:4"
    assert notes[0] == f"{path}:1: passed over 'Class 5B', which is not a pupil."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "csv: there are no names"),
        ("First name,Last name\n", "csv: there are no names"),
        ("Ann,Lee,Oak\nBo,Li,Elm\n", "csv:1: several columns"),
        ('Ann\n"Bo\nCy\nDi\nEd\n', "csv:5: a quote opens"),
        ("Ann\n" + "Bo " * 100, "csv:2: .* too long"),
        pytest.param("Ann\n" * 2001, "more than 2,000", id="too many"),
        ("PK\x03\x04 broken", "cannot read this spreadsheet"),
        ("\xd0\xcf\x11\xe0", "old .xls"),
    ],
)
def test_faults(names_in, text, message):
    with pytest.raises(InputError, match=message):
        names_in(text, "latin-1")
