"""Fonts and their metrics. No character is ever dropped or boxed in silence."""

import hashlib
import io
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from printer.core.errors import InputError, quoted
from printer.files.reading import File, Reader
from printer.files.shipped import FONTS

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_NEEDS_SHAPING = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]")


class Face:
    """One TrueType file."""

    def __init__(self, path: File, reader: Reader | None = None) -> None:
        from reportlab.pdfbase.ttfonts import TTFont

        data = (reader or Reader()).data(path, if_large="Give a TrueType (.ttf) file")
        try:
            self.font = TTFont(hashlib.sha256(data).hexdigest()[:16], io.BytesIO(data), asciiReadable=True)
        except Exception as error:  # A damaged font can make the parser raise anything.
            raise InputError(f"cannot use this font ({error})", "Give a TrueType (.ttf) file", str(path)) from None
        metrics = self.font.face
        # reportlab names its objects for this, so a user's copy of a shipped font would collide with ours.
        metrics.name += b"-Own" if reader else b""
        self.widths: dict[str, float] = {
            chr(code): metrics.getCharWidth(code) / 1000 for code, glyph in metrics.charToGlyph.items() if glyph
        }
        if " " in self.widths:
            self.widths["\xa0"] = self.widths[" "]

    def covers(self, text: str) -> bool:
        return self.widths.keys() >= set(text)

    def width(self, text: str) -> float:
        """In units of the type size."""
        return math.fsum(map(self.widths.__getitem__, text))


_face = cache(Face)


def digit_face() -> Face:
    """Atkinson's slashed 0 looks like an 8 in white on black, so clues use Noto Sans."""
    return _face(FONTS / "NotoSans-Bold.ttf")


def tidy(text: str) -> str:
    """One line of composed characters. No-break spaces stay."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return re.sub(r"[^\S\xa0]+", " ", text).strip()


class Fonts:
    """The chain of faces for text: the user's, Atkinson Hyperlegible, then Noto Sans."""

    def __init__(self, own: File | None, reader: Reader) -> None:
        self._own = Face(own, reader) if own else None
        self.runs = lru_cache(maxsize=4096)(self._runs)

    def faults(self, texts: Iterable[tuple[str, str]]) -> list[InputError]:
        """For texts paired with where they come from, an error for each that cannot be printed."""
        errors = []
        for text, where in texts:
            try:
                self.runs(tidy(text), False)
            except InputError as error:
                errors.append(error.at(where))
        return errors

    def width(self, text: str, bold: bool) -> float:
        return math.fsum(width for _, _, width in self.runs(text, bold))

    def _face_for(self, text: str, bold: bool) -> Face | None:
        if self._own and self._own.covers(text):
            return self._own
        for family in ("AtkinsonHyperlegibleNext", "NotoSans"):
            if (face := _face(FONTS / f"{family}-{'Bold' if bold else 'Regular'}.ttf")).covers(text):
                return face
        return None

    def _runs(self, text: str, bold: bool) -> list[tuple[Face, str, float]]:
        """Pieces of the text, each with its face and width. A line keeps to one face where one will do."""
        if not text.isascii():
            _refuse_unsettable(text)
        if face := self._face_for(text, bold):
            return [(face, text, face.width(text))]
        runs = []
        for face, characters in groupby(text, lambda character: self._face_for(character, bold)):
            piece = "".join(characters)
            if face is None:
                remedy = "Remove it, or give a font that has it with --font FILE"
                raise InputError(f"no font has {_describe(piece[0])}, in {quoted(text)}", remedy)
            runs.append((face, piece, face.width(piece)))
        return runs


def _refuse_unsettable(text: str) -> None:
    for character in text:
        if unicodedata.bidirectional(character) in ("R", "AL"):
            kind = "right-to-left text"
        elif _NEEDS_SHAPING.match(character):
            kind = "a script whose letters join and change places"
        else:
            continue
        raise InputError(f"cannot print {kind}: {_describe(character)}, in {quoted(text)}", "Use another spelling")


def _describe(character: str) -> str:
    return f"{character!r} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"
