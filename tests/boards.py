"""Charts for tests, and brute force: a witness that knows only the rule checker."""

import tomllib
from functools import cache
from pathlib import Path

from printer.core.chart import Chart
from printer.core.grid import Size, patches
from printer.formats.detection import find_charts
from printer.genres import GENRES

FIXTURES = Path(__file__).parent / "genres" / "fixtures"


@cache
def fixture(genre):
    return tomllib.loads((FIXTURES / f"{genre}.toml").read_text("utf-8"))


def typed(genre, text):
    (chart,) = find_charts(f"genre: {genre}\n" + text.replace("/", "\n"), "fixture")
    return chart


def shakashaka(text):
    return Chart("shakashaka", tuple(text.split("/")))


def random_chart(genre, chance):
    size, givens = Size(*chance.choice([(2, 3), (3, 3), (3, 4), (4, 3), (2, 5), (4, 4)])), fixture(genre)["givens"]
    grid = size.grid(chance.choices(list(givens), list(givens.values()), k=size.area))
    if not fixture(genre).get("chambers"):
        return Chart(genre, grid)
    colour = {cell: chance.randrange(3) for cell in size.cells}
    chambers = patches(size.cells, lambda a, b: colour[a] == colour[b] or (a.row + b.row + a.col + b.col) % 5 == 0)
    label = {cell: number for number, chamber in enumerate(chambers) for cell in chamber}
    return Chart(genre, grid, tuple(label[cell] for cell in size.cells))


def all_answers(chart):
    """Try every mark in every cell, turning back only when the checker names a clash."""
    genre, givens, marks = GENRES[chart.genre], "".join(chart.givens), fixture(chart.genre)["marks"]

    def choices(given):
        return marks.get(given) or marks["other"]

    cells = [options if len(options := choices(given)) == 1 else "?" for given in givens]

    def sharp(at):
        """A white side against the frame or black can never be mended; seeing it early saves time."""
        cols, mark = chart.size.cols, cells[at]
        above, left = cells[at - cols] if at >= cols else "#", cells[at - 1] if at % cols else "#"
        return (
            (mark in "ZC" and above in "#ZC")
            or (mark in "EC" and left in "#EC")
            or (mark in "#QE" and above in "QE")
            or (mark in "#QZ" and left in "QZ")
            or (mark in "QZ" and at % cols == cols - 1)
            or (mark in "QE" and at + cols >= len(cells))
        )

    def fill(at):
        if at == len(cells):
            yield chart.size.grid(cells)
            return
        before = cells[at]
        for mark in choices(givens[at]):
            cells[at] = mark
            if chart.genre == "shakashaka" and sharp(at):
                continue
            if not any(genre.clashes(chart, chart.size.grid(cells))):
                yield from fill(at + 1)
        cells[at] = before

    return list(fill(0))


def blocks_in(holder):
    """Every block of a document, in reading order."""
    for block in holder.blocks:
        yield block
        yield from blocks_in(block) if hasattr(block, "blocks") else ()
