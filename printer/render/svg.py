"""Single pictures: SVG straight from the display list, and PNG by rasterising a one-page PDF."""

import io
from collections.abc import Iterable, Iterator
from html import escape

from printer.ink.display import Digits, Item, Stamps
from printer.layout.pager import Plan
from printer.render.painting import number
from printer.render.pdf import Finish, write_pdf

_DIGIT_STYLE = 'font-family="Noto Sans, sans-serif" font-weight="bold" text-anchor="middle"'
_DPI = 300
_MOST_PIXELS = 6000


def write_svg(plan: Plan) -> bytes:
    """The plan's first page, which must hold only grids."""
    width, height = number(plan.width), number(plan.height)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt"'
        f' viewBox="0 0 {width} {height}" role="img">',
        f"<title>{escape(''.join(filter(str.isprintable, plan.title)))}</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for element in next(plan.elements()):
        parts.append(f"<desc>{escape(element.alt)}</desc>")
        parts += [
            f'<g transform="translate({number(element.x)} {number(element.y)})">',
            *_svg(element.items),
            "</g>",
        ]
    return ("\n".join(parts) + "\n</svg>\n").encode()


def _svg(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        assert isinstance(item, Stamps | Digits), "a grid holds nothing else"
        ink = "#fff" if item.white else "#000"
        if isinstance(item, Digits):
            yield f'<g {_DIGIT_STYLE} font-size="{item.size:g}" fill="{ink}">'
            for cell, text in item.texts:
                x, y = (cell.col - 0.5) * item.pitch, item.origin(cell, text)[1]
                yield f'<text x="{number(x)}" y="{number(y)}">{escape(text)}</text>'
            yield "</g>"
            continue
        path = "".join(
            kind
            + " ".join(f"{number(x + (col - 1) * item.pitch)} {number(y + (row - 1) * item.pitch)}" for x, y in points)
            for row, col in item.cells
            for kind, points in item.shape.segments
        )
        cap, join = ("square", "miter") if item.square_ends else ("round", "round")
        stroke = f'fill="none" stroke="{ink}" stroke-width="{item.line:g}"'
        stroke += f' stroke-linecap="{cap}" stroke-linejoin="{join}"'
        yield f'<path d="{path}" {stroke}/>' if item.line else f'<path d="{path}" fill="{ink}"/>'


def write_png(plan: Plan) -> bytes:
    from printer.render.pdfium import opened

    scale = min(_DPI / 72, _MOST_PIXELS / max(plan.width, plan.height))
    with opened(write_pdf(plan, Finish(tagged=False))) as document:
        bitmap = document[0].render(scale=scale, grayscale=True)
        bitmap.to_pil().save(file := io.BytesIO(), "PNG", dpi=(72 * scale, 72 * scale))
        bitmap.close()
    return file.getvalue()
