"""What no run could make again is kept, and whatever is passed over is named."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfWriter

import printer
from printer.core.progress import listener
from printer.core.shipped import FONTS
from tests.operations.test_saving import LINK, contents
from tests.paper import fonts_by_text, page_texts, render
from tests.publishing.test_books import CHAPTER, build, write
from tests.publishing.test_own_pages import part, their_pdf

ONE = CHAPTER.format("rukkuea", "4x4", 1)


def killed(folder, call, survivors):
    """Whether the call was killed, as it is at the move after so many."""
    script = f"""
import os, printer
real, left = os.replace, iter(range({survivors}))
os.replace = lambda *paths: real(*paths) if next(left, None) is not None else os._exit(9)
printer.{call}
"""
    return subprocess.run([sys.executable, "-c", script], cwd=folder).returncode == 9


@pytest.mark.parametrize("other_title", ["Puzzles", "Other"])
@pytest.mark.slow
def test_a_second_book_of_one_name_keeps_the_first(other_title, run, tmp_path):
    for name, title, size in (("a", "Puzzles", "4x4"), ("b", other_title, "5x5")):
        (tmp_path / name).mkdir()
        write(tmp_path / name, chapters=CHAPTER.format("rukkuea", size, 1), title=title)
    run("book", "a/book.toml")
    first = contents(tmp_path / "out/book")
    assert "held another book. Its files are kept in out/book-earlier" in run("book", "b/book.toml").stdout
    assert contents(tmp_path / "out/book-earlier") == first
    assert "5×5" in " ".join(page_texts(tmp_path / "out/book/interior.pdf"))
    (tmp_path / "b").rename(tmp_path / "moved")
    write(tmp_path / "moved", 'subtitle = "Mended"', CHAPTER.format("rukkuea", "5x5", 1), title=other_title)
    assert "kept" not in run("book", "moved/book.toml").stdout


@pytest.mark.parametrize("built_before", [False, True])
def test_a_persons_own_cover_is_kept(built_before, tmp_path):
    path, folder = write(tmp_path, chapters=ONE), tmp_path / "out/book"
    build(path) if built_before else folder.mkdir(parents=True)
    their_pdf(folder / "cover.pdf")
    own = (folder / "cover.pdf").read_bytes()
    assert any("cover-earlier.pdf" in note for note in build(path).notes)
    assert (folder / "cover-earlier.pdf").read_bytes() == own != (folder / "cover.pdf").read_bytes()


@pytest.mark.parametrize("is_same_book", [True, False])
def test_a_folder_with_no_record_is_known_by_its_proof(is_same_book, tmp_path):
    build(write(tmp_path, chapters=ONE))
    (tmp_path / "out/book/.built.json").unlink()
    is_same_book or (tmp_path / "book.lock").unlink()
    build(write(tmp_path, 'seed = "another"', ONE, title="Renamed"))
    assert sorted(path.name for path in tmp_path.glob("out/**/*earlier*")) == ["book-earlier"] * (not is_same_book)


def test_a_lock_that_loses_puzzles_is_kept(tmp_path):
    build(write(tmp_path, chapters=ONE))
    before = (tmp_path / "book.lock").read_bytes()
    notes = build(write(tmp_path, chapters=ONE.replace("4x4", "5x5"))).notes
    assert (tmp_path / "book-earlier.lock.bak").read_bytes() == before and "lock.bak" in " ".join(notes)


@pytest.mark.parametrize("command", [("generate", "rukkuea", "--seed", "s"), ("export", LINK, "--to", "chart")])
def test_typed_charts_are_kept_aside_once(command, run, tmp_path):
    (tmp_path / "mine.txt").write_text(typed := "genre: shakashaka\ntitle: Mine\n..1\n..#\n")
    assert "kept as mine-earlier.txt" in run(*command, "-o", "mine.txt").stdout
    assert "kept" not in run(*command, "-o", "mine.txt").stdout
    assert (tmp_path / "mine-earlier.txt").read_text() == typed and len(contents(tmp_path)) == 2


def test_only_our_own_pages_and_pictures_are_replaced(run, tmp_path):
    for title in ("One", "Two"):
        run("print", LINK, "--title", title, "-o", "p.pdf")
    for to in ("png", "svg"):
        run("export", LINK, "--to", to, "-o", f"p.{to}")
        run("export", LINK, "--to", to, "--answer", "-o", f"p.{to}")
    assert len(contents(tmp_path)) == 3
    (marked_up := PdfWriter(tmp_path / "p.pdf", incremental=True)).add_metadata({"/Subject": "My notes"})
    marked_up.write(tmp_path / "p.pdf")
    Image.new("L", (9, 9)).save(tmp_path / "p.png")
    before = contents(tmp_path)
    run("print", LINK, "-o", "p.pdf")
    run("export", LINK, "--to", "png", "-o", "p.png")
    for name, data in before.items():
        assert name.suffix == ".svg" or (tmp_path / f"p-earlier{name.suffix}").read_bytes() == data


@pytest.mark.parametrize("survivors", [pytest.param(n, marks=[pytest.mark.wide] * (n != 4)) for n in range(6)])
def test_sets_stay_whole_when_a_run_is_killed(survivors, tmp_path):
    def make(seed):
        return printer.class_set("rukkuea", roster=b"Ada\nBen", size=4, count=1, seed=seed, beside=tmp_path)

    make("one").save(tmp_path / "c.pdf")
    assert killed(tmp_path, "class_set('rukkuea', roster=b'Ada', size=4, seed='two').save('c.pdf')", survivors)
    make("three").save(tmp_path / "c.pdf")
    sets = sorted(tmp_path.glob("*-set.json"))
    assert len(sets) == 3 and len(contents(tmp_path)) == 9
    for file in sets:
        code, stem = json.loads(file.read_bytes())["sheets"][0]["code"], file.name.removesuffix("-set.json")
        assert all(code in page_texts(tmp_path / f"{stem}{end}.pdf")[0] for end in ("", "-key"))


@pytest.mark.parametrize("survivors", [pytest.param(n, marks=[pytest.mark.wide] * (n != 1)) for n in (0, 1, 5, 12)])
@pytest.mark.slow
def test_a_first_build_that_was_killed_raises_no_alarm(survivors, tmp_path):
    path = write(tmp_path, 'series = "s.ledger"', ONE)
    assert killed(tmp_path, "build_book('book.toml')", survivors)
    assert not re.search("missing|kept", " ".join(build(path).notes))
    assert len(json.loads((tmp_path / "s.ledger").read_bytes())["volumes"]) == 1
    assert not [*tmp_path.rglob("*.part"), *tmp_path.rglob("*.old")]


def test_a_file_changed_since_a_run_was_killed_is_not_replaced_by_its_draft(tmp_path):
    assert killed(tmp_path, "class_set('rukkuea', pupils=1, size=4).save('c.pdf')", 1)
    (tmp_path / "c-key.pdf").write_bytes(b"%PDF- of my own")
    printer.daily().save(tmp_path / "d.pdf")
    assert (tmp_path / "c-key.pdf").read_bytes() == b"%PDF- of my own" and not list(tmp_path.glob(".*"))


def test_locks_and_sets_say_a_version_that_the_first_release_refuses(tmp_path):
    build(write(tmp_path, chapters=ONE))
    printer.class_set("rukkuea", pupils=1, size=4).save(tmp_path / "c.pdf")
    assert all(json.loads((tmp_path / name).read_bytes())["version"] > 1 for name in ("book.lock", "c-set.json"))


@pytest.mark.parametrize("option", ["--theme", "--layout"])
def test_an_empty_look_gets_a_note(option, run, tmp_path):
    (tmp_path / "t.toml").write_text("# Nothing yet\n")
    assert "t.toml: this file sets nothing" in run("daily", option, "t.toml").stdout


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "a = {{ {} = 1 }}"])
@pytest.mark.parametrize("piece", ["a.", '"a b" . '])
def test_an_endless_key_is_refused_before_it_is_parsed(line, piece, tmp_path, monkeypatch):
    monkeypatch.setattr("tomllib.loads", None)
    with pytest.raises(printer.InputError, match=r"book.toml:3: .*too many parts"):
        build(write(tmp_path, line.format(piece * 30_000 + "a")))


def test_every_font_serves_in_its_order(run, tmp_path):
    fonts = [FONTS / f"{name}-Regular.ttf" for name in ("Fredoka", "SourceSerif4")]
    run("daily", "--title", "Week Ωμέγα", "--font", fonts[0], "--font", fonts[1], "-o", "d.pdf")
    used = fonts_by_text(tmp_path / "d.pdf")
    assert used["Week"].startswith("Fredoka") and used["Ωμέγα"].startswith("SourceSerif4")
    build(write(tmp_path, f"font = {[font.as_posix() for font in fonts]}", ONE, title="Week Ωμέγα"))
    assert fonts_by_text(tmp_path / "out/book/interior.pdf")["Ωμέγα"].startswith("SourceSerif4")


def test_an_option_given_twice_is_warned_of(run):
    assert "Warning: --title takes one value, so only the last, 'B'" in run("daily", "--title", "A", "--title=B").stderr


def test_files_and_keys_that_are_passed_over_are_named(run, tmp_path):
    (tmp_path / "mine").mkdir()
    for name in ("a.txt", "b.bak", "scan.png", ".hidden"):
        (tmp_path / "mine" / name).write_text(LINK)
    assert "mine: passed over b.bak, scan.png, as" in run("verify", "mine").stderr
    notes = build(write(tmp_path, chapters='[[chapter]]\nsources = ["mine/a.txt"]\ngrade = "hard"')).notes
    assert any("book.toml:6: chapter 1, key 'grade': passed over" in note for note in notes)


def test_a_bad_inserted_page_is_refused_before_any_puzzle_is_made(tmp_path, monkeypatch):
    their_pdf(tmp_path / "p.pdf", left=3, picture=True)
    monkeypatch.setattr(printer.supply.generator, "attempt", None)
    with pytest.raises(printer.InputError, match=r"p\.pdf: this PDF fails preflight: ink comes within.*page"):
        build(write(tmp_path, part("front", "p.pdf"), ONE))


def test_colour_pages_are_drawn_once_and_with_progress(tmp_path, monkeypatch):
    from printer.render import inserts

    their_pdf(tmp_path / "p.pdf", picture=True)
    real, drawn, told = inserts._as_picture, [], []
    monkeypatch.setattr(inserts, "_as_picture", lambda item, dpi: drawn.append(dpi) or real(item, dpi))

    @contextmanager
    def follow(label, total):
        yield lambda: told.append(label)

    listening = listener.set(follow)
    build(write(tmp_path, part("front", "p.pdf"), ONE))
    listener.reset(listening)
    assert drawn.count(600) == told.count("turning inserted pages grey") == 2


@pytest.mark.parametrize("vendor", ["home", "kdp"])
def test_small_type_on_an_inserted_page_only_warns_at_home(vendor, tmp_path):
    their_pdf(tmp_path / "p.pdf")
    (writer := PdfWriter(tmp_path / "p.pdf")).pages[0].add_transformation((0.4, 0, 0, 0.4, 90, 90))
    writer.write(tmp_path / "p.pdf")
    path = write(tmp_path, f'vendor = "{vendor}"\n' + part("front", "p.pdf"), ONE)
    if vendor == "home":
        assert any(
            re.match(r"Warning: .*p\.pdf: type is as small as [45]\.\d+ pt on page 1", note)
            for note in build(path).notes
        )
    else:
        with pytest.raises(printer.InputError, match="type is as small as"):
            build(path)


@pytest.mark.parametrize(
    ("isbn", "line", "barcode", "warning"),
    [
        ("ISBN 978-0-306-40615-7", "ISBN 978-0-306-40615-7", "9780306406157", ""),
        ("ISBN-10: 0-8044-2957-X", "ISBN 0-8044-2957-X", "9780804429573", ""),
        ("978-0-306-40615-7 51299", "ISBN 978-0-306-40615-7", "978030640615751299", ""),
        ("4006381333931", "ISBN 4006381333931", None, "an ISBN starts with 978 or 979"),
        ("978-0-306-4061-7", "ISBN 978-0-306-4061-7", None, "has 12 digits"),
    ],
)
def test_an_isbn_as_people_type_it(isbn, line, barcode, warning, tmp_path):
    notes = build(write(tmp_path, f'isbn = "{isbn}"', ONE)).notes
    assert re.findall(r"ISBN(?: ISBN)? [\dX -]+[\dX]", page_texts(tmp_path / "out/book/interior.pdf")[1]) == [line]
    said = [note for note in notes if "key 'isbn'" in note]
    assert len(said) == bool(warning) and all(note.startswith("Warning") and warning in note for note in said)
    cover = render(tmp_path / "out/book/cover.pdf", 1, 300)
    found = zxingcpp.read_barcodes(cover, ean_add_on_symbol=zxingcpp.EanAddOnSymbol.Read)
    assert max((each.text.replace(" ", "") for each in found), key=len, default=None) == barcode
