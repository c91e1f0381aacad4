"""Checking a half-done grid."""

from dataclasses import replace

from printer.core.arguments import File, a_file
from printer.core.options import AnyOptions, layered
from printer.files.reader import Reader
from printer.formats.detection import find_marks
from printer.genres.verdicts import blank_marks, verify
from printer.production.class_sets import as_on_sheet
from printer.production.output import Output
from printer.supply.lookup import pick_one
from printer.supply.sources import Source, source_text
from printer.teaching import checks
from printer.wording.sentences import Wording


def check(
    source: Source,
    marks: File | bytes | None = None,
    options: AnyOptions = None,
    *,
    sheet: str | None = None,
    puzzle: int | None = None,
) -> Output:
    """Clashes, wrong marks and the next move, as one record. Without `marks`, the source's own are checked, if any."""
    chart, picked = pick_one(source, reader := Reader(layered(options).encoding), sheet, puzzle)
    options = layered(as_on_sheet([picked], "lang"), options)
    # The source may be the very file that holds the marks, wrong ones included.
    proved = verify(replace(chart, marks=None))
    grid = (
        chart.marks or blank_marks(proved)
        if marks is None
        else find_marks(*source_text(a_file("marks", marks), reader), proved.chart)
    )
    record = checks.check_record(Wording(options.wording, reader, options.lang), checks.check(proved, grid))
    return Output({}, [record], reader.notes)
