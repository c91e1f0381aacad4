"""What a genre must tell the solver about one chart."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Self

from printer.core.bits import Board, in_several, union
from printer.core.grid import UNMARKED, Cell, Grid
from printer.core.step import Attempt, Cause, Clash, Step

Marks = tuple[int, ...]
"""For each of the genre's marks, the cells where it is written."""

Options = tuple[int, ...]
"""For each of the genre's marks, the cells where it is still possible."""


class Logic(ABC):
    alphabet: str
    """The genre's marks, in the order of `Marks` and `Options`."""
    filler: str = "."
    """What an answer shows in a cell that takes no mark."""
    board: Board
    playable: int
    start: Marks

    @abstractmethod
    def advance(self, marks: Marks, level: int) -> Marks:
        """Add every mark that this level's techniques give at once, from the page as it stands."""

    @abstractmethod
    def steps(self, marks: Marks, level: int, among: int = -1) -> Iterator[Step]:
        """The moves of `advance` among these cells, named and with their evidence, easiest first."""

    @abstractmethod
    def sweep(self, options: Options) -> tuple[Options, int]:
        """One round of pencil eliminations, and the cells where a rule is now broken."""

    @abstractmethod
    def blame(self, options: Options, cell: Cell) -> Clash | None:
        """Name the rule that a sweep of `options` finds broken at this cell. None if it only runs out of marks."""

    @abstractmethod
    def objection(self, options: Options, cell: Cell, mark: str) -> Clash:
        """For a mark that a sweep of `options` rules out, the rule that it would break."""

    def limits(self, marks: Marks, cell: Cell) -> Iterator[Cause]:
        """Why `options` leaves this free cell fewer than all the marks."""
        return iter(())

    def trial_name(self, attempt: Attempt) -> str:
        """A genre may name its commonest refutations."""
        return "trial"

    def remarks(self, marks: Marks) -> Iterator[Step]:
        """Rule-outs that are worth a teaching picture but are never a step of their own."""
        return iter(())

    def options(self, marks: Marks) -> Options:
        """What a solver would see as possible at a glance."""
        free = self.unmarked(marks)
        return tuple(written | free for written in marks)

    def repeated(self, copies: int) -> Self | None:
        """A logic whose sweep works on many copies of the grid at once, if the genre allows it."""
        return None

    @classmethod
    def joined(cls, logics: Sequence[Self]) -> Self | None:
        """A logic that advances on all these charts of one size at once, if the genre allows it."""
        return None

    def step_for(self, marks: Marks, level: int, cell: Cell, mark: str | None) -> Step | None:
        return next((step for step in self.steps(marks, level, self.board.bit(cell)) if step.mark == mark), None)

    def unmarked(self, marks: Marks) -> int:
        return self.playable & ~union(marks)

    def read(self, grid: Grid) -> Marks:
        return tuple(
            self.board.where(grid, mark) & self.playable | given for mark, given in zip(self.alphabet, self.start)
        )

    def write(self, marks: Marks) -> Grid:
        return self.board.grid([(self.unmarked(marks), UNMARKED), *zip(marks, self.alphabet)], self.filler)

    def place(self, marks: Marks, cell: Cell, mark: str) -> Marks:
        bit = self.board.bit(cell)
        return tuple(cells | bit if name == mark else cells for cells, name in zip(marks, self.alphabet))


def decided(options: Options) -> Marks:
    """The cells that have one option left."""
    several = in_several(options)
    return tuple(cells & ~several for cells in options)


class Finding(NamedTuple):
    """One look at the grid that gives the same mark to some cells."""

    technique: str
    cells: int
    mark: str
    evidence: int
    facts: Mapping[str, object] = MappingProxyType({})


class FindingLogic(Logic):
    """For a genre whose techniques are quick enough to serve both grading and explaining."""

    @abstractmethod
    def findings(self, marks: Marks, level: int) -> Iterator[Finding]:
        """This level's findings, easiest first. They may cover cells that are marked already."""

    def advance(self, marks: Marks, level: int) -> Marks:
        found = dict.fromkeys(self.alphabet, 0)
        for finding in self.findings(marks, level):
            found[finding.mark] |= finding.cells
        free = self.unmarked(marks)
        return tuple(written | cells & free for written, cells in zip(marks, found.values()))

    def steps(self, marks: Marks, level: int, among: int = -1) -> Iterator[Step]:
        free = self.unmarked(marks) & among
        for technique, cells, mark, evidence, facts in self.findings(marks, level):
            for cell in self.board.cells(cells & free):
                others = self.board.cells(evidence & ~self.board.bit(cell))
                yield Step(technique, cell, mark, others, facts=dict(facts))
