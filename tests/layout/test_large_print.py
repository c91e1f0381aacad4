"""Every kind of document in large print, character by character; and tagging, judged by veraPDF."""

import os
import shutil
import subprocess

import pytest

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


@pytest.mark.skipif(not (shutil.which("verapdf") or os.environ.get("PUZZLE_PRINTER_ALL_CHECKS")), reason="no veraPDF")
def test_verapdf_passes_starter_packs_and_guides(run, tmp_path):
    for command in ("starter", "guide"):
        for genre in ("shakashaka", "rukkuea", "putteria"):
            run(command, genre)
            run(command, genre, "--large-print")
    run("class-set", "shakashaka", "--pupils", "2", "--seed", "x", "--qr")
    run("explain", "rukkuea-6x6-hard-01", "-o", "out/walkthrough.pdf")
    files = sorted((tmp_path / "out").glob("*.pdf"))
    command = [shutil.which("verapdf") or "verapdf", "--flavour", "ua1", "--format", "text", "-v", *files]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert report.count("PASS ") == len(files) == 15, report


def test_a_picture_too_large_is_refused_with_paper_that_works(run):
    message = run("guide", "shakashaka", "--type-size", "40", status=1).stderr
    assert "this 6x8 grid" in message
    run("guide", "shakashaka", "--type-size", "40", "--paper", message.split()[-1].rstrip("."))
