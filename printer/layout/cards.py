"""Teaching pictures with their words: cards, panels and legends. A picture stays on one page with its words."""

from printer.documents.figures import Figure
from printer.documents.tree import Captioned, Card, Legend, Panels
from printer.layout.boxes import Box, Group, Marker, Stack, Tag, columns_of, in_rows, within
from printer.layout.figures import FigureBox, extent, fitting_cell, too_large
from printer.layout.place import Place

_NARROWEST_BESIDE = 280
"""The least width, in points, that holds a picture with words beside it."""
_PICTURE_SHARE = 0.44
_ATTEMPT_SHARE = 0.52
_ATTEMPT_SCALE = 0.85
_PANEL_CELL = 18
_NARROWEST_PANEL = 140
_MOST_PANELS = 3
_PANEL_GUTTER = 10
_SWATCH_SCALE = 0.76
_LEGEND_GUTTER = 14


def _heading(node: Card, place: Place, style: str) -> Box:
    """With its tag beside it if there is room."""
    setter = place.setter
    heading = setter.heading(node.heading, place.width, place.level, style).spaced(0)
    if not (wide := setter.width(node.tag, "tag")):
        return heading
    tag = setter.text(node.tag, wide + 1, "tag")
    start = setter.width(node.heading, style) + 0.9 * setter.size("tag")
    if start + wide + 1 > place.width:
        return Stack([heading, tag.spaced(2)]).kept()
    return Group([(0, 0, heading), (start, max(0, (heading.height - tag.height) * 0.6), tag)]).kept()


def _caption(words: list[Box]) -> Box:
    return Stack(words, (Tag("Caption"),), loose=True)


def _words(node: Card, place: Place) -> Box:
    return _caption([place.setter.text(each.text, place.width, each.style) for each in node.words])


def _picture(figure: Figure, place: Place, height: float, scale: float = 1) -> FigureBox:
    """As large as the place allows; but never under the floor, even if the words must then run on overleaf."""
    setter, cells = place.setter, place.theme.cells
    if fitting_cell(setter, figure, place.width) < cells["least"]:
        raise too_large(figure)
    cell = min(scale * cells["picture"], fitting_cell(setter, figure, place.width, max(height, 1)))
    return FigureBox(setter, figure, max(cell, cells["least"]))


def _picture_above(heading: Box, figure: Figure, words: Box, place: Place, scale: float = 1) -> list[Box]:
    room = place.height - Stack([heading, words]).height - 2 * place.gap
    return [heading, _picture(figure, place, room, scale).spaced(0.4 * place.gap), words]


def card(node: Card, place: Place) -> list[Box]:
    """The picture beside its words where the page is wide enough, else above them; attempts go small, below."""
    gap, tags, anchor = place.gap, (Tag("Sect"),), Marker(node.anchor)
    if not place.theme.columns or place.width < _NARROWEST_BESIDE:
        main = Stack(
            [anchor, *_picture_above(_heading(node, place, "card_heading"), node.figure, _words(node, place), place)]
        )
        tries = [
            Stack(
                _picture_above(Marker(), figure, _caption([place.setter.text(text, place.width)]), place, 0.8),
                (Tag("Div"),),
            )
            for figure, text in node.attempts
        ]
        return [Stack([main, *(box.spaced(2 * gap) for box in tries)], tags).spaced(3 * gap)]
    column = min(_PICTURE_SHARE * place.width, 5 * place.theme.cells["picture"] + 32)
    picture, left = _picture(node.figure, place.narrowed(column), place.height), column + 1.8 * gap
    side = place.narrowed(place.width - left)
    beside = side.width > _NARROWEST_BESIDE
    heading, attempts = (
        _heading(node, side, "card_heading"),
        [_attempt(each, side if beside else place) for each in node.attempts],
    )
    words = Stack([_words(node, side), *attempts * beside])
    top = 0.9 * gap
    row = Group([(left, top, heading), (0, 0, picture), (left, top + heading.height + gap, words)])
    return [Stack([anchor, row, *attempts * (not beside)], tags).spaced(2.2 * gap)]


def _attempt(node: Captioned, place: Place) -> Box:
    picture = _picture(node.figure, place.narrowed(_ATTEMPT_SHARE * place.width), place.height, _ATTEMPT_SCALE)
    left = picture.width + place.gap
    words = place.setter.text(node.caption, place.width - left, "aside", role="Caption")
    return Group([(0, 0, picture), (left, 1.6 * place.gap, words)], place.gap, (Tag("Div"),))


def panels(node: Panels, place: Place) -> list[Box]:
    needed = max(_NARROWEST_PANEL, extent(place.setter, node.cards[0].figure, _PANEL_CELL)[0]) + _PANEL_GUTTER
    count = max(1, min(_MOST_PANELS, int((place.width + _PANEL_GUTTER) / needed))) if place.theme.columns else 1
    room, pitch = columns_of(place.width, count, _PANEL_GUTTER)
    column, boxes = place.narrowed(room), list[Box]()
    for each in node.cards:
        heading, words = _heading(each, column, "minor_heading"), _words(each, column).spaced(0.3 * place.gap)
        boxes.append(
            Stack(_picture_above(heading, each.figure, words, column, 1 if count == 1 else 0.78), (Tag("Sect"),))
        )
    return in_rows(boxes, count, pitch, 1.8 * place.gap)


def legend(node: Legend, place: Place) -> list[Box]:
    setter, cells, count, tags = place.setter, place.theme.cells, 2 if place.is_wide else 1, (Tag("L"),)
    cell = max(1.1 * cells["least"], _SWATCH_SCALE * cells["picture"])
    (room, pitch), style, boxes = (
        columns_of(place.width, count, _LEGEND_GUTTER),
        "aside" if count > 1 else "body",
        list[Box](),
    )
    for figure in node.figures:
        swatch = FigureBox(setter, figure, cell)
        picture, indent = within((Tag("Lbl"),), swatch), swatch.width + 0.8 * place.gap
        above = indent > 0.36 * room and not place.theme.columns
        words = setter.text(figure.words, room if above else room - indent, style, role="LBody")
        left, top = (0, picture.height) if above else (indent, max(0, (picture.height - words.height) / 2))
        boxes.append(Group([(0, 0, picture), (left, top, words)], 0, (*tags, Tag("LI"))))
    return in_rows(boxes, count, pitch, 0.5 * place.gap)
