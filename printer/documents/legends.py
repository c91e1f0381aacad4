"""The legends that explain a genre's marks and the teaching highlights."""

from collections.abc import Iterable
from dataclasses import replace

from printer.core.chart import Chart
from printer.core.grid import PLAIN, SOUTH, Cell, Size
from printer.core.highlights import Highlights, block
from printer.documents.figures import Figure
from printer.documents.tree import Legend, Scene
from printer.teaching.lessons import pencil_swatch, swatches
from printer.wording.sentences import Wording

_CELL = Cell(1, 1)
SYMBOLS = {
    "boxed": Highlights(boxed=[_CELL]),
    "pencilled": Highlights(pencilled=Size(1, 2).cells),
    "arrows": Highlights(arrows=[(_CELL, SOUTH)]),
    "ringed": Highlights(ringed=[_CELL]),
    "labels": Highlights(labels={_CELL: "1"}),
    "striped": Highlights(striped=[_CELL]),
    "outlines": Highlights(outlines=[block(_CELL, _CELL)]),
    "clashes": Highlights(clashes=[_CELL]),
}
"""A sample of each field of `Highlights`. A stop looks like a clash."""


def symbol_swatch(say: Wording, genre: str, name: str) -> Figure:
    say = say.about(genre)
    words = say(f"symbol_{name}")
    if name == "pencilled":
        _, chart, marks, _ = pencil_swatch(genre)
        return Figure(chart, say, marks, Highlights(pencilled=chart.size.cells), words=words)
    return Figure(Chart("", ("1" if name == "ringed" else PLAIN,)), say, None, SYMBOLS[name], words=words)


def marks_legend(say: Wording, genre: str, *, whole: bool = False) -> Legend:
    """Unless `whole`, only what the rules do not explain."""
    say = say.about(genre)
    chosen = (each for each in swatches(genre) if whole or not each.in_rules)
    return Legend([Figure(each.chart, say, each.marks, Highlights(), words=say(f"key_{each.id}")) for each in chosen])


class Symbols:
    """Explains each symbol where it first appears in a document, and again where a genre gives it another meaning."""

    def __init__(self, say: Wording, known: Iterable[str] = ()) -> None:
        self._say, self._known, self._explained = say, set(known), set[str]()

    def explained(self, scene: Scene, *, in_general: bool = False) -> Scene:
        """Where captions say what the stripes stand for, they are explained only `in_general`."""
        shown = scene.figure.shown or Highlights()
        has_numbers = any(map(str.isdigit, shown.labels.values()))
        shown = replace(shown, labels=shown.labels if has_numbers else {}, clashes=(*shown.clashes, *shown.stops))
        # Words that quote the sign for a clash explain it themselves.
        is_quoted = any("!" in str(each) for each in scene.words)
        known = self._known | ({"clashes"} if is_quoted else set())
        genre, names = scene.figure.chart.genre, (name for name in SYMBOLS if name not in known)
        meanings = {name: self._say.about(genre)(f"symbol_{name}") for name in names if getattr(shown, name)}
        if in_general and "striped" in meanings:
            meanings["striped"] = self._say("symbol_striped")
        new = [name for name, meaning in meanings.items() if meaning not in self._explained]
        # The general meaning is plain once a genre's own has been given.
        self._explained.update(meanings.values(), (self._say(f"symbol_{name}") for name in meanings))
        samples = (symbol_swatch(self._say, genre, name)._replace(words=meanings[name]) for name in new)
        return scene._replace(symbols=[*samples])
