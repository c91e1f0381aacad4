"""The quilt: a patchwork of answers all over, with the title on a stitched label."""

import math
from itertools import pairwise, product

from printer.ink.display import Clipped, Item, Moved, Point, Shape, lines, rectangle, rounded_rectangle
from printer.layout.cover.blocks import filled, need_room, panel, stroked
from printer.layout.cover.kit import Backdrop, CoverDesign, Kit
from printer.layout.cover.mosaic import Dyes, mosaic
from printer.layout.cover.palette import Palette, Scheme


def _palette(scheme: Scheme) -> Palette:
    return Palette(scheme.deep, scheme.bright, scheme.more[0], scheme.more)


def _stitches(*corners: Point, pitch: float) -> Shape:
    pairs = []
    for (x, y), (to_x, to_y) in pairwise(corners):
        count = max(1, round((abs(to_x - x) + abs(to_y - y)) / pitch))
        across, down = (to_x - x) / count, (to_y - y) / count
        pairs += [
            ((x + (n + 0.25) * across, y + (n + 0.25) * down), (x + (n + 0.75) * across, y + (n + 0.75) * down))
            for n in range(count)
        ]
    return lines(pairs)


def _front(kit: Kit) -> list[Item]:
    width, height, unit, palette = kit.width, kit.height, kit.unit, kit.palette
    flash, left, inset = kit.flash(palette.light), 0.065 * width, 1.2 * unit
    inner, ink = width - 2 * left - 7 * unit, palette.on(palette.mark)
    heading = kit.heading(inner, (24 if flash.items else 27) * unit)
    count = kit.count(ink, ink, inner + 2 * unit, 8.4 * unit)
    byline = kit.byline(palette.on(palette.ground), width - 2 * kit.safe)
    top = flash.height + (5 if flash.items else 10) * unit
    strip = top + heading.height + 9 * unit
    bottom = strip + (count.height + 4 * unit) * bool(count.items)
    foot = height - (byline.height + kit.safe + 2.6 * unit) * bool(byline.items)
    need_room(kit.cover, foot - bottom)
    badge = kit.badge(min(8.5 * unit, 0.4 * (foot - bottom)))
    badge_left, badge_top = width - left - badge.width, foot - 3 * unit - badge.height - kit.safe * (not byline.items)

    def shows_number(x: float, y: float) -> bool:
        x -= kit.wrap.hinge
        behind_badge = badge.items and x > badge_left - kit.safe and y - kit.wrap.bleed > badge_top - kit.safe
        return (
            1.3 * kit.safe < x < width - 1.3 * kit.safe
            and bottom + kit.safe < y - kit.wrap.bleed < foot - 1.3 * kit.safe
            and not behind_badge
        )

    def is_clear(x: float, y: float) -> bool:
        x, y, rim = x - kit.wrap.hinge, y - kit.wrap.bleed, 1.1 * unit
        behind_label = left - rim < x < width - left + rim and top - rim < y < bottom + rim
        behind_badge = (
            math.dist((x, y), (badge_left + badge.width / 2, badge_top + badge.height / 2)) < badge.width / 2 + rim
        )
        # The label's corner would cut a patch in two.
        at_a_corner = min(math.dist((x, y), each) for each in product((left, width - left), (top, bottom))) < 3 * rim
        return not (
            behind_label
            or at_a_corner
            or behind_badge
            or (byline.items and y > foot - rim)
            or (flash.items and y < flash.height + rim)
        )

    # Each row has a tile of every genre.
    dyes, tile = Dyes(palette.dark, palette.patches), (width + kit.wrap.bleed) / max(2, len(kit.cover.answers))
    label = rounded_rectangle(left, top, width - 2 * left, bottom - top, 2 * unit)
    near, far = left + inset, width - left - inset
    seam = _stitches(
        (near, strip - inset),
        (near, top + inset),
        (far, top + inset),
        (far, strip - inset),
        (near, strip - inset),
        pitch=2 * unit,
    )
    items = [
        Moved(
            -kit.wrap.hinge,
            -kit.wrap.bleed,
            mosaic(kit, dyes, (kit.wrap.fold, kit.wrap.height), tile, shows_number, is_clear=is_clear),
        ),
        stroked(palette.dark, label, 2.2 * unit),
        stroked(palette.light, label, 1.1 * unit),
        filled(palette.ground, label),
        Clipped(label, [panel(palette.mark, 0, strip, width, bottom - strip + 1)] if count.items else []),
        stroked(palette.title, seam, max(kit.theme.weights.line, 0.25 * unit)),
        heading.at(width / 2, (top + strip) / 2, 0.5, 0.5),
        count.at(width / 2, (strip + bottom) / 2, 0.5, 0.5),
        badge.at(badge_left, badge_top),
    ]
    if flash.items:
        items += [kit.band(palette.dark, 0, flash.height + 0.6 * unit), flash.at(0, 0)]
    if byline.items:
        items += [
            kit.band(palette.dark, foot - 0.6 * unit),
            kit.band(palette.light, foot),
            kit.band(palette.ground, foot + 0.5 * unit),
            byline.at(width / 2, height - kit.safe, 0.5, 1),
        ]
    return items


def _backdrop(kit: Kit) -> Backdrop:
    palette, size = kit.palette, (kit.wrap.fold, 10 * kit.unit + kit.wrap.bleed)
    patchwork = Clipped(rectangle(0, 0, *size), mosaic(kit, Dyes(palette.dark, palette.patches), size, 24 * kit.unit))
    hem = kit.band(palette.mark, 10 * kit.unit, 10.8 * kit.unit)
    return Backdrop(
        [kit.band(palette.ground), Moved(-kit.wrap.bleed, -kit.wrap.bleed, [patchwork]), hem],
        15 * kit.unit,
        kit.height,
        0.09 * kit.width,
        palette.ground,
        palette.ground,
    )


QUILT = CoverDesign(_palette, _front, _backdrop)
