"""A page of an open PDF as an RGB picture."""

import io
from typing import Any

from printer.render.pdfium import rendered


def page_as_jpeg(
    page: Any, pixels_high: int, cut: tuple[float, float, float, float] = (0, 0, 0, 0), *, grey: bool = False
) -> bytes:
    """`cut` is taken off the left, bottom, right and top, in points."""
    left, bottom, right, top = page.get_bbox()
    page.set_cropbox(left + cut[0], bottom + cut[1], right - cut[2], top - cut[3])
    # PDFium rounds a size up, so aim just under it.
    scale = (pixels_high - 0.01) / page.get_height()
    image = rendered(page, scale, grey=grey).convert("RGB")
    image.save(file := io.BytesIO(), "JPEG", quality=90, subsampling=2 if grey else 0, dpi=(round(72 * scale),) * 2)
    return file.getvalue()
