"""What is really on the pages of any PDF: its ink, measured by rendering, and its type, lines and colours."""

import ctypes
import math
from dataclasses import dataclass
from typing import Any

import pypdfium2
from PIL import Image, ImageChops
from pypdfium2 import raw

from printer.core.progress import followed
from printer.render.pdfium import opened, rendered

_PIXELS_A_POINT = 1.5
_MOST_PIXELS = 2500
DEEPEST_FORM = 12


@dataclass
class PageInk:
    """Sizes and places are those of the trimmed page."""

    width: float
    height: float
    box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom of the ink, from the top left; None on a blank page."""
    pixel: float = 0
    bleed: tuple[float, float, float, float] = (0, 0, 0, 0)
    """How far the page reaches beyond its trim: left, top, right and bottom."""
    runs_off: bool = False
    """Whether a picture or a panel runs over the trim. Such things are left out of `box`."""
    broken_image: bool = False
    least_type: float = math.inf
    least_line: float = math.inf
    lightest_tint: float = 1
    coloured: bool = False
    transparent: bool = False


def is_encrypted(data: bytes) -> bool:
    try:
        with opened(data) as document:
            return bool(raw.FPDF_GetSecurityHandlerRevision(document) != -1)
    except pypdfium2.PdfiumError as error:
        return error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


def page_sizes(data: bytes) -> list[tuple[float, float]]:
    with opened(data) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def measure(data: bytes) -> list[PageInk]:
    with opened(data) as document:
        return [_measure(page) for page in followed("checking pages", len(document), document)]


def _measure(page: Any) -> PageInk:
    outer = page.get_bbox()
    trim = page.get_trimbox(fallback_ok=False) or outer
    trim = (*map(max, trim[:2], outer[:2]), *map(min, trim[2:], outer[2:]))
    page.set_cropbox(*trim)
    ink = PageInk(*page.get_size())
    sides = (trim[0] - outer[0], outer[3] - trim[3], outer[2] - trim[2], trim[1] - outer[1])
    turns = page.get_rotation() // 90
    ink.bleed = (sides[-turns % 4], sides[(1 - turns) % 4], sides[(2 - turns) % 4], sides[(3 - turns) % 4])
    has_images = note_objects(ink, page)
    if has_images:
        red, green, blue = _render(page, ink, grey=False).convert("RGB").split()
        spread = ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(green, blue))
        ink.coloured |= any(spread.histogram()[24:])
    for item in page.get_objects(max_depth=DEEPEST_FORM) if any(ink.bleed) else ():
        if item.type not in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM) and _crosses(item, trim):
            ink.runs_off = True
            raw.FPDFPageObj_SetIsActive(item, False)
    image = _render(page, ink, grey=True)
    if box := ImageChops.invert(image).getbbox():
        ink.pixel = ink.width / image.width
        across, down = ink.pixel, ink.height / image.height
        ink.box = box[0] * across, box[1] * down, box[2] * across, box[3] * down
    page.close()
    return ink


def _crosses(item: Any, trim: tuple[float, ...]) -> bool:
    bounds, holder = item.get_bounds(), item.container
    while holder is not None:
        bounds, holder = holder.get_matrix().on_rect(*bounds), holder.container
    return bool(max(trim[0] - bounds[0], trim[1] - bounds[1], bounds[2] - trim[2], bounds[3] - trim[3]) > 0.5)


def _render(page: Any, ink: PageInk, *, grey: bool) -> Image.Image:
    return rendered(page, min(_PIXELS_A_POINT, _MOST_PIXELS / max(ink.width, ink.height, 1)), grey=grey)


def note_objects(ink: PageInk, page: Any) -> bool:
    """Note a page's type, lines and colours. Returns whether it has images."""
    return _inspect(ink, page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, 1, 0)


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
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < DEEPEST_FORM:
            has_images |= _inspect(
                ink, item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, own_scale, depth + 1
            )
        else:
            has_images = True
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                bitmap = raw.FPDFImageObj_GetBitmap(item)
                ink.broken_image |= not bitmap
                raw.FPDFBitmap_Destroy(bitmap)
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
