"""The public functions. Each raises `InputError`, with a message ready to show, when its input is at fault."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from printer.catalogue import generating, sources
from printer.catalogue.workers import Workers
from printer.core.chart import Chart as Chart
from printer.core.errors import InputError as InputError
from printer.core.errors import quoted, raise_all
from printer.core.grid import Size
from printer.documents import exporting
from printer.documents.books.building import build_books
from printer.documents.kit import Kit
from printer.documents.options import PrintOptions as PrintOptions
from printer.documents.options import Printout as Printout
from printer.documents.pack import print_pack
from printer.documents.teaching import guide
from printer.documents.teaching.sentences import Narrator
from printer.genres import genre_named, verifying
from printer.genres.verifying import Puzzle as Puzzle
from printer.genres.verifying import Verdict as Verdict
from printer.resources.wording import Wording


@dataclass(frozen=True)
class Move:
    """One step of an explanation. It writes `mark`, or else only rules out `rules_out`."""

    technique: str
    cell: tuple[int, int]
    mark: str | None
    rules_out: str | None
    sentence: str


def load(*source: str | Path) -> list[Chart]:
    """The charts in files, folders, links or catalogue ids, in order. The error names every unreadable one."""
    found = sources.load(source).found
    raise_all([item for item in found if isinstance(item, InputError)])
    return [item for item in found if isinstance(item, Chart)]


def judge(chart: Chart) -> Verdict:
    """Whether a chart is unique, ambiguous, unsolvable, invalid or undecided."""
    return verifying.judge(chart)


def verify(chart: Chart) -> Puzzle:
    """Prove that a chart has exactly one answer. This is how a chart becomes printable."""
    return verifying.verify(chart)


def explain(puzzle: Puzzle) -> list[Move]:
    """The solution, one named step at a time. It stops short on a puzzle that has no grade."""
    narrator = Narrator(Wording(), puzzle.chart)
    return [
        Move(step.technique, (step.cell.row, step.cell.col), step.mark, step.rules_out, narrator.step(step))
        for step in verifying.steps_of(puzzle)
    ]


def generate(
    genre: str,
    size: str | int,
    grade: str,
    count: int = 1,
    *,
    seed: str,
    jobs: int = 1,
    executor: Executor | None = None,
) -> list[Puzzle]:
    """New puzzles, the same for the same seed. With an `executor`, `jobs` says how many workers it has."""
    kind = generating.Kind(genre_named(genre).name, Size.parse(str(size)), grade.lower())
    with Workers(jobs, executor) as workers:
        return generating.generate(kind, count, seed, workers)


def print_puzzles(puzzles: Iterable[Puzzle], output: str | Path, options: PrintOptions | None = None) -> Printout:
    """Write a PDF of the puzzles, in the order given."""
    return print_pack(Kit(options or PrintOptions()), list(puzzles), Path(output))


def print_guide(genre: str, output: str | Path, options: PrintOptions | None = None) -> Printout:
    """Write a genre's teaching pages."""
    return guide.print_guide(Kit(options or PrintOptions()), genre_named(genre).name, Path(output))


def export(puzzle: Puzzle, to: str, *, answer: bool = False) -> bytes:
    """One puzzle as `svg`, `png`, `url`, `pzprv3` or `chart`. Text is UTF-8."""
    if to in exporting.PICTURES:
        return exporting.as_picture(Kit(PrintOptions()), puzzle, to, answer)
    if to not in ("url", "pzprv3", "chart"):
        raise InputError(f"{quoted(to)} is not a format", "Use svg, png, url, pzprv3 or chart")
    return exporting.as_text([(puzzle.chart, puzzle.answer if answer else None)], to).encode()


def build_book(
    manifest: str | Path,
    output: str | Path = "out",
    *,
    relock: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
) -> Printout:
    """Build every edition of a book into a folder, named for the manifest, below `output`."""
    with Workers(jobs, executor) as workers:
        [(_, result)] = build_books([Path(manifest)], Path(output), workers, relock=relock)
    if isinstance(result, InputError):
        raise result
    return result
