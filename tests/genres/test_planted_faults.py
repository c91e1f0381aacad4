"""Spoil one witness at a time. The other two must stop the run."""

import signal
import subprocess
import sys
from dataclasses import replace

import pytest

import printer
from printer.genres import GENRES
from printer.solving import explanation
from printer.solving.idea_order import Teacher

every_genre = pytest.mark.parametrize("genre", GENRES)
every_grade = pytest.mark.parametrize("grade", ["easy", "hard"])

FLIP_CROSS_MET = """
from printer.genres.rukkuea.logic import RukkueaLogic as L
real = L.findings
L.findings = lambda *a: (f._replace(mark="#") if f.technique == "cross-met" else f for f in real(*a))
"""


def chart_of(genre, grade):
    return printer.load(f"{genre}-{'5x5' if grade == 'easy' else '6x6'}-{grade}-01")[0]


def stops():
    return pytest.raises(AssertionError, match="the solvers disagree")


def spoil_encoding(monkeypatch, genre, change):
    real = GENRES[genre].encode

    def encode(chart):
        change(formula := real(chart))
        return formula

    monkeypatch.setitem(vars(GENRES[genre]), "encode", encode)


@pytest.mark.parametrize("command", ["verify", "explain", "print", "check"])
def test_a_flipped_technique_stops_every_command(command, tmp_path):
    script = FLIP_CROSS_MET + "import printer.cli; printer.cli.main()"
    arguments = [sys.executable, "-c", script, command, "rukkuea-6x6-medium-01"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert done.stderr.startswith("Error: rukkuea-6x6-medium-01: the solvers disagree")


@every_genre
def test_one_wrong_mark_is_caught_even_if_deduction_then_stalls(genre, monkeypatch):
    chart = chart_of(genre, "easy")
    logic, first = GENRES[genre].logic(chart), printer.explain(printer.verify(chart))[0]
    cell = chart.size.cells[(first.cell[0] - 1) * chart.size.cols + first.cell[1] - 1]
    wrong = logic.place(logic.start, cell, logic.alphabet.replace(first.mark, "")[0])
    monkeypatch.setattr(type(logic), "advance", lambda self, marks, level: wrong)
    with stops():
        printer.judge(chart)


@every_genre
@every_grade
def test_an_encoding_that_forbids_the_answer_is_caught(genre, grade, monkeypatch):
    chart = chart_of(genre, grade)
    answer = "".join(printer.verify(chart).answer)

    def forbid(formula):
        formula.clauses.append([-next(v for v, at, mark in formula.choices if answer[at] == mark)])

    spoil_encoding(monkeypatch, genre, forbid)
    with stops():
        printer.judge(chart)


@every_genre
def test_an_encoding_that_forgets_rules_is_caught(genre, monkeypatch):
    spoil_encoding(monkeypatch, genre, lambda formula: formula.clauses.__delitem__(slice(20, None)))
    with stops():
        printer.judge(chart_of(genre, "easy"))


@every_genre
def test_a_checker_that_refuses_the_answer_is_caught(genre, monkeypatch):
    monkeypatch.setitem(vars(GENRES[genre]), "clashes", lambda chart, marks: iter(["a clash"]))
    with stops():
        printer.judge(chart_of(genre, "easy"))


@every_genre
@pytest.mark.parametrize("fault", ["a wrong mark", "the right mark ruled out", "the right mark refuted"])
def test_no_step_that_contradicts_the_answer_gets_out(genre, fault, monkeypatch):
    puzzle, real = printer.verify(chart_of(genre, "hard")), explanation.explain
    trial = next(step for step in real(GENRES["rukkuea"].logic(chart_of("rukkuea", "hard"))) if step.attempts)

    def spoilt(logic, *arguments, **more):
        step = next(real(logic, *arguments, **more))
        yield {
            "a wrong mark": replace(step, mark=logic.alphabet.replace(step.mark, "")[0]),
            "the right mark ruled out": replace(step, mark=None, rules_out=step.mark),
            "the right mark refuted": replace(
                step, attempts=(replace(trial.attempts[0], cell=step.cell, mark=step.mark),)
            ),
        }[fault]

    monkeypatch.setattr(explanation, "explain", spoilt)
    for way_out in (
        lambda: printer.explain(puzzle),
        lambda: printer.check(puzzle),
        lambda: printer.walkthrough(puzzle),
    ):
        with stops():
            way_out()


@every_genre
def test_no_idea_that_contradicts_the_answer_gets_out(genre, monkeypatch, tmp_path):
    puzzle, real = printer.verify(chart_of(genre, "hard")), Teacher.next_reason

    def spoilt(teacher, *arguments):
        reason = real(teacher, *arguments)
        cell, mark = reason.marks[0]
        return reason._replace(marks=((cell, teacher.tutor.logic.alphabet.replace(mark, "")[0]),))

    monkeypatch.setattr(Teacher, "next_reason", spoilt)
    for way_out in (
        lambda: printer.ideas(puzzle),
        lambda: printer.check(puzzle),
        lambda: printer.walkthrough(puzzle),
        lambda: printer.print_puzzles([puzzle], tmp_path / "p.pdf", printer.PrintOptions(hints=True)),
    ):
        with stops():
            way_out()


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals")
def test_ctrl_c_inside_the_sat_solver_is_an_interrupt():
    """The signal comes from a timer, once the solver is deep in a pigeonhole problem that it can never finish."""
    script = """
import os, subprocess, printer.cli, printer.solving.proof as proof
from printer.genres import GENRES
def encode(chart):
    formula = proof.Formula(chart.size, [])
    holes = [[formula.variable() for _ in range(14)] for _ in range(15)]
    formula.clauses += holes + [(-a[h], -b[h]) for h in range(14) for a in holes for b in holes if a < b]
    __import__("pysat.solvers")
    subprocess.Popen(["sh", "-c", f"sleep 0.5; kill -INT {os.getpid()}"])
    return formula
proof.CONFLICT_BUDGET = 10**9
vars(GENRES["rukkuea"])["encode"] = encode
printer.cli.main()
"""
    done = subprocess.run(
        [sys.executable, "-c", script, "verify", "rukkuea-4x4-easy-01"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stderr.strip()) == (130, "Error: interrupted. No file was left half written.")
