"""Why a Shakashaka move is forced: each technique, read off the page one cell at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from printer.core.chart import EASY
from printer.core.grid import CLOCKWISE, UNMARKED, Cell, Direction
from printer.core.step import Attempt, Clash, Step
from printer.genres.shakashaka.triangles import (
    DOT,
    NUMBERS,
    TRIANGLES,
    TURNS,
    WALL,
    WHITE_CORNER,
    WHITE_SIDES,
)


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


class Page(dict[Cell, str]):
    """What each cell shows. Beyond the frame all is wall."""

    def __missing__(self, cell: Cell) -> str:
        return WALL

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


def _number(page: Page, clue: Cell) -> dict[str, object]:
    return {"clue": clue, "number": int(page[clue])}


def _walled_in(page: Page, cell: Cell) -> Iterator[Step]:
    closed = page.closed_sides(cell)
    if all(first in closed or second in closed for first, second in WHITE_SIDES.values()):
        yield Step("walled-in", cell, DOT, sides=((cell, closed[0]),), facts={"closed": closed})


def _zero(page: Page, cell: Cell) -> Iterator[Step]:
    for clue in page.clues_beside(cell):
        if page[clue] == "0":
            yield Step("zero", cell, DOT, (clue,), facts=_number(page, clue))


def _number_met(page: Page, cell: Cell) -> Iterator[Step]:
    for clue in page.clues_beside(cell):
        if page[clue] != "0" and page.lacks(clue) <= 0:
            yield Step("number-met", cell, DOT, (clue,), facts=_number(page, clue))


def _number_needs(page: Page, cell: Cell) -> Iterator[Step]:
    if (clue := page.wanting(cell)) and len(fitting := page.fitting(cell)) == 1:
        facing = page.facing(cell)
        facts = {"closed": page.closed_sides(cell), "source": facing[0].source if facing else None}
        yield Step("number-needs", cell, fitting[0], (clue,), facts=facts | _number(page, clue))


def _completes_diamond(page: Page, cell: Cell, triangle: str) -> Step | None:
    down, right = WHITE_CORNER[triangle]
    others = {cell.toward(side): partner for side, (partner, _) in TURNS[triangle].items()}
    others[cell.toward((down, right))] = next(t for t, at in WHITE_CORNER.items() if at == (-down, -right))
    closed = page.closed_sides(cell)
    if closed and all(page[other] == shown for other, shown in others.items()):
        return Step("last-corner", cell, triangle, tuple(sorted(others)), ((cell, closed[0]),), {"closed": closed[:1]})
    return None


def _matching_edge(page: Page, cell: Cell) -> Iterator[Step]:
    edges = page.facing(cell)
    for edge in edges:
        rivals = [other for other in edges if other.partner != edge.partner]
        if twins := [other.source for other in rivals if other.triangle == edge.triangle]:
            yield edge.step("inner-white", cell, DOT, twins[0], rival=twins[0], rival_partner=rivals[0].partner)
        elif rivals:
            yield edge.step("matching-edge", cell, DOT, rival=rivals[0].source, rival_partner=rivals[0].partner)
        elif not page.fits(cell, edge.partner):
            closed = [side for side in WHITE_SIDES[edge.partner] if page.closed(cell, side)]
            yield edge.step("matching-edge", cell, DOT, rival=None, closed=closed)
        elif last := _completes_diamond(page, cell, edge.partner):
            yield last
        elif not page.fits(edge.diagonal, edge.triangle):
            diagonal = edge.diagonal if edge.diagonal in page else None
            yield edge.step("matching-edge", cell, edge.partner, diagonal=diagonal, clue=None)
        elif clue := page.wanting(cell):
            yield edge.step("matching-edge", cell, edge.partner, clue, **_number(page, clue))


def _slopes_into(page: Page, cell: Cell) -> Iterator[tuple[Edge, bool]]:
    """White sides that face a dot and so run on to this cell, and whether the slope is long already."""
    for triangle, sides in TURNS.items():
        for side, (_, onward) in sides.items():
            source = cell.toward(opposite(onward))
            if page[source] == triangle and page[source.toward(side)] == DOT:
                yield Edge(source, triangle, side), page[source.toward(opposite(onward))] == triangle


def _continues(page: Page, cell: Cell) -> Iterator[Step]:
    return (edge.step("continues", cell, edge.triangle) for edge, long in _slopes_into(page, cell) if not long)


def _long_side(page: Page, cell: Cell) -> Iterator[Step]:
    return (edge.step("long-side", cell, edge.triangle) for edge, long in _slopes_into(page, cell) if long)


def _square_corner(page: Page, cell: Cell) -> Iterator[Step]:
    fitting, clue = page.fitting(cell), page.wanting(cell)
    for triangle, point, white, spoilt in page.corners(cell):
        facts: dict[str, object] = {"white": white, "spoilt": spoilt, "triangle": triangle}
        if len(white) == 3 and triangle not in fitting:
            yield Step("square-corner", cell, DOT, tuple(white), facts=facts, point=point)
        elif len(white) == 3 and clue:
            facts |= _number(page, clue)
            yield Step("square-corner", cell, triangle, (*white, clue), facts=facts, point=point)
        elif len(white) == 2 and spoilt and len(left := [t for t in fitting if t != triangle]) == 1:
            yield Step("square-corner", cell, left[0], tuple(white), facts=facts, point=point)


def _dead_ends(page: Page, cell: Cell) -> tuple[list[str], tuple[Attempt, ...]]:
    """The fitting triangles that have room, and an attempt for each that has none."""
    ends = {triangle: page.dead_end(cell, triangle) for triangle in page.fitting(cell)}
    attempts = tuple(Attempt(cell, t, (), (), Clash("dead-end", (edge.faced,))) for t, edge in ends.items() if edge)
    return [triangle for triangle, edge in ends.items() if not edge], attempts


def _no_room(page: Page, cell: Cell) -> Iterator[Step]:
    roomy, attempts = _dead_ends(page, cell)
    if attempts and not roomy:
        yield Step("no-room", cell, DOT, attempts=attempts)


def _only_room(page: Page, cell: Cell) -> Iterator[Step]:
    roomy, attempts = _dead_ends(page, cell)
    if len(roomy) != 1:
        return
    if clue := page.wanting(cell):
        yield Step("only-room", cell, roomy[0], (clue,), facts=_number(page, clue), attempts=attempts)
    for _, point, white, spoilt in page.corners(cell):
        if len(white) == 2 and spoilt:
            facts = {"clue": None, "white": white}
            yield Step("only-room", cell, roomy[0], tuple(white), facts=facts, point=point, attempts=attempts)


def _must_turn(page: Page, cell: Cell) -> Iterator[Step]:
    for edge in page.facing(cell):
        ahead = edge.diagonal
        if page[ahead] != UNMARKED or not page.fits(cell, edge.partner) or not page.fits(ahead, edge.triangle):
            continue
        if end := page.dead_end(ahead, edge.triangle):
            attempt = Attempt(cell, DOT, ((ahead, edge.triangle),), (), Clash("dead-end", (end.faced,)))
            yield replace(edge.step("must-turn", cell, edge.partner, diagonal=ahead), attempts=(attempt,))


def _one_too_many(page: Page, cell: Cell) -> Iterator[Step]:
    roomy, attempts = _dead_ends(page, cell)
    last = [clue for clue in page.clues_beside(cell) if page.lacks(clue) == 1]
    blamed = []
    for triangle in roomy:
        seconds = [edge.diagonal for edge in page.cannot_turn(cell, triangle) if page[edge.diagonal] == UNMARKED]
        pairs = [(second, clue) for second in seconds for clue in last if second in clue.neighbours()]
        if not pairs:
            return
        second, clue = pairs[0]
        blamed.append(clue)
        attempts += (Attempt(cell, triangle, ((second, triangle),), (), Clash("too-many", (clue,))),)
    if blamed:
        evidence = tuple(dict.fromkeys(blamed))
        yield Step("one-too-many", cell, DOT, evidence, facts=_number(page, blamed[0]), attempts=attempts)


_Technique = Callable[[Page, Cell], Iterator[Step]]
_EASY: tuple[_Technique, ...] = (_walled_in, _zero, _number_met, _number_needs, _matching_edge)
_MEDIUM: tuple[_Technique, ...] = (
    _continues,
    _square_corner,
    _no_room,
    _only_room,
    _must_turn,
    _one_too_many,
    _long_side,
)


def name_moves(page: Page, cells: Sequence[Cell], level: int) -> Iterator[Step]:
    for technique in _EASY if level == EASY else _MEDIUM:
        for cell in cells:
            yield from technique(page, cell)


def blocked_corners(page: Page, cells: Sequence[Cell]) -> Iterator[Step]:
    for cell in cells:
        for triangle, sides in WHITE_SIDES.items():
            if closed := [side for side in sides if page.closed(cell, side)]:
                facts = {"closed": closed[:1], "fitting": page.fitting(cell)}
                yield Step("blocked-corner", cell, None, (), ((cell, closed[0]),), facts, rules_out=triangle)
