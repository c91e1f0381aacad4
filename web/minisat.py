"""Stands in for `pysat.solvers` in a browser, since that package holds a solver that may not be passed on."""

from collections.abc import Iterable, Sequence
from typing import Self

from minisat_js import newSolver
from pyodide.ffi import to_js


class Minisat22:
    def __init__(self, bootstrap_with: Iterable[Sequence[int]]) -> None:
        self._solver = newSolver()
        self._add(bootstrap_with)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        del self._solver

    def _add(self, clauses: Iterable[Sequence[int]]) -> None:
        self._solver.add(to_js([literal for clause in clauses for literal in (*clause, 0)]))

    def add_clause(self, clause: Sequence[int]) -> None:
        self._add([clause])

    def conf_budget(self, conflicts: int) -> None:
        """This build counts no conflicts. Its memory bounds a search, and the page's Cancel ends one."""

    def solve_limited(self) -> bool | None:
        return self._solver.solve()

    def get_model(self) -> list[int]:
        return self._solver.model().to_py()
