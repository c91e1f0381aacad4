"""A one-page plan as PNG, by rasterising its PDF."""

import io

from printer.files.kinds import MAKER
from printer.layout.pager import Plan
from printer.render.pdf import Finish, write_pdf

_DPI = 300
_MOST_PIXELS = 6000


def write_png(plan: Plan) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    from printer.render.pdfium import opened, rendered

    about = PngInfo()
    about.add_text("Comment", MAKER)
    scale = min(_DPI / 72, _MOST_PIXELS / max(plan.width, plan.height))
    with opened(write_pdf(plan, Finish(tagged=False))) as document:
        rendered(document[0], scale).save(file := io.BytesIO(), "PNG", pnginfo=about, dpi=(72 * scale, 72 * scale))
    return file.getvalue()
