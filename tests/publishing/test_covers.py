"""Designed covers, editions that differ, shop pictures and costs, read back from the finished files."""

import math
import os
import re
import subprocess
import sys
from decimal import Decimal

import pypdfium2
import pytest
import zxingcpp
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader

import printer
from printer.files.reader import Reader
from printer.publishing.covers import COVER_KEYS, DESIGNS
from printer.publishing.images import read_logo
from printer.publishing.manifests import read_manifest
from printer.publishing.vendors import load_vendors
from tests.paper import glyphs, overlaps, page_texts
from tests.publishing.test_books import CHAPTER, build, write
from tests.test_docs import DOCS, missing, prose

slow = pytest.mark.wide
GENRES = ("shakashaka", "rukkuea", "putteria")
SHORT_BOOKS = "".join(f"[{vendor}]\nleast_pages = 1\n" for vendor in ("kdp", "ingram", "lulu")) + "spine_text_from = 1"
NAVY, GOLD = (0x12, 0x35, 0x5B), (0xF4, 0xD3, 0x5E)
COLOURS = 'colours = ["#12355b", "#f4d35e"]'


def manifest(folder, head="", cover="", genres=GENRES[:1], more="", title="Evening Puzzles"):
    (folder / "short.toml").write_text(SHORT_BOOKS)
    chapters = "".join(CHAPTER.format(genre, "5x5", 4) + "catalogue = true\n" for genre in genres)
    table = "" if cover is None else f"[cover]\n{cover}\n"
    return write(folder, f'vendors = "short.toml"\n{head}\n{table}', chapters + more, title=title)


def cover_of(folder, *more, **named):
    build(manifest(folder, *more, **named))
    return folder / "out/book/cover.pdf"


def in_colour(path, dpi=72):
    with pypdfium2.PdfDocument(path) as document:
        return document[0].render(scale=dpi / 72).to_pil().convert("RGB")


def share_near(image, colour, within=12):
    counts = image.getcolors(1 << 24)
    return sum(count for count, each in counts if math.dist(each, colour) <= within) / (image.width * image.height)


def difference(one, other):
    thumbnails = (Image.open(path).resize((107, 160)) for path in (one, other))
    return sum(ImageStat.Stat(ImageChops.difference(*thumbnails)).mean) / 3


def edition(name, keys):
    return f'[[edition]]\nname = "{name}"\n{keys}\n'


def size_of(words, page):
    start = "".join(glyph.text for glyph in page).index(words.replace(" ", ""))
    return page[start].size


@pytest.mark.parametrize("genres", [GENRES, *(pytest.param([genre], marks=slow) for genre in GENRES)])
@pytest.mark.slow
def test_the_designs_differ_and_can_be_read_as_thumbnails(genres, tmp_path):
    more = "".join(edition(name, f'cover = {{ design = "{name}" }}') for name in DESIGNS[1:])
    build(manifest(tmp_path, 'vendor = "kdp"\nlarge_print = true\ntrim = "8.5x11"', COLOURS, genres, more))
    folders = [tmp_path / "out/book" / name for name in ("", *DESIGNS[1:])]
    for folder, other in zip(folders, folders[1:] + folders[:1], strict=True):
        assert difference(folder / "listing/front.jpg", other / "listing/front.jpg") > 30
        image, (page,) = in_colour(folder / "cover.pdf"), glyphs(folder / "cover.pdf")
        assert min(share_near(image, NAVY), share_near(image, GOLD)) > 0.03
        front = [glyph for glyph in page if glyph.left > image.width / 2]
        for words in (f"{4 * len(genres)}{genres[0].title()}", genres[-1].title(), "Large print"):
            assert size_of(words, front) * 160 / 792 >= 6, words
        assert min(glyph.size for glyph in page) >= 18
        assert not list(overlaps([glyph for glyph in page if not glyph.text.isdigit()]))
        assert re.search(r"Try this \w+", page_texts(folder / "cover.pdf")[0])


@pytest.mark.parametrize("colours", [COLOURS, pytest.param("", marks=slow)])
@pytest.mark.slow
def test_volumes_differ(colours, tmp_path):
    build(manifest(tmp_path, "", f"{colours}\nvolume = 1", more=edition("third", "cover = { volume = 3 }")))
    first, third = (tmp_path / "out/book" / name for name in ("", "third"))
    assert "Volume 3" in page_texts(third / "cover.pdf")[0]
    counts = [in_colour(folder / "cover.pdf").getcolors(1 << 24) for folder in (first, third)]
    main = [{colour for count, colour in each if count > 15_000} for each in counts]
    assert main[0] - main[1]
    assert (NAVY in main[0] & main[1]) == bool(colours)


