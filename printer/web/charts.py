"""Requests about charts that are pasted, dropped or drawn: their verdicts, and what is wrong with them."""

from collections.abc import Iterator
from itertools import groupby, islice

from printer.core.arguments import Upload
from printer.core.chart import Chart
from printer.core.errors import InputError, fault, raise_all
from printer.core.grid import checked_size, patches
from printer.core.highlights import Highlights
from printer.core.options import PrintOptions
from printer.core.workers import Workers
from printer.documents.drafts import drafts_bundle
from printer.documents.figures import Figure
from printer.documents.puzzles import credit, facts
from printer.documents.tree import Card, Paragraph, Section
from printer.files.reader import Reader
from printer.formats.links import play_address, write_link
from printer.formats.records import Record
from printer.genres import GENRES
from printer.genres.verdicts import Verdict, judge, validate
from printer.supply.catalogue import chart_with_id
from printer.supply.sources import judge_all, read_sources
from printer.teaching import drafts
from printer.web.fields import Fields
from printer.web.screens import Screen

MOST_CHARTS = 200
LARGEST_SKETCH = 15
_LONGEST_PASTE, _LONGEST_LINK = 500_000, 50_000


def _pasted(text: str, name: str) -> Iterator[Chart | Upload]:
    """Catalogue ids on lines of their own, and whatever lies between them as the content of a file: never a path."""
    lines = ((place, line, chart_with_id(line)) for place, line in enumerate(text.split("\n")))
    for chart, members in groupby(lines, lambda each: each[2]):
        run = list(members)
        if chart:
            yield from [chart] * len(run)
        elif (between := "\n".join(line for _, line, _ in run)).strip():
            # Blank lines stand in for those above, so that an error names the right one.
            yield Upload(name, ("\n" * run[0][0] + between).encode())


def one_chart(fields: Fields) -> Chart:
    sources = [*islice(_pasted(fields.text("source", _LONGEST_LINK), fields.place("source", "")), 2)]
    found = read_sources(sources, Reader())
    raise_all([each for each in found if isinstance(each, InputError)])
    if len(found) != 1 or not isinstance(found[0], Chart):
        raise fault("give_one_puzzle", field="source")
    return found[0]


def judged(fields: Fields) -> tuple[list[Verdict], list[str]]:
    """The verdict on each chart that was pasted or dropped, and the notes on reading them."""
    typed = _pasted(fields.text("charts", _LONGEST_PASTE), fields.place("charts"))
    if not (sources := [*islice(typed, MOST_CHARTS + 1), *fields.uploads("files")]):
        raise fault("give_some_charts", field="charts")
    if len(found := read_sources(sources, reader := Reader())) > MOST_CHARTS:
        raise fault("too_many", field="charts", most=MOST_CHARTS)
    return list(judge_all(found, Workers(), always_sat=False)), reader.notes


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
