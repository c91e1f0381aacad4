"""pzprv3, the file format of the puzz.link editor."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from printer.core.chart import Chart
from printer.core.errors import fault, placed_at
from printer.core.grid import Grid, Size
from printer.core.text import tidy
from printer.genres import GENRES, genre_named
from printer.genres.notation import Row

START = re.compile(r"pzprv3(\.\d+)?\s*(/|$)", re.IGNORECASE)
_AUTHOR = re.compile(r'"author"\s*:\s*("(?:[^"\\\n]|\\.)*+")', re.IGNORECASE)
_MOST_ROWS = 1000


def read_pzprv3(lines: Sequence[Row]) -> Chart:
    pieces = (
        Row(line.where, text.strip()) for line in lines for text in line.text.split("/", _MOST_ROWS) if text.strip()
    )
    rows = list(takewhile(lambda row: not re.match(r"(info|history)\s*:", row.text, re.IGNORECASE), pieces))
    if len(rows) < 5:
        raise fault("pzprv3_no_grid")
    with placed_at(rows[1].where):
        genre = genre_named(rows[1].text)
    with placed_at(rows[2].where):
        size = Size.parse(f"{rows[2].text}x{rows[3].text}")
    return replace(genre.notation.read_pzprv3(size, rows[4:]), author=_author(lines))


def _author(lines: Sequence[Row]) -> str:
    """The setter's credit, from the `info` block's JSON."""
    found = _AUTHOR.search("\n".join(line.text for line in lines))
    try:
        return tidy(json.loads(found[1])) if found else ""
    except ValueError:
        raise fault("pzprv3_author") from None


def write_pzprv3(chart: Chart, answer: Grid | None = None) -> str:
    notation = GENRES[chart.genre].notation
    head = ["pzprv3", notation.link_name, str(chart.size.rows), str(chart.size.cols)]
    lines = head + [row + " " for row in notation.write_pzprv3(chart, answer)]
    if chart.author:
        # pzpr takes a bare slash for a line break.
        lines.append("info:" + json.dumps({"metadata": {"author": chart.author}}, indent=1).replace("/", "\\u002f"))
    return "\n".join(lines) + "\n"
