"""Solutions and teaching pictures as text, or as JSON records."""

from collections.abc import Iterable, Sequence

from printer.core.idea import Idea, Mark
from printer.formats.links import write_link
from printer.genres.notation import write_grid
from printer.genres.verdicts import Puzzle, steps_of
from printer.supply.records import Record, chart_id, puzzle_record, step_record
from printer.teaching.captions import Captions
from printer.teaching.lessons import Picture, picture_sentences
from printer.teaching.narrator import Narrator
from printer.wording.sentences import Wording


def idea_record(captions: Captions, idea: Idea) -> Record:
    def listed(marks: Iterable[Mark]) -> list[Record]:
        return [{"cell": list(cell), "mark": mark} for cell, mark in marks]

    return {
        "technique": idea.reason.technique,
        "marks": listed(idea.reason.marks),
        "follows": listed(idea.following_marks),
        "panels": captions.of_idea(idea),
    }


def explained_record(wording: Wording, puzzle: Puzzle, ideas: Sequence[Idea]) -> Record:
    narrator, captions = Narrator(wording, puzzle.chart), Captions(wording, puzzle.chart)
    return puzzle_record(puzzle) | {
        "steps": [step_record(step, narrator.step(step)) for step in steps_of(puzzle)],
        "ideas": [idea_record(captions, idea) for idea in ideas],
    }


def transcript(wording: Wording, puzzle: Puzzle, ideas: Sequence[Idea] | None) -> str:
    """With no ideas, the full proof, a cell at a time."""
    chart, narrator, captions = puzzle.chart, Narrator(wording, puzzle.chart), Captions(wording, puzzle.chart)
    if ideas is None:
        told = [(step.technique, narrator.step(step)) for step in steps_of(puzzle)]
    else:
        told = [(idea.reason.technique, "\n     ".join(captions.as_text(idea))) for idea in ideas]
    lines = [
        f"{chart_id(chart)}: {chart.genre} {chart.size}, {puzzle.grade or 'no grade'}",
        wording("cell_names"),
        "",
    ]
    lines += [f"{number:3}. [{technique}] {text}" for number, (technique, text) in enumerate(told, 1)]
    lines += [] if puzzle.grade else [wording("walkthrough_beyond")]
    return "\n".join([*lines, "", *write_grid(puzzle.answer), ""])


def picture_record(wording: Wording, picture: Picture) -> Record:
    chart, step = picture.puzzle.chart, picture.step
    return {
        "picture": picture.id,
        "url": write_link(chart),
        "marks": list(picture.marks),
        "step": step and step_record(step, Narrator(wording, chart).step(step)),
        "panels": picture_sentences(Captions(wording, chart), picture),
        "clashes": [list(cell) for cell in picture.clashing],
    }
