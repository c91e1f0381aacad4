"""Teaching pictures as strips: each picture over its sentence, in rows. A sentence never stands without its picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median_high, median_low
from typing import NamedTuple

from printer.documents.tree import Card, Legend
from printer.ink.display import Stamps, rectangle
from printer.layout.boxes import LOOSELY, Box, Decoration, Group, Stack, Tag, columns_of, indented
from printer.layout.card_parts import (
    LOOKS,
    TALLEST_PICTURE,
    Slot,
    best_cell,
    floor_for,
    head_of,
    least_cell,
    sequel_of,
    words_of,
)
from printer.layout.figures import FigureBox, extent, is_legible
from printer.layout.legends import legend
from printer.layout.pager import Pager
from printer.layout.place import Place
from printer.layout.stacked_cards import add_stacked

_TIGHT = 0.74
_SMALL_SIDE, _LARGEST_WHOLE = 6, 10
_LONG_RUN = 5
"""In rows of pictures."""
_SHORT_LEAD = 0.45
"""Of a page. A heading and a key that take less stay with the first picture."""
_MOST_OF_A_PAGE = 0.85
_LEVEL_WITHIN = 0.7
_MANY_LONG, _SHORTEST_RUN = 0.25, 8
_GUTTER, _ABOVE_A_ROW = 1.8, 2.2
"""In gaps."""


class _Waiting(NamedTuple):
    card: Card
    widths: list[float]
    spans: list[int]
    """Of its pictures, in columns."""


def add_cards(cards: Sequence[Card], place: Place, pager: Pager) -> None:
    """Cards of one kind, after a legend of the symbols that they are the first to use."""
    if cards[0].kind == "gist":
        cards = _whole_if_better(cards, place)
    symbols = [symbol for card in cards for scene in card.scenes for symbol in scene.symbols]
    if key := legend(Legend(symbols), place, "note"):
        is_short = place.theme.columns or pager.held + Stack(key).height < _SHORT_LEAD * place.height
        pager.add(*([Stack(key).kept(LOOSELY)] if is_short else key))
    rows = [row for run in _by_size(cards) for row in _rows(run, place)]
    if cards[0].kind != "gist" and place.setter.style("subheading").align == "centre":
        rows = [_centred(row, place) for row in rows]
    boxes = [_beside(row[0], place) if row[0].card.kind == "roomy" else _strip(row, place) for row in rows]
    # The last row of a long run, or the end of a card, is not left alone on a page.
    last = [each for each in boxes[-2:] if each]
    most_kept = _MOST_OF_A_PAGE if not rows[-1][0].is_first else TALLEST_PICTURE if len(rows) > _LONG_RUN else 0
    if len(last) == 2 and Stack(last).height < most_kept * place.height:
        boxes[-2] = last[0].kept()
    waiting, cell = [slot for row in rows for slot in row], 0.0
    for row, box in zip(rows, boxes):
        if box and box.height <= pager.room_for(box.before, overleaf=True):
            pager.add(box)
            waiting, cell = waiting[len(row) :], 0
            continue
        for _ in row:
            cell = add_stacked(waiting.pop(0), waiting, cell, place, pager)


def _whole_if_better(cards: Sequence[Card], place: Place) -> list[Card]:
    """Whole grids make even rows and need no numbers. Cropping saves little of a small one, or of a long reason."""
    figures = [each.scenes[0].figure for each in cards]
    are_long = sum(max(each.view.size) >= _SMALL_SIDE for each in figures) > _MANY_LONG * len(figures)
    largest = max(max(each.chart.size) for each in figures)
    if not place.theme.columns or largest > (_LARGEST_WHOLE if are_long else _SMALL_SIDE):
        return [replace(card, kind="hint") for card in cards]
    return [
        replace(
            card,
            scenes=[each._replace(figure=each.figure._replace(window=None, numbered=False)) for each in card.scenes],
        )
        for card in cards
    ]


def _by_size(cards: Sequence[Card]) -> list[Sequence[Card]]:
    """Whole grids of one size have columns of their own, unless sizes keep changing."""
    runs: list[Sequence[Card]] = [list(run) for _, run in groupby(cards, lambda card: card.scenes[0].figure.chart.size)]
    return runs if cards[0].kind == "gist" and min(map(len, runs)) >= _SHORTEST_RUN else [cards]


def _centred(row: Sequence[Slot], place: Place) -> list[Slot]:
    spare = place.width - row[-1].left - row[-1].width
    return [slot._replace(left=slot.left + spare / 2) for slot in row]


def _next_in(waiting: Sequence[_Waiting], spare: int) -> int:
    """The first, unless it would leave a hole in this row that a later lesson may fill."""
    passed = set[str]()
    for at, (card, _, spans) in enumerate(waiting):
        if card.builds_on is None:
            break
        if sum(spans) <= spare and passed.isdisjoint(card.builds_on) and card.tag == waiting[0].card.tag:
            return at
        passed.add(card.anchor)
    return 0


def _rows(cards: Sequence[Card], place: Place) -> Iterator[list[Slot]]:
    setter, gutter, kind = place.setter, _GUTTER * place.gap, cards[0].kind
    needs = [[extent(setter, each.figure, least_cell(card, each, place))[0] for each in card.scenes] for card in cards]
    usual = median_high(width for widths in needs for width in widths)
    narrowest = min(1, place.squeeze) * LOOKS[kind].narrowest * setter.size(LOOKS[kind].words)
    # A book's narrow page takes one more column, with shorter lines, rather than stand half empty.
    roomy, tight = (
        int((place.width + gutter) / (max(usual, each) + gutter)) for each in (narrowest, _TIGHT * narrowest)
    )
    columns = max(1, roomy, min(tight, LOOKS[kind].columns)) if place.theme.columns and kind != "roomy" else 1
    pitch, row, used = columns_of(place.width, columns, gutter)[1], list[Slot](), 0
    waiting = [
        _Waiting(card, widths, [min(columns, math.ceil((width + gutter) / pitch - 1e-6)) for width in widths])
        for card, widths in zip(cards, needs)
    ]
    while waiting:
        (card, widths, spans), tags = waiting.pop(_next_in(waiting, columns - used)), (Tag("Sect"),)
        narrow, step = columns_of(place.width, columns + 1, gutter)
        if kind == "lesson" and len(spans) == columns + 1 > 3 and max(widths) <= narrow:
            # A lesson's last picture would stand alone, so its row takes one more.
            if row:
                yield row
            row, used = [Slot(card, scene, tags, at * step, narrow) for at, scene in enumerate(card.scenes)], columns
            continue
        for scene, span in zip(card.scenes, spans):
            whole = sum(spans) if kind == "lesson" and scene is card.scenes[0] else span
            if row and used + min(whole, columns) > columns:
                yield row
                row, used = [], 0
            row.append(Slot(card, scene, tags, used * pitch, span * pitch - gutter))
            used += span
    yield row


def _strip(row: Sequence[Slot], place: Place) -> Box | None:
    """A fine rule lies over each card's part of the row, unless a grid's frame does. None on a page of one column."""
    if not place.theme.columns:
        return None
    gap, placed = place.gap, list[tuple[float, float, Box]]()
    cards = []
    for tags, own in groupby(row, lambda slot: slot.tags):
        first, width = (slots := list(own))[0], slots[-1].left + slots[-1].width - slots[0].left
        card, part = first.card, place.narrowed(width)
        cards.append((tags, slots, width, Stack(head_of(card, part) if first.is_first else [sequel_of(card, part)])))
    cells = [best_cell(slot, place, slot.width) for slot in row]
    # A cropped picture needs room for its loose ends, and its neighbours keep to its scale.
    sizes = [slot.scene.figure.view.size for slot in row]
    alike = [min(cell for cell, other in zip(cells, sizes) if other == size) for size in sizes]
    if row[0].card.kind == "lesson":
        # A sketch that needs another row is drawn no taller than its neighbours.
        usual = median_low(cell * size.rows for cell, size in zip(alike, sizes))
        fewest = min(size.rows for size in sizes)
        alike = [min(cell, usual / size.rows) if size.rows > fewest else cell for cell, size in zip(alike, sizes)]
    cells = [
        min(own, max(cell, least_cell(slot.card, slot.scene, place))) for slot, own, cell in zip(row, cells, alike)
    ]
    floor = floor_for(row[0].card, place)
    if not all(is_legible(place.setter, slot.scene.figure, cell, floor) for slot, cell in zip(row, cells)):
        return None
    pictures = {slot.left: FigureBox(place.setter, slot.scene.figure, cell) for slot, cell in zip(row, cells)}
    # The frames of a row start level, whatever headings and column numbers stand above them.
    is_ruled = row[0].card.kind != "gist"
    top = 0.5 * gap * is_ruled
    if not is_ruled and place.theme.captions_below:
        return Group(
            [(0, 0, _under(slot, pictures[slot.left], head, place)) for _, (slot,), _, head in cards],
            _ABOVE_A_ROW * gap,
        )
    line = top + max(head.height + pictures[slot.left].top for _, slots, _, head in cards for slot in slots) + 0.6 * gap
    # Lessons' captions start level too, unless that would leave one far below its picture.
    depths = [each.height - each.top for each in pictures.values()]
    level = max(depths) if row[0].card.kind == "lesson" and min(depths) > _LEVEL_WITHIN * max(depths) else 0
    is_centred = row[0].card.kind == "lesson" and place.setter.style("subheading").align == "centre"
    for tags, slots, width, head in cards:
        first = slots[0]
        rule = Decoration(
            0, [Stamps(rectangle(0, 0, width, place.theme.weights.line))] if first.is_first and is_ruled else []
        )
        parts: list[tuple[float, float, Box]] = [(first.left, 0, rule), (first.left, top, head)]
        for slot in slots:
            picture = pictures[slot.left]
            words = words_of(slot, picture, place.narrowed(slot.width))
            words = words.spaced(0.7 * gap + max(0, level - picture.height + picture.top))
            shown = indented((slot.width - picture.width) / 2, picture) if is_centred else picture
            parts.append((slot.left, line - picture.top, Stack([shown, words], (Tag("Div"),))))
        placed.append((0, 0, Group(parts, 0, tags)))
    return Group(placed, _ABOVE_A_ROW * gap)


def _under(slot: Slot, picture: FigureBox, head: Box, place: Place) -> Box:
    """A whole grid over its heading, as the theme sets puzzles and answers."""
    top, words = picture.height + 2, words_of(slot, picture, place.narrowed(slot.width))
    shown = Group([(0, 0, picture), (0, top + head.height, words)], 0, (Tag("Div"),))
    return Group([(slot.left, top, head), (slot.left, 0, shown)], 0, slot.tags)


def _beside(slot: Slot, place: Place) -> Box | None:
    """A picture with its words on its right, if there is room for both."""
    setter, figure, gutter = place.setter, slot.scene.figure, _GUTTER * place.gap
    room = min(place.width / 2, place.width - LOOKS["roomy"].narrowest * setter.size("body") - gutter)
    if (
        not place.theme.columns
        or room <= 0
        or (cell := best_cell(slot, place, room)) < 1.3 * place.theme.cells["least"]
    ):
        return None
    picture = FigureBox(setter, figure, cell)
    side = place.narrowed(place.width - picture.width - gutter)
    head = Stack(head_of(slot.card, side) if slot.is_first else [])
    left, top = place.width - side.width, 0.6 * place.gap
    words = (left, top + head.height + 0.8 * place.gap, words_of(slot, picture, side))
    return Group([(left, top, head), (0, 0, Group([(0, 0, picture), words], 0, (Tag("Div"),)))], gutter, slot.tags)
