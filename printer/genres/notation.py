"""What every genre's notation is built from: its record, and tables of tokens."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from printer.core.chart import Chart
from printer.core.errors import fault
from printer.core.grid import LARGEST_SIDE, Grid, Size
from printer.core.messages import Message
from printer.genres.link_codecs import LinkBody

T = TypeVar("T")

_BETWEEN_CELLS = re.compile(r"[\s,;|]+")
_LONGEST_ROW = 5000
_LOOK_ALIKES = str.maketrans("–—−·×", "---.x")


class Row(NamedTuple):
    where: str
    text: str

    def tokens(self, cols: int = 0) -> list[str]:
        """The row's cells. With no gaps in it, each character is one, unless just one cell is expected."""
        if len(self.text) > _LONGEST_ROW:
            raise fault("row_too_long", self.where, most=LARGEST_SIDE)
        # Word processors turn three dots into an ellipsis, and a hyphen into a dash.
        text = unicodedata.normalize("NFKC", self.text).lower().translate(_LOOK_ALIKES)
        tokens = [token for token in _BETWEEN_CELLS.split(text) if token]
        return list(tokens[0]) if len(tokens) == 1 and cols != 1 else tokens


class Odds(NamedTuple):
    """What a genre's charts are usually like, which makes their codes short. Printed codes depend on every figure."""

    letter: str
    """Starts its codes."""
    plain_to_given: tuple[int, int]
    givens: Mapping[str, int]
    has_chambers: bool = False


class Notation(NamedTuple):
    """How one genre is written in each format. Readers raise `InputError`."""

    link_name: str
    read_link: Callable[[Size, LinkBody], Chart]
    write_link: Callable[[Chart], str]
    read_pzprv3: Callable[[Size, Sequence[Row]], Chart]
    write_pzprv3: Callable[[Chart, Grid | None], list[str]]
    read_janko: Callable[[Size, Mapping[str, Sequence[Row]]], Chart]
    read_typed: Callable[[Size, Sequence[Row]], Chart]
    write_typed: Callable[[Chart], list[str]]
    read_marks: Callable[[Chart, Sequence[Row]], Grid]
    givens: str
    """Each character that a cell may show."""
    odds: Odds
    validate: Callable[[Chart], None] = lambda chart: None
    """For charts that a program built, which no reader has seen."""


def read_tokens(size: Size, rows: Sequence[Row], read: Callable[[str], T | None], expected: str) -> list[T]:
    """Every cell of a table, in reading order. `read` gives None for a token that it does not know."""
    if len(rows) != size.rows:
        where = rows[min(size.rows, len(rows) - 1)].where if rows else ""
        raise fault("row_count", where, count=len(rows), rows=size.rows)
    cells = []
    for number, row in enumerate(rows, 1):
        tokens = row.tokens(size.cols)
        if len(tokens) != size.cols:
            raise fault("cell_count", row.where, number=number, count=len(tokens), cols=size.cols)
        for col, token in enumerate(tokens, 1):
            if (cell := read(token)) is None:
                raise fault("bad_cell", row.where, token=token, number=number, col=col, expected=expected)
            cells.append(cell)
    return cells


def read_grid(size: Size, rows: Sequence[Row], legend: Mapping[str, str], expected: str = "") -> Grid:
    return size.grid(read_tokens(size, rows, legend.get, expected or Message("one_of", marks=" ".join(legend))))


def padded(size: Size, rows: Sequence[Row]) -> list[Row]:
    """A pzprv3 answer grid, which may stop early or be missing, filled out with blank rows."""
    if len(rows) > size.rows and re.fullmatch(r"[0-9.+#-]++(?:\s++[0-9.+#-]++){1,99}", rows[size.rows].text):
        raise fault("too_many_rows", rows[size.rows].where, size=size)
    return [*rows, *[Row("", ". " * size.cols)] * size.rows][: size.rows]


def write_grid(rows: Iterable[Iterable[str]], legend: Mapping[str, str] | None = None) -> list[str]:
    return [" ".join((legend or {}).get(cell, cell) for cell in row) for row in rows]


def same(characters: str) -> dict[str, str]:
    """A legend in which each character, in either case, means itself."""
    return {character.lower(): character for character in characters}
