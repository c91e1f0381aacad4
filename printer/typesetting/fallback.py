"""Which face sets which characters. None is ever dropped or boxed in silence."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from printer.core.errors import InputError, quoted
from printer.typesetting.direction import levels
from printer.typesetting.faces import Face, Family, shipped_family
from printer.typesetting.shaping import Run, shape

_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
_SPACES = re.compile(r"[^\S\xa0\u202f]+")
_BEYOND_LATIN = re.compile("[^\0-\u036f\u1e00-\u1eff\u2010-\u2027]")
_KANA = re.compile("[\u3041-\u30ff]")
_HAN = re.compile("[\u4e00-\u9fff]")

_BY_SCRIPT = {
    **{"Arab": "Arabic", "Hebr": "Hebrew", "Deva": "Devanagari", "Beng": "Bengali", "Taml": "Tamil", "Thai": "Thai"},
    **{"Hira": "JP", "Kana": "JP", "Hang": "KR", "Hani": "SC"},
}
"""Noto Sans's family for each script."""
_COMMON = "Zyyy"
_SHAPED_AS = {"Latn": _COMMON, "Hira": "Hani", "Kana": "Hani"}
"""Scripts that can share a run."""


class Voice(NamedTuple):
    """All that decides how some text is shaped."""

    families: tuple[Family, ...]
    """Those asked for, in order. The shipped Noto families follow them."""
    bold: bool = False
    italic: bool = False
    language: str = "en"
    small_capitals: bool = False
    tracking: int = 0


Piece = tuple[str, Voice]


def one_line(text: str) -> str:
    """Composed characters and single spaces. No-break spaces stay, as do the joiners that some scripts need."""
    if text.isascii():
        return " ".join(text.split()) if "  " in text or not text.isprintable() else text
    return _SPACES.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def looks_japanese(text: str) -> bool:
    """Chinese and Japanese draw the same characters differently. Kana tell, and so do kanji that only Japan uses."""
    if _KANA.search(text):
        return True
    han = "".join(_HAN.findall(text))

    def within(codec: str) -> bool:
        return han.encode(codec, "ignore").decode(codec) == han

    return bool(han) and within("cp932") and not (within("gb2312") or within("big5"))


def runs_of(pieces: Sequence[Piece], backwards: bool = False) -> list[tuple[int, Run]]:
    """The pieces shaped, in reading order, each run with its level of direction."""
    if len(pieces) == 1 and not backwards:
        text, voice = pieces[0]
        face = voice.families[0].face(voice.bold, voice.italic)
        if (text.isascii() or not _BEYOND_LATIN.search(text)) and face.covers(text):
            return [(0, shape(face, text, voice.language, False, voice.small_capitals, voice.tracking))]
    whole = "".join(text for text, _ in pieces)
    settings = [
        (face, _SHAPED_AS.get(script, script), voice)
        for text, voice in pieces
        for face, script in _faces_for(text, voice)
    ]
    runs = []
    for (level, (face, script, voice)), members in groupby(
        zip(whole, levels(whole, backwards), settings), lambda each: each[1:]
    ):
        text = "".join(each[0] for each in members)
        # Tracking would pull joined letters apart.
        tracking = 0 if script in _BY_SCRIPT else voice.tracking
        runs.append((level, shape(face, text, voice.language, level % 2 == 1, voice.small_capitals, tracking)))
    return runs


def unprintable(texts: Iterable[tuple[str, str]], voice: Voice) -> list[InputError]:
    """For texts paired with where they come from, an error for each that cannot be printed."""
    errors = []
    for text, where in texts:
        try:
            runs_of([(text, voice)]) if (text := one_line(text).strip()) else None
        except InputError as error:
            errors.append(error.at(where))
    return errors


def _words(text: str) -> Iterator[tuple[str, str]]:
    """Stretches of one script, each with that script. A mark goes with its letter."""
    from fontTools.unicodedata import script

    scripts: list[str] = []
    for character in text:
        own = script(character)
        scripts.append((scripts or [_COMMON])[-1] if own == "Zinh" else own)
    for name, members in groupby(zip(text, scripts), lambda each: each[1]):
        yield "".join(character for character, _ in members), name


def _chain(voice: Voice, script: str) -> Iterator[Face]:
    """Lazy, so that a font is loaded only when those before it fail."""
    yield from (family.face(voice.bold, voice.italic) for family in voice.families)
    own = ["JP"] * (voice.language.startswith("ja") and script in ("Hani", _COMMON))
    for name in (*own, _BY_SCRIPT.get(script, ""), "", *_BY_SCRIPT.values()):
        yield shipped_family(f"NotoSans{name}", slants=not name).face(voice.bold, voice.italic)


def _faces_for(text: str, voice: Voice) -> list[tuple[Face, str]]:
    """A face and a script for each character. A word keeps to one face where one will do."""
    chosen: list[tuple[Face, str]] = []
    for word, script in _words(text):
        # Chinese characters stand alone, so a rare one need not change the face of its neighbours.
        whole = (
            None if script in (_COMMON, "Hani") else next((f for f in _chain(voice, script) if f.covers(word)), None)
        )
        for character in word:
            chosen.append((whole, script) if whole else _for_character(character, script, voice, chosen, text))
    # A space between two words of one face belongs to it, so that a name is one run.
    for at in range(1, len(text) - 1):
        if text[at] == " " and chosen[at - 1] == chosen[at + 1]:
            chosen[at] = chosen[at + 1]
    return chosen


def _for_character(
    character: str, script: str, voice: Voice, before: Sequence[tuple[Face, str]], text: str
) -> tuple[Face, str]:
    first = voice.families[0].face(voice.bold, voice.italic)
    if (
        script == _COMMON
        and before
        and before[-1][0].covers(character)
        and (before[-1][0] is first or not first.covers(character))
    ):
        return before[-1]
    if face := next((face for face in _chain(voice, script) if face.covers(character)), None):
        return face, script
    name = f"{character!r} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"
    raise InputError(f"no font has {name}, in {quoted(text)}", "Remove it, or give a font that has it with --font FILE")
