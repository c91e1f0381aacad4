"""A SOURCE is a file, a folder, a link, a catalogue id, or `-`. This turns sources into verdicts."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from printer.core.chart import Chart
from printer.core.errors import InputError, OtherGenre, quoted, raise_all
from printer.core.notes import at_most, counted
from printer.core.progress import followed
from printer.core.workers import Workers
from printer.files.reading import SPLIT_IT, File, Reader, Upload, read_stream
from printer.formats.finding import MOST_CHARTS, PENPA_IS_NOT_READ, Found, find_charts
from printer.formats.links import count_penpa_links, has_link
from printer.genres import GENRES
from printer.genres.verifying import Puzzle, Verdict, judge_each
from printer.supply.catalogue import chart_with_id

_NOT_CHARTS = re.compile(r"\.(pdf|png|jpe?g|gif|svg|zip|xlsx|docx|db|ini|bak|toml|lock|ledger|guard)", re.IGNORECASE)
_WANTED = "Give a text file of links or charts, a set file or a lock"
_LARGEST_BATCH = 64


def load(sources: Iterable[File], reader: Reader) -> list[Found]:
    found: list[Found] = []
    for source in sources:
        try:
            found += _read(source, reader)
        except InputError as error:
            found.append(error)
    return found


def without_other_genres(found: Sequence[Found], skip: bool, reader: Reader) -> list[Found]:
    """For a command that has --skip-other-genres: pass those puzzles over, or else say that it can."""
    if not skip:
        more = ". To pass over such puzzles, add --skip-other-genres"
        return [
            OtherGenre(item.cause, item.remedy + more, item.where) if isinstance(item, OtherGenre) else item
            for item in found
        ]
    kept = [item for item in found if not isinstance(item, OtherGenre)]
    if not kept:
        raise InputError(f"all {len(found)} puzzles are of other genres", f"Give some of: {', '.join(GENRES)}")
    if skipped := len(found) - len(kept):
        reader.note(f"Passed over {counted(skipped, 'puzzle')} of other genres.")
    return kept


def source_text(file: File, reader: Reader) -> tuple[str, str]:
    """The text of a file or of standard input, and what to call it."""
    if file == "-":
        file = Upload("standard input", read_stream(sys.stdin.buffer, "standard input"))
    return reader.decode(reader.data(file, if_large=SPLIT_IT), str(file), _WANTED), str(file)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except (OSError, ValueError):  # A link can be too long, or too odd, to be a file name at all.
        return False


def is_one_file(source: File) -> bool:
    return isinstance(source, Upload) or (source != "-" and _exists(Path(source)) and Path(source).is_file())


def _read(source: File, reader: Reader) -> list[Found]:
    if source == "-" or isinstance(source, Upload):
        return _read_file(source, reader)
    path = Path(source)
    if source and _exists(path):
        return _read_folder(path, reader) if path.is_dir() else _read_file(path, reader)
    text = str(source)
    if has_link(text) or text.lower().startswith("pzprv3"):
        return find_charts(text, text if len(text) <= 64 else text[:60] + "…", numbered=False)
    if chart := chart_with_id(text):
        return [chart]
    raise InputError(
        f"{quoted(text)} is not a file, a folder, a puzz.link link or a catalogue id",
        "Check the spelling, and put a link in quotes; 'puzzle-printer list' shows the ids",
    )


def _read_file(file: File, reader: Reader) -> list[Found]:
    try:
        text, name = source_text(file, reader)
    except InputError as error:
        return [error]
    found = find_charts(text, name)
    if any(isinstance(item, Chart) for item in found) and (unread := count_penpa_links(text)):
        reader.note(f"{name}: passed over {counted(unread, 'link')}. {PENPA_IS_NOT_READ}")
    return found


def _natural(path: Path) -> list[list[str]]:
    """So that 2 comes before 10, on every system alike."""
    return [[re.sub(r"\d+", lambda digits: digits[0].zfill(20), part.lower()), part] for part in path.parts]


def _files_in(folder: Path, reader: Reader) -> list[Path]:
    """Hidden files and programs' litter go unmentioned. Whatever else is passed over is named."""
    paths = [
        path
        for path in sorted(folder.rglob("*"), key=_natural)
        if not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
        and (path.is_symlink() or not path.is_dir())
    ]
    files = [
        path
        for path in paths
        if path.is_file() and path.stem.lower() != "readme" and not _NOT_CHARTS.fullmatch(path.suffix)
    ]
    if others := sorted({*paths} - {*files}, key=_natural):
        names = at_most([path.relative_to(folder).as_posix() for path in others], 10)
        reader.note(f"{folder}: passed over {', '.join(names)}, as not files of charts.")
    return files


def _read_folder(folder: Path, reader: Reader) -> list[Found]:
    found: list[Found] = []
    for path in _files_in(folder, reader):
        found += _read_file(path, reader)
        if len(found) > MOST_CHARTS:
            raise InputError(f"it holds more than {MOST_CHARTS:,} charts", "Split it into smaller folders", str(folder))
    if not found:
        raise InputError("this folder has no chart files", "Check the name", str(folder))
    return found


def judge_all(found: Sequence[Found], workers: Workers, *, always_sat: bool = True) -> Iterator[Verdict]:
    # Batches stay small beside the whole, so that the workers end together and the bar moves evenly.
    step = min(_LARGEST_BATCH, 1 + len(found) // (16 * workers.jobs))
    batches = (found[start : start + step] for start in range(0, len(found), step))
    verdicts = workers.map(partial(judge_each, always_sat=always_sat), batches)
    return followed("proving", len(found), chain.from_iterable(verdicts))


def verify_all(found: Sequence[Found], workers: Workers, *, always_sat: bool = True) -> list[Puzzle]:
    """All the puzzles, or an error that names every bad chart."""
    verdicts = list(judge_all(found, workers, always_sat=always_sat))
    raise_all([verdict.error for verdict in verdicts if verdict.error])
    return [verdict.puzzle for verdict in verdicts if verdict.puzzle]
