"""Steps, attempts and clashes in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

from printer.core.chart import Chart
from printer.core.grid import Cell
from printer.core.step import Attempt, Cause, Clash, Elimination, Misfit, Step
from printer.wording.sentences import Wording, joined


def by_mark(links: Iterable[tuple[Cell, str]]) -> list[tuple[list[Cell], str]]:
    """Neighbours in the list that take the same mark go together."""
    return [([cell for cell, _ in run], mark) for mark, run in groupby(links, lambda link: link[1])]


class Narrator:
    def __init__(self, wording: Wording, chart: Chart) -> None:
        self.say = wording.about(chart.genre)
        self.chart = chart

    def name(self, technique: str) -> str:
        return self.say(f"{technique}_name")

    def step(self, step: Step) -> str:
        tries = joined(map(self.attempt, step.attempts))
        cause, causes = step.facts.get("cause"), step.facts.get("causes")
        reasons = {
            "cause": self._cause(cause) if isinstance(cause, Cause) else "",
            "causes": [*map(self._cause, causes)] if isinstance(causes, tuple) else [],
        }
        return self.say(
            f"{step.technique}_step",
            cell=step.cell,
            mark=step.mark,
            rules_out=step.rules_out,
            evidence=step.evidence,
            cases=[self.say("mark", mark=attempt.mark, form="") for attempt in step.attempts],
            tries=tries,
            pictures="",  # Older wording folders pass this on.
            misfits=self._misfits(step.misfits),
            **{**step.facts, **reasons},
        )

    def attempt(self, attempt: Attempt) -> str:
        clash = self.clash(attempt.clash) if attempt.clash else ""
        chain = [(*link, name and self.name(name)) for link, name in zip_longest(attempt.chain, attempt.techniques)]
        story = [self.say("attempt_cause", cause=self._cause(attempt.cause))] if attempt.cause else []
        for place in range(len(chain) + 1):
            losses = [each for each in attempt.eliminations if each.after == place]
            story += map(self._elimination, losses)
            if place == len(chain):
                break
            (cell, mark, _), link = chain[place], attempt.links[place] if attempt.links else None
            if link and not link.attempts:
                story.append(self.step(link))
            elif link:
                story.append(self.say("inner_step", sentence=self.step(link)))
            elif losses and losses[-1].cell == cell:
                story.append(self.say("leaves", cell=cell, mark=mark))
            else:
                story.append(self.say("forces", chain=[chain[place]]))
        told = self.say(
            "attempt",
            cell=attempt.cell,
            mark=attempt.mark,
            premises=[(cell, self._marks(marks)) for cell, marks in attempt.premises],
            grounds=[*map(self._cause, attempt.grounds)],
            story=" ".join(["", *story, ""]) if story else "",
            chain=chain,
            narrowed=attempt.narrowed,
            clash=clash,
        )
        return self.with_causes(told, attempt.clash)

    def _elimination(self, lost: Elimination) -> str:
        told = self.say("elimination", cell=lost.cell, marks=self._marks(lost.marks), clash=self.clash(lost.clash))
        return self.with_causes(told, lost.clash)

    def with_causes(self, told: str, clash: Clash | None) -> str:
        if not (clash and clash.causes):
            return told
        return joined([told, self.say(f"causes_{clash.rule}", causes=[*map(self._cause, clash.causes)])])

    def _cause(self, cause: Cause) -> str:
        number = self._given(cause.other) if cause.other else ""
        return self.say(f"cause_{cause.kind}", number=number, **cause._asdict())

    def _marks(self, marks: str) -> list[str]:
        return [self.say("mark", mark=mark, form="") for mark in marks]

    def _given(self, cell: Cell) -> str:
        return self.chart.givens[cell.row - 1][cell.col - 1]

    def clash(self, clash: Clash, kind: str = "clash") -> str:
        given, misfits = self._given(clash.cells[0]), self._misfits(clash.misfits)
        return self.say(
            f"{kind}_{clash.rule}",
            cells=clash.cells,
            given=given,
            misfits=misfits,
            causes=[cause.kind for cause in clash.causes],
        )

    def _misfits(self, misfits: Sequence[Misfit]) -> list[str]:
        return [
            self.say("misfit", side=side, or_larger=or_larger, faults=[self.clash(each, "misfit") for each in faults])
            for side, or_larger, faults in misfits
        ]
