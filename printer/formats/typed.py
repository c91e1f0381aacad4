"""The project's own chart format: `key: value` lines, then rows that look like the grid."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from printer.core.chart import Chart
from printer.core.errors import InputError, fault, placed_at, suggest
from printer.core.grid import Grid, Size
from printer.core.text import tidy
from printer.genres import GENRES, find_genre, genre_named
from printer.genres.notation import Row, write_grid

VERSION = 1
_HEADER = re.compile(r"puzzle-printer\s+charts\s+([0-9]{1,6})$", re.IGNORECASE)
_KEY = re.compile(r"([^\W\d]\w*)\s*:(?!//)\s*(.*)")
_KEYS = ("genre", "id", "title", "author", "size", "answer")
_WORD, _LETTERS = re.compile(r"(?i)[^\W\d_xoqezc][^\W\d_]|[^\W\d_][^\W\d_xoqezc]"), re.compile(r"(?i)[^\W\d_xoqezc]")
"""Of other letters than those that stand for marks."""
_COMMENT = re.compile(r"//|#(?=.{0,200}? ).{0,200}?[^\W\d]{3}")


def announces(line: str) -> bool:
    """Whether only a chart file would have this line."""
    key = _KEY.match(line)
    return bool(_HEADER.match(line) or (key and key[1].lower() == "genre"))


def is_known_key(line: str) -> bool:
    key = _KEY.match(line)
    return key is not None and key[1].lower() in _KEYS


def is_comment(line: str) -> bool:
    """`//` starts a comment. So does `#` before words, which no row of a grid can be."""
    return _COMMENT.match(line) is not None


@dataclass
class _Draft:
    where: str
    keys: dict[str, Row]
    rows: list[Row] = field(default_factory=list)
    answer: list[Row] | None = None


def read_typed(lines: Iterable[Row]) -> Iterator[Chart | InputError]:
    genre = None
    for draft in _drafts(lines):
        if isinstance(draft, InputError):
            yield draft
            continue
        genre = draft.keys.get("genre", genre)
        try:
            yield _chart(draft, genre)
        except InputError as error:
            yield error.at(draft.where)


def _drafts(lines: Iterable[Row]) -> Iterator[_Draft | InputError]:
    draft = None
    for line in lines:
        if is_comment(line.text):
            continue
        if header := _HEADER.match(line.text):
            if int(header[1]) != VERSION:
                yield fault("chart_version", line.where, found=header[1], version=VERSION)
                return
            continue
        key, value = _key_and_value(line.text)
        if key and key not in _KEYS:
            yield fault("unknown_chart_key", line.where, key=key, remedy=suggest(key, _KEYS))
            continue
        if draft is None or (key not in ("", "answer") and (draft.rows or key in draft.keys)):
            if draft:
                yield draft
            draft = _Draft(line.where, {})
        if key == "answer":
            draft.answer = [Row(line.where, row) for row in value.split("/") if row.strip()]
        elif key:
            draft.keys[key] = Row(line.where, tidy(value))
        elif not _is_farewell(line, rows := draft.rows if draft.answer is None else draft.answer):
            rows.append(line)
    if draft:
        yield draft


def _is_farewell(line: Row, above: Sequence[Row]) -> bool:
    """Words that a blank line parts from a grid, as at the end of a letter."""
    if len(above) < 2 or not _WORD.search(line.text):
        return False
    before, last, own = (getattr(each.where, "line", 0) for each in (*above[-2:], line))
    # Chambers may be typed as letters, and then only its width or its capital tells a word from a row.
    is_like_a_row = (
        _LETTERS.search(above[-1].text) and len(line.text) == len(above[-1].text) and not line.text.istitle()
    )
    return last == before + 1 and own > last + 1 and not is_like_a_row


def _key_and_value(line: str) -> tuple[str, str]:
    """A genre's bare name stands for its key. A row of a grid has no key."""
    if found := _KEY.match(line):
        return found[1].lower(), found[2]
    return "genre" if find_genre(line[:40]) else "", line


def _chart(draft: _Draft, genre_line: Row | None) -> Chart:
    if genre_line is None:
        raise fault("typed_no_genre")
    if not draft.rows:
        raise fault("typed_no_grid")
    with placed_at(genre_line.where):
        notation = genre_named(genre_line.text).notation
    with placed_at(draft.keys.get("size", draft.rows[0]).where):
        size = Size.parse(draft.keys["size"].text) if "size" in draft.keys else _measure(draft.rows)
    chart = notation.read_typed(size, draft.rows)
    id, title, author = (draft.keys[key].text if key in draft.keys else "" for key in ("id", "title", "author"))
    marks = notation.read_marks(chart, draft.answer) if draft.answer else None
    return replace(chart, id=id, title=title, author=author, origin=draft.where, marks=marks)


def _measure(rows: Sequence[Row]) -> Size:
    """Most rows have the right length, so the commonest points at the ragged one."""
    lengths = Counter(len(row.tokens()) for row in rows[:100])
    return Size(len(rows), lengths.most_common(1)[0][0]).checked()


def write_typed(charts: Iterable[tuple[Chart, Grid | None]]) -> str:
    """Each chart, with its answer if one is given."""
    parts = [f"puzzle-printer charts {VERSION}"]
    for chart, answer in charts:
        keys = {
            "genre": chart.genre,
            "id": chart.id,
            "title": chart.title,
            "author": chart.author,
            "size": chart.size,
        }
        lines = [f"{key}: {' '.join(str(value).split())}" for key, value in keys.items() if value]
        lines += GENRES[chart.genre].notation.write_typed(chart)
        parts.append("\n".join(lines + (["answer:", *write_grid(answer)] if answer else [])))
    return "\n\n".join(parts) + "\n"
