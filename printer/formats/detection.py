"""Telling formats apart by their content, and finding every chart in a text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from printer.core.chart import Chart
from printer.core.errors import InputError, OtherGenre, fault, placed_at
from printer.core.grid import LARGEST_SIDE, UNMARKED, Grid
from printer.core.messages import Location
from printer.formats import janko, pzprv3, typed
from printer.formats.links import count_penpa_links, has_link, read_links
from printer.genres import GENRES, find_genre
from printer.genres.notation import Row

MOST_CHARTS = 100_000
_MOST_FAULTS = 1000
_MOST_LINES = 3_000_000
_LONGEST_CHART = 2000
_LONGEST_STRETCH = 20_000
_LARGE_TEXT = 1_000_000

# Starting at a line break, not at ^, lets the search skip from line to line.
_SIGNS = re.compile(r"(?i)\n[^\S\n]*+(?:genre[^\S\n]*:|\[?begin\]?[^\S\n]*\n|pzprv3|puzzle-printer[^\S\n]+charts)")
_CODE_FENCE = re.compile(r"```\w*")
_PZPRV3_DETAIL = re.compile(r'(?:"\w+"|info|history)\s*:')
_MAY_NAME = re.compile(r"\w{4}[ -]+\w")
_PROSE = re.compile(r"[^\W\d]{4}\S*\s|\s[^\W\d]{4}")

Found = Chart | InputError
_Reader = Callable[[Sequence[Row]], Iterator[Found]]
Lookup = Callable[[str], Iterator[Found]]
"""Finds the charts that a line names with no link."""


def find_charts(text: str, name: str, *, numbered: bool = True, lookup: Lookup | None = None) -> list[Found]:
    """Every chart in the text, or the reason why it cannot be read, in order. Never empty."""
    found: list[Found] = []
    faults = 0
    try:
        _refuse_if_huge(text)
        for item in _read(text, name, numbered, lookup):
            found.append(item)
            faults += isinstance(item, InputError) and not isinstance(item, OtherGenre)
            if len(found) > MOST_CHARTS:
                raise _too_many()
            if faults >= _MOST_FAULTS:
                return [*found, fault("too_many_faults", name)]
    except InputError as error:
        return [error.at(name)]
    return found or [_no_puzzle(text).at(name)]


def holds_charts(text: str) -> bool:
    """Charts alone: somebody's notes, with a link among them, are not a file of charts."""
    lines = [line for line in text.splitlines()[:100] if line.strip() and not line.startswith("#")]
    only_links = all("?" in line and len(line.split()) == 1 for line in lines)
    return _has_signs(text) or (only_links and any(isinstance(item, Chart) for item in find_charts(text, "")))


def _no_puzzle(text: str) -> InputError:
    if not text.strip():
        return fault("no_text")
    if count_penpa_links(text[:_LARGE_TEXT]):
        return fault("penpa")
    return fault("no_puzzle_found")


def _refuse_if_huge(text: str) -> None:
    """Counted before any parsing, so that the refusal is quick."""
    if len(text) < _LARGE_TEXT:
        return
    letters = _squeezed(text)
    spellings = {_squeezed(name) for genre in GENRES.values() for name in (genre.name, *genre.other_names)}
    names = [name for name in spellings if name in letters]
    if not names:
        raise _no_puzzle(text)
    links = sum(letters.count(name + slash) for name in names for slash in (b"/", b"%2f"))
    starts = map(letters.count, (b"genre:", b"size:", b"pzprv3", b"begin\n", b"[begin]"))
    if max(links - letters.count(b"](http"), *starts) > MOST_CHARTS:
        raise _too_many()
    if letters.count(b"\n") > _MOST_LINES:
        raise fault("too_many_lines", most=_MOST_LINES)


def _too_many() -> InputError:
    return fault("too_many_charts", most=MOST_CHARTS)


def _squeezed(text: str) -> bytes:
    return text.encode(errors="replace").lower().translate(None, b" _-")


def _has_signs(text: str) -> bool:
    return _SIGNS.search(f"\n{text}\n") is not None


def _lines(text: str, name: str, numbered: bool = True, containing: str = r"\S") -> Iterator[Row]:
    number, at = 1, 0
    for found in re.finditer(containing + r"[^\n]*", text):
        start = text.rfind("\n", 0, found.start()) + 1
        number += text.count("\n", at, start)
        at = start
        line = text[start : found.end()].strip()
        if not _CODE_FENCE.fullmatch(line):
            yield Row(Location(name, number if numbered else 0), line)


