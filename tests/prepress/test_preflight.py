"""Each preflight rule, broken by a PDF that reportlab's own canvas draws."""

import io
import subprocess
import sys
import zlib

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.actions import JavaScript
from pypdf.generic import NameObject, RectangleObject, StreamObject
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from printer import InputError, preflight
from printer.core.shipped import FONTS

pdfmetrics.registerFont(TTFont("Own", str(FONTS / "AtkinsonHyperlegibleNext-Regular.ttf")))


def interior(spoil=None, pages=32, size=(432, 648), blank=(), edit=None):
    canvas = Canvas(file := io.BytesIO(), size, initialFontName="Own")
    for number in range(1, pages + 1):
        canvas.setFillGray(0)
        if number not in blank:
            canvas.drawString(150, 300, "1 0 0 rg")
        if number == 3 and spoil:
            spoil(canvas)
        canvas.showPage()
    canvas.save()
    writer = PdfWriter(clone_from=file)
    writer.metadata = None
    if edit:
        edit(writer)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def broken(data, vendor="kdp"):
    return [record["rule"] for record in preflight(data, vendor).records if not record["passed"]]


def faults(data, vendor="kdp"):
    return " ".join(fault for record in preflight(data, vendor).records for fault in record["faults"])


def after(*calls):
    def spoil(canvas):
        for name, *arguments in calls:
            getattr(canvas, name)(*arguments)

    return spoil


WORD, LINE = ("drawString", 200, 400, "word"), ("line", 200, 400, 250, 400)
CASES = {
    "an odd trim": ("page-size", "kdp", {"size": (440, 648)}),
    "mixed sizes": ("page-size", "kdp", {"spoil": after(("setPageSize", (504, 720)))}),
    "too short": ("page-count", "kdp", {"pages": 22}),
    "an odd count": ("page-count", "kdp", {"pages": 33}),
    "five blanks": ("blank-pages", "kdp", {"blank": range(5, 10)}),
    "ink in the gutter": ("margins", "kdp", {"spoil": after(("rect", 23, 300, 9, 9, 0, 1))}),
    "a gutter for fewer pages": (
        "margins",
        "lulu",
        {"pages": 62, "spoil": after(("rect", 40, 300, 9, 9, 0, 1))},
    ),
    "ink at the foot": ("margins", "kdp", {"spoil": after(("rect", 200, 15, 9, 9, 0, 1))}),
    "Helvetica": ("fonts", "kdp", {"spoil": after(("setFont", "Helvetica", 12), WORD)}),
    "red": ("colour", "kdp", {"spoil": after(("setFillColorRGB", 1, 0, 0), WORD)}),
    "RGB black": ("colour", "kdp", {"spoil": after(("setFillColorRGB", 0, 0, 0), WORD)}),
    "rich black": ("colour", "kdp", {"spoil": after(("setFillColorCMYK", 0.6, 0.4, 0.4, 1), WORD)}),
    "a colour photo": (
        "colour",
        "kdp",
        {"spoil": after(("drawImage", ImageReader(Image.new("RGB", (9, 9), "red")), 200, 400))},
    ),
    "a pale tint": ("colour", "lulu", {"spoil": after(("setFillGray", 0.9), WORD)}),
    "small type": ("type-size", "kdp", {"spoil": after(("setFont", "Own", 6.5), WORD)}),
    "scaled type": ("type-size", "kdp", {"spoil": after(("scale", 0.5, 0.5), WORD)}),
    "a hairline": ("line-width", "kdp", {"spoil": after(("setLineWidth", 0.5), LINE)}),
    "a scaled line": ("line-width", "kdp", {"spoil": after(("scale", 0.5, 0.5), LINE)}),
    "a bookmark": ("features", "kdp", {"edit": lambda writer: writer.add_outline_item(title="x", page_number=0)}),
    "a link": ("features", "kdp", {"spoil": after(("linkURL", "https://example.org", (9, 9, 20, 20)))}),
    "metadata": ("features", "kdp", {"edit": lambda writer: writer.add_metadata({"/Title": "x"})}),
    "a script": ("features", "kdp", {"edit": lambda writer: writer.add_open_action(JavaScript("1"))}),
    "a password": ("features", "kdp", {"edit": lambda writer: writer.encrypt("x")}),
    "no PDF/X": ("features", "ingram", {"blank": [32]}),
}


