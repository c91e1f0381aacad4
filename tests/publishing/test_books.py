import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

import printer
from printer.files.reader import Reader
from printer.formats.locks import read_lock
from printer.genres.verdicts import fingerprints
from printer.publishing.ledgers import read_ledger
from printer.publishing.manifests import read_manifest
from tests.paper import glyphs, overlaps, page_texts, render

CHAPTER = '[[chapter]]\ngenre = "{}"\nsize = "{}"\ngrade = "easy"\ncount = {}\n'
TWO_CHAPTERS = CHAPTER.format("shakashaka", "5x5", 5) + CHAPTER.format("rukkuea", "5x5", 4)
LONG = CHAPTER.format("shakashaka", "6x6", 24) + "catalogue = true\n"


def write(folder, head="", chapters=TWO_CHAPTERS, name="book", title="Puzzles"):
    path = folder / f"{name}.toml"
    path.write_text(f'title = "{title}"\nauthor = "The team"\n{head}\n{chapters}', "utf-8")
    return path


def build(path, **more):
    return printer.build_book(path, path.parent / "out", **more)


def urls(printout):
    return [record["url"] for record in printout.records]


def locked(path):
    charts = (chart for chapter in read_lock(path.with_suffix(".lock"), Reader()).chapters for chart in chapter.charts)
    return {mark for chart in charts for mark in fingerprints(printer.verify(chart))}


@pytest.mark.slow
def test_editions_share_puzzles_and_pass_their_vendors(run, tmp_path):
    editions = '[[edition]]\nname = "ingram"\nvendor = "ingram"\nspine = 0.1\n'
    editions += '[[edition]]\nname = "lulu"\nvendor = "lulu"\n'
    editions += '[[edition]]\nname = "large"\ntrim = "8.5x11"\nlarge_print = true\n'
    head = 'vendor = "kdp"\nper_page = 1\nisbn = "978-0-306-40615-7"\nintroduction = "<b>Hi</b> {{ x }}"'
    printout = build(write(tmp_path, head, LONG + editions))
    assert urls(printout) == urls(printout)[:24] * 4
    for name, vendor in (("", "kdp"), ("ingram", "ingram"), ("lulu", "lulu"), ("large", "kdp")):
        folder = tmp_path / "out" / "book" / name
        run("preflight", folder / "interior.pdf", "--vendor", vendor)
        texts, report = page_texts(folder / "interior.pdf"), (folder / "proof.txt").read_text("utf-8")
        assert texts == page_texts(folder / "screen.pdf")
        assert "ISBN 978-0-306-40615-7" in texts[1]
        assert "<b>Hi</b> {{ x }}" in texts[4]
        assert [number % 2 for number, text in enumerate(texts, 1) if text.startswith("Chapter 1")] == [1]
        for record in (record for record in printout.records if Path(record["file"]).parent == folder):
            assert f"Puzzle {record['number']} " in texts[record["page"] - 1]
            assert any(record["id"] in line and f" {record['page']} " in line for line in report.splitlines())
    for file in ("interior.pdf", "cover.pdf"):
        pages = list(glyphs(tmp_path / "out/book/large" / file))
        assert min(glyph.size for page in pages for glyph in page) >= 18
        assert not [pair for page in pages for pair in overlaps(page)]


@pytest.mark.parametrize(("vendor", "pages", "points"), [("kdp", 200, (12.7004 * 72, 666)), ("lulu", 210, (920, 666))])
def test_cover_check_values(vendor, pages, points, tmp_path):
    wrap = read_manifest(write(tmp_path, f'vendor = "{vendor}"\ntrim = "6x9"'), Reader()).editions[0].wrap(pages)
    assert (wrap.width, wrap.height) == pytest.approx(points, abs=0.001 if vendor == "kdp" else 0.7)


