"""Putteria as clauses: one variable for each cell that could hold a rune."""

from collections import Counter, defaultdict

from printer.core.chart import Chart
from printer.genres.putteria.chambers import EMPTY, GIVEN_RUNE, RUNE, STAR
from printer.solving.proof import Formula


def encode(chart: Chart) -> Formula:
    cols = chart.size.cols
    formula = Formula(chart.size, [EMPTY] * chart.size.area)
    areas = Counter(chart.chambers)
    in_chamber: dict[int, list[int]] = {chamber: [] for chamber in areas}
    in_line: dict[tuple[bool, int, int], list[int]] = defaultdict(list)
    runes: dict[int, int] = {}
    for at, (given, chamber) in enumerate(zip("".join(chart.givens), chart.chambers)):
        if given == STAR:
            continue
        rune = runes[at] = formula.choice(at, RUNE)
        row, col = divmod(at, cols)
        in_chamber[chamber].append(rune)
        in_line[False, row, areas[chamber]].append(rune)
        in_line[True, col, areas[chamber]].append(rune)
        if given == GIVEN_RUNE:
            formula.clauses.append((rune,))
        earlier = (at - cols, at - 1) if col else (at - cols,)
        formula.clauses += [(-rune, -runes[other]) for other in earlier if other in runes]
    formula.clauses += in_chamber.values()
    for group in (*in_chamber.values(), *in_line.values()):
        formula.at_most_one(group)
    return formula
