"""Drawing Putteria."""

from printer.core.chart import Chart
from printer.core.grid import EAST, SOUTH, Cell, Grid, cells_holding
from printer.genres.putteria.chambers import EMPTY, GIVEN_RUNE, RUNE, STAR, areas_of, chambers_of
from printer.ink.pen import Pen


def draw(pen: Pen, chart: Chart, marks: Grid | None) -> None:
    stars = cells_holding(chart.givens, STAR)
    runes = cells_holding(marks, RUNE) if marks else cells_holding(chart.givens, GIVEN_RUNE)
    areas = areas_of(chart)
    pen.stars(stars)
    pen.digits([(cell, str(areas[cell])) for cell in runes])
    if marks and pen.notes:
        pen.crosses([cell for cell in cells_holding(marks, EMPTY) if cell not in stars])
    pen.rule_grid()
    chamber = dict(zip(chart.size.cells, chart.chambers))
    for side in (EAST, SOUTH):
        pen.borders([cell for cell, own in chamber.items() if chamber.get(cell.toward(side), own) != own], side)


def describe(chart: Chart) -> dict[str, object]:
    areas = areas_of(chart)
    return {
        "chambers": chambers_of(chart),
        "stars": cells_holding(chart.givens, STAR),
        "numbers": [(cell, areas[cell]) for cell in cells_holding(chart.givens, GIVEN_RUNE)],
    }


def runes(chart: Chart, answer: Grid) -> Grid:
    """Each as one character: A for a 1, B for a 2, and so on."""
    areas = areas_of(chart)
    return tuple(
        "".join(chr(64 + areas[Cell(row, col)]) if mark == RUNE else " " for col, mark in enumerate(marks, 1))
        for row, marks in enumerate(answer, 1)
    )
