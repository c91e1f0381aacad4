"""Steps and clashes: what grades, hints, walkthroughs and teaching pictures are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from printer.core.chart import HARD
from printer.core.grid import Cell, Direction


@dataclass(frozen=True, slots=True)
class Clash:
    """A broken rule, and the cells that show it."""

    rule: str
    cells: tuple[Cell, ...]
    misfits: tuple["Misfit", ...] = ()
    """Where the fault is that no shape fits a cell, why none does."""
    causes: tuple["Cause", ...] = ()
    """Where the fault is that some ways on are all barred, what bars each."""
    point: Cell | None = field(default=None, compare=False)
    """A grid point that shows it: the top-left corner of this cell."""

    @property
    def shown_at(self) -> tuple[Cell, ...]:
        """Where a picture marks it. With a point or causes, the words name its other cells."""
        return self.cells[: 1 if self.point or self.causes else None]


class Cause(NamedTuple):
    """Why a cell cannot take some mark."""

    kind: str
    cell: Cell
    mark: str = ""
    other: Cell | None = None
    sides: tuple[Direction, ...] = ()


class Misfit(NamedTuple):
    """The shapes of one size: each breaks at least one of these rules."""

    side: int
    or_larger: bool
    faults: tuple[Clash, ...]


class Elimination(NamedTuple):
    """Marks that a cell loses, and what any of them would bring about."""

    cell: Cell
    marks: str
    clash: Clash
    after: int
    """How many marks of the attempt's chain come before it."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """A mark tried in pencil, and what follows from it."""

    cell: Cell
    mark: str
    chain: tuple[tuple[Cell, str], ...]
    """The marks that it forces, in order."""
    narrowed: tuple[Cell, ...]
    """Cells that the chain needs, which lose some choices but keep more than one."""
    clash: Clash | None
    """How it ends; None for a case that stays open."""
    links: tuple["Step | None", ...] = ()
    """For each mark of the chain, the plain step that gives it; None where only eliminations do."""
    eliminations: tuple[Elimination, ...] = ()
    """In order, all that it rests on beyond what those steps say."""
    premises: tuple[tuple[Cell, str], ...] = ()
    """The unmarked cells that it speaks of, with the few marks that they could take before it began."""
    cause: Cause | None = None
    """Where the first mark of the chain is forced because another is barred, what bars that."""
    grounds: tuple[Cause, ...] = ()
    """Why the cell that is tried had so few choices."""

    @property
    def techniques(self) -> tuple[str, ...]:
        return tuple(link.technique if link else "" for link in self.links)


@dataclass(frozen=True, slots=True)
class Step:
    """One mark written, or one ruled out, with the reason."""

    technique: str
    cell: Cell
    mark: str | None
    evidence: tuple[Cell, ...] = ()
    sides: tuple[tuple[Cell, Direction], ...] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    """What the technique's sentence mentions, by name."""
    point: Cell | None = None
    """A grid point that matters: the top-left corner of this cell."""
    rules_out: str | None = None
    attempts: tuple[Attempt, ...] = ()
    misfits: tuple[Misfit, ...] = field(default=(), kw_only=True)
    level: int = 0
    """The easiest level of technique that could move when this step was taken."""

    @property
    def is_trial(self) -> bool:
        """One mark tried in pencil and refuted, whether or not its pattern has a name."""
        return self.level >= HARD and len(self.attempts) == 1 and self.attempts[0].cell == self.cell
