"""Any page as SVG. Glyphs are outlines, so it looks the same where no font is installed."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from printer.core.artwork import Photo
from printer.files.kinds import MAKER
from printer.ink.display import Digits, Item, Label, Moved, Stamps
from printer.layout.pager import Plan
from printer.render.painter import number
from printer.typesetting.faces import EM
from printer.typesetting.shaper import Glyph

_COMMANDS = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}


def _text(words: str) -> str:
    return escape("".join(filter(str.isprintable, words)))


def write_svg(plan: Plan, page: int = 1) -> bytes:
    width, height = number(plan.width), number(plan.height)
    glyphs: dict[Glyph, int] = {}
    body = []
    for element in next(plan.elements([plan.pages[page - 1]])):
        words = f"<desc>{_text(element.describe())}</desc>" if element.describe else ""
        if element.items:
            start = f'<g transform="translate({number(element.x)} {number(element.y)})">'
            body += [start + words, *_drawn(element.items, glyphs), "</g>"]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" role="img">',
        f"<!-- {MAKER} -->",
        f"<title>{_text(plan.title)}</title>",
        "<defs>",
        *(f'<path id="g{id}" d="{_outline(glyph)}"/>' for glyph, id in glyphs.items()),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *body,
    ]
    return ("\n".join(parts) + "\n</svg>\n").encode()


def _outline(glyph: Glyph) -> str:
    return "".join(
        _COMMANDS[call] + " ".join(f"{x:.0f} {-y:.0f}" for x, y in points) for call, points in glyph.outline()
    )


def _ink(white: bool) -> str:
    return "#fff" if white else "#000"


def _drawn(items: Iterable[Item], glyphs: dict[Glyph, int]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Stamps):
            yield _stamps(item)
        elif isinstance(item, Label):
            yield _label(item, glyphs)
        elif isinstance(item, Digits):
            yield from (_label(item.label(*entry), glyphs) for entry in item.texts)
        elif isinstance(item, Moved):
            yield f'<g transform="translate({number(item.x)} {number(item.y)}){" rotate(90)" * item.turns}">'
            yield from _drawn(item.items, glyphs)
            yield "</g>"
        else:
            assert isinstance(item, Photo), "only covers have colours, tilts and windows, and they are never SVG"
            yield _photo(item)


def _label(label: Label, glyphs: dict[Glyph, int]) -> str:
    uses, x = [], 0
    for run in label.runs:
        for glyph, advance in zip(run.glyphs, run.advances):
            if not glyph.text.isspace():
                uses.append(f'<use xlink:href="#g{glyphs.setdefault(glyph, len(glyphs))}" x="{x}"/>')
            x += advance
    place = f"translate({number(label.x)} {number(label.y)}) scale({label.size / EM:g})"
    return f'<g transform="{place}" fill="{_ink(label.white)}">{"".join(uses)}</g>'


def _segment(kind: str, points: Sequence[tuple[str, str]]) -> str:
    if kind == "R":
        (left, top), (right, bottom) = points
        return f"M{left} {top}H{right}V{bottom}H{left}Z"
    return kind + " ".join(map(" ".join, points))


def _stamps(item: Stamps) -> str:
    path = "".join(
        _segment(kind, [(number(x + (col - 1) * item.pitch), number(y + (row - 1) * item.pitch)) for x, y in points])
        for row, col in item.cells
        for kind, points in item.shape.segments
    )
    if not item.line:
        return f'<path d="{path}" fill="{_ink(item.white)}"/>'
    cap, join = ("square", "miter") if item.square_ends else ("round", "round")
    stroke = f'stroke="{_ink(item.white)}" stroke-width="{item.line:g}" stroke-linecap="{cap}" stroke-linejoin="{join}"'
    return f'<path d="{path}" fill="none" {stroke}/>'


def _photo(item: Photo) -> str:
    source = f"data:image/jpeg;base64,{base64.b64encode(item.jpeg).decode()}"
    size = f'width="{number(item.width)}" height="{number(item.height)}"'
    return f'<image {size} preserveAspectRatio="none" xlink:href="{source}"/>'
