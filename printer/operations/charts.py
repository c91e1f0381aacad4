"""Operations on charts: reading, judging, listing, generating and exporting."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from printer.core.chart import Chart
from printer.core.errors import InputError, quoted, raise_all
from printer.core.grid import Grid, Size
from printer.core.notes import warning
from printer.core.options import PrintOptions, Record
from printer.core.workers import Workers
from printer.files.atomic_write import beside, file_stem
from printer.files.reading import File, Reader
from printer.formats.links import write_link
from printer.formats.pzprv3 import write_pzprv3
from printer.formats.records import chart_id, puzzle_record, verdict_record
from printer.formats.typed import write_typed
from printer.genres import GENRES
from printer.genres.verifying import Puzzle, Verdict
from printer.operations.arguments import Source, a_genre, a_grade, a_kind, misuse, whole
from printer.operations.output import Output, is_folder
from printer.operations.picking import pick, read_sources
from printer.supply import generator, sources
from printer.supply.catalogue import charts_on, shelves
from printer.supply.kinds import usual_kind

TEXT_FORMATS = ("url", "pzprv3", "chart")
PICTURE_FORMATS = ("svg", "png", "pdf")


def genre_names() -> list[str]:
    return list(GENRES)


def pool(jobs: int | None, executor: Executor | None) -> Workers:
    if executor is not None and not hasattr(executor, "submit"):
        raise misuse("executor", executor, "pass a concurrent.futures.Executor")
    return Workers(None if jobs is None else whole("jobs", jobs), executor)


class Judged(NamedTuple):
    """Verdicts as they come, so that a long list can be followed."""

    verdicts: Iterator[Verdict]
    reader: Reader


def judge_sources(
    given: Iterable[Source], *, encoding: str | None = None, skip_other_genres: bool = False, jobs: int | None = 1
) -> Judged:
    found = read_sources(given, reader := Reader(encoding), skip_other_genres)

    def verdicts() -> Iterator[Verdict]:
        with pool(jobs, None) as workers:
            yield from sources.judge_all(found, workers)

    return Judged(verdicts(), reader)


def record_of(verdict: Verdict) -> Record:
    return verdict_record(verdict)


def catalogue(
    genre: str | None, size: Size | None, grade: str | None, *, daily: bool, solved: bool, jobs: int | None = 1
) -> list[Record]:
    """With `solved`, whole records; else only each chart's id, genre, size and grade, which is quick."""
    stock = [(chart, shelf.kind) for shelf in shelves(genre, size, grade, daily=daily) for chart in charts_on(shelf)]
    if not solved:
        return [{"id": chart.id, "genre": kind.genre, "size": kind.size, "grade": kind.grade} for chart, kind in stock]
    with pool(jobs, None) as workers:
        return [*map(puzzle_record, sources.verify_all([chart for chart, _ in stock], workers, always_sat=False))]


def generate(
    genre: str,
    size: str | int | Size | None,
    grade: str,
    count: int,
    *,
    seed: str,
    symmetry: str | None = None,
    pattern: File | bytes | None = None,
    stars: bool = True,
    best_of: int = 1,
    reader: Reader | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> list[Puzzle]:
    genre = a_genre(genre)
    kind = a_kind(usual_kind(genre), size, a_grade(grade), symmetry, pattern, stars, reader or Reader())
    with pool(jobs, executor) as workers:
        return generator.generate(kind, whole("count", count), seed, workers, best_of=best_of)


def chart_file(**choices: Any) -> Output:
    """What `generate` makes of these choices, as a file of charts."""
    puzzles = generate(reader=(reader := Reader()), **choices)
    text = write_typed((puzzle.chart, None) for puzzle in puzzles)
    return Output({"charts.txt": text.encode()}, [*map(puzzle_record, puzzles)], _inputs=reader.files)


def as_text(charts: list[tuple[Chart, Grid | None]], to: str) -> bytes:
    """Each chart, with its answer if one is given and the format can hold it."""
    if to not in TEXT_FORMATS:
        raise InputError(
            f"{quoted(str(to))} is not a format", f"Use one of: {', '.join(PICTURE_FORMATS + TEXT_FORMATS)}"
        )
    if to == "chart":
        return write_typed(charts).encode()
    return "".join(write_pzprv3(*pair) if to == "pzprv3" else write_link(pair[0]) + "\n" for pair in charts).encode()


@dataclass
class Exported(Output):
    """A file for each chart. Text formats also come as one text, which is what a single file gets."""

    text: bytes = b""
    _separate: bool = True

    def _places(self, output: str | Path | None) -> dict[str, Path]:
        place = Path(output or "")
        if is_folder(output) or (self._separate and not place.suffix):
            return {name: Path(output or "out") / name for name in self.files}
        if len(self.files) == 1 or not self._separate:
            return {next(iter(self.files)): place}
        return {name: beside(place, str(number)) for number, name in enumerate(self.files, 1)}

    def _contents(self, places: dict[str, Path]) -> dict[Path, bytes]:
        return (
            super()._contents(places) if len(places) == len(self.files) else dict.fromkeys(places.values(), self.text)
        )


def export(
    given: Iterable[Source],
    to: str,
    *,
    answer: bool = False,
    with_records: bool = False,
    sheet: str | None = None,
    puzzle: int | None = None,
    options: PrintOptions,
    skip_other_genres: bool = False,
    jobs: int | None = 1,
) -> Exported:
    """A draft with no single answer can still be converted to a text format, with a warning."""
    picked = pick(given, reader := Reader(options.encoding), sheet, puzzle)
    found = sources.without_other_genres([each.found for each in picked], skip_other_genres, reader)
    labels = [each.label for each in picked if each.label]
    with pool(jobs, None) as workers:
        verdicts = list(sources.judge_all(found, workers, always_sat=False))
    needs_proof = answer or with_records or to in PICTURE_FORMATS
    raise_all([verdict.error for verdict in verdicts if verdict.error and (needs_proof or not verdict.chart)])
    notes = reader.notes + [warning(str(verdict.error)) for verdict in verdicts if verdict.error]
    pairs = [(each.chart, each.puzzle.answer if answer and each.puzzle else None) for each in verdicts if each.chart]
    if to in PICTURE_FORMATS:
        from printer.operations.pictures import pictures
        from printer.operations.printing import Job

        contents = pictures(
            Job(options, reader), [verdict.puzzle for verdict in verdicts if verdict.puzzle], to, answer
        )
    else:
        contents = [as_text([pair], to) for pair in pairs]
    files: dict[str, bytes] = {}
    for number, ((chart, _), content) in enumerate(zip(pairs, contents), 1):
        stem = file_stem(labels[number - 1] if labels else chart_id(chart), "puzzle") + "-answer" * answer
        while f"{stem}.{to}" in files:
            stem += f"-{number}"
        files[f"{stem}.{to}"] = content
    return Exported(
        files,
        [verdict_record(verdict) for verdict in verdicts if with_records],
        notes,
        _inputs=reader.files,
        text=b"" if to in PICTURE_FORMATS else as_text(pairs, to),
        _separate=to in PICTURE_FORMATS or (to == "pzprv3" and len(pairs) > 1),
    )
