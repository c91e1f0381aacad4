"""What is really on a one-piece cover: where its letters stand, and how sharp and how heavy its pictures are."""

import io
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from PIL import Image
from pypdfium2 import raw

from printer.files.pdfs import entry, open_pdf
from printer.prepress.measurements import DEEPEST_FORM, PageInk, note_objects
from printer.prepress.photos import total_ink
from printer.publishing.vendors import INCH
from printer.render.pdfium import opened, rendered

_MOST_PIXELS = 1500
_SMALLEST_PICTURE = 8
"""In pixels. Anything less is a flat tint or a gradient, stretched on purpose."""


class Letter(NamedTuple):
    """Its ink's edges, from the top left of the page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


class CoverInk(NamedTuple):
    page: PageInk
    """Of the whole page, bleed and all."""
    letters: list[Letter]
    least_dpi: float
    image: Image.Image


def measure_cover(data: bytes) -> CoverInk:
    with opened(data) as document:
        page = document[0]
        ink = PageInk(*page.get_size())
        note_objects(ink, page)
        image = rendered(page, min(1, _MOST_PIXELS / max(ink.width, ink.height, 1)))
        return CoverInk(ink, list(_letters(page)), min(_resolutions(page), default=math.inf), image)


def _letters(page: Any) -> Iterator[Letter]:
    text, (left, bottom, right, top) = page.get_textpage(), page.get_bbox()
    for index in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text, index))
        x, y, far_x, far_y = text.get_charbox(index)
        if not character.isspace() and far_x > x and far_y > y:
            box, size = (x - left, top - far_y, far_x - left, top - y), (right - left, top - bottom)
            for _ in range(page.get_rotation() // 90):
                box, size = (size[1] - box[3], box[0], size[1] - box[1], box[2]), size[::-1]
            yield Letter(character, *box)


def _resolutions(page: Any) -> Iterator[float]:
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=DEEPEST_FORM):
        matrix, holder, (across, down) = image.get_matrix(), image.container, image.get_px_size()
        while holder is not None:
            matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
        width, height = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
        if min(across, down) >= _SMALLEST_PICTURE and width and height:
            yield INCH * min(across / width, down / height)


def bare_edges(ink: CoverInk, bleed: float) -> Iterator[str]:
    """Those where ink reaches the trim, but not the end of the bleed."""
    image, corner = ink.image, round(ink.image.width / ink.page.width * bleed) + 2
    for edge in ("top", "right", "bottom", "left"):
        outer, inner = (image.crop((0, y, image.width, y + 1)).tobytes() for y in (2, corner))
        # A pattern may have white in it anywhere, so only a wholly white bleed counts.
        if min(outer[corner:-corner], default=0) > 250 and sum(level < 240 for level in inner) > len(inner) / 20:
            yield edge
        image = image.transpose(Image.Transpose.ROTATE_90)


def heaviest_picture(data: bytes) -> float:
    """The most ink in any CMYK picture, where 1 is full cover with one ink."""
    return max(map(_ink_in, _cmyk_pictures(open_pdf(data).pages[0], DEEPEST_FORM)), default=0)


def _cmyk_pictures(holder: Any, depth: int) -> Iterator[Any]:
    for thing in (each.get_object() for each in entry(entry(holder, "/Resources"), "/XObject").values()):
        if thing.get("/Subtype") == "/Form" and depth:
            yield from _cmyk_pictures(thing, depth - 1)
        elif entry(thing, "/ColorSpace") == "/DeviceCMYK":
            yield thing


def _ink_in(picture: Any) -> float:
    samples, size = picture.get_data(), (picture["/Width"], picture["/Height"])
    inverted = "/Decode" in picture and picture["/Decode"][0] == 1
    if "/DCTDecode" in str(entry(picture, "/Filter")):
        # Pillow inverts every CMYK JPEG, as Adobe's programs store them. A PDF says whether it should be.
        image, inverted = Image.open(io.BytesIO(samples)), not inverted
        return total_ink(image.point(lambda level: 255 - level) if inverted else image)
    if len(samples) < 4 * size[0] * size[1] or picture.get("/BitsPerComponent") != 8:
        return 0
    return total_ink(Image.frombytes("CMYK", size, samples, "raw", "CMYK;I" if inverted else "CMYK"))
