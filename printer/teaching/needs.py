"""The techniques that a puzzle calls for. Run it to write out those of the starter packs, which take long to find."""

import json
from functools import cache

from printer.core.chart import EASY
from printer.core.shipped import CHARTS
from printer.genres import GENRES
from printer.genres.verdicts import Puzzle, genre_of, steps_of, verify
from printer.supply.catalogue import starter_charts
from printer.supply.codes import code_of
from printer.teaching.ideas import ideas_of

FILE = CHARTS / "starter-needs.json"


def _worked_out(puzzle: Puzzle) -> list[str]:
    moves = [move for idea in ideas_of(puzzle) for move in (idea.reason, *idea.follows)]
    # The ideas leave out dots and X's that they can do without, but a beginner draws those too.
    easy = {step.technique for step in steps_of(puzzle) if genre_of(puzzle).techniques[step.technique] == EASY}
    return sorted(easy | {move.technique for move in moves})


@cache
def _written() -> dict[str, str]:
    return dict(json.loads(FILE.read_bytes()))


def techniques_needed(puzzle: Puzzle) -> list[str]:
    return _written().get(code_of(puzzle.chart), "").split() or _worked_out(puzzle)


def of_the_starters() -> str:
    charts = (chart for genre in GENRES for chart in starter_charts(genre))
    return json.dumps({code_of(chart): " ".join(_worked_out(verify(chart))) for chart in charts}, indent=0) + "\n"


if __name__ == "__main__":
    FILE.write_text(of_the_starters(), encoding="utf-8")
