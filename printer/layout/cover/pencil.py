"""The pencil: a bright poster, with a puzzle of each genre left half solved on the table."""

from itertools import cycle

from printer.documents.figures import Figure
from printer.ink.colours import BLACK, WHITE, Colour
from printer.ink.display import Clipped, Coloured, Digits, Item, Moved, Tilted, polygon, rectangle, rounded_rectangle
from printer.ink.pen import Pen
from printer.ink.shapes import SQUARE
from printer.layout.cover.blocks import Block, column, filled, need_room, panel, stroked
from printer.layout.cover.kit import Backdrop, CoverDesign, Kit
from printer.layout.cover.mosaic import Dyes, mosaic, showpieces, traced
from printer.layout.cover.palette import Palette, Scheme
from printer.layout.figures import draw_figure

_WOOD = Colour(247, 222, 180)
_THIN_SPINE = 18
_FANS = {
    1: [(0.44, 0.5, 1.0, -6)],
    2: [(0.3, 0.36, 0.74, -7), (0.62, 0.68, 0.74, 6)],
    3: [(0.27, 0.3, 0.66, -9), (0.73, 0.34, 0.66, 8), (0.44, 0.72, 0.66, -3)],
}
"""For so many cards: each one's middle and its side, as shares of the room, and its tilt."""


def _palette(scheme: Scheme) -> Palette:
    return Palette(scheme.bright, scheme.deep, scheme.more[0], scheme.more)


def _half_solved(kit: Kit, answer: Figure, side: float) -> Block:
    """The patches that start in its upper left are coloured in."""
    size, palette, least = answer.chart.size, kit.palette, kit.theme.type["least"]
    cell = side / max(size)
    solved, givens = traced(kit, answer, cell), traced(kit, answer._replace(marks=None), cell)
    patches = [
        patch
        for patch in solved.patches()
        if sum(place.row / size.rows + place.col / size.cols for place in patch.cells) < 1.2 * len(patch.cells)
    ]
    done = {place for patch in patches for place in patch.cells}
    line = max(kit.theme.weights.line, cell / 36)
    pen = Pen(size, cell, kit.theme.weights._replace(line=line, frame=3 * line, border=3 * line, lighten=False))
    for place, outline in solved.shading.items():
        if place in done and outline != SQUARE:
            pen.shade([place], outline)
    draw_figure(answer._replace(marks=None), pen)
    pen.digits([entry for entry in solved.numbers.items() if entry[0] in done and entry[0] not in givens.numbers])
    # Dark digits must show on every patch.
    tints = [
        each.towards(WHITE, 0.15 if each.contrast(palette.dark) > 3.5 else 0.45)
        for each in palette.patches
        if each.contrast(WHITE) > 1.25
    ]
    colours = cycle(tints or [palette.dark.towards(WHITE, 0.6)])
    # Where cells are too small for the least type, the picture goes without its numbers.
    ink = [item for item in pen.items if cell > 1.2 * least or not isinstance(item, Digits)]
    items = [*(filled(colour, patch.shape) for patch, colour in zip(patches, colours)), Coloured(palette.dark, ink)]
    return Block(size.cols * cell, size.rows * cell, items)


def _card(kit: Kit, answer: Figure, side: float, tilt: float) -> Item:
    grid, rim = _half_solved(kit, answer, 0.89 * side), 0.055 * side
    paper = rounded_rectangle(
        -grid.width / 2 - rim, -grid.height / 2 - rim, grid.width + 2 * rim, grid.height + 2 * rim, rim / 2
    )
    shadow = Moved(
        0.5 * rim, 0.6 * rim, [filled(kit.palette.ground.towards(kit.palette.dark.towards(BLACK, 0.5), 0.35), paper)]
    )
    return Tilted(tilt, [shadow, filled(WHITE, paper), grid.at(0, 0, 0.5, 0.5)])


