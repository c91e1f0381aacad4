"""A whole solution as text, or as a JSON record."""

from collections.abc import Sequence

from printer.core.options import Record
from printer.core.step import Step
from printer.formats.records import chart_id, puzzle_record, step_record
from printer.genres.notation import write_grid
from printer.genres.verifying import Puzzle
from printer.teaching.narrator import Narrator
from printer.wording.sentences import Wording


def explained_record(wording: Wording, puzzle: Puzzle, steps: Sequence[Step]) -> Record:
    narrator = Narrator(wording, puzzle.chart)
    return puzzle_record(puzzle) | {"steps": [step_record(step, narrator.step(step)) for step in steps]}


def transcript(wording: Wording, puzzle: Puzzle, steps: Sequence[Record]) -> str:
    chart = puzzle.chart
    lines = [
        f"{chart_id(chart)}: {chart.genre} {chart.size}, {puzzle.grade or 'no grade'}",
        wording("cell_names"),
        "",
    ]
    lines += [f"{number:3}. [{step['technique']}] {step['sentence']}" for number, step in enumerate(steps, 1)]
    lines += [] if puzzle.grade else [wording("walkthrough_beyond")]
    return "\n".join([*lines, "", *write_grid(puzzle.answer), ""])
