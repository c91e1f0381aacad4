"""Reading users' files as they are really saved."""

import codecs
import re
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from printer.core.arguments import File, Upload
from printer.core.errors import fault
from printer.core.messages import Location, Message
from printer.core.text import encoding_name
from printer.files.kinds import BINARY, kind_of

LARGEST_FILE = 50_000_000

_WESTERN = "windows-1252"


def read_stream(stream: BinaryIO, name: str, limit: int = LARGEST_FILE, if_large: str = "split_it") -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(1 << 20):
        chunks.append(chunk)
        size += len(chunk)
        if size > limit:
            raise fault("file_too_large", name, megabytes=limit // 1_000_000, remedy=Message(if_large))
    return b"".join(chunks)


@dataclass
class Reader:
    """Reads the inputs of one run. It remembers the files, so that no output replaces one, and what it assumed."""

    encoding: str | None = None
    """For text that is not Unicode; Windows-1252 if None."""
    files: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, note: Message) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def data(self, file: File, limit: int = LARGEST_FILE, if_large: str = "check_the_name") -> bytes:
        if isinstance(file, Upload):
            return read_stream(BytesIO(file.data), file.name, limit, if_large)
        try:
            with Path(file).open("rb") as stream:
                self.files.append(Path(file))
                return read_stream(stream, str(file), limit, if_large)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise fault("cannot_read", str(file), reason=reason) from None

    def text(self, file: File, limit: int = LARGEST_FILE, wanted: str = "give_plain_text") -> str:
        """`wanted` is the id of the remedy for a file that is not text, or far too large to be the right one."""
        return self.decode(self.data(file, limit, wanted), str(file), wanted)

    def decode(self, data: bytes, name: str, wanted: str = "give_plain_text") -> str:
        """Text with plain line breaks."""
        from bs4 import UnicodeDammit

        if (kind := kind_of(data)) in BINARY:
            raise fault("not_plain_text", name, kind=Message(kind), remedy=Message(wanted))
        if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):
            return ""  # bs4 takes an empty result for a failure, and logs it.
        named = encoding_name(self.encoding) if self.encoding else _WESTERN
        # Text in these would pass for UTF-8. Other codes come second, so that one run can mix old files with new.
        tried = [named] if named.startswith(("utf", "iso2022")) else ["utf-8", named]
        found = UnicodeDammit(data, user_encodings=tried)
        text, used = found.unicode_markup or "", found.original_encoding
        if "\0" in text:
            raise fault("not_text", name, wanted=Message(wanted))
        if found.contains_replacement_characters or used not in (*tried, found.detector.sniffed_encoding):
            raise fault("other_encoding", name, named=named, field="encoding")
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
        if used == _WESTERN and (word := re.search(r"\w{0,20}[^\0-\x7f][^\s,;]{0,20}", text)):
            line = text.count("\n", 0, word.start()) + 1
            self.note(Message("read_as_western", Location(name, line), word=word[0]))
        return text
