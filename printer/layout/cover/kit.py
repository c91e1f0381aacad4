"""What every design works from, and the pieces that they all use.

The front and the back are each drawn from the top left corner of their own trim.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printer.core.artwork import Photo
from printer.documents.cover import Cover
from printer.documents.figures import Figure
from printer.ink.colours import WHITE, Colour
from printer.ink.display import Digits, Item, Moved, circle, rounded_rectangle
from printer.ink.pen import Pen
from printer.layout.cover.blocks import Block, column, filled, panel, row, stroked
from printer.layout.cover.lettering import Lettering
from printer.layout.cover.palette import Palette, Scheme
from printer.layout.figures import draw_figure
from printer.layout.themes import Theme
from printer.publishing.vendors import INCH, Wrap

_SAFE, _SPARE = 0.3 * INCH, 0.06 * INCH


@dataclass(frozen=True)
class Kit:
    cover: Cover
    theme: Theme
    wrap: Wrap
    palette: Palette
    letters: Lettering
    volume: int
    logo: Photo | None
    shows_count: bool

    @property
    def width(self) -> float:
        return self.wrap.trim_width

    @property
    def height(self) -> float:
        return self.wrap.trim_height

    @property
    def unit(self) -> float:
        """A hundredth of the height, by which a shop scales its thumbnails."""
        return self.height / 100

    @property
    def safe(self) -> float:
        """Words keep this far from the trim and the folds: beyond what the vendor asks, since letters overhang."""
        return max(_SAFE, self.wrap.margin + _SPARE)

    def band(self, colour: Colour, top: float = 0, bottom: float = 0) -> Item:
        """Right across, and into the bleed at any edge that it reaches. With no bottom, it runs to the foot."""
        top, bottom = top or -self.wrap.bleed, bottom or self.height + self.wrap.bleed
        return panel(colour, -self.wrap.bleed, top, self.width + 2 * self.wrap.bleed, bottom - top)

    def heading(self, width: float, height: float, across: float = 0.5) -> Block:
        """The title and subtitle, for the ground."""
        letters, palette, unit = self.letters, self.palette, self.unit
        words = self.cover.subtitle or self.cover.range
        subtitle = letters.fitted(
            words, letters.text, palette.on(palette.ground), 3 * unit, (width, 0.2 * height), across
        )
        gap = min(2.4 * unit, 0.115 * height)
        series = letters.fitted(
            self.cover.series, letters.text, palette.on(palette.ground), 2.3 * unit, (width, 0.1 * height), across
        )
        room = width, height - subtitle.height - gap - (series.height + gap) * bool(series.items)
        title = letters.fitted(self.cover.title, letters.title, palette.title, 15 * unit, room, across)
        return column([series, title, subtitle], gap, across)

    def count(self, figures: Colour, words: Colour, width: float, height: float, across: float = 0.5) -> Block:
        """How many puzzles, and of what; and any tagline, which may have the band to itself."""
        letters, gap = self.letters, 1.8 * self.unit
        voice, size, lines = (letters.text, 2.5, 0.6) if self.shows_count else (letters.title, 3.8, 1)
        tagline = letters.fitted(self.cover.tagline, voice, words, size * self.unit, (width, lines * height), across)
        if not self.shows_count:
            return tagline
        height *= 0.82 if tagline.items else 1
        # Several genres need the room more than the figures do.
        share = 0.36 if len(self.cover.answers) == 1 else 0.24
        number = letters.fitted(str(self.cover.count), letters.title, figures, 1.4 * height, (share * width, height))
        room = width - number.width - gap, height * (1.05 if len(self.cover.answers) == 1 else 1.15)
        counted = letters.fitted(self.cover.counted, letters.title, words, 5.6 * self.unit, room, 0)
        return column([row([number, counted], gap), tagline], 0.8 * gap, across)

    def byline(self, colour: Colour, width: float, across: float = 0.5) -> Block:
        """The author, or else the publisher, after any logo."""
        logo, name = self.logo_plate(0.25 * width, 5 * self.unit), self.cover.author or self.cover.publisher
        room = width - logo.width - 2 * self.unit, 4 * self.unit
        return row(
            [logo, self.letters.fitted(name, self.letters.title, colour, 3 * self.unit, room, across)], 1.6 * self.unit
        )

    def logo_plate(self, width: float, height: float) -> Block:
        """On white, as on the title page, so that a logo of any colours shows."""
        if not self.logo:
            return Block()
        rim = 0.13 * height
        scale = min(1, (width - 2 * rim) / self.logo.width, (height - 2 * rim) / self.logo.height)
        logo = self.logo._replace(width=scale * self.logo.width, height=scale * self.logo.height)
        width, height = logo.width + 2 * rim, logo.height + 2 * rim
        return Block(
            width, height, [filled(WHITE, rounded_rectangle(0, 0, width, height, rim)), Moved(rim, rim, [logo])]
        )

    def card(self, figure: Figure, side: float, has_digits: bool = True) -> Block:
        """A puzzle as the book prints it. It is larger than `side` if its cells would else be too small."""
        size, weights = figure.chart.size, self.theme.weights
        cell = max(self.theme.cells["least"], round(0.88 * side / max(size), 1))
        pen, rim = Pen(size, cell, weights), max(0.06 * side, 2 * weights.frame)
        draw_figure(figure._replace(marks=None), pen)
        ink = [item for item in pen.items if has_digits or not isinstance(item, Digits)]
        width, height = size.cols * cell + 2 * rim, size.rows * cell + 2 * rim
        paper = rounded_rectangle(0, 0, width, height, rim / 2)
        edge = stroked(self.palette.dark, paper, max(3, weights.line))
        return Block(width, height, [edge, filled(WHITE, paper), Moved(rim, rim, ink)])

    def badge(self, radius: float) -> Block:
        """The volume's number, on a disc."""
        if not self.volume:
            return Block()
        letters, mark = self.letters, self.palette.mark
        ink, radius = self.palette.on(mark), max(radius, 1.2 * letters.least)
        label = letters.line(self.cover.volume_label, letters.title, ink, max(letters.least, 0.29 * radius))
        label = label if label.width < 1.35 * radius else Block()
        room = 1.2 * radius, (0.8 if label.items else 1) * radius
        words = column(
            [label, letters.fitted(str(self.volume), letters.title, ink, 2 * radius, room)], 0.17 * radius, 0.5
        )
        disc = circle(radius, radius, radius)
        rings = [
            stroked(self.palette.dark, disc, 0.26 * radius),
            filled(mark, disc),
            stroked(WHITE, disc, 0.08 * radius),
        ]
        return Block(2 * radius, 2 * radius, [*rings, words.at(radius, 1.03 * radius, 0.5, 0.5)])

    def flash(self, colour: Colour) -> Block:
        """In large print, a band across the head of the front that says so."""
        if self.theme.styles["edition"].hidden:
            return Block()
        letters, room = self.letters, (self.width - 2 * self.safe, 6 * self.unit)
        words = letters.fitted(self.cover.large_type, letters.title, self.palette.on(colour), 6.4 * self.unit, room)
        height = self.safe + words.height + 1.5 * self.unit
        return Block(self.width, height, [self.band(colour, 0, height), words.at(self.width / 2, self.safe, 0.5)])


class Backdrop(NamedTuple):
    """What lies behind the words of the back cover and the spine."""

    items: Sequence[Item]
    top: float
    bottom: float
    margin: float
    """With `top` and `bottom`, where the words may go."""
    foot: Colour
    """Behind the imprint."""
    spine: Colour


class CoverDesign(NamedTuple):
    palette: Callable[[Scheme], Palette]
    front: Callable[[Kit], list[Item]]
    backdrop: Callable[[Kit], Backdrop]
