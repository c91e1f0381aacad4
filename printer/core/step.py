"""Steps and clashes: what grades, hints, walkthroughs and teaching pictures are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from printer.core.grid import Cell, Direction


@dataclass(frozen=True, slots=True)
class Clash:
    """A broken rule, and the cells that show it."""

    rule: str
    cells: tuple[Cell, ...]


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
    techniques: tuple[str, ...] = ()
    """For each mark of the chain, the technique that gives it; empty where only eliminations do."""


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
    level: int = 0
    """The easiest level of technique that could move when this step was taken."""
