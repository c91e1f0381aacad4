"""Lessons: a worked picture for each technique. Guides, starter packs and books all print them."""

from collections.abc import Collection, Sequence

from printer.core.chart import GRADES
from printer.core.highlights import Highlights
from printer.documents.figures import attempt_figure, position_figure, step_figure
from printer.documents.legends import highlights_legend, marks_legend
from printer.documents.tree import Block, Captioned, Card, Paragraph, Section
from printer.genres import GENRES
from printer.teaching.lessons import Lesson, Picture, highlights_used, lessons
from printer.teaching.narrator import Narrator
from printer.wording.sentences import Wording


def picture_anchor(picture: Picture, role: str = "picture") -> str:
    return f"{role} {picture.puzzle.chart.genre} {picture.id}"


def _words(narrator: Narrator, picture: Picture) -> tuple[str, str, str]:
    """A picture's name, the reason in general, and the caption that names its cells."""
    say, step = narrator.say, picture.step
    if say.has(f"{picture.id}_caption"):
        caption = say(f"{picture.id}_caption", centres=picture.centres)
    elif step:
        caption = narrator.step(step, with_attempts=False)
    else:
        caption = say("clashes_found", clashes=map(narrator.clash, picture.clashes))
    if say.has(f"{picture.id}_why"):
        caption += " " + say(f"{picture.id}_why")

    def own_or_general(part: str) -> str:
        topics = (picture.id, step.technique) if step else (picture.id,)
        return next((say(f"{topic}_{part}") for topic in topics if say.has(f"{topic}_{part}")), "")

    return own_or_general("name"), own_or_general("rule"), caption


def picture_card(say: Wording, picture: Picture, answering: str = "") -> Card:
    """`answering` names the "your turn" that this answers. It then needs no general rule."""
    puzzle, marks, step = picture.puzzle, picture.marks, picture.step
    name, reason, caption = _words(narrator := Narrator(say, puzzle.chart), picture)
    if step:
        figure = step_figure(say, puzzle, marks, step)
    else:
        shown = Highlights(evidence=picture.striped, sides=picture.sides, clashes=picture.clashing)
        figure = position_figure(say, puzzle, marks, shown)
    return Card(
        ": ".join(filter(None, (answering, name))),
        figure,
        [Paragraph(text) for text in ([caption] if answering else [reason, caption])],
        say(GRADES[GENRES[puzzle.chart.genre].techniques[step.technique]]) if step and not answering else "",
        [
            Captioned(attempt_figure(say, puzzle, marks, each), narrator.attempt(each))
            for each in (step.attempts if step else ())
        ],
        picture_anchor(picture, "answer" if answering else "picture"),
    )


def lesson_section(say: Wording, lesson: Lesson, pictures: Sequence[Picture], *more: Block) -> Section:
    genre = lesson.turn.puzzle.chart.genre
    note = Paragraph(say.about(genre)(f"section_{lesson.id}_note"), leads_in=True)
    cards = [picture_card(say, picture) for picture in pictures]
    return Section(say.about(genre)(f"section_{lesson.id}"), [note, *cards, *more], f"lesson {genre} {lesson.id}")


def how_to_read(say: Wording, genre: str, *, with_clash: bool) -> list[Block]:
    names = [name for name in highlights_used(genre) if name != "clash" or with_clash]
    return [Paragraph(say("reading_note")), highlights_legend(say, genre, names)]


def techniques(say: Wording, genre: str, needed: Collection[str] | None = None) -> list[Block]:
    """The lessons for the techniques needed, or for all, without the exercises and the mistakes."""
    blocks = [marks_legend(say, genre, with_clash=False), *how_to_read(say, genre, with_clash=True)]
    for lesson in lessons(genre):
        taught = [each for each in lesson.pictures if each.step and (needed is None or each.step.technique in needed)]
        if taught:
            # Pictures that write no mark explain the words that the others use.
            pictures = [each for each in lesson.pictures if each in taught or not (each.step and each.step.mark)]
            blocks.append(lesson_section(say, lesson, pictures))
    return blocks
