"""Rows of cells from a workbook, from CSV in any dialect, or from plain lines."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from printer.core.errors import InputError, quoted
from printer.core.notes import counted
from printer.core.text import tidy
from printer.files.kinds import OLD_OFFICE, WORKBOOK, kind_of
from printer.files.reading import File, Reader
from printer.formats.workbooks import TOO_LARGE, Worksheet, visible_sheets

_LARGEST_FILE = 5_000_000
_MOST_ROWS, _MOST_COLUMNS = 50_000, 1000
_FEW_LINES = 3
_SAVE_AS = "Save the list as .xlsx or CSV, or as text with a name on each line"
_SAVE_AGAIN = "Open it in a spreadsheet program, and save it again"


class Line(NamedTuple):
    number: int
    cells: list[str]
    merged: Mapping[int, str] = {}
    """By column, the text of a merged cell that reaches down into this line."""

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
    sheet = _any_sheet(file, reader, has_heading)
    for line in sheet.lines:
        if any(line.cells[_MOST_COLUMNS:]):
            cause = f"this line has more than {_MOST_COLUMNS:,} columns"
            raise InputError(cause, "Copy the names alone into a new file, one on each line", f"{file}:{line.number}")
        del line.cells[_MOST_COLUMNS:]
    return sheet


def _any_sheet(file: File, reader: Reader, has_heading: Callable[[list[Line]], object]) -> Sheet:
    data, name = reader.data(file, _LARGEST_FILE, "Copy the names alone into a new file"), str(file)
    if kind_of(data) == OLD_OFFICE:
        raise InputError("this is an old .xls file, or one with a password", _SAVE_AS, name)
    if kind_of(data) == WORKBOOK:
        return _workbook(data, name, reader, has_heading)
    return _delimited(reader.decode(data, name, _SAVE_AS), name)


def _tidied(rows: list[tuple[int, list[str]]]) -> list[Line]:
    lines = (Line(number, [cell and tidy(cell) for cell in cells]) for number, cells in rows)
    return [line for line in lines if line.filled]


def _workbook(data: bytes, name: str, reader: Reader, has_heading: Callable[[list[Line]], object]) -> Sheet:
    """The sheet that was showing when the file was saved, unless it is only a few lines of notes."""
    if b"opendocument" in data[:200]:
        raise InputError("this is an OpenDocument file", _SAVE_AS, name)
    try:
        sheets = {each.title: each for each in visible_sheets(data) if _tidied(each.rows) or each.has_unsaved_formulas}
    except InputError as error:
        raise error.at(name) from None
    except Exception as error:  # A damaged workbook can make the reader raise anything.
        raise InputError(f"cannot read this spreadsheet ({error})", _SAVE_AS, name) from None
    lines = {title: _shown_lines(sheet) for title, sheet in sheets.items()}
    if not lines:
        return Sheet([])
    chosen = min(lines, key=lambda title: len(lines[title]) <= _FEW_LINES and not has_heading(lines[title]))
    if others := [quoted(title) for title in sheets if title != chosen]:
        remedy = "To use another, save the workbook with that sheet showing"
        reader.note(f"{name}: read the sheet {quoted(chosen)}, and not {', '.join(others)}. {remedy}.")
    if hidden := len(_tidied(sheets[chosen].rows)) - len(lines[chosen]):
        remedy = "To include them, clear the filter or show the rows, and save again"
        reader.note(f"{name}: passed over {counted(hidden, 'hidden row')}. {remedy}.")
    if sheets[chosen].has_unsaved_formulas:
        reader.note(f"{name}: some formulas have no saved result. {_SAVE_AGAIN}.")
        if not lines[chosen][1:]:
            raise InputError("its formulas have no saved results", _SAVE_AGAIN, name)
    return Sheet(lines[chosen])


def _shown_lines(sheet: Worksheet) -> list[Line]:
    return [
        line._replace(merged={column: tidy(text) for column, text in sheet.merged.get(line.number, {}).items()})
        for line in _tidied(sheet.rows)
        if line.number not in sheet.hidden
    ]


def _delimited(text: str, name: str) -> Sheet:
    if text.startswith("{\\rtf"):
        raise InputError("this is a formatted document (RTF), not plain text", _SAVE_AS, name)
    if re.match(r"(?i)\s*(<(!doctype|\?xml|html|head|meta|style|table|div)\b|MIME-Version:)", text):
        raise InputError(
            "this is a web page or XML, whatever its name says", f"Open it in a spreadsheet program. {_SAVE_AS}", name
        )
    if text.count("\n") > _MOST_ROWS:
        raise TOO_LARGE.at(name)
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
