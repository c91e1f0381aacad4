"""Slides for a 16:9 projector: the picture as tall as the screen, and its words beside it."""

from printer.core.errors import DoesNotFit
from printer.core.messages import Message
from printer.documents.tree import Deck, Legend, Slide
from printer.layout.boxes import Box, Group, Marker, Stack, Tag
from printer.layout.figures import FigureBox, fitting_cell, is_legible, too_large
from printer.layout.legends import legend
from printer.layout.pager import Page, Plan
from printer.layout.place import Place
from printer.layout.prose import passage
from printer.layout.text import Typesetter
from printer.layout.themes import Theme

_WIDTH, _HEIGHT, _MARGIN, _GUTTER = 960, 540, 26, 32
_WIDEST_PICTURE = 0.56


def lay_out_slides(deck: Deck, theme: Theme) -> Plan:
    place = Place(Typesetter(theme, deck.language), _WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN)
    plan = Plan(_WIDTH, _HEIGHT, [], deck.title, deck.language)
    for slide in deck.slides:
        plan.folios |= {slide.anchor: len(plan.pages) + 1} if slide.anchor else {}
        plan.pages += [Page([(_MARGIN, _MARGIN, box)]) for box in _screens(slide, place, is_first=not plan.pages)]
    return plan


def _words(slide: Slide, picture: FigureBox, place: Place, style: str) -> Box:
    boxes = [place.setter.text(picture.key, place.width)] if picture.key else []
    for each in slide.words:
        boxes += legend(each, place, "body") if isinstance(each, Legend) else passage(each, place, style)
    return Stack(boxes, (Tag("Caption"),), loose=True)


def _screens(slide: Slide, place: Place, *, is_first: bool) -> list[Box]:
    """Words that need more than one screen run on, beside the same picture."""
    setter, figure = place.setter, slide.figure
    cell = fitting_cell(setter, figure, _WIDEST_PICTURE * place.width, place.height)
    if not is_legible(setter, figure, cell, place.theme.cells["least"]):
        raise too_large(figure)
    picture = FigureBox(setter, figure, cell)
    # The words keep their place from slide to slide, whether or not a grid has labels.
    left = max(picture.width, place.height + setter.size("coordinate") / 2) + _GUTTER
    side, style = place.narrowed(place.width - left), "title" if is_first else "plain_heading"
    top = setter.heading(slide.heading, side.width, 1, style).height + 1.5 * place.gap
    words: Box | None = _words(slide, picture, side, "lead")
    if words and words.height > place.height - top:
        words = _words(slide, picture, side, "body")
    screens: list[Box] = []
    while words:
        heading = setter.heading(slide.heading, side.width, 1 if is_first and not screens else 2, style)
        halves = (words, None) if words.height <= place.height - top else words.split(place.height - top, True)
        if not halves:
            raise DoesNotFit(Message("slide_too_full"))
        parts: list[tuple[float, float, Box]] = [
            (0, 0, Marker("", 1, "" if screens else slide.heading)),
            (left, 0, heading),
        ]
        parts += [
            (left - _GUTTER - picture.width, (place.height - picture.height) / 2, picture),
            (left, top, halves[0]),
        ]
        screens.append(Group(parts, 0, (Tag("Sect"),)))
        words = halves[1]
    return screens
