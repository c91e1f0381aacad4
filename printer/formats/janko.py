"""The text that janko.at keeps behind each puzzle page."""

import re
from collections.abc import Sequence
from dataclasses import replace

from printer.core.chart import Chart
from printer.core.errors import fault, placed_at
from printer.core.grid import Size
from printer.core.text import tidy
from printer.genres import find_genre, genre_named
from printer.genres.notation import Row

START = re.compile(r"\[?begin\]?$", re.IGNORECASE)
_SECTION = re.compile(r"\[?([a-z]{3,})\]?$", re.IGNORECASE)
_SECTIONS = ("problem", "areas", "solution", "moves", "end")


def read_janko(lines: Sequence[Row]) -> Chart:
    keys: dict[str, Row] = {}
    sections: dict[str, list[Row]] = {}
    section = None
    for line in lines[1:]:
        heading = _SECTION.match(line.text)
        if heading and heading[1].lower() == "end":
            break
        if heading and heading[1].lower() in _SECTIONS:
            section = sections.setdefault(heading[1].lower(), [])
        elif section is not None:
            section.append(line)
        else:
            key, *value = line.text.split(None, 1)
            keys[key.lower()] = Row(line.where, "".join(value))

    if "puzzle" not in keys:
        raise fault("janko_no_genre")
    sides = [keys.get(side) or keys.get("size") for side in ("rows", "cols")]
    if not (sides[0] and sides[1]):
        raise fault("janko_no_size")
    where, name = keys["puzzle"]
    with placed_at(where):
        # Some pages list a genre's other names too.
        genre = next(filter(None, map(find_genre, name.split(","))), None) or genre_named(name)
    with placed_at(sides[0].where):
        size = Size.parse(f"{sides[0].text}x{sides[1].text}")
    author = tidy(keys["author"].text) if "author" in keys else ""
    return replace(genre.notation.read_janko(size, sections), author=author)
