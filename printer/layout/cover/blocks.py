"""A cover is pasted up from blocks of ink whose size is known."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from printer.core.errors import InputError, fault
from printer.documents.cover import Cover
from printer.ink.colours import Colour
from printer.ink.display import Coloured, Item, Moved, Shape, Stamps, rectangle
from printer.publishing.vendors import INCH


class Block(NamedTuple):
    width: float = 0
    height: float = 0
    items: Sequence[Item] = ()

    def at(self, x: float, y: float, across: float = 0, down: float = 0) -> Moved:
        """`across` and `down` say which point of it goes there: 0.5 is its middle, and 1 its far edge."""
        return Moved(x - across * self.width, y - down * self.height, self.items)


def column(blocks: Sequence[Block], gap: float, across: float = 0) -> Block:
    width, y, items = max((block.width for block in blocks), default=0), 0.0, []
    for block in (block for block in blocks if block.items):
        items.append(block.at(across * width, y, across))
        y += block.height + gap
    return Block(width, max(0, y - gap), items)


def row(blocks: Sequence[Block], gap: float, down: float = 0.5) -> Block:
    height, x, items = max((block.height for block in blocks), default=0), 0.0, []
    for block in (block for block in blocks if block.items):
        items.append(block.at(x, down * height, 0, down))
        x += block.width + gap
    return Block(max(0, x - gap), height, items)


def filled(colour: Colour, shape: Shape) -> Item:
    return Coloured(colour, [Stamps(shape)])


def stroked(colour: Colour, shape: Shape, line: float) -> Item:
    return Coloured(colour, [Stamps(shape, line=line)])


def panel(colour: Colour, x: float, y: float, width: float, height: float) -> Item:
    return filled(colour, rectangle(x, y, width, height))


def need_room(cover: Cover, height: float) -> None:
    """For the front's picture, once the words have theirs."""
    if height < INCH:
        key = max(("title", "subtitle", "author"), key=lambda key: len(getattr(cover, key)))
        raise fault("front_cover_full", field=key)


def back_too_long(height: float, room: float) -> InputError:
    return fault("back_cover_full", field="back_text", percent=math.ceil(100 * (1 - room / height)))
