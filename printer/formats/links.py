"""puzz.link links, wherever they stand in a text. They are never fetched."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from printer.core.chart import Chart
from printer.core.errors import InputError, altered, fault
from printer.core.grid import Size
from printer.core.messages import Message
from printer.formats.pzprv3 import read_pzprv3
from printer.genres import GENRES, genre_named
from printer.genres.link_codecs import LinkBody
from printer.genres.notation import Row

_NAMES = "|".join(name for genre in GENRES.values() for name in {genre.name, genre.notation.link_name})
_LINK = re.compile(
    # A known name after a query mark or on its own, or any name in a pzpr address.
    rf"(?:(?:[?&]|(?<![\w/.-]))(?P<known>{_NAMES})(?=(?:_edit|_play)?/(?:v:|(?:[a-z]{{1,20}}/)?[0-9]+/))"
    r"|/p(?:\.html)?\?(?:[\w-]{1,40}=[^&\s]{0,200}&){0,9}(?P<other>[a-z][a-z0-9-]{0,40})(?![a-z0-9-]*=))"
    r"(?:_edit|_play)?(?P<variant>/v:[^/\s]*|/[a-z]{1,20}(?=/[0-9]))?"
    r"(?:/(?P<cols>[0-9]{1,9})/(?P<rows>[0-9]{1,9})/?(?P<body>[0-9a-z.+-]*)(?:/++(?!https?:)(?P<extra>\w[\w:=-]{0,40}))?)?"
)
_SAVED_BOARD = re.compile(r"(?i)[?&](?:amp;)?(pzprv3(?:\.\d+)?(?:/|%2f)(?:[^\s<>]*%20[^\s<>]*|.*))")
"""What "Duplicate the board" gives: a whole pzprv3 file in a link, its spaces escaped or not."""
_PENPA = re.compile(r"(?i)penpa-edit\S{0,40}[#?]|[#?]m=(?:edit|solve)&p=")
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
    return ("/" in line or "%" in line) and bool(_SAVED_BOARD.search(line) or _LINK.search(_plain(line)))


def count_penpa_links(text: str) -> int:
    return sum(bool(_PENPA.search(line)) for line in text.split("\n") if "penpa" in line or "&p=" in line)


def read_links(line: str) -> Iterator[Chart | InputError]:
    """Each link in a line. One that stands twice, as in `link <link>`, counts once."""
    seen = set()
    boards = [*_SAVED_BOARD.finditer(line)]
    for found in (*boards, *_LINK.finditer(_plain(_SAVED_BOARD.sub(" ", line) if boards else line))):
        try:
            chart = _read(found) if found.re is _LINK else _read_saved_board(found[1])
        except InputError as error:
            yield error
            continue
        if chart not in seen:
            seen.add(chart)
            yield chart


def _read_saved_board(text: str) -> Chart:
    # The file ends with a slash, so whatever follows the last one is the sentence that the link stands in.
    file = unquote(text)
    return read_pzprv3([Row("", re.sub(r"/[^/\w]*(?:&\w+=\S*)?$", "/", file))])


def _read(found: re.Match[str]) -> Chart:
    genre = genre_named(found["known"] or found["other"])
    if variant := found["variant"] or found["extra"]:
        raise fault("link_variant", variant=variant.lstrip("/"))
    if not found["cols"]:
        raise fault("link_no_grid")
    size = Size(int(found["rows"]), int(found["cols"])).checked()
    body = LinkBody(found["body"])
    try:
        chart = genre.notation.read_link(size, body)
    except InputError as error:
        with suppress(InputError):
            genre.notation.read_link(size, LinkBody(body.text + "."))
            error = altered(error, remedy=Message("lost_full_stop", advice=error.remedy))
        raise error from None
    if body.text[body.at :].strip(".-"):
        raise fault("link_runs_on", size=size)
    return chart


def play_address(chart: Chart) -> str:
    """What follows the web page's own address to open a chart on it."""
    return f"#play={write_link(chart).partition('?')[2]}"


def write_link(chart: Chart) -> str:
    notation = GENRES[chart.genre].notation
    body = notation.write_link(chart)
    # The slash keeps a final dot from being taken for a full stop.
    ending = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?{notation.link_name}/{chart.size.cols}/{chart.size.rows}/{body}{ending}"
