"""A guess followed to its end, cut down to what it needs, with a reason for each mark that is lost on the way."""

from itertools import pairwise
from typing import NamedTuple

from printer.core.bits import indexes, union
from printer.core.chart import EASY, MEDIUM
from printer.core.grid import Cell
from printer.core.step import Attempt, Cause, Clash, Elimination, Step
from printer.solving.logic import Logic, Options, decided
from printer.solving.lookahead import Guess, assume


class _Run(NamedTuple):
    states: list[Options]
    """From the guess on, a sweep apart. For a refutation, the last is the one whose sweep breaks a rule."""
    broken: int

    @property
    def lost(self) -> Options:
        return tuple(before ^ after for before, after in zip(self.states[0], self.states[-1]))


def _run(logic: Logic, start: Options, movable: Options, limit: int, goal: Guess | None) -> _Run | None:
    """Sweep until a rule breaks or the goal is reached, letting only the `movable` marks be lost."""
    states = [start]
    for _ in range(limit):
        narrowed, broken = logic.sweep(states[-1])
        if broken and goal is None:
            return _Run(states, broken)
        states.append(tuple(now | before & ~free for now, before, free in zip(narrowed, states[-1], movable)))
        if broken & union(movable):
            return None
        if goal is not None and decided(states[-1])[goal[1]] >> goal[0] & 1:
            return _Run(states, 0)
    return None


def _shortest(logic: Logic, options: Options, guess: Guess, depth: int, goal: Guess | None, *, finely: bool) -> _Run:
    """Do without one cell after another, the furthest first; then, `finely`, without single marks."""
    start, everything = assume(options, guess), (logic.board.all,) * len(options)
    if (best := _run(logic, start, everything, depth, goal)) is None:
        best = _run(logic, start, everything, depth, goal := None)  # This case breaks a rule before it gets there.
    assert best is not None, "only a guess that is known to lead somewhere is traced"
    limit, origin = min(depth, len(best.states) + 1 + bool(best.broken)), logic.board.cell(guess[0])
    far_first = sorted(
        logic.board.cells(union(best.lost)), key=lambda cell: -abs(cell.row - origin.row) - abs(cell.col - origin.col)
    )
    for bit in map(logic.board.bit, far_first):
        if union(lost := best.lost) & bit:
            best = _run(logic, start, tuple(cells & ~bit for cells in lost), limit, goal) or best
    for bit in map(logic.board.bit, far_first if finely else ()):
        for mark in range(len(options)):
            if (lost := best.lost)[mark] & bit and not union(decided(best.states[-1])) & bit:
                best = _run(logic, start, (*lost[:mark], lost[mark] ^ bit, *lost[mark + 1 :]), limit, goal) or best
    return best


def outline(logic: Logic, options: Options, guess: Guess, depth: int) -> Attempt:
    """Only the cells that a refutation touches: enough to tell how long it is."""
    run, board = _shortest(logic, options, guess, depth, None, finely=False), logic.board
    changed, last = union(run.lost), decided(run.states[-1])
    chain = tuple((cell, mark) for mark, cells in zip(logic.alphabet, last) for cell in board.cells(cells & changed))
    narrowed = board.cells(changed & ~union(last) & ~run.broken)
    return Attempt(board.cell(guess[0]), logic.alphabet[guess[1]], chain, narrowed, None)


def trace(logic: Logic, options: Options, guess: Guess, depth: int, goal: Guess | None = None) -> Attempt:
    """Follow a guess to its clash, or to `goal`."""
    states, broken = _shortest(logic, options, guess, depth, goal, finely=True)
    story = _Story(logic, states[0])
    for before, after in pairwise(states):
        for cell in logic.board.cells(union(one ^ other for one, other in zip(before, after))):
            story.narrow(before, cell, _marks_at(logic, after, cell))
    clash = story.end(states[-1], broken) if broken else None
    chain = dict(story.chain)
    narrowed = tuple(dict.fromkeys(each.cell for each in story.eliminations if each.cell not in chain))
    tried = logic.board.cell(guess[0]), logic.alphabet[guess[1]]
    spoken = [cell for each in story.eliminations for cell in (each.cell, *each.clash.cells)]
    forced = {cell for (cell, _), link in zip(story.chain, story.links) if link}
    choices = {cell: _marks_at(logic, options, cell) for cell in (tried[0], *spoken, *(clash.cells if clash else ()))}
    premises = tuple(
        (cell, marks)
        for cell, marks in choices.items()
        if 1 < len(marks) < len(options) and cell not in forced and not (goal and cell == tried[0])
    )
    grounds = tuple(logic.limits(decided(options), tried[0]))
    if choices[tried[0]] != _marks_at(logic, logic.options(decided(options)), tried[0]):
        grounds += (Cause("earlier", tried[0]),)
    links, eliminations = tuple(story.links), tuple(story.eliminations)
    return Attempt(*tried, tuple(story.chain), narrowed, clash, links, eliminations, premises, grounds=grounds)


def _marks_at(logic: Logic, options: Options, cell: Cell) -> str:
    return "".join(mark for mark, cells in zip(logic.alphabet, options) if cells & logic.board.bit(cell))


class _Story:
    def __init__(self, logic: Logic, start: Options) -> None:
        self._logic, self._marks = logic, decided(start)
        self.chain: list[tuple[Cell, str]] = []
        self.links: list[Step | None] = []
        self.eliminations: list[Elimination] = []

    def narrow(self, before: Options, cell: Cell, left: str) -> None:
        """A technique that gives the one mark left says why the others go."""
        logic, link = self._logic, None
        if len(left) == 1:
            link = logic.step_for(self._marks, EASY, cell, left) or logic.step_for(self._marks, MEDIUM, cell, left)
        lost: dict[Clash, str] = {}
        for mark in "" if link else _marks_at(logic, before, cell):
            if mark not in left:
                clash = logic.objection(before, cell, mark)
                lost[clash] = lost.get(clash, "") + mark
        self.eliminations += [Elimination(cell, marks, clash, len(self.chain)) for clash, marks in lost.items()]
        if len(left) == 1:
            self.chain.append((cell, left))
            self.links.append(link)
            self._marks = logic.place(self._marks, cell, left)

    def end(self, last: Options, broken: int) -> Clash:
        """The plainest of the clashes. A cell that loses every mark takes its last one, which then clashes."""
        logic = self._logic
        cells = [logic.board.cell(index) for index in indexes(broken)]
        if clash := next(filter(None, (logic.blame(last, cell) for cell in cells)), None):
            return clash
        cell = min(cells, key=lambda cell: len(_marks_at(logic, last, cell)))
        if len(marks := _marks_at(logic, last, cell)) > 1:
            self.narrow(last, cell, marks[-1])
        return logic.objection(last, cell, marks[-1])
