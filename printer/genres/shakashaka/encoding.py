"""Shakashaka as clauses: the side law, the corner law and the numbers.

Side law: the cell that a white side faces holds the turning partner, or it is white and the
diagonal cell repeats the triangle. Corner law: at a grid point, three white right angles force
the fourth, where the white corner of a triangle counts as one. The side law already gives such a corner
a right angle on each hand, so it is enough to state that law for the cell across from it, and for three dots.
"""

from itertools import combinations

from printer.core.chart import Chart
from printer.genres.shakashaka.triangles import DOT, NUMBERS, TRIANGLES, TURNS, WALL
from printer.solving.proof import Formula


def encode(chart: Chart) -> Formula:
    cols = chart.size.cols
    width = cols + 1
    page = WALL * (width + 1) + WALL.join(chart.givens) + WALL * (width + 1)
    formula = Formula(chart.size, [DOT if given == DOT else WALL for given in "".join(chart.givens)])
    clauses = formula.clauses
    white = [at for at, given in enumerate(page) if given == DOT]
    turns = {
        triangle: [(dr * width + dc, partner, on[0] * width + on[1]) for (dr, dc), (partner, on) in sides.items()]
        for triangle, sides in TURNS.items()
    }

    # A triangle that would open onto a wall gets no variable; 0 stands for "false" in these tables.
    holds = {mark: [0] * len(page) for mark in DOT + TRIANGLES}
    dot = holds[DOT]
    for at in white:
        dot[at] = formula.variable()
        marks = [dot[at]]
        for triangle, (first, second) in turns.items():
            if page[at + first[0]] == DOT == page[at + second[0]]:
                holds[triangle][at] = formula.choice((at // width - 1) * cols + at % width - 1, triangle)
                marks.append(formula.variables)
        clauses.append(marks)
        clauses += combinations([-mark for mark in marks], 2)

    for triangle, sides in turns.items():
        same = holds[triangle]
        for side, partner, onward in sides:
            for at in white:
                if here := same[at]:
                    turned, repeats = holds[partner][at + side], same[at + onward]
                    ending = [-here, turned] if turned else [-here]
                    clauses += ([*ending, dot[at + side]], [*ending, repeats]) if repeats else (ending,)

    for at in range(width + 1, len(page) - 2 * width - 1):
        if at % width in (0, cols):
            continue
        # Clockwise round the point: each cell's dot, and its triangle with a white corner there.
        ne, se, sw = at + 1, at + width + 1, at + width
        dots, corners = (
            (dot[at], dot[ne], dot[se], dot[sw]),
            (holds["Q"][at], holds["E"][ne], holds["C"][se], holds["Z"][sw]),
        )
        for own in range(4):
            right_angle = (dots[own], corners[own]) if corners[own] else (dots[own],) if dots[own] else ()
            if across := corners[own - 2]:
                clauses.append((-across, *right_angle))
            if (one := dots[own - 1]) and (two := dots[own - 2]) and (three := dots[own - 3]):
                clauses.append((-one, -two, -three, *right_angle))

    for at, given in enumerate(page):
        if given in NUMBERS:
            formula.exactly(int(given), [-dot[at + side] for side in (-width, 1, width, -1) if dot[at + side]])
    return formula
