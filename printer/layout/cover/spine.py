"""The spine of a designed cover: its words as large as its width allows, spread along its length."""

from printer.ink.colours import Colour
from printer.ink.display import Item, Moved, rectangle
from printer.layout.cover.blocks import Block, filled
from printer.layout.cover.kit import Kit
from printer.layout.cover.lettering import sizes_down

_SLACK = 0.025
"""A share of the room. A checker may measure a letter by its curves' handles, which reach beyond its ink."""


def _number(kit: Kit, room: float) -> Block:
    """The volume's, turned so that it stands upright on a shelf."""
    letters, ink = kit.letters, kit.palette.on(kit.palette.mark)
    for size in sizes_down(min(1.3 * room, 7 * kit.unit), kit.theme.type["least"]) if kit.volume else ():
        if (line := letters.line(str(kit.volume), letters.title, ink, size)).width <= room:
            return Block(line.height, line.width, [Moved(0, line.width, line.items, turns=3)])
    return Block()


def spine_words(kit: Kit, ground: Colour) -> list[Item]:
    """From the middle of its head, reading downwards. The author gives way before the title shrinks far."""
    letters, palette, cover, least = kit.letters, kit.palette, kit.cover, kit.theme.type["least"]
    room, gap = min((1 - _SLACK) * kit.wrap.room_on_spine, 0.7 * kit.wrap.spine), 3 * kit.unit
    ink = max(palette.ground, palette.title, key=ground.contrast)

    def fitted(text: str, colour: Colour, length: float, largest: float) -> tuple[Block, float]:
        sized = ((letters.line(text, letters.title, colour, size), size) for size in sizes_down(largest, least))
        return next((each for each in sized if each[0].height <= room and each[0].width <= length), (Block(), 0))

    number = _number(kit, room)
    start = kit.safe + gap / 2
    end = kit.height - start - (number.width + 2 * gap) * bool(number.items)
    title, size = fitted(cover.title, ink, end - start, 1.4 * room)
    if not title.items:
        return []
    author = Block()
    for smaller in sizes_down(size, max(least, 0.7 * size)):
        shorter, _ = fitted(cover.title, ink, end - start, smaller)
        author, own = fitted(cover.author, palette.on(ground), end - start - shorter.width - gap, 0.75 * smaller)
        if author.items and own >= 0.4 * smaller:
            title = shorter
            break
        author = Block()
    items: list[Item] = [title.at(start, 0, 0, 0.5) if author.items else title.at((start + end) / 2, 0, 0.5, 0.5)]
    items.append(author.at(end, 0, 1, 0.5))
    if number.items:
        tab = rectangle(end + gap, -kit.wrap.spine / 2, number.width + gap, kit.wrap.spine)
        items += [filled(palette.mark, tab), number.at(end + 1.5 * gap, 0, 0, 0.5)]
    return [Moved(0, 0, items, turns=1)]
