"""Reading users' files as they are really saved."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO

from printer.core.errors import InputError

LARGEST_FILE = 50_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_CODE_PAGE = re.compile(r"\ufffd|[À-ÿ]{4}|[ÂÃ][\x80-\xbf]|[A-Za-z][‚ƒ„†‡ˆ‰‹›˜™¡¢£¤¥§¨©¯±³¹¼¾][a-z]|[a-z][ŠŒŽŸ]")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b]")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), limit)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read it ({reason})", "Check the name and the folder", str(path)) from None


def read_stream(stream: BinaryIO, name: str, limit: int = LARGEST_FILE) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(1 << 20):
        chunks.append(chunk)
        size += len(chunk)
        if size > limit:
            raise InputError(f"it is larger than {limit // 1_000_000} MB", "Split it into smaller files", name)
    return b"".join(chunks)


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, name: str) -> str:
    """Text with plain line breaks, from UTF-8, UTF-16 or Windows-1252."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeError:
        text = _decode_legacy(data, name)
    if "\0" in text:
        raise InputError("this is not a text file", "Save it as plain text (UTF-8)", name)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def tidy(words: str) -> str:
    """A name or a title as it should print: single spaces, composed accents, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", words)).split())


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) / 32, 8 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decode_legacy(data: bytes, name: str) -> str:
    """Windows-1252, unless the result is plainly another code page's letters, or part of it is UTF-8."""
    text = data.decode("cp1252", "replace")
    if odd := _OTHER_CODE_PAGE.search(text, 0, 1_000_000):
        line = text.count("\n", 0, odd.start()) + 1
        raise InputError(
            "this text is not UTF-8, UTF-16 or Windows-1252, so its letters would be misread",
            "Save it as UTF-8 (in Excel: CSV UTF-8)",
            f"{name}:{line}",
        )
    return text
