"""Telling formats apart by their content, and finding every chart in a text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from printer.core.chart import Chart
from printer.core.errors import InputError
from printer.core.grid import UNMARKED, Grid
from printer.formats import janko, pzprv3, typed
from printer.formats.links import has_link, read_links
from printer.genres import GENRES, find_genre
from printer.genres.notation import Row

MOST_CHARTS = 100_000
_MOST_FAULTS = 1000
_MOST_LINES = 3_000_000
_LONGEST_CHART = 2000

_SIGNS = re.compile(
    r"(?im)^[^\S\n]*(?:genre[^\S\n]*:|\[?begin\]?[^\S\n]*$|pzprv3|puzzle-printer[^\S\n]+charts)"
)

Found = Chart | InputError
_Reader = Callable[[Sequence[Row]], Iterator[Found]]


def find_charts(text: str, name: str, *, numbered: bool = True) -> list[Found]:
    """Every chart in the text, or the reason why it cannot be read, in order. Never empty."""
    try:
        _refuse_if_huge(text)
    except InputError as error:
        return [error.at(name)]
    found: list[Found] = []
    faults = 0
    for item in _read(text, name, numbered):
        found.append(item)
        faults += isinstance(item, InputError)
        if faults >= _MOST_FAULTS:
            return [*found, InputError("there are too many faults to go on", "Mend these first", name)]
    if found:
        return found
    if not text.strip():
        return [InputError("it is empty", "Put a link or a chart in it", name)]
    remedy = "Give puzz.link links, pzprv3 or janko text, or a grid below a line such as 'genre: shakashaka'"
    return [InputError("there is no puzzle in it", remedy, name)]


def _refuse_if_huge(text: str) -> None:
    """Counted before any parsing, so that the refusal is quick."""
    if len(text) < 1_000_000:
        return
    lower = text.lower()
    names = {name for genre in GENRES.values() for name in (genre.name, genre.notation.link_name)}
    links = sum(lower.count(f"{name}/") for name in names) - lower.count("](http")
    if max(links, *map(lower.count, ("genre:", "size:", "pzprv3", "begin"))) > MOST_CHARTS:
        raise InputError(f"it holds more than {MOST_CHARTS:,} charts", "Split it into smaller files")
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"it has more than {_MOST_LINES:,} lines", "Split it into smaller files")


def _lines(text: str, name: str, numbered: bool = True, containing: str = r"\S") -> Iterator[Row]:
    number, at = 1, 0
    for found in re.finditer(containing + r"[^\n]*", text):
        start = text.rfind("\n", 0, found.start()) + 1
        number += text.count("\n", at, start)
        at = start
        yield Row(f"{name}:{number}" if numbered else name, text[start : found.end()].strip())


def _read(text: str, name: str, numbered: bool) -> Iterator[Found]:
    """Cut the text where a format starts, so that pasted pieces of several formats all count."""
    first = next(_lines(text, name), Row("", "")).text[:40]
    if not (_SIGNS.search(text) or (find_genre(first) and "/" not in text.replace("//", ""))):
        for line in _lines(text, name, numbered, containing="[/%]"):
            yield from _links(line)
        return
    piece: list[Row] = []
    reader: _Reader = _typed_if_announced
    for line in _lines(text, name, numbered):
        starts = _reader_starting_at(line.text)
        is_link = (
            not starts and reader in (_typed_if_announced, typed.read_typed) and _is_bare_link(line.text)
        )
        if is_link or (starts and not (starts is reader is typed.read_typed)):
            if starts is typed.read_typed and reader is _typed_if_announced:
                # Keys such as `title:` may stand above the genre; other text there is a greeting.
                piece = [above for above in piece if typed.is_known_key(above.text)]
            else:
                yield from reader(piece)
                piece = []
            reader = starts or _typed_if_announced
        if is_link:
            yield from _links(line)
            continue
        piece.append(line)
        if reader is _janko and line.text.lower().strip("[]") == "end":
            yield from reader(piece)
            piece, reader = [], _typed_if_announced
    yield from reader(piece)


def _reader_starting_at(line: str) -> _Reader | None:
    if pzprv3.START.match(line):
        return _pzprv3
    if janko.START.match(line):
        return _janko
    return typed.read_typed if typed.announces(line) else None


def _is_bare_link(line: str) -> bool:
    return has_link(line) and not typed.is_comment(line) and not typed.is_known_key(line)


def _typed_if_announced(lines: Sequence[Row]) -> Iterator[Found]:
    """Lines outside any format: a typed chart if a genre's bare name heads them, else just words."""
    if len(lines) > 2 and find_genre(lines[0].text[:40]):
        yield from typed.read_typed(lines)


def _one(read: Callable[[Sequence[Row]], Chart], lines: Sequence[Row]) -> Iterator[Found]:
    try:
        yield replace(read(lines[:_LONGEST_CHART]), origin=lines[0].where)
    except InputError as error:
        yield error.at(lines[0].where)


def _janko(lines: Sequence[Row]) -> Iterator[Found]:
    return _one(janko.read_janko, lines)


def _pzprv3(lines: Sequence[Row]) -> Iterator[Found]:
    yield from _one(pzprv3.read_pzprv3, lines)
    for line in lines[1:]:
        if line.text.lower().startswith("http"):
            yield from _links(line)


def _links(line: Row) -> Iterator[Found]:
    for item in read_links(line.text):
        yield item.at(line.where) if isinstance(item, InputError) else replace(item, origin=line.where)


def find_marks(text: str, name: str, chart: Chart) -> Grid:
    """A half-done grid for this chart: bare rows, or a pzprv3 or chart file that carries marks."""
    if not _SIGNS.search(text):
        rows = [
            line for line in islice(_lines(text, name), _LONGEST_CHART) if not typed.is_comment(line.text)
        ]
        if len(rows) == 1:
            rows = [Row(rows[0].where, row) for row in rows[0].text.split("/")]
        try:
            return GENRES[chart.genre].notation.read_marks(chart, rows)
        except InputError as error:
            raise error.at(name) from None
    saved = find_charts(text, name)[0]
    if isinstance(saved, InputError):
        raise saved
    if saved != chart:
        raise InputError("these marks were saved from another puzzle", "Check both file names", name)
    if saved.marks is None:
        raise InputError(
            "this file has no marks", f"Put them below 'answer:', with {UNMARKED} for an open cell", name
        )
    return saved.marks
