"""SVG pages against Chromium's drawing of them, and exported pictures."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFilter
from pypdf import PdfReader

import printer
from tests.paper import render

CHROMIUM = shutil.which("chromium")
QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync --hide-scrollbars"


def test_any_page_is_an_svg_that_needs_no_font():
    made = printer.guide("putteria", printer.PrintOptions(title="<b>& 王", answers="separate"))
    for name, pages in made.pages.items():
        for page in range(1, pages + 1):
            picture = ElementTree.fromstring(made.svg(page, name))
            assert "<b>& 王" in picture[0].text
            tags = {element.tag.partition("}")[2] for element in picture.iter()}
            assert "use" in tags and tags <= {"svg", "title", "desc", "defs", "path", "rect", "g", "use"}
    with pytest.raises(printer.InputError, match="from 1 to"):
        made.svg(99)


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium")
@pytest.mark.parametrize("theme", ["classic", "friendly"])
@pytest.mark.slow
def test_a_browser_draws_the_svg_as_pdfium_draws_the_pdf(theme, tmp_path):
    made = printer.guide("shakashaka", printer.PrintOptions(theme=theme, paper="letter", title="محمد क्षत्रिय 山田さん"))
    made.save(tmp_path / "p.pdf")
    (tmp_path / "p.svg").write_bytes(made.svg())
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    places = [f"--user-data-dir={tmp_path}/profile", f"--screenshot={tmp_path}/p.png", "--window-size=816,1300"]
    subprocess.run(
        [CHROMIUM, *QUIET.split(), *as_root, *places, (tmp_path / "p.svg").as_uri()], check=True, capture_output=True
    )
    ours, theirs = render(tmp_path / "p.pdf", 1, 96), Image.open(tmp_path / "p.png").convert("L")
    blurred = [image.crop((0, 0, 816, 1056)).filter(ImageFilter.BoxBlur(2)) for image in (ours, theirs)]
    assert ImageChops.difference(*blurred).getextrema()[1] < 100


def test_an_exported_pdf_is_vectors_cropped_to_the_grid(run, tmp_path):
    run("export", "shakashaka-6x8-easy-01", "--to", "pdf", "--theme", "classic", "-o", "g.pdf")
    (page,) = PdfReader(tmp_path / "g.pdf").pages
    assert not page.images and page.extract_text().strip()
    image = render(tmp_path / "g.pdf", 1)
    assert ImageChops.invert(image).getbbox() == (0, 0, *image.size)
    assert image.width / image.height == pytest.approx(8 / 6, abs=0.02)
