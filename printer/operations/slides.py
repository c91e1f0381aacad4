"""Slides for a projector."""

import os

from printer.core.arguments import a_grade
from printer.core.chart import EASY, EXPERT, GRADES
from printer.core.errors import fault, suggest
from printer.core.options import AnyOptions, Layer, PrintOptions
from printer.documents.lessons import picture_anchor
from printer.documents.slides import lesson_deck, pictures_at, puzzle_deck
from printer.genres import find_genre
from printer.genres.verdicts import verify
from printer.production.output import Output
from printer.production.press import Press
from printer.supply.catalogue import charts_on, shelves
from printer.supply.lookup import pick_one
from printer.supply.sources import Source
from printer.teaching.ideas import ideas_of
from printer.teaching.transcript import explained_record, picture_record


def slides(
    source: Source,
    options: AnyOptions = None,
    *,
    sheet: str | None = None,
    puzzle: int | None = None,
    grade: str | None = None,
) -> Output:
    """A 16:9 PDF: a genre's lesson for a grade, the first by default; or one puzzle an idea at a time."""
    press = Press(options, Layer(paper=PrintOptions.paper, booklet=False, duplex=False))
    title, name = press.options.title.strip(), "slides"
    if isinstance(source, str) and (genre := find_genre(source)) and not os.path.isfile(source):  # noqa: PTH113
        grade = GRADES[EASY] if grade is None else a_grade(grade)
        if not (stocked := shelves(genre.name, grade=grade)):
            raise fault("unknown_choice", word=grade, remedy=suggest(grade, GRADES[:EXPERT], "grade"), field="grade")
        deck = lesson_deck(press.say, title, verify(charts_on(stocked[0])[0]))
        name = f"{genre.name} {'' if grade == GRADES[EASY] else grade} slides"
        records = {picture_anchor(each): picture_record(press.say, each) for each in pictures_at(genre.name, grade)}
    elif grade is not None:
        raise fault("grade_with_puzzle", field="grade")
    else:
        chart, (number, _, label, _) = pick_one(source, press.reader, sheet, puzzle)
        proved = verify(chart)
        press.check_credits([proved])
        ideas, name = ideas_of(proved), f"{label or proved.chart.id} slides"
        deck = puzzle_deck(press.say, title, number, proved, ideas)
        records = {"puzzle": explained_record(press.say, proved, ideas)}
    plan = press.slides(deck, press.options.type_size)
    file = f"{press.stem(name)}.pdf"
    return press.output(
        {file: plan}, [record | {"file": file, "page": plan.folios[at]} for at, record in records.items()]
    )
