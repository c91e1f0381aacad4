"""Shakashaka in links, pzprv3, janko text and the project's own charts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from printer.core.chart import Chart
from printer.core.errors import fault
from printer.core.grid import UNMARKED, Cell, Grid, Size
from printer.core.messages import Message
from printer.genres.link_codecs import UP_TO_FOUR
from printer.genres.notation import Notation, Odds, Row, padded, read_grid, same, write_grid
from printer.genres.shakashaka.triangles import DOT, NAME, NUMBERS, TRIANGLES, WALL

_TYPED = same(DOT + WALL + NUMBERS) | {"-": DOT, "_": DOT, "x": WALL}
_PZPR_CLUES = same(DOT + NUMBERS) | {"5": WALL}
_PZPR_MARKS = {".": UNMARKED, "-": UNMARKED, "+": DOT, "2": "Z", "3": "C", "4": "E", "5": "Q"}
_JANKO_CLUES = _TYPED | {"5": WALL}
_JANKO_MARKS = dict.fromkeys(_JANKO_CLUES, DOT) | {"nw": "Q", "ne": "E", "sw": "Z", "se": "C"}
_TYPED_MARKS = dict.fromkeys(WALL + NUMBERS, WALL) | same(DOT + TRIANGLES + UNMARKED) | {"_": UNMARKED, "+": DOT}


def _on_white_cells(chart: Chart, marks: Grid) -> Grid:
    cells = zip("".join(chart.givens), "".join(marks))
    return chart.size.grid(mark if given == DOT or mark in TRIANGLES else WALL for given, mark in cells)


def _with_marks(chart: Chart, rows: Sequence[Row], legend: Mapping[str, str]) -> Chart:
    return replace(chart, marks=_read_marks(chart, rows, legend)) if rows else chart


def _read_marks(chart: Chart, rows: Sequence[Row], legend: Mapping[str, str] = _TYPED_MARKS) -> Grid:
    marks = _on_white_cells(chart, read_grid(chart.size, rows, legend))
    for (row, col), given, mark in zip(chart.size.cells, "".join(chart.givens), "".join(marks)):
        if (given == DOT) == (mark == WALL):
            id = "marked_as_black" if given == DOT else "marked_as_white"
            raise fault(id, rows[row - 1].where, cell=Cell(row, col))
    return marks


def _read_pzprv3(size: Size, rows: Sequence[Row]) -> Chart:
    chart = Chart(NAME, read_grid(size, rows[: size.rows], _PZPR_CLUES))
    return _with_marks(chart, padded(size, rows[size.rows :]), _PZPR_MARKS)


def _write_pzprv3(chart: Chart, answer: Grid | None) -> list[str]:
    codes = {mark: code for code, mark in _PZPR_MARKS.items()} | {WALL: ".", UNMARKED: "."}
    blank = chart.size.grid(UNMARKED * chart.size.area)
    return write_grid(chart.givens, {WALL: "5"}) + write_grid(answer or blank, codes)


def _read_janko(size: Size, sections: Mapping[str, Sequence[Row]]) -> Chart:
    chart = Chart(NAME, read_grid(size, sections.get("problem", ()), _JANKO_CLUES))
    return _with_marks(chart, sections.get("solution", ()), _JANKO_MARKS)


def _read_typed(size: Size, rows: Sequence[Row]) -> Chart:
    return Chart(NAME, read_grid(size, rows, _TYPED, Message("shakashaka_cells")))


NOTATION = Notation(
    link_name="shakashaka",
    read_link=lambda size, body: Chart(NAME, UP_TO_FOUR.read_givens(size, body, NUMBERS, WALL)),
    write_link=lambda chart: UP_TO_FOUR.write_givens(chart.givens),
    read_pzprv3=_read_pzprv3,
    write_pzprv3=_write_pzprv3,
    read_janko=_read_janko,
    read_typed=_read_typed,
    write_typed=lambda chart: write_grid(chart.givens),
    read_marks=_read_marks,
    givens=DOT + WALL + NUMBERS,
    odds=Odds("C", (30, 6), {WALL: 14, "0": 4, "1": 12, "2": 21, "3": 12, "4": 1}),
)
