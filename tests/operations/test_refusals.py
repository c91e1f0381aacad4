"""A run that cannot work says so before the work, and names a remedy that does."""

import re
import shlex

import pytest

import printer
from tests.operations.test_keeping_books import no_generating
from tests.publishing.test_books import CHAPTER, build, write

HUGE_TYPE = printer.PrintOptions(type_size=36)


@pytest.mark.parametrize(
    "job",
    [
        lambda _: printer.pack("putteria", HUGE_TYPE, size=14, seed="s"),
        lambda _: printer.class_set("putteria", HUGE_TYPE, size=14, pupils=30),
        lambda folder: build(write(folder, "type_size = 36", CHAPTER.format("putteria", "14x14", 30))),
    ],
)
def test_a_grid_too_large_is_refused_before_generating(job, tmp_path, monkeypatch):
    no_generating(monkeypatch)
    with pytest.raises(printer.InputError, match="14x14 grid is too large"):
        job(tmp_path)


def test_a_book_too_long_is_refused_before_generating_with_a_count_that_fits(tmp_path, monkeypatch):
    no_generating(monkeypatch)
    with pytest.raises(printer.InputError, match="too long") as caught:
        build(write(tmp_path, 'vendor = "kdp"', CHAPTER.format("shakashaka", "12x12", 900)))
    fewer = int(re.search(r"by about (\d+)", caught.value.remedy)[1])
    assert fewer < 300
    with pytest.raises(TypeError, match="must be callable"):
        build(write(tmp_path, 'vendor = "kdp"', CHAPTER.format("shakashaka", "12x12", 900 - fewer)))


@pytest.mark.parametrize(
    "command",
    [
        "starter --type-size 48",
        "starter putteria --type-size 48",
        "guide shakashaka --type-size 48 --paper a5",
        "guide rukkuea --type-size 48 --paper a5",
        "daily --type-size 48 --booklet",
        "explain putteria-10x10-easy-01 --type-size 44",
        "class-set rukkuea --pupils 1 --size 7 --type-size 48 --paper a5",
        "pack putteria --size 10 --large-print --per-page 4",
    ],
)
@pytest.mark.slow(but=1)
def test_the_remedy_for_what_does_not_fit_works(command, run):
    (remedy,) = set(re.findall(r"Use (--\S+ \w+)", run(*shlex.split(command), "-o", "p.pdf", status=1).stderr))
    run(*shlex.split(f"{command} {remedy}"), "-o", "p.pdf")


def test_the_remedy_for_a_book_that_does_not_fit_works(tmp_path):
    chapter = CHAPTER.format("putteria", "10x10", 1) + "catalogue = true"
    with pytest.raises(printer.InputError, match="Set trim = ") as caught:
        build(write(tmp_path, "type_size = 36", chapter))
    build(write(tmp_path, f"type_size = 36\n{caught.value.remedy.removeprefix('Set ')}", chapter))


CHART = printer.Chart("shakashaka", ("1..", "#.."))
PUZZLE = printer.verify(CHART)
MISUSES = [
    (lambda: printer.generate("rukkuea", 5, "easy", 2.5, seed="s"), "a whole number"),
    (lambda: printer.generate("rukkuea", 5, "easy", "2", seed="s"), "a whole number"),
    (lambda: printer.generate("rukkuea", (5, 5), "easy", seed="s"), "'6x8'"),
    (lambda: printer.generate("rukkuea", 5, 1, seed="s"), "'easy'"),
    (lambda: printer.generate("rukkuea", 5, "easy", seed="s", jobs=1.5), "a whole number"),
    (lambda: printer.generate("rukkuea", 5, "easy", seed="s", executor=2), "Executor"),
    (lambda: printer.load(["rukkuea-4x4-easy-01"]), r"load\(\*sources\)"),
    (lambda: printer.load(None), "a path"),
    (lambda: printer.verify([CHART]), "one Chart"),
    (lambda: printer.judge(PUZZLE), r"\.chart"),
    (lambda: printer.judge(printer.Chart("shakashaka", "1../#..")), "a string for each row"),
    (lambda: printer.explain(CHART), r"verify\(\)"),
    (lambda: printer.export(CHART, "url"), r"verify\(\)"),
    (lambda: printer.print_puzzles(PUZZLE, "p.pdf"), r"\[puzzle\]"),
    (lambda: printer.print_puzzles([PUZZLE], None), "a path"),
    (lambda: printer.print_puzzles([PUZZLE], "p.pdf", {"paper": "a5"}), "PrintOptions"),
    (lambda: printer.print_guide("rukkuea", "p.pdf", printer.PrintOptions(type_size="20")), "a number"),
    (lambda: printer.starter(options=printer.PrintOptions(title=None)), "pass text"),
    (lambda: printer.build_book(["a.toml"]), "a path"),
    (lambda: printer.daily("2027-01-01"), r"datetime\.date"),
    (lambda: printer.class_set("rukkuea"), "either pupils"),
]


@pytest.mark.parametrize(("call", "remedy"), MISUSES)
def test_misuse_is_a_type_error_that_names_the_remedy(call, remedy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TypeError, match=remedy):
        call()