def _pencil(kit: Kit, length: float) -> list[Item]:
    """Its point is at the origin, and it lies to the right."""
    palette, half = kit.palette, 0.042 * length
    cone, ferrule, line = 4 * half, 0.84 * length, max(kit.theme.weights.line, 0.2 * half)
    whole = polygon((0, 0), (cone, -half), (length, -half), (length, half), (cone, half))
    return [
        filled(_WOOD, whole),
        panel(palette.mark, cone, -half, length - cone, 2 * half),
        panel(palette.mark.towards(WHITE, 0.4), cone, -half, ferrule - cone, 0.66 * half),
        panel(palette.mark.towards(palette.dark, 0.25), cone, 0.34 * half, ferrule - cone, 0.66 * half),
        panel(WHITE, ferrule, -half, 1.5 * half, 2 * half),
        stroked(palette.dark, rectangle(ferrule, -half, 1.5 * half, 2 * half), line),
        filled(palette.dark, polygon((0, 0), (0.38 * cone, -0.38 * half), (0.38 * cone, 0.38 * half))),
        stroked(palette.dark, whole, line),
    ]


def _front(kit: Kit) -> list[Item]:
    width, height, unit, palette = kit.width, kit.height, kit.unit, kit.palette
    flash, left = kit.flash(palette.title), max(kit.safe, 0.07 * width)
    inner, on_band = width - 2 * left, palette.on(palette.title)
    heading = kit.heading(inner, (23 if flash.items else 27) * unit, 0)
    top = max(kit.safe + unit, flash.height + (3.5 if flash.items else 6) * unit)
    words = column(
        [kit.count(palette.ground, on_band, inner, 8.6 * unit, 0), kit.byline(on_band, inner, 0)], 2.4 * unit
    )
    table, band = top + heading.height + 3 * unit, height - kit.safe - words.height - 4 * unit
    need_room(kit.cover, room := band - table)
    side = min(0.93 * room, 0.74 * width)
    items = [kit.band(palette.ground), _watermark(kit, table + 0.3 * room)]
    slope = polygon(
        (-kit.wrap.bleed, band + unit),
        (width + kit.wrap.bleed, band - 4 * unit),
        (width + kit.wrap.bleed, height + kit.wrap.bleed),
        (-kit.wrap.bleed, height + kit.wrap.bleed),
    )
    items.append(filled(palette.title, slope))
    genres = kit.cover.answers[: len(_FANS)]
    for answers, (x, y, share, tilt) in zip(genres, _FANS[len(genres)]):
        card = _card(kit, showpieces(kit, answers)[0], share * side, tilt)
        items.append(Moved(x * width, table + room / 2 + (y - 0.5) * side, [card]))
    point = (0.58 * width, table + room / 2 + 0.27 * side)
    badge = kit.badge(min(8 * unit, 0.25 * room))
    return [
        *items,
        Moved(*point, [Tilted(-32, _pencil(kit, 0.36 * height))]),
        badge.at(width - kit.safe, table, 1),
        heading.at(left, top),
        words.at(left, height - kit.safe - 0.6 * unit, 0, 1),
        flash.at(0, 0),
    ]


def _watermark(kit: Kit, top: float) -> Item:
    """Answers in a tint of the ground. They start at a grid's own edge, so that none is cut."""
    ground, (width, height) = kit.palette.ground, (kit.width + 2 * kit.wrap.bleed, kit.height + kit.wrap.bleed - top)
    toward = WHITE if ground.luminance < 0.8 else kit.palette.title
    tints = [ground.towards(toward, share * (1 if 0.2 < ground.luminance < 0.8 else 0.35)) for share in (0.25, 0.45)]
    window = rectangle(0, 0, width, height)
    return Moved(
        -kit.wrap.bleed, top, [Clipped(window, mosaic(kit, Dyes(ground, tints), (width, height), 30 * kit.unit))]
    )


def _backdrop(kit: Kit) -> Backdrop:
    palette, unit, right = kit.palette, kit.unit, kit.width + kit.wrap.bleed
    # Folds wander, which would show on a thin spine of another colour, or on a band that stopped at one.
    is_thin, edge = kit.wrap.spine <= _THIN_SPINE, -kit.wrap.bleed
    slope = polygon((edge, edge), (right, edge), (right, edge if is_thin else 3 * unit), (edge, 8 * unit))
    spine = palette.ground if is_thin else palette.title
    return Backdrop(
        [kit.band(palette.ground), filled(palette.title, slope)],
        12 * unit,
        kit.height,
        0.09 * kit.width,
        palette.ground,
        spine,
    )


PENCIL = CoverDesign(_palette, _front, _backdrop)
