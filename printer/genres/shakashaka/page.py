"""A half-done Shakashaka as a solver reads it: which sides are closed, and which triangles fit."""

from collections.abc import Iterator
from typing import NamedTuple

from printer.core.grid import CLOCKWISE, UNMARKED, Cell, Direction, Grid, size_of
from printer.core.step import Cause, Step
from printer.genres.shakashaka.triangles import DOT, NUMBERS, TRIANGLES, TURNS, WALL, WHITE_CORNER, WHITE_SIDES


def opposite(direction: Direction) -> Direction:
    return -direction[0], -direction[1]


class Edge(NamedTuple):
    """A triangle's white side."""

    source: Cell
    triangle: str
    side: Direction

    @property
    def faced(self) -> Cell:
        return self.source.toward(self.side)

    @property
    def partner(self) -> str:
        return TURNS[self.triangle][self.side][0]

    @property
    def diagonal(self) -> Cell:
        return self.source.toward(TURNS[self.triangle][self.side][1])

    def step(self, technique: str, cell: Cell, mark: str, *others: Cell, **facts: object) -> Step:
        facts |= {
            "source": self.source,
            "triangle": self.triangle,
            "partner": self.partner,
            "faced": self.faced,
        }
        return Step(technique, cell, mark, (self.source, *others), ((self.source, self.side),), facts)


class Position(dict[Cell, str]):
    """What each cell shows. Beyond the frame all is wall."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._size = grid, size_of(grid)
        self.supposed: tuple[Cell, ...] = ()

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, Cell) and self._size.holds(cell)

    def __missing__(self, cell: Cell) -> str:
        # A step looks at few cells, however large the grid is.
        shown = self[cell] = self._grid[cell.row - 1][cell.col - 1] if self._size.holds(cell) else WALL
        return shown

    def marked(self, cell: Cell, mark: str) -> "Position":
        other = Position(self._grid)
        other.update(self)
        other[cell], other.supposed = mark, (cell,)
        return other

    def closed(self, cell: Cell, side: Direction) -> bool:
        """Whether this side meets the frame, a black cell or a triangle's black side."""
        beyond = self[cell.toward(side)]
        return opposite(side) not in WHITE_SIDES[beyond] if beyond in TRIANGLES else beyond not in (DOT, UNMARKED)

    def closed_sides(self, cell: Cell) -> list[Direction]:
        return [side for side in CLOCKWISE if self.closed(cell, side)]

    def facing(self, cell: Cell) -> list[Edge]:
        return [
            Edge(other, self[other], opposite(side))
            for side in CLOCKWISE
            if self[other := cell.toward(side)] in TRIANGLES and not self.closed(cell, side)
        ]

    def fits(self, cell: Cell, triangle: str) -> bool:
        if self[cell] != UNMARKED:
            return self[cell] == triangle
        if any(self.closed(cell, side) for side in WHITE_SIDES[triangle]):
            return False
        return all(edge.partner == triangle for edge in self.facing(cell))

    def misfit(self, cell: Cell, triangle: str) -> Cause:
        """Why a triangle cannot go here. If the page shows no reason, it must have been crossed off."""
        if self[cell] != UNMARKED:
            kind = "dot" if self[cell] == DOT else "taken" if self[cell] in TRIANGLES else "black"
            return Cause(kind if cell in self else "frame", cell)
        if side := next((side for side in WHITE_SIDES[triangle] if self.closed(cell, side)), None):
            return Cause("closed", cell, triangle, sides=(side,))
        if rival := next((edge.source for edge in self.facing(cell) if edge.partner != triangle), None):
            return Cause("rival", cell, triangle, rival)
        met = next((clue for clue in self.clues_beside(cell) if self.lacks(clue) <= 0), None)
        return Cause("met", cell, triangle, met) if met else Cause("crossed-off", cell, triangle)

    def limits(self, cell: Cell) -> Iterator[Cause]:
        """What cuts down a free cell's choices at a glance."""
        if clue := self.wanting(cell):
            yield Cause("needed", cell, other=clue)
        if met := next((clue for clue in self.clues_beside(cell) if self.lacks(clue) <= 0), None):
            yield Cause("met", cell, other=met)
        yield from (Cause("faced", cell, other=edge.source) for edge in self.facing(cell))
        if closed := self.closed_sides(cell):
            yield Cause("sides", cell, sides=tuple(closed))

    def no_way_on(self, edge: Edge, *, may_stay_white: bool = True) -> tuple[Cause, Cause]:
        """Why a slope cannot turn at this white side, and why it cannot run on."""
        turning, running = self.misfit(edge.faced, edge.partner), self.misfit(edge.diagonal, edge.triangle)
        if running.kind == "crossed-off" and self[edge.faced] == UNMARKED:
            if clue := self.wanting(edge.faced):
                running = Cause("wanted", edge.faced, other=clue)
            elif not may_stay_white:
                running = Cause("no-dot", edge.faced)
        return turning, running

    def fitting(self, cell: Cell) -> list[str]:
        return [triangle for triangle in TRIANGLES if self.fits(cell, triangle)]

    def lacks(self, clue: Cell) -> int:
        return int(self[clue]) - sum(self[other] in TRIANGLES for other in clue.neighbours())

    def clues_beside(self, cell: Cell) -> list[Cell]:
        return [other for other in cell.neighbours() if self[other] in NUMBERS]

    def wanting(self, cell: Cell) -> Cell | None:
        """A number beside this free cell that needs all its free neighbours."""
        for clue in self.clues_beside(cell):
            if self.lacks(clue) >= sum(self[other] == UNMARKED for other in clue.neighbours()):
                return clue
        return None

    def dead_end(self, cell: Cell, triangle: str) -> Edge | None:
        """A white side of this triangle that could neither turn nor run on."""
        for edge in self.cannot_turn(cell, triangle):
            white = self[edge.faced] == DOT or (self[edge.faced] == UNMARKED and not self.wanting(edge.faced))
            if not (white and self.fits(edge.diagonal, triangle)):
                return edge
        return None

    def cannot_turn(self, cell: Cell, triangle: str) -> list[Edge]:
        edges = (Edge(cell, triangle, side) for side in WHITE_SIDES[triangle])
        return [edge for edge in edges if not self.fits(edge.faced, edge.partner)]

    def corners(self, cell: Cell) -> Iterator[tuple[str, Cell, list[Cell], list[Cell]]]:
        """For each corner: the triangle that leaves it white, the grid point, and of the three other
        cells there, those with a white right angle and those that cannot have one."""
        for triangle, (down, right) in WHITE_CORNER.items():
            around = {(down, 0): (-down, right), (0, right): (down, -right), (down, right): (-down, -right)}
            white, spoilt = [], []
            for offset, corner in around.items():
                shown = self[other := cell.toward(offset)]
                if shown == DOT or WHITE_CORNER.get(shown) == corner:
                    white.append(other)
                elif shown != UNMARKED:
                    spoilt.append(other)
            yield triangle, cell.toward((max(down, 0), max(right, 0))), sorted(white), spoilt
