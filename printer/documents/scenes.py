"""An idea's panels as pictures with their sentences, each cropped to what it rests on."""

from collections.abc import Sequence
from dataclasses import replace

from printer.core.bits import Board, union
from printer.core.chart import Chart
from printer.core.grid import PLAIN, Cell, Grid, with_marks
from printer.core.highlights import Highlights, Window
from printer.core.idea import Idea, Panel
from printer.core.step import Clash
from printer.documents.figures import Figure, position_figure
from printer.documents.tree import Paragraph, Scene, Span
from printer.genres import GENRES
from printer.teaching.captions import SPECIAL, Captions
from printer.teaching.narrator import Narrator
from printer.wording.sentences import Wording

_FEWEST_CELLS, _USUAL_CELLS = 4, 7
"""Along a side of a cropped picture."""


def _widened(first: int, last: int, side: int) -> tuple[int, int]:
    """To show where it lies: a little more than a sliver, and out to the frame if that is near."""
    while last - first + 1 < min(side, _FEWEST_CELLS):
        is_nearer_start = 0 < first - 1 <= side - last or last == side
        first, last = (first - 1, last) if is_nearer_start else (first, last + 1)
    first -= first == 2 and last - first + 1 < _USUAL_CELLS
    last += last == side - 1 and last - first + 1 < _USUAL_CELLS
    return first, last


class Stage:
    """Where the scenes of one chart are made, in reading order."""

    def __init__(self, say: Wording, chart: Chart) -> None:
        self.captions = Captions(say, chart, drawn=True)
        self._say, self._chart, self._board = self.captions.say, chart, Board(chart.size)

    def scenes(self, marks: Grid, idea: Idea, *, cropped: bool = True) -> list[Scene]:
        """`marks` are those made before it."""
        panels, texts = idea.panels, self.captions.of_idea(idea)
        windows = self._windows(panels, len(idea.reason.panels)) if cropped else [None] * len(panels)
        return [self.scene(marks, *each) for each in zip(panels, texts, windows)]

    def scene(self, marks: Grid, panel: Panel, text: str, window: Window | None = None) -> Scene:
        # Among stripes or hatching, an X in pencil would be lost.
        covered = {*panel.shown.striped, *panel.shown.clashes} if self._chart.chambers else ()
        shown = replace(panel.shown, pencilled=[at for at, mark in panel.tried if at not in covered or mark != PLAIN])
        marks = with_marks(marks, [*panel.written, *panel.tried])
        return Scene(Figure(self._chart, self._say, marks, shown, True, window=window), [Paragraph(self.spans(text))])

    def spans(self, text: str) -> list[Span]:
        spans, done, signs = list[Span](), 0, GENRES[self._chart.genre].signs or {}
        for found in SPECIAL.finditer(text):
            mark, numbers = found.groups()
            name = self._say("mark", mark=mark, form="") if mark in signs else ""
            spans += [Span(text[done : found.start()]), Span(name, sign=signs[mark]) if name else Span(numbers, True)]
            done = found.end()
        return [span for span in (*spans, Span(text[done:])) if span.text]

    def window(self, cells: int, *also: Cell) -> Window:
        (top, left), (bottom, right) = self._board.bounds(cells | self._board.of(also))
        rows, cols = _widened(top, bottom, self._chart.size.rows), _widened(left, right, self._chart.size.cols)
        return Window(Cell(rows[0], cols[0]), Cell(rows[1], cols[1]))

    def _windows(self, panels: Sequence[Panel], in_the_strip: int) -> list[Window]:
        """A strip keeps one window if it can, so that the eye sees only what changes."""
        own = [self.window(panel.basis) for panel in panels]
        for count in (in_the_strip + 1, in_the_strip):
            shared = self.window(union(panel.basis for panel in panels[:count]))
            if max(shared.size) <= max(_USUAL_CELLS, *(max(each.size) for each in own[:count])):
                return [shared] * len(panels[:count]) + own[count:]
        return own


def clash_scene(say: Wording, chart: Chart, marks: Grid, clash: Clash, sentence: str, **values: object) -> Scene:
    """A broken rule on somebody's own grid."""
    narrator = Narrator(say, chart)
    text = narrator.with_causes(say(sentence, clash=narrator.clash(clash), **values), clash)
    return Scene(position_figure(say, chart, marks, Highlights(clashes=clash.shown_at)), [Paragraph(text)])
