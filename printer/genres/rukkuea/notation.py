"""Rukkuea in links, pzprv3, janko text and the project's own charts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from printer.core.chart import Chart
from printer.core.grid import UNMARKED, Grid, Size
from printer.core.messages import Message
from printer.genres.link_codecs import DECIMAL
from printer.genres.notation import Notation, Odds, Row, padded, read_grid, same, write_grid
from printer.genres.rukkuea.marks import MYSTERY, NAME, NUMBERS, SHADED, WHITE

_TYPED = same(WHITE + MYSTERY + NUMBERS) | {"-": WHITE, "_": WHITE}
_PZPR_CLUES = same(WHITE + NUMBERS) | {"-": MYSTERY}
_PZPR_MARKS = {"#": SHADED, "+": WHITE, ".": UNMARKED}
_JANKO_MARKS = dict.fromkeys(_TYPED, WHITE) | {"x": SHADED, "#": SHADED}
_TYPED_MARKS = dict.fromkeys(NUMBERS + "_", UNMARKED) | same(WHITE + SHADED + UNMARKED) | {"+": WHITE}


def _read_pzprv3(size: Size, rows: Sequence[Row]) -> Chart:
    givens = read_grid(size, rows[: size.rows], _PZPR_CLUES)
    return Chart(NAME, givens, marks=read_grid(size, padded(size, rows[size.rows :]), _PZPR_MARKS))


def _write_pzprv3(chart: Chart, answer: Grid | None) -> list[str]:
    blank = chart.size.grid(UNMARKED * chart.size.area)
    codes = {mark: code for code, mark in _PZPR_MARKS.items()}
    return write_grid(chart.givens, {MYSTERY: "-"}) + write_grid(answer or blank, codes)


def _read_janko(size: Size, sections: Mapping[str, Sequence[Row]]) -> Chart:
    chart = _read_typed(size, sections.get("problem", ()))
    solution = sections.get("solution")
    return replace(chart, marks=read_grid(size, solution, _JANKO_MARKS)) if solution else chart


def _read_typed(size: Size, rows: Sequence[Row]) -> Chart:
    return Chart(NAME, read_grid(size, rows, _TYPED, Message("rukkuea_cells")))


NOTATION = Notation(
    link_name="lookair",
    read_link=lambda size, body: Chart(NAME, DECIMAL.read_givens(size, body, NUMBERS, MYSTERY)),
    write_link=lambda chart: DECIMAL.write_givens(chart.givens),
    read_pzprv3=_read_pzprv3,
    write_pzprv3=_write_pzprv3,
    read_janko=_read_janko,
    read_typed=_read_typed,
    write_typed=lambda chart: write_grid(chart.givens),
    read_marks=lambda chart, rows: read_grid(chart.size, rows, _TYPED_MARKS),
    givens=WHITE + MYSTERY + NUMBERS,
    odds=Odds("D", (15, 5), {"0": 6, "1": 60, "2": 28, "3": 20, "4": 7, "5": 4, MYSTERY: 1}),
)
