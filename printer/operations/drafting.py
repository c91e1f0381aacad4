"""Operations for charts that are brought to a screen, or drawn on one: their verdicts, and what is wrong with them."""

from collections.abc import Sequence

from printer.core.chart import Chart
from printer.core.errors import InputError
from printer.core.grid import checked_size, patches
from printer.core.highlights import Highlights
from printer.core.options import PrintOptions, Record
from printer.core.workers import Workers
from printer.documents.figures import Figure
from printer.documents.puzzles import credit, facts
from printer.documents.setting import drafts_bundle
from printer.documents.tree import Card, Paragraph, Section
from printer.files.reading import Reader
from printer.formats.finding import Found
from printer.formats.links import write_link
from printer.genres import genre_named
from printer.genres.verifying import Verdict, judge
from printer.operations.arguments import Source
from printer.operations.on_screen import Screen
from printer.operations.picking import read_sources
from printer.supply.sources import judge_all
from printer.teaching.drafts import diagnose

__all__ = ["Verdict", "charts_in", "diagnosis", "shown_verdict", "sketch", "verdicts_on"]


def charts_in(sources: Sequence[Source]) -> tuple[list[Found], list[str]]:
    """Read but not yet judged, so that too many can be refused first; and the notes on reading them."""
    return read_sources(sources, reader := Reader()), reader.notes


def verdicts_on(found: Sequence[Found]) -> list[Verdict]:
    return list(judge_all(found, Workers(), always_sat=False))


def _summary(screen: Screen, verdict: Verdict) -> Record:
    chart, puzzle = verdict.chart, verdict.puzzle
    return {
        "status": verdict.status,
        "link": chart and write_link(chart),
        "facts": facts(screen.say, puzzle, True) if puzzle else "",
        "credit": credit(screen.say, puzzle) if puzzle else "",
        "message": str(verdict.error or ""),
        "differences": verdict.differences,
    }


def shown_verdict(screen: Screen, verdict: Verdict) -> Record:
    """With a picture, in which the cells where two answers differ are boxed."""
    shown = Highlights(boxed=verdict.differences) if verdict.differences else None
    figure = verdict.chart and Figure(verdict.chart, screen.say, None, shown, numbered=not verdict.puzzle)
    return _summary(screen, verdict) | {"picture": figure and screen.picture(figure)}


def sketch(screen: Screen, genre: str, givens: Sequence[str], labels: Sequence[int]) -> Record:
    """A chart as it is being drawn. Cells with one label make a chamber for each patch of them."""
    size, notation = checked_size(givens), genre_named(genre).notation
    if labels and len(labels) != size.area:
        raise InputError("the chambers do not match the grid", "Give each cell one")
    label = dict(zip(size.cells, labels))
    found = patches(label, lambda one, other: label[one] == label[other])
    chamber = {cell: number for number, patch in enumerate(found) for cell in patch}
    chart = Chart(genre_named(genre).name, tuple(givens), tuple(chamber[cell] for cell in label))
    notation.validate(chart)
    picture = screen.picture(Figure(chart, screen.say, numbered=True))
    return _summary(screen, judge(chart)) | {"picture": picture, "chambers": chart.chambers}


def diagnosis(screen: Screen, chart: Chart) -> Record:
    """What `verify -o` would print for its author: rival answers or a clash, and a mend."""
    ((document, _),) = drafts_bundle(screen.say, PrintOptions(), [diagnose(judge(chart))]).parts
    blocks = [block for section in document.blocks if isinstance(section, Section) for block in section.blocks]
    # The first card only shows the chart again.
    cards = [block for block in blocks if isinstance(block, Card)][1:]
    return {"cards": screen.cards(cards), "lines": [block.text for block in blocks if isinstance(block, Paragraph)]}