@pytest.mark.parametrize(
    ("head", "cover", "codes"),
    [
        ('vendor = "ingram"\nspine = 0.1\nisbn = "978-0-306-40615-7"', "", ["9780306406157"]),
        ('vendor = "lulu"\nisbn = "0-8044-2957-X"\nlarge_print = true', None, ["9780804429573"]),
        ('vendor = "kdp"\nisbn = "978-0-306-40615-7"', None, []),
        ('isbn = "978-0-306-40615-8"', None, []),
    ],
)
def test_a_barcode_decodes_where_the_vendor_adds_none(head, cover, codes, tmp_path):
    image = in_colour(cover_of(tmp_path, head, cover), 200)
    assert [code.text for code in zxingcpp.read_barcodes(image)] == codes


@pytest.mark.slow
def test_an_ingram_cover_is_cmyk_and_keeps_its_colours_and_its_bytes(tmp_path):
    Image.new("RGBA", (300, 200), "red").save(tmp_path / "logo.png")
    head = 'vendor = "ingram"\nspine = 0.1\nlogo = "logo.png"\nisbn = "9780306406157"'
    path = cover_of(tmp_path, head, COLOURS)
    page, before = PdfReader(path).pages[0], {file: file.read_bytes() for file in path.parent.rglob("*.*")}
    operations = page.get_contents().operations
    assert not {b"rg", b"RG"} & {operator for _, operator in operations}
    assert 1.5 < max(sum(inks) for inks, operator in operations if operator in (b"k", b"K")) <= 2.4
    assert {image.get_object()["/ColorSpace"] for image in page["/Resources"]["/XObject"].values()} == {"/DeviceCMYK"}
    # The bars are the one path of thirty rectangles, and grey 0 is the black ink alone.
    assert re.search(rb"\n0 g\n([\d. -]+ re ?){30}\nf", page.get_contents().get_data())
    assert share_near(in_colour(path), NAVY, 25) > 0.3
    subprocess.run([sys.executable, "-m", "printer", "book", "book.toml", "--jobs", "1"], cwd=tmp_path, check=True)
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.parametrize("cover", ["", None])
def test_bullet_lines_stay_apart_and_print_as_typed(cover, tmp_path):
    path = cover_of(tmp_path, 'back_text = """\n*Not* <b>bold</b>,\nrun on\n- Quiet\n- Zest\n• Joy"""', cover)
    assert "*Not* <b>bold</b>, run on - Quiet - Zest • Joy" in page_texts(path)[0]
    (page,) = glyphs(path)
    starts = [next(glyph for glyph in page if glyph.text == letter) for letter in "QZJ"]
    assert starts[0].top - 8 > starts[1].top > starts[2].top + 8
    assert max(glyph.left for glyph in starts) - min(glyph.left for glyph in starts) < 2


def test_the_back_has_the_rules_in_brief_unless_a_folder_words_only_the_full_ones(tmp_path):
    assert "A number counts the triangles beside it." in page_texts(cover_of(tmp_path))[0]
    (tmp_path / "words/en").mkdir(parents=True)
    (tmp_path / "words/en/shakashaka.jinja").write_text("{% block rules %}Make diamonds.{% endblock %}")
    (back,) = page_texts(cover_of(tmp_path, 'wording = "words"'))
    assert "Make diamonds." in back and "A number counts" not in back


def test_the_spines_text_fills_it(tmp_path):
    path = cover_of(tmp_path, 'vendor = "lulu"\nspine = 0.6', "volume = 7")
    spine = [glyph for glyph in next(glyphs(path)) if 441 < glyph.left < 441 + 43.2]
    assert "".join(glyph.text for glyph in spine).replace("7", "") == "EveningPuzzlesTheteam"
    assert 0.85 * 25.2 < max(glyph.right for glyph in spine) - min(glyph.left for glyph in spine) <= 25.2
    assert max(glyph.top for glyph in spine) - min(glyph.bottom for glyph in spine) > 0.8 * 648


