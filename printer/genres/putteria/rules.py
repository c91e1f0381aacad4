"""The rules of Putteria, checked as a person would: chamber by chamber, then rune by rune."""

from collections.abc import Iterator

from printer.core.chart import Chart
from printer.core.grid import EAST, SOUTH, UNMARKED, Cell, Grid, by_cell
from printer.core.step import Clash
from printer.genres.putteria.chambers import GIVEN_RUNE, RUNE, STAR, chambers_of


def clashes(chart: Chart, marks: Grid) -> Iterator[Clash]:
    page, givens = by_cell(marks), by_cell(chart.givens)
    runes: dict[Cell, int] = {}
    for chamber in chambers_of(chart):
        here = [cell for cell in chamber if page[cell] == RUNE]
        runes |= dict.fromkeys(here, len(chamber))
        if len(here) > 1:
            yield Clash("two-runes", tuple(here))
        elif not here and not any(page[cell] == UNMARKED for cell in chamber):
            yield Clash("no-rune", tuple(chamber))
    for cell, given in givens.items():
        if given == STAR and cell in runes:
            yield Clash("on-star", (cell,))
        elif given == GIVEN_RUNE and cell not in runes:
            yield Clash("no-rune", (cell,))

    lines: dict[tuple[str, int, int], list[Cell]] = {}
    for cell, number in sorted(runes.items()):
        lines.setdefault(("row", cell.row, number), []).append(cell)
        lines.setdefault(("column", cell.col, number), []).append(cell)
        for other in (cell.toward(EAST), cell.toward(SOUTH)):
            if other in runes:
                yield Clash("touching", (cell, other))
    yield from (Clash("equal-in-line", tuple(cells)) for cells in lines.values() if len(cells) > 1)
