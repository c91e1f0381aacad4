"""Display type. It is measured by its ink, so that lines stack tightly in any script and centre truly."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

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
_LONGEST_PHRASE, _MOST_PHRASES, _MOST_WORDS = 11, 3, 12
_LEANING = {
    "&",
    "a",
    "an",
    "the",
    "my",
    "of",
    "and",
    "for",
    "with",
    "from",
    "el",
    "la",
    "los",
    "las",
    "para",
    "der",
    "die",
    "das",
}
"""Words that belong with the next, even in capitals."""
_WORTH_A_GOOD_BREAK = 0.72
"""How far a title shrinks, so as to break well."""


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
        lines, pitch = (
            break_lines(_pieces(re.sub(r"\b([A-Z]) ", "\\1\xa0", text), voice), width / size),
            self._leading * size,
        )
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
        is_phrased = voice.bold and 2 < len(words) <= _MOST_WORDS and not _UNSPACED.search(text)
        fitting: list[tuple[float, Block]] = []
        for size in sizes_down(min(largest, width / (longest + 0.02)), self.least):
            if fitting and size < _WORTH_A_GOOD_BREAK * fitting[0][0]:
                break
            lines = [line for each in phrases for line in balanced_lines(_pieces(each, voice), max(1, width / size))]
            lines, faults = (is_phrased and _phrased(words, voice, len(lines), width / size)) or (lines, 0)
            block = _stacked(lines, colour, size, across, _TIGHT if voice.bold else 1.2)
            if block.height <= height and not faults:
                return block
            fitting += [(size, block)] if block.height <= height else []
        return fitting[0][1] if fitting else block


def _faults(lines: Sequence[Sequence[str]]) -> int:
    """Little words left at the end of a line or alone on one, and phrases that start within a line and run over."""

    def leans_on(word: str) -> bool:
        return word.lower() in _LEANING or (word.isalpha() and word.islower() and len(word) <= 3)

    return sum(
        (leans_on(line[-1]) or after[0] in "–—·-")
        + (any(word[-1] in ":?!–—" for word in line[:-1]))
        + (len(next_line) == 1 and len(after) <= 3)
        for line, next_line in pairwise(lines)
        for after in next_line[:1]
    )


def _phrased(words: Sequence[str], voice: Voice, count: int, width: float) -> tuple[list[Line], int] | None:
    """The way to set a title in so many lines that reads best, and then is most even."""
    line_of = cache(lambda start, end: set_line(_pieces(" ".join(words[start:end]), voice)))
    choices = []
    for breaks in combinations(range(1, len(words)), count - 1):
        spans = [*pairwise((0, *breaks, len(words)))]
        if max(widths := [line_of(*span).width for span in spans]) <= width:
            choices.append((_faults([words[slice(*span)] for span in spans]), sum(each**2 for each in widths), spans))
    return ([line_of(*span) for span in min(choices)[2]], min(choices)[0]) if choices else None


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
