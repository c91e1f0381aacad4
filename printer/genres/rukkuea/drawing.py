"""Drawing Rukkuea."""

from printer.core.chart import Chart
from printer.core.grid import Cell, Grid, cells_holding
from printer.genres.rukkuea.marks import MYSTERY, NUMBERS, SHADED, WHITE
from printer.ink.pen import Pen


def solid_cells(chart: Chart, marks: Grid | None) -> list[Cell]:
    return cells_holding(marks, SHADED) if marks else []


def draw(pen: Pen, chart: Chart, marks: Grid | None) -> None:
    shaded = solid_cells(chart, marks)
    clues = dict(chart.showing(NUMBERS + MYSTERY))
    # In a teaching picture, white edges let the reader count a square's cells.
    pen.shade(shaded, parted=pen.notes)
    pen.rule_grid()
    pen.digits([clue for clue in clues.items() if clue[0] in shaded], on_shade=True)
    pen.digits([clue for clue in clues.items() if clue[0] not in shaded])
    if marks and pen.notes:
        white = cells_holding(marks, WHITE)
        pen.dots([cell for cell in white if cell not in clues])
        pen.dots([cell for cell in white if cell in clues], aside=True)


def describe(chart: Chart) -> dict[str, object]:
    return {"numbers": chart.showing(NUMBERS + MYSTERY)}
