"""Rows of cells from a workbook, from CSV in any dialect, or from plain lines."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from printer.core.errors import InputError, quoted
from printer.files.kinds import OLD_OFFICE, WORKBOOK, kind_of
from printer.files.reading import File, Reader, tidy

_LARGEST_FILE = 5_000_000
_MOST_ROWS = 50_000
_MOST_COLUMNS = 60
_MOST_SHEETS = 40
_FEW_LINES = 3
_SAVE_AS = "Save the list as .xlsx or CSV, or as text with a name on each line"


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    lines: list[Line]
    """Those with anything in them."""
    separator: str = ""
    """Set where the text may be a plain list, whose lines only happen to hold this mark."""

    def unsplit(self) -> list[Line]:
        return [Line(line.number, [f"{self.separator} ".join(line.filled)]) for line in self.lines]


def read_sheet(file: File, reader: Reader, has_heading: Callable[[list[Line]], object]) -> Sheet:
    data, name = reader.data(file, _LARGEST_FILE, "Copy the names alone into a new file"), str(file)
    if kind_of(data) == OLD_OFFICE:
        raise InputError("this is an old .xls file, or one with a password", _SAVE_AS, name)
    if kind_of(data) == WORKBOOK:
        return _workbook(data, name, reader, has_heading)
    return _delimited(reader.decode(data, name, _SAVE_AS), name)


def _tidied(rows: list[tuple[int, list[str]]]) -> list[Line]:
    lines = (Line(number, [tidy(cell) for cell in cells[:_MOST_COLUMNS]]) for number, cells in rows)
    return [line for line in lines if line.filled]


def _workbook(data: bytes, name: str, reader: Reader, has_heading: Callable[[list[Line]], object]) -> Sheet:
    """The sheet that was showing when the file was saved, unless it is only a few lines of notes."""
    import openpyxl

    sheets = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > 10 * _LARGEST_FILE:
                raise ValueError("it is far too large for a class list")
            warnings.simplefilter("ignore")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active)[:_MOST_SHEETS]:
                sheet.reset_dimensions()  # Some programs write a wrong extent.
                rows = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _MOST_ROWS // 5)
                cells = [(n, [str(cell or "") for cell in row]) for n, row in enumerate(rows, 1) if any(row)]
                if (lines := _tidied(cells)) and sheet.sheet_state == "visible":
                    sheets[sheet.title] = lines
    except Exception as error:  # A damaged workbook can make the reader raise anything.
        raise InputError(f"cannot read this spreadsheet ({error})", _SAVE_AS, name) from None
    if not sheets:
        return Sheet([])
    chosen = min(sheets, key=lambda title: len(sheets[title]) <= _FEW_LINES and not has_heading(sheets[title]))
    if others := [quoted(title) for title in sheets if title != chosen]:
        remedy = "To use another, save the workbook with that sheet showing"
        reader.note(f"{name}: read the sheet {quoted(chosen)}, and not {', '.join(others)}. {remedy}.")
    return Sheet(sheets[chosen])


def _delimited(text: str, name: str) -> Sheet:
    if text.startswith("{\\rtf"):
        raise InputError("this is a formatted document (RTF), not plain text", _SAVE_AS, name)
    if text.count("\n") > _MOST_ROWS:
        raise InputError("it is far too long for a class list", "Make a set for each class", name)
    lines = [line for line in re.sub(r'"[^"\n]*"', "", text).split("\n") if line.strip()]
    lines_with = {mark: sum(mark in line.strip(" \t") for line in lines) for mark in "\t;|,"}
    mark = max(lines_with, key=lines_with.__getitem__)
    parser = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    try:
        rows = [(parser.line_num, cells) for cells in parser]
    except csv.Error as error:
        raise InputError(f"cannot read this line ({error})", "Check its quotes", f"{name}:{parser.line_num}") from None
    # A closed quote may hold a note of several lines. One left open runs to the end of the file.
    if text.count('"') % 2 and rows and "\n" in "".join(rows[-1][1]).strip():
        cause = "a quote opens above this line and swallows several names"
        raise InputError(cause, "Close or remove it", f"{name}:{rows[-1][0]}")
    # A comma belongs to the name in "Martin King, Jr.", and in a whole list written as "Lee, Ann".
    within_names = mark == "," and all(re.fullmatch(r"[^,]*(, [^,\d@]+)?", line) for line in lines)
    is_table = 2 * lines_with[mark] > len(lines) and not within_names
    return Sheet(_tidied(rows), "" if is_table else mark)
