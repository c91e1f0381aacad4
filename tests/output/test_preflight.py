"""Each preflight rule, broken by a PDF that reportlab's own canvas draws."""

import io

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.actions import JavaScript
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from printer import InputError
from printer.output.preflight import preflight
from printer.output.vendors import load_vendors
from printer.resources.folders import FONTS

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
    return [result.rule for result in preflight(data, load_vendors()[vendor], "white", "x.pdf") if result.faults]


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
