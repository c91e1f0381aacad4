"""Requests about charts that are pasted, dropped or drawn: their verdicts, and what is wrong with them."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

from printer.core.chart import Chart
from printer.core.errors import InputError, fault, raise_all
from printer.core.grid import checked_size, patches
from printer.core.highlights import Highlights
from printer.core.messages import Message
from printer.core.options import PrintOptions
from printer.core.workers import Workers
from printer.documents.drafts import drafts_bundle
from printer.documents.figures import Figure
from printer.documents.puzzles import credit, facts
from printer.documents.tree import Card, Paragraph, Section
from printer.files.reader import Reader
from printer.formats.codes import looks_like_code
from printer.formats.detection import Found
from printer.formats.links import play_address, write_link
from printer.genres import GENRES
from printer.genres.verdicts import Verdict, judge, validate
from printer.supply.catalogue import daily_chart
from printer.supply.codes import chart_with_code, codes_in, ids_in
from printer.supply.records import Record
from printer.supply.sources import charts_in, judge_all, read_sources
from printer.teaching import drafts
from printer.web.fields import Fields
from printer.web.screens import Screen

MOST_CHARTS = 200
LARGEST_SKETCH = 15
_LONGEST_PASTE, _LONGEST_LINK = 500_000, 50_000
_DATE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?")


def _named(line: str) -> Iterator[Found]:
    return chain(codes_in(line), ids_in(line))


def one_chart(fields: Fields) -> Chart:
    """By its code, link, id or day. The text is only ever content, and never a path."""
    text = unicodedata.normalize("NFKC", fields.text("source", _LONGEST_LINK)).strip()
    if day := _DATE.fullmatch(text):
        try:
            return daily_chart(datetime.date(*map(int, day.groups())))
        except ValueError:
            raise fault("whole_date", field="source") from None
    found = charts_in(text, fields.place("source", ""), Reader(), _named) if text else []
    if len(charts := {each for each in found if isinstance(each, Chart)}) > 1:
        raise fault("one_at_a_time", count=len(charts), field="source")
    errors = [each for each in found if isinstance(each, InputError)]
    raise_all([each for each in errors if getattr(each.cause, "id", "") != "no_puzzle_found"])
    if not charts and looks_like_code(text):
        return chart_with_code(text)
    if not charts:
        raise fault("give_one_puzzle", field="source")
    return charts.pop()


def judged(fields: Fields) -> tuple[list[Verdict], list[str]]:
    """The verdict on each chart that was pasted or dropped, and the notes on reading them."""
    text, files, reader = fields.text("charts", _LONGEST_PASTE), fields.uploads("files"), Reader()
    if not (text or files):
        raise fault("give_some_charts", field="charts")
    found = [*(charts_in(text, fields.place("charts"), reader, _named) if text else ()), *read_sources(files, reader)]
    # Two pupils may hand in one grid, and a second copy may bring a wrong answer.
    once: dict[object, Found] = {}
    for at, each in enumerate(found):
        once.setdefault((each, each.title, each.author, each.marks) if isinstance(each, Chart) else at, each)
    if len(once) > MOST_CHARTS:
        raise fault("too_many", field="charts", most=MOST_CHARTS)
    if repeats := len(found) - len(once):
        reader.note(Message("repeats_passed_over", count=repeats))
    return list(judge_all([*once.values()], Workers(), always_sat=False)), reader.notes


def _shown(fields: Fields, screen: Screen, verdict: Verdict, figure: Figure | None) -> Record:
    chart, puzzle = verdict.chart, verdict.puzzle
    return {
        "status": verdict.status,
        "link": chart and write_link(chart),
        "play": chart and play_address(chart),
        "facts": facts(screen.say, puzzle, True) if puzzle else "",
        "credit": credit(screen.say, puzzle) if puzzle else "",
        "message": fields.teller.tell(verdict.error or ""),
        "differences": verdict.differences,
        "picture": figure and screen.picture(figure),
    }


def verdicts(fields: Fields) -> Record:
    """Each with a picture, in which the cells where two answers differ are boxed."""
    screen, (found, notes), shown = Screen(fields.lang), judged(fields), []
    for verdict in found:
        boxed = Highlights(boxed=verdict.differences) if verdict.differences else None
        figure = Figure(verdict.chart, screen.say, None, boxed, numbered=not verdict.puzzle) if verdict.chart else None
        shown.append(_shown(fields, screen, verdict, figure))
    return {"verdicts": shown, "notes": fields.notes(notes)}


def sketch(fields: Fields) -> Record:
    """A chart as it is being drawn. Cells with one label make a chamber for each patch of them."""
    givens, labels = fields.grid("givens", LARGEST_SKETCH), fields.items("chambers", int, LARGEST_SKETCH**2)
    screen, size = Screen(fields.lang), checked_size(givens)
    if labels and len(labels) != size.area:
        raise fault("chambers_and_grid")
    label = dict(zip(size.cells, labels))
    found = patches(label, lambda one, other: label[one] == label[other])
    chamber = {cell: number for number, patch in enumerate(found) for cell in patch}
    validate(chart := Chart(fields.choice("genre", GENRES), tuple(givens), tuple(chamber[cell] for cell in label)))
    return _shown(fields, screen, judge(chart), Figure(chart, screen.say, numbered=True)) | {"chambers": chart.chambers}


def diagnose(fields: Fields) -> Record:
    """What `verify -o` would print for its author: rival answers or a clash, and a mend."""
    screen, verdict = Screen(fields.lang), judge(one_chart(fields))
    raise_all([verdict.error] if verdict.error and verdict.status == "invalid" else [])
    ((document, _),) = drafts_bundle(screen.say, PrintOptions(), [drafts.diagnose(verdict)]).parts
    blocks = [block for section in document.blocks if isinstance(section, Section) for block in section.blocks]
    # The first card only shows the chart again.
    cards = [block for block in blocks if isinstance(block, Card)][1:]
    return {"cards": screen.cards(cards), "lines": [block.text for block in blocks if isinstance(block, Paragraph)]}
