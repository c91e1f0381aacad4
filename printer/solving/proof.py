"""The exact witness: ask a SAT solver for an answer, then for a different one."""

import signal
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from printer.core.grid import Grid, Size

CONFLICT_BUDGET = 40_000
"""Counted in conflicts, not seconds, so that every machine gives the same verdict."""

_BUDGETED_CLAUSES = 20_000


@dataclass
class Formula:
    """A chart as clauses. Each cell shows the mark of its true choice, or else its default."""

    size: Size
    defaults: list[str]
    variables: int = 0
    clauses: list[Sequence[int]] = field(default_factory=list)
    choices: list[tuple[int, int, str]] = field(default_factory=list)
    """Variable, position in reading order, mark."""
    complete: bool = True
    """False if the encoding left answers out to stay small: it can then prove only ambiguity."""

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def choice(self, position: int, mark: str) -> int:
        self.choices.append((self.variable(), position, mark))
        return self.variables

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        """Spelt out in full, which suits the handful of cells round a clue."""
        if count > len(literals):
            self.clauses.append(())
            return
        self.clauses += combinations([-literal for literal in literals], count + 1)
        self.clauses += combinations(literals, len(literals) - count + 1)

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= 8:
            self.clauses += combinations([-literal for literal in literals], 2)
            return
        # A ladder of "one came earlier" keeps a long list linear.
        earlier = literals[0]
        for literal in literals[1:]:
            so_far = self.variable()
            self.clauses += [(-earlier, -literal), (-earlier, so_far), (-literal, so_far)]
            earlier = so_far


class Search(NamedTuple):
    answers: list[Grid]
    """At most two."""
    exhaustive: bool
    """Whether it is proved that there are no others."""


def _solve(solver: Any) -> bool | None:
    import pysolvers

    try:
        outcome: bool | None = solver.solve_limited()
    except pysolvers.error:
        # python-sat catches Ctrl-C with a handler of its own, and leaves that installed, with the signal blocked.
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT) or signal.SIG_DFL)
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        raise KeyboardInterrupt from None
    return outcome


def search(formula: Formula) -> Search:
    from pysat.solvers import Minisat22

    if not all(formula.clauses):
        return Search([], formula.complete)
    # A conflict costs more in a large formula, so a large one gets fewer.
    budget = CONFLICT_BUDGET * _BUDGETED_CLAUSES // max(_BUDGETED_CLAUSES, len(formula.clauses))
    answers: list[Grid] = []
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        while len(answers) < 2:
            solver.conf_budget(budget)
            outcome = _solve(solver)
            if not outcome:
                return Search(answers, outcome is False and formula.complete)
            true = set(solver.get_model())
            cells = list(formula.defaults)
            for variable, position, mark in formula.choices:
                if variable in true:
                    cells[position] = mark
            answers.append(formula.size.grid(cells))
            solver.add_clause([-v if v in true else v for v, _, _ in formula.choices])
    return Search(answers, False)
