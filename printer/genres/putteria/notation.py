"""Putteria in links, pzprv3, janko text and the project's own charts."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from printer.core.chart import Chart
from printer.core.errors import InputError
from printer.core.grid import UNMARKED, Cell, Grid, Size, patches
from printer.genres.notation import (
    BASE_36,
    LinkBody,
    Notation,
    Row,
    check_givens,
    gap_tokens,
    padded,
    read_tokens,
    write_grid,
)
from printer.genres.putteria.chambers import (
    EMPTY,
    GIVEN_RUNE,
    NAME,
    RUNE,
    STAR,
    areas_of,
    chambers_of,
    numbered,
)

_GAP_LETTERS = BASE_36[16:]
_TYPED_CELL = re.compile(r"([a-z]{1,3}|[0-9]{1,4})(?:(\*)|=([0-9]{1,4}))?")

_Clue = str | int
"""EMPTY, STAR, or the number of a given rune."""


def _chart(size: Size, labels: Sequence[Hashable], clues: Sequence[_Clue], rows: Sequence[Row] = ()) -> Chart:
    chart = Chart(NAME, size.grid(clue if isinstance(clue, str) else GIVEN_RUNE for clue in clues), numbered(labels))
    _check_chambers(chart, rows)
    areas = areas_of(chart)
    for cell, clue in zip(size.cells, clues):
        if isinstance(clue, int) and clue != areas[cell]:
            cause = f"the rune at {cell} is a {clue}, but its chamber has {areas[cell]} cells"
            raise InputError(cause, "Mend the number or the borders", rows[cell.row - 1].where if rows else "")
    return chart


def _check_chambers(chart: Chart, rows: Sequence[Row] = ()) -> None:
    for chamber in chambers_of(chart):
        if len(pieces := patches(chamber)) > 1:
            raise InputError(
                f"the chamber at {pieces[0][0]} is in {len(pieces)} pieces; another starts at {pieces[1][0]}",
                "Join them, or give each piece a name of its own",
                rows[pieces[1][0].row - 1].where if rows else "",
            )


def _validate(chart: Chart) -> None:
    check_givens(chart, EMPTY + STAR + GIVEN_RUNE)
    if len(chart.chambers) != chart.size.area or numbered(chart.chambers) != chart.chambers:
        raise InputError("the chambers do not match the grid", "Give each cell one, numbered from 0 as they appear")
    _check_chambers(chart)


def _neighbour_pairs(size: Size) -> tuple[list[tuple[Cell, Cell]], list[tuple[Cell, Cell]]]:
    """Left-right pairs, then up-down pairs, in the order in which borders are stored."""
    return (
        [(cell, Cell(cell.row, cell.col + 1)) for cell in size.cells if cell.col < size.cols],
        [(cell, Cell(cell.row + 1, cell.col)) for cell in size.cells if cell.row < size.rows],
    )


def _labels_within(size: Size, borders: Sequence[Sequence[str]]) -> list[int]:
    walls = {
        pair for pairs, bits in zip(_neighbour_pairs(size), borders) for pair, bit in zip(pairs, bits) if bit == "1"
    }
    chambers = patches(size.cells, lambda a, b: (a, b) not in walls and (b, a) not in walls)
    label = {cell: number for number, chamber in enumerate(chambers) for cell in chamber}
    return [label[cell] for cell in size.cells]


def _borders(chart: Chart) -> list[str]:
    label = dict(zip(chart.size.cells, chart.chambers))
    return ["".join("01"[label[a] != label[b]] for a, b in pairs) for pairs in _neighbour_pairs(chart.size)]


def _read_link(size: Size, body: LinkBody) -> Chart:
    def number(digits: int, base: int) -> int:
        text = body.take(digits)
        if any(digit not in BASE_36[:base] for digit in text):
            raise InputError(f"{text!r} has no meaning at that place in a Putteria link", "Copy the link again")
        return int(text, base)

    borders = ["".join(f"{number(1, 32):05b}" for _ in range(0, len(pairs), 5)) for pairs in _neighbour_pairs(size)]
    clues: list[_Clue] = []
    while len(clues) < size.area:
        token = body.take()
        if token in _GAP_LETTERS:
            clues += EMPTY * (_GAP_LETTERS.index(token) + 1)
        elif token in "-+":
            clues.append(number(2 if token == "-" else 3, 16))
        elif token == ".":
            clues.append(STAR)
        else:
            body.at -= 1
            clues.append(number(1, 16))
    return _chart(size, _labels_within(size, borders), clues[: size.area])


def _write_link(chart: Chart) -> str:
    areas = areas_of(chart)

    def token(found: re.Match[str]) -> str:
        if found[0] == GIVEN_RUNE:
            area = areas[chart.size.cells[found.start()]]
            return f"{area:x}" if area < 16 else f"-{area:02x}" if area < 256 else f"+{area:03x}"
        return "." if found[0] == STAR else gap_tokens(len(found[0]), _GAP_LETTERS)

    borders = (
        BASE_36[int(bits[at : at + 5].ljust(5, "0"), 2)] for bits in _borders(chart) for at in range(0, len(bits), 5)
    )
    return "".join(borders) + re.sub(r"\.+|.", token, "".join(chart.givens))


def _clue_reader(legend: Mapping[str, str]) -> Callable[[str], _Clue | None]:
    return lambda token: int(token) if re.fullmatch("[0-9]{1,4}", token) else legend.get(token)


def _read_marks(chart: Chart, rows: Sequence[Row], legend: Mapping[str, str] | None = None) -> Grid:
    legend = legend or {
        "*": RUNE,
        "o": RUNE,
        ".": EMPTY,
        "x": EMPTY,
        "+": EMPTY,
        "?": UNMARKED,
        "_": UNMARKED,
    }
    tokens = read_tokens(chart.size, rows, _clue_reader(legend), "a rune's number, or one of: " + " ".join(legend))
    areas, marks = areas_of(chart), []
    for cell, given, token in zip(chart.size.cells, "".join(chart.givens), tokens):
        if isinstance(token, int) and token != areas[cell]:
            cause = f"the rune at {cell} is written as {token}, but its chamber has {areas[cell]} cells"
            raise InputError(cause, "A rune's number is its chamber's area", rows[cell.row - 1].where)
        is_rune = isinstance(token, int) or token == RUNE or given == GIVEN_RUNE
        marks.append(RUNE if is_rune else EMPTY if given == STAR else str(token))
    return chart.size.grid(marks)


def _read_pzprv3(size: Size, rows: Sequence[Row]) -> Chart:
    height, width = size
    bit = {"0": "0", "1": "1"}.get
    borders = [
        read_tokens(Size(height, width - 1), rows[:height], bit, "0 or 1"),
        read_tokens(Size(height - 1, width), rows[height : 2 * height - 1], bit, "0 or 1"),
    ]
    clue_rows = rows[2 * height - 1 : 3 * height - 1]
    clues = read_tokens(size, clue_rows, _clue_reader({".": EMPTY, "-": STAR}), ". or - or a number")
    chart = _chart(size, _labels_within(size, borders), clues, clue_rows)
    # Pencilled candidates, such as `.[1,2]`, are no marks.
    marks = [Row(row.where, re.sub(r"\[[^\]]*\]", "", row.text)) for row in padded(size, rows[3 * height - 1 :])]
    return replace(chart, marks=_read_marks(chart, marks, {".": UNMARKED, "+": EMPTY, "-": EMPTY}))


def _write_pzprv3(chart: Chart, answer: Grid | None) -> list[str]:
    (rows, cols), areas = chart.size, areas_of(chart)
    upright, level = _borders(chart)
    clues, marks = [], []
    for cell, given, mark in zip(chart.size.cells, "".join(chart.givens), "".join(answer or ()).ljust(rows * cols)):
        clues.append({EMPTY: ".", STAR: "-"}.get(given, str(areas[cell])))
        marks.append(str(areas[cell]) if mark == RUNE and given == EMPTY else ".")
    tables = [tokens[at : at + cols] for tokens in (clues, marks) for at in range(0, rows * cols, cols)]
    return write_grid([*Size(rows, cols - 1).grid(upright), *Size(rows - 1, cols).grid(level), *tables])


def _read_janko(size: Size, sections: Mapping[str, Sequence[Row]]) -> Chart:
    if not (areas := sections.get("areas")):
        raise InputError("a Putteria needs an 'areas' section", "Copy the whole text, from 'begin' to 'end'")
    clues: Sequence[_Clue] = EMPTY * size.area
    if problem := sections.get("problem"):
        clues = read_tokens(size, problem, _clue_reader({"-": EMPTY, ".": EMPTY, "x": STAR}), "- or x or a number")
    chart = _chart(size, read_tokens(size, areas, str, ""), clues, areas)
    solution = sections.get("solution")
    return replace(chart, marks=_read_marks(chart, solution, dict.fromkeys("-.x", EMPTY))) if solution else chart


def _read_typed(size: Size, rows: Sequence[Row]) -> Chart:
    expected = "a chamber's letter, such as a; a* for a star in it; or a=3 for a given rune"
    cells = read_tokens(size, rows, _TYPED_CELL.fullmatch, expected)
    clues: list[_Clue] = [STAR if cell[2] else int(cell[3]) if cell[3] else EMPTY for cell in cells]
    return _chart(size, [cell[1] for cell in cells], clues, rows)


def _letters(number: int) -> str:
    return (_letters(number // 26 - 1) if number >= 26 else "") + ascii_lowercase[number % 26]


def _write_typed(chart: Chart) -> list[str]:
    areas = areas_of(chart)
    tokens = [
        _letters(chamber) + {EMPTY: "", STAR: "*"}.get(given, f"={areas[cell]}")
        for cell, chamber, given in zip(chart.size.cells, chart.chambers, "".join(chart.givens))
    ]
    width, cols = max(map(len, tokens)), chart.size.cols
    return [
        " ".join(token.ljust(width) for token in tokens[at : at + cols]).rstrip() for at in range(0, len(tokens), cols)
    ]


NOTATION = Notation(
    link_name="putteria",
    read_link=_read_link,
    write_link=_write_link,
    read_pzprv3=_read_pzprv3,
    write_pzprv3=_write_pzprv3,
    read_janko=_read_janko,
    read_typed=_read_typed,
    write_typed=_write_typed,
    read_marks=_read_marks,
    validate=_validate,
)
