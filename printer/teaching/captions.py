"""Panels in words, a sentence each. Beside a picture a mark is a little drawing; in plain text it has its name."""

import re
from collections.abc import Sequence

from printer.core.chart import Chart
from printer.core.grid import Cell
from printer.core.highlights import Corners
from printer.core.idea import Idea, Panel
from printer.genres import GENRES
from printer.wording.sentences import Wording, capitalised, joined

SPECIAL = re.compile("\x02(.)|\x03([^\x03]*)\x03")
"""In a sentence for a picture: a mark to draw, or words to set in bold."""
_MOST_CELLS_NAMED = 2
_UNLESS_GIVEN = {"mark": "", "marks": "", "strands": False, "is_gist": False}


class Captions:
    """For one solution, in reading order: a pattern is explained the first time, and after that its name is enough."""

    def __init__(self, wording: Wording, chart: Chart, *, drawn: bool = False) -> None:
        self.say, self.chart, self._drawn = wording.about(chart.genre), chart, drawn
        self._signs = (GENRES[chart.genre].signs or {}) if drawn else {}
        self._taught: set[str] = set()

    def of_idea(self, idea: Idea, *, placed: bool = False) -> list[str]:
        reason, (first, *rest) = idea.reason, idea.panels
        is_pattern = first.kind == reason.technique and bool(reason.tag or reason.is_pattern)
        block = "again_panel" if is_pattern and first.kind in self._taught else ""
        self._taught.add(first.kind)
        return [self.of_panel(first, block, placed=placed), *(self.of_panel(each, placed=placed) for each in rest)]

    def of_panel(self, panel: Panel, block: str = "", *, placed: bool = False) -> str:
        """`block` names a sentence to say in place of its own. If `placed`, it names the boxed cells."""
        facts, sentences = {**_UNLESS_GIVEN, **panel.facts}, []
        if panel.kind:
            facts |= {
                "sign": self.sign(facts["mark"]),
                "signs": [*map(self.sign, str(facts["marks"]))],
                "here": self._here(panel.shown.boxed if placed else ()),
            }
            facts["partner"] = self.sign(facts.get("partner"))
            sentences += [self.say("moves_on")] if facts.get("moves_on") else []
            sentences.append(capitalised(self.say(block or f"{panel.kind}_panel", **facts)))
        if mark := facts.get("concludes"):
            sentences.append(self.say("so_put", sign=self.sign(mark), here=facts["here"]))
        if panel.runs:
            runs = [(self._numbers(first, last), self.say(f"{tag}_tag")) for tag, first, last in panel.runs]
            sentences.append(self.say("then_runs", runs=runs))
        return joined(sentences)

    def sign(self, mark: object) -> str:
        if mark in self._signs:
            return f"\x02{mark}"
        return self.say("mark", mark=mark, form="") if mark else ""

    def _here(self, cells: Sequence[Cell]) -> str:
        if not 0 < len(cells) <= _MOST_CELLS_NAMED:
            return self.say("here")
        return self.say("at_cells", cells=sorted(cells))

    def _numbers(self, first: int, last: int) -> str:
        return self.bold(self.say("walkthrough_numbers", first=first, last=last))

    def bold(self, text: str) -> str:
        """Beside a picture, that is. A drawn mark stays as it is."""
        return re.sub("(\x02.)|([^\x02]+)", lambda part: part[1] or f"\x03{part[2]}\x03", text) if self._drawn else text

    def key(self, panel: Panel) -> str:
        """What its picture would show, for plain text."""
        shown, marks = panel.shown, dict((*panel.written, *panel.tried))
        labels = [
            (label, cell, self.sign(marks[cell]) if label.isdigit() else "") for cell, label in shown.labels.items()
        ]
        return self.say(
            "panel_key",
            boxed=shown.boxed if len(shown.boxed) > _MOST_CELLS_NAMED else (),
            ringed=shown.ringed,
            slopes=[at for at, _ in shown.arrows if at not in shown.boxed],
            striped=shown.striped,
            outlines=[cells_spanned(outline, self.chart) for outline in shown.outlines],
            clashes=shown.clashes,
            labels=labels,
        )

    def as_text(self, idea: Idea) -> list[str]:
        return [
            joined((sentence, self.key(panel))) for sentence, panel in zip(self.of_idea(idea, placed=True), idea.panels)
        ]


def cells_spanned(outline: Corners, chart: Chart) -> tuple[Cell, Cell]:
    """The top-left and bottom-right cells of the part of the grid that an outline lies in."""
    (rows, cols), size = zip(*outline), chart.size
    first = Cell(max(1, min(rows)), max(1, min(cols)))
    return first, Cell(min(size.rows, max(rows) - 1), min(size.cols, max(cols) - 1))
