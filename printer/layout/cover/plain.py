"""The cover of a book with no [cover] table: white words on black, and a patchwork of answers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from printer.core.dice import Dice
from printer.core.grid import Cell
from printer.documents.cover import Blurb, Cover
from printer.ink.display import Item, Label, Moved, Stamps, rectangle
from printer.ink.pen import Pen
from printer.ink.shapes import SQUARE, Outline, solid
from printer.layout.boxes import Box, Decoration, Hanging, Stack
from printer.layout.cover.art import Art
from printer.layout.cover.barcode import barcode_space
from printer.layout.cover.blocks import back_too_long, need_room
from printer.layout.figures import FigureBox, draw_figure, fitting_cell
from printer.layout.pager import Page, Plan
from printer.layout.text import Typesetter
from printer.layout.themes import Theme
from printer.publishing.vendors import INCH, Wrap

_TEXT_MARGIN = 0.54 * INCH
"""Just over the most that a vendor asks, since letters overhang."""
_LARGEST_ON_SPINE = 22
_SPINE_LINE = 1.25
"""In ems: accents and descenders reach about this far in all."""

_Placed = list[tuple[float, float, Box]]


class _PatternPen(Pen):
    """Leaves out the numbers, so that an answer becomes a pattern that may be trimmed."""

    _has_slopes = False
    """Slopes make a pattern by themselves; squares and chambers need their grid."""

    def digits(self, texts: Sequence[tuple[Cell, str]], *, on_shade: bool = False) -> None:
        pass

    def rule_grid(self) -> None:
        if not self._has_slopes:
            super().rule_grid()

    def shade(self, cells: Sequence[Cell], outline: Outline = SQUARE, *, parted: bool = False) -> None:
        super().shade(cells, outline)
        self._has_slopes |= outline != SQUARE
        # An outline closes the hairline seams that a renderer leaves between neighbours.
        self.stamp(solid(outline, self.cell), cells, self.weights.line)


def _block(x: float, y: float, width: float, height: float, *, white: bool = False) -> tuple[float, float, Box]:
    return x, y, Decoration(0, [Stamps(rectangle(0, 0, width, height), white=white)])


def _patchwork(cover: Cover, theme: Theme, width: float, height: float, rows: int, *, leftwards: bool = False) -> Box:
    """Answers laid edge to edge. They start at the spine and run off the page, so none need be cut."""
    tile, items = height / rows, list[Item]()
    supply = cycle(Dice("cover", leftwards).shuffled(cover.answers[0]))
    weights = theme.weights._replace(line=0.75, frame=3, border=3, lighten=False)
    for row in range(rows):
        x = 0.0
        while x < width:
            figure = next(supply)
            size = figure.chart.size
            pen = _PatternPen(size, tile / size.rows, weights)
            draw_figure(figure, pen)
            after = x + size.cols * pen.cell
            items.append(Moved(width - after if leftwards else x, row * tile, pen.items))
            x = after
    return Decoration(0, items)


def plain_cover(cover: Cover, theme: Theme, wrap: Wrap, art: Art | None) -> Plan:
    setter = Typesetter(theme, cover.language)
    words, top, bottom = _front(cover, setter, wrap, bool(art)) if not art or art.lettered else ([], 0, wrap.height)
    placed = [_block(0, 0, wrap.width, wrap.height, white=True)]
    if art:
        placed.append((wrap.fold + wrap.spine, 0, Decoration(0, [art.photo])))
    else:
        placed.append((wrap.fold + wrap.spine, top, _patchwork(cover, theme, wrap.fold, bottom - top, 2)))
        placed += _sample(cover, setter, wrap, top, bottom)
    placed += [
        _block(0, 0, wrap.fold + wrap.spine, wrap.height),
        _block(0, 0, wrap.width, top),
        _block(0, bottom, wrap.width, wrap.height - bottom),
    ]
    placed += words + _back(cover, setter, wrap) + _spine(cover, setter, wrap)
    return Plan(wrap.width, wrap.height, [Page(placed)], cover.title, cover.language, cover.author)


def _sample(cover: Cover, setter: Typesetter, wrap: Wrap, top: float, bottom: float) -> _Placed:
    """The first puzzle, unsolved, on a card over the patchwork."""
    cell = fitting_cell(setter, cover.first, 0.6 * wrap.trim_width, 0.56 * (bottom - top))
    if cell < setter.theme.cells["least"]:
        return []
    grid = FigureBox(setter, cover.first, cell)
    x, y = wrap.front + (wrap.trim_width - grid.width) / 2, (top + bottom - grid.height) / 2
    rims = [
        _block(x - rim, y - rim, grid.width + 2 * rim, grid.height + 2 * rim, white=white)
        for rim, white in ((20, False), (9, True))
    ]
    return [*rims, (x, y, grid)]


def _sizes(largest: float, least: float) -> Iterator[float]:
    yield from range(int(largest), int(least), -1)
    yield least


def _white(setter: Typesetter, text: str, width: float, style: str, size: float, align: str = "") -> Box:
    return setter.text(text, width, setter.style(style, size=size, align=align), white=True).spaced(0.6 * size)


def _front(cover: Cover, setter: Typesetter, wrap: Wrap, has_art: bool) -> tuple[_Placed, float, float]:
    """The words, and the top and bottom of the picture, which gives way to long ones."""
    width, least, left = wrap.trim_width - 2 * _TEXT_MARGIN, setter.size("body"), wrap.front + _TEXT_MARGIN
    subtitles = [cover.subtitle or cover.summary, *filter(None, [cover.series])] + (
        [cover.edition] if not setter.style("edition").hidden else []
    )

    def ems(text: str) -> float:
        return setter.line(text, "cover_title").width

    def heading(size: float) -> Box:
        below = (_white(setter, line, width, "cover_text", max(least, 0.3 * size)) for line in subtitles)
        return Stack([_white(setter, cover.title, width, "cover_title", size), *below])

    # A title in a script without spaces can break anywhere.
    longest_word = max((ems(word) for word in cover.title.split() if max(word) < "\u2e80"), default=1)
    sizes = list(_sizes(width / max(6, longest_word), least))
    head_rim, foot_rim = wrap.bleed + 1.5 * _TEXT_MARGIN, wrap.bleed + max(0.5 * INCH, 2 * wrap.margin + 4)
    top = (0.3 if has_art else 0.4) * wrap.height
    title = next((box for box in map(heading, sizes) if box.height <= top - head_rim), heading(sizes[-1]))
    author = _white(setter, cover.author, width, "cover_title", max(least, width / max(17, ems(cover.author) + 1)))
    top, bottom = max(top, title.height + head_rim), min(0.86 * wrap.height, wrap.height - author.height - foot_rim)
    need_room(cover, bottom - top)
    placed = [
        (left, wrap.bleed + _TEXT_MARGIN + (top - head_rim - title.height) / 2, title),
        (left, bottom + (wrap.height - wrap.bleed - bottom - author.height) / 2, author),
    ]
    return placed, top, bottom


def _paragraph(setter: Typesetter, part: Blurb, width: float, size: float) -> Box:
    if not part.bullet:
        return _white(setter, part.text, width, "body", size).spaced(0.9 * size)
    indent = (0.5 + 0.6 * len(part.bullet)) * size
    bullet, words = (_white(setter, text, width - indent, "body", size) for text in (part.bullet, part.text))
    return Hanging(bullet, indent, words).spaced(0.4 * size)


def _back(cover: Cover, setter: Typesetter, wrap: Wrap) -> _Placed:
    width, top = wrap.trim_width - 3 * _TEXT_MARGIN, wrap.bleed + 1.8 * _TEXT_MARGIN
    foot, space = wrap.height - wrap.bleed - wrap.barcode_rise, barcode_space(cover, setter.theme, wrap)

    def blurb(size: float, titled: bool, parts: Sequence[Blurb]) -> Box:
        title = [_white(setter, cover.title, width, "cover_title", 1.45 * size, "left")] if titled else []
        return Stack([*title, *(_paragraph(setter, part, width, size) for part in parts)])

    # The repeated title gives way first, then our own stock words; the publisher's are never cut.
    floor, sizes = foot - space.height - 0.25 * INCH, list(_sizes(width / 23, setter.size("body")))
    forms = [
        (True, cover.back),
        (False, cover.back),
        *([(False, cover.back[:1]), (False, [])] if cover.back_may_be_cut else []),
    ]
    words = next((box for form in forms for size in sizes if top + (box := blurb(size, *form)).height <= floor), None)
    # Words that fit only without their list, or without a barcode that the vendor does not ask for, still print.
    if words is None and any(part.bullet for part in cover.back):
        return _back(replace(cover, back=_run_on(cover.back)), setter, wrap)
    if words is None and space.height > wrap.barcode[1]:
        return _back(replace(cover, barcode=""), setter, wrap)
    if words is None:
        raise back_too_long(blurb(sizes[-1], *forms[-1]).height, floor - top)
    placed = [(wrap.bleed + 1.5 * _TEXT_MARGIN, top, words)]
    tile, back = 0.23 * wrap.height, wrap.bleed + wrap.trim_width
    if (band := floor - 0.5 * _TEXT_MARGIN - tile) > top + words.height + _TEXT_MARGIN:
        strip = _patchwork(cover, setter.theme, wrap.fold, tile, 1, leftwards=True)
        placed += [_block(0, band, wrap.fold, tile, white=True), (0, band, strip)]
    if space.items:
        placed.append((back - wrap.barcode_clearance - space.width, foot - space.height, Decoration(0, space.items)))
    return placed


def _run_on(parts: Sequence[Blurb]) -> list[Blurb]:
    texts = [""]
    for text, bullet in parts:
        texts += [f"{texts.pop()} {bullet} {text}" if bullet else text]
    return [Blurb(text) for text in texts if text]


def _spine(cover: Cover, setter: Typesetter, wrap: Wrap) -> _Placed:
    """The title and author, or the title alone, or nothing, as the spine's width and length allow."""
    length, largest = wrap.trim_height - 2 * _TEXT_MARGIN, min(_LARGEST_ON_SPINE, wrap.room_on_spine / _SPINE_LINE)
    for words in filter(None, (cover.author and f"{cover.title}\xa0\xa0·\xa0\xa0{cover.author}", cover.title)):
        line = setter.line(words, "cover_title")
        if (size := math.floor(10 * min(largest, length / line.width)) / 10) >= setter.theme.type["least"]:
            label = Label(-line.width * size / 2, 0.33 * size, line.runs, size, white=True)
            return [(wrap.fold + wrap.spine / 2, wrap.height / 2, Decoration(0, [Moved(0, 0, [label], turns=1)]))]
    return []
