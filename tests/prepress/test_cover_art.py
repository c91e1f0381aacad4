"""A publisher's cover image, read back from the finished cover."""

import io
import random
import struct

import pytest
from PIL import Image, ImageCms, ImageMath
from pypdf import PdfReader

import printer
from tests.paper import glyphs, page_texts, render
from tests.publishing.test_books import CHAPTER, build, write

SIZE = (1538, 2476)
CHAPTERS = CHAPTER.format("rukkuea", "5x5", 10) + "catalogue = true"


def cover(folder, image, head="", name="front.png", **saving):
    image.save(folder / name, **saving)
    build(write(folder, f'trim = "5x8"\nper_page = 1\ncover_image = "{name}"\n{head}', CHAPTERS))
    return folder / "out/book/cover.pdf"


def embedded(path):
    (stream,) = PdfReader(path).pages[0]["/Resources"]["/XObject"].values()
    return Image.open(io.BytesIO(stream.get_object().get_data()))


def swapped_profile():
    """sRGB with its red and blue primaries exchanged, so that ignoring it cannot go unseen."""
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    table = 132 + 12 * struct.unpack(">I", data[128:132])[0]
    red, blue = data.index(b"rXYZ", 132, table), data.index(b"bXYZ", 132, table)
    data[red], data[blue] = data[blue], data[red]
    return bytes(data)


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
@pytest.mark.wide
def test_an_ingram_cover_stays_under_its_ink_limit(mode, tmp_path):
    image = Image.frombytes(mode, (200, 300), random.Random(1).randbytes(200 * 300 * len(mode))).resize(SIZE, 0)
    image.paste((0, 0, 0) if mode == "RGB" else (255, 255, 255, 255), (0, 0, 1538, 1000))
    path = cover(tmp_path, image, 'vendor = "ingram"\nspine = 0.1\ncover_title = false', "front.tif")
    inks = dict(zip("cmyk", embedded(path).split(), strict=True))
    assert ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"] + v["k"], **inks).getextrema()[1] <= 2.4 * 255
    assert inks["k"].getpixel((700, 500)) > 250
    assert render(path, 1, 72).getpixel((600, 100)) < 45


@pytest.mark.parametrize("head", ["", 'vendor = "ingram"\nspine = 0.1'])
@pytest.mark.slow
def test_an_images_colour_profile_is_honoured(head, tmp_path):
    path = cover(tmp_path, Image.new("RGB", SIZE, "red"), head, icc_profile=swapped_profile())
    red, _, blue = embedded(path).convert("RGB").getpixel((9, 9))
    assert red < 30 < 220 < blue


@pytest.mark.parametrize("cover_title", [True, False])
def test_cover_title(cover_title, tmp_path):
    path = cover(tmp_path, Image.new("L", SIZE, 200), f"cover_title = {str(cover_title).lower()}")
    assert any(glyph.left > 380 for glyph in next(glyphs(path))) == cover_title
    assert "Puzzles" in page_texts(path)[0]
    assert (abs(render(path, 1, 72).getpixel((400, 12)) - 200) < 3) != cover_title


@pytest.mark.slow
def test_a_large_image_is_read_and_a_huge_one_gets_a_remedy_that_suits_it(tmp_path):
    cover(tmp_path, Image.new("RGB", (3600, 5400)), name="front.tif")
    assert (tmp_path / "front.tif").stat().st_size > 50_000_000
    with pytest.raises(printer.InputError, match=r"cover_image.*80 million pixels\. Save it as a JPEG"):
        cover(tmp_path, Image.new("1", (9000, 9000)))


@pytest.mark.slow
def test_a_lulu_cover_keeps_its_wider_spaces_clear(tmp_path):
    chapters = CHAPTER.format("rukkuea", "5x5", 130)
    built = build(write(tmp_path, 'vendor = "lulu"\nper_page = 1', chapters, title="Égypte jq"))
    path, spine = tmp_path / "out/book/cover.pdf", (built.files[tmp_path / "out/book/interior.pdf"] / 444 + 0.06) * 72
    on_spine = [glyph for glyph in next(glyphs(path)) if 432 < glyph.left < 441 + spine]
    assert on_spine
    assert all(glyph.left >= 450 and glyph.right <= 432 + spine for glyph in on_spine)
    assert render(path, 1, 72).crop((441 - 36 - 260, 657 - 36 - 89, 441 - 37, 657 - 37)).getextrema() == (255, 255)
    assert render(path, 1, 72).crop((441 - 35, 657 - 35, 441 - 1, 657 - 1)).getextrema() == (0, 0)


@pytest.mark.parametrize("look", ["", "large_print = true", 'theme = "classic"'])
@pytest.mark.parametrize("design", ["", "quilt", "pencil", "medallion"])
@pytest.mark.slow(but=1)
def test_all_text_on_a_lulu_cover_is_half_an_inch_inside_the_trim(design, look, tmp_path):
    (tmp_path / "v.toml").write_text("[lulu]\nleast_pages = 1\nspine_text_from = 1\nspine_extra = 0.7")
    head = f'vendor = "lulu"\nvendors = "v.toml"\ntrim = "5x8"\npublisher = "Jay Press"\nisbn = "9780306406157"\n{look}'
    head += f'\n[cover]\ndesign = "{design}"\nvolume = 2' * bool(design)
    build(write(tmp_path, head, CHAPTER.format("rukkuea", "4x4", 1), title="Égypte jq and a Long Way Home"))
    path = tmp_path / "out/book/cover.pdf"
    width, height = render(path, 1, 72).size
    letters = next(glyphs(path))
    assert min(min(each.left, each.bottom, width - each.right, height - each.top) for each in letters) >= 9 + 36
