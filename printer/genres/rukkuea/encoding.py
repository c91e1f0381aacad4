"""Rukkuea as clauses: a variable for each place where a square could stand, and one for each line of sight."""

from itertools import product

from printer.core.chart import Chart
from printer.genres.rukkuea.marks import NUMBERS, SHADED, WHITE
from printer.solving.proof import Formula

_CLAUSE_BUDGET = 250_000
"""Only a large grid with hardly a clue passes this. Its larger squares are then left out."""

_Place = tuple[int, int]


def encode(chart: Chart, *, sightlines: bool = True) -> Formula:
    rows, cols = chart.size
    formula = Formula(chart.size, [WHITE] * chart.size.area)
    clauses = formula.clauses
    shaded = {place: formula.choice(at, SHADED) for at, place in enumerate(product(range(rows), range(cols)))}
    clues = {(r, c): int(chart.givens[r][c]) for r, c in shaded if chart.givens[r][c] in NUMBERS}
    for (r, c), number in clues.items():
        cross = ((r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        formula.exactly(number, [shaded[place] for place in cross if place in shaded])

    covering: dict[_Place, list[int]] = {place: [] for place in shaded}
    for side in range(1, min(rows, cols) + 1):
        corners = _places(rows, cols, side, clues)
        if len(clauses) + len(corners) * (side + 4) ** 2 > _CLAUSE_BUDGET:
            formula.complete = False
            break
        squares = {corner: formula.variable() for corner in corners}
        for (top, left), square in squares.items():
            down, across = range(top, top + side), range(left, left + side)
            for place in product(down, across):
                clauses.append((-square, shaded[place]))
                covering[place].append(square)
            fence = (*product((top - 1, top + side), across), *product(down, (left - 1, left + side)))
            clauses += [(-square, -shaded[place]) for place in fence if place in shaded]
        if sightlines and len(squares) > 1:
            _forbid_twins(formula, shaded, squares, side)
            _forbid_twins(formula, _flipped(shaded), _flipped(squares), side)
    clauses += [(-shaded[place], *squares_here) for place, squares_here in covering.items()]
    return formula


def _places(rows: int, cols: int, side: int, clues: dict[_Place, int]) -> list[_Place]:
    """Top-left corners at which the square would agree with every number that it covers."""
    corners, last = list(product(range(rows - side + 1), range(cols - side + 1))), side - 1
    for r, c in product(range(side), repeat=2) if clues else ():
        count = 1 + (r > 0) + (r < last) + (c > 0) + (c < last)
        if not (corners := [(top, left) for top, left in corners if clues.get((top + r, left + c), count) == count]):
            break
    return corners


def _flipped(table: dict[_Place, int]) -> dict[_Place, int]:
    return {(c, r): variable for (r, c), variable in table.items()}


def _forbid_twins(formula: Formula, shaded: dict[_Place, int], squares: dict[_Place, int], side: int) -> None:
    """Along each row, "a square of this size is in sight to the west" runs on over white cells."""
    lines: dict[int, dict[int, list[int]]] = {}
    for (top, left), square in squares.items():
        for row in range(top, top + side):
            lines.setdefault(row, {}).setdefault(left, []).append(square)
    add = formula.clauses.append
    for row, starting in lines.items():
        seen = 0
        for col in range(min(starting) + side, max(starting) + 1):
            earlier, seen = seen, formula.variable()
            if earlier:
                add((-earlier, shaded[row, col - 1], seen))
            for square in starting.get(col - side, ()):
                add((-square, seen))
            for square in starting.get(col, ()):
                add((-square, -seen))
