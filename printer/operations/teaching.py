"""Operations that teach: guides, walkthroughs, solutions in words, and checking a half-done grid."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from printer.core.errors import InputError
from printer.core.options import PrintOptions, Record
from printer.documents.guide import guide_documents
from printer.documents.lessons import picture_anchor
from printer.documents.walkthrough import walkthrough_document
from printer.files.reading import File, Reader
from printer.formats.finding import find_marks
from printer.formats.records import verdict_record
from printer.genres.verifying import verify
from printer.operations.arguments import Source, a_file, a_genre, some_options
from printer.operations.charts import pool
from printer.operations.output import Output
from printer.operations.picking import pick, pick_one
from printer.operations.printing import Job
from printer.supply.sources import judge_all, source_text, verify_all
from printer.teaching import checking
from printer.teaching.ideas import ideas_of
from printer.teaching.lessons import all_pictures
from printer.teaching.positions import blank_marks
from printer.teaching.transcript import explained_record, picture_record, transcript
from printer.wording.sentences import Wording


def guide(genre: str, options: PrintOptions | None = None) -> Output:
    """A genre's teaching pages: every technique, in worked pictures."""
    job, genre = Job(options), a_genre(genre)
    plans = job.plans(f"{genre} guide", lambda options: guide_documents(job.say, options, genre))
    plan = next(iter(plans.values()))
    records = [
        picture_record(job.say, picture) | {"page": job.position(plan, picture_anchor(picture))}
        for picture in all_pictures(genre)
    ]
    return job.output(plans, records)


def walkthrough(
    sources: Source | Iterable[Source],
    options: PrintOptions | None = None,
    *,
    sheet: str | None = None,
    puzzle: int | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Whole solutions in pictures."""
    job = Job(options)
    picked = pick(sources, job.reader, sheet, puzzle)
    with pool(jobs, executor) as workers:
        puzzles = verify_all([each.found for each in picked], workers)
    if not puzzles:
        raise InputError("there are no puzzles to explain", "Give at least one")
    job.check_credits(puzzles)
    job.options = replace(job.options, grades=job.options.grades and all(each.graded for each in picked))
    solutions = {each.number: (own, ideas_of(own)) for each, own in zip(picked, puzzles)}
    plans = job.plans(
        f"walkthrough {picked[0].label if len(picked) == 1 else ''}",
        lambda options: [walkthrough_document(job.say, options, solutions)],
    )
    ((file, plan),) = plans.items()
    records = [
        explained_record(job.say, *solution) | {"number": n, "file": file, "page": job.position(plan, f"puzzle {n}")}
        for n, solution in solutions.items()
    ]
    return job.output(plans, records)


class Solution(NamedTuple):
    record: Record
    text: str
    error: InputError | None = None


def solutions(
    sources: Iterable[Source],
    options: PrintOptions,
    jobs: int | None,
    sheet: str | None,
    puzzle: int | None,
    *,
    as_json: bool,
    steps: bool,
) -> tuple[Iterator[Solution], list[str]]:
    """Each chart's solution as a record or in words, as it comes; and the notes on reading them."""
    job = Job(options)
    with pool(jobs, None) as workers:
        verdicts = list(judge_all([each.found for each in pick(sources, job.reader, sheet, puzzle)], workers))

    def each() -> Iterator[Solution]:
        for verdict in verdicts:
            if proved := verdict.puzzle:
                ideas = ideas_of(proved) if as_json or not steps else []
                if as_json:
                    yield Solution(explained_record(job.say, proved, ideas), "")
                else:
                    yield Solution({}, transcript(job.say, proved, None if steps else ideas))
            else:
                yield Solution(verdict_record(verdict), "", verdict.error)

    return each(), job.reader.notes


def check(
    source: Source,
    marks: File | bytes | None = None,
    options: PrintOptions | None = None,
    *,
    sheet: str | None = None,
    puzzle: int | None = None,
) -> Output:
    """Clashes, wrong marks and the next move, as one record. Without `marks`, the source's own are checked, if any."""
    options = some_options(options)
    reader = Reader(options.encoding)
    _, chart, _ = pick_one(source, reader, sheet, puzzle)
    # The source may be the very file that holds the marks, wrong ones included.
    proved = verify(replace(chart, marks=None))
    grid = (
        chart.marks or blank_marks(proved)
        if marks is None
        else find_marks(*source_text(a_file("marks", marks), reader), proved.chart)
    )
    record = checking.check_record(Wording(options.wording, reader, options.lang), checking.check(proved, grid))
    return Output({}, [record], reader.notes)
