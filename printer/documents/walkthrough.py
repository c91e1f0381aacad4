"""A whole solution in pictures: routine steps share one, and key steps get their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printer.core.chart import EASY, HARD
from printer.core.errors import InputError
from printer.core.grid import UNMARKED, Grid
from printer.core.step import Step
from printer.documents import rules as front
from printer.documents.figures import position_figure
from printer.documents.kit import Kit
from printer.documents.legends import highlights_key
from printer.documents.pack import genres_in
from printer.documents.rules import Section
from printer.genres.verifying import Puzzle
from printer.ink.highlights import Highlights
from printer.layout.boxes import Box, in_rows, stack
from printer.layout.cards import picture_above
from printer.layout.figures import Figure, extent
from printer.layout.pager import Pager, Plan
from printer.layout.sheets import check_credits, puzzle_facts
from printer.teaching.lessons import highlights_used
from printer.teaching.narrator import Narrator
from printer.teaching.positions import after, attempt_figure, blank_marks, step_figure

_SMALLEST_CELL = 18


class Panel(NamedTuple):
    name: str
    figure: Figure
    text: str


def _panels(kit: Kit, puzzle: Puzzle, steps: Sequence[Step]) -> Iterator[Panel]:
    narrator = Narrator(kit.say, puzzle.chart)
    say, marks = narrator.say, blank_marks(puzzle)
    yield Panel(say("walkthrough_start"), position_figure(kit, puzzle, marks, Highlights()), "")
    longest_run = max(6, puzzle.chart.size.area // 5)
    key_level = min(1, max((step.level for step in steps), default=EASY))
    run: list[Step] = []
    shown: set[str] = set()
    for step in steps:
        is_key = step.level >= HARD or (step.level >= key_level and step.technique not in shown)
        if run and (is_key or len(run) >= longest_run):
            yield _run_panel(kit, narrator, puzzle, marks, run)
            run = []
        if not is_key:
            run.append(step)
        elif step.technique == "trial":
            figure = attempt_figure(kit, puzzle, marks, step.attempts[0])
            yield Panel(narrator.name(step.technique), figure, narrator.step(step))
        else:
            for attempt in step.attempts if step.technique == "cases" else ():
                yield Panel(
                    narrator.name(step.technique),
                    attempt_figure(kit, puzzle, marks, attempt),
                    narrator.attempt(attempt),
                )
            text = narrator.step(step, with_attempts=step.technique != "cases")
            yield Panel(narrator.name(step.technique), step_figure(kit, puzzle, marks, step), text)
        shown |= {step.technique} if is_key else set()
        marks = after(marks, step)
    if run:
        yield _run_panel(kit, narrator, puzzle, marks, run)
    if UNMARKED in "".join(marks) or not run:
        text = say("walkthrough_beyond") if UNMARKED in "".join(marks) else ""
        yield Panel(say("example_answer"), position_figure(kit, puzzle, puzzle.answer, Highlights()), text)


def _run_panel(kit: Kit, narrator: Narrator, puzzle: Puzzle, marks: Grid, run: Sequence[Step]) -> Panel:
    say = narrator.say
    if len(run) == 1:
        return Panel(narrator.name(run[0].technique), step_figure(kit, puzzle, marks, run[0]), narrator.step(run[0]))
    cells: dict[str, list[str]] = {}
    for step in run:
        cells.setdefault(step.technique, []).append(say("cell", row=step.cell.row, col=step.cell.col))
    text = " ".join(say("walkthrough_moves", name=narrator.name(name), cells=some) for name, some in cells.items())
    figure = position_figure(kit, puzzle, marks, Highlights(fresh=[step.cell for step in run]))
    return Panel(say("walkthrough_run" if UNMARKED in "".join(marks) else "walkthrough_finish"), figure, text)


def _add_panels(kit: Kit, pager: Pager, panels: Sequence[Panel]) -> None:
    setter, gutter = kit.setter, 10
    needed = extent(setter, panels[0].figure, _SMALLEST_CELL)[0]
    columns = 1 if kit.style.large_print else max(1, min(3, int((pager.width + gutter) / (max(needed, 140) + gutter))))
    room = (pager.width + gutter) / columns - gutter
    largest = kit.style.cells["picture"] * (1 if columns == 1 else 0.78)
    boxes = []
    for number, panel in enumerate(panels, 1):
        title = kit.say("walkthrough_heading", number=number, name=panel.name)

        def words(width: float, title: str = title, text: str = panel.text) -> list[Box]:
            return [
                setter.heading(title, width, 3, "body"),
                setter.text(text, width, "small").spaced(0.3 * setter.gap),
            ]

        boxes.append(picture_above(kit, panel.figure, words, room, pager.height, largest))
    gap = 1.8 * setter.gap
    pager.add(*(in_rows(boxes, columns, room + gutter, gap) if columns > 1 else (box.spaced(gap) for box in boxes)))


def plan_walkthroughs(kit: Kit, solved: Sequence[tuple[Puzzle, list[Step]]]) -> Plan:
    puzzles, solutions = zip(*solved)
    check_credits(kit, puzzles)
    say, setter, pager = kit.say, kit.setter, kit.pager()
    width, genres = pager.width, genres_in(puzzles)
    title = kit.options.title.strip() or say("walkthrough_title", genres=map(kit.genre_name, genres))
    names = dict.fromkeys([name for genre in genres for name in highlights_used(genre)] + ["fresh"])
    pager.add(
        front.title_block(kit, width, title, ""),
        setter.text(say("walkthrough_note"), width).spaced(2 * setter.gap),
    )
    pager.add(*highlights_key(kit, genres[0], list(names), width))
    for number, (puzzle, steps) in enumerate(zip(puzzles, solutions), 1):
        chart = puzzle.chart
        heading = front.section_heading(kit, width, Section(say("puzzle_number", number=number), f"puzzle {number}"), 2)
        credit = say("credit", title=chart.title, author=chart.author)
        facts = setter.text(" · ".join(filter(None, (puzzle_facts(kit, puzzle, True), credit))), width, "small")
        facts.keep = not kit.style.large_print
        pager.add(heading, facts)
        try:
            _add_panels(kit, pager, list(_panels(kit, puzzle, steps)))
        except InputError as error:
            raise error.at(chart.origin) from None

    pager.add(front.section_heading(kit, width, Section(say("walkthrough_glossary"), "glossary"), 2))
    used = dict.fromkeys(
        (puzzle.chart.genre, step.technique) for puzzle, steps in zip(puzzles, solutions) for step in steps
    )
    columns = 1 if kit.style.large_print else 2
    room, entries = (width + 14) / columns - 14, []
    for genre, technique in used:
        name, reason = (say.about(genre)(f"{technique}_{part}") for part in ("name", "rule"))
        heading = setter.heading(name, room, 3, "small").spaced(setter.gap)
        entries.append(stack([heading, setter.text(reason, room, "small").spaced(0)]))
    pager.add(*(in_rows(entries, columns, room + 14, setter.gap) if columns > 1 else entries))
    return kit.plan(pager, title)
