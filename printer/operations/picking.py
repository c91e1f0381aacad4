"""Finding a puzzle by what is printed beside it: a sheet's code or a pupil's name, and its number."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from printer.core.chart import Chart
from printer.core.errors import InputError, raise_all
from printer.core.workers import Workers
from printer.files.kinds import kind_of, stored_kind
from printer.files.reading import File, Reader, Upload
from printer.formats.finding import Found
from printer.genres.verifying import Puzzle, all_fingerprints
from printer.operations.arguments import Source, a_file, several, text, whole
from printer.publishing.locks import read_lock
from printer.supply import sources
from printer.supply.class_sets import read_set

_SET_FILE, _LOCK = stored_kind("class set"), stored_kind("lock")


class Picked(NamedTuple):
    number: int
    found: Found
    label: str = ""
    """What the paper calls it, where it comes from a book or a sheet."""
    graded: bool = True
    """False where its sheet hides the grade."""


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
        raise InputError("--sheet and --puzzle pick from one source", "Give just the set file or the lock")
    stored, where = _stored_file(listed[0], reader) if len(listed) == 1 else None, str(listed[0])[:80] if listed else ""
    file, kind = stored or (None, "")
    if file and kind == _SET_FILE and (sheet, puzzle) != (None, None):
        saved = read_set(file, reader)
        if sheet is None and len({tuple(each.charts) for each in saved.sheets}) > 1:
            raise InputError(
                "each sheet has its own puzzles",
                f"Add --sheet with a name or a code, such as {saved.sheets[0].code}",
                where,
            )
        own = saved.sheets[0] if sheet is None else saved.one(text("sheet", sheet, "KM07"), where)
        graded = saved.look.get("grades", True)
        picked = [Picked(number, chart, f"{own.code}-{number}", graded) for number, chart in enumerate(own.charts, 1)]
    elif sheet is not None:
        remedy = "Give the file ending in -set.json that class-set wrote, or leave out --sheet"
        raise InputError("this is not a set file, so it has no sheets", remedy, where)
    elif file and kind == _LOCK:
        lock = read_lock(file, reader)
        charts = [*map(lock.charts.__getitem__, lock.places)]
        digits = max(3, len(str(len(charts))))
        picked = [Picked(number, chart, f"puzzle-{number:0{digits}}") for number, chart in enumerate(charts, 1)]
    else:
        picked = [Picked(*each) for each in enumerate(read_sources(listed, reader), 1)]
    if puzzle is None:
        return picked
    if not 1 <= (puzzle := whole("puzzle", puzzle)) <= len(picked):
        unread = next((each.found for each in picked if isinstance(each.found, InputError)), None)
        raise unread or InputError(f"there is no puzzle {puzzle}", f"Give --puzzle from 1 to {len(picked)}", where)
    return [picked[puzzle - 1]]


def pick_one(source: Source, reader: Reader, sheet: str | None, puzzle: int | None) -> tuple[int, Chart, str]:
    """As a `Picked` that has been read."""
    first, *others = picked = pick([source], reader, sheet, puzzle)
    raise_all([each.found for each in picked if isinstance(each.found, InputError)])
    if others:
        remedy = "Choose one with --puzzle N" + ", and in a set file with --sheet too" * (sheet is None)
        raise InputError(f"it holds {len(picked)} charts, and one is needed", remedy, str(source)[:80])
    assert isinstance(first.found, Chart)
    return first.number, first.found, first.label


def read_sources(
    given: Source | Iterable[Source], reader: Reader, skip_other_genres: bool | None = None
) -> list[Found]:
    """`skip_other_genres` is None for a job that does not offer it."""
    found: list[Found] = []
    for source in several("sources", given, Chart, Puzzle):
        if isinstance(source, Chart | Puzzle):
            found.append(source if isinstance(source, Chart) else source.chart)
        else:
            found += sources.load([a_file("source", source)], reader)
    return found if skip_other_genres is None else sources.without_other_genres(found, skip_other_genres, reader)


def files_to_avoid(given: Any) -> list[File]:
    """A folder stands for the set files and locks in it, if it has any."""
    files: list[File] = []
    for file in (a_file("file to avoid", each) for each in several("avoid", given)):
        is_folder = not isinstance(file, Upload) and os.path.isdir(file)  # noqa: PTH112  # A link may be too long for Path.
        kept = (
            [path for pattern in ("*-set.json", "*.lock") for path in sorted(Path(str(file)).glob(pattern))]
            if is_folder
            else []
        )
        files += kept or [file]
    return files


def fingerprints_in(files: Iterable[File], reader: Reader, workers: Workers) -> set[str]:
    puzzles = sources.verify_all(read_sources(files, reader), workers, always_sat=False)
    return set(all_fingerprints(puzzles))
