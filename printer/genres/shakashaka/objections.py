"""Why a sweep rules a mark out: the laws of `laws`, read for one cell, with the cells that show it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from printer.core.grid import CLOCKWISE, Cell
from printer.core.step import Attempt, Cause, Clash
from printer.genres.shakashaka.page import Edge, Position, opposite
from printer.genres.shakashaka.triangles import DOT, TRIANGLES, WHITE_CORNER, WHITE_SIDES

Choices = Callable[[Cell], set[str]]
"""The marks that a cell could still take. None for a wall."""

_WITH_WHITE_CORNER = {corner: triangle for triangle, corner in WHITE_CORNER.items()}


def objections(choices: Choices, numbers: Mapping[Cell, int], page: Position, cell: Cell, mark: str) -> Iterator[Clash]:
    """Each rule that this mark would break, the plainest first. `page` shows the cells that have one choice."""

    def supposed(other: Cell) -> set[str]:
        return {mark} if other == cell else choices(other)

    yield from _miscounts(supposed, numbers, cell, mark)
    yield from _sharp_points(supposed, cell, mark)
    yield from _bends(supposed, cell)
    yield from (
        clash if page[cell] == mark else _whatever_the_mark(clash, cell)
        for clash in _dead_ends(supposed, page.marked(cell, mark), cell)
    )


def _whatever_the_mark(clash: Clash, cell: Cell) -> Clash:
    """So that marks which bar a slope in the same way are crossed off together."""
    causes = (
        Cause("in-the-way", cell) if cause.cell == cell and cause.kind in ("dot", "taken") else cause
        for cause in clash.causes
    )
    return replace(clash, causes=tuple(causes))


def _miscounts(choices: Choices, numbers: Mapping[Cell, int], cell: Cell, mark: str) -> Iterator[Clash]:
    for clue in cell.neighbours():
        if clue in numbers:
            beside = [marks for marks in map(choices, clue.neighbours()) if marks - {DOT}]
            if mark != DOT and sum(DOT not in marks for marks in beside) > numbers[clue]:
                yield Clash("too-many", (clue,))
            if mark == DOT and len(beside) < numbers[clue]:
                yield Clash("too-few", (clue,))


def _sharp_points(choices: Choices, cell: Cell, mark: str) -> Iterator[Clash]:
    for side in CLOCKWISE if mark != DOT else ():
        marks = choices(other := cell.toward(side))
        faces_it = marks and all(each != DOT and opposite(side) in WHITE_SIDES[each] for each in marks)
        if faces_it and side not in WHITE_SIDES[mark]:
            yield Clash("sharp-point", (other, cell))


def _bends(choices: Choices, cell: Cell) -> Iterator[Clash]:
    for down, right in WHITE_CORNER.values():
        corners = {(0, 0): (down, right), (down, 0): (-down, right), (0, right): (down, -right)}
        corners[down, right] = -down, -right
        # For each of the four cells, whether its choices leave that corner white.
        white = {
            (other := cell.toward(offset)): {each in (DOT, _WITH_WHITE_CORNER[corner]) for each in choices(other)}
            for offset, corner in corners.items()
        }
        bend = [other for other, ways in white.items() if ways == {True}]
        if len(bend) == 3 and all(True not in ways for other, ways in white.items() if other not in bend):
            yield Clash("bend", tuple(sorted(bend)), point=max(white))


def _dead_ends(choices: Choices, page: Position, cell: Cell) -> Iterator[Clash]:
    around = [cell.toward((down, right)) for down in (0, -1, 1) for right in (0, -1, 1)]
    for source in around:
        for triangle in (each for each in TRIANGLES if choices(source) == {each}):
            for edge in (Edge(source, triangle, side) for side in WHITE_SIDES[triangle]):
                faced = choices(edge.faced)
                runs_on = DOT in faced and triangle in choices(edge.diagonal)
                if cell in (source, edge.faced, edge.diagonal) and edge.partner not in faced and not runs_on:
                    causes = page.no_way_on(edge, may_stay_white=DOT in faced) if faced else ()
                    yield Clash("dead-end", (edge.faced, source) if faced else (source,), causes=causes)


def trial_name(attempt: Attempt) -> str:
    """Refutations that a solver learns to see whole: they need no chain, or only the dot behind a black side."""
    others = {cell for cell, _ in attempt.chain} | set(attempt.narrowed)
    if not others:
        return "trial" if attempt.mark == DOT else "spoils-area"
    stuck = attempt.chain[-1][0] if attempt.chain else None
    if not attempt.clash or attempt.clash.rule in ("too-many", "too-few") or stuck not in attempt.clash.cells:
        return "trial"
    if len(others) == 1:
        return "strands-cell"
    behind = [attempt.cell.toward(opposite(side)) for side in WHITE_SIDES.get(attempt.mark, ())]
    is_shut_in = attempt.techniques[0] == "walled-in" and attempt.chain[0][0] in behind
    return "shuts-in" if len(others) == 2 and is_shut_in else "trial"
