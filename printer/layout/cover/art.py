"""Words over a publisher's own picture. They keep to small panels, so that most of the picture shows."""

from dataclasses import replace
from typing import NamedTuple

from printer.core.artwork import Photo
from printer.ink.display import Item, rounded_rectangle
from printer.layout.cover.back import back_foot, back_words
from printer.layout.cover.blocks import column, filled, need_room
from printer.layout.cover.kit import Kit


class Art(NamedTuple):
    photo: Photo
    wraps: bool
    """Whether it runs over the back and spine too."""
    lettered: bool
    """Whether the title and author go over it."""


def front_over_art(kit: Kit) -> list[Item]:
    width, height, unit, palette = kit.width, kit.height, kit.unit, kit.palette
    flash, rim, ink = kit.flash(palette.mark), 1.8 * unit, palette.on(palette.mark)
    heading = kit.heading(width - 2 * kit.safe - 2 * rim, (13 if flash.items else 17) * unit)
    top = flash.height + (2 * unit if flash.items else kit.safe + unit)
    label = rounded_rectangle(
        (width - heading.width) / 2 - rim, top, heading.width + 2 * rim, heading.height + 2 * rim, unit
    )
    count, byline = (
        kit.count(ink, ink, 0.75 * width, 6.6 * unit),
        replace(kit, logo=None).byline(ink, width - 2 * kit.safe),
    )
    words = column([count, byline], 1.2 * unit, 0.5)
    foot = height - kit.safe - words.height - 1.4 * unit
    need_room(kit.cover, foot - top - heading.height - 2 * rim)
    return [
        flash.at(0, 0),
        filled(palette.ground, label),
        heading.at(width / 2, top + rim, 0.5),
        *([kit.band(palette.mark, foot)] if words.items else []),
        words.at(width / 2, height - kit.safe, 0.5, 1),
        kit.badge(6 * unit).at(width - kit.safe, foot - 2 * unit, 1, 1),
    ]


def back_over_art(kit: Kit, *, worded: bool) -> list[Item]:
    rim, left = 2.4 * kit.unit, max(0.1 * kit.width, kit.safe)
    foot, floor = back_foot(kit, left, None)
    if not worded:
        return foot
    top, width = 2 * kit.safe, kit.width - 2 * left
    blurb, sample = back_words(kit, width - 2 * rim, floor - top - 2 * rim, [40 * kit.unit, 47 * kit.unit])
    words = column([blurb, sample], 3 * kit.unit)
    label = rounded_rectangle(left, top, width, words.height + 2 * rim, kit.unit)
    return [filled(kit.palette.ground, label), words.at(left + rim, top + rim), *foot]
