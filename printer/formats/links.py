"""puzz.link links, wherever they stand in a text. They are never fetched."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

from printer.core.chart import Chart
from printer.core.errors import InputError
from printer.core.grid import Size
from printer.genres import GENRES, find_genre, genre_named
from printer.genres.notation import LinkBody

_NAMES = "|".join(name for genre in GENRES.values() for name in {genre.name, genre.notation.link_name})
_LINK = re.compile(
    # A known name after a query mark or on its own, or any name in a pzpr address.
    rf"(?:(?:[?&]|(?<![\w/.-]))(?P<known>{_NAMES})(?=(?:_edit|_play)?/(?:v:|[0-9]+/))"
    r"|/p(?:\.html)?\?(?:[\w-]{1,40}=[^&\s]{0,200}&){0,9}(?P<other>[a-z][a-z0-9-]{0,40})(?![a-z0-9-]*=))"
    r"(?:_edit|_play)?(?P<variant>/v:[^/\s]*)?"
    r"(?:/(?P<cols>[0-9]{1,9})/(?P<rows>[0-9]{1,9})/?(?P<body>[0-9a-z.+-]*))?"
)
_MARKDOWN_LABEL = re.compile(r"\[[^\[\]]*+\](?=\([^\s()?]*+\?)")


def _plain(line: str) -> str:
    """Undo what mail, web pages and redirects do to a link."""
    if "&" in line:
        line = re.sub(r"&(amp|quot|lt|gt|#x?\w{1,6});", lambda entity: html.unescape(entity[0]), line)
    for _ in range(2):
        line = unquote(line) if "%" in line else line
    if "](" in line:  # The label is often the link itself, shortened.
        line = _MARKDOWN_LABEL.sub("", line)
    return line.replace("\\/", "/").replace("\\_", "_").replace("\u200b", "").replace("\xad", "").lower()


def has_link(line: str) -> bool:
    return ("/" in line or "%" in line) and _LINK.search(_plain(line)) is not None


def read_links(line: str) -> Iterator[Chart | InputError]:
    """Each link in a line. One that stands twice, as in `link <link>`, counts once."""
    seen = set()
    for found in _LINK.finditer(_plain(line)):
        try:
            chart = _read(found)
        except InputError as error:
            yield error
            continue
        if chart not in seen:
            seen.add(chart)
            yield chart


def _read(found: re.Match[str]) -> Chart:
    name = found["known"] or found["other"]
    if not found["cols"] and (not found["variant"] or not find_genre(name)):
        raise InputError("the link is cut off before its grid starts", "Copy the whole link again")
    genre = genre_named(name)
    if found["variant"]:
        raise InputError("this link is for a variant (v:), which has other rules", "Use a puzzle with the usual rules")
    size = Size(int(found["rows"]), int(found["cols"])).checked()
    body = LinkBody(found["body"])
    chart = genre.notation.read_link(size, body)
    if body.text[body.at :].strip(".-"):
        raise InputError(f"the link goes on after its {size} grid is full", "Copy it again, with a space after it")
    return chart


def write_link(chart: Chart) -> str:
    notation = GENRES[chart.genre].notation
    body = notation.write_link(chart)
    # The slash keeps a final dot from being taken for a full stop.
    ending = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?{notation.link_name}/{chart.size.cols}/{chart.size.rows}/{body}{ending}"
