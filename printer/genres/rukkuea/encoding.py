"""Rukkuea as clauses: a variable for each place where a square could stand, and one for each line of sight."""

from itertools import product

from printer.core.chart import Chart
from printer.core.grid import Size
from printer.genres.rukkuea.marks import NUMBERS, SHADED, WHITE
from printer.solving.proof import Formula

_CLAUSE_BUDGET = 250_000
"""Only a large grid with hardly a clue passes this. Its larger squares are then left out."""


def encode(chart: Chart, *, sightlines: bool = True) -> Formula:
    """Cells are places on a page with a blank border, where 0 stands for "never shaded"."""
    (rows, cols), formula = chart.size, Formula(chart.size, [WHITE] * chart.size.area)
    width, clauses = cols + 1, formula.clauses
    shaded = [0] * ((rows + 2) * width + 1)
    for position, (row, col) in enumerate(chart.size.cells):
        shaded[row * width + col] = formula.choice(position, SHADED)
    clues = {row * width + col: int(given) for (row, col), given in chart.showing(NUMBERS)}
    for at, number in clues.items():
        formula.exactly(number, [shaded[at + step] for step in (0, -width, width, -1, 1) if shaded[at + step]])

    covering = {at: [-cell] for at, cell in enumerate(shaded) if cell}
    for side in range(1, min(rows, cols) + 1):
        corners = _places(chart.size, side, clues)
        if len(clauses) + len(corners) * (side + 4) ** 2 > _CLAUSE_BUDGET:
            formula.complete = False
            break
        squares = {corner: formula.variable() for corner in corners}
        inside = [row * width + col for row, col in product(range(side), repeat=2)] if squares else []
        fence = [step for n in range(side) for step in (n - width, n + side * width, n * width - 1, n * width + side)]
        for corner, square in squares.items():
            for step in inside:
                clauses.append((-square, shaded[corner + step]))
                covering[corner + step].append(square)
            clauses += [(-square, -cell) for step in fence if (cell := shaded[corner + step])]
        if sightlines and len(squares) > 1:
            _forbid_twins(formula, shaded, squares, side, 1, width)
            _forbid_twins(formula, shaded, squares, side, width, 1)
    clauses += covering.values()
    return formula


def _places(size: Size, side: int, clues: dict[int, int]) -> list[int]:
    """Top-left corners at which the square would agree with every number that it covers."""
    width, last = size.cols + 1, side - 1
    corners = [row * width + col for row in range(1, size.rows - last + 1) for col in range(1, size.cols - last + 1)]
    for row, col in product(range(side), repeat=2) if clues else ():
        count, step = 1 + (row > 0) + (row < last) + (col > 0) + (col < last), row * width + col
        if not (corners := [corner for corner in corners if clues.get(corner + step, count) == count]):
            break
    return corners


def _forbid_twins(
    formula: Formula, shaded: list[int], squares: dict[int, int], side: int, along: int, across: int
) -> None:
    """Along each line, "a square of this size is in sight behind" runs on over white cells."""
    starting: dict[int, list[int]] = {}
    for corner, square in squares.items():
        for at in range(corner, corner + side * across, across):
            starting.setdefault(at, []).append(square)
    lines: dict[int, list[int]] = {}
    for at in starting:
        lines.setdefault(at // across if along == 1 else at % along, []).append(at)
    add = formula.clauses.append
    for starts in lines.values():
        seen = 0
        for at in range(min(starts) + side * along, max(starts) + 1, along):
            earlier, seen = seen, formula.variable()
            if earlier:
                add((-earlier, shaded[at - along], seen))
            for square in starting.get(at - side * along, ()):
                add((-square, seen))
            for square in starting.get(at, ()):
                add((-square, -seen))
