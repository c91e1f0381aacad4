"""Class lists as teachers keep them: a name a line, CSV in any dialect, or a spreadsheet."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from printer.core.errors import InputError, quoted
from printer.resources.reading import decode, read_bytes, tidy

MOST_PUPILS = 2000
_LONGEST_NAME = 200
_LARGEST_ROSTER = 5_000_000
_MOST_COLUMNS = 60

_PUPIL = "(?:student|pupil|child|learner)s?"
_WHO = f"(?:{_PUPIL}|legal|preferred)?"
_HEADINGS = {
    "first": f"{_WHO}(?:first|firstnames?|givennames?|forenames?)|vorname|prenom|nombre|voornaam|имя|ονομα",
    "last": f"{_WHO}(?:last|lastnames?|surnames?|familynames?)"
    "|nachname|familienname|nomdefamille|apellidos?|cognome|achternaam|фамилия|επωνυμο",
    "whole": f"{_WHO}(?:full|display)?names?|(?:names?of(?:the)?)?{_PUPIL}|children"
    "|first(?:name)?(?:and)?lastname|last(?:name)?first(?:name)?"
    "|noms?|nome|naam|eleves?|schuler(?:in)?|alumnos?|фио|ονοματεπωνυμο",
}
_ALSO_NAMES = ("child", "first", "last", "nome")
_TITLE = re.compile(
    r"(?i)\b(?:class|classe|klasse|list|year|grade|form|period|room|group|term|report|export|exported)\b.*\d"
    r"|\b(?:class\s*list|class|roster|register)\b|:$|^#|^sep=|^totals?\b"
)
_NOT_A_NAME = re.compile(r"(?i)(?:sub)?totals?\b|#|```")
_BULLET = re.compile(r"^(?:[0-9]{1,4}[.)] ?|[-–*•·] )")


class Pupil(NamedTuple):
    name: str
    where: str


_Row = tuple[int, list[str]]


def read_roster(path: Path) -> tuple[list[Pupil], list[str]]:
    """The pupils in order, and a note for each line that was passed over."""
    data = read_bytes(path, _LARGEST_ROSTER)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old .xls file, or one with a password", "Save it as .xlsx or CSV", str(path))
    table = (
        _spreadsheet(data, str(path))
        if data.startswith(b"PK\x03\x04")
        else _delimited(decode(data, str(path)), str(path))
    )
    cleaned = ((line, [tidy(cell) for cell in cells[:_MOST_COLUMNS]]) for line, cells in table)
    rows = [(line, cells) for line, cells in cleaned if any(cells)]
    start, columns = _header(rows) or _without_header(rows, str(path))
    columns = [column for column in columns if not _holds_numbers(_values(rows[start:], column))]
    heading = rows[start - 1][1] if start else None
    pupils, notes = [], []
    for at, (line, cells) in enumerate(rows):
        where, name = f"{path}:{line}", _name(cells, columns)
        if at < start or cells == heading or _NOT_A_NAME.match(name) or not any(map(str.isalpha, name)):
            shown = quoted(", ".join(filter(None, cells)))
            if not any(map(_heading, cells)):
                notes.append(f"{where}: passed over {shown}, which is not a pupil.")
        elif len(name) > _LONGEST_NAME:
            raise InputError(f"{quoted(name)} is too long for a name", "Put one pupil on each line", where)
        else:
            pupils.append(Pupil(name, where))
    if not pupils:
        raise InputError("there are no names in it", "Put one name on each line", str(path))
    if len(pupils) > MOST_PUPILS:
        raise InputError(f"it has more than {MOST_PUPILS:,} names", "Make a set for each class", str(path))
    return pupils, notes


def _values(rows: Sequence[_Row], column: int) -> list[str]:
    return [cells[column] for _, cells in rows if column < len(cells) and cells[column]]


def _holds_numbers(values: Sequence[str]) -> bool:
    """As a column headed "Student" may."""
    return 2 * sum(not any(map(str.isalpha, value)) for value in values) > len(values)


def _name(cells: Sequence[str], columns: Sequence[int]) -> str:
    parts = [cells[column] for column in columns if column < len(cells) and cells[column]]
    if len(parts) == 2:
        first, last = parts
        # A column of whole names may stand beside one of first names.
        if last.startswith(f"{first} ") or last.endswith(f", {first}"):
            parts = [last]
    return _BULLET.sub("", " ".join(parts))


def _spreadsheet(data: bytes, name: str) -> list[_Row]:
    """The first visible sheet that has a heading for names, or else the first with anything in it."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > 10 * _LARGEST_ROSTER:
                raise ValueError("it is far too large for a class list")
            warnings.simplefilter("ignore")
            sheets = []
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[:20]:
                sheet.reset_dimensions()  # Some programs write a wrong extent.
                cells = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), 5 * MOST_PUPILS)
                rows = [
                    (n, ["" if cell is None else str(cell) for cell in row])
                    for n, row in enumerate(cells, 1)
                    if any(row)
                ]
                if rows and sheet.sheet_state == "visible":
                    sheets.append(rows)
    except Exception as error:  # A damaged workbook can make the reader raise anything.
        raise InputError(f"cannot read this spreadsheet ({error})", "Save it again as .xlsx or CSV", name) from None
    return next((rows for rows in sheets if _header(rows)), sheets[0] if sheets else [])


