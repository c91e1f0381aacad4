"""Rows of cells from a workbook, from CSV in any dialect, or from plain lines."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from printer.core.arguments import File
from printer.core.errors import InputError, fault
from printer.core.messages import Location, Message
from printer.core.text import tidy
from printer.files.kinds import OLD_OFFICE, STORED, WORKBOOK, kind_of
from printer.files.reader import Reader
from printer.formats.workbooks import Worksheet, visible_sheets

_LARGEST_FILE = 5_000_000
_MOST_ROWS, _MOST_COLUMNS = 50_000, 1000
_FEW_LINES = 3


class ListRow(NamedTuple):
    number: int
    cells: list[str]
    merged: Mapping[int, str] = {}
    """By column, the text of a merged cell that reaches down into this line."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Listing(NamedTuple):
    lines: list[ListRow]
    """Those with anything in them."""
    separator: str = ""
    """Set where the text may be a plain list, whose lines only happen to hold this mark."""

    def unsplit(self) -> list[ListRow]:
        return [ListRow(line.number, [f"{self.separator} ".join(line.filled)]) for line in self.lines]


def read_sheet(file: File, reader: Reader, has_heading: Callable[[list[ListRow]], object]) -> Listing:
    sheet = _any_sheet(file, reader, has_heading)
    for line in sheet.lines:
        if any(line.cells[_MOST_COLUMNS:]):
            raise fault("too_many_columns", Location(file, line.number), most=_MOST_COLUMNS)
        del line.cells[_MOST_COLUMNS:]
    return sheet


def _any_sheet(file: File, reader: Reader, has_heading: Callable[[list[ListRow]], object]) -> Listing:
    data, name = reader.data(file, _LARGEST_FILE, "copy_the_names"), str(file)
    if kind_of(data) == STORED["class set"]:
        raise fault("set_as_roster", name)
    if kind_of(data) in (WORKBOOK, OLD_OFFICE):
        return _workbook(data, name, reader, has_heading)
    return _delimited(reader.decode(data, name, "save_as"), name)


def _tidied(rows: list[tuple[int, list[str]]]) -> list[ListRow]:
    lines = (ListRow(number, [cell and tidy(cell) for cell in cells]) for number, cells in rows)
    return [line for line in lines if line.filled]


def _workbook(data: bytes, name: str, reader: Reader, has_heading: Callable[[list[ListRow]], object]) -> Listing:
    """The sheet that was showing when the file was saved, unless it is only a few lines of notes."""
    try:
        sheets = {each.title: each for each in visible_sheets(data) if _tidied(each.rows) or each.has_unsaved_formulas}
    except InputError as error:
        raise error.at(name) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A damaged workbook can make a reader raise anything, even a Rust panic.
        raise fault("workbook_unreadable", name, reason=error) from None
    lines = {title: _shown_lines(sheet) for title, sheet in sheets.items()}
    if not lines:
        return Listing([])
    chosen = min(lines, key=lambda title: len(lines[title]) <= _FEW_LINES and not has_heading(lines[title]))
    if others := [title for title in sheets if title != chosen]:
        reader.note(Message("other_worksheets", name, chosen=chosen, others=others))
    if hidden := len(_tidied(sheets[chosen].rows)) - len(lines[chosen]):
        reader.note(Message("hidden_rows", name, count=hidden))
    if kind_of(data) == OLD_OFFICE:
        reader.note(Message("xls_hidden_rows", name))
    if sheets[chosen].has_unsaved_formulas:
        reader.note(Message("some_formulas_unsaved", name))
        if not lines[chosen][1:]:
            raise fault("formulas_unsaved", name)
    return Listing(lines[chosen])


def _shown_lines(sheet: Worksheet) -> list[ListRow]:
    return [
        line._replace(merged={column: tidy(text) for column, text in sheet.merged.get(line.number, {}).items()})
        for line in _tidied(sheet.rows)
        if line.number not in sheet.hidden
    ]


def _delimited(text: str, name: str) -> Listing:
    if text.startswith("{\\rtf"):
        raise fault("rich_text", name)
    if re.match(r"(?i)\s*(<(!doctype|\?xml|html|head|meta|style|table|div)\b|MIME-Version:)", text):
        raise fault("web_page_as_list", name)
    if text.count("\n") > _MOST_ROWS:
        raise fault("list_too_large", name)
    lines = [line for line in re.sub(r'"[^"\n]*"', "", text).split("\n") if line.strip()]
    lines_with = {mark: sum(mark in line.strip(" \t") for line in lines) for mark in "\t;|,"}
    mark = max(lines_with, key=lines_with.__getitem__)
    parser = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    try:
        rows = [(parser.line_num, cells) for cells in parser]
    except csv.Error as error:
        raise fault("line_unreadable", Location(name, parser.line_num), reason=error) from None
    # A closed quote may hold a note of several lines. One left open runs to the end of the file.
    if text.count('"') % 2 and rows and "\n" in "".join(rows[-1][1]).strip():
        raise fault("open_quote", Location(name, rows[-1][0]))
    # A comma belongs to the name in "Martin King, Jr.", and in a whole list written as "Lee, Ann".
    within_names = mark == "," and all(re.fullmatch(r"[^,]*(, [^,\d@]+)?", line) for line in lines)
    is_table = 2 * lines_with[mark] > len(lines) and not within_names
    return Listing(_tidied(rows), "" if is_table else mark)
