"""A publisher's pictures, QR codes and inserted pages."""

from collections.abc import Sequence

from printer.documents.tree import Divider, Illustration, Insert, QrLink
from printer.ink.display import Item, Stamps
from printer.ink.qr import qr_code
from printer.layout.boxes import Box, Element, Folios, Path, Stack, Tag, indented
from printer.layout.pager import Pager
from printer.layout.place import Place

_TALLEST = 0.8
_CODE_MODULE = 2.4
"""In points: larger than beside a puzzle, since there is room."""


class Drawing(Box):
    """Ink that a screen reader takes as one figure."""

    def __init__(self, items: Sequence[Item], width: float, height: float, words: str) -> None:
        self._items, self.width, self.height, self._words = items, width, height, words

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        page.append(Element((*path, Tag("Figure")), x, y, self._items, self.width, self.height, lambda: self._words))


def _centred(box: Drawing, place: Place) -> Box:
    return indented(place.theme.shift() * (place.width - box.width), box.spaced(2 * place.gap))


def picture(node: Illustration, place: Place, tallest: float = _TALLEST) -> list[Box]:
    """Never larger than its pixels allow."""
    photo = node.photo
    scale = min(1, place.width / photo.width, tallest * place.height / photo.height)
    photo = photo._replace(width=scale * photo.width, height=scale * photo.height)
    return [_centred(Drawing([photo], photo.width, photo.height + place.gap / 2, node.words), place)]


def code(node: QrLink, place: Place) -> list[Box]:
    shape, side = qr_code(node.address, _CODE_MODULE)
    words = [place.setter.text(each.text, place.width, each.style) for each in node.words]
    return [Stack([_centred(Drawing([Stamps(shape)], side, side + 3 * _CODE_MODULE, node.alt), place), *words])]


def divider(node: Divider, place: Place) -> list[Box]:
    band = place.setter.ornament(place.theme.ornaments["opener"], place.width / 3, before=3 * place.gap)
    return [indented(place.theme.shift(1 / 3) * place.width, band)]


def add_insert(node: Insert, place: Place, pager: Pager) -> None:
    pager.add_plate(Drawing([node.page], node.page.width, node.page.height, node.words))
