"""Steps, attempts and clashes in words."""

from itertools import zip_longest

from printer.core.chart import Chart
from printer.core.step import Attempt, Clash, Step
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
            **step.facts,
        )

    def attempt(self, attempt: Attempt) -> str:
        clash = self.clash(attempt.clash) if attempt.clash else ""
        chain = [(*link, name and self.name(name)) for link, name in zip_longest(attempt.chain, attempt.techniques)]
        return self.say(
            "attempt",
            cell=attempt.cell,
            mark=attempt.mark,
            chain=chain,
            narrowed=attempt.narrowed,
            clash=clash,
        )

    def clash(self, clash: Clash) -> str:
        row, col = clash.cells[0]
        return self.say(f"clash_{clash.rule}", cells=clash.cells, given=self.chart.givens[row - 1][col - 1])
