"""Slides for a projector."""

import os
from collections.abc import Iterator
from dataclasses import replace

from printer.core.chart import EASY, GRADES
from printer.core.messages import Message
from printer.core.options import AnyOptions, Layer, PrintOptions
from printer.documents.lessons import picture_anchor
from printer.documents.slides import first_pictures, lesson_deck, puzzle_deck
from printer.genres import find_genre
from printer.genres.verdicts import verify
from printer.layout.slides import lay_out_slides
from printer.layout.themes import load_theme
from printer.production.output import Output
from printer.production.press import Press
from printer.production.remedies import changed, fitted, smaller_type
from printer.supply.catalogue import charts_on, shelves
from printer.supply.lookup import pick_one
from printer.supply.sources import Source
from printer.teaching.ideas import ideas_of
from printer.teaching.transcript import explained_record, picture_record

_TYPE_SIZE = 24


def _smaller(options: PrintOptions) -> Iterator[tuple[Message, PrintOptions]]:
    return (changed(options, "use_type_size", type_size=size) for size in smaller_type(options))


def slides(
    source: Source, options: AnyOptions = None, *, sheet: str | None = None, puzzle: int | None = None
) -> Output:
    """A 16:9 PDF: a genre's first lesson, or one puzzle an idea at a time."""
    press = Press(options, Layer(paper=PrintOptions.paper, booklet=False, duplex=False))
    title, name = press.options.title.strip(), "slides"
    if isinstance(source, str) and (genre := find_genre(source)) and not os.path.isfile(source):  # noqa: PTH113
        exercise = verify(charts_on(shelves(genre.name, grade=GRADES[EASY])[0])[0])
        deck, name = lesson_deck(press.say, title, genre.name, exercise), f"{genre.name} slides"
        records = {picture_anchor(each): picture_record(press.say, each) for each in first_pictures(genre.name)}
    else:
        number, chart, label = pick_one(source, press.reader, sheet, puzzle)
        proved = verify(chart)
        press.check_credits([proved])
        ideas, name = ideas_of(proved), f"{label or proved.chart.id} slides"
        deck = puzzle_deck(press.say, title, number, proved, ideas)
        records = {"puzzle": explained_record(press.say, proved, ideas)}
    chosen = replace(press.options, type_size=press.options.type_size or _TYPE_SIZE)
    plan = fitted(
        lambda options: lay_out_slides(deck, load_theme(options, press.reader, own_faces=True)), chosen, _smaller
    )
    file = f"{press.stem(name)}.pdf"
    return press.output(
        {file: plan}, [record | {"file": file, "page": plan.folios[at]} for at, record in records.items()]
    )