@pytest.mark.parametrize("case", CASES)
def test_one_fault_breaks_one_rule(case):
    rule, vendor, flaw = CASES[case]
    assert broken(interior(**flaw), vendor) == [rule]


def test_sound_interiors_pass():
    assert broken(interior()) == broken(interior(), "lulu") == []
    assert broken(interior(after(("setFillColorCMYK", 0, 0, 0, 1), ("rect", 400, 300, 9, 9, 0, 1)))) == []


def test_ingram_wants_a_blank_last_page():
    assert "blank-pages" in broken(interior(), "ingram")


def test_a_damaged_file_is_an_error():
    with pytest.raises(InputError, match="cannot read it as a PDF"):
        broken(interior()[:400])


def with_bleed(spoil=None, bleed=9):
    def trim(writer):
        for page in writer.pages:
            page.trimbox = RectangleObject([bleed, bleed, 432 + bleed, 648 + bleed])

    return interior(spoil, size=(432 + 2 * bleed, 648 + 2 * bleed), edit=trim)


def test_size_and_margins_are_those_of_the_trim_box():
    panel = after(("rect", 0, 500, 450, 166, 0, 1))
    assert broken(with_bleed()) == broken(with_bleed(panel)) == []
    assert broken(with_bleed(after(("drawString", 200, 22, "word")))) == ["margins"]
    assert "bleed is only 0.05 in on page 3" in faults(with_bleed(panel, bleed=4))
    assert "6.125x9.25 in; if that is 6x9 with bleed, say so in a TrimBox" in faults(interior(size=(441, 666)))


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"not deflated"])
def test_a_page_that_does_not_decode_fails(damage):
    def spoil(writer):
        stream = StreamObject()
        stream.set_data(damage(zlib.compress(b"0 g 200 300 9 9 re f\n" * 9)))
        stream[NameObject("/Filter")] = NameObject("/FlateDecode")
        writer.pages[2][NameObject("/Contents")] = writer._add_object(stream)

    assert broken(interior(edit=spoil)) == ["readable"]
    assert "page 3 is damaged" in faults(interior(edit=spoil))


@pytest.mark.parametrize("vendor", ["kdp", "home"])
@pytest.mark.parametrize("password", ["", "secret"])
@pytest.mark.parametrize("cipher", [b"/V 2", b"/V 5"])
def test_an_encrypted_file_is_called_that(vendor, password, cipher):
    data = interior(edit=lambda writer: writer.encrypt(password, "owner"))
    assert b"/V 2" in data
    assert "the file is encrypted" in faults(data.replace(b"/V 2", cipher), vendor)


def test_metadata_is_named():
    data = interior(edit=lambda writer: writer.add_metadata({"/Title": "x", "/Creator": "y", "/Subject": ""}))
    assert "metadata (Title, Creator)" in faults(data)


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        ({"spoil": after(("setFont", "Own", 6.96), WORD)}, "as small as 6.96 pt"),
        ({"spoil": after(("setLineWidth", 0.7449), LINE)}, "as thin as 0.74 pt"),
        ({"size": (433, 648)}, "6.014x9 in"),
    ],
)
def test_a_fault_is_never_rounded_into_its_limit(flaw, words):
    assert words in faults(interior(**flaw))


def test_the_vendors_trims():
    assert broken(interior(size=(6.14 * 72, 9.21 * 72))) == broken(interior(size=(419.53, 595.28)), "lulu") == []
    doubtful = preflight(interior(size=(576, 720)), "lulu")
    assert all(record["passed"] for record in doubtful.records)
    assert "Warning: the PDF: Lulu is not known to offer 8x10" in doubtful.notes[0]
    assert "from 24 to 780" in faults(interior(pages=2, size=(595.28, 841.89)))


@pytest.mark.slow
def test_many_threads_can_preflight_and_draw_at_once():
    script = """
import sys, printer
from concurrent.futures import ThreadPoolExecutor
data, puzzle = sys.stdin.buffer.read(), printer.verify(*printer.load("putteria-7x7-easy-01"))
def work(_):
    return printer.export(puzzle, "png"), str(printer.preflight(data, "kdp").records)
with ThreadPoolExecutor(8) as pool:
    assert len(set(pool.map(work, range(16)))) == 1
"""
    subprocess.run([sys.executable, "-c", script], input=interior(), check=True)