@pytest.mark.slow
def test_art_wraps_round_and_mostly_shows(tmp_path):
    Image.new("RGB", (3100, 2480), (200, 0, 200)).save(tmp_path / "wrap.jpg")
    image = in_colour(cover_of(tmp_path, 'trim = "5x8"', 'wrap_image = "wrap.jpg"\nvolume = 2'))
    for left in (9, image.width - 369):
        assert 0.6 < share_near(image.crop((left, 9, left + 360, 585)), (200, 0, 200)) < 0.9


def saved_logo(path, form):
    """Dark on its left, and empty on its right but for one corner."""
    image = Image.new("L", (400, 200), 255)
    image.paste(0, (0, 0, 200, 200)), image.paste(0, (390, 0, 400, 10))
    if form in ("RGBA", "LA"):
        clear = Image.new(form, image.size)
        clear.putalpha(ImageChops.invert(image))
        clear.save(path, "PNG")
    elif form == "turned":
        exif = Image.Exif()
        exif[274] = 6
        image.transpose(Image.Transpose.ROTATE_90).save(path, "JPEG", exif=exif)
    elif form == "I;16":
        image.convert("I").point(lambda level: level * 235 + 5000).convert("I;16").save(path, "PNG")
    elif form == "P":
        image.convert("P").save(path, "GIF", transparency=255)
    else:
        image.convert(form).save(path, "JPEG" if form == "CMYK" else "TIFF")


@pytest.mark.parametrize("form", ["RGBA", "LA", "turned", "I;16", "P", "CMYK", "1"])
def test_a_logo_reads_alike_however_it_was_saved(form, tmp_path):
    saved_logo(tmp_path / "logo.png", form)
    logo = read_logo(read_manifest(manifest(tmp_path, 'logo = "logo.png"'), Reader()).logo)
    assert logo.size == (400, 200)
    assert max(logo.getpixel((100, 100))) < 30 < 240 < min(logo.getpixel((300, 100)))


