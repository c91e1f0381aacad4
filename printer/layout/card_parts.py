"""What a teaching card is made of, however it is set: its head, its words and the size of its picture."""

from typing import NamedTuple

from printer.documents.tree import Card, Scene
from printer.layout.boxes import Box, Group, Marker, Path, Stack, Tag, Unread
from printer.layout.figures import FigureBox, cell_for_labels, extent, fitting_cell
from printer.layout.place import Place
from printer.layout.prose import passage


class _Look(NamedTuple):
    heading: str
    words: str
    narrowest: float
    """A column, in ems of its words."""
    cell: float
    """The largest, as a multiple of the theme's cell for pictures."""
    columns: int = 3
    """The fewest that look well."""


LOOKS = {
    "lesson": _Look("minor_heading", "aside", 14.5, 0.82),
    "move": _Look("minor_heading", "aside", 14.5, 0.76),
    "hint": _Look("answer_number", "reason", 10.6, 0.56, 4),
    "gist": _Look("answer_number", "reason", 12.8, 0.72, 4),
    "roomy": _Look("card_heading", "body", 17, 1),
}
TALLEST_PICTURE = 0.68
"""Of a page."""


class Slot(NamedTuple):
    card: Card
    scene: Scene
    tags: Path
    """Shared by a card's slots."""
    left: float
    width: float

    @property
    def is_first(self) -> bool:
        return self.scene is self.card.scenes[0]


def floor_for(card: Card, place: Place) -> float:
    """A whole grid with one place picked out may be as small as an answer."""
    return place.theme.cells["least_answer" if card.kind == "gist" else "least"]


def least_cell(card: Card, scene: Scene, place: Place) -> float:
    return max(floor_for(card, place), place.theme.cells["least_hint"], cell_for_labels(place.setter, scene.figure))


def head_of(card: Card, place: Place) -> list[Box]:
    """The heading, with its tag beside it if there is room, and the lead."""
    setter, look = place.setter, LOOKS[card.kind]
    heading = setter.heading(card.heading, place.width, place.level, look.heading).spaced(0)
    if wide := setter.width(card.tag, "tag"):
        tag = setter.text(card.tag, wide + 1, "tag")
        if setter.width(card.heading, look.heading) + wide + place.gap > place.width:
            heading = Stack([heading, tag.spaced(2)]).kept()
        else:
            down = max(0, (heading.height - tag.height) * 0.6)
            heading = Group([(0, 0, heading), (place.width - wide - 1, down, tag)]).kept()
    lead = [setter.text(card.lead, place.width, look.words).spaced(0.4 * place.gap)] if card.lead else []
    return [Marker(card.anchor), heading, *lead]


def sequel_of(card: Card, place: Place) -> Box:
    """For the eye alone, where its pictures go on in another row or on another page."""
    return Unread([(0, 0, place.setter.text(card.sequel, place.width, "pointer"))])


def words_of(slot: Slot, picture: FigureBox, place: Place) -> Box:
    boxes = [place.setter.text(picture.key, place.width, "note")] if picture.key else []
    boxes += [box for each in slot.scene.words for box in passage(each, place, LOOKS[slot.card.kind].words)]
    return Stack(boxes, (Tag("Caption"),), loose=True)


def best_cell(slot: Slot, place: Place, width: float) -> float:
    # Whole grids fill their columns, however many there are.
    wanted = (
        (1 if slot.card.kind == "gist" else place.squeeze) * LOOKS[slot.card.kind].cell * place.theme.cells["picture"]
    )
    room = fitting_cell(place.setter, slot.scene.figure, width, TALLEST_PICTURE * place.height)
    least = least_cell(slot.card, slot.scene, place)
    # At the least cell the row numbers may lose their prefix, and so leave room for it.
    wide, tall = extent(place.setter, slot.scene.figure, least)
    room = max(room, least) if wide <= width and tall <= TALLEST_PICTURE * place.height else room
    return min(room, max(wanted, least))
