"""What makes a book a publisher's own: its pages, editions, dates, replaced puzzles and sample."""

import ctypes
import datetime
import os
import re
from itertools import pairwise

import pypdfium2
import pytest
import zxingcpp
from PIL import Image, ImageCms
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Rectangle
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject, TextStringObject
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

import printer
from printer.core.shipped import FONTS
from tests.paper import fonts_by_text, page_texts, render, structure
from tests.publishing.test_twins import shared

CHAPTER = '[[chapter]]\ngenre = "rukkuea"\nsize = {}\ngrade = "{}"\ncount = {}\n'
SMALL = CHAPTER.format(5, "easy", 4)


def build(folder, *lines, **choices):
    (folder / "b.toml").write_text('title = "T"\nseed = "own pages"\n' + "\n".join(lines), "utf-8")
    return printer.build_book(folder / "b.toml", folder / "out", **choices)


def texts(folder, name="interior.pdf"):
    return page_texts(folder / "out/b" / name)


def part(side, file, more=""):
    return f'[[{side}]]\nfile = "{file}"\n{more}'


def their_pdf(path, size=(432, 648), font="Own", left=72, picture=False):
    pdfmetrics.registerFont(ttfonts.TTFont("Own", next(FONTS.glob("Andika*Regular*.ttf"))))
    canvas = Canvas(str(path), size, initialFontName=font)
    for words in ("First of ours", "Second of ours"):
        canvas.setFont(font, 14)
        canvas.setFillColorRGB(0.1, 0.1, 0.5)
        canvas.drawString(left, 500, words)
        canvas.rect(100, 100, 50, 50, fill=1)
        if picture:
            canvas.drawInlineImage(Image.new("RGB", (9, 9), "red"), 200, 200, 50, 50)
        canvas.showPage()
    canvas.save()


ABOUT = """# About <b>us</b>

Plain, *leaning* and **heavy** {{ 7*7 }}, with [a page](https://example.org/a).
<script>alert(1)</script>

1. one
   - inner
2. two

First line\\
second line

## More

![A red square](my%20photo.png)

<https://example.org/more?a=1&b=2>
"""


def test_markdown_pages_print_and_count(tmp_path):
    Image.new("RGBA", (900, 600), "red").save(tmp_path / "my photo.png")
    (tmp_path / "about.md").write_text(ABOUT.replace("\n", "\r\n"), "utf-8-sig", newline="")
    (tmp_path / "to.md").write_text("For *Zoë*", "utf-8")
    build(
        tmp_path, 'theme = "classic"', 'logo = "my photo.png"', part("front", "to.md"), part("back", "about.md"), SMALL
    )
    pages, path = texts(tmp_path), tmp_path / "out/b/interior.pdf"
    assert pages[2] == "For Zoë"
    number = int(re.search(r"About <b>us</b> (\d+)", pages[4])[1])
    about = pages[number - 1]
    assert all(
        words in about
        for words in (
            "{{ 7*7 }}",
            "a page (https://example.org/a)",
            "<script>alert(1)</script>",
            "1. one • inner 2. two",
        )
    )
    fonts = fonts_by_text(path, number)
    assert [fonts[word].split("-")[1] for word in ("leaning", "heavy")] == ["Italic", "Bold"]
    assert {"First line", "second line"} <= fonts.keys()
    assert [code.text for code in zxingcpp.read_barcodes(render(path, number))] == ["https://example.org/more?a=1&b=2"]
    for page in (1, number):
        assert {image.image.mode for image in PdfReader(path).pages[page - 1].images} == {"L"}
    assert "A red square" in [each.keys.get("/Alt") for each in structure(tmp_path / "out/b/screen.pdf").all("Figure")]
    assert re.search(r"\d+  About <b>us</b>", (tmp_path / "out/b/proof.txt").read_text("utf-8"))


