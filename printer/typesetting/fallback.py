"""Which face sets which characters. None is ever dropped or boxed in silence."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from printer.core.errors import InputError, fault
from printer.core.text import OLD_KANJI, composed
from printer.typesetting.direction import levels
from printer.typesetting.faces import Face, Family, shipped_family
from printer.typesetting.shaper import Run, shape
from printer.typesetting.signs import sign_run

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufeff]")
_SPACES = re.compile(r"[^\S\xa0\u202f]+")
_BEYOND_LATIN = re.compile("[^\0-\u036f\u1e00-\u1eff\u2010-\u2027]")
_KANA = re.compile("[\u3041-\u30ff\U000e0100-\U000e01ef]")
"""And the selectors of a kanji's form, which are as good a sign of Japanese."""
_HAN = re.compile("[\u4e00-\u9fff]")

_JOINERS = "\u200c\u200d"
_SELECTORS = "\ufe00-\ufe0d\U000e0100-\U000e01ef"
_SPECIAL_FORM = re.compile(f"[{OLD_KANJI}]|.[{_SELECTORS}]")
_SIGN = re.compile(
    f".(?:[{_SELECTORS}\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[\u2190-\u2bff\U0001f000-\U0001ffff])*",
    re.DOTALL,
)
"""A character, with all that chooses its form or makes one emoji of it."""

_BY_SCRIPT = {
    **{"Arab": "Arabic", "Hebr": "Hebrew", "Armn": "Armenian", "Geor": "Georgian", "Ethi": "Ethiopic"},
    **{"Deva": "Devanagari", "Beng": "Bengali", "Guru": "Gurmukhi", "Gujr": "Gujarati", "Taml": "Tamil"},
    **{"Telu": "Telugu", "Knda": "Kannada", "Mlym": "Malayalam", "Sinh": "Sinhala"},
    **{"Thai": "Thai", "Laoo": "Lao", "Khmr": "Khmer", "Mymr": "Myanmar"},
    **{"Hira": "JP", "Kana": "JP", "Hang": "KR", "Hani": "SC", "Bopo": "SC"},
}
"""Noto Sans's family for each script."""
_LATIN, _EMOJI = "NotoSans", "NotoEmoji"
_CJK = ("NotoSansJP", "NotoSansSC")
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
    struck: bool = False
    sign: tuple[str, str] | None = None
    """The name of a drawing to set in place of the text, and its words."""


Piece = tuple[str, Voice]


def one_line(text: str) -> str:
    """Composed characters and single spaces. No-break spaces stay, as do the joiners that some scripts need."""
    if text.isascii():
        return " ".join(text.split()) if "  " in text or not text.isprintable() else text
    return _SPACES.sub(" ", composed(_INVISIBLE.sub("", text)))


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
        if (
            (text.isascii() or not _BEYOND_LATIN.search(text))
            and face.covers(text)
            and not (voice.struck or voice.sign)
        ):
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
        if voice.sign:
            runs += [(level, sign_run(face, *voice.sign))] * len(text)
            continue
        # Tracking would pull joined letters apart.
        tracking = 0 if script in _BY_SCRIPT else voice.tracking
        run = shape(face, text, voice.language, level % 2 == 1, voice.small_capitals, tracking)
        runs.append((level, run._replace(struck=True) if voice.struck else run))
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


def forms_lacking(text: str, voice: Voice) -> list[str]:
    """The letters of a text that print in their usual form, since no font has the one asked for."""
    forms = [] if text.isascii() else dict.fromkeys(_SPECIAL_FORM.findall(text))
    return [unicodedata.normalize("NFC", form[0]) for form in forms if not _with_form(form, voice)]


def _words(text: str) -> Iterator[tuple[str, str]]:
    """Stretches of one script, each with that script. A mark goes with its letter."""
    from fontTools.unicodedata import script

    scripts: list[str] = []
    for character in text:
        own = script(character)
        scripts.append((scripts or [_COMMON])[-1] if own == "Zinh" else own)
    for name, members in groupby(zip(text, scripts), lambda each: each[1]):
        yield "".join(character for character, _ in members), name


def _shipped_for(script: str, character: str, language: str) -> list[str]:
    """The families that may have a character, the likeliest first. No others are tried, so no others are loaded."""
    from fontTools.unicodedata import script_extension

    japanese_first = _CJK[:1] if language.startswith("ja") else ()
    if script in _BY_SCRIPT:
        own = f"NotoSans{_BY_SCRIPT[script]}"
        if script == "Hani":
            return [*japanese_first, own, *_CJK]
        return [own, *_CJK] if own in _CJK else [own, _LATIN]
    if script != _COMMON:
        return [_LATIN, *_CJK] if script in ("Latn", "Grek", "Cyrl") else [_LATIN]
    users = script_extension(character)
    sharing = [f"NotoSans{name}" for code, name in _BY_SCRIPT.items() if code in users]
    return [*japanese_first, _LATIN, *sharing, _EMOJI, *_CJK, *(f"NotoSans{name}" for name in _BY_SCRIPT.values())]


def _chain(voice: Voice, names: Iterable[str]) -> Iterator[Face]:
    """Lazy, so that a font is loaded only when those before it fail."""
    yield from (family.face(voice.bold, voice.italic) for family in voice.families)
    for name in names:
        # Thickened, an emoji's fine lines would run together.
        yield shipped_family(name, slants=name == _LATIN).face(voice.bold and name != _EMOJI, voice.italic)


def _with_form(sign: str, voice: Voice) -> Face | None:
    return next(
        (face for face in _chain(voice, _CJK) if (face.has_form(*sign) if sign[1:] else face.covers(sign))), None
    )


def _faces_for(text: str, voice: Voice) -> list[tuple[Face, str]]:
    """A face and a script for each character. A word keeps to one face where one will do."""
    chosen: list[tuple[Face, str]] = []
    for word, script in _words(text):
        # Chinese characters stand alone, so a rare one need not change the face of its neighbours.
        faces = () if script in (_COMMON, "Hani") else _chain(voice, _shipped_for(script, word[0], voice.language))
        whole = next((face for face in faces if face.covers(word)), None)
        for sign in _SIGN.findall(word):
            chosen += [(whole, script) if whole else _for_sign(sign, script, voice, chosen, text)] * len(sign)
    # A space between two words of one face belongs to it, so that a name is one run.
    for at in range(1, len(text) - 1):
        if text[at] == " " and chosen[at - 1] == chosen[at + 1] and not chosen[at - 1][0].name.startswith(_EMOJI):
            chosen[at] = chosen[at + 1]
    return chosen


def _for_sign(sign: str, script: str, voice: Voice, before: Sequence[tuple[Face, str]], text: str) -> tuple[Face, str]:
    if script == "Hani" and _SPECIAL_FORM.fullmatch(sign) and (face := _with_form(sign, voice)):
        return face, script
    # Shaping draws the usual form of a letter where the face lacks the one asked for.
    usual, first = unicodedata.normalize("NFC", sign), voice.families[0].face(voice.bold, voice.italic)
    may_run_on = script == _COMMON and before and before[-1][0].covers(usual)
    if may_run_on and (before[-1][0] is first or sign in _JOINERS or not first.covers(usual)):
        return before[-1]
    for face in _chain(voice, _shipped_for(script, sign[0], voice.language)):
        if face.covers(usual):
            return face, script
    raise fault("no_font", sign=sign, code=ord(sign[0]), name=unicodedata.name(sign[0], "unnamed"), text=text)
