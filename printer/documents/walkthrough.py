"""A whole solution in pictures, which stands alone: the rules, the words, then every idea in order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from printer.core.grid import with_marks
from printer.core.highlights import Highlights
from printer.core.idea import Idea
from printer.core.options import PrintOptions
from printer.documents.figures import Figure, position_figure, puzzle_figure
from printer.documents.lessons import LessonLog
from printer.documents.puzzles import credit, facts, genre_name, genres_in
from printer.documents.rules import how_to_play
from printer.documents.scenes import Stage
from printer.documents.tree import Block, Card, Document, Paragraph, Scene, Section, Span, Title
from printer.genres.verdicts import Puzzle, blank_marks
from printer.teaching.lessons import example_of, word_pictures
from printer.wording.sentences import Wording


def _cards(taught: LessonLog, puzzle: Puzzle, ideas: Sequence[Idea]) -> Iterator[Card]:
    chart, marks = puzzle.chart, blank_marks(puzzle)
    say, stage = taught.say.about(chart.genre), Stage(taught.say, chart)
    for number, idea in enumerate(ideas, 1):
        heading = say("walkthrough_heading", number=number, name=say(f"{idea.reason.technique}_name"))
        scenes = [*map(taught.symbols.explained, stage.scenes(marks, idea))]
        yield Card(heading, scenes, sequel=say("continued", what=number), kind="move")
        marks = with_marks(marks, idea.all_marks)
    words = [] if puzzle.grade else [Paragraph(say("walkthrough_beyond"))]
    answer = (
        Figure(chart, say, puzzle.answer, numbered=True)
        if puzzle.grade
        else position_figure(say, chart, puzzle.answer, Highlights())
    )
    yield Card(say("example_answer"), [Scene(answer, words)], kind="move")


def _solution(taught: LessonLog, number: int, puzzle: Puzzle, ideas: Sequence[Idea], graded: bool) -> Section:
    say, texts = (
        taught.say,
        (
            facts(taught.say, puzzle, True, graded),
            credit(taught.say, puzzle),
            taught.say.about(puzzle.chart.genre)("reading_ideas"),
        ),
    )
    blank = Scene(puzzle_figure(say, puzzle, numbered=True), [Paragraph(text) for text in texts if text])
    cards = [Card(say("walkthrough_start"), [blank], kind="roomy"), *_cards(taught, puzzle, ideas)]
    return Section(say("puzzle_number", number=number), cards, f"puzzle {number}")


def _groundwork(taught: LessonLog, genre: str, ideas: Iterable[Idea]) -> list[Section]:
    """With the meaning of each name that a numbered move goes by."""
    say = taught.say.about(genre)
    tags = dict.fromkeys(run.tag for idea in ideas for panel in idea.panels for run in panel.runs)
    names = [[Span(say("tag_label", tag=say(f"{tag}_tag")), True), Span(" " + say(f"{tag}_rule"))] for tag in tags]
    words: list[Block] = [
        *map(Paragraph, say.paragraphs("words")),
        *(Paragraph(spans, "aside") for spans in names),
        *map(taught.card, word_pictures(genre)),
    ]
    return [
        how_to_play(say, example_of(genre), "part", key=True),
        Section(say("walkthrough_words"), words, style="subheading"),
    ]


def walkthrough_document(
    say: Wording, options: PrintOptions, solved: Mapping[int, tuple[Puzzle, Sequence[Idea]]]
) -> Document:
    """`solved` has each puzzle by its number."""
    genres, taught = genres_in(puzzle for puzzle, _ in solved.values()), LessonLog(say)
    title = options.title.strip() or say("walkthrough_title", genres=[genre_name(say, genre) for genre in genres])
    blocks: list[Block] = [Title(title)]
    for genre in genres if options.rules else ():
        own = (idea for puzzle, ideas in solved.values() if puzzle.chart.genre == genre for idea in ideas)
        blocks += _groundwork(taught, genre, own)
    blocks += [_solution(taught, number, *solution, options.grades) for number, solution in solved.items()]
    return Document(title, say.language, blocks)
