"""The sheets of a workbook, as they look on screen."""

import io
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from printer.core.errors import fault
from printer.files.kinds import OLD_OFFICE, kind_of

_LARGEST_UNZIPPED = 50_000_000
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_MOST_CELLS = 4_000_000
"""Counting the empty rows and cells that lie before others, and those that are merged."""


class Worksheet(NamedTuple):
    title: str
    rows: list[tuple[int, list[str]]]
    """Those with anything in them, each with its number."""
    hidden: set[int]
    """The rows that are hidden by hand or by a filter."""
    merged: dict[int, dict[int, str]]
    """By row and by column from 0, the text of a merged cell that reaches down into it."""
    has_unsaved_formulas: bool


class _Budget:
    def __init__(self) -> None:
        self._left = _MOST_CELLS

    def spend(self, cells: int) -> None:
        self._left -= cells
        if self._left < 0:
            raise fault("list_too_large")


def visible_sheets(data: bytes) -> Iterator[Worksheet]:
    """In an .xlsx file, the one that was showing comes first."""
    if kind_of(data) == OLD_OFFICE:
        yield from _other_kinds(data, {})
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNZIPPED:
            raise fault("list_too_large")
        if "content.xml" in archive.namelist():
            yield from _other_kinds(data, _hidden_in_ods(archive))
            return
        import openpyxl

        book, budget = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True), _Budget()
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
            if sheet.sheet_state == "visible":
                yield _read(sheet, archive, budget)


def _rows(sheet: Any, budget: _Budget) -> dict[int, list[str]]:
    sheet.reset_dimensions()  # Some programs write a wrong extent.
    rows = {}
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        budget.spend(len(row) or 1)
        if any(cell is not None for cell in row):
            rows[number] = ["" if cell is None else str(cell) for cell in row]
    return rows


def _read(sheet: Any, archive: zipfile.ZipFile, budget: _Budget) -> Worksheet:
    from openpyxl.utils import range_boundaries

    rows = _rows(sheet, budget)
    # openpyxl tells of these only in the mode that makes an object for every cell of a merged range, however vast.
    hidden, merged, unsaved, number, numbers = set[int](), dict[int, dict[int, str]](), False, 0, list(rows)
    for _, element in iterparse(archive.open(sheet._worksheet_path)):
        kind = element.tag.rpartition("}")[2]
        if kind == "c" and element.find("{*}f") is not None:
            unsaved |= not element.findtext("{*}v") and element.get("t") != "str"
        elif kind == "row":
            number = int(element.get("r", number + 1))
            if element.get("hidden") in ("1", "true"):
                hidden.add(number)
            element.clear()
        elif kind == "mergeCell":
            left, top, _, bottom = range_boundaries(element.attrib["ref"])
            if left and top and bottom and left <= len(rows.get(top, ())):
                below = numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]
                budget.spend(len(below))
                for each in below:
                    merged.setdefault(each, {})[left - 1] = rows[top][left - 1]
    return Worksheet(sheet.title, list(rows.items()), hidden, merged, unsaved)


def _other_kinds(data: bytes, hidden: Mapping[str, set[int]]) -> Iterator[Worksheet]:
    """.xls and .ods. Calamine reads .xlsx too, but cannot tell which of its rows a filter hides."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book, budget = CalamineWorkbook.from_filelike(io.BytesIO(data)), _Budget()
    for title in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(title)
        budget.spend((sheet.total_height + 1) * (sheet.total_width + 1))
        rows = {
            number: [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
            for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1)
        }
        merged: dict[int, dict[int, str]] = {}
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
            for number in range(top + 2, min(bottom + 1, len(rows)) + 1):
                merged.setdefault(number, {})[left] = "".join(rows[top + 1][left : left + 1])
        yield Worksheet(title, list(rows.items()), hidden.get(title, set()), merged, False)


def _hidden_in_ods(archive: zipfile.ZipFile) -> dict[str, set[int]]:
    """The hidden rows of each sheet. It refuses a file that repeats its filled cells into a vast table."""
    found, hidden, number, budget = dict[str, set[int]](), set[int](), 0, _Budget()
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_TABLE}table-row":
            count = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if filled := [at for at, cell in enumerate(element, 1) if len(cell)]:
                width = sum(int(cell.get(f"{_TABLE}number-columns-repeated", 1)) for cell in element[: filled[-1]])
                budget.spend(count * width)
                if (number + count) * width > _MOST_CELLS:
                    raise fault("list_too_large")
                if element.get(f"{_TABLE}visibility", "visible") != "visible":
                    hidden.update(range(number + 1, number + count + 1))
            number += count
            element.clear()
        elif element.tag == f"{_TABLE}table":
            found[element.get(f"{_TABLE}name", "")], hidden, number = hidden, set(), 0
    return found
