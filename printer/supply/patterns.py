"""Pictures for a grid to keep: a shipped motif, a few letters and digits, or a setter's own file."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from printer.core.arguments import File
from printer.core.errors import fault
from printer.core.grid import Grid, Size
from printer.core.messages import Location
from printer.core.shipped import CHARTS
from printer.files.reader import Reader
from printer.solving.composer import KEPT

_FREE = "."
_LARGEST_FILE = 100_000
_LONGEST_WORD = 5
_WIDEST = 36
_MARGIN = 2
"""The least white that a triangle fits in."""


class Pattern(NamedTuple):
    rows: Grid
    size: Size
    """The grid that it gets if no size is asked for."""
    name: str
    """A motif's own, the letters as they are drawn, or the words of a file's name."""

    def centred(self, size: Size) -> Grid:
        rows, cols = len(self.rows), len(self.rows[0])
        if rows > size.rows or cols > size.cols:
            raise fault(
                "pattern_too_large",
                rows=rows,
                cols=cols,
                size=size,
                own_size=self.size,
                field="size",
                fix={"size": str(self.size)},
            )
        above, left = (size.rows - rows) // 2, (size.cols - cols) // 2
        padded = [""] * above + [_FREE * left + row for row in self.rows] + [""] * (size.rows - rows - above)
        return tuple(row.ljust(size.cols, _FREE) for row in padded)


@cache
def _shipped() -> dict[str, Grid]:
    blocks = (block.split() for block in (CHARTS / "patterns.txt").read_text(encoding="utf-8").split("\n\n"))
    return {name: tuple(rows) for name, *rows in blocks}


def motif_names() -> list[str]:
    return sorted(name for name in _shipped() if len(name) > 1)


def read_pattern(source: File, reader: Reader, folder: Path = Path()) -> Pattern:
    """Text with no dot or slash is a name, unless it names no motif and is a file in `folder`."""
    if not isinstance(source, str):
        return _from_file(source, reader)
    is_file = re.search(r"[./\\]", source) or (len(source) < 200 and (folder / source).is_file())
    if is_file and source.strip().lower() not in motif_names():
        return _from_file(folder / source, reader)
    return named_pattern(source)


def named_pattern(source: str) -> Pattern:
    """A motif, or a few letters and digits."""
    if (name := source.strip().lower()) in motif_names():
        return _with_margins(_shipped()[name], 1, name)
    if not (0 < len(name) <= _LONGEST_WORD and set(name) <= _shipped().keys()):
        raise fault("unknown_pattern", name=source, most=_LONGEST_WORD, motifs=motif_names(), field="pattern")
    word = tuple(map((_FREE * _MARGIN).join, zip(*map(_shipped().__getitem__, name))))
    if len(word[0]) > _WIDEST:
        raise fault("word_too_wide", name=source, field="pattern")
    return _with_margins(word, min(_MARGIN, (_WIDEST - len(word[0])) // 2), name.upper())


def _with_margins(picture: Grid, least_beside: int, name: str) -> Pattern:
    """No narrower than it is tall."""
    rows, cols = len(picture) + 2 * _MARGIN, len(picture[0])
    return Pattern(picture, Size(rows, cols + 2 * max(least_beside, (rows - cols) // 2)), name)


def _from_file(file: File, reader: Reader) -> Pattern:
    lines = enumerate(reader.text(file, _LARGEST_FILE, "pattern_form").split("\n"), 1)
    rows = {number: row for number, line in lines if (row := "".join(line.split()))}
    width = len(next(iter(rows.values()), ""))
    for number, row in rows.items():
        if stray := next((mark for mark in row if mark not in (KEPT, _FREE)), ""):
            raise fault("pattern_cell", Location(file, number), stray=stray)
        if len(row) != width:
            raise fault("pattern_row", Location(file, number), count=len(row), width=width)
    if KEPT not in "".join(rows.values()):
        raise fault("pattern_blank", str(file))
    return Pattern(tuple(rows.values()), Size(len(rows), width), re.sub("[-_]+", " ", Path(str(file)).stem))
