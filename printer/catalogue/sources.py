"""A SOURCE is a file, a folder, a link, a catalogue id, or `-`. This turns sources into verdicts."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from printer.catalogue.shelves import chart_with_id
from printer.catalogue.workers import Workers
from printer.core.errors import InputError, quoted, raise_all
from printer.formats.finding import MOST_CHARTS, Found, find_charts
from printer.formats.links import has_link
from printer.genres.verifying import Puzzle, Verdict, judge
from printer.resources.reading import decode, read_stream, read_text

_NOT_CHARTS = {
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".svg",
    ".zip",
    ".xlsx",
    ".docx",
    ".db",
    ".ini",
    ".bak",
}
_NOT_CHARTS |= {".toml", ".lock", ".ledger", ".guard"}


class Loaded(NamedTuple):
    found: list[Found]
    files: list[Path]
    """What was read, so that no output overwrites it."""


def load(sources: Iterable[str | Path]) -> Loaded:
    loaded = Loaded([], [])
    for source in sources:
        try:
            loaded.found.extend(_read(source, loaded.files))
        except InputError as error:
            loaded.found.append(error)
    return loaded


def source_text(file: str) -> tuple[str, str]:
    """The text of a file or of standard input, and what to call it."""
    if file != "-":
        return read_text(Path(file)), file
    name = "standard input"
    return decode(read_stream(sys.stdin.buffer, name), name), name


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):  # A link can be too long, or too odd, to be a file name at all.
        return False


def _read(source: str | Path, files: list[Path]) -> list[Found]:
    if source == "-":
        return find_charts(*source_text("-"))
    path = Path(source)
    if source and _exists(path):
        return _read_folder(path, files) if path.is_dir() else _read_file(path, files)
    text = str(source)
    if has_link(text) or text.lower().startswith("pzprv3"):
        return find_charts(text, text if len(text) <= 64 else text[:60] + "…", numbered=False)
    if chart := chart_with_id(text):
        return [chart]
    raise InputError(
        f"{quoted(text)} is not a file, a folder, a puzz.link link or a catalogue id",
        "Check the spelling, and put a link in quotes; 'puzzle-printer list' shows the ids",
    )


def _read_file(path: Path, files: list[Path]) -> list[Found]:
    files.append(path)
    try:
        return find_charts(read_text(path), str(path))
    except InputError as error:
        return [error]


def _natural(path: Path) -> list[list[str]]:
    """So that 2 comes before 10, on every system alike."""
    return [[re.sub(r"\d+", lambda digits: digits[0].zfill(20), part.lower()), part] for part in path.parts]


def _files_in(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        is_litter = any(part.startswith((".", "~$", "__MACOSX")) for part in parts) or path.stem.lower() == "readme"
        if path.is_file() and not is_litter and path.suffix.lower() not in _NOT_CHARTS:
            yield path


def _read_folder(folder: Path, files: list[Path]) -> list[Found]:
    found: list[Found] = []
    for path in sorted(_files_in(folder), key=_natural):
        found += _read_file(path, files)
        if len(found) > MOST_CHARTS:
            raise InputError(f"it holds more than {MOST_CHARTS:,} charts", "Split it into smaller folders", str(folder))
    if not found:
        raise InputError("this folder has no chart files", "Check the name", str(folder))
    return found


def _verdict(always_sat: bool, found: Found) -> Verdict:
    return (
        Verdict("invalid", None, error=found) if isinstance(found, InputError) else judge(found, always_sat=always_sat)
    )


def judge_all(found: Sequence[Found], workers: Workers, *, always_sat: bool = True) -> Iterator[Verdict]:
    with workers.progress("proving", len(found)) as advance:
        for verdict in workers.map(partial(_verdict, always_sat), found):
            advance()
            yield verdict


def verify_all(found: Sequence[Found], workers: Workers, *, always_sat: bool = True) -> list[Puzzle]:
    """All the puzzles, or an error that names every bad chart."""
    verdicts = list(judge_all(found, workers, always_sat=always_sat))
    raise_all([verdict.error for verdict in verdicts if verdict.error])
    return [verdict.puzzle for verdict in verdicts if verdict.puzzle]
