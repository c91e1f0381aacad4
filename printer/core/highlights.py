"""What a teaching picture points out."""

from collections.abc import Sequence
from dataclasses import dataclass

from printer.core.grid import Cell, Direction


@dataclass(frozen=True)
class Highlights:
    decided: Sequence[Cell] = ()
    tried: Sequence[Cell] = ()
    fresh: Sequence[Cell] = ()
    """A batch of new marks, which gets one dashed line round it."""
    evidence: Sequence[Cell] = ()
    sides: Sequence[tuple[Cell, Direction]] = ()
    point: Cell | None = None
    clashes: Sequence[Cell] = ()
    chain: Sequence[Cell] = ()
    inside: bool = False
    """Whether boxes keep inside their cells, as they must on a grid with borders."""
