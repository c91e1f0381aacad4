"""Setting text in a theme's styles. It is never read as markup, so a user's words print as typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from printer.core.errors import InputError
from printer.core.text import HAN_AND_KANA
from printer.documents.tree import Reference, Span, Text
from printer.ink.display import Item, Label, Stamps, lines, rectangle, rounded_rectangle
from printer.ink.ornaments import ORNAMENTS
from printer.layout.boxes import FIRMLY, Box, Decoration, Element, Folios, Group, Path, Tag
from printer.layout.themes import Style, Theme
from printer.typesetting.fallback import Piece, Voice, forms_lacking, one_line, unprintable
from printer.typesetting.lines import Line, balanced_lines, break_lines, set_line
from printer.typesetting.signs import STAND_IN

_SHIFTS = {"left": 0, "outside": 0, "centre": 0.5, "right": 1}
_BASELINE = 0.32
"""In ems below the middle of a line."""
_PADDING = {"none": 0, "box": 0.45, "outline": 0.5, "solid": 0.5}
"""In ems, on each side of words in a frame."""
_SHORTEST_TO_BREAK = 6
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BETWEEN_WORDS = re.compile(f" |(?<=[{HAN_AND_KANA}]{{2}})")


def baseline(pitch: float, size: float) -> float:
    """How far below the top of its line type stands."""
    return pitch / 2 + _BASELINE * size


def _on_one_line(text: str, voice: Voice) -> Line:
    return set_line([(one_line(text).strip(), voice)])


class Lines(Box):
    """A paragraph."""

    def __init__(
        self, rows: Sequence[Line], width: float, style: Style, pitch: float, tags: Path, link: str, white: bool
    ) -> None:
        self.rows, self.width, self.style, self.pitch = rows, width, style, pitch
        self.tags, self.link, self.white = tags, link, white
        self.height, self.before = len(rows) * pitch, style.before
        self.furniture = ""

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        size, shift, rows = self.style.size, _SHIFTS[self.style.align], self.rows
        if not rows:
            return
        widest = size * (rows[0].width if len(rows) == 1 else max(row.width for row in rows))
        # The lines of a right-to-left paragraph start together on the right.
        ragged, first = shift or rows[0].backwards, baseline(self.pitch, size)
        labels: list[Item] = []
        for n, row in enumerate(rows):
            left = ragged * (widest - row.width * size)
            labels.append(Label(left, n * self.pitch + first, row.runs, size, self.white))
            for at, run in enumerate(row.runs):
                if run.struck:
                    start, height = left + size * sum(each.width for each in row.runs[:at]), n * self.pitch + first
                    labels.append(
                        Stamps(rectangle(start, height - 0.32 * size, run.width * size, max(0.75, size / 14)))
                    )
        x += shift * (self.width - widest)
        path = () if self.furniture else path + self.tags
        page.append(Element(path, x, y, labels, widest, self.height, self._words, self.link, self.furniture))

    def _words(self) -> str:
        return " ".join(row.text for row in self.rows)

    def split(self, room: float, forced: bool) -> tuple[Box, Box] | None:
        """Unless it is forced, no line is left alone, and a short paragraph stays whole."""
        fit = min(int(room / self.pitch), len(self.rows) - 2 + forced)
        if fit < 2 - forced or not (forced or len(self.rows) >= _SHORTEST_TO_BREAK):
            return None
        first, rest = (
            Lines(rows, self.width, self.style, self.pitch, self.tags, self.link, self.white)
            for rows in (self.rows[:fit], self.rows[fit:])
        )
        return first, rest


class OnPage(Box):
    """Words that name an anchor's page, set when that page is known."""

    def __init__(self, anchor: str, on_page: Callable[[int], Box], sample: Box | None = None) -> None:
        self._anchor, self._on_page = anchor, on_page
        if sample:
            self.height, self.before = sample.height, sample.before

    def draw(self, x: float, y: float, path: Path, folios: Folios, page: list[Element]) -> None:
        self._on_page(folios[self._anchor]).draw(x, y, path, folios, page)


