"""A genre is a small record of parts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from printer.core.chart import Chart
from printer.core.grid import Grid, Size
from printer.core.idea import Panel, Reason
from printer.core.step import Clash
from printer.genres.notation import Notation
from printer.ink.pen import Pen
from printer.solving.composer import Brief, Scope
from printer.solving.logic import Logic
from printer.solving.proof import Formula
from printer.solving.tutor import Tutor


@dataclass(frozen=True, eq=False)
class Genre:
    name: str
    other_names: tuple[str, ...]
    notation: Notation

    # Three witnesses that share no logic.
    clashes: Callable[[Chart, Grid], Iterator[Clash]]
    encode: Callable[[Chart], Formula]
    logic: Callable[[Chart], Logic]
    techniques: Mapping[str, int]
    """Each technique's id and level, easiest first."""
    tutor: Callable[[Chart], Tutor]

    compose: Callable[[Brief], Chart | None]
    blemishes: Callable[[Chart, Grid], float]
    scope: Scope
    usual_size: Size

    draw: Callable[[Pen, Chart, Grid | None], None]
    describe: Callable[[Chart], dict[str, object]]
    """The givens, as values for the genre's `givens` sentence."""

    alterations: Mapping[str, str]
    """For each given, what a setter might change it to, the gentlest first. The last takes a clue away."""

    drawn: Callable[[Chart, Grid], Grid]
    """What the solver draws of an answer, with a space for every other cell."""
    flips: tuple[Mapping[str, str], Mapping[str, str]] = ({}, {})
    """What a mark becomes in a flip about the diagonal, and about the upright."""
    is_its_answer: bool = False
    """Whether two charts with one answer are one puzzle."""
    summary: Callable[[Reason], Panel | None] = lambda _: None
    """A reason in a single panel, where that is clearer than any of its own."""
    obvious: tuple[str, ...] = ()
    """The techniques that nobody needs a hint to see."""
    plain_names: Mapping[str, str] | None = None
    """What a special case is called on an easy chart."""
    signs: Mapping[str, str] | None = None
    """The marks that stand in a sentence as little drawings, each with its name in `typesetting/signs.py`."""
