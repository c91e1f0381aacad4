"""Suppositions as strips: suppose a mark, follow it in whole moves, and end at a clash that can be seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from printer.core.grid import Cell
from printer.core.highlights import Highlights
from printer.core.idea import Mark, Panel, Reason
from printer.solving.easy_marks import marks_of, staged
from printer.solving.logic import Marks
from printer.solving.lookahead import EXPERT_DEPTH, HARD_DEPTH, refuted
from printer.solving.tutor import Tutor

_LONGEST_CHAIN = 40
_NEAR = 3
"""A supposition is followed only this far from the marks that it has made."""
_MOST_INNER_TRIES = 2


class _Trail(NamedTuple):
    chain: list[Reason]
    clash: Reason | None


def cost(reason: Reason) -> float:
    """The reading that it takes, in panels."""
    return sum(1 + 0.15 * len(panel.shown.labels) + 0.02 * panel.basis.bit_count() for panel in reason.panels)


def _follow(tutor: Tutor, marks: Marks, supposed: Mark, depth: int, goal: Mark | None = None) -> _Trail | None:
    """The easiest moves first, as far as a clash or the goal. `depth` is how many more suppositions may nest."""
    board, now, chain = tutor.board, tutor.placed(marks, [supposed]), list[Reason]()
    changed = newest = board.bit(supposed[0])
    while len(chain) < _LONGEST_CHAIN:
        if goal in marks_of(chain):
            return _Trail(chain, None)
        if clash := tutor.clash(now, board.around(newest, _NEAR)):
            return _Trail(chain, clash)
        near = board.all if tutor.widest_panel > max(board.size) else board.around(changed, _NEAR)
        moves = [move for move in tutor.easy(now, near) if move.basis & changed]
        if not moves:
            harder = [move for move in tutor.reasons(now, near) if move.basis & changed]
            harder = harder or list(_inner(tutor, now, near, depth))
            moves = sorted(harder, key=cost)[:3]
        if not moves:
            return None
        newest = 0
        for move in moves:
            if (cells := tutor.cells_of(move.marks)) & ~newest == cells:
                chain.append(move)
                now, newest = tutor.placed(now, move.marks), newest | cells
        changed |= newest
    return None


def _inner(tutor: Tutor, marks: Marks, among: int, depth: int) -> Iterator[Reason]:
    for cell in promising(tutor, marks, among, EXPERT_DEPTH)[:_MOST_INNER_TRIES] if depth else ():
        if reason := supposition(tutor, marks, cell, depth - 1):
            yield reason
            return


def _needed(tutor: Tutor, chain: Sequence[Reason], wanted: int) -> list[Reason]:
    """The moves that these cells' marks come from, each with just the marks that are used."""
    kept = []
    for move in reversed(chain):
        if used := tuple(mark for mark in move.marks if tutor.board.bit(mark[0]) & wanted):
            kept.append(_only(move, used))
            wanted |= move.basis
    return kept[::-1]


def _only(move: Reason, marks: tuple[Mark, ...]) -> Reason:
    cells = {cell for cell, _ in move.marks} - {cell for cell, _ in marks}
    panels = (
        replace(panel, shown=replace(panel.shown, boxed=[each for each in panel.shown.boxed if each not in cells]))
        for panel in move.panels
    )
    return move._replace(marks=marks, panels=tuple(panels)) if cells else move


def _retold(
    tutor: Tutor, start: Marks, chain: Sequence[Reason], has_arrived: Callable[[Marks], bool]
) -> list[Reason] | None:
    """The same marks in the same order, each with the reason that it has now; None if one has lost its reason."""
    now, moves = start, []
    for old in chain:
        cells = tutor.cells_of(old.marks)
        found = (tutor.easy if old.tag else tutor.reasons)(now, cells)
        move = next((_only(each, old.marks) for each in found if {*old.marks} <= {*each.marks}), None)
        if move is None:
            return None
        moves.append(move)
        now = tutor.placed(now, move.marks)
    return moves if has_arrived(now) else None


