"""Solutions and teaching pictures as text, or as JSON records."""

from collections.abc import Sequence

from printer.core.options import Record
from printer.core.step import Step
from printer.formats.links import write_link
from printer.formats.records import chart_id, puzzle_record, step_record
from printer.genres.notation import write_grid
from printer.genres.verifying import Puzzle
from printer.teaching.lessons import Picture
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


def picture_record(wording: Wording, picture: Picture) -> Record:
    chart, step = picture.puzzle.chart, picture.step
    return {
        "picture": picture.id,
        "url": write_link(chart),
        "marks": list(picture.marks),
        "step": step and step_record(step, Narrator(wording, chart).step(step)),
        "clashes": [list(cell) for cell in picture.clashing],
    }
