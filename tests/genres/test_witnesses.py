"""The checker, the encoding and the techniques, held against brute force and against published answers."""

import random
from collections import Counter

import pytest

import printer
from printer.core.chart import EASY, EXPERT, HARD, MEDIUM, Chart
from printer.core.grid import by_cell
from printer.genres import GENRES
from printer.genres.verdicts import judge, steps_of
from printer.solving.deduction import deduce, settle, settle_each
from printer.solving.explanation import explain
from printer.solving.lookahead import assume, follow, open_guesses, refuted
from printer.solving.proof import search
from printer.supply.catalogue import charts_on, shelves
from tests.boards import all_answers, fixture, random_chart, shakashaka

every_genre = pytest.mark.parametrize("genre", GENRES)


def encoded_answers(chart):
    from pysat.solvers import Minisat22

    formula = GENRES[chart.genre].encode(chart)
    if not all(formula.clauses):
        return set()
    found = set()
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        for model in solver.enum_models() if chart.genre == "shakashaka" else ():
            cells = list(formula.defaults)
            for variable, position, mark in formula.choices:
                cells[position] = mark if variable in model else cells[position]
            found.add(chart.size.grid(cells))
        while chart.genre != "shakashaka" and solver.solve():
            true = set(solver.get_model())
            marks = {position: mark for variable, position, mark in formula.choices if variable in true}
            found.add(chart.size.grid(marks.get(at, ".") for at in range(chart.size.area)))
            solver.add_clause([-v if v in true else v for v, _, _ in formula.choices])
    return found


@every_genre
@pytest.mark.slow(but=1)
def test_all_witnesses_agree_with_brute_force(genre):
    chance, statuses = random.Random(genre), Counter()
    for _ in range(150):
        chart = random_chart(genre, chance)
        answers = all_answers(chart)
        assert encoded_answers(chart) == set(answers), chart
        status = ("unsolvable", "unique", "ambiguous")[min(2, len(answers))]
        assert judge(chart).status == judge(chart, always_sat=False).status == status, chart
        statuses[status] += 1
        pages = [by_cell(answer) for answer in answers]
        for step in explain(GENRES[genre].logic(chart)) if answers else ():
            shown = {page[step.cell] for page in pages}
            assert shown == {step.mark} if step.mark else step.rules_out not in shown, (chart, step)
    assert min(statuses[status] for status in ("unsolvable", "unique", "ambiguous")) >= 3


@every_genre
def test_steps_hold_in_every_answer_of_a_loosened_puzzle(genre):
    """Larger boards than brute force can take: each step's opposite must be unsatisfiable."""
    chance, ambiguous = random.Random(1), 0
    for puzzle in printer.generate(genre, 6, "medium", 6, seed="loose"):
        blank = fixture(genre)["loosened"]
        cells = [
            blank if given != "." and chance.random() < (0.25 if genre == "rukkuea" else 0.6) else given
            for given in "".join(puzzle.chart.givens)
        ]
        chart = Chart(genre, puzzle.chart.size.grid(cells), puzzle.chart.chambers)
        pages = [by_cell(answer) for answer in encoded_answers(chart)]
        ambiguous += len(pages) > 1
        for step in explain(GENRES[genre].logic(chart)):
            shown = {page[step.cell] for page in pages}
            assert shown == {step.mark} if step.mark else step.rules_out not in shown, (chart, step)
    assert ambiguous


@pytest.mark.parametrize(
    "text", ["##QE##/#Q..E#/Q.QE.E/Z.ZC.C/#Z..C#/##ZC##", "##QE##/#Q..E#/Q.##.E/Z.##.C/#Z..C#/##ZC##"]
)
def test_a_ring_is_no_answer(text):
    chart, marks = shakashaka(text.translate(str.maketrans("QEZC", "...."))), tuple(text.split("/"))
    assert [clash.rule for clash in GENRES["shakashaka"].clashes(chart, marks)] == ["not-rectangle"]
    assert encoded_answers(chart)
    assert marks not in encoded_answers(chart)


def test_placing_every_triangle_of_one_answer_is_no_proof():
    chart = shakashaka("1..1#../#..1#..")
    assert len(all_answers(chart)) == 2
    verdict = judge(chart, always_sat=False)
    assert verdict.status == "ambiguous"
    assert verdict.differences == ((1, 6), (1, 7), (2, 6), (2, 7))


@every_genre
def test_published_puzzles_are_unique_with_their_answers(genre, published):
    for record in published[genre]:
        (chart,) = printer.load(record["url"])
        assert list(printer.verify(chart).answer) == record["answer"], record["id"]


