"""What can be proved from part of a grid and the rules alone. It shares no code with the solvers or the tutors."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from pysat.formula import IDPool
from pysat.solvers import Minisat22

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
WHITE_SIDES = {".": "NESW", "Q": "ES", "E": "SW", "Z": "NE", "C": "NW", "#": ""}
ROUND_A_POINT = (((-1, 0), "WS"), ((0, 0), "NW"), ((0, -1), "EN"), ((-1, -1), "SE"))
"""Clockwise: each cell, and the two of its sides that meet there. White along a side is 45 degrees of white."""


def beside(cell):
    return [(cell[0] + down, cell[1] + right) for down, right in SIDES]


def is_square_cornered(four):
    ring = "".join(
        "w" if side in WHITE_SIDES[mark] else " " for mark, (_, sides) in zip(four, ROUND_A_POINT) for side in sides
    )
    start = ring.find(" ")
    return start < 0 or all(len(run) in (2, 4) for run in (ring[start:] + ring[:start]).split())


BAD_POINTS = [four for four in product(WHITE_SIDES, repeat=4) if not is_square_cornered(four)]


def exactly(literals, count):
    too_many = ([-each for each in some] for some in combinations(literals, count + 1))
    return [*too_many, *map(list, combinations(literals, max(0, len(literals) - count + 1)))]


class Onlooker:
    """Sees the cells in `view`. What lies beyond may be anything."""

    def __init__(self, chart, view):
        self.chart, self.view, self.ids = chart, set(view), IDPool()
        self.givens = {(r, c): given for r, row in enumerate(chart.givens, 1) for c, given in enumerate(row, 1)}
        self.solver = Minisat22(bootstrap_with=getattr(self, chart.genre)())

    def holds(self, cell, mark):
        if self.chart.genre == "shakashaka":
            return self.ids.id((tuple(cell), mark))
        return self.ids.id(tuple(cell)) * (-1 if mark == "." else 1)

    def rules_out(self, marks, literal):
        seen = [self.holds(cell, mark) for cell, mark in marks.items() if cell in self.view and mark != "?"]
        return not self.solver.solve([*seen, literal])

    def proves(self, marks, cell, mark):
        return cell in self.view and self.rules_out(marks, -self.holds(cell, mark))

    def shakashaka(self):
        """Every corner of the white is a right angle, or no corner at all."""
        rows, cols = self.chart.size
        points = {(r + down, c + right) for r, c in self.view for down in (0, 1) for right in (0, 1)}
        fours = [[(r + down, c + right) for (down, right), _ in ROUND_A_POINT] for r, c in points]
        may_be = {}
        for cell in {cell for four in fours for cell in four}:
            is_frame = not (1 <= cell[0] <= rows and 1 <= cell[1] <= cols)
            is_black = is_frame or (cell in self.view and self.givens[cell] != ".")
            may_be[cell] = "#" if is_black else ".QEZC" if cell in self.view else ".QEZC#"
            yield from exactly([self.holds(cell, mark) for mark in may_be[cell]], 1)
            yield from ([-self.holds(cell, mark)] for mark in WHITE_SIDES if mark not in may_be[cell])
            triangles, any_triangle = [self.holds(cell, mark) for mark in "QEZC"], self.holds(cell, "triangle")
            yield from ([-any_triangle, *triangles], *([-each, any_triangle] for each in triangles))
        # Two slopes this close would make a band half a diamond wide, whose ends no cell could close.
        for cell, (way, pairs) in product(self.view, {(1, 0): ("EZ", "QC"), (0, 1): ("ZE", "QC")}.items()):
            if (other := (cell[0] + way[0], cell[1] + way[1])) in self.view:
                yield from ([-self.holds(cell, one), -self.holds(other, two)] for one, two in pairs)
        # A rectangle is upright or tilted, so white that lies along a wall has no slope.
        for cell, (way, side) in product(self.view, zip(SIDES, "SWNE")):
            other, dot = (cell[0] + way[0], cell[1] + way[1]), self.holds(cell, ".")
            upright = self.holds(cell, "upright")
            for mark, white in WHITE_SIDES.items():
                met = [-dot, -self.holds(other, mark)]
                if side not in white:
                    yield [*met, upright]
                else:
                    yield [*met, -upright, *[self.holds(other, "upright")] * (mark == ".")]
        for four in fours:
            ids = [{mark: -self.holds(cell, mark) for mark in may_be[cell]} for cell in four]
            for a, b, c, d in BAD_POINTS:
                if a in ids[0] and b in ids[1] and c in ids[2] and d in ids[3]:
                    yield [ids[0][a], ids[1][b], ids[2][c], ids[3][d]]
        for cell in self.view:
            if self.givens[cell].isdigit():
                yield from exactly([self.holds(each, "triangle") for each in beside(cell)], int(self.givens[cell]))

    def rukkuea(self):
        names, clauses = squares_and_sightlines(*self.chart.size)
        self.ids = IDPool()
        for name in names:
            self.ids.id(name)
        yield from clauses
        for cell in self.view:
            if self.givens[cell].isdigit():
                cross = [self.ids.id(each) for each in (cell, *beside(cell)) if each in self.givens]
                yield from exactly(cross, int(self.givens[cell]))

    def putteria(self):
        """A chamber's size is known only if all of it is in view."""
        chamber = dict(zip(self.givens, self.chart.chambers))
        sizes, seen = Counter(chamber.values()), Counter(chamber[cell] for cell in self.view)
        for name in seen:
            cells = [self.ids.id(cell) for cell in self.view if chamber[cell] == name]
            yield from exactly(cells, 1) if seen[name] == sizes[name] else ([-a, -b] for a, b in combinations(cells, 2))
        for one, other in combinations(self.view, 2):
            names, in_line = (chamber[one], chamber[other]), one[0] == other[0] or one[1] == other[1]
            are_equal = all(seen[name] == sizes[name] == sizes[names[0]] for name in names)
            if other in beside(one) or (in_line and are_equal):
                yield [-self.ids.id(one), -self.ids.id(other)]


def squares_in(rows, cols):
    """Each by its top row, left column and side."""
    every = product(range(1, rows + 1), range(1, cols + 1), range(1, min(rows, cols) + 1))
    return {
        (top, left, side): set(product(range(top, top + side), range(left, left + side)))
        for top, left, side in every
        if top + side - 1 <= rows and left + side - 1 <= cols
    }


@cache
def squares_and_sightlines(rows, cols):
    cells, squares = list(product(range(1, rows + 1), range(1, cols + 1))), squares_in(rows, cols)
    ids = {name: number for number, name in enumerate([*cells, *squares], 1)}
    clauses = [[-ids[cell], *(ids[name] for name, own in squares.items() if cell in own)] for cell in cells]
    for name, own in squares.items():
        fence = {other for cell in own for other in beside(cell) if other in ids} - own
        clauses += [[-ids[name], ids[cell]] for cell in own] + [[-ids[name], -ids[cell]] for cell in fence]
    for one, other in combinations(squares, 2):
        for axis in (0, 1) if one[2] == other[2] and not squares[one] & squares[other] else ():
            first, last = sorted((one[1 - axis], other[1 - axis]))
            for line in {cell[axis] for cell in squares[one]} & {cell[axis] for cell in squares[other]}:
                between = ((line, at)[:: 1 - 2 * axis] for at in range(first + one[2], last))
                clauses.append([-ids[one], -ids[other], *(ids[cell] for cell in between)])
    return list(ids), clauses
