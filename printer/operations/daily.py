"""The daily puzzle."""

import datetime
from dataclasses import replace

from printer.core.arguments import misuse, whole
from printer.core.errors import fault
from printer.core.options import AnyOptions
from printer.documents.puzzles import genre_name
from printer.genres.verdicts import verify
from printer.production.output import Output
from printer.production.packs import pack_output
from printer.production.press import Press
from printer.supply.catalogue import daily_chart

MOST_DAYS = 366


def daily(date: datetime.date | None = None, options: AnyOptions = None, *, days: int = 1) -> Output:
    """The day's easy puzzle, the same for everyone; today's by default."""
    if not isinstance(date, datetime.date | None):
        raise misuse("date", date, "pass a datetime.date")
    press, days = Press(options), whole("days", days)
    say, start = press.say, datetime.date.fromordinal((date or datetime.date.today()).toordinal())
    if not 1 <= days <= MOST_DAYS:
        raise fault("day_limits", days=days, most=MOST_DAYS, field="days")
    if (datetime.date.max - start).days < days - 1:
        raise fault("calendar_ends", field="date")
    dates = [start + datetime.timedelta(n) for n in range(days)]
    charts = [
        replace(daily_chart(day), title=say("date", year=day.year, month=day.month, day=day.day)) for day in dates
    ]
    title = say("daily_title", genre=genre_name(press.say, charts[0].genre))
    output = pack_output(press, [verify(chart, always_sat=False) for chart in charts], f"daily {start}", title)
    for record, day in zip(output.records, dates):
        record["date"] = day.isoformat()
    return output
