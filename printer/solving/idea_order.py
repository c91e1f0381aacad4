"""A solution as ideas. The next is the one that gains most for least reading, near the last."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from printer.core.bits import union
from printer.core.chart import EASY, EXPERT, HARD
from printer.core.grid import PLAIN, Cell, Grid
from printer.core.highlights import Highlights
from printer.core.idea import Idea, Panel, Reason
from printer.solving.easy_marks import marks_of, staged
from printer.solving.logic import Marks
from printer.solving.lookahead import EXPERT_DEPTH, HARD_DEPTH
from printer.solving.suppositions import cost, promising, supposition
from printer.solving.tutor import Tutor

_NEAR, _WITHIN_REACH = 3, 8
"""In steps along sides: where the eye still is, and how far it looks before it searches a large grid."""
_MOST_FOLLOWING = 2
"""Panels of easy moves after a reason. Then a new idea starts, so that a reader can catch breath."""
_JUMP = 1.5
"""What it costs, in panels, to look far from the last mark."""
_WEIGHED, _SUPPOSED = 8, 3
"""How many reasons have their gain worked out, and how many suppositions are written out to find the shortest."""


def _distance(one: Cell, other: Cell) -> int:
    return abs(one.row - other.row) + abs(one.col - other.col)


def _from(last: Cell | None, reason: Reason) -> Reason:
    """With its marks in the order in which the eye would take them."""
    left, marks = list(reason.marks), []
    while left:
        marks.append(min(left, key=lambda mark: _distance(last or mark[0], mark[0])))
        left.remove(marks[-1])
        last = marks[-1][0]
    return reason._replace(marks=tuple(marks))


class Teacher:
    """`level` is the puzzle's grade: nothing harder is used than it needs."""

    def __init__(self, tutor: Tutor, answer: Grid, level: int, may_follow: Sequence[str]) -> None:
        self.tutor, self._answer, self._level, self._may_follow = tutor, answer, level, may_follow

    def ideas(self, marks: Marks) -> Iterator[Idea]:
        """Until every mark but the dots is made, or the techniques run out."""
        tutor, last = self.tutor, None
        wanted = tutor.logic.playable & ~tutor.board.where(self._answer, PLAIN)
        while wanted & tutor.logic.unmarked(marks) and (reason := self.next_reason(marks, last)):
            yield (idea := self.with_follows(marks, reason, wanted))
            marks, last = tutor.placed(marks, idea.all_marks), idea.all_marks[-1][0]

    def easy(self, marks: Marks, among: int) -> Iterator[Reason]:
        return (move for move in self.tutor.easy(marks, among) if move.technique in self._may_follow)

    def with_follows(self, marks: Marks, reason: Reason, wanted: int = -1) -> Idea:
        tutor, follows = self.tutor, list[Reason]()
        panels, now, last, tag = staged(tutor, reason, ()), tutor.placed(marks, reason.marks), reason.marks[-1][0], ""
        most = len(reason.panels) + _MOST_FOLLOWING
        while wanted & tutor.logic.unmarked(now):
            near = tutor.board.around(tutor.board.bit(last), _NEAR if tutor.widest_panel <= _WITHIN_REACH else 99)
            moves = [_from(last, move) for move in self.easy(now, near)]
            move = min(moves, key=lambda each: self._effort(now, last, tag, each), default=None)
            if not move or len(longer := staged(tutor, reason, [*follows, move])) > most:
                break
            follows.append(move)
            panels, now, last, tag = longer, tutor.placed(now, move.marks), move.marks[-1][0], move.tag
        return Idea(reason, tuple(follows), tuple(panels))

    def _effort(self, marks: Marks, last: Cell, tag: str, move: Reason) -> float:
        """A cell with few free ones round it goes early, or the eye would have to come back for it."""
        board, cell = self.tutor.board, move.marks[0][0]
        free_round = (board.around(board.bit(cell), 2) & self.tutor.logic.unmarked(marks)).bit_count()
        return _distance(last, cell) + (move.tag != tag) + 0.25 * free_round - 99 * move.is_note

    def next_reason(self, marks: Marks, last: Cell | None = None) -> Reason | None:
        board = self.tutor.board
        reaches = [board.around(board.bit(last), _WITHIN_REACH)] if last and board.size.area > 150 else []
        for among in (*reaches, *board.parts(self.tutor.logic.unmarked(marks))):
            if reason := self._plain(marks, last, among):
                return reason
        if self._level == EASY:
            return None
        for among in (*reaches, *board.parts(self.tutor.logic.unmarked(marks))):
            if reason := self._best(marks, last, self._suppositions(marks, last, among)):
                return reason
        return self._last_resort(marks)

    def _plain(self, marks: Marks, last: Cell | None, among: int) -> Reason | None:
        tutor = self.tutor
        moves = list(self.easy(marks, among))
        near = tutor.board.around(tutor.board.bit(last), _NEAR) if last else 0
        if self._level == EASY or (moves and (not last or any(tutor.cells_of(move.marks) & near for move in moves))):
            return self._best(marks, last, moves)
        # A harder move close by may be less trouble than an easy one far away, unless easy moves would give it too.
        beyond_easy = tutor.logic.unmarked(tutor.settled(marks))
        return self._best(marks, last, [*moves, *tutor.reasons(marks, beyond_easy & (near if moves else among))])

    def _best(self, marks: Marks, last: Cell | None, reasons: Iterable[Reason]) -> Reason | None:
        tutor = self.tutor

        def reading(reason: Reason) -> float:
            far = _distance(last or Cell(1, 1), reason.marks[0][0])
            return 1 + cost(reason) + 0.05 * far + _JUMP * (bool(last) and far > _NEAR)

        def worth(reason: Reason) -> float:
            if reason.tag:
                return -reading(reason)
            gain = (union(tutor.settled(tutor.placed(marks, reason.marks))) & ~anyway).bit_count()
            return float(gain**0.3 - 1) - reading(reason)

        anyway = union(tutor.settled(marks))
        return max(sorted((_from(last, each) for each in reasons), key=reading)[:_WEIGHED], key=worth, default=None)

    def _right(self, cell: Cell) -> str:
        return self._answer[cell.row - 1][cell.col - 1]

    def _suppositions(self, marks: Marks, last: Cell | None, among: int) -> list[Reason]:
        for sweeps, depth in ((HARD_DEPTH, 0), (EXPERT_DEPTH, 0), (EXPERT_DEPTH, 1)):
            if self._level < HARD and depth:
                break
            cells = promising(self.tutor, marks, among, sweeps)
            near = [cell for cell in cells[: 3 * _SUPPOSED] if last and _distance(last, cell) <= _NEAR]
            order = list(dict.fromkeys((*near[:2], *cells)))[: 3 * _SUPPOSED]
            found = (supposition(self.tutor, marks, cell, depth, self._right(cell)) for cell in order)
            if reasons := list(islice(filter(None, found), 1 if depth else _SUPPOSED)):
                return reasons
        return []

    def _last_resort(self, marks: Marks) -> Reason | None:
        """Where no cell soon shows its mark, any whose other marks can be followed to a clash; or else a bare claim."""
        tutor, free = self.tutor, self.tutor.logic.unmarked(marks)
        if self._level > EXPERT:
            return None
        cells = sorted(tutor.board.cells(free), key=lambda cell: len(tutor.choices(marks, cell).marks))
        for depth, count in ((0, 100), (1, 12)):
            found = (supposition(tutor, marks, cell, depth, self._right(cell)) for cell in cells[:count])
            if reason := min(islice(filter(None, found), _SUPPOSED), key=cost, default=None):
                return reason
        cell = (promising(tutor, marks, free, EXPERT_DEPTH) or cells)[0]
        basis, mark = tutor.board.around(tutor.board.bit(cell), 2), self._right(cell)
        return Reason("trial", ((cell, mark),), (Panel("too_long", basis, Highlights(boxed=[cell]), {"mark": mark}),))


def without_idle_notes(tutor: Tutor, ideas: Sequence[Idea]) -> list[Idea]:
    """An idea that makes only dots goes, unless a later one rests on them."""
    kept, needed = [], 0
    for idea in reversed(ideas):
        marks = marks_of([idea.reason, *idea.follows])
        if any(mark != PLAIN for _, mark in marks) or tutor.cells_of(marks) & needed:
            kept.append(idea)
            needed |= union(panel.basis for panel in idea.panels)
    return kept[::-1]
