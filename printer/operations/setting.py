"""Operations for pupils who set puzzles: empty grids, and the report on their drafts."""

from collections.abc import Sequence

from printer.core.errors import InputError
from printer.core.grid import Size
from printer.core.options import PrintOptions
from printer.core.progress import followed
from printer.documents.setting import blank_document, drafts_bundle
from printer.files.reading import Reader
from printer.formats.records import verdict_record
from printer.genres.verifying import Verdict
from printer.operations.arguments import a_genre, a_size, whole
from printer.operations.classroom import a_sheets_worth
from printer.operations.output import Output
from printer.operations.printing import Job
from printer.teaching.drafts import diagnose

_USUAL_SIZE = Size(5, 5)
_MOST_GRIDS, _MOST_DRAFTS = 100, 500


def blank(
    genre: str, options: PrintOptions | None = None, *, size: str | int | Size | None = None, count: int | None = None
) -> Output:
    """Empty grids, with instructions for setting a puzzle by hand."""
    job, genre, grid = Job(options), a_genre(genre), _USUAL_SIZE if size is None else a_size(size)
    wanted = a_sheets_worth(grid) if count is None else whole("count", count)
    if not 1 <= wanted <= _MOST_GRIDS:
        raise InputError(f"{wanted:,} grids is outside the limits", f"Ask for from 1 to {_MOST_GRIDS}")
    plans = job.plans(f"{genre} blank {grid}", lambda options: [blank_document(job.say, options, genre, grid, wanted)])
    ((file, plan),) = plans.items()
    place = {"genre": genre, "rows": grid.rows, "cols": grid.cols, "file": file}
    return job.output(
        plans, [place | {"number": n, "page": job.position(plan, f"grid {n}")} for n in range(1, wanted + 1)]
    )


def draft_report(verdicts: Sequence[Verdict], options: PrintOptions, reader: Reader) -> Output:
    """A page for the author of each chart, good or bad."""
    if len(verdicts) > _MOST_DRAFTS:
        raise InputError(
            f"{len(verdicts):,} drafts are too many to draw", f"Give at most {_MOST_DRAFTS}, or leave out -o"
        )
    job = Job(options, reader)
    job.check_text((f"{each.chart.title} {each.chart.author}", each.chart.origin) for each in verdicts if each.chart)
    found = list(followed("looking for mends", len(verdicts), map(diagnose, verdicts)))
    plans = job.plans("drafts", lambda options: [drafts_bundle(job.say, options, found)])
    return job.output(plans, [*map(verdict_record, verdicts)])
