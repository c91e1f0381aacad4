"""The sheets of an .xlsx file, as they look on screen."""

import io
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from printer.core.errors import fault

_LARGEST_UNZIPPED = 50_000_000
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
    """The one that was showing comes first."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNZIPPED:
            raise fault("list_too_large")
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
