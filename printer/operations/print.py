"""A user's own charts, printed."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path

from printer.core.arguments import several
from printer.core.chart import Chart
from printer.core.errors import ManyErrors
from printer.core.options import AnyOptions
from printer.core.workers import Workers
from printer.genres.verdicts import Puzzle
from printer.production.output import Output
from printer.production.packs import pack_output
from printer.production.press import Press
from printer.supply.records import Record, verdict_record
from printer.supply.sources import Source, judge_all, read_sources, without_other_genres


class BadCharts(ManyErrors):
    """Charts that cannot be printed, with their records for --json."""

    records: Sequence[Record] = ()


def pack_of(
    sources: Source | Iterable[Source],
    options: AnyOptions = None,
    *,
    skip_other_genres: bool = False,
    with_records: bool = True,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Prove these charts and print them, in the order given."""
    press, listed = Press(options), several("sources", sources, Chart, Puzzle)
    puzzles, name, read_before = listed, "puzzles", len(press.reader.files)
    if not all(isinstance(each, Puzzle) for each in listed):
        found = without_other_genres(read_sources(listed, press.reader), skip_other_genres, press.reader)
        with Workers(jobs, executor) as workers:
            verdicts = list(judge_all(found, workers, always_sat=False))
        if errors := [verdict.error for verdict in verdicts if verdict.error]:
            refusal = BadCharts(errors)
            refusal.records = [verdict_record(verdict) for verdict in verdicts if verdict.error]
            raise refusal
        puzzles = [verdict.puzzle for verdict in verdicts]
        is_one_file = len(listed) == 1 and len(press.reader.files) > read_before
        name = Path(str(listed[0])).stem if is_one_file else f"{puzzles[0].chart.genre} puzzles"
    return pack_output(press, puzzles, name, with_records=with_records)
