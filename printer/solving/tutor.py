"""What a genre must tell the teacher about one chart: its reasons, each as panels that a reader can check."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from printer.core.chart import EASY
from printer.core.grid import Cell
from printer.core.idea import Mark, Panel, Reason
from printer.core.step import Step
from printer.solving.logic import Logic, Marks


class Choices(NamedTuple):
    """What is left for one cell."""

    marks: str
    panels: tuple[Panel, ...] = ()
    """Why the other marks fail, for those that do not fail at a glance."""
    basis: int = 0
    """The cells that show the rest."""


class Tutor(ABC):
    widest_panel = 7
    """In cells. Easy moves that would spread further go in another."""

    def __init__(self, logic: Logic) -> None:
        self.logic, self.board = logic, logic.board

    @abstractmethod
    def easy(self, marks: Marks, among: int) -> Iterator[Reason]:
        """The moves that may follow another with only their name, where they mark one of these cells."""

    @abstractmethod
    def reasons(self, marks: Marks, among: int) -> Iterator[Reason]:
        """The harder ones that need no supposing."""

    @abstractmethod
    def clash(self, marks: Marks, among: int) -> Reason | None:
        """The plainest sign, at one of these cells, that the marks cannot all be right."""

    def choices(self, marks: Marks, cell: Cell) -> Choices:
        return Choices(self.logic.alphabet, basis=self.board.bit(cell))

    def pattern_name(self, supposed: Mark, chain: Sequence[Reason], clash: Reason) -> str:
        """A genre may name its commonest suppositions."""
        return "trial"

    def worked(self, marks: Marks, step: Step) -> Reason | None:
        """The reason that a lesson on this step draws, if it needs no supposing."""
        cell = self.board.bit(step.cell)
        found = [
            each for each in (*self.easy(marks, cell), *self.reasons(marks, cell)) if step.cell in dict(each.marks)
        ]
        return next((each for each in found if each.technique == step.technique), None)

    def shape_at(self, answer: Marks, cell: Cell) -> int:
        """The cells of the whole shape that this mark is part of."""
        return self.board.bit(cell)

    def advance(self, marks: Marks) -> Marks:
        """Every mark that `easy` gives at once."""
        return self.logic.advance(marks, EASY)

    def settled(self, marks: Marks) -> Marks:
        while (advanced := self.advance(marks)) != marks:
            marks = advanced
        return marks

    def placed(self, marks: Marks, new: Iterable[Mark]) -> Marks:
        for cell, mark in new:
            marks = self.logic.place(marks, cell, mark)
        return marks

    def cells_of(self, marks: Iterable[Mark]) -> int:
        return self.board.of(cell for cell, _ in marks)
