"""Reading users' files as they are really saved."""

import codecs
import re
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from printer.core.errors import InputError, quoted
from printer.files.kinds import is_binary, kind_of

LARGEST_FILE = 50_000_000
SPLIT_IT = "Split it into smaller files"

_WESTERN = "windows-1252"
_EXAMPLES = "cp1250 (Central European), cp1251 (Cyrillic), cp932 (Japanese), gbk (Chinese), cp949 (Korean) or utf-16-le"
_NAME_IT = f"save it as UTF-8 (in Excel: CSV UTF-8), or name its encoding with --encoding, such as {_EXAMPLES}"


class Upload(NamedTuple):
    """A file's content, with the name to call it by in messages."""

    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name


File = str | Path | Upload


def read_stream(stream: BinaryIO, name: str, limit: int = LARGEST_FILE, if_large: str = SPLIT_IT) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(1 << 20):
        chunks.append(chunk)
        size += len(chunk)
        if size > limit:
            raise InputError(f"it is larger than {limit // 1_000_000} MB", if_large, name)
    return b"".join(chunks)


def check_encoding(name: str) -> str:
    try:
        b"\0\0\0\0".decode(name, "replace")
    except (LookupError, ValueError):
        remedy = f"Use a name such as mac-roman, {_EXAMPLES}"
        raise InputError(f"{quoted(name)} is not an encoding", remedy) from None
    return codecs.lookup(name).name


@dataclass
class Reader:
    """Reads the inputs of one run. It remembers the files, so that no output replaces one, and what it assumed."""

    encoding: str | None = None
    """For text that is not Unicode; Windows-1252 if None."""
    files: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def data(self, file: File, limit: int = LARGEST_FILE, if_large: str = "Check the name") -> bytes:
        if isinstance(file, Upload):
            return read_stream(BytesIO(file.data), file.name, limit, if_large)
        try:
            with Path(file).open("rb") as stream:
                self.files.append(Path(file))
                return read_stream(stream, str(file), limit, if_large)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read it ({reason})", "Check the name and the folder", str(file)) from None

    def text(self, file: File, limit: int = LARGEST_FILE, wanted: str = "Give a plain text file") -> str:
        """`wanted` is the remedy for a file that is not text, or far too large to be the right one."""
        return self.decode(self.data(file, limit, wanted), str(file), wanted)

    def decode(self, data: bytes, name: str, wanted: str = "Give a plain text file") -> str:
        """Text with plain line breaks."""
        from bs4 import UnicodeDammit

        if is_binary(kind := kind_of(data)):
            raise InputError(f"this is {kind}, not plain text", wanted, name)
        if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):
            return ""  # bs4 takes an empty result for a failure, and logs it.
        named = check_encoding(self.encoding) if self.encoding else _WESTERN
        # Text in these would pass for UTF-8. Other codes come second, so that one run can mix old files with new.
        tried = [named] if named.startswith(("utf", "iso2022")) else ["utf-8", named]
        found = UnicodeDammit(data, user_encodings=tried)
        text, used = found.unicode_markup or "", found.original_encoding
        if "\0" in text:
            raise InputError("this is not a text file", f"{wanted}. If it is one, {_NAME_IT}", name)
        if found.contains_replacement_characters or used not in (*tried, found.detector.sniffed_encoding):
            raise InputError(f"this text is neither Unicode nor {named}", f"To have it read rightly, {_NAME_IT}", name)
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
        if used == _WESTERN and (word := re.search(r"\w{0,20}[^\0-\x7f][^\s,;]{0,20}", text)):
            line = text.count("\n", 0, word.start()) + 1
            self.note(
                f"{name}:{line}: read as Windows-1252, which gives {quoted(word[0])}. If that is wrong, {_NAME_IT}."
            )
        return text
