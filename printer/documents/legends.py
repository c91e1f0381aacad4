"""The legends that explain a genre's marks and the teaching highlights."""

from collections.abc import Iterable
from dataclasses import replace

from printer.core.chart import Chart
from printer.core.grid import PLAIN, SOUTH, Cell
from printer.core.highlights import Highlights
from printer.documents.figures import Figure
from printer.documents.tree import Legend
from printer.teaching.lessons import example_of, swatches
from printer.wording.sentences import Wording

_CELL = Cell(1, 1)
HIGHLIGHTS = {
    "decided": Highlights(decided=[_CELL]),
    "evidence": Highlights(evidence=[_CELL]),
    "ringed": Highlights(evidence=[_CELL]),
    "side": Highlights(sides=[(_CELL, SOUTH)]),
    "point": Highlights(point=Cell(2, 2)),
    "tried": Highlights(tried=[_CELL]),
    "chain": Highlights(chain=[_CELL]),
    "fresh": Highlights(fresh=[_CELL]),
    "clash": Highlights(clashes=[_CELL]),
}


def highlight_swatch(say: Wording, name: str, *, inside: bool = False) -> Figure:
    cell = Chart("", ("1" if name == "ringed" else PLAIN,))
    return Figure(cell, say, None, replace(HIGHLIGHTS[name], inside=inside), words=say(f"key_{name}"))


def marks_legend(say: Wording, genre: str, *, with_clash: bool) -> Legend:
    say = say.about(genre)
    figures = [
        Figure(chart, say, marks, Highlights(), words=say(f"key_{name}")) for name, chart, marks in swatches(genre)
    ]
    return Legend(figures + [highlight_swatch(say, "clash")] * with_clash)


def highlights_legend(say: Wording, genre: str, names: Iterable[str]) -> Legend:
    inside = bool(example_of(genre).chart.chambers)
    return Legend([highlight_swatch(say.about(genre), name, inside=inside) for name in names])
