"""Puzzles by what is printed under them or said of them: codes, and the catalogue's ids."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from printer.core.chart import Chart
from printer.core.errors import InputError, fault
from printer.core.messages import Message
from printer.formats import codes
from printer.formats.detection import Found
from printer.genres import GENRES
from printer.supply.catalogue import all_shelves, chart_with_id

_CATALOGUE, _DIGITS = "H", 3
"""A catalogue puzzle's code is this letter, and its place in the whole catalogue."""
_GROUPS = re.compile(
    r"(?i)(?<![\w/.-])(?!code)[CDFH][a-z0-9]{3}(?:[ \t-]+[a-z0-9]{4}\b){0,99}(?:[ \t-]+[a-z0-9]{1,3}\b)?"
)
_MOST_WORDS_BEFORE = 4
_ID = re.compile(r"(?i)(?<![\w/.-])[a-z]{5,12}-(?:\d+[x×]\d+|da[a-z]{2,4})(?:-[a-z0-9]+){0,2}")


@cache
def _places() -> dict[str, int]:
    ids = (shelf.id(number) for shelf in all_shelves() for number in range(1, shelf.length + 1))
    return {id: place for place, id in enumerate(ids)}


def code_of(chart: Chart) -> str:
    if chart.id in _places() and chart_with_id(chart.id) == chart:
        return codes.sealed(_CATALOGUE + codes.as_digits(_places()[chart.id], _DIGITS))
    return codes.write_code(chart)


def chart_with_code(text: str) -> Chart:
    if (body := codes.unsealed(text))[0] != _CATALOGUE:
        return codes.read_code(text)
    ids, place = [*_places()], codes.as_number(body[1:])
    if len(body) != 1 + _DIGITS or place >= len(ids) or not (chart := chart_with_id(ids[place])):
        raise fault("code_unknown", text=text)
    return chart


def _read(text: str) -> Found:
    try:
        return chart_with_code(text)
    except InputError as error:
        return error


def codes_in(line: str) -> Iterator[Found]:
    """Those in their groups, even in a sentence; or one that has the line to itself."""
    line = unicodedata.normalize("NFKC", line[: 2 * codes.LONGEST])
    if codes.is_sound(line):
        yield _read(line)
        return
    at = 0
    while found := _GROUPS.search(line, at):
        # The words round a code may look like more groups.
        groups = [*re.finditer(r"\w+", found[0])]
        spans = [(first.start(), last.end()) for first in groups[:_MOST_WORDS_BEFORE] for last in reversed(groups)]
        span = next((span for span in spans if codes.is_sound(found[0][slice(*span)])), None)
        if not span and (len(groups) > 2 or found[0] == line) and codes.looks_like_code(found[0]):
            span = 0, len(found[0])
        if span:
            yield _read(found[0][slice(*span)])
        at = found.start() + span[1] if span else found.end()


def unknown_id(text: str) -> InputError:
    near = get_close_matches(text.lower(), _places(), 1, 0.8)
    remedy = Message("nearest_id", close=near[0]) if near else Message("use_the_code")
    return fault("not_an_id", text=text, remedy=remedy)


def ids_in(line: str) -> Iterator[Found]:
    for found in _ID.finditer(line[: 2 * codes.LONGEST]):
        if get_close_matches(found[0].lower().partition("-")[0], GENRES, 1, 0.7):
            yield chart_with_id(found[0].replace("×", "x")) or unknown_id(found[0])
