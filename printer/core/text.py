"""Users' words, made regular without changing a letter."""

import codecs
import re
import unicodedata

from printer.core.errors import fault

OLD_KANJI = "\uf900-\ufaff\U0002f800-\U0002fa1f"
"""Unicode counts these the same as their usual forms, but a family with one in its name does not."""
HAN_AND_KANA = "\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
"""With their punctuation. They are written with no spaces."""
_ALL_BUT_OLD_KANJI = re.compile(f"[^{OLD_KANJI}]+")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b]")


def composed(text: str) -> str:
    """Each letter with its accents as one character, however the keyboard sent them."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return _ALL_BUT_OLD_KANJI.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), text)


def tidy(words: str) -> str:
    """A name or a title as it should print: single spaces, composed accents, nothing invisible."""
    return " ".join(composed(_INVISIBLE.sub("", words)).split())


def encoding_name(name: str) -> str:
    try:
        b"\0\0\0\0".decode(name, "replace")
    except (LookupError, ValueError):
        raise fault("unknown_encoding", name=name, field="encoding") from None
    return codecs.lookup(name).name
