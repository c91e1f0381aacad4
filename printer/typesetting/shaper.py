"""Text in one face and one direction, shaped by HarfBuzz into the glyphs that measuring and every renderer share."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

from printer.typesetting.faces import EM, Face, Outline

# A ligature such as fi adds little in these faces, and is harder for a learner or a weak eye.
Part = tuple[int, int, int]
"""One of the font's glyphs, and how far right and up it is moved."""


class Glyph:
    """All that is drawn for one cluster of characters: a letter with its marks, or a conjunct with its vowel.

    Treated as one, it can be mapped back to its characters, which is what lets any script be copied out of a PDF.
    """

    __slots__ = ("face", "parts", "text", "width")

    def __init__(self, face: Face, parts: tuple[Part, ...], text: str, width: int) -> None:
        self.face, self.parts, self.text, self.width = face, parts, text, width

    def outline(self) -> Iterator[tuple[str, tuple[tuple[float, float], ...]]]:
        for glyph, right, up in self.parts:
            drawing: Outline = self.face.outline(glyph)
            yield from ((call, tuple((x + right, y + up) for x, y in points)) for call, points in drawing)


class Run(NamedTuple):
    glyphs: tuple[Glyph, ...]
    """From left to right."""
    advances: tuple[int, ...]
    """A glyph's own width, with any kerning and tracking."""
    width: float
    """In ems."""
    struck: bool = False


@lru_cache(maxsize=4096)
def shape(
    face: Face,
    text: str,
    language: str = "en",
    backwards: bool = False,
    small_capitals: bool = False,
    tracking: int = 0,
    slashed_zero: bool = False,
) -> Run:
    buffer = hb.Buffer()
    buffer.add_codepoints([*map(ord, text)])
    buffer.direction, buffer.language = "rtl" if backwards else "ltr", language
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, {"liga": False, "smcp": small_capitals, "zero": slashed_zero})
    placed = [
        (info.cluster, info.codepoint, *place.position)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions)
    ]
    starts = sorted({each[0] for each in placed})
    glyphs, advances, known = [], [], face.glyphs
    if len(placed) == len(starts) == len(text):
        # The usual case, a glyph for each character, is most of a long book's text.
        for start, glyph, right, up, advance, _ in placed:
            key = (glyph, right, up, text[start])
            if key not in known:
                width = face.font.get_glyph_h_advance(glyph)
                known.setdefault(key, Glyph(face, ((glyph, right, up),), text[start], width))
            glyphs.append(known[key])
            advances.append(advance + tracking)
    else:
        ends = dict(zip(starts, [*starts[1:], len(text)]))
        for start, members in groupby(placed, lambda each: each[0]):
            parts, width = list[Part](), 0
            for _, glyph, right, up, advance, _ in members:
                parts.append((glyph, width + right, up))
                width += advance
            own = text[start : ends[start]]
            # Readers turn a right-to-left line round character by character, so there each needs a glyph of its own.
            blanks = [((), character, 0) for character in reversed(own[1:])] if backwards else []
            for cluster in (*blanks, (tuple(parts), own[0] if backwards else own, width)):
                glyphs.append(known.setdefault(cluster, Glyph(face, *cluster)))
            advances += [0] * len(blanks) + [width + tracking]
    return Run(tuple(glyphs), tuple(advances), sum(advances) / EM)