@pytest.mark.parametrize("picture", [False, True])
@pytest.mark.slow
def test_a_pdf_is_inserted_in_black_ink_and_rebuilds_alike(picture, tmp_path):
    their_pdf(tmp_path / "ours.pdf", picture=picture)
    lines = (
        'vendor = "kdp"',
        "per_page = 1",
        part("front", "ours.pdf", 'title = "Foreword"'),
        CHAPTER.format(5, "easy", 14),
    )
    build(tmp_path, *lines)
    first, pages = (path := tmp_path / "out/b/interior.pdf").read_bytes(), texts(tmp_path)
    assert "Foreword 5" in pages[2]
    assert picture or pages[4:6] == ["First of ours", "Second of ours"]
    image = render(path, 6, 72)
    assert image.getpixel((125, 648 - 125)) < 60 < 250 < image.getpixel((160, 648 - 125))
    assert "Second of ours" in [each.keys.get("/Alt") for each in structure(path.with_name("screen.pdf")).all("Figure")]
    build(tmp_path, *lines)
    assert path.read_bytes() == first


def small_picture(folder):
    Image.new("L", (120, 80)).save(folder / "x.png")


def turned_page(folder):
    (writer := PdfWriter()).add_blank_page(432, 648).rotate(90).replace_contents(DecodedStreamObject())
    writer.write(folder / "p")


@pytest.mark.parametrize(
    ("content", "prepare", "words"),
    [
        (None, None, "there is no file"),
        (b"", None, "it is empty"),
        (b"\n![](x.png)", None, r"p:2: 'x.png': cannot read this image"),
        (b"![](x.png)", small_picture, "only 120x80 pixels"),
        (b"![](https://example.org/x.png)", None, "is not fetched"),
        ("Hello ཀ".encode(), None, "line 1"),
        (b"%PDF-1.4 and no more", None, "cannot read it as a PDF"),
        (None, lambda folder: their_pdf(folder / "p", (595, 842)), "is 8.264x11.69 in, but the book is 6x9"),
        (None, turned_page, "is 9x6 in"),
        (None, lambda folder: their_pdf(folder / "p", font="Helvetica"), "Helvetica is not embedded"),
        (None, lambda folder: their_pdf(folder / "p", left=3), "ink comes within"),
    ],
)
def test_a_bad_part_is_refused_by_its_key(content, prepare, words, tmp_path):
    if content is not None:
        (tmp_path / "p").write_bytes(content)
    if prepare:
        prepare(tmp_path)
    with pytest.raises(printer.InputError, match=rf"b\.toml:4: front 1, key 'file'.*{words}"):
        build(tmp_path, part("front", "p"), SMALL)
    assert not (tmp_path / "b.lock").exists()


def test_editions_differ_but_keep_their_puzzles_and_numbers(tmp_path):
    their_pdf(tmp_path / "ours.pdf")
    other = (
        '[[edition]]\nname = "young"\ntitle = "Young"\ntrim = "7x10"\nhints = true\nteaching = true\ntheme = "friendly"'
    )
    with pytest.raises(printer.InputError, match="but the edition 'young' is 7x10"):
        build(tmp_path, part("back", "ours.pdf"), SMALL, other)
    records = build(tmp_path, part("back", "ours.pdf"), SMALL, other, "back = []").records
    assert [(r["number"], r["url"]) for r in records[:4]] == [(r["number"], r["url"]) for r in records[4:]]
    main, young = " ".join(texts(tmp_path)), " ".join(texts(tmp_path, "young/interior.pdf"))
    assert young.startswith("Young")
    for words, in_young in (("Hints p. ", True), ("How to solve Rukkuea", True), ("First of ours", False)):
        assert (words in main, words in young) == (not in_young, in_young)


def test_a_chapter_has_its_own_text_and_share_and_may_open_on_its_first_sheet(tmp_path):
    chapters = (SMALL + 'text = "Take it <slowly>."\nper_page = 2', CHAPTER.format(5, "medium", 4))
    apart = build(tmp_path, *chapters).records
    length, shared = len(texts(tmp_path)), build(tmp_path, 'openers = "shared"', *chapters).records
    assert [len({each["page"] for each in apart[at : at + 4]}) for at in (0, 4)] == [2, 1]
    assert re.match("Chapter 1 .* Take it <slowly>. Puzzle 1", texts(tmp_path)[shared[0]["page"] - 1])
    assert len(texts(tmp_path)) < length


