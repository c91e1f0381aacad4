"""Every kind of document in large print, character by character; and tagging, judged by veraPDF."""

import shutil
import subprocess
from dataclasses import replace

import pytest

import printer
from printer.genres import GENRES
from printer.layout.theme_files import theme_names
from tests.paper import glyphs, ink_margins, overlaps

DOCUMENTS = [
    ("starter", "--hints"),
    ("guide", "shakashaka"),
    ("guide", "rukkuea", "--paper", "a5"),
    ("guide", "putteria", "--paper", "letter", "--type-size", "24"),
    ("explain", "shakashaka-10x10-hard-01", "putteria-7x7-hard-01"),
    ("class-set", "rukkuea", "--pupils", "2", "--seed", "x", "--answers", "back", "--hints"),
    ("daily", "--date", "2028-02-29", "--booklet"),
]


@pytest.mark.parametrize("command", DOCUMENTS, ids=" ".join)
@pytest.mark.slow(but=1)
def test_no_character_is_small_overlapped_or_clipped(command, run, tmp_path):
    run(*command, "--large-print", "-o", "large.pdf")
    pages = list(glyphs(tmp_path / "large.pdf"))
    assert min(glyph.size for page in pages for glyph in page) >= (24 if "24" in command else 18)
    assert not [pair for page in pages for pair in overlaps(page)]
    assert min(ink_margins(tmp_path / "large.pdf")) >= (36 if {"a5", "--booklet"} & set(command) else 72)


def test_puzzle_numbers_match_the_standard_edition(run):
    standard, large = (run("starter", "rukkuea", "--json", *more).records for more in ((), ("--large-print",)))
    assert [(r["number"], r["id"]) for r in standard] == [(r["number"], r["id"]) for r in large]
    assert len({record["page"] for record in large}) == len(large)


@pytest.mark.wide
def test_verapdf_passes_every_theme(tmp_path):
    files = []
    names = "Zoë\nمحمد السلام\nनमस्ते शर्मा\n王小明\n".encode()
    for theme, genre in zip(theme_names(), GENRES, strict=True):
        for large_print in (False, True):
            options = printer.PrintOptions(
                theme=theme, large_print=large_print, hints=True, qr=True, answers="separate"
            )
            book = tmp_path / f"{theme}-{large_print}.toml"
            keys = f'title = "T"\ntheme = "{theme}"\nlarge_print = {str(large_print).lower()}\nhints = true'
            book.write_text(f'{keys}\n[[chapter]]\nsources = ["{genre}-5x5-easy-01"]')
            files += [path for path in printer.build_book(book, tmp_path).files if path.name == "screen.pdf"]
            for made in (
                printer.starter(genre, options),
                printer.guide(genre, options),
                printer.class_set(genre, options, roster=names, size=5, count=1, seed="x"),
                printer.walkthrough(f"{genre}-6x6-hard-01", options),
                printer.slides(genre, options),
                printer.blank(genre, options),
                printer.daily(options=replace(options, rules=False, answers="back")),
            ):
                files += [path for path in made.save(f"{tmp_path}/{theme}/").files if path.suffix == ".pdf"]
    command = [shutil.which("verapdf") or "verapdf", "--flavour", "ua1", "--format", "text", "-v", *files]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert report.count("PASS ") == len(files) == 66, report
