"""A practice sheet: positions with one move to find in each, and their answers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from printer.core.highlights import Highlights
from printer.core.options import PrintOptions
from printer.documents.class_set import sheet_rules
from printer.documents.figures import Figure
from printer.documents.lessons import LessonLog, picture_anchor
from printer.documents.tree import Block, Captioned, Card, Document, GridRow, Paragraph, Section, SheetHead
from printer.teaching.lessons import Picture, pictures_for
from printer.wording.sentences import Wording

_ABREAST, _MOST_TAUGHT = 3, 3


def question(say: Wording, picture: Picture, caption: str) -> Captioned:
    assert picture.step
    figure = Figure(picture.puzzle.chart, say, picture.marks, Highlights(boxed=[picture.step.cell]))
    return Captioned(figure, caption, picture_anchor(picture))


def answer_cards(taught: LessonLog, pictures: Sequence[Picture], labels: Iterable[str]) -> list[Card]:
    return [replace(taught.card(picture, label), kind="move") for picture, label in zip(pictures, labels)]


def practice_documents(wording: Wording, options: PrintOptions, pictures: Sequence[Picture]) -> list[Document]:
    """The sheet, and its answers if they go in a file of their own. A few techniques come with their lessons."""
    genre, taught = pictures[0].puzzle.chart.genre, LessonLog(wording, ["boxed"])
    say, steps = wording.about(genre), [each.step for each in pictures if each.step]
    title, techniques = (
        options.title.strip() or say("practice_title", genre=say("genre")),
        {step.technique for step in steps},
    )
    blocks: list[Block] = [SheetHead(title, "", "", say("name"), "")]
    if options.rules and len(techniques) <= _MOST_TAUGHT:
        blocks += [
            taught.card(each, tagged=False)
            for each in pictures_for(genre, techniques)
            if each.step and each.step.technique in techniques
        ]
    elif options.rules:
        blocks.append(sheet_rules(wording, genre, slim=True))
    labels = [say("answer_number", number=number) for number in range(1, len(pictures) + 1)]
    asked = [
        question(
            say,
            picture,
            say(
                "practice_caption" if step.mark else "practice_rule_out",
                number=label,
                name=say(f"{step.technique}_name"),
            ),
        )
        for picture, step, label in zip(pictures, steps, labels)
    ]
    blocks.append(Paragraph(say("practice_task"), "lead", leads_in=True))
    blocks += [GridRow(asked[at : at + _ABREAST]) for at in range(0, len(asked), _ABREAST)]
    start: Any = "right-hand page" if options.duplex else "new page"
    answers = Section(say("answers"), answer_cards(taught, pictures, labels), "answers", start=start)
    sheet = Document(
        title, say.language, [*blocks, answers] if options.answers == "back" else blocks, for_children=True
    )
    return (
        [sheet, Document(say("answers_title", title=title), say.language, [answers])]
        if options.answers == "separate"
        else [sheet]
    )
