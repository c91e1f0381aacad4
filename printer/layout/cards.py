"""A picture with its words, kept together on one page."""

from collections.abc import Callable, Sequence
from functools import partial

from printer.documents.kit import Kit
from printer.ink.display import Stamps, rectangle
from printer.layout.boxes import Box, decoration, overlay, stack
from printer.layout.figures import Figure, extent, figure_box, fitting_cell
from printer.layout.pager import Pager

Paragraphs = Callable[[float], list[Box]]
"""Given a width: a heading, then the words."""


def tagged_heading(kit: Kit, words: str, tag: str, width: float, kind: str | float = "subheading") -> Box:
    """A heading with a grade in a small frame, beside it if there is room."""
    setter = kit.setter
    heading = setter.heading(words, width, 3, kind).spaced(0)
    if not tag:
        return heading
    pad, weight = 0.45 * setter.size("small"), kit.style.weights.line
    wide = setter.width(tag, "small", True) + 2 * pad
    text = setter.text(tag, wide, "small", bold=True)
    frame = decoration(0, [Stamps(rectangle(weight, 0, wide, text.height), line=weight)])
    label = overlay([(0, 0, frame), (pad + weight, 0, text)])
    start = setter.width(words, kind, True) + 2 * pad
    if start + wide + 2 * weight <= width:
        box = overlay([(0, 0, heading), (start, max(0, (heading.height - text.height) / 2), label)])
    else:
        box = stack([heading, label.spaced(2)])
    box.keep = True
    return box


def _cell(kit: Kit, figure: Figure, width: float, height: float, largest: float) -> float:
    """As large as the place allows; but never under the floor, even if the words must then run on overleaf."""
    least = kit.style.cells["least"]
    cell = min(largest, fitting_cell(kit.setter, figure, width, max(height, 1)))
    if cell < least and fitting_cell(kit.setter, figure, width) < least:
        raise kit.too_large(figure.size)
    return max(cell, least)


def picture_above(kit: Kit, figure: Figure, words: Paragraphs, width: float, height: float, largest: float) -> Box:
    heading, *rest = words(width)
    room = height - stack([heading, *rest]).height - 2 * kit.setter.gap
    picture = figure_box(kit.setter, figure, _cell(kit, figure, width, room, largest))
    return stack([heading, picture.spaced(0.4 * kit.setter.gap), *rest])


def _words_alone(kit: Kit, text: str, width: float) -> list[Box]:
    return [stack([]), kit.setter.text(text, width)]


def card(kit: Kit, pager: Pager, figure: Figure, words: Paragraphs, attempts: Sequence[tuple[Figure, str]] = ()) -> Box:
    """The picture beside its words where the page is wide enough, else above them; attempts go small, below."""
    setter, width, largest = kit.setter, pager.width, kit.style.cells["picture"]
    if kit.style.large_print or width < 280:
        main = picture_above(kit, figure, words, width, pager.height, largest)
        tries = [
            picture_above(kit, attempt, partial(_words_alone, kit, text), width, pager.height, 0.8 * largest)
            for attempt, text in attempts
        ]
        return stack([main, *(box.spaced(2 * setter.gap) for box in tries)]).spaced(3 * setter.gap)
    column = min(0.44 * width, 5 * largest + 32)
    picture = figure_box(setter, figure, _cell(kit, figure, column, pager.height, largest))
    left = column + 1.8 * setter.gap
    beside = width - left > 280
    tries = [_attempt(kit, attempt, text, width - left if beside else width) for attempt, text in attempts]
    text = stack([*words(width - left), *tries * beside])
    main = overlay([(left, 0.9 * setter.gap, text), (0, 0, picture)])
    return stack([main, *tries * (not beside)]).spaced(2.2 * setter.gap)


def _attempt(kit: Kit, figure: Figure, text: str, width: float) -> Box:
    setter = kit.setter
    cell = _cell(kit, figure, 0.52 * width, 1e6, 0.85 * kit.style.cells["picture"])
    left = extent(setter, figure, cell)[0] + setter.gap
    words = setter.text(text, width - left, setter.size("body") * 0.92)
    return overlay([(0, 0, figure_box(setter, figure, cell)), (left, 1.6 * setter.gap, words)], setter.gap)
