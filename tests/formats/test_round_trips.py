"""What each format writes, it reads back."""

import random
from dataclasses import replace

import pytest

from printer.core.chart import Chart
from printer.core.grid import Size, patches
from printer.files.tables import Table
from printer.formats.detection import find_charts
from printer.formats.links import write_link
from printer.formats.pzprv3 import write_pzprv3
from printer.formats.stored_charts import store_chart, stored_charts
from printer.formats.typed import write_typed
from printer.genres.putteria.chambers import numbered

GIVENS = {"shakashaka": "#01234", "rukkuea": "?012345", "putteria": "xo"}
WRITERS = {"link": write_link, "pzprv3": write_pzprv3, "chart": lambda chart: write_typed([(chart, None)])}


def random_chart(genre, size, density):
    dice = random.Random(f"{genre} {size} {density}")
    givens = size.grid(dice.choice(GIVENS[genre]) if dice.random() < density else "." for _ in size.cells)
    if genre != "putteria":
        return Chart(genre, givens)
    colour = {cell: dice.random() < density for cell in size.cells}
    chambers = patches(size.cells, lambda a, b: colour[a] == colour[b])
    label = {cell: n for n, chamber in enumerate(chambers) for cell in chamber}
    return Chart(genre, givens, numbered(label[cell] for cell in size.cells))


@pytest.mark.parametrize("size", ["2x2", "2x64", "64x2", "5x9", "20x21"])
@pytest.mark.parametrize("genre", GIVENS)
@pytest.mark.parametrize("form", WRITERS)
def test_a_chart_survives(form, genre, size):
    for density in (0, 0.05, 0.4, 1):
        chart = random_chart(genre, Size.parse(size), density)
        assert find_charts(WRITERS[form](chart), "f") == [chart]


@pytest.mark.parametrize(
    ("link", "chart"),
    [
        ("shakashaka/3/2/b.h", Chart("shakashaka", ("1..", "#.."))),
        ("shakashaka/3/2/74h./", Chart("shakashaka", ("2.4", "..#"))),
        ("lookair/3/2/1a.b5", Chart("rukkuea", ("1.?", "..5"))),
        ("putteria/3/2/k02h.h", Chart("putteria", ("o..", "x.."), (0, 1, 1, 0, 1, 1))),
    ],
)
def test_links_put_columns_first(link, chart):
    assert find_charts(link, "f") == [chart]


@pytest.mark.parametrize(("size", "number"), [("3x5", "f"), ("4x4", "-10"), ("16x16", "+100")])
def test_a_given_rune_is_written_in_hex(size, number):
    size = Size.parse(size)
    chart = Chart("putteria", size.grid("o".ljust(size.area, ".")), (0,) * size.area)
    assert f"00{number}" in write_link(chart)
    assert find_charts(write_link(chart), "f") == [chart]


def test_a_final_dot_is_guarded_by_a_slash():
    assert write_link(Chart("rukkuea", ("..", ".?"))) == "https://puzz.link/p?lookair/2/2/c./"


@pytest.mark.parametrize(
    ("chart", "answer", "from_pzprv3"),
    [
        (Chart("shakashaka", ("1..", "#..")), ("#QE", "#ZC"), ("#QE", "#ZC")),
        (Chart("rukkuea", ("1.?", "..0")), ("#..", "..."), ("#..", "...")),
        (Chart("putteria", ("o..", "x.."), (0, 1, 1, 0, 1, 1)), ("*..", "..*"), ("*??", ".?*")),
    ],
)
def test_answers_travel_with_their_charts(chart, answer, from_pzprv3):
    assert find_charts(write_typed([(chart, answer)]), "f")[0].marks == answer
    assert find_charts(write_pzprv3(chart, answer), "f")[0].marks == from_pzprv3


def test_names_survive_in_chart_files_and_stored_files():
    names = {"id": "mine-1", "title": "Νίκος: <b>{{ x }}", "author": "Zoë // Иван"}
    charts = [replace(random_chart(genre, Size(4, 6), 0.3), **names) for genre in GIVENS]
    typed = find_charts(write_typed((chart, None) for chart in charts), "f")
    stored = stored_charts(Table({"charts": [store_chart(chart) for chart in charts]}, "f"))
    assert typed == stored == charts
    assert {(chart.id, chart.title, chart.author) for chart in typed + stored} == {tuple(names.values())}
