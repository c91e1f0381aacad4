"""Every refutation names what it rests on, and what it names is true."""

import re
from collections import Counter
from itertools import product

import pytest

import printer
from printer.core.chart import MEDIUM
from printer.core.grid import Cell, by_cell, with_marks
from printer.genres import GENRES
from printer.genres.verdicts import blank_marks, genre_of, steps_of
from printer.solving.lookahead import assume, open_guesses
from printer.supply.catalogue import charts_on, shelves

ENDINGS = {
    "shakashaka": {"too-many", "too-few", "dead-end", "bend", "sharp-point"},
    "rukkuea": {"too-many", "too-few", "no-square", "in-sight"},
    "putteria": {"no-rune", "two-runes", "touching", "equal-in-line"},
}


def hard_ones(genre, each):
    return [printer.verify(c) for shelf in shelves(genre, grade="hard")[:3] for c in charts_on(shelf)[-each:]]


@pytest.mark.parametrize("genre", GENRES)
def test_every_mark_that_a_sweep_rules_out_has_an_objection(genre):
    """The sweep works on bits, and the objections cell by cell, so each is a witness to the other."""
    rules = Counter()
    for puzzle in hard_ones(genre, 1):
        logic = genre_of(puzzle).logic(puzzle.chart)
        for guess in open_guesses(start := logic.options(logic.start))[::2]:
            before = assume(start, guess)
            for _ in range(3):
                narrowed, broken = logic.sweep(before)
                if broken:
                    break
                for mark, had, has in zip(logic.alphabet, before, narrowed):
                    rules.update(logic.objection(before, cell, mark).rule for cell in logic.board.cells(had ^ has))
                before = narrowed
    assert len(rules) >= 3
    assert rules.keys() <= ENDINGS[genre]


@pytest.mark.parametrize("genre", GENRES)
def test_a_refutation_accounts_for_every_link_and_ends_at_named_cells(genre):
    seen = 0
    for puzzle in hard_ones(genre, 4):
        logic = genre_of(puzzle).logic(puzzle.chart)
        for step, record in zip(steps_of(puzzle), printer.explain(puzzle)):
            for attempt in step.attempts if step.is_trial else ():
                seen += 1
                assert attempt.clash.rule in ENDINGS[genre]
                for (cell, mark), technique in zip(attempt.chain, attempt.techniques, strict=True):
                    lost = "".join(each.marks for each in attempt.eliminations if each.cell == cell)
                    assert technique or set(lost + mark) == set(dict(attempt.premises).get(cell, logic.alphabet))
                order = [
                    f"r{row}c{col}" for row, col in (*(e.cell for e in attempt.eliminations), attempt.clash.cells[0])
                ]
                assert re.search(".*".join(order), record.sentence)
    assert seen


def test_each_square_over_a_cell_has_a_fault_that_is_named():
    told = 0
    for puzzle in hard_ones("rukkuea", 12):
        marks, givens, rows = blank_marks(puzzle), by_cell(puzzle.chart.givens), puzzle.chart.size.rows
        for step in steps_of(puzzle):
            shown = by_cell(marks)
            for side, top, left in product(range(1, rows + 1), repeat=3) if step.technique == "no-square" else ():
                square = {cell for cell in shown if 0 <= cell.row - top < side and 0 <= cell.col - left < side}
                if step.cell in square and len(square) == side * side:
                    fence = {other for cell in square for other in cell.neighbours() if other in shown} - square
                    misfit = next(each for each in step.misfits if each.side == side or each.or_larger)
                    faults = [(cell, fault.rule) for fault in misfit.faults for cell in fault.cells]
                    assert any(holds(*fault, square, fence, shown, givens) for fault in faults)
                    told += 1
            marks = with_marks(marks, [(step.cell, step.mark)] if step.mark else [])
    assert told > 100


def test_a_misfit_names_its_dots_together_and_no_far_one():
    logic = GENRES["rukkuea"].logic(printer.Chart("rukkuea", ("." * 64,) * 64))
    page = with_marks(
        ("?" * 64,) * 64, {Cell(30, 31): "#", Cell(29, 30): ".", Cell(31, 30): ".", Cell(5, 5): "."}.items()
    )
    misfits = logic.step_for(logic.read(page), MEDIUM, Cell(30, 30), ".").misfits
    assert [(each.side, each.or_larger, [(f.rule, f.cells) for f in each.faults]) for each in misfits] == [
        (1, False, [("touches", ((30, 31),))]),
        (2, True, [("covers", ((29, 30), (31, 30)))]),
    ]


def holds(cell, rule, square, fence, shown, givens):
    if rule == "miscounts":
        cross = {cell, *cell.neighbours()} & shown.keys()
        return not len(cross & square) <= int(givens[cell]) <= len(cross - fence)
    if rule == "sees":
        return shown[cell] == "#" and cell not in square
    return (cell in square and shown[cell] == ".") if rule == "covers" else (cell in fence and shown[cell] == "#")


@pytest.mark.wide
def test_few_steps_of_published_shakashaka_are_nameless(published):
    charts = (printer.load(each["url"])[0] for each in published["shakashaka"])
    said = Counter(s.technique for chart in charts if chart.size.area <= 100 for s in steps_of(printer.verify(chart)))
    assert said["trial"] + said["cases"] <= 0.05 * said.total()
