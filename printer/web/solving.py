"""Requests about charts and marks, which are answered on screen."""

from itertools import islice

from printer.core.chart import Chart
from printer.core.grid import LARGEST_SIDE
from printer.core.options import Record
from printer.operations import drafting, playing, showcase, untrusted
from printer.operations.charts import genre_names
from printer.operations.on_screen import Screen
from printer.web.fields import Fields

MOST_CHARTS = 200
LARGEST_SKETCH = 15
_LONGEST_PASTE, _LONGEST_LINK = 500_000, 50_000


def judged(fields: Fields) -> tuple[list[drafting.Verdict], list[str]]:
    """The verdict on each chart that was pasted or dropped, and the notes on reading them."""
    typed = untrusted.pasted(fields.text("charts", _LONGEST_PASTE), fields.place("charts"))
    sources = [*islice(typed, MOST_CHARTS + 1), *fields.uploads("files")]
    if not sources:
        raise fields.refusal("charts", "error_no_charts")
    found, notes = drafting.charts_in(sources)
    if len(found) > MOST_CHARTS:
        raise fields.refusal("charts", "error_many", most=MOST_CHARTS)
    return drafting.verdicts_on(found), notes


def verdicts(fields: Fields) -> Record:
    screen, (found, notes) = Screen(fields.lang), judged(fields)
    shown = [drafting.shown_verdict(screen, verdict) for verdict in found]
    return {
        "verdicts": [each | {"message": fields.in_page_terms(each["message"])} for each in shown],
        "notes": [*map(fields.in_page_terms, notes)],
    }


def sketch(fields: Fields) -> Record:
    givens, labels = fields.grid("givens", LARGEST_SKETCH), fields.items("chambers", int, LARGEST_SKETCH**2)
    return drafting.sketch(Screen(fields.lang), fields.choice("genre", genre_names()), givens, labels)


def _chart(fields: Fields) -> Chart:
    sources = [*islice(untrusted.pasted(fields.text("source", _LONGEST_LINK), fields.place("source")), 2)]
    if len(sources) != 1:
        raise fields.refusal("source", "error_no_puzzle")
    fields.blame_only("source")
    return playing.one_chart(sources[0])


def diagnose(fields: Fields) -> Record:
    return drafting.diagnosis(Screen(fields.lang), _chart(fields))


def open_link(fields: Fields) -> Record:
    return playing.open_puzzle(Screen(fields.lang), _chart(fields))


def open_sheet(fields: Fields) -> Record:
    if not (file := fields.upload("set")):
        raise fields.refusal("set", "error_no_set")
    sheet, number = fields.text("sheet").strip() or None, fields.whole("puzzle", 1, 10_000) or 1
    untrusted.genre_of_set(file)
    fields.blame_only("sheet")
    playing.one_chart(file, sheet, 1)
    fields.blame_only("puzzle")
    return playing.open_puzzle(Screen(fields.lang), playing.one_chart(file, sheet, number))


def open_ready(fields: Fields) -> Record:
    links = showcase.links_in(fields.text("ready"))
    if not links:
        raise fields.refusal("ready", "error_choice")
    link = links[(fields.whole("puzzle", 1, len(links)) or 1) - 1]
    return playing.open_puzzle(Screen(fields.lang), playing.one_chart(link))


def board(fields: Fields) -> Record:
    marks, with_clashes = fields.grid("marks", LARGEST_SIDE), fields.flag("clashes", True)
    return playing.board(Screen(fields.lang), _chart(fields), marks, with_clashes=with_clashes)


def advise(fields: Fields) -> Record:
    marks = fields.grid("marks", LARGEST_SIDE)
    return playing.advise(Screen(fields.lang), _chart(fields), marks, hint=fields.flag("hint"))
