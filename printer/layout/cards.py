"""Teaching pictures with their words, side by side or one above the other.

Words that speak of a picture never stand on a page without it. Where they need more than a page, it is drawn again.
"""

from collections.abc import Sequence

from printer.core.errors import DoesNotFit
from printer.documents.figures import Figure
from printer.documents.tree import Card, Legend, Scene
from printer.layout.boxes import Box, Group, Marker, Stack, Tag
from printer.layout.figures import FigureBox, cell_for_labels, extent, fitting_cell, is_legible, too_large
from printer.layout.legends import legend
from printer.layout.pager import Pager
from printer.layout.place import Place
from printer.layout.prose import passage

_NARROWEST_WORDS = 17
"""In ems, for words beside a picture."""
_WIDEST_PICTURE = 0.5
_SMALLEST_BESIDE, _USUAL, _USUAL_COLUMN = 0.66, 0.87, 6
"""As multiples of the theme's cell for pictures."""
_SQUEEZES = (1, 0.94, 0.88)
"""A picture shrinks a little, if its row then fits at the foot of a page."""
_GUTTER = 1.8
"""In gaps."""
_TALLEST_PICTURE, _THREE_TO_A_PAGE = 0.68, 0.315
_SHRINKING = 0.78
"""How far a picture may shrink, so that its words share its page."""
_NARROWEST_PICTURE = 0.7
"""Of the column. It may shrink this far, if all its words then fit."""
_MAY_STAY_EMPTY = 0.32
_FEWEST_LINES = 2
_MOST_SYMBOLS_APART = 0.2
"""Of a page. A legend that is no taller may go overleaf without its picture."""


def add_card(node: Card, place: Place, pager: Pager) -> None:
    outside = pager.path
    pager.path += (Tag("Sect"),)
    pager.add(Marker(node.anchor))
    if beside := _beside(node.scenes[0].figure, place, node.roomy):
        cell, column = (place.squeeze * length for length in beside)
        _add_beside(node, max(cell, place.theme.cells["least"]), column, place, pager)
    else:
        for scene in node.scenes:
            _add_stacked(_head(node, place) if scene is node.scenes[0] else [], scene, place, pager)
    pager.path = outside


def _head(node: Card, place: Place) -> list[Box]:
    """The heading, with its tag beside it if there is room, and the lead."""
    setter, style = place.setter, "card_heading"
    heading = setter.heading(node.heading, place.width, place.level, style)
    if wide := setter.width(node.tag, "tag"):
        tag = setter.text(node.tag, wide + 1, "tag")
        start = setter.width(node.heading, style) + 0.9 * setter.size("tag")
        if start + wide + 1 > place.width:
            heading = Stack([heading, tag.spaced(2)]).kept()
        else:
            heading = Group([(0, 0, heading), (start, max(0, (heading.height - tag.height) * 0.6), tag)]).kept()
    return [heading, *[setter.text(node.lead, place.width).spaced(0.6 * place.gap)] * bool(node.lead)]


def _words(scene: Scene, picture: FigureBox, place: Place) -> Box:
    boxes = [place.setter.text(picture.key, place.width, "note")] * bool(picture.key)
    boxes += [box for each in scene.words for box in passage(each, place)]
    return Stack(boxes, (Tag("Caption"),), loose=True)


def _symbols(scenes: Sequence[Scene], place: Place) -> list[Box]:
    return legend(Legend([symbol for scene in scenes for symbol in scene.symbols]), place, "note")


def _beside(figure: Figure, place: Place, roomy: bool) -> tuple[float, float] | None:
    """The cell, and the width of the pictures' column; None where the page has no room for words beside them."""
    cells, setter = place.theme.cells, place.setter
    widest = min(_WIDEST_PICTURE * place.width, place.width - _NARROWEST_WORDS * setter.size("body"))
    # Most pictures share one width, so that their words line up down the page.
    for room in (min(_USUAL_COLUMN * cells["picture"], widest), widest)[roomy:] if place.theme.columns else ():
        cell = min(
            (1 if roomy else _USUAL) * cells["picture"],
            fitting_cell(setter, figure, room, _TALLEST_PICTURE * place.height),
        )
        if cell >= (least := max(cells["least"], _SMALLEST_BESIDE * cells["picture"])):
            cell = max(least, min(cell, fitting_cell(setter, figure, room, _THREE_TO_A_PAGE * place.height)))
            return cell, max(extent(setter, figure, cell)[0], min(room, _USUAL_COLUMN * cells["picture"]))
    return None


def _add_beside(node: Card, cell: float, column: float, place: Place, pager: Pager) -> None:
    spare = place.width - 2 * (extent(place.setter, node.scenes[0].figure, cell)[0] + _GUTTER * place.gap)
    abreast = len(node.scenes) == 2 and spare >= _NARROWEST_WORDS * place.setter.size("body")
    for scenes in [node.scenes] if abreast else [[scene] for scene in node.scenes]:
        card = node if scenes[0] is node.scenes[0] else None
        rows = (_row(card, scenes, scale * cell, column, place) for scale in _SQUEEZES)
        row = next((row for row in rows if row.height <= pager.room_for(row.before)), None)
        row = row or _row(card, scenes, cell, column, place)
        fits = row.height <= pager.room_for(row.before, overleaf=pager.room <= _MAY_STAY_EMPTY * place.height)
        if not fits and card and not card.roomy and pager.room < place.height:
            # The head needs no picture, so it may fill up the page before.
            heading, *lead = _head(card, place)
            pager.add(heading.spaced(row.before), *lead)
            card, row = None, _row(None, scenes, cell, column, place)
        if row.height <= pager.room_for(row.before, overleaf=True):
            pager.add(row)
            continue
        for scene in scenes:
            _add_stacked(_head(card, place) if card and scene is scenes[0] else [], scene, place, pager, cell)


