"""The public functions. Each raises `InputError`, with a message ready to show, when its input is at fault."""

import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from printer.core.arguments import a_chart, a_file, a_path, misuse, several
from printer.core.chart import Chart as Chart
from printer.core.errors import InputError as InputError
from printer.core.errors import raise_all
from printer.core.options import PrintOptions as PrintOptions
from printer.files.reader import Reader
from printer.genres import verdicts
from printer.genres.verdicts import Puzzle as Puzzle
from printer.genres.verdicts import Verdict as Verdict
from printer.genres.verdicts import a_puzzle
from printer.operations.blank import blank as blank
from printer.operations.book import book as book
from printer.operations.book import books
from printer.operations.check import check as check
from printer.operations.class_set import class_set as class_set
from printer.operations.course import course as course
from printer.operations.daily import daily as daily
from printer.operations.explain import walkthrough as walkthrough
from printer.operations.export import export as export
from printer.operations.generate import generate as generate
from printer.operations.guide import guide as guide
from printer.operations.pack import pack as pack
from printer.operations.practice import practice as practice
from printer.operations.preflight import preflight as preflight
from printer.operations.print import pack_of as pack_of
from printer.operations.reprint import reprint as reprint
from printer.operations.slides import slides as slides
from printer.operations.starter import starter as starter
from printer.production.output import Output as Output
from printer.production.output import Printout as Printout
from printer.production.output import check_output
from printer.supply.sources import read_sources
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
    return verdicts.judge(a_chart(chart))


def verify(chart: Chart) -> Puzzle:
    """Prove that a chart has exactly one answer. This is how a chart becomes printable."""
    return verdicts.verify(a_chart(chart))


def explain(puzzle: Puzzle) -> list[Move]:
    """The solution, one named step at a time. It stops short on a puzzle that has no grade."""
    narrator = Narrator(Wording(), a_puzzle(puzzle).chart)
    return [
        Move(step.technique, (step.cell.row, step.cell.col), step.mark, step.rules_out, narrator.step(step))
        for step in verdicts.steps_of(puzzle)
    ]


def ideas(puzzle: Puzzle) -> list[dict[str, Any]]:
    """The solution as a teacher tells it: each reason with its marks, the easy marks that follow, and its sentences."""
    captions = Captions(Wording(), a_puzzle(puzzle).chart)
    return [idea_record(captions, idea) for idea in ideas_of(puzzle)]


def print_puzzles(puzzles: Iterable[Puzzle], output: str | Path, options: PrintOptions | None = None) -> Printout:
    """Write a PDF of the puzzles, in the order given."""
    if isinstance(puzzles, Puzzle):
        raise misuse("puzzles", puzzles, "pass a list, such as [puzzle]")
    return pack_of([*map(a_puzzle, several("puzzles", puzzles))], options).save(a_path("output", output))


def print_guide(genre: str, output: str | Path, options: PrintOptions | None = None) -> Printout:
    """Write a genre's teaching pages."""
    return guide(genre, options).save(a_path("output", output))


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
    with closing(books(paths, relock, replace, encoding, jobs, executor)) as built:
        _, made, error = next(built)
        printout = made.save(folder) if made else Printout({}, [])
    if error:
        raise error
    return printout
