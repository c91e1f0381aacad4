"""The wrap-round cover: bleed, back, spine, front, bleed, on one page."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from printer.core.dice import Dice
from printer.core.errors import InputError
from printer.core.grid import Cell
from printer.documents import rules as front
from printer.documents.book import Book, paragraphs
from printer.documents.figures import puzzle_figure
from printer.documents.kit import Kit
from printer.documents.pack import genres_in
from printer.genres.verifying import Puzzle, genre_of
from printer.ink.display import Item, Label, Moved, Stamps, rectangle
from printer.ink.pen import Pen, Weights
from printer.ink.shapes import SQUARE, Outline, solid
from printer.layout.boxes import Box, decoration, stack
from printer.layout.figures import extent, figure_box, fitting_cell
from printer.layout.pager import Page, Plan
from printer.publishing.manifests import Edition
from printer.publishing.vendors import BLEED, INCH
from printer.typesetting.fonts import tidy

_BARCODE_CLEARANCE = 0.25 * INCH
_TEXT_MARGIN = 0.5 * INCH

_Placed = list[tuple[float, float, Box]]


class Wrap(NamedTuple):
    trim_width: float
    trim_height: float
    spine: float

    @property
    def width(self) -> float:
        return 2 * (BLEED + self.trim_width) + self.spine

    @property
    def height(self) -> float:
        return 2 * BLEED + self.trim_height

    @property
    def front(self) -> float:
        """The left edge of the front cover."""
        return BLEED + self.trim_width + self.spine


def wrap_for(edition: Edition, pages: int) -> Wrap:
    spine = edition.spine or edition.vendor.spine(pages, edition.stock)
    assert spine is not None, "an edition with no spine waits for one"
    return Wrap(*edition.vendor.trims[edition.trim], spine)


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
    return x, y, decoration(0, [Stamps(rectangle(0, 0, width, height), white=white)])


def _patchwork(
    puzzles: Sequence[Puzzle], width: float, height: float, rows: int, *, leftwards: bool = False
) -> list[Item]:
    """Answers of one genre, laid edge to edge. They start at the spine and run off the page, so none need be cut."""
    tile, items = height / rows, list[Item]()
    supply = cycle(Dice("cover", leftwards).shuffled(p for p in puzzles if p.chart.genre == puzzles[0].chart.genre))
    for row in range(rows):
        x = 0.0
        while x < width:
            puzzle = next(supply)
            size = puzzle.chart.size
            pen = _PatternPen(size, tile / size.rows, Weights(0.75, 3, 3, 18))
            genre_of(puzzle).draw(pen, puzzle.chart, puzzle.answer)
            after = x + size.cols * pen.cell
            items.append(Moved(width - after if leftwards else x, row * tile, pen.items))
            x = after
    return items


def plan_cover(kit: Kit, book: Book, edition: Edition, pages: int) -> Plan:
    wrap, manifest = wrap_for(edition, pages), book.manifest
    has_words = manifest.cover_title or not manifest.cover_image
    words, top, bottom = _front_text(kit, book, wrap) if has_words else ([], 0, wrap.height)
    placed = [_block(0, 0, wrap.width, wrap.height, white=True)]
    if manifest.cover_image:
        from printer.prepress.photos import cover_photo

        try:
            photo = cover_photo(manifest.cover_image, wrap.trim_width + BLEED, wrap.height, edition.vendor)
        except InputError as error:
            raise InputError(error.cause, error.remedy, manifest.where("cover_image")) from None
        placed.append((wrap.front, 0, decoration(0, [photo])))
    else:
        placed.append(
            (
                wrap.front,
                top,
                decoration(0, _patchwork(book.puzzles, wrap.trim_width + BLEED, bottom - top, 2)),
            )
        )
        placed += _sample(kit, book.puzzles[0], wrap, top, bottom)
    placed += [
        _block(0, 0, wrap.front, wrap.height),
        _block(0, 0, wrap.width, top),
        _block(0, bottom, wrap.width, wrap.height - bottom),
    ]
    placed += words + _back(kit, book, edition, wrap)
    if pages >= edition.vendor.spine_text_from:
        placed += _spine_text(kit, book, wrap, edition.vendor.spine_text_clearance)
    return Plan(
        wrap.width,
        wrap.height,
        [Page(placed)],
        {},
        manifest.text["title"],
        kit.say("language"),
        manifest.text["author"],
    )


def _sample(kit: Kit, puzzle: Puzzle, wrap: Wrap, top: float, bottom: float) -> _Placed:
    """The first puzzle, unsolved, on a card over the patchwork."""
    figure, side = puzzle_figure(kit, puzzle), 0.56 * (bottom - top)
    cell = fitting_cell(kit.setter, figure, 0.6 * wrap.trim_width, side)
    if cell < kit.style.cells["least"]:
        return []
    width, height = extent(kit.setter, figure, cell)
    x, y = wrap.front + (wrap.trim_width - width) / 2, (top + bottom - height) / 2
    rims = [
        _block(x - rim, y - rim, width + 2 * rim, height + 2 * rim, white=white)
        for rim, white in ((20, False), (9, True))
    ]
    return [*rims, (x, y, figure_box(kit.setter, figure, cell))]


def _sizes(largest: float, least: float) -> Iterator[float]:
    yield from range(int(largest), int(least), -1)
    yield least


def _front_text(kit: Kit, book: Book, wrap: Wrap) -> tuple[_Placed, float, float]:
    """The words, and the top and bottom of the picture, which gives way to long ones."""
    setter, text, width = kit.setter, book.manifest.text, wrap.trim_width - 2 * _TEXT_MARGIN
    least, left = setter.size("body"), wrap.front + _TEXT_MARGIN
    subtitles = [
        text["subtitle"] or front.summary(kit, book.puzzles),
        kit.say("large_print_edition") * kit.style.large_print,
    ]

    def words(text: str, size: float, bold: bool) -> Box:
        return setter.text(text, width, size, bold=bold, align="centre", white=True).spaced(0.6 * size)

    def heading(size: float) -> Box:
        return stack(
            [
                words(text["title"], size, True),
                *(words(line, max(least, 0.3 * size), False) for line in subtitles if line),
            ]
        )

    longest_word = max(setter.width(word, 100, True) for word in text["title"].split()) / 100
    sizes = list(_sizes(min(width / 6, width / longest_word), least))
    head_rim, foot_rim = BLEED + 1.4 * _TEXT_MARGIN, BLEED + 0.5 * INCH
    top = (0.3 if book.manifest.cover_image else 0.4) * wrap.height
    title = next((box for box in map(heading, sizes) if box.height <= top - head_rim), heading(sizes[-1]))
    author = words(
        text["author"], max(least, min(width / 17, width / (setter.width(text["author"], 100, True) / 100 + 1))), True
    )
    top, bottom = max(top, title.height + head_rim), min(0.86 * wrap.height, wrap.height - author.height - foot_rim)
    if bottom - top < INCH:
        key = max(("title", "subtitle", "author"), key=lambda key: len(text[key]))
        cause = "the title, subtitle and author do not fit the front cover together"
        raise InputError(cause, "Shorten one, or use a larger trim or smaller type", book.manifest.where(key))
    placed = [
        (left, BLEED + 0.9 * _TEXT_MARGIN + (top - head_rim - title.height) / 2, title),
        (left, bottom + (wrap.height - BLEED - bottom - author.height) / 2, author),
    ]
    return placed, top, bottom


def _back(kit: Kit, book: Book, edition: Edition, wrap: Wrap) -> _Placed:
    setter, text, width = kit.setter, book.manifest.text, wrap.trim_width - 3 * _TEXT_MARGIN
    genres = [kit.genre_name(genre) for genre in genres_in(book.puzzles)]
    parts = paragraphs(text["back_text"]) or kit.say.paragraphs("cover_back", count=len(book.puzzles), genres=genres)
    code_width, code_height = edition.vendor.barcode or (0, 0)
    code_top = wrap.height - BLEED - _BARCODE_CLEARANCE - code_height
    top = BLEED + 1.8 * _TEXT_MARGIN

    def blurb(size: float, titled: bool, count: int) -> Box:
        title = [setter.text(text["title"], width, 1.45 * size, bold=True, white=True)] * titled
        return stack(
            [*title, *(setter.text(part, width, size, white=True).spaced(0.9 * size) for part in parts[:count])]
        )

    # The repeated title gives way first, then our own stock words; the publisher's are never cut.
    floor, sizes = code_top - _BARCODE_CLEARANCE, list(_sizes(width / 23, setter.size("body")))
    forms = [(True, len(parts)), (False, len(parts)), *[(False, 1), (False, 0)] * (not text["back_text"].strip())]
    choices = (blurb(size, *form) for form in forms for size in sizes)
    words = next((box for box in choices if top + box.height <= floor), None)
    if words is None:
        share = 1 - (floor - top) / blurb(sizes[-1], *forms[-1]).height
        remedy = f"Cut about {math.ceil(100 * share)}% of it, or use a larger trim"
        raise InputError("it is too long for the back cover", remedy, book.manifest.where("back_text"))
    placed = [(BLEED + 1.5 * _TEXT_MARGIN, top, words)]
    tile = 0.23 * wrap.height
    if (band := floor - 0.5 * _TEXT_MARGIN - tile) > top + words.height + _TEXT_MARGIN:
        strip = decoration(0, _patchwork(book.puzzles, BLEED + wrap.trim_width, tile, 1, leftwards=True))
        placed += [_block(0, band, BLEED + wrap.trim_width, tile, white=True), (0, band, strip)]
    if code_width:
        placed.append(
            _block(
                BLEED + wrap.trim_width - _BARCODE_CLEARANCE - code_width,
                code_top,
                code_width,
                code_height,
                white=True,
            )
        )
    return placed


def _spine_text(kit: Kit, book: Book, wrap: Wrap, clearance: float) -> _Placed:
    """The title and author, or the title alone, or nothing, as the spine's width and length allow."""
    text, fonts = book.manifest.text, kit.setter.fonts
    length, least = wrap.trim_height - 2 * _TEXT_MARGIN, kit.setter.size("least")
    # Accents and descenders reach about 1.2 times the type size in all.
    largest = min(22, (wrap.spine - 2 * clearance) / 1.25)
    for words in (
        f"{tidy(text['title'])}\xa0\xa0·\xa0\xa0{tidy(text['author'])}" * bool(text["author"]),
        tidy(text["title"]),
    ):
        if words and (size := math.floor(10 * min(largest, length / fonts.width(words, True))) / 10) >= least:
            x, labels = -fonts.width(words, True) * size / 2, list[Item]()
            for face, run, width in fonts.runs(words, True):
                labels.append(Label(x, 0.33 * size, run, face, size, white=True))
                x += width * size
            return [
                (
                    wrap.front - wrap.spine / 2,
                    wrap.height / 2,
                    decoration(0, [Moved(0, 0, labels, turned=True)]),
                )
            ]
    return []