@pytest.mark.slow
def test_the_cover_follows_the_page_count_and_keeps_its_spaces_clear(tmp_path):
    chapters = CHAPTER.format("rukkuea", "5x5", 110)
    printout = build(write(tmp_path, 'vendor = "kdp"\nper_page = 1', chapters, title="Égypte jq"))
    cover, pages = tmp_path / "out/book/cover.pdf", printout.files[tmp_path / "out/book/interior.pdf"]
    width, spine = float(PdfReader(cover).pages[0].mediabox.width), pages * 0.002252 * 72
    assert width == pytest.approx(2 * 441 + spine, abs=0.01)
    (page,) = glyphs(cover)
    on_spine = [glyph for glyph in page if 432 < glyph.left < 441 + spine]
    assert "".join(glyph.text for glyph in on_spine).startswith("Égypte")
    assert all(glyph.left >= 445.5 and glyph.right <= 436.5 + spine for glyph in on_spine)
    assert all(18 < glyph.left < glyph.right < width - 18 and 18 < glyph.bottom < glyph.top < 648 for glyph in page)
    assert render(cover, 1, 72).crop((441 - 18 - 143, 657 - 18 - 85, 441 - 19, 657 - 19)).getextrema() == (
        255,
        255,
    )


@pytest.mark.slow
def test_a_cover_image_must_be_sharp_enough(tmp_path):
    path = write(tmp_path, 'cover_image = "front.png"')
    Image.new("RGB", (900, 1400), "teal").save(tmp_path / "front.png")
    with pytest.raises(printer.InputError, match=r"cover_image.*146 dpi.*1837x2775"):
        build(path)
    Image.new("RGB", (1838, 2775), "teal").save(tmp_path / "front.png")
    build(path)
    assert PdfReader(tmp_path / "out/book/cover.pdf").pages[0].images[0].image.getpixel((9, 9))[0] < 9


@pytest.mark.slow
def test_the_lock_keeps_the_puzzles(tmp_path, monkeypatch):
    first = build(path := write(tmp_path))
    before = {file: file.read_bytes() for file in [*first.files, tmp_path / "book.lock"]}
    with monkeypatch.context() as changed:
        changed.setattr("printer.supply.generator.attempt", None)
        build(path)
        assert {file: file.read_bytes() for file in before} == before
        renamed = build(write(tmp_path, 'seed = "other"', title="A typo mended"))
    assert urls(renamed) == urls(first)
    assert "waits for --relock" in " ".join(renamed.notes)
    longer = build(write(tmp_path, chapters=TWO_CHAPTERS.replace("count = 5", "count = 7")))
    assert set(urls(first)) < set(urls(longer))
    assert "chapter 1: 2 added" in longer.notes[0]
    resized = build(
        write(tmp_path, chapters=CHAPTER.format("rukkuea", "5x5", 4) + CHAPTER.format("shakashaka", "6x6", 2))
    )
    assert urls(resized)[:4] == urls(first)[5:]
    assert not set(urls(build(write(tmp_path, 'seed = "other"'), relock=True))) & set(urls(first))


@pytest.mark.wide
def test_a_series_repeats_nothing_even_when_built_at_once(tmp_path):
    head, chapters = 'series = "s.ledger"\nseed = "same"', CHAPTER.format("shakashaka", "5x5", 20)
    paths = [write(tmp_path, head, chapters, name) for name in ("one", "two")]
    builds = [subprocess.Popen([sys.executable, "-m", "printer", "book", path], cwd=tmp_path) for path in paths]
    assert [process.wait() for process in builds] == [0, 0]
    assert not locked(paths[0]) & locked(paths[1])
    assert len(read_ledger(tmp_path / "s.ledger", Reader()).volumes) == 2

    held = locked(paths[0])
    for suffix in (".toml", ".lock"):
        (tmp_path / f"one{suffix}").rename(tmp_path / f"first{suffix}")
    build(tmp_path / "first.toml")
    assert locked(tmp_path / "first.toml") == held
    for suffix in (".toml", ".lock"):
        shutil.copy(tmp_path / f"first{suffix}", tmp_path / f"copy{suffix}")
    with pytest.raises(printer.InputError, match=r"a copy of first\.lock"):
        build(tmp_path / "copy.toml")


