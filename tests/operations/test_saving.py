"""A run writes all its files or none, and never over something else."""

import os
from pathlib import Path

import pytest

import printer

LINK = "https://puzz.link/p?shakashaka/3/2/b.h"
HELD = {
    "charts": b"genre: shakashaka\n1..\n#..\n",
    "notes": f"Lesson plan for Monday\n{LINK}\nBring pencils\n".encode(),
    "roster": b"Name\nAda\n",
    "lock": b'{\n "format": "puzzle-printer lock"}',
    "picture": b"\x89PNG\r\n",
    "pages": b"%PDF-1.7\n",
}
WRITERS = {
    "pages": ["print", LINK],
    "picture": ["export", LINK, "--to", "png"],
    "charts": ["generate", "rukkuea", "--size", "4"],
}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("held", HELD)
@pytest.mark.parametrize("written", WRITERS)
def test_a_file_is_replaced_only_by_its_own_kind(written, held, run, tmp_path):
    (tmp_path / "a.txt").write_bytes(HELD[held])
    done = run(*WRITERS[written], "-o", "a.txt", status=int(written != held))
    assert ((tmp_path / "a.txt").read_bytes() == HELD[held]) == ("it holds" in done.stderr) == (written != held)


def test_an_empty_file_may_be_replaced(run, tmp_path):
    (tmp_path / "a.txt").touch()
    run("print", LINK, "-o", "a.txt")
    assert (tmp_path / "a.txt").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("fault", [PermissionError(13, "Access is denied"), KeyboardInterrupt()])
@pytest.mark.parametrize("held", ["c.pdf", "c-key.pdf", "c-set.json"])
def test_a_file_that_a_viewer_holds_leaves_every_file_as_it_was(held, fault, tmp_path, monkeypatch):
    printer.class_set("rukkuea", pupils=1, size=4, seed="one").save(tmp_path / "c.pdf")
    before, real = contents(tmp_path), os.replace

    def replace(source, target):
        if held in (Path(source).name, Path(target).name):
            raise fault
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises((printer.InputError, KeyboardInterrupt), match=rf"{held}.*no file was changed.*Close|^$"):
        printer.class_set("rukkuea", pupils=1, size=4, seed="two").save(tmp_path / "c.pdf")
    assert contents(tmp_path) == before


def test_answers_left_from_an_earlier_run_are_pointed_out(run):
    run("pack", "rukkuea", "--answers", "separate", "-o", "p.pdf")
    assert "p-answers.pdf is from an earlier run" in run("pack", "putteria", "--answers", "none", "-o", "p.pdf").stderr


def test_an_operation_writes_nothing_until_it_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = printer.pack("rukkuea", printer.PrintOptions(answers="separate", title="Week 1"), count=2)
    assert (list(made.files), list(tmp_path.iterdir())) == (["week-1.pdf", "week-1-answers.pdf"], [])
    assert made.records[0]["answer_file"] == "week-1-answers.pdf"
    assert made.save("sub/x.pdf").records[0]["answer_file"] == str(Path("sub/x-answers.pdf"))
    assert (tmp_path / "sub/x.pdf").read_bytes() == made.files["week-1.pdf"]
    assert list(made.save().files) == [Path("out") / name for name in made.files]
