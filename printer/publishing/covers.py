"""What a manifest asks of a cover: a design, its colours, and the publisher's own art."""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from printer.files.tables import Table
from printer.ink.colours import Colour
from printer.publishing.keys import EditionKeys, file_at

DESIGNS = ("quilt", "pencil", "medallion")
COVER_KEYS = ("design", "colours", "volume", "wrap_image", "tagline", "count")
_LEAST_CONTRAST = 3
"""WCAG's floor for large type. Small type is never set in a colour that reaches only this."""
_MOST_COLOURS = 6


class CoverStyle(NamedTuple):
    design: str
    colours: tuple[Colour, ...]
    """The ground's, the title's, and any more for the pattern. Empty leaves them to the design."""
    volume: int
    """0 outside a series."""
    shows_count: bool


class CoverArt(NamedTuple):
    file: Path
    wraps: bool
    """Whether it runs over the back and spine too."""
    lettered: bool
    """Whether the title goes over it."""
    where: str


def cover_tables(keys: EditionKeys) -> EditionKeys:
    return EditionKeys(keys.own.table("cover"), keys.book.table("cover"))


def read_style(keys: EditionKeys) -> CoverStyle | None:
    """None where there is no [cover] table."""
    if "cover" not in keys.holder("cover").values:
        return None
    cover = cover_tables(keys)
    for table in cover:
        table.only(COVER_KEYS)
    return CoverStyle(
        cover.holder("design").choice("design", DESIGNS, DESIGNS[0]),
        _colours(cover.holder("colours")),
        cover.holder("volume").within("volume", int, 0, 999, 0),
        cover.holder("count").get("count", bool, True),
    )


def read_art(keys: EditionKeys, manifest: Path) -> CoverArt | None:
    """An edition's own picture replaces the book's, whichever kind each is."""
    lettered = keys.holder("cover_title").get("cover_title", bool, True)
    cleared = set[str]()
    for table, cover in zip(keys, cover_tables(keys)):
        holders = {"cover_image": table, "wrap_image": cover}
        found = [
            CoverArt(file, key == "wrap_image", lettered, holder.where(key))
            for key, holder in holders.items()
            if key not in cleared and (file := file_at(holder, key, manifest))
        ]
        if len(found) > 1:
            raise cover.error("wrap_image", "two_cover_images")
        if found:
            return found[0]
        cleared |= {key for key, holder in holders.items() if key in holder.values}
    return None


def _colour(table: Table, name: str) -> Colour:
    from PIL import ImageColor

    # Colour pickers often copy the digits without their #.
    text = re.sub(r"(?i)^(?=[0-9a-f]{6}$)", "#", name.strip())
    with suppress(ValueError):
        if len(levels := ImageColor.getrgb(text)) == 3 and max(levels) <= 255:
            return Colour(*levels[:3])
    raise table.error("colours", "not_a_colour", name=name)


def _colours(table: Table) -> tuple[Colour, ...]:
    colours = tuple(_colour(table, name) for name in table.items("colours", str))
    if len(colours) == 1 or len(colours) > _MOST_COLOURS:
        raise table.error("colours", "colour_count", most=_MOST_COLOURS)
    if colours and (contrast := colours[0].contrast(colours[1])) < _LEAST_CONTRAST:
        raise table.error(
            "colours",
            "faint_colours",
            ink=colours[1],
            ground=colours[0],
            contrast=math.floor(10 * contrast) / 10,
            least=_LEAST_CONTRAST,
        )
    return colours
