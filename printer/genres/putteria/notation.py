"""Putteria in links, pzprv3, janko text and the project's own charts."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

from printer.core.chart import Chart
from printer.core.errors import fault
from printer.core.grid import UNMARKED, Grid, Size, column_letter, patches
from printer.core.messages import Message
from printer.genres import link_codecs
from printer.genres.link_codecs import HEXADECIMAL, LinkBody
from printer.genres.notation import Notation, Odds, Row, padded, read_tokens, write_grid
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

_TYPED_CELL = re.compile(r"([a-z]{1,3}|[0-9]{1,4})(?:(\*)|=([0-9]{1,4}))?")

_Clue = str | int
"""EMPTY, STAR, or the number of a given rune."""


def _chart(size: Size, labels: Sequence[Hashable], clues: Sequence[_Clue], rows: Sequence[Row] = ()) -> Chart:
    chart = Chart(NAME, size.grid(clue if isinstance(clue, str) else GIVEN_RUNE for clue in clues), numbered(labels))
    _check_chambers(chart, rows)
    areas = areas_of(chart)
    for cell, clue in zip(size.cells, clues):
        if isinstance(clue, int) and clue != areas[cell]:
            raise fault(
                "rune_and_chamber", rows[cell.row - 1].where if rows else "", cell=cell, clue=clue, area=areas[cell]
            )
    return chart


def _check_chambers(chart: Chart, rows: Sequence[Row] = ()) -> None:
    for chamber in chambers_of(chart):
        if len(pieces := patches(chamber)) > 1:
            raise fault(
                "chamber_in_pieces",
                rows[pieces[1][0].row - 1].where if rows else "",
                cell=pieces[0][0],
                count=len(pieces),
                other=pieces[1][0],
            )


def _validate(chart: Chart) -> None:
    if len(chart.chambers) != chart.size.area or numbered(chart.chambers) != chart.chambers:
        raise fault("chambers_and_grid")
    _check_chambers(chart)


def _read_link(size: Size, body: LinkBody) -> Chart:
    regions = link_codecs.read_regions(size, body)
    named = {link_codecs.EMPTY: EMPTY, link_codecs.UNNUMBERED: STAR}
    return _chart(size, regions, [named.get(cell, cell) for cell in HEXADECIMAL.read(size, body)])


def _write_link(chart: Chart) -> str:
    areas, codes = areas_of(chart), {EMPTY: link_codecs.EMPTY, STAR: link_codecs.UNNUMBERED}
    cells = [codes.get(given, areas[cell]) for cell, given in zip(chart.size.cells, "".join(chart.givens))]
    return link_codecs.write_regions(chart.size, chart.chambers) + HEXADECIMAL.write(cells)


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
    tokens = read_tokens(chart.size, rows, _clue_reader(legend), Message("number_or", marks=" ".join(legend)))
    areas, marks = areas_of(chart), []
    for cell, given, token in zip(chart.size.cells, "".join(chart.givens), tokens):
        if isinstance(token, int) and token != areas[cell]:
            raise fault("marked_rune_and_chamber", rows[cell.row - 1].where, cell=cell, number=token, area=areas[cell])
        is_rune = isinstance(token, int) or token == RUNE or given == GIVEN_RUNE
        marks.append(RUNE if is_rune else EMPTY if given == STAR else str(token))
    return chart.size.grid(marks)


def _read_pzprv3(size: Size, rows: Sequence[Row]) -> Chart:
    height, width = size
    bit = {"0": "0", "1": "1"}.get
    borders = [
        read_tokens(Size(height, width - 1), rows[:height], bit, Message("one_of", marks="0 1")),
        read_tokens(Size(height - 1, width), rows[height : 2 * height - 1], bit, Message("one_of", marks="0 1")),
    ]
    clue_rows = rows[2 * height - 1 : 3 * height - 1]
    clues = read_tokens(size, clue_rows, _clue_reader({".": EMPTY, "-": STAR}), Message("number_or", marks=". -"))
    chart = _chart(size, link_codecs.regions_within(size, borders), clues, clue_rows)
    # Pencilled candidates, such as `.[1,2]`, are no marks.
    marks = [Row(row.where, re.sub(r"\[[^\]]*\]", "", row.text)) for row in padded(size, rows[3 * height - 1 :])]
    return replace(chart, marks=_read_marks(chart, marks, {".": UNMARKED, "+": EMPTY, "-": EMPTY}))


def _write_pzprv3(chart: Chart, answer: Grid | None) -> list[str]:
    (rows, cols), areas = chart.size, areas_of(chart)
    upright, level = link_codecs.borders_of(chart.size, chart.chambers)
    clues, marks = [], []
    for cell, given, mark in zip(chart.size.cells, "".join(chart.givens), "".join(answer or ()).ljust(rows * cols)):
        clues.append({EMPTY: ".", STAR: "-"}.get(given, str(areas[cell])))
        marks.append(str(areas[cell]) if mark == RUNE and given == EMPTY else ".")
    tables = [tokens[at : at + cols] for tokens in (clues, marks) for at in range(0, rows * cols, cols)]
    return write_grid([*Size(rows, cols - 1).grid(upright), *Size(rows - 1, cols).grid(level), *tables])


def _read_janko(size: Size, sections: Mapping[str, Sequence[Row]]) -> Chart:
    if not (areas := sections.get("areas")):
        raise fault("janko_no_areas")
    clues: Sequence[_Clue] = EMPTY * size.area
    if problem := sections.get("problem"):
        clues = read_tokens(
            size, problem, _clue_reader({"-": EMPTY, ".": EMPTY, "x": STAR}), Message("number_or", marks="- x")
        )
    chart = _chart(size, read_tokens(size, areas, str, ""), clues, areas)
    solution = sections.get("solution")
    return replace(chart, marks=_read_marks(chart, solution, dict.fromkeys("-.x", EMPTY))) if solution else chart


def _read_typed(size: Size, rows: Sequence[Row]) -> Chart:
    cells = read_tokens(size, rows, _TYPED_CELL.fullmatch, Message("putteria_cells"))
    clues: list[_Clue] = [STAR if cell[2] else int(cell[3]) if cell[3] else EMPTY for cell in cells]
    return _chart(size, [cell[1] for cell in cells], clues, rows)


def _write_typed(chart: Chart) -> list[str]:
    areas = areas_of(chart)
    tokens = [
        column_letter(chamber).lower() + {EMPTY: "", STAR: "*"}.get(given, f"={areas[cell]}")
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
    givens=EMPTY + STAR + GIVEN_RUNE,
    odds=Odds("F", (20, 1), {STAR: 15, GIVEN_RUNE: 1}, has_chambers=True),
    validate=_validate,
)
