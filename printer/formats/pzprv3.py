"""pzprv3, the file format of the puzz.link editor."""

import re
from collections.abc import Sequence
from itertools import takewhile

from printer.core.chart import Chart
from printer.core.errors import InputError
from printer.core.grid import Grid, Size
from printer.genres import GENRES, genre_named
from printer.genres.notation import Row

START = re.compile(r"pzprv3(\.\d+)?\s*(/|$)", re.IGNORECASE)
_MOST_ROWS = 1000


def read_pzprv3(lines: Sequence[Row]) -> Chart:
    pieces = (
        Row(line.where, text.strip()) for line in lines for text in line.text.split("/", _MOST_ROWS) if text.strip()
    )
    rows = list(takewhile(lambda row: not re.match(r"(info|history)\s*:", row.text, re.IGNORECASE), pieces))
    if len(rows) < 5:
        raise InputError("this pzprv3 file ends before its grid", "Save it again from the editor")
    try:
        genre = genre_named(rows[1].text)
    except InputError as error:
        raise error.at(rows[1].where) from None
    try:
        size = Size.parse(f"{rows[2].text}x{rows[3].text}")
    except InputError as error:
        raise error.at(rows[2].where) from None
    return genre.notation.read_pzprv3(size, rows[4:])


def write_pzprv3(chart: Chart, answer: Grid | None = None) -> str:
    notation = GENRES[chart.genre].notation
    head = ["pzprv3", notation.link_name, str(chart.size.rows), str(chart.size.cols)]
    return "\n".join(head + [row + " " for row in notation.write_pzprv3(chart, answer)]) + "\n"
