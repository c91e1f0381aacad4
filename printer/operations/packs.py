"""Operations that print puzzles: the starter pack, packs, dailies, and a user's own charts."""

import datetime
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from printer.core.chart import EXPERT, GRADES
from printer.core.errors import InputError, ManyErrors
from printer.core.grid import Size
from printer.core.idea import Reason
from printer.core.options import PrintOptions, Record
from printer.core.step import Step
from printer.documents.pack import pack_documents
from printer.documents.puzzles import Entry, genre_name, genres_in
from printer.files.reading import File
from printer.formats.records import verdict_record
from printer.genres import FIRST_GENRE
from printer.genres.verifying import Blank, Puzzle, steps_of, verify
from printer.operations.arguments import Source, a_genre, a_grade, a_kind, a_puzzle, misuse, several, some_sizes, whole
from printer.operations.charts import pool
from printer.operations.output import Output
from printer.operations.picking import files_to_avoid, fingerprints_in, read_sources
from printer.operations.printing import Job
from printer.supply.catalogue import daily_chart, starter_charts
from printer.supply.generator import check_count
from printer.supply.kinds import usual_kind
from printer.supply.ordering import easier_first
from printer.supply.packs import select
from printer.supply.sources import judge_all
from printer.teaching.hints import Stop, hints_for
from printer.teaching.ideas import ideas_of
from printer.teaching.lessons import teaching_fingerprints

MOST_DAYS = 366
_SAME_EACH_TIME = (
    "These puzzles are from the catalogue, and the same each time. For different ones, add --seed with any word."
)

Sizes = str | int | Size | Iterable[str | int | Size] | None


class BadCharts(ManyErrors):
    """Charts that cannot be printed, with their records for --json."""

    records: Sequence[Record] = ()