def _read(text: str, name: str, numbered: bool, lookup: Lookup | None) -> Iterator[Found]:
    """Cut the text where a format starts, so that pasted pieces of several formats all count."""
    first = next(_lines(text, name), Row("", "")).text[:40]
    if not (_has_signs(text) or find_genre(first)):
        for line in _lines(text, name, numbered, containing=r"\S" if lookup and len(text) < _LARGE_TEXT else "[/%]"):
            yield from _links(line) if has_link(line.text) or not lookup else _placed(lookup(line.text), line)
        return
    piece: list[Row] = []
    reader: _Reader = _typed_if_announced
    for line in _within_reason(_lines(text, name, numbered)):
        starts = _reader_starting_at(line.text)
        is_free = not starts and reader is not _janko
        is_link = is_free and has_link(line.text) and not _is_credit(line.text)
        # No row of a grid has a long word beside a gap or a hyphen.
        may_name = is_free and not is_link and _MAY_NAME.search(line.text) and not _is_credit(line.text)
        named = [*_placed(lookup(line.text), line)] if lookup and may_name else []
        is_link = is_link or bool(named)
        if is_link or (starts and not (starts is reader is typed.read_typed)):
            if starts is typed.read_typed and reader is _typed_if_announced:
                # Keys such as `title:` may stand above the genre; other text there is a greeting.
                piece = [above for above in piece if typed.is_known_key(above.text)]
            else:
                yield from reader(piece)
                piece = []
            reader = starts or _typed_if_announced
        if is_link:
            yield from named or _links(line)
            continue
        piece.append(line)
        if reader is _janko and line.text.lower().strip("[]") == "end":
            yield from reader(piece)
            piece, reader = [], _typed_if_announced
    yield from reader(piece)


def _within_reason(lines: Iterator[Row]) -> Iterator[Row]:
    """Give up early on an endless grid. A key, a link or a genre's name shows that a new chart has begun."""
    stretch, start = 0, ""
    for line in lines:
        if not stretch or ":" in line.text or "/" in line.text or _names_genre(line.text):
            stretch, start = 0, line.where
        stretch += 1
        if stretch > _LONGEST_STRETCH:
            raise fault("endless_chart", start, lines=_LONGEST_STRETCH, most=LARGEST_SIDE)
        yield line


def _names_genre(line: str) -> bool:
    return find_genre(line[:40].lower().removeprefix("puzzle")) is not None


def _reader_starting_at(line: str) -> _Reader | None:
    if pzprv3.START.match(line):
        return _pzprv3
    if janko.START.match(line):
        return _janko
    return typed.read_typed if typed.announces(line) else None


def _is_credit(line: str) -> bool:
    """A link in a comment, a title or a saved file's details is a credit, not another puzzle."""
    return bool(typed.is_comment(line) or typed.is_known_key(line) or _PZPRV3_DETAIL.match(line))


def _typed_if_announced(lines: Sequence[Row]) -> Iterator[Found]:
    """Lines outside any format: a typed chart if a genre's bare name heads them, else just words."""
    if len(lines) < 3 or not find_genre(lines[0].text[:40]):
        return
    below = lines[1].text[:200]
    if typed.is_known_key(below) or typed.is_comment(below) or not _PROSE.search(below):
        yield from typed.read_typed(lines)


def _one(read: Callable[[Sequence[Row]], Chart], lines: Sequence[Row]) -> Iterator[Found]:
    try:
        yield replace(read(lines), origin=lines[0].where)
    except InputError as error:
        yield error.at(lines[0].where)


def _janko(lines: Sequence[Row]) -> Iterator[Found]:
    return _one(janko.read_janko, lines)


def _pzprv3(lines: Sequence[Row]) -> Iterator[Found]:
    return _one(pzprv3.read_pzprv3, lines)


def _links(line: Row) -> Iterator[Found]:
    return _placed(read_links(line.text), line)


def _placed(found: Iterator[Found], line: Row) -> Iterator[Found]:
    for item in found:
        yield item.at(line.where) if isinstance(item, InputError) else replace(item, origin=line.where)


def find_marks(text: str, name: str, chart: Chart) -> Grid:
    """A half-done grid for this chart: bare rows, or a pzprv3 or chart file that carries marks."""
    if not (_has_signs(text) or has_link(text[:_LARGE_TEXT])):
        rows = [
            line
            for line in islice(_lines(text, name), _LONGEST_CHART)
            if not typed.is_comment(line.text) and line.text.lower() not in ("answer:", "marks:")
        ]
        if not rows:
            raise fault("marks_empty", name, unmarked=UNMARKED)
        if len(rows) == 1:
            parts = rows[0].text.split("/", _LONGEST_CHART)
            rows = [Row(rows[0].where, part) for part in parts if part.strip()]
        with placed_at(name):
            return GENRES[chart.genre].notation.read_marks(chart, rows)
    found = find_charts(text, name)
    saved = next((each for each in found if each == chart), found[0])
    if isinstance(saved, InputError):
        raise saved
    if saved != chart:
        raise fault("marks_of_other_puzzle", name)
    if saved.marks is None:
        raise fault("marks_missing", name, unmarked=UNMARKED)
    return saved.marks