def _delimited(text: str, name: str) -> list[_Row]:
    if text.count("\n") > 25 * MOST_PUPILS:
        raise InputError("it is far too long for a class list", "Make a set for each class", name)
    lines = [line for line in re.sub(r'"[^"\n]*"', "", text).split("\n") if line.strip()]
    lines_with = {mark: sum(mark in line.strip(" \t") for line in lines) for mark in "\t;|,"}
    delimiter = max(lines_with, key=lines_with.__getitem__)

    def split(mark: str) -> list[_Row]:
        reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=False)
        try:
            return [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise InputError(
                f"cannot read this line ({error})", "Check its quotes", f"{name}:{reader.line_num}"
            ) from None

    rows = split(delimiter)
    for line, cells in rows:
        if any("\n" in cell.strip() and cell.count("\n") > 2 for cell in cells):
            raise InputError(
                "a quote opens above this line and swallows several names",
                "Close or remove it",
                f"{name}:{line}",
            )
    if header := _header(rows):
        is_table = sum(map(bool, rows[header[0] - 1][1])) > 1
    else:
        # A comma belongs to the name in "Martin King, Jr.", and in a whole list written as "Lee, Ann".
        within_names = delimiter == "," and all(re.fullmatch(r"[^,]*(, [^,\d@]+)?", line) for line in lines)
        is_table = 2 * lines_with[delimiter] > len(lines) and not within_names
    return rows if is_table else [(line, [f"{delimiter} ".join(filter(None, cells))]) for line, cells in rows]


def _heading(cell: str) -> str:
    word = "".join(filter(str.isalpha, unicodedata.normalize("NFD", cell.lower())))
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, word)), "")


def _name_columns(cells: Sequence[str], is_top: bool) -> list[int]:
    kinds = [_heading(cell) for cell in cells]
    column = {kind: kinds.index(kind) for kind in _HEADINGS if kind in kinds}
    if kinds.count("whole") > 1:  # "Student" beside "Name" holds a number or a login.
        named = (at for at, kind in enumerate(kinds) if kind == "whole" and "name" in cells[at].lower())
        column["whole"] = next(named, column["whole"])
    # Beside a column of first names, a plain "Name" is the family name, and the other way round.
    order = ("first", "last") if {"first", "last"} <= column.keys() else ("first", "whole", "last")
    columns = [column[kind] for kind in order if kind in column]
    if len(columns) == 1:
        cell, beside = cells[columns[0]].strip(), "".join(cells[columns[0] + 1 :]).strip()
        is_label = cell.endswith(":") and beside and not beside.endswith(":")
        if is_label or (cell.lower() in _ALSO_NAMES and not is_top):
            return []
    return columns


def _header(rows: Sequence[_Row]) -> tuple[int, list[int]] | None:
    """Where the names start and which columns hold them, if a heading near the top says so."""
    start, best = 0, list[int]()
    for at, (_, cells) in enumerate(rows[:12]):
        is_top = all(_is_title(above) for _, above in rows[:at])
        columns = _name_columns(cells[:_MOST_COLUMNS], is_top)
        is_second_row = at == start and cells != rows[at - 1][1]
        if len(columns) > len(best) or (columns and is_second_row):
            start, best = at + 1, columns
    return (start, best) if best else None


def _is_title(cells: Sequence[str]) -> bool:
    text = "".join(cells).strip()[:_LONGEST_NAME]
    return not text or _TITLE.search(text) is not None


def _without_header(rows: Sequence[_Row], name: str) -> tuple[int, list[int]]:
    """Names are the columns that hold words, not numbers, addresses or one value over and over."""
    if not rows:
        return 0, []
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    start = 0
    while start < min(4, len(rows) - 1) and filled[start] == 1:
        text, spaced_off = "".join(rows[start][1]), rows[start + 1][0] > rows[start][0] + 1
        if not (_is_title([text]) or (usual > 1 and (spaced_off or " " in text))):
            break
        start += 1
    body = rows[start:]
    columns = []
    for column in range(max(len(cells) for _, cells in body)):
        values = _values(body, column)
        if usual > 2 and set(values) <= {"M", "F", "X", "m", "f", "x"}:
            continue
        wordy = [
            value for value in values if re.search(r"[^\W\d]", value) and (usual == 1 or not re.search(r"[\d@]", value))
        ]
        if 2 * len(wordy) > len(body) and (usual == 1 or len(body) < 4 or 2 * len(set(wordy)) > len(wordy)):
            columns.append(column)
    if len(columns) > 2:
        remedy = "Add a first row that says 'Name', or 'First name' and 'Last name', above the right columns"
        raise InputError("several columns could hold the names", remedy, f"{name}:{rows[start][0]}")
    return start, columns
