"""A program written against a release keeps working. Never edit `release-N/`: add the next release beside it."""

import json
import shutil
from pathlib import Path

import pytest

import printer
from tests.promises import surface

RELEASE = Path(__file__).parent / "release-1"
RELEASED = json.loads((RELEASE / "interface.json").read_text("utf-8"))


def still_accepts(now, then):
    return now["flag"] == then["flag"] and now["many"] >= then["many"] and now["required"] <= then["required"]


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_command_takes_what_it_took(name):
    now, then = surface.commands()[name], RELEASED["commands"][name]
    assert len(now["arguments"]) >= len(then["arguments"])
    assert all(map(still_accepts, now["arguments"], then["arguments"]))
    assert [flag for flag, shape in then["options"].items() if not still_accepts(now["options"][flag], shape)] == []
    added = now["arguments"][len(then["arguments"]) :]
    added += [shape for flag, shape in now["options"].items() if flag not in then["options"]]
    assert not any(shape["required"] for shape in added)


@pytest.mark.parametrize("name", RELEASED["api"])
def test_a_public_name_keeps_its_parameters_and_attributes(name):
    now, then = surface.api()[name], RELEASED["api"][name]
    positional = [parameter for parameter in then["parameters"] if parameter["kind"] != "KEYWORD_ONLY"]
    assert now["parameters"][: len(positional)] == positional
    assert [parameter for parameter in then["parameters"] if parameter not in now["parameters"]] == []
    assert all(parameter["default"] for parameter in now["parameters"] if parameter not in then["parameters"])
    assert set(then["attributes"]) <= set(now["attributes"])


@pytest.mark.parametrize("name", RELEASED["runs"])
def test_a_run_keeps_its_status_its_files_and_its_json_fields(name, run, tmp_path):
    shutil.copy(RELEASE / "named-set.json", tmp_path)
    for file, text in surface.FILES.items():
        (tmp_path / file).write_text(text)
    if name == "preflight":
        run(*surface.RUNS["book"])
    then = RELEASED["runs"][name]
    records = run(*surface.RUNS[name], "--json", status=then["status"]).records
    assert set(then["fields"]) <= surface.json_fields(records)
    assert [file for file in then["files"] if not (tmp_path / file).is_file()] == []


@pytest.mark.parametrize(
    "options",
    [
        "--paper A5 --per-page 2 --no-rules --answers none",
        "--paper legal --per-page 4 --rules --answers back --hints --qr",
        "--paper a3 --type-size 48 --per-page 1 --jobs 1",
        "--paper tabloid --large-print --booklet --ink-saver --answers separate --title T",
    ],
)
def test_the_page_options_keep_their_values(options, run, tmp_path):
    run("print", surface.LINK, *options.split(), "--output", "p.pdf")
    assert (tmp_path / "p.pdf").read_bytes().startswith(b"%PDF")


def test_a_program_written_for_the_first_release(tmp_path):
    (chart,) = printer.load(surface.LINK)
    assert chart == printer.Chart("shakashaka", ("1..", "#..")) and tuple(chart.size) == (2, 3)
    puzzle = printer.verify(chart)
    assert (puzzle.answer, puzzle.grade, printer.judge(chart).status) == (("#QE", "#ZC"), "easy", "unique")
    assert {move.cell: move.mark for move in printer.explain(puzzle)}[1, 2] == "Q"
    assert printer.export(puzzle, "url") == f"{surface.LINK}\n".encode()
    starts = {"svg": b"<svg", "png": b"\x89PNG", "pzprv3": b"pzprv3", "chart": b"puzzle-printer charts 1"}
    assert all(printer.export(puzzle, to, answer=True).startswith(start) for to, start in starts.items())

    more = sorted(printer.generate("look-air", 5, "Easy", 2, seed=7), key=lambda each: each.difficulty)
    options = printer.PrintOptions(answers="separate", rules=False, layout=str(RELEASE / "v1-layout.toml"))
    printout = printer.print_puzzles(iter([puzzle, *more]), str(tmp_path / "p.pdf"), options)
    assert printout.files == {tmp_path / "p.pdf": 1, tmp_path / "p-answers.pdf": 1}
    assert [record["file"] for record in printout.records] == [str(tmp_path / "p.pdf")] * 3
    assert printout.notes == []
    assert printer.print_guide("putteria", tmp_path / "g.pdf").files[tmp_path / "g.pdf"] > 1

    with pytest.raises(printer.InputError) as caught:
        printer.load(tmp_path / "p.pdf")
    assert caught.value.where.startswith(str(tmp_path / "p.pdf")) and caught.value.cause and caught.value.remedy
