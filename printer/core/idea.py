"""Ideas: what a person sees at once, in panels of one picture and one sentence. They are in no language yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from printer.core.bits import union
from printer.core.grid import Cell
from printer.core.highlights import Highlights

Mark = tuple[Cell, str]


class Streak(NamedTuple):
    """Numbered moves in a row that have one name."""

    tag: str
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Panel:
    kind: str
    """Names its sentence. Empty where the runs say it all."""
    basis: int
    """The cells that it rests on, as bits. Its picture shows them all."""
    shown: Highlights
    facts: Mapping[str, object] = field(default_factory=dict)
    """What the sentence mentions, by name."""
    written: tuple[Mark, ...] = ()
    """The marks that its idea has made so far."""
    tried: tuple[Mark, ...] = ()
    """Those that are only supposed."""
    runs: tuple[Streak, ...] = ()


class Reason(NamedTuple):
    """Why some marks are forced. With no marks, it is why a position is hopeless."""

    technique: str
    marks: tuple[Mark, ...]
    panels: tuple[Panel, ...]
    ending: str = ""
    """The kind of the panel that draws the conclusion. Empty if its last panel does that itself."""
    tag: str = ""
    """The short name of a move that is easy enough to follow another with no panel of its own."""
    is_pattern: bool = False
    """Whether its name is enough once it has been explained, though it has no tag."""
    opening: str = ""
    """Names the advice that finds this move, and all like it, in a blank grid."""
    is_note: bool = False
    """Whether it only crosses out what a mark plainly bars. Such moves are shaded, and not numbered."""

    @property
    def basis(self) -> int:
        return union(panel.basis for panel in self.panels)


class Idea(NamedTuple):
    reason: Reason
    follows: tuple[Reason, ...]
    panels: tuple[Panel, ...]

    @property
    def following_marks(self) -> list[Mark]:
        return [mark for move in self.follows for mark in move.marks]

    @property
    def all_marks(self) -> list[Mark]:
        return [*self.reason.marks, *self.following_marks]
