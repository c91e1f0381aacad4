"""A SOURCE is a file, a folder, a link, a catalogue id, or `-`. This turns sources into verdicts."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from printer.core.arguments import File, Upload, a_file, several
from printer.core.chart import Chart
from printer.core.errors import InputError, OtherGenre, altered, fault, raise_all
from printer.core.messages import Message, at_most
from printer.core.progress import followed
from printer.core.workers import Workers
from printer.files.reader import Reader, read_stream
from printer.formats.codes import is_sound, looks_like_code
from printer.formats.detection import MOST_CHARTS, Found, Lookup, find_charts
from printer.formats.links import count_penpa_links, has_link
from printer.genres import GENRES
from printer.genres.verdicts import Puzzle, Verdict, judge_each
from printer.supply.catalogue import chart_with_id
from printer.supply.codes import chart_with_code, codes_in, ids_in

_NOT_CHARTS = re.compile(r"\.(pdf|png|jpe?g|gif|svg|zip|xlsx|docx|db|ini|bak|toml|lock|ledger|guard)", re.IGNORECASE)
_LARGEST_BATCH = 64

Source = File | bytes | Chart | Puzzle


def read_sources(given: Source | Iterable[Source], reader: Reader) -> list[Found]:
    found: list[Found] = []
    for source in several("sources", given, Chart, Puzzle):
        try:
            is_read = isinstance(source, Chart | Puzzle)
            found += [getattr(source, "chart", source)] if is_read else _read(a_file("source", source), reader)
        except InputError as error:
            found.append(error)
    return found


def without_other_genres(found: Sequence[Found], skip: bool, reader: Reader) -> list[Found]:
    """For a command that has --skip-other-genres: pass those puzzles over, or else say that it can."""
    if not skip:
        return [
            altered(item, remedy=Message("skip_other_genres", advice=item.remedy))
            if isinstance(item, OtherGenre)
            else item
            for item in found
        ]
    kept = [item for item in found if not isinstance(item, OtherGenre)]
    if not kept:
        raise fault("all_other_genres", count=len(found), genres=[*GENRES])
    if skipped := len(found) - len(kept):
        reader.note(Message("other_genres_passed_over", count=skipped))
    return kept


def source_text(file: File, reader: Reader) -> tuple[str, str]:
    """The text of a file or of standard input, and what to call it."""
    if file == "-":
        file = Upload("standard input", read_stream(sys.stdin.buffer, "standard input"))
    return reader.decode(reader.data(file, if_large="split_it"), str(file), "give_charts"), str(file)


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
    if looks_like_code(text):
        return [chart_with_code(text)]
    if "." not in text and (near := next(ids_in(text), None)) and isinstance(near, InputError):
        raise near
    raise fault("not_a_source", text=text)


def is_no_path(name: str) -> bool:
    """Whether it is a link, an id or a code."""
    return has_link(name) or bool(chart_with_id(name)) or is_sound(name)


def _read_file(file: File, reader: Reader) -> list[Found]:
    try:
        text, name = source_text(file, reader)
    except InputError as error:
        return [error]
    return charts_in(text, name, reader)


def charts_in(text: str, name: str, reader: Reader, lookup: Lookup = codes_in) -> list[Found]:
    found = find_charts(text, name, lookup=lookup)
    if any(isinstance(item, Chart) for item in found) and (unread := count_penpa_links(text)):
        reader.note(Message("penpa_passed_over", name, count=unread))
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
        reader.note(Message("files_passed_over", str(folder), names=names))
    return files


def files_of_charts(folder: Path) -> list[Path]:
    """Those with a chart in them, leaving class lists and the like alone."""
    return [
        path
        for path in _files_in(folder, Reader())
        if any(isinstance(each, Chart) for each in _read_file(path, Reader()))
    ]


def _read_folder(folder: Path, reader: Reader) -> list[Found]:
    found: list[Found] = []
    for path in _files_in(folder, reader):
        found += _read_file(path, reader)
        if len(found) > MOST_CHARTS:
            raise fault("folder_too_full", str(folder), most=MOST_CHARTS)
    if not found:
        raise fault("folder_empty", str(folder))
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
