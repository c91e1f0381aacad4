"""Drawing Shakashaka."""

from printer.core.chart import Chart
from printer.core.grid import Grid, cells_holding
from printer.genres.shakashaka.triangles import DOT, NUMBERS, WALL
from printer.ink.pen import Pen
from printer.ink.shapes import Outline

_BLACK_HALVES: dict[str, Outline] = {
    "Q": ((0, 0), (1, 0), (0, 1)),
    "E": ((0, 0), (1, 0), (1, 1)),
    "Z": ((0, 0), (1, 1), (0, 1)),
    "C": ((1, 0), (1, 1), (0, 1)),
}


def draw(pen: Pen, chart: Chart, marks: Grid | None) -> None:
    # Beside a triangle, a wall without a white edge would merge with it into one mass.
    walls, is_parted = cells_holding(chart.givens, WALL + NUMBERS), marks is not None or pen.weights.ink_saver
    pen.shade(walls, parted=is_parted)
    if marks:
        for triangle, half in _BLACK_HALVES.items():
            pen.shade(cells_holding(marks, triangle), half)
        if pen.notes:
            pen.dots(cells_holding(marks, DOT))
    pen.rule_grid()
    # Without them, a 2 beside a 0 would read as twenty.
    pen.seams([] if is_parted else walls)
    pen.digits(chart.showing(NUMBERS), on_shade=True)


def describe(chart: Chart) -> dict[str, object]:
    return {"numbers": chart.showing(NUMBERS), "walls": cells_holding(chart.givens, WALL)}
