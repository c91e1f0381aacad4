"""The table of genres. Code outside a genre's folder reaches it only through here."""

import re

from printer.core.arguments import text
from printer.core.errors import OtherGenre, suggest
from printer.core.messages import Message
from printer.genres.genre import Genre
from printer.genres.putteria import PUTTERIA
from printer.genres.rukkuea import RUKKUEA
from printer.genres.shakashaka import SHAKASHAKA

GENRES = {genre.name: genre for genre in (SHAKASHAKA, RUKKUEA, PUTTERIA)}
FIRST_GENRE = next(iter(GENRES.values()))
"""The genre of the starter pack and the daily puzzle."""


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


_BY_ANY_NAME = {_letters(name): genre for genre in GENRES.values() for name in (genre.name, *genre.other_names)}


def find_genre(name: str) -> Genre | None:
    return _BY_ANY_NAME.get(_letters(name))


def genre_named(name: str) -> Genre:
    if genre := find_genre(name):
        return genre
    raise OtherGenre(Message("unknown_genre", name=name), suggest(name, GENRES))


def a_genre(value: object) -> str:
    return genre_named(text("genre", value, "a genre's name")).name
