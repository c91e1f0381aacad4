"""Pictures for a grid to keep: a shipped motif, a few letters and digits, or a setter's own file."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from printer.core.errors import InputError, quoted
from printer.core.grid import Grid, Size
from printer.files.reading import File, Reader
from printer.files.shipped import CHARTS
from printer.solving.composing import KEPT

_FREE = "."
_LARGEST_FILE = 100_000
_LONGEST_WORD = 5
_WIDEST = 36
_MARGIN = 2
"""The least white that a triangle fits in."""
_FORM = f"Write rows of one length, with {KEPT} for a black cell and {_FREE} for any other"


class Pattern(NamedTuple):
    rows: Grid
    size: Size
    """The grid that it gets if no size is asked for."""

    def centred(self, size: Size) -> Grid:
        rows, cols = len(self.rows), len(self.rows[0])
        if rows > size.rows or cols > size.cols:
            remedy = f"Leave out the size, or use {self.size} or more"
            raise InputError(f"the pattern is {rows}x{cols}, too large for a {size} grid", remedy)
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
    name = source.strip().lower()
    if name in motif_names():
        return _with_margins(_shipped()[name], 1)
    if re.search(r"[./\\]", source) or (len(name) < 200 and (folder / source).is_file()):
        return _from_file(folder / source, reader)
    if not (0 < len(name) <= _LONGEST_WORD and set(name) <= _shipped().keys()):
        remedy = f"Give up to {_LONGEST_WORD} of A to Z and 0 to 9, a file, or one of: {', '.join(motif_names())}"
        raise InputError(f"there is no pattern {quoted(source)}", remedy)
    word = tuple(map((_FREE * _MARGIN).join, zip(*map(_shipped().__getitem__, name))))
    if len(word[0]) > _WIDEST:
        raise InputError(f"{quoted(source)} is too wide for a grid", "Use fewer letters")
    return _with_margins(word, min(_MARGIN, (_WIDEST - len(word[0])) // 2))


def _with_margins(picture: Grid, least_beside: int) -> Pattern:
    """No narrower than it is tall."""
    rows, cols = len(picture) + 2 * _MARGIN, len(picture[0])
    return Pattern(picture, Size(rows, cols + 2 * max(least_beside, (rows - cols) // 2)))


def _from_file(file: File, reader: Reader) -> Pattern:
    lines = enumerate(reader.text(file, _LARGEST_FILE, _FORM).split("\n"), 1)
    rows = {number: row for number, line in lines if (row := "".join(line.split()))}
    width = len(next(iter(rows.values()), ""))
    for number, row in rows.items():
        if stray := next((mark for mark in row if mark not in (KEPT, _FREE)), ""):
            raise InputError(f"{quoted(stray)} is not a pattern's cell", _FORM, f"{file}:{number}")
        if len(row) != width:
            raise InputError(f"this row has {len(row)} cells, and the first has {width}", _FORM, f"{file}:{number}")
    if KEPT not in "".join(rows.values()):
        raise InputError("this pattern has no black cell", _FORM, str(file))
    return Pattern(tuple(rows.values()), Size(len(rows), width))
