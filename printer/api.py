"""The public functions. Each raises `InputError`, with a message ready to show, when its input is at fault."""

import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from printer.core.chart import Chart as Chart
from printer.core.errors import InputError as InputError
from printer.core.errors import raise_all
from printer.core.options import PrintOptions as PrintOptions
from printer.core.options import Printout as Printout
from printer.files.reading import Reader
from printer.genres import verifying
from printer.genres.verifying import Puzzle as Puzzle
from printer.genres.verifying import Verdict as Verdict
from printer.operations import books, charts, packs, pictures, teaching
from printer.operations.arguments import a_chart, a_file, a_path, a_puzzle, several, whole
from printer.operations.classroom import class_set as class_set
from printer.operations.classroom import reprint as reprint
from printer.operations.output import Output as Output
from printer.operations.output import check_output
from printer.operations.packs import daily as daily
from printer.operations.packs import pack as pack
from printer.operations.packs import starter as starter
from printer.operations.picking import read_sources
from printer.operations.preflighting import preflight as preflight
from printer.operations.printing import Job
from printer.operations.projecting import slides as slides
from printer.operations.setting import blank as blank
from printer.operations.teaching import check as check
from printer.operations.teaching import guide as guide
from printer.operations.teaching import walkthrough as walkthrough
from printer.teaching.captions import Captions
from printer.teaching.ideas import ideas_of
from printer.teaching.narrator import Narrator
from printer.teaching.transcript import idea_record
from printer.wording.sentences import Wording


@dataclass(frozen=True)
class Move:
    """One step of an explanation. It writes `mark`, or else only rules out `rules_out`."""

    technique: str
    cell: tuple[int, int]
    mark: str | None
    rules_out: str | None
    sentence: str


def load(*source: str | Path | bytes, encoding: str | None = None) -> list[Chart]:
    """The charts in files, folders, links, catalogue ids or a file's bytes, in order.

    The error names every unreadable one. What had to be assumed or passed over comes as a warning.
    """
    if any(isinstance(each, list | tuple | set) for each in source):
        raise TypeError("load() takes each source as an argument of its own: use load(*sources)")
    found = read_sources([a_file("source", each) for each in source], reader := Reader(encoding))
    raise_all([item for item in found if isinstance(item, InputError)])
    for note in reader.notes:
        warnings.warn(note, stacklevel=2)
    return [item for item in found if isinstance(item, Chart)]


def judge(chart: Chart) -> Verdict:
    """Whether a chart is unique, ambiguous, unsolvable, invalid or undecided."""
    return verifying.judge(a_chart(chart))


def verify(chart: Chart) -> Puzzle:
    """Prove that a chart has exactly one answer. This is how a chart becomes printable."""
    return verifying.verify(a_chart(chart))


def explain(puzzle: Puzzle) -> list[Move]:
    """The solution, one named step at a time. It stops short on a puzzle that has no grade."""
    narrator = Narrator(Wording(), a_puzzle(puzzle).chart)
    return [
        Move(step.technique, (step.cell.row, step.cell.col), step.mark, step.rules_out, narrator.step(step))
        for step in verifying.steps_of(puzzle)
    ]


def ideas(puzzle: Puzzle) -> list[dict[str, Any]]:
    """The solution as a teacher tells it: each reason with its marks, the easy marks that follow, and its sentences."""
    captions = Captions(Wording(), a_puzzle(puzzle).chart)
    return [idea_record(captions, idea) for idea in ideas_of(puzzle)]


def generate(
    genre: str,
    size: str | int,
    grade: str,
    count: int = 1,
    *,
    seed: str,
    symmetry: str | None = None,
    pattern: str | Path | bytes | None = None,
    stars: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
) -> list[Puzzle]:
    """New puzzles, the same for the same seed. With an `executor`, `jobs` says how many workers it has."""
    return charts.generate(
        genre,
        size,
        grade,
        count,
        seed=seed,
        symmetry=symmetry,
        pattern=pattern,
        stars=stars,
        jobs=jobs,
        executor=executor,
    )


def print_puzzles(puzzles: Iterable[Puzzle], output: str | Path, options: PrintOptions | None = None) -> Printout:
    """Write a PDF of the puzzles, in the order given."""
    return packs.print_puzzles(puzzles, options).save(a_path("output", output))


def print_guide(genre: str, output: str | Path, options: PrintOptions | None = None) -> Printout:
    """Write a genre's teaching pages."""
    return teaching.guide(genre, options).save(a_path("output", output))


def export(puzzle: Puzzle, to: str, *, answer: bool = False) -> bytes:
    """One puzzle as `svg`, `png`, `pdf`, `url`, `pzprv3` or `chart`. Text is UTF-8."""
    if to in charts.PICTURE_FORMATS:
        return pictures.pictures(Job(None), [a_puzzle(puzzle)], to, answer)[0]
    return charts.as_text([(a_puzzle(puzzle).chart, puzzle.answer if answer else None)], to)


def build_book(
    manifest: str | Path,
    output: str | Path = "out",
    *,
    relock: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    encoding: str | None = None,
    replace: Iterable[int] = (),
) -> Printout:
    """Build every edition of a book into a folder, named for the manifest, below `output`."""
    check_output(folder := Path(a_path("output", output)), folder=True)
    paths = [Path(a_path("manifest", manifest))]
    numbers = [whole("replace", number) for number in several("replace", replace, int)]
    with closing(
        books.books(paths, relock=relock, replace=numbers, encoding=encoding, jobs=jobs, executor=executor)
    ) as built:
        _, made, error = next(built)
        printout = made.save(folder) if made else Printout({}, [])
    if error:
        raise error
    return printout
