"""A teacher's key: a row for each pupil, with the name and the nudges on the left and the answers as large as fit."""

import math
from itertools import groupby

from printer.documents.tree import Key, KeyEntry, SmallGrid
from printer.layout.boxes import Box, Group, Marker, Stack, Tag, columns_of, in_rows
from printer.layout.figures import FigureBox, extent, fitting_cell, is_legible, too_large
from printer.layout.place import Place

_LEAST_GRID, _LARGEST_GRID = 82, 112
_LARGE_GRID_SHARE = 0.32
_WORDS, _WORDS_BESIDE_TWO = 17.4, 9
"""The width of the name and the nudges, in ems of a nudge."""


def key(node: Key, place: Place) -> list[Box]:
    gutter, rows, em = 2 * place.gap, list[Box](), place.setter.size("nudge")
    half, pitch = columns_of(place.width, 2, gutter)

    def is_small(entry: KeyEntry) -> bool:
        needed = len(entry.items) * (_least_side(entry, place) + place.gap) + _WORDS_BESIDE_TWO * em
        longest = max(place.setter.width(word, "minor_heading") for word in entry.heading.split())
        return place.theme.columns and not node.large and needed <= half and longest < _WORDS_BESIDE_TWO * em

    for small, alike in groupby(node.entries, is_small):
        if small:
            boxes = [_beside(entry, place.narrowed(half), _WORDS_BESIDE_TWO * em) for entry in alike]
            rows += in_rows(boxes, 2, pitch, place.gap)
            continue
        for entry in alike:
            has_room = place.theme.columns and _least_side(entry, place) + 2 * _WORDS * em < place.width
            rows.append(_beside(entry, place, _WORDS * em) if has_room and not node.large else _stacked(entry, place))
    return rows


def _least_side(entry: KeyEntry, place: Place) -> float:
    return max(_LEAST_GRID, extent(place.setter, entry.items[0].figure, place.theme.cells["least_answer"])[0])


def _head(entry: KeyEntry, place: Place, width: float) -> Box:
    heading = place.setter.heading(entry.heading, width, place.level, "minor_heading").spaced(0)
    return Stack([Marker("", place.depth, entry.heading), heading])


def _grid(item: SmallGrid, place: Place, width: float, height: float) -> Box:
    setter, least = place.setter, place.theme.cells["least_answer"]
    cell = min(fitting_cell(setter, item.figure, width), max(least, fitting_cell(setter, item.figure, width, height)))
    if not is_legible(setter, item.figure, cell, min(least, place.theme.cells["least"])):
        raise too_large(item.figure)
    number = setter.text(item.heading, width, "answer_number", role="Caption").spaced(0)
    return Stack([Marker(item.anchor), number, FigureBox(setter, item.figure, cell).spaced(1)], (Tag("Div"),))


def _beside(entry: KeyEntry, place: Place, words: float) -> Box:
    setter, gap, room = place.setter, place.gap, place.width - words
    count = max(1, min(len(entry.items), int(room / (_least_side(entry, place) + gap))))
    count = math.ceil(len(entry.items) / math.ceil(len(entry.items) / count))
    side = min(room / count - gap, max(_LARGEST_GRID, _least_side(entry, place)))
    grids = Stack(in_rows([_grid(item, place, side, side) for item in entry.items], count, side + gap, 0.5 * gap))
    nudges = [setter.text(item.words, words, "nudge") for item in entry.items]
    row = Group([(0, 0, Stack([_head(entry, place, words), *nudges])), (words + gap, 0, grids)])
    return Stack([setter.ornament("fine-rule", place.width).kept(), row.spaced(3)], (Tag("Sect"),)).spaced(gap)


def _stacked(entry: KeyEntry, place: Place) -> Box:
    """For a group that marks together, and for large print."""
    count = 2 if place.theme.columns and 2 * _least_side(entry, place) + 1.5 * place.gap < place.width else 1
    room, pitch = columns_of(place.width, count, 1.5 * place.gap)
    height = _LARGE_GRID_SHARE * place.height if place.theme.columns else 0
    grids = [
        Stack([_grid(item, place, room, height), place.setter.text(item.words, room, "note")]) for item in entry.items
    ]
    head = Stack([place.setter.ornament("fine-rule", place.width), _head(entry, place, place.width).spaced(2)])
    return Stack([head.kept(), *in_rows(grids, count, pitch, place.gap)], (Tag("Sect"),), loose=True).spaced(
        1.1 * place.gap
    )
