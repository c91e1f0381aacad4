"""Sheets that were handed out can always be marked."""

import json

import pytest

import printer
from tests.paper import page_texts

SMALL = ("class-set", "rukkuea", "--size", "5", "--count", "2", "--json")


def sheets(records):
    return [(record["sheet"], record["name"], record["url"]) for record in records]


@pytest.mark.parametrize("answers", ["separate", "none"])
def test_a_second_set_of_one_title_keeps_the_first(answers, run, tmp_path):
    command = (*SMALL, "--pupils", "2", "--title", "Class 5B")
    first = run(*command).records
    before = [(tmp_path / f"out/class-5b{end}").read_bytes() for end in (".pdf", "-key.pdf", "-set.json")]
    second = run(*command, "--answers", answers)
    kept = [f"class-5b-{first[0]['sheet'][:2]}{end}" for end in (".pdf", "-key.pdf", "-set.json")]
    assert [(tmp_path / "out" / name).read_bytes() for name in kept] == before
    assert all(name in second.stderr for name in kept)
    assert second.records[0]["sheet"] in (tmp_path / "out/class-5b-set.json").read_text()
    assert (tmp_path / "out/class-5b-key.pdf").exists() == (answers == "separate")


def test_the_same_set_again_is_not_kept_twice(run, tmp_path):
    runs = [run(*SMALL, "--pupils", "2", "--seed", "s", "-o", "c.pdf", *more) for more in ((), ("--hints",))]
    assert sheets(runs[0].records) == sheets(runs[1].records)
    assert len(list(tmp_path.iterdir())) == 3


def test_avoid_may_name_the_set_that_is_replaced(run, tmp_path):
    command = (*SMALL, "--pupils", "2", "--seed", "s", "-o", "c.pdf")
    first, second = run(*command).records, run(*command, "--avoid", "c-set.json").records
    assert not {record["url"] for record in first} & {record["url"] for record in second}
    assert len(list(tmp_path.glob("*-set.json"))) == 2


def test_a_key_is_made_again(run, tmp_path):
    code = run(*SMALL, "--pupils", "2", "-o", "c.pdf").records[0]["sheet"]
    run("reprint", "c-set.json", "--key", "-o", "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "c-key.pdf").read_bytes()
    records = run("reprint", "c-set.json", code, "--key", "--json").records
    assert {record["sheet"] for record in records} == {code}
    assert code in page_texts(tmp_path / records[0]["answer_file"])[0]
    assert "--key" in run("reprint", "c-set.json", status=2).stderr


@pytest.mark.parametrize("pdf", ["week1.pdf", "week1-key.pdf"])
def test_reprinting_from_the_pdf_names_the_set_file(pdf, run):
    run(*SMALL, "--pupils", "1", "-o", "week1.pdf")
    assert "this is a PDF, not plain text. Give the set file that class-set wrote: week1-set.json" in (
        run("reprint", pdf, "KM01", status=1).stderr
    )


@pytest.mark.wide
def test_a_code_never_stands_for_two_different_sheets(tmp_path):
    puzzles = {}
    for pupils, seed in [*((n, "s") for n in range(1, 6)), *((1, n) for n in range(45))]:
        made = printer.class_set("rukkuea", pupils=pupils, size=4, count=1, seed=seed, beside=tmp_path)
        made.save(tmp_path / f"{pupils}-{seed}.pdf") if seed != "s" else None
        for record in made.records:
            assert puzzles.setdefault((seed == "s", record["sheet"]), record["url"]) == record["url"]


def test_a_late_pupil_is_added_and_nobody_else_changes(run, tmp_path):
    (tmp_path / "r.txt").write_text("Ada\nCy\n")
    first = run(*SMALL, "--roster", "r.txt", "--grade", "medium", "--paper", "letter", "--title", "5B", "-o", "c.pdf")
    (tmp_path / "r.txt").write_text("Ada\nBen\ncy\nAda\n")
    done = run("class-set", "rukkuea", "--roster", "r.txt", "--extend", "c-set.json", "--json")
    prefix, added = first.records[0]["sheet"][:2], done.records[4:]
    assert sheets(done.records[:4]) == sheets(first.records)
    assert [(r["sheet"], r["name"]) for r in added[::2]] == [(f"{prefix}03", "Ben"), (f"{prefix}04", "Ada")]
    assert {(record["rows"], record["grade"]) for record in added} == {(5, "medium")}
    assert len({record["url"] for record in done.records}) == 8
    assert f"New: sheet {prefix}03 for Ben, from page 3" in done.stderr
    saved = json.loads((tmp_path / "c-set.json").read_bytes())
    assert (saved["title"], saved["paper"], len(saved["sheets"])) == ("5B", "letter", 4)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c-key.pdf", "c-set.json", "c.pdf", "r.txt"]

    assert len(run("class-set", "rukkuea", "--pupils", "5", "--extend", "c-set.json", "--json").records) == 10
    assert "--pupils 6" in run("class-set", "rukkuea", "--pupils", "1", "--extend", "c-set.json", status=1).stderr
    assert "of rukkuea" in run("class-set", "putteria", "--pupils", "6", "--extend", "c-set.json", status=1).stderr


def test_a_set_that_grows_keeps_its_look_but_for_what_is_given(run, tmp_path):
    look = ("--large-print", "--theme", "classic", "--ink-saver")
    run(*SMALL, "--pupils", "2", *look, "-o", "a.pdf")
    before = page_texts(tmp_path / "a.pdf")
    run(*SMALL, "--pupils", "3", "--extend", "a-set.json")
    assert page_texts(tmp_path / "a.pdf")[: len(before)] == before
    run(*SMALL, "--pupils", "3", "--extend", "a-set.json", "--theme", "default")
    assert len(page_texts(tmp_path / "a.pdf")) > len(before)
    run(*SMALL, "--pupils", "3", "--extend", "a-set.json", "--no-large-print")
    assert len(page_texts(tmp_path / "a.pdf")) < len(before)
