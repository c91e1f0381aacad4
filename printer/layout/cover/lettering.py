"""Display type. It is measured by its ink, so that lines stack tightly in any script and centre truly."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from printer.ink.colours import Colour
from printer.ink.display import Coloured, Label
from printer.layout.cover.blocks import Block
from printer.layout.themes import Theme
from printer.typesetting.faces import EM, shipped_family
from printer.typesetting.fallback import Piece, Voice, one_line
from printer.typesetting.lines import KATAKANA, Line, balanced_lines, break_lines, set_line

_SLASHED_ZERO = "AtkinsonHyperlegibleNext"
"""It helps a reader inside the book, but looks like code on a cover."""
_TIGHT = 1.04
_UNSPACED = re.compile("[\u0e00-\u0e7f\u2e80-\ua4cf]")
"""Scripts that can break anywhere. A space in a title is then where its author would break it."""
_LONGEST_PHRASE, _MOST_PHRASES = 11, 3


def _reach(line: Line) -> tuple[float, float]:
    """How far its ink rises above the baseline and falls below it, in ems."""
    rise = fall = 0
    for glyph in (glyph for run in line.runs for glyph in run.glyphs):
        for index, _, up in glyph.parts:
            if (extents := glyph.face.font.get_glyph_extents(index)) and extents.height:
                rise, fall = max(rise, up + extents.y_bearing), max(fall, -up - extents.y_bearing - extents.height)
    return rise / EM, fall / EM


def _pieces(text: str, voice: Voice) -> list[Piece]:
    text = one_line(text).strip()
    if voice.families[0] is not shipped_family(_SLASHED_ZERO) or "0" not in text:
        return [(text, voice)]
    figures = voice._replace(families=(shipped_family("NotoSans"),))
    return [(part, figures if n % 2 else voice) for n, part in enumerate(re.split("([0-9]+)", text)) if part]


def sizes_down(largest: float, least: float) -> Iterator[float]:
    while largest > least:
        yield int(10 * largest) / 10
        largest *= 0.96
    yield least


class Lettering:
    def __init__(self, theme: Theme, language: str) -> None:
        title, text, body = (theme.styles[name].voice for name in ("cover_title", "cover_text", "body"))
        self.title = title._replace(language=language, bold=True)
        self.text, self.body = text._replace(language=language), body._replace(language=language)
        self.least = max(theme.type["least"], theme.type["small"])
        self._leading = theme.type["leading"]

    def line(self, text: str, voice: Voice, colour: Colour, size: float) -> Block:
        return _stacked([set_line(_pieces(text, voice))], colour, size, 0, 0) if one_line(text).strip() else Block()

    def paragraph(self, text: str, voice: Voice, colour: Colour, size: float, width: float) -> Block:
        """Flush left, and measured by its lines, so that paragraphs are evenly spaced whatever their letters."""
        lines, pitch = break_lines(_pieces(text, voice), width / size), self._leading * size
        labels = [
            Label(line.backwards * (width - line.width * size), n * pitch + 0.8 * size, line.runs, size)
            for n, line in enumerate(lines)
        ]
        return Block(width, (len(lines) - 1) * pitch + size, [Coloured(colour, labels)]) if lines else Block()

    def fitted(
        self, text: str, voice: Voice, colour: Colour, largest: float, room: tuple[float, float], across: float = 0.5
    ) -> Block:
        """As large as the room allows with no word broken. It is taller than the room only in the least type."""
        (width, height), words = room, one_line(text).split()
        if not words:
            return Block()
        phrases = words if _UNSPACED.search(text) and len(words) <= _MOST_PHRASES else [text]
        whole = [word for word in words if not _UNSPACED.search(word) or (words[1:] and len(word) <= _LONGEST_PHRASE)]
        whole += [word for word in KATAKANA.findall(text) if len(word) <= _LONGEST_PHRASE]
        longest = max((set_line(_pieces(word, voice)).width for word in whole), default=1)
        for size in sizes_down(min(largest, width / (longest + 0.02)), self.least):
            lines = [line for each in phrases for line in balanced_lines(_pieces(each, voice), max(1, width / size))]
            block = _stacked(lines, colour, size, across, _TIGHT if voice.bold else 1.2)
            if block.height <= height:
                break
        return block


def _stacked(lines: Sequence[Line], colour: Colour, size: float, across: float, leading: float) -> Block:
    reaches, widest = [_reach(line) for line in lines], max(line.width for line in lines)
    pitch = max([leading, *(above[1] + below[0] + 0.07 for above, below in pairwise(reaches))])
    labels = [
        Label(
            (across or line.backwards) * (widest - line.width) * size,
            (reaches[0][0] + n * pitch) * size,
            line.runs,
            size,
        )
        for n, line in enumerate(lines)
    ]
    height = reaches[0][0] + (len(lines) - 1) * pitch + reaches[-1][1]
    return Block(widest * size, height * size, [Coloured(colour, labels)])
