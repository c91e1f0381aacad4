"""ISBNs, as publishers type them."""

import re
import unicodedata
from typing import NamedTuple

from printer.core.messages import Message

_LABEL = re.compile(r"(?i)\s*(?:ISBN(?:[-\s]?1[03](?=[:\s]))?[:\s]*)*")
_ADD_ON = re.compile(r"[\s+/|,–-]*([0-9]{5})\s*$")


class Isbn(NamedTuple):
    number: str = ""
    """As typed, without the word ISBN or an add-on. Empty where there is none."""
    add_on: str = ""
    """Five digits for a price, which stand in a small barcode of their own."""

    @property
    def fault(self) -> str:
        """Why it can have no barcode, if it cannot: a till would sell some other book."""
        digits = _digits(self.number)
        if len(digits) not in (10, 13):
            return Message("isbn_length", count=len(digits))
        if len(digits) == 13 and digits[:3] not in ([9, 7, 8], [9, 7, 9]):
            return Message("isbn_prefix")
        if len(digits) == 10:
            is_sound = sum(weight * digit for weight, digit in enumerate(digits, 1)) % 11 == 0
        else:
            is_sound = digits[12] == _check_digit(digits)
        return "" if is_sound and 10 not in digits[:-1] else Message("isbn_check")

    @property
    def ean(self) -> str:
        """The thirteen digits of its barcode, if it can have one."""
        if self.fault:
            return ""
        digits = _digits(self.number)
        digits = digits[:12] if len(digits) == 13 else [9, 7, 8, *digits[:9]]
        return "".join(map(str, [*digits, _check_digit(digits)]))


def _digits(number: str) -> list[int]:
    return [10 if digit in "xX" else int(digit) for digit in re.findall(r"[0-9]|(?<=[0-9 -])[xX]\b", number)]


def _check_digit(digits: list[int]) -> int:
    return -(sum(digits[:12:2]) + 3 * sum(digits[1:12:2])) % 10


def read_isbn(text: str) -> Isbn:
    number = _LABEL.sub("", unicodedata.normalize("NFKC", text), count=1).strip()
    if len(_digits(number)) in (15, 18) and (price := _ADD_ON.search(number)):
        return Isbn(number[: price.start()], price[1])
    return Isbn(number)
