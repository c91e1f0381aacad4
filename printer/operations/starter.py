"""The starter pack."""

from printer.core.arguments import Sizes, a_grade, some_sizes
from printer.core.options import AnyOptions
from printer.documents.puzzles import genre_name
from printer.genres import FIRST_GENRE, a_genre
from printer.genres.verdicts import verify
from printer.production.output import Output
from printer.production.packs import pack_output
from printer.production.press import Press
from printer.supply.catalogue import starter_charts
from printer.supply.order import easier_first


def starter(
    genre: str | None = None, options: AnyOptions = None, *, size: Sizes = None, grade: str | None = None
) -> Output:
    """The starter pack: rules, lessons, a tour of the catalogue and answers."""
    press, genre = Press(options), FIRST_GENRE.name if genre is None else a_genre(genre)
    sizes, grade = some_sizes(size), grade and a_grade(grade)
    puzzles = easier_first(verify(chart, always_sat=False) for chart in starter_charts(genre, sizes, grade or None))
    title = press.say("starter_title", genre=genre_name(press.say, genre))
    return pack_output(
        press, puzzles, " ".join([genre, "starter", *map(str, sizes), grade or ""]), title, teach=press.options.rules
    )
