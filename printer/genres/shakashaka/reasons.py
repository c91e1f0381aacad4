"""Why a Shakashaka move is forced: each technique, read off the page one cell at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from printer.core.chart import EASY
from printer.core.grid import UNMARKED, Cell
from printer.core.step import Attempt, Clash, Step
from printer.genres.shakashaka.page import Edge, Position, opposite
from printer.genres.shakashaka.triangles import (
    DOT,
    TRIANGLES,
    TURNS,
    WHITE_CORNER,
    WHITE_SIDES,
)


def _number(page: Position, clue: Cell) -> dict[str, object]:
    return {"clue": clue, "number": int(page[clue])}


def _limits(page: Position, cell: Cell) -> dict[str, object]:
    """Why only some triangles fit."""
    return {"causes": tuple(cause for cause in page.limits(cell) if cause.kind in ("faced", "sides"))}


def _walled_in(page: Position, cell: Cell) -> Iterator[Step]:
    closed = page.closed_sides(cell)
    if all(first in closed or second in closed for first, second in WHITE_SIDES.values()):
        yield Step("walled-in", cell, DOT, sides=((cell, closed[0]),), facts={"closed": closed})


def _zero(page: Position, cell: Cell) -> Iterator[Step]:
    for clue in page.clues_beside(cell):
        if page[clue] == "0":
            yield Step("zero", cell, DOT, (clue,), facts=_number(page, clue))


def _number_met(page: Position, cell: Cell) -> Iterator[Step]:
    for clue in page.clues_beside(cell):
        if page[clue] != "0" and page.lacks(clue) <= 0:
            yield Step("number-met", cell, DOT, (clue,), facts=_number(page, clue))


def _number_needs(page: Position, cell: Cell) -> Iterator[Step]:
    if (clue := page.wanting(cell)) and len(fitting := page.fitting(cell)) == 1:
        facing = page.facing(cell)
        facts = {"closed": page.closed_sides(cell), "source": facing[0].source if facing else None}
        yield Step("number-needs", cell, fitting[0], (clue,), facts=facts | _number(page, clue))


def _completes_diamond(page: Position, cell: Cell, triangle: str) -> Step | None:
    down, right = WHITE_CORNER[triangle]
    others = {cell.toward(side): partner for side, (partner, _) in TURNS[triangle].items()}
    others[cell.toward((down, right))] = next(t for t, at in WHITE_CORNER.items() if at == (-down, -right))
    closed = page.closed_sides(cell)
    if closed and all(page[other] == shown for other, shown in others.items()):
        edge = next(edge for edge in page.facing(cell) if edge.diagonal == cell.toward(closed[0]))
        facts = {"closed": closed[:1], "source": edge.source, "cause": page.misfit(edge.diagonal, edge.triangle)}
        return Step("last-corner", cell, triangle, tuple(sorted(others)), ((cell, closed[0]),), facts)
    return None


def _matching_edge(page: Position, cell: Cell) -> Iterator[Step]:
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
            cause = page.misfit(edge.diagonal, edge.triangle)
            yield edge.step("matching-edge", cell, edge.partner, diagonal=diagonal, clue=None, cause=cause)
        elif clue := page.wanting(cell):
            yield edge.step("matching-edge", cell, edge.partner, clue, **_number(page, clue))


def _slopes_into(page: Position, cell: Cell) -> Iterator[tuple[Edge, bool]]:
    """White sides that face a dot and so run on to this cell, and whether the slope is long already."""
    for triangle, sides in TURNS.items():
        for side, (_, onward) in sides.items():
            source = cell.toward(opposite(onward))
            if page[source] == triangle and page[source.toward(side)] == DOT:
                yield Edge(source, triangle, side), page[source.toward(opposite(onward))] == triangle


def _continues(page: Position, cell: Cell) -> Iterator[Step]:
    return (edge.step("continues", cell, edge.triangle) for edge, long in _slopes_into(page, cell) if not long)


def _long_side(page: Position, cell: Cell) -> Iterator[Step]:
    return (edge.step("long-side", cell, edge.triangle) for edge, long in _slopes_into(page, cell) if long)


def slopes(page: Position, cell: Cell) -> Iterator[Step]:
    yield from _continues(page, cell)
    yield from _long_side(page, cell)


def black_corner(page: Position, cell: Cell) -> Iterator[Step]:
    for barred, point, white, spoilt in page.corners(cell):
        down, right = WHITE_CORNER[barred]
        black = cell.toward((down, right))
        pointing = next(triangle for triangle, corner in WHITE_CORNER.items() if corner == (-down, -right))
        is_hugged = spoilt == [black] and [page[each] for each in white] == [DOT, DOT]
        if is_hugged and page[black] not in TRIANGLES and page.fits(cell, pointing):
            yield Step(
                "black-corner", cell, pointing, tuple(white), facts={"white": white, "triangle": barred}, point=point
            )


def _square_corner(page: Position, cell: Cell) -> Iterator[Step]:
    fitting, clue = page.fitting(cell), page.wanting(cell)
    for triangle, point, white, spoilt in page.corners(cell):
        facts: dict[str, object] = {"white": white, "spoilt": spoilt, "triangle": triangle}
        if len(white) == 3 and triangle not in fitting:
            facts["cause"] = page.misfit(cell, triangle)
            yield Step("square-corner", cell, DOT, tuple(white), facts=facts, point=point)
        elif len(white) == 3 and clue:
            facts |= _number(page, clue)
            yield Step("square-corner", cell, triangle, (*white, clue), facts=facts, point=point)
        elif len(white) == 2 and spoilt and len(left := [t for t in fitting if t != triangle]) == 1:
            yield Step("square-corner", cell, left[0], tuple(white), facts=facts | _limits(page, cell), point=point)


def _stuck(page: Position, edge: Edge) -> Clash:
    return Clash("dead-end", (edge.faced, edge.source), causes=page.no_way_on(edge))


def _dead_ends(page: Position, cell: Cell) -> tuple[list[str], tuple[Attempt, ...]]:
    """The fitting triangles that have room, and an attempt for each that has none."""
    ends = {triangle: page.dead_end(cell, triangle) for triangle in page.fitting(cell)}
    attempts = tuple(Attempt(cell, t, (), (), _stuck(page, edge)) for t, edge in ends.items() if edge)
    return [triangle for triangle, edge in ends.items() if not edge], attempts


def _no_room(page: Position, cell: Cell) -> Iterator[Step]:
    roomy, attempts = _dead_ends(page, cell)
    if attempts and not roomy:
        yield Step("no-room", cell, DOT, facts=_limits(page, cell), attempts=attempts)


def _only_room(page: Position, cell: Cell) -> Iterator[Step]:
    roomy, attempts = _dead_ends(page, cell)
    if len(roomy) != 1:
        return
    if clue := page.wanting(cell):
        yield Step(
            "only-room", cell, roomy[0], (clue,), facts=_number(page, clue) | _limits(page, cell), attempts=attempts
        )
    for _, point, white, spoilt in page.corners(cell):
        if len(white) == 2 and spoilt:
            facts = {"clue": None, "white": white} | _limits(page, cell)
            yield Step("only-room", cell, roomy[0], tuple(white), facts=facts, point=point, attempts=attempts)


def _must_turn(page: Position, cell: Cell) -> Iterator[Step]:
    for edge in page.facing(cell):
        ahead = edge.diagonal
        if page[ahead] != UNMARKED or not page.fits(cell, edge.partner) or not page.fits(ahead, edge.triangle):
            continue
        if end := page.dead_end(ahead, edge.triangle):
            attempt = Attempt(
                cell,
                DOT,
                ((ahead, edge.triangle),),
                (),
                _stuck(page, end),
                (edge.step("continues", ahead, edge.triangle),),
            )
            yield replace(edge.step("must-turn", cell, edge.partner, diagonal=ahead), attempts=(attempt,))


def _one_too_many(page: Position, cell: Cell) -> Iterator[Step]:
    roomy, attempts = _dead_ends(page, cell)
    last = [clue for clue in page.clues_beside(cell) if page.lacks(clue) == 1]
    blamed = []
    for triangle in roomy:
        running = [edge for edge in page.cannot_turn(cell, triangle) if page[edge.diagonal] == UNMARKED]
        pairs = [(edge, clue) for edge in running for clue in last if edge.diagonal in clue.neighbours()]
        if not pairs:
            return
        edge, clue = pairs[0]
        blamed.append(clue)
        chain, cause = ((edge.diagonal, triangle),), page.misfit(edge.faced, edge.partner)
        attempts += (Attempt(cell, triangle, chain, (), Clash("too-many", (clue,)), cause=cause),)
    if blamed:
        evidence = tuple(dict.fromkeys(blamed))
        yield Step(
            "one-too-many", cell, DOT, evidence, facts=_number(page, blamed[0]) | _limits(page, cell), attempts=attempts
        )


_Technique = Callable[[Position, Cell], Iterator[Step]]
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


def name_moves(page: Position, cells: Sequence[Cell], level: int) -> Iterator[Step]:
    for technique in _EASY if level == EASY else _MEDIUM:
        for cell in cells:
            for step in technique(page, cell):
                # Both ways of ruling out an L have a special case that a solver sees at a glance.
                yield next(black_corner(page, cell), step) if step.point else step


def blocked_corners(page: Position, cells: Sequence[Cell]) -> Iterator[Step]:
    for cell in cells:
        for triangle, sides in WHITE_SIDES.items():
            if closed := [side for side in sides if page.closed(cell, side)]:
                facts = {"closed": closed[:1], "fitting": page.fitting(cell)}
                yield Step("blocked-corner", cell, None, (), ((cell, closed[0]),), facts, rules_out=triangle)
