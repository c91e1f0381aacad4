"""New puzzles."""

from concurrent.futures import Executor
from typing import Any

from printer.core.arguments import File, a_grade, whole
from printer.core.grid import Size
from printer.core.workers import Workers
from printer.files.reader import Reader
from printer.formats.typed import write_typed
from printer.genres import a_genre
from printer.genres.verdicts import Puzzle
from printer.production.output import Output
from printer.supply import generator
from printer.supply.kinds import a_kind, usual_kind
from printer.supply.patterns import Pattern, read_pattern
from printer.supply.records import puzzle_record


def generate(
    genre: str,
    size: str | int | Size | None,
    grade: str,
    count: int = 1,
    *,
    seed: str,
    symmetry: str | None = None,
    pattern: File | bytes | Pattern | None = None,
    stars: bool = True,
    best_of: int = 1,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> list[Puzzle]:
    """New puzzles, the same for the same seed. With an `executor`, `jobs` says how many workers it has."""
    kind = a_kind(usual_kind(a_genre(genre)), size, a_grade(grade), symmetry, pattern, stars, Reader())
    with Workers(jobs, executor) as workers:
        return generator.generate(kind, whole("count", count), seed, workers, best_of=best_of)


def chart_file(pattern: str | None, **choices: Any) -> Output:
    """What `generate` makes of these choices, as a file of charts."""
    reader = Reader()
    puzzles = generate(pattern=None if pattern is None else read_pattern(pattern, reader), **choices)
    text = write_typed((puzzle.chart, None) for puzzle in puzzles)
    return Output({"charts.txt": text.encode()}, [*map(puzzle_record, puzzles)], _inputs=reader.files)
