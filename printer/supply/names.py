"""When two names are one, and when one is a loose way to type another."""

import re
import unicodedata
from collections import Counter

from printer.core.text import tidy

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Marks that people leave out when they type. An Indian script's vowel signs, and kana's voicing, are letters."""


def exact_name(text: str) -> str:
    """The same only for the same letters and marks, in any capitals."""
    return tidy(text.casefold()).replace("’", "'")


def plain_name(text: str) -> str:
    """Without accents, spaces or punctuation."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(each for each in letters if unicodedata.category(each)[0] in "LMN")


def accents_agree(typed: str, name: str) -> bool:
    """Accents may be left off, but another accent makes another name: Hà is not Hạ."""
    given, own = (Counter(_ACCENTS.findall(unicodedata.normalize("NFD", each))) for each in (typed, name))
    return not own or given <= own