def _pack(
    job: Job, puzzles: Sequence[Puzzle], name: str, title: str = "", *, teach: bool = False, with_records: bool = True
) -> Output:
    """`title` is the one to use if the options give none."""
    say = job.say
    if not puzzles:
        raise InputError("there are no puzzles to print", "Give at least one")
    job.check_credits(puzzles)
    title = (
        job.options.title.strip()
        or title
        or say("pack_title", genres=[genre_name(say, each) for each in genres_in(puzzles)])
    )
    entries = [Entry(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    if job.options.hints:
        entries = [entry._replace(hint=hint) for entry, hint in zip(entries, hints_for(puzzles))]
    needed: dict[str, set[str]] = {}
    for entry, puzzle in zip(entries, puzzles) if teach else ():
        moves = [move for idea in ideas_of(puzzle) for move in (idea.reason, *idea.follows)]
        named: tuple[Step | Reason | Stop, ...] = (*steps_of(puzzle), *moves, *(entry.hint.stops if entry.hint else ()))
        needed.setdefault(str(puzzle.grade), set()).update(each.technique for each in named)
    plans = job.plans(name, lambda options: pack_documents(say, options, entries, title, needed))
    return job.output(plans, [job.record(entry, plans) for entry in entries if with_records])


def starter(
    genre: str | None = None, options: PrintOptions | None = None, *, size: Sizes = None, grade: str | None = None
) -> Output:
    """The starter pack: rules, lessons, a tour of the catalogue and answers."""
    job, genre = Job(options), FIRST_GENRE.name if genre is None else a_genre(genre)
    sizes, grade = some_sizes(size), grade and a_grade(grade)
    puzzles = easier_first(verify(chart, always_sat=False) for chart in starter_charts(genre, sizes, grade or None))
    title = job.say("starter_title", genre=genre_name(job.say, genre))
    return _pack(
        job, puzzles, " ".join([genre, "starter", *map(str, sizes), grade or ""]), title, teach=job.options.rules
    )


def pack(
    genre: str,
    options: PrintOptions | None = None,
    *,
    size: Sizes = None,
    grade: str | None = None,
    count: int = 8,
    seed: str | None = None,
    symmetry: str | None = None,
    pattern: File | bytes | None = None,
    stars: bool = True,
    avoid: Iterable[File | bytes] = (),
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Puzzles from easier to harder: from the catalogue, or generated if there is a seed or it has too few."""
    job, genre, count = Job(options), a_genre(genre), whole("count", count)
    grade = grade and a_grade(grade)
    sizes: Sequence[Size | None] = some_sizes(size or None)
    sized = [
        a_kind(usual_kind(genre), each, grade or None, symmetry, pattern, stars, job.reader) for each in sizes or [None]
    ]
    kinds = [kind._replace(grade=each) for each in ([grade] if grade else GRADES[:EXPERT]) for kind in sized]
    check_count(count)
    blanks = [Entry(n, Blank.of(genre, kind.size, grade or "medium")) for kind in sized for n in (1, 2, count)[:count]]
    job.plans("", lambda options: pack_documents(job.say, options, blanks, "…"))
    with pool(jobs, executor) as workers:
        avoided = fingerprints_in(files_to_avoid(avoid), job.reader, workers)
        puzzles, from_catalogue = select(kinds, count, seed, workers, avoided, teaching_fingerprints([genre]))
    made = _pack(job, puzzles, " ".join([genre, *(str(kind.size) for kind in sized), grade or "pack", str(seed or "")]))
    made.notes += [_SAME_EACH_TIME] * from_catalogue
    return made


def daily(date: datetime.date | None = None, options: PrintOptions | None = None, *, days: int = 1) -> Output:
    """The day's easy puzzle, the same for everyone; today's by default."""
    if not isinstance(date, datetime.date | None):
        raise misuse("date", date, "pass a datetime.date")
    job, days = Job(options), whole("days", days)
    say, start = job.say, datetime.date.fromordinal((date or datetime.date.today()).toordinal())
    if not 1 <= days <= MOST_DAYS:
        raise InputError(f"{days:,} days is outside the limits", f"Ask for from 1 to {MOST_DAYS}")
    if (datetime.date.max - start).days < days - 1:
        raise InputError("the calendar ends before the last day", "Choose an earlier --date")
    dates = [start + datetime.timedelta(n) for n in range(days)]
    charts = [
        replace(daily_chart(day), title=say("date", year=day.year, month=day.month, day=day.day)) for day in dates
    ]
    title = say("daily_title", genre=genre_name(job.say, charts[0].genre))
    output = _pack(job, [verify(chart, always_sat=False) for chart in charts], f"daily {start}", title)
    for record, day in zip(output.records, dates):
        record["date"] = day.isoformat()
    return output


def print_puzzles(puzzles: Iterable[Puzzle], options: PrintOptions | None = None) -> Output:
    if isinstance(puzzles, Puzzle):
        raise misuse("puzzles", puzzles, "pass a list, such as [puzzle]")
    return _pack(Job(options), [a_puzzle(puzzle) for puzzle in several("puzzles", puzzles)], "puzzles")


def print_sources(
    sources: Sequence[Source],
    options: PrintOptions | None = None,
    *,
    skip_other_genres: bool = False,
    with_records: bool = True,
    jobs: int | None = 1,
) -> Output:
    """Prove a user's charts and print them, in the order given."""
    job = Job(options)
    read_before = len(job.reader.files)
    found = read_sources(sources, job.reader, skip_other_genres)
    with pool(jobs, None) as workers:
        verdicts = list(judge_all(found, workers, always_sat=False))
    if errors := [verdict.error for verdict in verdicts if verdict.error]:
        refusal = BadCharts(errors)
        refusal.records = [verdict_record(verdict) for verdict in verdicts if verdict.error]
        raise refusal
    puzzles = [verdict.puzzle for verdict in verdicts if verdict.puzzle]
    is_one_file = len(sources) == 1 and len(job.reader.files) > read_before
    name = Path(str(sources[0])).stem if is_one_file else f"{puzzles[0].chart.genre} puzzles"
    return _pack(job, puzzles, name, with_records=with_records)
