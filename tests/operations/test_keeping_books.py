"""A failed build changes no locked puzzle, and a doubtful one says so."""

import json
import re
import tomllib

import pytest

import printer
from tests.operations.test_saving import contents
from tests.publishing.test_books import CHAPTER, build, urls, write

INGRAM = '[[edition]]\nname = "ingram"\nvendor = "ingram"\n'


def book(folder, count=10, head='seed = "a seed of our own"', spine=""):
    return write(folder, f"per_page = 1\n{head}", CHAPTER.format("rukkuea", "5x5", count) + INGRAM + spine)


def locked(folder):
    return re.findall(r'https:[^"]+', (folder / "book.lock").read_text())


def no_generating(monkeypatch):
    monkeypatch.setattr(printer.supply.generator, "attempt", None)


@pytest.mark.parametrize(
    "fault", ["a file for a folder", "a file for the book's folder", "a read-only cover", "bad art"]
)
@pytest.mark.slow(but=1)
def test_a_failed_relock_changes_nothing(fault, run, tmp_path):
    build(write(tmp_path, 'series = "s.ledger"'))
    write(tmp_path, 'series = "s.ledger"\nseed = "other"\n' + 'cover_image = "plain"' * (fault == "bad art"))
    (tmp_path / "plain").write_text("notes")
    (tmp_path / "other").mkdir()
    (tmp_path / "other/book").write_text("notes")
    if fault == "a read-only cover":
        (tmp_path / "out/book/cover.pdf").write_text("not ours")
    before = contents(tmp_path)
    output = {"a file for a folder": "plain", "a file for the book's folder": "other"}.get(fault, "out")
    run("book", "book.toml", "--relock", "-o", output, status=1)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_failed_build_does_not_swallow_the_spine_warning(run, tmp_path):
    build(write(tmp_path))
    write(tmp_path, "per_page = 1")
    (tmp_path / "other").mkdir()
    (tmp_path / "other/book").write_text("notes")
    run("book", "book.toml", "-o", "other", status=1)
    assert "so the spine has changed" in run("book", "book.toml").stdout


@pytest.mark.slow
def test_a_missing_spine_keeps_the_puzzles_and_the_other_editions(run, tmp_path, monkeypatch):
    book(tmp_path)
    done = run("book", "book.toml", "--json", status=1)
    assert re.search(r"key 'spine'.*no formula.*\d+ pages", done.stderr)
    assert [path.name for path in (tmp_path / "out/book").iterdir() if path.is_dir()] == ["listing"]
    assert (tmp_path / "out/book/cover.pdf").exists()
    no_generating(monkeypatch)
    assert urls(build(book(tmp_path, spine="spine = 0.1"))) == [record["url"] for record in done.records] * 2


@pytest.mark.parametrize("answer", ["spine = 0.12", "spine = 0.1\nspine_pages = {}"])
@pytest.mark.parametrize("released_lock", [False, True])
@pytest.mark.wide
def test_a_spine_for_another_page_count_is_refused_until_confirmed_or_changed(answer, released_lock, tmp_path):
    build(book(tmp_path, spine="spine = 0.1"))
    if released_lock:
        lock = json.loads((tmp_path / "book.lock").read_bytes())
        (tmp_path / "book.lock").write_text(json.dumps({key: lock[key] for key in lock if key != "spines"}))
    before = contents(tmp_path / "out/book/ingram")
    for _ in range(2):
        with pytest.raises(printer.InputError, match=r"0.1 in was given for \d+ pages") as caught:
            build(book(tmp_path, 16, spine="spine = 0.1"))
    assert contents(tmp_path / "out/book/ingram") == before
    pages = int(re.search(r"spine_pages = (\d+)", caught.value.remedy)[1])
    built = build(book(tmp_path, 16, spine=answer.format(pages)))
    assert built.files[tmp_path / "out/book/ingram/interior.pdf"] == pages


@pytest.mark.slow
def test_a_relock_that_waits_for_a_spine_loses_neither_the_old_puzzles_nor_the_new(tmp_path, monkeypatch):
    build(book(tmp_path, spine="spine = 0.1"))
    old, files = locked(tmp_path), contents(tmp_path / "out")
    with pytest.raises(printer.InputError, match="was given for"):
        build(book(tmp_path, 16, 'seed = "another seed"', "spine = 0.1"), relock=True)
    assert (locked(tmp_path), contents(tmp_path / "out")) == (old, files)
    no_generating(monkeypatch)
    built = build(book(tmp_path, 16, 'seed = "another seed"', "spine = 0.12"), relock=True)
    assert urls(built)[:16] == locked(tmp_path)
    assert not set(old) & set(urls(built))
    assert [path.name for path in tmp_path.glob("*.lock")] == ["book.lock"]


@pytest.mark.wide
def test_a_new_ledger_and_a_missing_lock_are_said_loudly(run, tmp_path):
    for name in ("one", "two"):
        write(tmp_path, f'series = "s.ledger"\nseed = "our own {name}"', name=name, title=name)
    assert run("book", "one.toml", "two.toml").stderr.count("Warning: s.ledger: starting a new ledger") == 1
    assert run("book", "two.toml").stderr == ""
    (tmp_path / "one.lock").unlink()
    assert "Warning: s.ledger: the lock of 'one', one.lock, is missing" in run("book", "two.toml").stderr
    assert "This build picks other puzzles" in run("book", "one.toml").stderr
    (tmp_path / "s.ledger").unlink()
    assert "starting a new ledger" in run("book", "two.toml").stderr


def test_each_new_manifest_has_a_seed_of_its_own(run, tmp_path):
    for name in ("a.toml", "b.toml"):
        run("init", name)
    seeds = {tomllib.loads(path.read_text())["seed"] for path in tmp_path.iterdir()}
    assert len(seeds) == 2
    assert not [note for note in build(write(tmp_path, f'seed = "{seeds.pop()}"')).notes if "seed" in note]


@pytest.mark.parametrize("seed", ['seed = "volume-1"', "seed = 2027", 'seed = "Shakashaka Book 2"', ""])
@pytest.mark.slow(but=1)
def test_a_first_build_from_a_common_seed_is_warned_of(seed, tmp_path):
    first, again = (" ".join(build(write(tmp_path, seed)).notes) for _ in range(2))
    assert "others are likely to use the seed" in first
    assert "seed" not in again.replace(str(tmp_path), "")


@pytest.mark.parametrize("keep_order", [True, False])
def test_keep_order(keep_order, tmp_path):
    ids = ["rukkuea-6x6-hard-01", "rukkuea-4x4-easy-01", "rukkuea-5x5-medium-01"]
    path = write(tmp_path, chapters=f"[[chapter]]\nsources = {ids}\nkeep_order = {str(keep_order).lower()}")
    for _ in range(2):
        assert [record["id"] for record in build(path).records] == (ids if keep_order else sorted(ids))
