"""What is really on the pages of any PDF: its ink, measured by rendering, and its type, lines and colours."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2
from PIL import ImageChops
from pypdfium2 import raw

_PIXELS_A_POINT = 1.5
_MOST_PIXELS = 2500
_DEEPEST_FORM = 12


@dataclass
class PageInk:
    width: float
    height: float
    box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom of the ink, from the top left; None on a blank page."""
    pixel: float = 0
    least_type: float = math.inf
    least_line: float = math.inf
    lightest_tint: float = 1
    coloured: bool = False
    transparent: bool = False


def measure(data: bytes) -> Iterator[PageInk]:
    with pypdfium2.PdfDocument(data) as document:
        for page in document:
            ink = PageInk(*page.get_size())
            has_images = _inspect(ink, page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, 1, 0)
            scale = min(_PIXELS_A_POINT, _MOST_PIXELS / max(ink.width, ink.height, 1))
            image = page.render(scale=scale, grayscale=not has_images).to_pil()
            if has_images:
                red, green, blue = image.convert("RGB").split()
                spread = ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(green, blue))
                ink.coloured |= any(spread.histogram()[24:])
            if box := ImageChops.invert(image.convert("L")).getbbox():
                ink.pixel = ink.width / image.width
                across, down = ink.pixel, ink.height / image.height
                ink.box = box[0] * across, box[1] * down, box[2] * across, box[3] * down
            page.close()
            yield ink


def _inspect(ink: PageInk, parent: Any, count: Any, child: Any, scale: float, depth: int) -> bool:
    """Note the smallest type and line below `parent`, at their printed size. Returns whether there are images."""
    matrix, length, fills, strokes = raw.FS_MATRIX(), ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    has_images = False
    for index in range(count(parent)):
        item = child(parent, index)
        kind = raw.FPDFPageObj_GetType(item)
        raw.FPDFPageObj_GetMatrix(item, matrix)
        own_scale = scale * math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
        ink.transparent |= kind != raw.FPDF_PAGEOBJ_FORM and bool(raw.FPDFPageObj_HasTransparency(item))
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFTextObj_GetFontSize(item, length)
            ink.least_type = min(ink.least_type, abs(length.value) * scale * math.hypot(matrix.c, matrix.d))
            _note_colour(ink, raw.FPDFPageObj_GetFillColor, item)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPath_GetDrawMode(item, fills, strokes)
            if fills.value:
                _note_colour(ink, raw.FPDFPageObj_GetFillColor, item)
            if strokes.value:
                raw.FPDFPageObj_GetStrokeWidth(item, length)
                ink.least_line = min(ink.least_line, length.value * own_scale)
                _note_colour(ink, raw.FPDFPageObj_GetStrokeColor, item)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            has_images |= _inspect(
                ink, item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, own_scale, depth + 1
            )
        else:
            has_images = True
    return has_images


def _note_colour(ink: PageInk, read: Any, item: Any) -> None:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not read(item, red, green, blue, alpha):
        return
    # Pure black ink is shown as a slightly warm grey, so allow for that.
    levels = red.value, green.value, blue.value
    ink.coloured |= max(levels) - min(levels) > 12
    if min(levels) < 255:
        ink.lightest_tint = min(ink.lightest_tint, 1 - min(levels) / 255)
