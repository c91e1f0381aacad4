"""A genre's rules, with their example beside them or below."""

from collections.abc import Sequence

from printer.documents.tree import Captioned, GridRow, Rules
from printer.layout.boxes import Box, Group, Marker, Stack, Tag
from printer.layout.figures import FigureBox, extent, fitting_cell, too_large
from printer.layout.place import Place
from printer.layout.prose import listing

_PICTURES_SHARE, _SLIM_SHARE = 0.41, 0.17
_GUTTER, _FOR_A_PENCIL, _WORTH_A_ROW = 16, 1.2, 1.2
_BESIDE = {"part": 24, "strip": 15, "slim": 15}
"""The largest cell, in points, of an example that stands beside the rules."""
_BELOW = {"alone": 0.85, "page": 0.85, "half": 0.85, "part": 0.85, "strip": 0.7, "slim": 0.6}
_BELOW_ON_A_WIDE_PAGE = 1.4
"""These are multiples of the theme's cell for pictures."""
_IN_LARGE_TYPE, _PLENTY = 1.25, 30
"""An example that should not take a page of its own has this many times the least cell, until that is plenty."""
_ROUND_THE_RULES, _FOR_A_HEADING = 5, 2.4
"""In lines: for a heading above them and some white below, or in large type for just the heading."""


def rules(node: Rules, place: Place) -> list[Box]:
    setter, anchor = place.setter, Marker(node.anchor)
    if place.is_wide and node.room in _BESIDE:
        side = place.narrowed((_SLIM_SHARE if node.room == "slim" else _PICTURES_SHARE) * place.width)
        words = Stack(_words(node, place.narrowed(place.width - side.width - _GUTTER), "aside"))
        comment = setter.text(node.comment, side.width, setter.style("note", size=0.92 * setter.size("note")))
        example = Stack([anchor, *_pictures(node.pictures, side, _BESIDE[node.room]), comment.spaced(2)])
        return [Group([(0, 0, words), (place.width - side.width, 0, example)], 1.3 * place.gap)]
    is_grand = place.is_wide and node.room != "half"
    scale = _BELOW_ON_A_WIDE_PAGE if is_grand else _BELOW[node.room]
    words_above = _words(node, place, "lead" if is_grand else "body")
    largest = scale * place.theme.cells["picture"]
    if node.room in _BESIDE and not place.theme.columns:
        largest = _IN_LARGE_TYPE * place.theme.cells["least"] if place.theme.cells["least"] < _PLENTY else 0
    rows = _pictures(node.pictures, place, largest)
    if node.room == "alone" and len(rows) == 1 and not place.is_wide:
        spare = _ROUND_THE_RULES if place.theme.columns else _FOR_A_HEADING
        room = place.height - Stack(words_above).height - spare * setter.line_height("body")
        rows = _two_abreast(node.pictures, place, room) or rows
    pictures = [Stack([anchor, rows[0]]), *rows[1:]]
    return words_above + ([Stack([setter.text(node.comment, place.width), *pictures])] if node.comment else pictures)


def grid_row(node: GridRow, place: Place) -> list[Box]:
    cells = place.theme.cells
    return _pictures(node.pictures, place, cells["roomy"] * _FOR_A_PENCIL, min(cells["pencil"], cells["roomy"]))


def _two_abreast(pictures: Sequence[Captioned], place: Place, room: float) -> list[Box] | None:
    """As large as fills the room. None if they would be little larger than in one row."""
    in_one_row = fitting_cell(
        place.setter, pictures[0].figure, (place.width + _gutter(place)) / len(pictures) - _gutter(place)
    )
    for cell in range(
        int(place.theme.cells["picture"]), int(max(_WORTH_A_ROW * in_one_row, place.theme.cells["least"])), -1
    ):
        rest = pictures[2:]
        below = (
            _pictures(rest, place, cell)
            if place.theme.columns
            else [_by_its_caption(each, place, cell) for each in rest]
        )
        rows = [*_pictures(pictures[:2], place, cell), *below]
        if Stack(rows).height <= room:
            return rows
    return None


def _by_its_caption(picture: Captioned, place: Place, cell: float) -> Box:
    grid = FigureBox(place.setter, picture.figure, cell)
    left = grid.width + _gutter(place)
    words = place.setter.text(picture.caption, place.width - left, "caption", role="Caption")
    parts = [(0.0, 0.0, Marker(picture.anchor)), (0, 0, grid), (left, max(0, grid.height - words.height) / 2, words)]
    return Group(parts, 1.3 * place.gap, (Tag("Div"),))


def _gutter(place: Place) -> float:
    return min(30, max(8, place.width / 18))


def _words(node: Rules, place: Place, style: str) -> list[Box]:
    tips = (place.setter.text(each, place.width, style) for each in (node.tip, node.note) if each)
    return [*listing(node.rules, place, style), *(each.spaced(0.7 * place.setter.size(style)) for each in tips)]


def _pictures(pictures: Sequence[Captioned], place: Place, largest: float, least: float = 0) -> list[Box]:
    """Grids side by side, as many to a row as stay large enough."""
    setter, width, gutter = place.setter, place.width, _gutter(place)
    cells = place.theme.cells
    for count in range(len(pictures), 0, -1):
        room = (width + gutter) / count - gutter
        cell = min(max(largest, cells["least"]), *(fitting_cell(setter, figure, room) for figure, *_ in pictures))
        roomy = min(largest, 1.4 * place.theme.type["least"]) if place.theme.columns or count > 2 else 0
        if cell >= max(cells["least"], least, roomy):
            break
    if cell < cells["least"]:
        raise too_large(pictures[0].figure)
    wide, tall = (max(lengths) for lengths in zip(*(extent(setter, figure, cell) for figure, *_ in pictures)))
    # A smaller grid among larger ones grows to stand as tall, within reason.
    most = max(cell, largest)
    rows = [pictures[start : start + count] for start in range(0, len(pictures), count)]
    boxes: list[Box] = []
    for row in rows:
        room, placed = wide if len(row) > 1 else width, list[tuple[float, float, Box]]()
        left = place.theme.shift() * (width - len(row) * (room + gutter) + gutter)
        for at, (figure, caption, anchor) in enumerate(row):
            own = min(most, cell * min(wide / (size := extent(setter, figure, cell))[0], tall / size[1]))
            grid, words = FigureBox(setter, figure, own), setter.text(caption, room, "caption", role="Caption")
            parts = [
                (0.0, 0.0, Marker(anchor)),
                (place.theme.shift() * (room - grid.width), tall - grid.height, grid),
                (0, tall + 0.5 * place.gap, words),
            ]
            placed.append((left + at * (room + gutter), 0, Group(parts, 0, (Tag("Div"),))))
        boxes.append(Group(placed, (2.2 if place.theme.columns else 1.3) * place.gap))
    return boxes
