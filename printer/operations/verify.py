"""Each chart's verdict, and a report for the authors of drafts."""

from collections.abc import Iterable, Iterator, Sequence

from printer.core.errors import fault
from printer.core.options import AnyOptions
from printer.core.progress import followed
from printer.core.workers import Workers
from printer.documents.drafts import drafts_bundle
from printer.files.reader import Reader
from printer.genres.verdicts import Verdict
from printer.production.output import Output
from printer.production.press import Press
from printer.supply.records import verdict_record as verdict_record
from printer.supply.sources import Source, judge_all, read_sources, without_other_genres
from printer.teaching.drafts import diagnose

_MOST_DRAFTS = 500


def verdicts_on(
    given: Iterable[Source], reader: Reader, skip_other_genres: bool, jobs: int | None
) -> Iterator[Verdict]:
    """All are read at once, and judged as they are asked for, so that a long list can be followed."""
    found = without_other_genres(read_sources(given, reader), skip_other_genres, reader)

    def verdicts() -> Iterator[Verdict]:
        with Workers(jobs) as workers:
            yield from judge_all(found, workers)

    return verdicts()


def draft_report(verdicts: Sequence[Verdict], options: AnyOptions, reader: Reader) -> Output:
    """A page for the author of each chart, good or bad."""
    if len(verdicts) > _MOST_DRAFTS:
        raise fault("too_many_drafts", count=len(verdicts), most=_MOST_DRAFTS)
    press = Press(options, reader=reader)
    press.check_text((f"{each.chart.title} {each.chart.author}", each.chart.origin) for each in verdicts if each.chart)
    found = list(followed("looking for mends", len(verdicts), map(diagnose, verdicts)))
    plans = press.plans("drafts", lambda options: [drafts_bundle(press.say, options, found)])
    return press.output(plans, [*map(verdict_record, verdicts)])
