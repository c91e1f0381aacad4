"""Each phrase is read back, as a solver would read it, and must lead to the one thing that was meant."""

import re

import pytest

from printer.core.grid import by_cell
from printer.genres import GENRES
from printer.supply.catalogue import charts_on, shelves
from printer.teaching.landmarks import Landmarks
from printer.wording.sentences import Wording, languages

COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
STEPS = {"above": (-1, 0), "below": (1, 0), "to the left of": (0, -1), "to the right of": (0, 1)}


def cells_in(place, chart):
    (rows, cols), givens = chart.size, by_cell(chart.givens)
    if beside := re.fullmatch(r"(.*) the (\d)", place):
        return {at.toward(STEPS[beside[1]]) for at, given in givens.items() if given == beside[2]}
    for word, line in {"top": "row 1", "bottom": f"row {rows}", "left": "column 1", "right": f"column {cols}"}.items():
        place = place.replace(word, f"{line},")
    row, col = (re.search(rf"{name} (\d+)", place) for name in ("row", "column"))
    return {at for at in givens if (not row or at.row == int(row[1])) and (not col or at.col == int(col[1]))}


def things_called(phrase, chart):
    found = re.fullmatch(r"the (?:only )?(?:(\d)|(?:(\w+)-cell )?(chamber)|cell) ?(.*)", " ".join(phrase.split()))
    number, size, chamber, place = found.groups()
    where = cells_in(place, chart)
    if not chamber:
        return [{at} for at in where if not number or by_cell(chart.givens)[at] == number]
    numbered = list(zip(chart.size.cells, chart.chambers))
    chambers = [{at for at, own in numbered if own == each} for each in set(chart.chambers)]
    wanted = size and (int(size) if size.isdigit() else COUNTS.index(size))
    return [cells for cells in chambers if cells & where and wanted in (None, len(cells))]


@pytest.mark.parametrize("genre", GENRES)
def test_a_phrase_leads_to_one_thing(genre):
    say = Wording().about(genre)
    for chart in (chart for shelf in shelves(genre) for chart in charts_on(shelf)[:2]):
        marks = Landmarks(say, chart)
        for cell in chart.size.cells:
            assert cells_in(" ".join(marks.place(cell).split()), chart) == {cell}
            assert things_called(marks.spot(cell), chart) == [{cell}]
            (thing,) = things_called(marks.thing(cell), chart)
            assert cell in thing


@pytest.mark.parametrize("language", languages())
def test_no_language_gives_two_cells_one_name(language):
    for genre in GENRES:
        chart = charts_on(shelves(genre)[-1])[0]
        marks = Landmarks(Wording(language=language).about(genre), chart)
        assert len({*map(marks.spot, chart.size.cells)}) == chart.size.area
