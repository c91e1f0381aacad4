"""The sheets of an .xlsx file, as they look on screen."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

MOST_COLUMNS = 60
_MOST_ROWS, _MOST_SHEETS, _MOST_MERGES = 10_000, 40, 2000
_LARGEST_UNZIPPED = 50_000_000


class Worksheet(NamedTuple):
    title: str
    rows: list[tuple[int, list[str]]]
    """Those with anything in them, each with its number."""
    hidden: set[int]
    """The rows that are hidden by hand or by a filter."""
    merges: list[tuple[int, int, int]]
    """For each cell that is merged downwards: its column from 0, and its first and last rows."""
    has_unsaved_formulas: bool


def visible_sheets(data: bytes) -> Iterator[Worksheet]:
    """The one that was showing comes first."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNZIPPED:
            raise ValueError("it is far too large for a class list")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active)[:_MOST_SHEETS]:
            if sheet.sheet_state == "visible":
                yield _read(sheet, archive)


def _read(sheet: Any, archive: zipfile.ZipFile) -> Worksheet:
    from openpyxl.utils import range_boundaries

    sheet.reset_dimensions()  # Some programs write a wrong extent.
    rows = enumerate(islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), _MOST_ROWS), 1)
    cells = [(number, [str(cell or "") for cell in row]) for number, row in rows if any(row)]
    # openpyxl tells of these only in the mode that makes an object for every cell of a merged range, however vast.
    hidden, merges, unsaved, number = set[int](), list[tuple[int, int, int]](), False, 0
    for _, element in iterparse(archive.open(sheet._worksheet_path)):
        kind = element.tag.rpartition("}")[2]
        if kind == "c" and element.find("{*}f") is not None:
            unsaved |= not element.findtext("{*}v") and element.get("t") != "str"
        elif kind == "row":
            number = int(element.get("r", number + 1))
            if element.get("hidden") in ("1", "true"):
                hidden.add(number)
            element.clear()
        elif kind == "mergeCell" and len(merges) < _MOST_MERGES:
            left, top, _, bottom = range_boundaries(element.attrib["ref"])
            if left and top and bottom and bottom > top:
                merges.append((left - 1, top, min(bottom, _MOST_ROWS)))
    return Worksheet(sheet.title, cells, hidden, merges, unsaved)
