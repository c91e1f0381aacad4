"""A one-page plan as PNG, by rasterising its PDF."""

import io

from printer.layout.pager import Plan
from printer.render.pdf import Finish, write_pdf

_DPI = 300
_MOST_PIXELS = 6000


def write_png(plan: Plan) -> bytes:
    from printer.render.pdfium import opened

    scale = min(_DPI / 72, _MOST_PIXELS / max(plan.width, plan.height))
    with opened(write_pdf(plan, Finish(tagged=False))) as document:
        bitmap = document[0].render(scale=scale, grayscale=True)
        bitmap.to_pil().save(file := io.BytesIO(), "PNG", dpi=(72 * scale, 72 * scale))
        bitmap.close()
    return file.getvalue()
