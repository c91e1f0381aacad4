"""A reason and the easy moves after it, as panels: the moves numbered, and each run of them named once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from printer.core.bits import union
from printer.core.highlights import Highlights
from printer.core.idea import Mark, Panel, Reason, Streak
from printer.solving.tutor import Tutor

_MOST_MOVES, _MOST_SUPPOSED = 9, 4
_MOST_RUNS = {"": 5, "reason": 2, "ending": 4}
"""So that no sentence passes 25 words: in a panel of their own, after a whole reason, or after its conclusion."""


def marks_of(moves: Iterable[Reason]) -> tuple[Mark, ...]:
    return tuple(mark for move in moves for mark in move.marks)


def _runs(moves: Iterable[Reason]) -> tuple[Streak, ...]:
    runs, done = [], 0
    for tag, alike in groupby(move.tag for move in moves if not move.is_note):
        runs.append(Streak(tag, done + 1, done := done + len(list(alike))))
    return tuple(runs)


def _opening(tutor: Tutor, reason: Reason) -> tuple[tuple[Panel, ...], Panel]:
    """The panels before its marks are made, and the one that makes them."""
    if not reason.ending:
        return reason.panels[:-1], reason.panels[-1]
    cells = [cell for cell, _ in reason.marks]
    facts = {**reason.panels[-1].facts, "mark": reason.marks[0][1]} if reason.panels else {"mark": reason.marks[0][1]}
    return reason.panels, Panel(reason.ending, tutor.board.of(cells), Highlights(boxed=cells), facts)


def _may_conclude(last: Panel, reason: Reason) -> bool:
    is_plain = reason.ending in ("so_not", "only_left") and not last.facts.get("strands")
    return is_plain and {*last.shown.boxed} <= {reason.marks[0][0]}


def staged(
    tutor: Tutor, reason: Reason, follows: Sequence[Reason], before: tuple[Mark, ...] | None = None
) -> list[Panel]:
    """Within a supposition, `before` has the marks so far, and all the new ones are in pencil too."""
    first, head = _opening(tutor, reason)
    if before is not None and reason.ending in ("so_not", "only_left"):
        head = replace(head, kind="still")
    panels = [replace(panel, tried=(*(before or ()), *panel.tried)) for panel in first]
    made, most = reason.marks, _MOST_MOVES if before is None else _MOST_SUPPOSED
    moves: list[Reason] = []

    def has_room_for(move: Reason) -> bool:
        runs = _runs([*moves, move])
        if head.shown.labels:
            return False
        if move.is_note or not (moves or head.kind):
            return True
        top_left, bottom_right = tutor.board.bounds(union(each.basis for each in (*moves, move)) | head.basis)
        is_compact = max(bottom_right.row - top_left.row, bottom_right.col - top_left.col) < tutor.widest_panel
        after = "" if not head.kind else "ending" if reason.ending else "reason"
        return is_compact and runs[-1].last <= most and len(runs) <= _MOST_RUNS[after]

    def close() -> None:
        nonlocal made
        made += marks_of(moves)
        numbered = enumerate((move for move in moves if not move.is_note), 1)
        labels = {cell: str(number) for number, move in numbered for cell, _ in move.marks}
        barred = [cell for move in moves if move.is_note for cell, _ in move.marks]
        shown = replace(head.shown, labels={**head.shown.labels, **labels}, striped=(*head.shown.striped, *barred))
        if not shown.ringed:
            counted = (cell for move in moves if not move.is_note for cell in move.panels[0].shown.ringed)
            shown = replace(shown, ringed=[cell for cell in dict.fromkeys(counted) if cell not in labels])
        # An older slope is hard to find among the new marks, so it has its arrow.
        arrows = {at: side for move in moves for at, side in move.panels[0].shown.arrows if at not in dict(made)}
        shown = replace(shown, arrows=list((arrows | dict(shown.arrows)).items()))
        written, tried = (made, head.tried) if before is None else ((), (*before, *made))
        basis = union(move.basis for move in moves) | head.basis
        panels.append(Panel(head.kind, basis, shown, head.facts, written, tried, _runs(moves)))

    for move in follows:
        if not has_room_for(move):
            close()
            head, moves = Panel("", 0, Highlights()), []
        moves.append(move)
    # A bare conclusion needs no picture of its own, unless the one before has its box elsewhere.
    if first and before is None and head.kind == reason.ending and not moves and _may_conclude(panels[-1], reason):
        last, (cell, mark) = panels.pop(), reason.marks[0]
        shown, facts = replace(last.shown, boxed=[cell]), {**last.facts, "concludes": mark}
        return [*panels, replace(last, basis=last.basis | head.basis, shown=shown, facts=facts)]
    close()
    return panels
