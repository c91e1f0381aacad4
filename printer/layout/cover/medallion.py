"""The medallion: a framed page, like a bound classic, with a puzzle of each genre set in a rosette of answers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from printer.documents.figures import Figure
from printer.ink.colours import Colour
from printer.ink.display import Clipped, Item, Moved, Shape, circle, polygon, rectangle
from printer.layout.cover.blocks import Block, filled, need_room, stroked
from printer.layout.cover.kit import Backdrop, CoverDesign, Kit
from printer.layout.cover.mosaic import Dyes, mosaic, showpieces
from printer.layout.cover.palette import Palette, Scheme
from printer.publishing.vendors import INCH

_CREAM = Colour(252, 245, 226)
_FRAME = 27
"""In points: wide enough that a crooked trim does not show."""
_INSIDE_THE_RIM = 0.88
_PALE = 0.8
"""A window of this luminance looks empty behind its white card."""
_WIDEST_CARD = 1.35
"""In radii."""
_CLUSTERS = {2: [(-0.88, -0.42), (0.88, 0.42)], 3: [(-1.5, 0.65), (0, -0.65), (1.5, 0.65)]}
"""The middles of so many windows, in radii."""


def _palette(scheme: Scheme) -> Palette:
    return Palette(_CREAM, scheme.deep, scheme.bright, [scheme.bright, *scheme.more])


def _notched(left: float, top: float, right: float, bottom: float, notch: float) -> Shape:
    corners = ((left, top, 1, 1), (right, top, -1, 1), (right, bottom, -1, -1), (left, bottom, 1, -1))
    points = []
    for x, y, across, down in corners:
        steps = [(x, y + down * notch), (x + across * notch, y + down * notch), (x + across * notch, y)]
        points += steps[:: across * down]
    return polygon(*points)


def _frame(kit: Kit, top: float, bottom: float) -> list[Item]:
    palette, right, inset = kit.palette, kit.width - _FRAME, 0.9 * kit.unit
    rule = _notched(_FRAME + inset, top + inset, right - inset, bottom - inset, 1.6 * kit.unit)
    return [
        kit.band(palette.title),
        filled(palette.ground, _notched(_FRAME, top, right, bottom, 1.6 * kit.unit)),
        stroked(palette.title, rule, max(1, kit.theme.weights.line)),
    ]


def _card(kit: Kit, answers: Sequence[Figure], radius: float, share: float = 0.9) -> Block:
    """The handsomest puzzle if it fits in its window, and else the smallest. `share` is of the radius."""
    smallest = min(answers, key=lambda figure: max(figure.chart.size))
    card = kit.card(showpieces(kit, answers)[0], share * radius)
    return card if max(card.width, card.height) < 1.1 * radius else kit.card(smallest, share * radius)


def _miniature(kit: Kit, figure: Figure, side: float) -> Block:
    """For a grid too large to show at a legible size: it goes without the numbers that would be too small."""
    return replace(kit, theme=replace(kit.theme, cells={**kit.theme.cells, "least": 1})).card(figure, side, False)


def _rosette(kit: Kit, answers: Sequence[Figure], radius: float) -> list[Item]:
    palette, inner = kit.palette, _INSIDE_THE_RIM * radius
    quarter = mosaic(kit, Dyes(palette.dark, palette.patches), (inner, inner), 1.1 * inner, genres=[answers])
    return [Moved(0, 0, [Clipped(rectangle(0, 0, inner, inner), quarter)], turns) for turns in range(4)]


def _window(kit: Kit, inside: list[Item], radius: float) -> list[Item]:
    """About the origin."""
    palette, inner = kit.palette, _INSIDE_THE_RIM * radius
    beads, count = Shape(()), 48
    for n in range(count):
        angle = 2 * math.pi * n / count
        beads += circle(0.945 * radius * math.sin(angle), 0.945 * radius * math.cos(angle), 0.017 * radius)
    return [
        filled(palette.ground, circle(0, 0, 1.04 * radius)),
        filled(palette.title, circle(0, 0, radius)),
        filled(palette.ground, beads),
        Clipped(circle(0, 0, inner), inside),
        stroked(palette.ground, circle(0, 0, inner), max(kit.theme.weights.line, 0.018 * radius)),
    ]


def _windows(kit: Kit, width: float, height: float) -> list[Item]:
    """One for each genre, about the origin: in a row, or in a cluster if that makes them larger."""
    genres = kit.cover.answers
    count = len(genres)
    radius = min(height / 2, width / (2 + 1.9 * (count - 1)))
    middles = [(1.9 * (n - (count - 1) / 2), 0.0) for n in range(count)]
    if cluster := _CLUSTERS.get(count):
        across, down = (2 + 2 * max(offsets) for offsets in zip(*cluster))
        if (larger := min(width / across, height / down)) > radius:
            radius, middles = larger, cluster
    cards = [_card(kit, answers, radius, 1.05 if count > 1 else 0.9) for answers in genres]
    if count > 1 and any(max(card.width, card.height) > _WIDEST_CARD * radius for card in cards):
        genres, middles, radius = [[each for answers in genres for each in answers]], [(0, 0)], min(width, height) / 2
        cards = [_card(kit, genres[0], radius)]
    if cards[0].width > width or cards[0].height > height:
        cards = [_miniature(kit, genres[0][0], 1.15 * radius)]
    # In one of several windows, the card would leave only scraps of a pattern.
    colours = sorted(kit.palette.patches, key=lambda colour: colour.luminance > _PALE)
    plain = ([filled(colour, circle(0, 0, radius))] for colour in cycle(colours))
    insides = plain if genres[1:] else [_rosette(kit, genres[0], radius)]
    return [
        Moved(x * radius, y * radius, [*_window(kit, inside, radius), card.at(0, 0, 0.5, 0.5)])
        for inside, card, (x, y) in zip(insides, cards, middles)
    ]


def _front(kit: Kit) -> list[Item]:
    width, height, unit, palette = kit.width, kit.height, kit.unit, kit.palette
    flash, inner, ink = kit.flash(palette.title), width - 2 * _FRAME - 7 * unit, palette.on(palette.mark)
    edge = max(_FRAME, flash.height)
    heading, top = kit.heading(inner, (23 if flash.items else 27) * unit), edge + 5.5 * unit
    count, byline = kit.count(ink, ink, inner, 7.8 * unit), kit.byline(palette.on(palette.ground), inner)
    foot = height - _FRAME - 3.4 * unit
    ribbon_height = (count.height + 3.6 * unit) * bool(count.items)
    ribbon = foot - byline.height - 2.4 * unit - ribbon_height
    below = top + heading.height + 2.6 * unit
    need_room(kit.cover, room := ribbon - 2.4 * unit - below)
    badge, line = kit.badge(min(6.6 * unit, 0.3 * room)), 0.35 * unit
    bands = (
        kit.band(palette.dark, ribbon - line, ribbon + ribbon_height + line),
        kit.band(palette.mark, ribbon, ribbon + ribbon_height),
    )
    return [
        *_frame(kit, edge, height - _FRAME),
        flash.at(0, 0),
        heading.at(width / 2, top, 0.5),
        Moved(width / 2, below + room / 2, _windows(kit, inner, room)),
        *(bands if count.items else ()),
        count.at(width / 2, ribbon + ribbon_height / 2, 0.5, 0.5),
        badge.at(width - _FRAME - 2.6 * unit, below, 1),
        byline.at(width / 2, foot, 0.5, 1),
    ]


def _backdrop(kit: Kit) -> Backdrop:
    """The page ends above the barcode, whose place the vendor sets."""
    bottom, frame = (
        kit.height - max(1.2 * INCH, kit.wrap.barcode[1]) - kit.wrap.barcode_rise - 0.25 * INCH,
        kit.palette.title,
    )
    rim = 3.6 * kit.unit
    return Backdrop(_frame(kit, _FRAME, bottom), _FRAME + 1.2 * rim, bottom - rim, _FRAME + rim, frame, frame)


MEDALLION = CoverDesign(_palette, _front, _backdrop)
