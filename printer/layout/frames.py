"""The frame that a page's ink keeps inside."""

from typing import NamedTuple

from printer.core.papers import paper_named
from printer.layout.themes import Theme

_CURVE = 9
"""Points beyond a vendor's inside margin, since a page curves into the binding."""
_SLACK = 2
_BOOKLET_MARGIN, _HALF_MARGIN, _LEAST_MARGIN = 0.7, 0.55, 18


class Frame(NamedTuple):
    """A page and its margins. Page numbers and running heads lie inside them too."""

    width: float
    height: float
    outer: float
    inner: float
    facing: bool = False
    """Whether pages face each other, as in a book."""
    bare: bool = False
    """Whether it goes without page numbers and running heads."""


def loose_frame(theme: Theme, paper: str, booklet: bool) -> Frame:
    """A booklet has two pages to a side."""
    width, height = paper_named(paper)
    if booklet:
        width, height = height / 2, width
    margin = theme.margin_on(width * (_BOOKLET_MARGIN if booklet else 1))
    return Frame(width, height, margin, margin)


def bound_frame(theme: Theme, trim: tuple[float, float], least_outer: float, least_inner: float) -> Frame:
    outer = max(least_outer + _SLACK, theme.margin_on(trim[0]))
    return Frame(*trim, outer, max(least_inner + _CURVE, outer), facing=True)


def half_frame(whole: Frame) -> Frame:
    margin = max(_LEAST_MARGIN, whole.outer * _HALF_MARGIN)
    return Frame(whole.width, whole.height / 2, margin, margin, bare=True)