class Typesetter:
    """Wherever it takes a style, give its name in the theme, or one that has been altered."""

    def __init__(self, theme: Theme, language: str) -> None:
        self.theme, self.language, self.gap = theme, language, theme.gap
        self._styles = {
            name: style._replace(voice=style.voice._replace(language=language)) for name, style in theme.styles.items()
        }
        self._line = lru_cache(maxsize=2048)(_on_one_line)
        self._broken = lru_cache(maxsize=2048)(self._break)
        self._sample = lru_cache(maxsize=64)(self.text)

    def speaking(self, language: str) -> "Typesetter":
        return self if language in ("", self.language) else Typesetter(self.theme, language)

    def style(self, style: str | Style, *, size: float = 0, align: str = "") -> Style:
        """`align` gives way where the theme sets everything flush left."""
        found = self._styles[style] if isinstance(style, str) else style
        if size:
            found = found._replace(size=max(self.theme.type["least"], size))
        return found._replace(align=align) if align and self.theme.centred else found

    def size(self, style: str) -> float:
        return self._styles[style].size

    def line_height(self, style: str | Style) -> float:
        return self.theme.line_height(self.style(style).size)

    def faults(self, texts: Iterable[tuple[str, str]]) -> list[InputError]:
        """For texts paired with where they come from, an error for each that no font can print."""
        return unprintable(texts, self._styles["body"].voice)

    def forms_lacking(self, text: str) -> list[str]:
        return forms_lacking(text, self._styles["body"].voice)

    def line(self, text: str, style: str | Style) -> Line:
        return self._line(text, self.style(style).voice)

    def width(self, text: str, style: str | Style) -> float:
        """On one line, with any frame."""
        style = self.style(style)
        line = self._line(text, style.voice)
        if style.hidden or not line.text:
            return 0
        return line.width * style.size if style.frame == "none" else self._frame_width(line, style)

    def text(
        self,
        text: Text,
        width: float,
        style: str | Style = "body",
        *,
        role: str = "P",
        link: str = "",
        white: bool = False,
    ) -> Box:
        """With no `role`, the words belong to whatever part they are put in."""
        style = self.style(style)
        if isinstance(text, Reference):
            reference = text

            def on_page(page: int) -> Box:
                return self.text(reference.on(page), width, style, role=role, link=reference.anchor)

            return OnPage(text.anchor, on_page, self._sample(text.sample, width, style))
        if style.hidden or not text:
            return Box()
        # A link that is a whole paragraph needs no paragraph round it.
        tags: Path = (Tag(role),) if role and not (link and role == "P") else ()
        tags += (Tag("Link"),) if link else ()
        if not isinstance(text, str):
            text = tuple(text)
            if len(languages := {span.language for span in text}) == 1 and tags:
                tags[0].language = languages.pop()
        rows, pitch = self._rows(text, style, width), self.theme.line_height(style.size)
        if style.frame != "none" and len(rows) == 1 and self._frame_width(rows[0], style) <= width + 1e-6:
            return self._framed(rows[0], width, style, tags, link)
        return Lines(rows, width, style, pitch, tags, link, white)

    def heading(self, text: str, width: float, level: int, style: str | Style) -> Box:
        box = self.text(text, width, style, role=f"H{min(level, 6)}")
        box.keep = FIRMLY
        return box

    def furniture(self, text: str, width: float, style: Style, kind: str) -> Box:
        box = self.text(text, width, style)
        for part in (box, *(inner for _, _, inner in getattr(box, "placed", ()))):
            if isinstance(part, Lines):
                part.furniture = kind
        return box

    def ornament(self, name: str, width: float, height: float = 9, before: float = 0) -> Box:
        tall, items = ORNAMENTS[name](width, height, self.theme.weights)
        return Decoration(tall, items, before if items else 0)

    def write_in(self, label: str, width: float, style: str) -> Box:
        """A label, and a line to write on that fills the width."""
        text, weight = self.text(label, width, style), self.theme.weights.line
        if not text.height:
            return text
        start = self.width(label, style) + 0.5 * self.size(style)
        base = text.height - 0.2 * self.line_height(style)
        line = Stamps(lines([((min(start, width), base), (width - weight, base))]), line=weight)
        return Group([(0, 0, text), (0, 0, Decoration(0, [line]))], self.gap)

    def _rows(self, text: str | tuple[Span, ...], style: Style, width: float) -> list[Line]:
        if isinstance(text, str) and (line := self._line(text, style.voice)).text and line.width * style.size <= width:
            return [line]
        return self._broken(text, style, width)

    def _break(self, text: str | tuple[Span, ...], style: Style, width: float) -> list[Line]:
        voice, breaking = style.voice, balanced_lines if style.align == "centre" else break_lines
        if isinstance(text, str):
            return breaking([(one_line(text).strip(), voice)], width / style.size)
        return breaking(self._pieces(text, voice), width / style.size)

    def _pieces(self, spans: Iterable[Span], voice: Voice) -> list[Piece]:
        return [
            (
                STAND_IN if span.sign else self._raised(span.text) if span.raised else one_line(f"x{span.text}x")[1:-1],
                # Emphasis is bold where the theme allows no italics.
                voice._replace(
                    bold=voice.bold or span.bold or (span.italic and not self.theme.italics),
                    italic=voice.italic != span.italic and self.theme.italics,
                    language=span.language or voice.language,
                    struck=span.struck,
                    sign=(span.sign, span.text) if span.sign else None,
                ),
            )
            for span in spans
        ]

    def _raised(self, number: str) -> str:
        """Small figures would be under the floor where the body's type is already the least."""
        return number.translate(_RAISED) if self.size("body") > self.theme.type["least"] else f"\xa0[{number}]"

    def extent(self, spans: Sequence[Span], style: str) -> tuple[float, float]:
        """The width of its longest word, and of the whole on one line."""
        size, pieces = self.size(style), self._pieces(spans, self.style(style).voice)
        words: list[list[Piece]] = [[]]
        for text, voice in pieces:
            first, *others = _BETWEEN_WORDS.split(text)
            words[-1].append((first, voice))
            words += [[(other, voice)] for other in others]
        return size * max(set_line(word).width for word in words), size * set_line(pieces).width

    def _frame_width(self, row: Line, style: Style) -> float:
        """A round frame about a single character is a circle."""
        pitch, words = self.theme.line_height(style.size), row.width * style.size
        is_disc = style.frame != "box" and len(row.text) == 1 and words < 0.8 * pitch
        return pitch if is_disc else max(pitch, words + 2 * _PADDING[style.frame] * style.size)

    def _framed(self, row: Line, width: float, style: Style, tags: Path, link: str) -> Box:
        weights, pitch, wide = self.theme.weights, self.theme.line_height(style.size), self._frame_width(row, style)
        solid, inset = style.frame == "solid" and not weights.ink_saver, weights.line / 2
        edges = (inset, inset, wide - 2 * inset, pitch - 2 * inset)
        shape = rectangle(*edges) if style.frame == "box" else rounded_rectangle(*edges, pitch / 2 - inset)
        frame = Decoration(0, [Stamps(shape, line=0 if solid else weights.line)])
        words = Lines([row], wide, style._replace(align="centre"), pitch, tags, link, solid)
        left = _SHIFTS[style.align] * (width - wide)
        return Group([(left, 0, frame), (left, 0, words)], style.before)
