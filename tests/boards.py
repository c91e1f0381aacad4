"""Charts for tests, and brute force: a witness that knows only the rule checker."""

from printer.core.chart import Chart
from printer.core.grid import Size, patches
from printer.genres import GENRES


def shakashaka(text):
    return Chart("shakashaka", tuple(text.split("/")))


def random_chart(genre, chance):
    size = Size(*chance.choice([(2, 3), (3, 3), (3, 4), (4, 3), (2, 5)] + [(4, 4)] * (genre != "shakashaka")))
    if genre == "shakashaka":
        size = chance.choice([size, size, Size(4, 4)])
        return Chart(genre, size.grid(chance.choices(".#012", [14, 2, 1, 1, 1], k=size.area)))
    if genre == "rukkuea":
        return Chart(genre, size.grid(chance.choices(".?01234", [24, 1, 1, 3, 2, 2, 0.3], k=size.area)))
    colour = {cell: chance.randrange(3) for cell in size.cells}
    chambers = patches(size.cells, lambda a, b: colour[a] == colour[b] or (a.row + b.row + a.col + b.col) % 5 == 0)
    label = {cell: number for number, chamber in enumerate(chambers) for cell in chamber}
    givens = size.grid(chance.choices(".xo", [30, 2, 1], k=size.area))
    return Chart(genre, givens, tuple(label[cell] for cell in size.cells))


def all_answers(chart):
    """Try every mark in every cell, turning back only when the checker names a clash."""
    genre, givens = GENRES[chart.genre], "".join(chart.givens)
    choices = {
        "shakashaka": lambda given: ".QEZC" if given == "." else "#",
        "rukkuea": lambda given: ".#",
        "putteria": lambda given: {".": ".*", "x": ".", "o": "*"}[given],
    }[chart.genre]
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
