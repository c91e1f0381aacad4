"""Keeping aside what a run would replace, and could not make again."""

import hashlib
import re
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from printer.core.messages import Message
from printer.files.kinds import MAKER, PDF, kind_of
from printer.files.reader import Reader
from printer.files.writer import beside

Writes = dict[Path, bytes | None]
"""None removes a file."""

EARLIER = "earlier"
_LARGEST = 2_000_000_000
_PDF_END = re.compile(rb"/ID ?\[<([0-9a-f]{32})>.*startxref\s+([0-9]+)\s+%%EOF\s*$", re.DOTALL)


def content_of(path: Path) -> bytes:
    return Reader().data(path, _LARGEST, "another_name")


def is_as_we_made_it(data: bytes) -> bool:
    """Of a PDF or a picture. Our PDF's id is a digest of its content, so one that has been marked up since is not."""
    if kind_of(data) != PDF:
        return MAKER.encode() in data[:1000]
    end = _PDF_END.search(data[-500:])
    return end is not None and hashlib.sha256(memoryview(data)[: int(end[2])]).hexdigest().startswith(end[1].decode())


def copies_aside(
    paths: Sequence[Path], label: str = EARLIER, place: Callable[[Path, str], Path] = beside
) -> dict[Path, tuple[Path, bytes]]:
    """Each file's new place and its content. All take one label, numbered so that nothing different is replaced."""
    contents = {path: content_of(path) for path in paths}
    tries = ({path: place(path, label if n == 1 else f"{label}-{n}") for path in paths} for n in count(1))
    places = next(
        each
        for each in tries
        if all(not new.exists() or (new.is_file() and content_of(new) == contents[old]) for old, new in each.items())
    )
    return {path: (places[path], contents[path]) for path in paths}


def kept_aside(path: Path, what: Message, notes: list[str], place: Callable[[Path, str], Path] = beside) -> Writes:
    """The write that keeps one file under another name. `what` says what it is, for the note."""
    ((new, content),) = copies_aside([path], place=place).values()
    notes.append(Message("kept_aside", path=path, what=what, new=new))
    return {new: content}
