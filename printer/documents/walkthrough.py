"""A whole solution in pictures: routine steps share one, and key steps get their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printer.core.chart import EASY, HARD
from printer.core.grid import UNMARKED, Grid
from printer.core.highlights import Highlights
from printer.core.options import PrintOptions
from printer.core.step import Step
from printer.documents.figures import Figure, attempt_figure, position_figure, step_figure
from printer.documents.legends import highlights_legend
from printer.documents.puzzles import credit, facts, genre_name, genres_in
from printer.documents.rules import title_of
from printer.documents.tree import Block, Card, Document, Glossary, Panels, Paragraph, Section
from printer.genres.verifying import Puzzle
from printer.teaching.lessons import highlights_used
from printer.teaching.narrator import Narrator
from printer.teaching.positions import after, blank_marks
from printer.wording.sentences import Wording


class Panel(NamedTuple):
    name: str
    figure: Figure
    text: str


def _panels(wording: Wording, puzzle: Puzzle, steps: Sequence[Step]) -> Iterator[Panel]:
    narrator = Narrator(wording, puzzle.chart)
    say, marks = narrator.say, blank_marks(puzzle)
    yield Panel(say("walkthrough_start"), position_figure(say, puzzle, marks, Highlights()), "")
    longest_run = max(6, puzzle.chart.size.area // 5)
    key_level = min(1, max((step.level for step in steps), default=EASY))
    run: list[Step] = []
    shown: set[str] = set()
    for step in steps:
        is_key = step.level >= HARD or (step.level >= key_level and step.technique not in shown)
        if run and (is_key or len(run) >= longest_run):
            yield _run_panel(narrator, puzzle, marks, run)
            run = []
        if not is_key:
            run.append(step)
        elif step.is_trial:
            figure = attempt_figure(say, puzzle, marks, step.attempts[0])
            yield Panel(narrator.name(step.technique), figure, narrator.step(step))
        else:
            for attempt in step.attempts if step.technique == "cases" else ():
                yield Panel(
                    narrator.name(step.technique),
                    attempt_figure(say, puzzle, marks, attempt),
                    narrator.attempt(attempt),
                )
            text = narrator.step(step, with_attempts=step.technique != "cases")
            yield Panel(narrator.name(step.technique), step_figure(say, puzzle, marks, step), text)
        shown |= {step.technique} if is_key else set()
        marks = after(marks, step)
    if run:
        yield _run_panel(narrator, puzzle, marks, run)
    if UNMARKED in "".join(marks) or not run:
        text = say("walkthrough_beyond") if UNMARKED in "".join(marks) else ""
        yield Panel(say("example_answer"), position_figure(say, puzzle, puzzle.answer, Highlights()), text)


def _run_panel(narrator: Narrator, puzzle: Puzzle, marks: Grid, run: Sequence[Step]) -> Panel:
    say = narrator.say
    if len(run) == 1:
        return Panel(narrator.name(run[0].technique), step_figure(say, puzzle, marks, run[0]), narrator.step(run[0]))
    cells: dict[str, list[str]] = {}
    for step in run:
        cells.setdefault(step.technique, []).append(say("cell", row=step.cell.row, col=step.cell.col))
    text = " ".join(say("walkthrough_moves", name=narrator.name(name), cells=some) for name, some in cells.items())
    figure = position_figure(say, puzzle, marks, Highlights(fresh=[step.cell for step in run]))
    return Panel(say("walkthrough_run" if UNMARKED in "".join(marks) else "walkthrough_finish"), figure, text)


def _solution(say: Wording, number: int, puzzle: Puzzle, steps: Sequence[Step]) -> Section:
    cards = [
        Card(say("walkthrough_heading", number=place, name=name), figure, [Paragraph(text, "note")])
        for place, (name, figure, text) in enumerate(_panels(say, puzzle, steps), 1)
    ]
    about = Paragraph(" · ".join(filter(None, (facts(say, puzzle, True), credit(say, puzzle)))), "note", leads_in=True)
    return Section(say("puzzle_number", number=number), [about, Panels(cards)], f"puzzle {number}")


def walkthrough_document(
    say: Wording, options: PrintOptions, solved: Sequence[tuple[Puzzle, Sequence[Step]]]
) -> Document:
    genres = genres_in(puzzle for puzzle, _ in solved)
    title = options.title.strip() or say("walkthrough_title", genres=[genre_name(say, genre) for genre in genres])
    highlights = dict.fromkeys([name for genre in genres for name in highlights_used(genre)] + ["fresh"])
    used = dict.fromkeys((puzzle.chart.genre, step.technique) for puzzle, steps in solved for step in steps)
    terms = [(say.about(genre)(f"{name}_name"), say.about(genre)(f"{name}_rule")) for genre, name in used]
    blocks: list[Block] = [
        title_of(say, options, title),
        Paragraph(say("walkthrough_note"), "essay"),
        highlights_legend(say, genres[0], highlights),
        *(_solution(say, number, *solution) for number, solution in enumerate(solved, 1)),
        Section(say("walkthrough_glossary"), [Glossary(terms)], "glossary"),
    ]
    return Document(title, say.language, blocks)
