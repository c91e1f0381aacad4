"""The JSON records that commands print."""

from typing import Any

from printer.core.chart import Chart
from printer.core.step import Step
from printer.core.symmetry import chart_fingerprint
from printer.formats.links import write_link
from printer.genres.verdicts import Puzzle, Verdict
from printer.supply.codes import code_of

Record = dict[str, Any]
"""One line of `--json`."""


def chart_id(chart: Chart) -> str:
    return chart.id or f"{chart.genre}-{chart.size}-{chart_fingerprint(chart)[:10]}"


def _chart_record(chart: Chart) -> Record:
    rows, cols = chart.size
    return {
        "id": chart_id(chart),
        "genre": chart.genre,
        "rows": rows,
        "cols": cols,
        "url": write_link(chart),
        "code": code_of(chart),
    }


def puzzle_record(puzzle: Puzzle) -> Record:
    credits = {key: value for key, value in (("title", puzzle.chart.title), ("author", puzzle.chart.author)) if value}
    proof = {"status": "unique", "grade": puzzle.grade, "rating": puzzle.rating, "answer": list(puzzle.answer)}
    return _chart_record(puzzle.chart) | proof | credits


def verdict_record(verdict: Verdict) -> Record:
    if verdict.puzzle:
        return puzzle_record(verdict.puzzle)
    unread = dict.fromkeys(("genre", "rows", "cols", "url", "code")) | {"id": verdict.error and verdict.error.where}
    record = _chart_record(verdict.chart) if verdict.chart else unread
    record |= {"status": verdict.status, "grade": None, "rating": None, "answer": None, "message": str(verdict.error)}
    return record | ({"differences": [list(cell) for cell in verdict.differences]} if verdict.differences else {})


def step_record(step: Step, sentence: str) -> Record:
    outcome = {"mark": step.mark} if step.mark else {"rules_out": step.rules_out}
    return {"technique": step.technique, "cell": list(step.cell), **outcome, "sentence": sentence}
