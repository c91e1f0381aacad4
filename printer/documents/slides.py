"""Slides: a genre's first lesson, or one puzzle an idea at a time. A question comes before an answer."""

from collections.abc import Iterator, Sequence

from printer.core.chart import EASY, GRADES
from printer.core.grid import Cell, Grid, with_marks
from printer.core.highlights import Highlights
from printer.core.idea import Idea
from printer.documents.figures import Figure, answer_figure, position_figure, puzzle_figure
from printer.documents.legends import Symbols, marks_legend
from printer.documents.lessons import LessonLog, picture_anchor, techniques_up_to
from printer.documents.puzzles import credit, facts, genre_name
from printer.documents.rules import numbered_rules, wrong_picture
from printer.documents.scenes import Stage
from printer.documents.tree import Deck, Legend, List, Paragraph, Scene, Slide, Text
from printer.genres.verdicts import Puzzle, blank_marks
from printer.teaching.lessons import Picture, example_of, pictures_for
from printer.wording.sentences import Wording

_LARGEST_SHOWN_WHOLE = 100
IN_THE_QUESTION = ("boxed", "ringed")
"""Symbols that the words themselves explain, and that need no legend on a slide."""


def _question(say: Wording, heading: str, puzzle: Puzzle, marks: Grid, cell: Cell, anchor: str) -> Slide:
    figure = position_figure(say, puzzle.chart, marks, Highlights(boxed=[cell]))
    return Slide(heading, [Paragraph(say("your_turn_question", cell=cell))], figure, anchor)


def card_slides(heading: str, scenes: Sequence[Scene], lead: Text = "", anchor: str = "") -> Iterator[Slide]:
    for scene in scenes:
        words = [Paragraph(lead), *scene.words] if lead else scene.words
        yield Slide(heading, [*words, Legend(scene.symbols)] if scene.symbols else words, scene.figure, anchor)
        lead = anchor = ""


def pictures_at(genre: str, grade: str) -> list[Picture]:
    """Those that a grade is the first to need."""
    easier = (
        pictures_for(genre, techniques_up_to(genre, GRADES[GRADES.index(grade) - 1])) if grade != GRADES[EASY] else []
    )
    return [each for each in pictures_for(genre, techniques_up_to(genre, grade)) if each not in easier]


def rule_slides(say: Wording, genre: str) -> list[Slide]:
    how, answer = say("how_to_play", genre=genre_name(say, genre)), answer_figure(say, example_of(genre))
    (rules, tip), wrong = numbered_rules(say, genre), wrong_picture(say, genre)
    return [
        *(Slide(how, [List([rule])], answer) for rule in rules.items),
        Slide(how, [Paragraph(wrong.caption)], wrong.figure),
        Slide(say("key_heading"), [Paragraph(tip), marks_legend(say, genre)], answer),
    ]


def picture_slides(taught: LessonLog, picture: Picture) -> Iterator[Slide]:
    say, card = taught.say.about(picture.puzzle.chart.genre), taught.card(picture)
    # Several marks may be ruled out, so that would be a question with no one answer.
    if picture.step and picture.step.mark:
        yield _question(say, say("slide_question"), picture.puzzle, picture.marks, picture.step.cell, "")
    yield from card_slides(card.heading, card.scenes, card.lead, picture_anchor(picture))


def lesson_deck(wording: Wording, title: str, exercise: Puzzle) -> Deck:
    """The lesson for the exercise's grade. The first starts with the rules."""
    genre, grade, taught = exercise.chart.genre, str(exercise.grade), LessonLog(wording, IN_THE_QUESTION)
    say, is_first = wording.about(genre), grade == GRADES[EASY]
    title = title or say("slides_title", genre=genre_name(say, genre))
    opening = say("slide_opening") if is_first else say("graded_lessons", grade=say(grade), genre="")
    slides = [
        Slide(title, [Paragraph(opening)], puzzle_figure(say, example_of(genre) if is_first else exercise)),
        *(rule_slides(say, genre) if is_first else ()),
        *(slide for picture in pictures_at(genre, grade) for slide in picture_slides(taught, picture)),
        Slide(say("slide_together"), [Paragraph(say("slide_where"))], puzzle_figure(say, exercise, numbered=True)),
        Slide(say("example_answer"), [], answer_figure(say, exercise)),
    ]
    return Deck(title, say.language, slides)


def puzzle_deck(wording: Wording, title: str, number: int, puzzle: Puzzle, ideas: Sequence[Idea]) -> Deck:
    say, symbols, marks = wording.about(puzzle.chart.genre), Symbols(wording, IN_THE_QUESTION), blank_marks(puzzle)
    title = title or say("puzzle_number", number=number)
    about = [
        Paragraph(text) for text in (facts(say, puzzle, True, False), credit(say, puzzle), say("slide_where")) if text
    ]
    slides = [Slide(title, about, puzzle_figure(say, puzzle, numbered=True), "puzzle")]
    stage = Stage(say, puzzle.chart)
    for place, idea in enumerate(ideas, 1):
        # A strip's first picture is a question in itself, and routine moves need none in a harder puzzle.
        gives_it_away = idea.panels[0].written or "concludes" in idea.panels[0].facts
        if gives_it_away and (place == 1 or not idea.reason.tag or puzzle.grade == GRADES[EASY]):
            cell = idea.reason.marks[0][0]
            slides.append(_question(say, say("slide_move", number=place), puzzle, marks, cell, f"move {place}"))
        heading = say("walkthrough_heading", number=place, name=say(f"{idea.reason.technique}_name"))
        scenes = stage.scenes(marks, idea, cropped=puzzle.chart.size.area > _LARGEST_SHOWN_WHOLE)
        slides += card_slides(heading, [*map(symbols.explained, scenes)])
        marks = with_marks(marks, idea.all_marks)
    ending = [Paragraph(say("walkthrough_beyond"))] if not puzzle.grade else []
    slides.append(Slide(say("example_answer"), ending, Figure(puzzle.chart, say, puzzle.answer, numbered=True)))
    return Deck(title, say.language, slides)