def _shortest(tutor: Tutor, marks: Marks, supposed: Mark, trail: _Trail, goal: Mark | None = None) -> _Trail:
    """Without the moves that it can do without."""
    start, where = (
        tutor.placed(marks, [supposed]),
        trail.clash.basis if trail.clash else tutor.cells_of([goal or supposed]),
    )
    chain = _needed(tutor, trail.chain, where)

    def has_arrived(now: Marks) -> bool:
        if not trail.clash:
            return True
        clash = tutor.clash(now, where)
        return clash is not None and len(clash.panels) <= len(trail.clash.panels)

    if any(panel.kind == "suppose" for move in chain for panel in move.panels):
        return _Trail(chain, trail.clash)
    is_cut = False
    for dropped in reversed(chain if trail.clash else chain[:-1]):
        shorter = _retold(tutor, start, [move for move in chain if move.marks != dropped.marks], has_arrived)
        chain, is_cut = (chain, is_cut) if shorter is None else (shorter, True)
    return _Trail(
        chain, tutor.clash(tutor.placed(start, marks_of(chain)), where) if is_cut and trail.clash else trail.clash
    )


def _strip(tutor: Tutor, supposed: Mark, trail: _Trail, opening: str = "suppose") -> list[Panel]:
    panels: list[Panel] = []
    groups: list[list[Reason]] = [[Reason("", (supposed,), (), opening)]]
    for move in trail.chain:
        if move.tag:
            groups[-1].append(move)
        else:
            groups.append([move])
    before: tuple[Mark, ...] = ()
    for reason, *follows in groups:
        panels += staged(tutor, reason, follows, before)
        before += marks_of([reason, *follows])
    panels += [replace(panel, tried=(*before, *panel.tried)) for panel in (trail.clash.panels if trail.clash else ())]
    boxed = [supposed[0]]
    for at, panel in enumerate(panels):
        if panel.shown.boxed and list(panel.shown.boxed) != boxed and not (panel.runs or panel.facts.get("strands")):
            panels[at] = replace(panel, facts={**panel.facts, "moves_on": True})
        boxed = list(panel.shown.boxed) or boxed
    return panels


def promising(tutor: Tutor, marks: Marks, among: int, sweeps: int = HARD_DEPTH) -> list[Cell]:
    """The cells where every mark but one soon breaks a rule, the quickest first."""
    logic, options = tutor.logic, tutor.logic.options(marks)
    broken, work = refuted(logic, options, sweeps, among & logic.unmarked(marks)), {}
    for index in {index for index, _ in broken}:
        open_marks = [mark for mark, cells in enumerate(options) if cells >> index & 1]
        if sum((index, mark) not in broken for mark in open_marks) <= 1:
            work[index] = sum(broken.get((index, mark), 0) for mark in open_marks)
    return [tutor.board.cell(index) for index in sorted(work, key=lambda index: (work[index], index))]


def supposition(tutor: Tutor, marks: Marks, cell: Cell, depth: int = 0, right: str = "") -> Reason | None:
    """Every choice for a cell but one, each followed to its clash. Giving the `right` one saves trying it."""
    choices, trails, left = tutor.choices(marks, cell), dict[Mark, _Trail](), right
    for mark in choices.marks.replace(right, ""):
        if not left and mark == choices.marks[-1]:
            left = mark
        elif trail := _follow(tutor, marks, (cell, mark), depth):
            trails[cell, mark] = trail
        elif left:
            return None
        else:
            left = mark
    if not trails:
        return None
    trails = {supposed: _shortest(tutor, marks, supposed, trail) for supposed, trail in trails.items()}
    panels = [*choices.panels, *(panel for each in trails.items() for panel in _strip(tutor, *each))]
    panels[0] = replace(panels[0], basis=panels[0].basis | choices.basis)
    (supposed, (chain, clash)), *others = trails.items()
    name = "trial" if others or not clash else tutor.pattern_name(supposed, chain, clash)
    return Reason(name, ((cell, left),), tuple(panels), "so_not" if len(tutor.logic.alphabet) == 2 else "only_left")


def either_way(tutor: Tutor, marks: Marks, pivot: Cell, choices: str, goal: Mark) -> Reason | None:
    """Each of the pivot's choices, followed until it gives the goal or clashes."""
    panels = [
        Panel("choices", tutor.board.around(tutor.board.bit(pivot)), Highlights(boxed=[pivot]), {"marks": choices})
    ]
    for mark in choices:
        if not (trail := _follow(tutor, marks, (pivot, mark), 0, goal)):
            return None
        panels += _strip(tutor, (pivot, mark), _shortest(tutor, marks, (pivot, mark), trail, goal))
    return Reason("cases", (goal,), tuple(panels), "either_way")