@pytest.mark.slow
def test_one_puzzle_is_replaced_and_nothing_else_moves(run, tmp_path):
    lines = ('series = "s.ledger"', CHAPTER.format(6, "easy", 6), CHAPTER.format(6, "medium", 6) + "catalogue = true")
    with pytest.raises(printer.InputError, match="Build once without"):
        build(tmp_path, *lines, replace=[3])
    seen = [build(tmp_path, *lines).records]
    for _ in range(2):
        seen.append(run("book", "b.toml", "--replace", "3", "--replace", "9", "--json").records)
    for before, after in pairwise(seen):
        assert [old["number"] for old, new in zip(before, after) if old["url"] != new["url"]] == [3, 9]
        assert [(r["page"], r["grade"], r["rating"]) for r in before] == [
            (r["page"], r["grade"], r["rating"]) for r in after
        ]
    assert len({records[2]["url"] for records in seen}) == 3
    assert [each["url"] for each in build(tmp_path, *lines).records] == [each["url"] for each in seen[-1]]
    assert "from 1 to 12" in run("book", "b.toml", "--replace", "13", status=1).stderr


@pytest.mark.slow
def test_no_day_has_much_the_triangles_of_the_day_before(tmp_path):
    chapter = CHAPTER.format(6, "easy", 56).replace("rukkuea", "shakashaka")
    records = build(tmp_path, "start_date = 2027-01-04", chapter).records
    assert max(shared(one["answer"], other["answer"]) for one, other in pairwise(records[:49])) < 0.45


@pytest.mark.slow
def test_a_puzzle_a_day_climbs_each_week(tmp_path):
    lines = ("start_date = 2028-02-16", CHAPTER.format(5, "easy", 12), CHAPTER.format(6, "medium", 12))
    records = build(tmp_path, *lines).records
    dates, pages = [datetime.date.fromisoformat(each["date"]) for each in records], texts(tmp_path)
    assert dates == [datetime.date(2028, 2, 16) + datetime.timedelta(n) for n in range(24)]
    for (_, before), (date, after) in pairwise(zip(dates, records)):
        assert after["rating"] < before["rating"] if date.weekday() == 0 else after["rating"] >= before["rating"]
    assert all(f"{date:%A} {date.day} {date:%B}" in pages[each["page"] - 1] for date, each in zip(dates, records))
    assert pages[records[14]["page"] - 1].startswith("March 2028")
    assert "February 2028" in pages[2]
    assert printer.check(tmp_path / "b.lock", puzzle=6).records[0]["url"] == records[5]["url"]
    again = build(tmp_path, *lines, replace=[6]).records
    assert [old["number"] for old, new in zip(records, again) if old["url"] != new["url"]] == [6]
    assert [each["url"] for each in build(tmp_path, *lines).records] == [each["url"] for each in again]


def test_the_sample_gives_away_a_few_puzzles_with_their_answers(tmp_path):
    build(tmp_path, CHAPTER.format(5, "easy", 10), CHAPTER.format(6, "medium", 10))
    pages = texts(tmp_path, "sample.pdf")
    assert re.findall(r"Puzzle (\d+)", " ".join(pages)) == ["1", "6", "11", "16"]
    assert all(pages) and "A free sample" in pages[0] and "4 of the 20 puzzles" in pages[-1]
    assert pages[int(re.search(r"Answer on page (\d+)", " ".join(pages))[1]) - 1].startswith("Answers")


@pytest.mark.slow
def test_a_rebuild_clears_what_it_left_and_only_that(tmp_path):
    build(tmp_path, SMALL, '[[edition]]\nname = "gone"', '[[edition]]\nname = "half"')
    book, dead = tmp_path / "out/b", 2**22 + 1
    left = [
        book / f".interior.pdf.{dead}.1.part",
        book / f"listing/.front.jpg.{dead}.3.old",
        tmp_path / f".b.lock.{dead}.9.part",
    ]
    kept = [book / "half/notes.txt", book / "first-printing/interior.pdf", book / ".notes.part"]
    kept.append(book / f".cover.pdf.{os.getppid()}.1.part")
    for path in left + kept:
        path.parent.mkdir(exist_ok=True)
        path.write_text("x")
    build(tmp_path, SMALL)
    assert all(path.exists() for path in kept)
    assert not any(path.exists() for path in (*left, book / "gone", book / "half/interior.pdf", book / "half/listing"))
    assert (book / "interior.pdf").read_bytes()[:4] == b"%PDF"