def _row(card: Card | None, scenes: Sequence[Scene], cell: float, column: float, place: Place) -> Box:
    """The head stands beside one picture, or above two."""
    setter, gap = place.setter, place.gap
    pictures = [FigureBox(setter, scene.figure, cell) for scene in scenes]
    pitch = pictures[0].width + gap
    left = max(column, len(scenes) * pitch - gap) + _GUTTER * gap
    side, down, top = place.narrowed(place.width - left), 0.0, 0.6 * gap
    placed: list[tuple[float, float, Box]] = []
    if card and len(scenes) > 1:
        placed.append((0, 0, head := Stack(_head(card, place))))
        down, top = head.height + gap, head.height + 1.6 * gap
    elif card:
        placed.append((left, top, head := Stack(_head(card, side))))
        top += head.height + 0.8 * gap
    for at, (scene, picture) in enumerate(zip(scenes, pictures)):
        parts: list[tuple[float, float, Box]] = [(at * pitch, down, picture)]
        if len(scenes) > 1:
            title = setter.text(scene.title, picture.width - picture.left, "caption")
            parts.append((at * pitch + picture.left, down + picture.height + 0.3 * gap, title))
        parts.append((left, top, words := _words(scene, picture, side)))
        placed.append((0, 0, Group(parts, 0, (Tag("Div"),))))
        top += words.height + 0.8 * gap
    placed.append((left, top, Stack(_symbols(scenes, side))))
    return Group(placed, (1.7 if card else 1.2) * gap)


def _add_stacked(head: list[Box], scene: Scene, place: Place, pager: Pager, largest: float = 0) -> None:
    setter, figure, cells = place.setter, scene.figure, place.theme.cells
    before = (1 if pager.held else 2.5) * place.gap
    widest = fitting_cell(setter, figure, place.width, place.height - 3 * setter.line_height("body"))
    if not is_legible(setter, figure, widest, cells["least"]):
        raise too_large(figure)
    full = min(
        widest, largest or cells["picture"], fitting_cell(setter, figure, place.width, _TALLEST_PICTURE * place.height)
    )
    full = max(full, cells["least"])
    floor = max(cells["least"], min(full, cell_for_labels(setter, figure)))
    least = max(_SHRINKING * full, floor)
    words = _words(scene, FigureBox(setter, figure, least), place)

    def unit(above: list[Box], below: Box, room: float, least: float) -> Box | None:
        """With the picture as large as this room allows."""
        spare = room - Stack(above).height - below.height - (1 + bool(above)) * place.gap
        cell = min(full, fitting_cell(setter, figure, place.width, max(spare, 1)))
        if extent(setter, figure, least)[1] > spare + 1e-6:
            return None
        cell = cell if cell > least and extent(setter, figure, cell)[1] <= spare else least
        picture = Stack([FigureBox(setter, figure, cell), below.spaced(place.gap - 0.1)], (Tag("Div"),))
        return Stack([*above, picture.spaced(place.gap - 0.1)]).spaced(before)

    def room_for_words(above: list[Box], room: float) -> float:
        return room - Stack(above).height - extent(setter, figure, least)[1] - (1 + bool(above)) * place.gap

    line, is_nearly_full = setter.line_height("body"), pager.room <= _MAY_STAY_EMPTY * place.height
    room = pager.room_for(before, overleaf=is_nearly_full)
    if room_for_words(head, room) < min(words.height, _FEWEST_LINES * line):
        fills_the_page = room - Stack(head).height <= _MAY_STAY_EMPTY * place.height
        if room_for_words(head[:1], room) >= 0 and not fills_the_page:
            head, words = head[:1], Stack([*head[1:], words.spaced(place.gap)], loose=True)
        else:
            # The head needs no picture, so it may fill up the page before.
            pager.add(*[box.spaced(before) for box in head[:1]], *head[1:])
            pager.release()
            head, room = [], pager.room_for(before)
            if room_for_words([], room) < 0:
                room = place.height
    narrowest = max(fitting_cell(setter, figure, _NARROWEST_PICTURE * place.width), floor)
    least = next((cell for cell in (least, narrowest) if unit(head, words, room, cell)), least)
    symbols = Stack(_symbols([scene], place), loose=True)
    with_symbols = Stack([words, symbols], loose=True)
    if (
        not unit(head, with_symbols, room, least)
        and symbols.height < _MOST_SYMBOLS_APART * place.height
        and (whole := unit(head, words, room, least))
    ):
        pager.add(whole, symbols)
        return
    words, is_drawn = with_symbols, False
    while not (whole := unit(head, words, room, least)):
        some, rest = words.split(room_for_words(head, room), True) or (Box(), words)
        if not (part := unit(head, some, room, least)):
            raise DoesNotFit("a picture and its heading are too tall for the page")
        if rest is words and not head and room == place.height:
            # Not a line fits under the picture, so the words run on without it.
            pager.add(*[part] * (not is_drawn), words)
            return
        pager.add(part)
        pager.end_page()
        head, words, room, is_drawn = [], rest, place.height, True
    pager.add(whole)
