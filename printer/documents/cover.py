"""What a book's cover says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printer.documents.book import Book, paragraphs_of
from printer.documents.figures import Figure, answer_figure, puzzle_figure
from printer.documents.puzzles import genre_name, genres_in, range_of, summary
from printer.publishing.editions import Edition
from printer.wording.sentences import Wording

_SMALL = 49
_BULLET = re.compile(r"\s*([-*+–—](?=\s)|\d{1,2}[.)](?=\s)|[•·▪◦●■★✓✔])\s*")


class Blurb(NamedTuple):
    """A paragraph of the back cover, or an item of a list there."""

    text: str
    bullet: str = ""


class Sample(NamedTuple):
    figure: Figure
    heading: str
    rules: Sequence[str]
    note: str


@dataclass(frozen=True)
class Cover:
    title: str
    subtitle: str
    series: str
    tagline: str
    author: str
    publisher: str
    language: str
    summary: str
    """The count, sizes and grades, in place of a subtitle."""
    range: str
    """The same without the count, for a cover that shows it elsewhere."""
    count: int
    counted: str
    edition: str
    large_type: str
    volume_label: str
    isbn: str
    barcode: str
    add_on: str
    back: Sequence[Blurb]
    back_may_be_cut: bool
    first: Figure
    sample: Sample
    """A small puzzle, which is the likeliest to fit and to be tried; of the first genre if it has one."""
    answers: Sequence[Sequence[Figure]] = field(repr=False)
    """Of each genre, to make patterns from."""


def _blurbs(paragraph: str) -> list[Blurb]:
    """A line that starts with a bullet starts an item. Other lines run on."""
    parts = list[Blurb]()
    for line in paragraph.strip().splitlines():
        if (bullet := _BULLET.match(line)) and line[bullet.end() :]:
            parts.append(Blurb(line[bullet.end() :], bullet[1]))
        elif parts:
            parts[-1] = parts[-1]._replace(text=f"{parts[-1].text} {line}")
        else:
            parts.append(Blurb(line))
    return parts


def _sample(say: Wording, book: Book) -> Sample:
    first = genres_in(book.puzzles)[0]
    entry = min(
        book.entries,
        key=lambda each: (
            each.puzzle.chart.size.area > _SMALL,
            each.puzzle.chart.genre != first,
            each.puzzle.chart.size.area,
        ),
    )
    genre = entry.puzzle.chart.genre
    own = say.about(genre)
    # A user's folder that words only the full rules keeps them here too.
    rules = "rules" if own.is_own("rules") and not own.is_own("rules_in_brief") else "rules_in_brief"
    return Sample(
        puzzle_figure(say, entry.puzzle),
        say.about("cover")("sample", genre=genre_name(say, genre)),
        own.paragraphs(rules),
        say.about("cover")("sample_number", number=entry.number, count=len(book.entries)),
    )


def cover_document(say: Wording, book: Book, edition: Edition) -> Cover:
    text, puzzles, own = edition.text, book.puzzles, say.about("cover")
    count, genres = len(puzzles), genres_in(puzzles)
    names = [genre_name(say, genre) for genre in genres]
    back = paragraphs_of(text["back_text"])
    return Cover(
        title=text["title"],
        subtitle=text["subtitle"],
        series="" if text["series_title"] in text["title"] else text["series_title"],
        tagline=text["tagline"],
        author=text["author"],
        publisher=text["publisher"],
        language=say.language,
        summary=summary(say, puzzles),
        range=own("range", **range_of(say, puzzles)),
        count=count,
        counted=own("counted", count=count, genres=names, in_title=all(name in text["title"] for name in names)),
        edition=say("large_print_edition"),
        large_type=own("large_type"),
        volume_label=own("volume"),
        isbn=say("isbn", isbn=edition.isbn.number),
        barcode=edition.barcode,
        add_on=edition.isbn.add_on,
        back=[
            part for each in back or say.paragraphs("cover_back", count=count, genres=names) for part in _blurbs(each)
        ],
        back_may_be_cut=not back,
        first=puzzle_figure(say, puzzles[0]),
        sample=_sample(say, book),
        answers=[[answer_figure(say, each) for each in puzzles if each.chart.genre == genre] for genre in genres],
    )
