"""A step as pictures with their words: one for each mark that is tried, and one for the mark that is made."""

from collections.abc import Iterator

from printer.core.chart import Chart
from printer.core.grid import Cell, Grid, with_marks
from printer.core.highlights import Highlights
from printer.core.step import Attempt, Step
from printer.documents.figures import position_figure
from printer.documents.lettering import NEW_LINE, Lettering
from printer.documents.tree import Scene
from printer.teaching.narrator import Narrator
from printer.teaching.positions import after
from printer.wording.sentences import Wording, joined


class Stage:
    """Where the scenes of one card are made."""

    def __init__(self, say: Wording, chart: Chart, marks: Grid, step: Step | None = None) -> None:
        self.narrator = Narrator(say.about(chart.genre).pointing(), chart, joint=NEW_LINE)
        self._say, self._chart, self._marks = say.about(chart.genre), chart, marks
        self._lettering = Lettering(self._say, chart.size, step.cell if step else None)

    def scene(self, text: str, shown: Highlights, marks: Grid | None = None, title: str = "") -> Scene:
        """`text` comes from this stage's narrator."""
        words, shown = self._lettering.scene(text, shown)
        return Scene(position_figure(self._say, self._chart, marks or self._marks, shown), words, title=title)

    def plain_step(self, step: Step, text: str) -> Scene:
        """The grid just after the step. A mark that is ruled out is shown in pencil."""
        tried = [(step.cell, step.rules_out)] if step.rules_out else []
        shown = Highlights(
            boxed=[step.cell],
            striped=step.evidence,
            arrows=() if tried else step.sides,
            corners=_corners(step),
            pencilled=[cell for cell, _ in tried],
        )
        return self.scene(text, shown, with_marks(after(self._marks, step), tried))

    def scenes_of(self, step: Step, *, with_result: bool = False) -> list[Scene]:
        if step.attempts:
            return list(self._tries(step, with_result))
        return [self.plain_step(step, self.narrator.step(step))]

    def _tries(self, step: Step, with_result: bool) -> Iterator[Scene]:
        """Without a picture of the result, the last try's words end with it."""
        opening, closing = self.narrator.round_attempts(step)
        for place, attempt in enumerate(step.attempts, 1):
            ends = place == len(step.attempts) and not with_result
            text = joined(filter(None, (opening * (place == 1), self.narrator.attempt(attempt), closing * ends)))
            yield self._attempt(step, attempt, text)
        if with_result:
            yield self.scene(closing, Highlights(boxed=[step.cell]), after(self._marks, step), self._say("the_result"))

    def _attempt(self, step: Step, attempt: Attempt, text: str) -> Scene:
        tried, clash = [(attempt.cell, attempt.mark), *attempt.chain], attempt.clash
        point = clash and clash.point
        shown = Highlights(
            boxed=[step.cell],
            corners=[(cell, point) for cell in clash.cells] if clash and point else (),
            pencilled=[cell for cell, _ in tried],
            clashes=clash.shown_at if clash else (),
        )
        return self.scene(text, shown, with_marks(self._marks, tried), self._say("the_try"))


def _corners(step: Step) -> list[tuple[Cell, Cell]]:
    white = step.facts.get("white")
    return [(cell, step.point) for cell in white] if step.point and isinstance(white, list) else []