@every_genre
@pytest.mark.wide
def test_published_puzzles_are_explained_to_the_end(genre, published):
    for record in (record for record in published[genre] if record["rows"] * record["cols"] <= 100):
        puzzle = printer.verify(*printer.load(record["url"]))
        logic, answer = GENRES[genre].logic(puzzle.chart), by_cell(puzzle.answer)
        moves = printer.explain(puzzle)
        assert all(
            answer[move.cell] == move.mark if move.mark else answer[move.cell] != move.rules_out for move in moves
        )
        assert sum(bool(move.mark) for move in moves) == logic.unmarked(logic.start).bit_count(), record["id"]


@every_genre
def test_the_quick_pass_and_the_named_steps_make_the_same_moves(genre):
    """A level is asked only when the easier ones have run dry, so that is where each is compared."""
    compared = Counter()
    for chart in printer.load(*(f"{genre}-6x6-{grade}-0{n}" for grade in ("medium", "hard") for n in range(1, 6))):
        logic = GENRES[genre].logic(chart)
        page = logic.start
        for step in steps_of(printer.verify(chart)):
            for level in (EASY, MEDIUM, HARD):
                marks = named = settle(logic, page, level - 1).marks
                for other in logic.steps(marks, level):
                    named = logic.place(named, other.cell, other.mark)
                assert named == logic.advance(marks, level)
                compared[level] += named != marks
            page = logic.place(page, step.cell, step.mark) if step.mark else page
    assert min(compared[level] for level in (EASY, MEDIUM, *[HARD] * (genre == "putteria"))) >= 10


@pytest.mark.parametrize("genre", ["shakashaka", "rukkuea"])
def test_trials_made_together_match_trials_made_singly(genre):
    (puzzle,) = printer.generate(genre, "6x8", "hard", seed="lanes")
    logic = GENRES[genre].logic(puzzle.chart)
    options = logic.options(deduce(logic, MEDIUM).marks)
    singly = {guess: follow(logic, assume(options, guess), 9)[1] for guess in open_guesses(options)}
    assert refuted(logic, options, 9) == {guess: sweeps for guess, sweeps in singly.items() if sweeps} != {}


def test_an_unsound_technique_cannot_pass_an_ambiguous_chart(monkeypatch):
    chart = shakashaka("1..1#../#..1#..")
    logic = GENRES["shakashaka"].logic(chart)
    one_answer = logic.read(search(GENRES["shakashaka"].encode(chart)).answers[0])
    monkeypatch.setattr(type(logic), "advance", lambda self, marks, level: one_answer)
    assert not logic.unmarked(deduce(logic, EXPERT).marks)
    assert printer.judge(chart).status == "ambiguous"


def test_a_spent_budget_is_undecided(monkeypatch):
    monkeypatch.setattr("printer.genres.rukkuea.encoding._CLAUSE_BUDGET", 10)
    assert printer.judge(*printer.load("rukkuea-6x6-hard-01")).status == "undecided"


@pytest.mark.parametrize(
    "chart",
    [
        shakashaka("5./.."),
        shakashaka("../."),
        Chart("sudoku", ("..", "..")),
        Chart("putteria", ("..", ".."), (0, 1, 1, 0)),
    ],
)
def test_a_chart_built_by_a_program_is_validated(chart):
    assert printer.judge(chart).status == "invalid"


def test_only_verify_makes_a_puzzle(tmp_path):
    chart = shakashaka("../..")
    with pytest.raises(TypeError):
        printer.Puzzle((chart, ("..", ".."), 0, 0))
    with pytest.raises(TypeError):
        printer.print_puzzles([chart], tmp_path / "never.pdf")


@pytest.mark.parametrize(("marks", "status"), [("#EQ/#ZC", "invalid"), ("#QE/#ZC", "unique"), ("#E?/#??", "unique")])
def test_a_finished_answer_in_a_file_is_checked_but_notes_are_not(marks, status):
    chart = Chart("shakashaka", ("1..#.", "#..##"), marks=tuple(map(str.__add__, marks.split("/"), ("#?", "##"))))
    assert printer.judge(chart).status == status


def test_charts_graded_side_by_side_get_what_each_gets_alone():
    chance = random.Random(1)
    charts = [chart for shelf in shelves("shakashaka", None, None, daily=False) for chart in charts_on(shelf)[:8]]
    charts += sorted((random_chart("shakashaka", chance) for _ in range(200)), key=lambda chart: chart.size)
    logics = [GENRES["shakashaka"].logic(chart) for chart in charts]
    alone = [settle(logic, logic.start, MEDIUM) for logic in logics]
    assert list(settle_each(logics)) == alone
    assert {deduction.level for deduction in alone} == {EASY, MEDIUM}