def page_with(path, content, change=lambda writer, page: None):
    writer = PdfWriter()
    page, stream = writer.add_blank_page(432, 648), DecodedStreamObject()
    stream.set_data(content)
    page.replace_contents(stream)
    change(writer, page)
    writer.write(path)


def ink_at(folder, x, y):
    """On the first inserted page, in points from the bottom left."""
    page = pypdfium2.PdfDocument(folder / "out/b/interior.pdf")[2]
    return page.render(grayscale=True).to_pil().convert("L").getpixel((x, 648 - y)) < 128


def test_an_inserted_hairline_is_thickened_and_other_lines_stay(tmp_path):
    page_with(tmp_path / "p.pdf", b"q .1 0 0 .1 0 0 cm 2 w 1000 1000 m 2000 1000 l S Q 3 w 100 200 m 200 200 l S")
    build(tmp_path, SMALL, part("front", "p.pdf"))
    page = pypdfium2.PdfDocument(tmp_path / "out/b/interior.pdf")[2]
    width, widths = ctypes.c_float(), []
    for line in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        pypdfium2.raw.FPDFPageObj_GetStrokeWidth(line, width)
        widths.append(width.value)
    assert widths == pytest.approx([7.5, 3])


@pytest.mark.slow
def test_an_inserted_page_keeps_its_comments_and_leaves_a_hidden_layer_hidden(tmp_path):
    def with_a_square(writer, page):
        square = Rectangle((200, 200, 260, 260), interior_color="000000")
        square.flags = 4
        writer.add_annotation(page, square)

    page_with(tmp_path / "p.pdf", b"100 100 50 50 re f", with_a_square)
    assert any("form fields or comments" in note for note in build(tmp_path, SMALL, part("front", "p.pdf")).notes)
    assert ink_at(tmp_path, 125, 125) and ink_at(tmp_path, 230, 230)

    def with_a_layer(writer, page):
        def table(**keys):
            return DictionaryObject({NameObject(f"/{key}"): value for key, value in keys.items()})

        layer = writer._add_object(table(Type=NameObject("/OCG"), Name=TextStringObject("draft")))
        page[NameObject("/Resources")] = table(Properties=table(L=layer))
        writer.root_object[NameObject("/OCProperties")] = table(
            OCGs=ArrayObject([layer]), D=table(OFF=ArrayObject([layer]))
        )

    page_with(tmp_path / "p.pdf", b"100 100 50 50 re f /OC /L BDC 200 200 60 60 re f EMC", with_a_layer)
    build(tmp_path, SMALL, part("front", "p.pdf"))
    assert ink_at(tmp_path, 125, 125) and not ink_at(tmp_path, 230, 230)


def test_a_picture_may_have_spaces_in_its_name_and_a_profile_for_other_colours(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.new("L", (900, 600), 40).save(tmp_path / "my photo.jpg", icc_profile=profile)
    (tmp_path / "a.md").write_text("![Us](my photo.jpg)")
    build(tmp_path, SMALL, part("front", "a.md"))
    assert "photo" not in "".join(texts(tmp_path))
    assert [image.image.size for image in PdfReader(tmp_path / "out/b/interior.pdf").pages[2].images] == [(900, 600)]


def test_an_edition_may_have_its_own_introduction_and_a_book_explains_its_ratings(tmp_path):
    build(tmp_path, 'introduction = "For adults"', SMALL, '[[edition]]\nname = "e"\nintroduction = "For children"')
    main, other = (" ".join(texts(tmp_path, name)) for name in ("interior.pdf", "e/interior.pdf"))
    assert "For adults" in main and "For adults" not in other and "For children" in other
    assert "The discs beside each puzzle" not in main, "an introduction takes the place of the stock sentence"
    build(tmp_path, SMALL)
    assert " ".join(texts(tmp_path)).count("The discs beside each puzzle") == 1
    build(tmp_path, 'openers = "shared"', SMALL)
    (page,) = (each for each in texts(tmp_path) if "The discs beside each puzzle" in each)
    assert "How to play" in page