@pytest.mark.parametrize("survivors", [0, 1, 3, 5])
@pytest.mark.slow
def test_a_build_killed_between_any_two_files_corrupts_and_repeats_nothing(survivors, tmp_path):
    one, two = (write(tmp_path, 'series = "s.ledger"\nseed = "same"', name=name) for name in ("one", "two"))
    script = f"""
import os, sys, printer
real, left = os.replace, iter(range({survivors}))
os.replace = lambda *paths: real(*paths) if next(left, None) is not None else os._exit(9)
printer.build_book("one.toml")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    build(two)
    build(one)
    assert not locked(one) & locked(two)


def test_a_mirrored_chart_of_the_publishers_is_a_repeat(tmp_path):
    (tmp_path / "own.txt").write_text("genre: shakashaka\n1..\n#..\ngenre: shakashaka\n..1\n..#\n")
    with pytest.raises(printer.InputError, match=r"own.txt:4: this puzzle repeats .*own.txt:1"):
        build(write(tmp_path, chapters='[[chapter]]\nsources = ["own.txt"]'))


@pytest.mark.parametrize(
    ("head", "chapters", "message"),
    [
        ('vendr = "kdp"', TWO_CHAPTERS, r"book.toml:3: key 'vendr'.*Did you mean 'vendor'"),
        ("", TWO_CHAPTERS.replace("4", '"four"'), r"book.toml:13: chapter 2, key 'count'.*whole number"),
        ("", '[[chapter]]\nsources = ["gone/"]', r"book.toml:5: chapter 1, key 'sources'.*no file or folder"),
        ('vendor = "kdp"\ntrim = "6x8"', TWO_CHAPTERS, r"key 'trim'.*6x9"),
        (
            'vendor = "lulu"',
            TWO_CHAPTERS,
            r"book.toml:3: key 'vendor'.*too short.*at least 32.*count by about",
        ),
        (
            'vendors = "v.toml"',
            TWO_CHAPTERS,
            r"book.toml.*key 'vendor'.*too long.*at most 8.*Lower the counts",
        ),
    ],
)
def test_a_bad_manifest_says_what_would_work(head, chapters, message, tmp_path):
    (tmp_path / "v.toml").write_text("[home]\nmost_pages = { white = 8 }")
    with pytest.raises(printer.InputError, match=message):
        build(write(tmp_path, head, chapters))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["book.toml", "v.toml"]


def test_one_bad_manifest_does_not_stop_a_batch(run, tmp_path):
    write(tmp_path, "colour = 1", name="bad"), write(tmp_path, name="good")
    done = run("book", "bad.toml", "good.toml", status=1)
    assert "Built 1 of 2 books. Failed: bad.toml" in done.stderr
    assert (tmp_path / "out/good/cover.pdf").exists()


def test_a_lock_from_a_later_release_is_left_alone(tmp_path):
    lock = tmp_path / "book.lock"
    lock.write_text(text := json.dumps({"format": "puzzle-printer lock", "version": 99}))
    with pytest.raises(printer.InputError, match="Upgrade"):
        build(write(tmp_path))
    assert lock.read_text() == text


@pytest.mark.parametrize("large", ["true", "false"])
def test_long_words_fit_a_small_cover(large, tmp_path):
    head = f'trim = "5x8"\nlarge_print = {large}\nsubtitle = "Restful puzzles for long evenings"\nback_text = "Fun."'
    title = "The Very Big and Altogether Splendid Book of Gentle Logic Puzzles"
    build(write(tmp_path, head, CHAPTER.format("putteria", "5x5", 2), title=title))
    (text,), (page,) = page_texts(tmp_path / "out/book/cover.pdf"), glyphs(tmp_path / "out/book/cover.pdf")
    assert title in text
    assert "Fun." in text
    assert not list(overlaps(page))
