"""What a teacher or a publisher takes on trust, read back from the finished files."""

import io
import re

import pytest
from PIL import ImageChops
from pypdf import PdfReader

import printer
from printer.genres.verdicts import fingerprints
from tests.paper import render
from tests.publishing.test_books import CHAPTER, build, write

SHELF = CHAPTER.format("rukkuea", "4x4", "{}") + "catalogue = true\n"


def puzzles_in(path):
    """Those of a lock or a set file, each the same however it is turned or mirrored."""
    links = re.findall(r'https:[^"]+', path.read_text("utf-8"))
    return [min(fingerprints(printer.verify(chart))) for chart in printer.load(*links)]


def short_book(folder, vendor, figures="", head=""):
    (folder / "v.toml").write_text(f"[{vendor}]\nleast_pages = 1\n{figures}")
    build(write(folder, f'vendor = "{vendor}"\nvendors = "v.toml"\ntrim = "5x8"\n{head}', SHELF.format(1)))
    return folder / "out/book"


def test_groups_of_one_size_and_grade_share_no_puzzle(tmp_path):
    """So few puzzles are both small and symmetric that the groups would meet by chance."""
    roster = b"Name,Group\nAda,red\nBen,blue\nCy,green\nDi,gold"
    groups = [f"{name}=4x4 easy" for name in ("red", "blue", "green", "gold")]
    made = printer.class_set("rukkuea", roster=roster, groups=groups, count=4, symmetry="half-turn", seed="s")
    made.save(tmp_path / "c.pdf")
    dealt = puzzles_in(tmp_path / "c-set.json")
    assert len(dealt) == len(set(dealt)) == 16


def test_a_replacement_repeats_no_puzzle_of_another_volume(tmp_path):
    """The first volume takes most of the shelf that the second must choose from."""
    head = 'vendor = "home"\ntrim = "5x8"\nseries = "s.ledger"\nanswers = "none"\nrules = false'
    build(write(tmp_path, head, SHELF.format(16), name="one", title="One"))
    build(second := write(tmp_path, head, SHELF.format(2), name="two", title="Two"))
    before = puzzles_in(tmp_path / "one.lock") + puzzles_in(tmp_path / "two.lock")
    build(second, replace=[1, 2])
    assert len({*before, *puzzles_in(tmp_path / "two.lock")}) == 16 + 2 + 2


def test_a_dark_flat_colour_stays_under_ingrams_ink_limit(tmp_path):
    """The nearest match to this green takes almost 300%."""
    head = 'spine = 0.1\n[cover]\ndesign = "pencil"\ncolours = ["#001400", "#ffffff"]'
    (page,) = PdfReader(short_book(tmp_path, "ingram", head=head) / "cover.pdf").pages
    inks = [sum(values) for values, operator in page.get_contents().operations if operator in (b"k", b"K")]
    assert 2.3 < max(inks) <= 2.4 + 1e-6


def test_a_books_ink_stands_clear_of_the_curve_into_the_binding(tmp_path):
    """By an eighth of an inch more than the vendor asks."""
    path, gaps = short_book(tmp_path, "home", "inside_margin = [[9999, 0.75]]") / "interior.pdf", []
    for number in range(1, len(PdfReader(path).pages) + 1):
        page = render(path, number, 72)
        if box := ImageChops.invert(page).getbbox():
            gaps.append(box[0] if number % 2 else page.width - box[2])
    assert min(gaps) == pytest.approx(54 + 9, abs=1)


def test_a_file_kept_aside_never_replaces_one_kept_before(run, tmp_path):
    versions = []
    for seed in "abc":
        run("generate", "rukkuea", "--size", "5", "--seed", seed, "-o", "c.txt")
        versions.append((tmp_path / "c.txt").read_bytes())
    assert len(set(versions)) == 3
    kept = {path.name: path.read_bytes() for path in tmp_path.glob("*.txt")}
    assert kept == dict(zip(["c-earlier.txt", "c-earlier-2.txt", "c.txt"], versions))


def test_a_booklet_asks_to_be_turned_on_the_short_edge():
    """On the long edge, every other side would be upside down."""
    (data,) = printer.pack("rukkuea", printer.PrintOptions(booklet=True), size=4, grade="easy", count=1).files.values()
    assert PdfReader(io.BytesIO(data)).root_object["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipShortEdge"
