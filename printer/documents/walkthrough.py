"""A whole solution in pictures, which stands alone: the rules, the words, then every move in order."""

from collections.abc import Iterator, Mapping, Sequence

from printer.core.grid import UNMARKED
from printer.core.highlights import Highlights
from printer.core.options import PrintOptions
from printer.core.step import Step
from printer.documents.figures import position_figure
from printer.documents.lessons import Course
from printer.documents.lettering import Lettering
from printer.documents.puzzles import credit, facts, genre_name, genres_in
from printer.documents.rules import how_to_play, title_of
from printer.documents.scenes import Stage
from printer.documents.tree import Block, Card, Document, Item, List, Paragraph, Scene, Section
from printer.genres.verifying import Puzzle
from printer.teaching.lessons import example_of, word_pictures
from printer.teaching.narrator import Narrator
from printer.teaching.positions import blank_marks
from printer.teaching.runs import Run, runs_of
from printer.wording.sentences import Wording

_SHORTEST_RUN, _LONGEST_RUN, _CELLS_TO_A_MOVE = 6, 20, 10


def _run_scene(say: Wording, puzzle: Puzzle, run: Run, first: int) -> Scene:
    letters = dict(zip((step.cell for step in run.steps), say("letters")))
    narrator, lettering = Narrator(say.pointing(), puzzle.chart), Lettering(say, puzzle.chart.size, None, letters)
    moves = [Item(str(n), lettering.spans(narrator.step(step))) for n, step in enumerate(run.steps, first)]
    return Scene(position_figure(say, puzzle.chart, run.after, Highlights(letters=letters)), [List(moves, "aside")])


def _cards(course: Course, puzzle: Puzzle, steps: Sequence[Step], taught: set[str]) -> Iterator[Card]:
    """`taught` has the techniques whose general rule has been given."""
    chart, marks, done = puzzle.chart, blank_marks(puzzle), 0
    say = course.say.about(chart.genre)
    longest = min(_LONGEST_RUN, max(_SHORTEST_RUN, chart.size.area // _CELLS_TO_A_MOVE))
    for run in runs_of(puzzle, steps, longest):
        step, marks, lead = run.steps[0], run.after, ""
        if len(run.steps) > 1:
            name = say("walkthrough_run" if UNMARKED in "".join(marks) else "walkthrough_finish")
            scenes = [_run_scene(say, puzzle, run, done + 1)]
        else:
            stage, name = Stage(say, chart, run.before, step), say(f"{step.technique}_name")
            scenes = stage.scenes_of(step)
            lead = "" if name in taught else say(f"{step.technique}_rule")
            taught.add(name)
        number, done = say("walkthrough_numbers", first=done + 1, last=done + len(run.steps)), done + len(run.steps)
        heading = say("walkthrough_heading", number=number, name=name)
        yield Card(heading, [course.symbols.explained(scene) for scene in scenes], lead, roomy=True)
    if UNMARKED in "".join(marks):
        figure = position_figure(say, chart, puzzle.answer, Highlights())
        yield Card(say("example_answer"), [Scene(figure, [Paragraph(say("walkthrough_beyond"))])], roomy=True)


def _solution(
    course: Course, number: int, puzzle: Puzzle, steps: Sequence[Step], taught: set[str], graded: bool
) -> Section:
    say = course.say
    about = [
        Paragraph(text)
        for text in (facts(say, puzzle, True, graded), credit(say, puzzle), say("walkthrough_order"))
        if text
    ]
    blank = position_figure(say, puzzle.chart, blank_marks(puzzle), Highlights())
    start = Card(say("walkthrough_start"), [Scene(blank, about)], roomy=True)
    cards = _cards(course, puzzle, steps, taught)
    return Section(say("puzzle_number", number=number), [start, *cards], f"puzzle {number}")


def _groundwork(course: Course, genre: str) -> list[Section]:
    say = course.say.about(genre)
    words: list[Block] = [*map(Paragraph, say.paragraphs("words")), *map(course.card, word_pictures(genre))]
    return [
        how_to_play(say, example_of(genre), "part", key=True),
        Section(say("walkthrough_words"), words, style="subheading"),
    ]


def walkthrough_document(
    say: Wording, options: PrintOptions, solved: Mapping[int, tuple[Puzzle, Sequence[Step]]]
) -> Document:
    """`solved` has each puzzle by its number."""
    genres, course, taught = genres_in(puzzle for puzzle, _ in solved.values()), Course(say), set[str]()
    title = options.title.strip() or say("walkthrough_title", genres=[genre_name(say, genre) for genre in genres])
    blocks: list[Block] = [
        title_of(say, options, title),
        *(section for genre in genres if options.rules for section in _groundwork(course, genre)),
        *(_solution(course, number, *solution, taught, options.grades) for number, solution in solved.items()),
    ]
    return Document(title, say.language, blocks)
