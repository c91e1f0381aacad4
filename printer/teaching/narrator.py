"""Steps, attempts and clashes in words."""

from collections.abc import Sequence
from itertools import zip_longest

from printer.core.chart import Chart
from printer.core.step import Attempt, Clash, Elimination, Misfit, Step
from printer.wording.sentences import Wording


class Narrator:
    def __init__(self, wording: Wording, chart: Chart) -> None:
        self.say = wording.about(chart.genre)
        self.chart = chart

    def name(self, technique: str) -> str:
        return self.say(f"{technique}_name")

    def step(self, step: Step, *, with_attempts: bool = True) -> str:
        """Without the attempts, for a caption that has them drawn beside it."""
        return self.say(
            f"{step.technique}_step",
            cell=step.cell,
            mark=step.mark,
            rules_out=step.rules_out,
            evidence=step.evidence,
            cases=[self.say("mark", mark=attempt.mark) for attempt in step.attempts],
            tries=" ".join(map(self.attempt, step.attempts)) if with_attempts else "",
            pictures="" if with_attempts else self.say("small_pictures", count=len(step.attempts)),
            misfits=self._misfits(step.misfits),
            **step.facts,
        )

    def attempt(self, attempt: Attempt) -> str:
        clash = self.clash(attempt.clash) if attempt.clash else ""
        chain = [(*link, name and self.name(name)) for link, name in zip_longest(attempt.chain, attempt.techniques)]
        # A run of marks that named techniques force is told in one breath.
        story: list[str] = []
        run: list[tuple[object, ...]] = []
        for place in range(len(chain) + 1):
            losses = [each for each in attempt.eliminations if each.after == place]
            if run and (losses or place == len(chain)):
                story.append(self.say("forces", chain=run))
                run = []
            story += map(self._elimination, losses)
            if losses and place < len(chain) and losses[-1].cell == chain[place][0] and not chain[place][2]:
                story.append(self.say("leaves", cell=chain[place][0], mark=chain[place][1]))
            else:
                run += chain[place : place + 1]
        return self.say(
            "attempt",
            cell=attempt.cell,
            mark=attempt.mark,
            premises=[(cell, self._marks(marks)) for cell, marks in attempt.premises],
            story=" ".join(story),
            chain=chain,
            narrowed=attempt.narrowed,
            clash=clash,
        )

    def _elimination(self, lost: Elimination) -> str:
        return self.say("elimination", cell=lost.cell, marks=self._marks(lost.marks), clash=self.clash(lost.clash))

    def _marks(self, marks: str) -> list[str]:
        return [self.say("mark", mark=mark) for mark in marks]

    def clash(self, clash: Clash, kind: str = "clash") -> str:
        row, col = clash.cells[0]
        given, misfits = self.chart.givens[row - 1][col - 1], self._misfits(clash.misfits)
        return self.say(f"{kind}_{clash.rule}", cells=clash.cells, given=given, misfits=misfits)

    def _misfits(self, misfits: Sequence[Misfit]) -> list[str]:
        return [
            self.say("misfit", side=side, or_larger=or_larger, faults=[self.clash(each, "misfit") for each in faults])
            for side, or_larger, faults in misfits
        ]
