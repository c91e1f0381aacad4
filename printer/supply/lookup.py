"""Finding a puzzle by what is printed beside it: a sheet's code or a pupil's name, and its number."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from printer.core.arguments import File, Upload, a_file, several, text, whole
from printer.core.chart import Chart
from printer.core.errors import InputError, fault, raise_all
from printer.core.messages import Message
from printer.core.workers import Workers
from printer.files.kinds import STORED, kind_of
from printer.files.reader import Reader
from printer.formats.detection import Found
from printer.formats.locks import read_lock
from printer.genres.verdicts import Puzzle, all_fingerprints
from printer.supply import sources
from printer.supply.class_sets import ClassSet, read_set
from printer.supply.sources import Source, files_of_charts, read_sources

_SET_FILE, _LOCK = STORED["class set"], STORED["lock"]


class Picked(NamedTuple):
    number: int
    found: Found
    label: str = ""
    """What the paper calls it, where it comes from a book or a sheet."""
    look: Mapping[str, Any] = {}
    """The options that its sheet was printed with."""


def _stored_file(source: Source, reader: Reader) -> tuple[Upload, str] | None:
    """A set file or a lock, with which it is."""
    if isinstance(source, Chart | Puzzle) or not sources.is_one_file(file := a_file("source", source)):
        return None
    name = str(file)
    try:
        content = Reader(reader.encoding).text(file).encode()
    except InputError:
        return None  # It is read again as charts, which says what is wrong with it.
    reader.data(file)
    return (Upload(name, content), kind) if (kind := kind_of(content)) in (_SET_FILE, _LOCK) else None


def pick(given: Source | Iterable[Source], reader: Reader, sheet: str | None, puzzle: int | None) -> list[Picked]:
    """Every chart of the sources with its number, or only those of that sheet or that number."""
    listed = several("sources", given, Chart, Puzzle)
    if len(listed) != 1 and (sheet, puzzle) != (None, None):
        raise fault("pick_from_one")
    stored, where = _stored_file(listed[0], reader) if len(listed) == 1 else None, str(listed[0])[:80] if listed else ""
    file, kind = stored or (None, "")
    if file and kind == _SET_FILE and (sheet, puzzle) != (None, None):
        saved = read_set(file, reader)
        if sheet is None and len({tuple(each.puzzles) for each in saved.sheets}) > 1:
            raise fault("which_sheet", where, code=saved.sheets[0].code, field="sheet")
        own = saved.sheets[0] if sheet is None else saved.one(text("sheet", sheet, "KM07"), where)
        needs = {"type_size": own.pupil.type_size, "lang": own.pupil.lang}
        look = saved.look | {name: value for name, value in needs.items() if value}
        picked = [Picked(number, chart, f"{own.code}-{number}", look) for number, chart in enumerate(own.puzzles, 1)]
    elif sheet is not None:
        raise fault("not_a_set_file", where, field="sheet")
    elif file and kind == _LOCK:
        charts = read_lock(file, reader).printed
        digits = max(3, len(str(len(charts))))
        picked = [Picked(number, chart, f"puzzle-{number:0{digits}}") for number, chart in enumerate(charts, 1)]
    else:
        picked = [Picked(*each) for each in enumerate(read_sources(listed, reader), 1)]
    if puzzle is None:
        return picked
    if not 1 <= (puzzle := whole("puzzle", puzzle)) <= len(picked):
        unread = next((each.found for each in picked if isinstance(each.found, InputError)), None)
        raise unread or fault("no_such_puzzle", where, puzzle=puzzle, count=len(picked), field="puzzle")
    return [picked[puzzle - 1]]


def pick_one(
    source: Source, reader: Reader, sheet: str | None = None, puzzle: int | None = None
) -> tuple[Chart, Picked]:
    first, *others = picked = pick([source], reader, sheet, puzzle)
    raise_all([each.found for each in picked if isinstance(each.found, InputError)])
    if others:
        remedy = Message("choose_sheet_and_puzzle" if sheet is None else "choose_puzzle")
        raise fault("one_chart_needed", str(source)[:80], count=len(picked), remedy=remedy)
    assert isinstance(first.found, Chart)
    return first.found, first


def files_to_avoid(given: Any, reader: Reader) -> list[File]:
    """A folder stands for the set files and locks in it, if it has any."""
    files: list[File] = []
    for file in (a_file("file to avoid", each) for each in several("avoid", given)):
        if isinstance(file, Upload) or not os.path.isdir(file):  # noqa: PTH112  # A link may be too long for Path.
            files.append(file)
        elif kept := [path for ending in ("*-set.json", "*.lock") for path in sorted(Path(file).glob(ending))]:
            files += kept
        elif charts := files_of_charts(Path(file)):
            files += charts
        else:
            reader.note(Message("nothing_to_avoid", str(file)))
    return files


def sets_among(files: Iterable[File], encoding: str | None) -> Iterator[ClassSet]:
    for file in files:
        with suppress(InputError):
            yield read_set(file, Reader(encoding))


def fingerprints_in(files: Sequence[File], reader: Reader, workers: Workers) -> set[str]:
    """With all that the sets among them had to avoid."""
    puzzles = sources.verify_all(read_sources(files, reader), workers, always_sat=False)
    return {*all_fingerprints(puzzles), *(mark for each in sets_among(files, reader.encoding) for mark in each.avoided)}