@pytest.mark.parametrize(
    ("head", "cover", "message"),
    [
        ("", 'colours = ["#777", "#999"]', r"toml:6: \[cover\], key 'colours'.*too faint.*Make one darker"),
        ("", 'colours = ["#12355b", "goldish"]', r"toml:6: .*'colours'.*'goldish'.*Write it like"),
        ("", 'colours = ["navy"]', r"toml:6: .*'colours'.*from 2 to 6"),
        ("", 'colors = ["navy"]', r"toml:6: .*Did you mean 'colours'"),
        ("", 'design = "quit"', r"toml:6: .*Did you mean 'quilt'"),
        ("", 'wrap_image = "gone.jpg"', r"toml:6: .*'wrap_image'.*no file.*Give a path"),
        ("", 'wrap_image = "white.png"', r"toml:6: .*'wrap_image'.*dpi.*use at least 36\d\dx2775"),
        ("", 'wrap_image = "cut.png"', r"toml:6: .*'wrap_image'.*cannot read.*download it again"),
        ('cover_image = "cut.png"', 'wrap_image = "cut.png"', r"toml:6: .*'wrap_image'.*Remove one"),
        ('logo = "short.toml"', "", r"toml:4: key 'logo'.*cannot read.*Give a JPEG"),
        ('logo = "white.png"', "", r"toml:4: key 'logo'.*does not show on white"),
        (f'back_text = "{"word " * 900}"', "", r"toml:4: key 'back_text'.*Cut about"),
        ("", edition("b", 'theme = "clasic"'), r"toml:8: edition 1, key 'theme'.*classic"),
        ("", edition("b", 'lang = "tlh"'), r"toml:8: edition 1, key 'lang'"),
        ("", edition("b", 'title = " "'), r"toml:8: edition 1, key 'title'.*empty"),
        ("", edition("b", "[edition.cover]\nvolume = -1"), r"toml:9: edition 1 \[cover\], key 'volume'"),
    ],
    ids=range(16),
)
def test_a_fault_names_its_line_and_key(head, cover, message, tmp_path):
    Image.new("RGB", (400, 400), "white").save(tmp_path / "white.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "white.png").read_bytes()[:200])
    with pytest.raises(printer.InputError, match=message):
        cover_of(tmp_path, head, cover)


@pytest.mark.slow
def test_an_edition_has_its_own_words_and_inherits_the_rest(tmp_path):
    (tmp_path / "words/fr").mkdir(parents=True)
    (tmp_path / "words/fr/cover.jinja").write_text("{% block volume %}Tome{% endblock %}")
    own = 'title = "Soirs"\nlang = "fr"\nwording = "words"\ntheme = "classic"\nhints = true\nteaching = "chapters"'
    path = manifest(
        tmp_path, 'subtitle = "Shared"', "volume = 2", more=edition("fr", own + '\ncover.design = "pencil"')
    )
    main, french = read_manifest(path, Reader()).editions
    assert [(each.teaching, each.options.hints) for each in (main, french)] == [("", False), ("chapters", True)]
    assert french.text == main.text | {"title": "Soirs"}
    path.write_text(path.read_text().replace('teaching = "chapters"', ""))
    build(path)
    folder = tmp_path / "out/book/fr"
    assert all(words in page_texts(folder / "cover.pdf")[0] for words in ("Soirs", "Shared", "Tome 2"))
    assert b"SourceSerif" in (folder / "cover.pdf").read_bytes()
    assert (folder / "proof.txt").read_text("utf-8").startswith("Proof report: Soirs (fr)")


def test_the_listing_and_the_report(tmp_path):
    built = build(manifest(tmp_path, 'vendor = "kdp"\nper_page = 1', 'colours = ["white", "black"]'))
    folder = tmp_path / "out/book"
    front, inside = Image.open(folder / "listing/front.jpg"), sorted(folder.glob("listing/inside-*.jpg"))
    assert (front.format, front.mode, front.size) == ("JPEG", "RGB", (1707, 2560))
    whole = in_colour(folder / "cover.pdf", 144)
    whole.crop((whole.width - 882, 18, whole.width - 18, 1314)).save(tmp_path / "front.png")
    assert difference(folder / "listing/front.jpg", tmp_path / "front.png") < 4
    assert len({file.read_bytes() for file in inside}) == 5
    report = (folder / "proof.txt").read_text("utf-8")
    parts = {name: (int(n), int(first)) for n, first, name in re.findall(r"(?m)^ +(\d+) +\d+ +(\d+)  (.+)$", report)}
    assert sum(n for n, _ in parts.values()) == built.files[folder / "interior.pdf"]
    assert parts["Answers"][1] == built.records[0]["answer_page"]
    assert re.search(r"\$2\.30 a copy.*January 2026.*\n.*\$4\.60", report)


@pytest.mark.parametrize(
    ("inches", "pages", "cost", "price"),
    [
        ((6, 9), 108, "2.30", "4.60"),
        ((6, 9), 110, "2.30", "4.60"),
        ((6, 9), 112, "2.34", "4.68"),
        ((6.14, 9.21), 24, "2.84", "5.68"),
        ((6, 9), 350, "5.20", "9.99"),
        ((8.5, 11), 400, "7.80", "13.00"),
    ],
)
def test_kdps_cost_and_least_price(inches, pages, cost, price):
    tariff = load_vendors()["kdp"].tariff
    assert (str(tariff.cost(inches, pages)), str(tariff.least_price(Decimal(cost)))) == (cost, price)


def test_one_rate_can_be_corrected(tmp_path):
    (tmp_path / "own.toml").write_text("[kdp.cost]\nregular = [[9999, 2, 0.01]]")
    tariff = load_vendors(tmp_path / "own.toml")["kdp"].tariff
    assert (tariff.cost((6, 9), 100), tariff.cost((7, 10), 100)) == (3, Decimal("2.84"))


def test_every_cover_key_and_design_is_described():
    assert not missing(COVER_KEYS, prose(DOCS / "manifest.md")) + missing(DESIGNS, prose(DOCS / "covers.md"))


@slow
@pytest.mark.skipif(sys.platform != "linux", reason="the units of peak memory differ")
def test_eighty_million_pixels_take_under_a_gigabyte(tmp_path):
    make = "from PIL import Image; Image.new('RGBA', (11000, 7270), '#0888').save('wrap.png', compress_level=1)"
    subprocess.run([sys.executable, "-c", make], cwd=tmp_path, check=True)
    manifest(tmp_path, 'vendor = "ingram"\nspine = 0.1\ntrim = "8.5x11"', 'wrap_image = "wrap.png"')
    process = subprocess.Popen([sys.executable, "-m", "printer", "book", "book.toml", "--jobs", "1"], cwd=tmp_path)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    assert usage.ru_maxrss * 1024 < 1e9
