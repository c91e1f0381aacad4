"""The white space on the back cover, and the EAN-13 barcode that an ISBN puts in it."""

import math

from printer.documents.cover import Cover
from printer.ink.display import Item, Label, Moved, Shape, Stamps, rectangle
from printer.layout.cover.blocks import Block
from printer.layout.themes import Theme
from printer.publishing.vendors import INCH, Wrap
from printer.typesetting.faces import shipped_family
from printer.typesetting.fallback import Voice, one_line
from printer.typesetting.lines import set_line

_MODULES = (0.96, 1.86)
"""The narrowest bar, in points: four dots at 300 dpi, which is about the standard's own size; and twice that size."""
_QUIET, _BARS = 12, 95
"""In modules: the white that a scanner needs on each side, and the bars between."""
_ADD_ON_GAP, _ADD_ON_BARS = 9, 47
_GUARDS = (0, 2, 46, 48, 92, 94)
"""The bars that reach down between the digits."""
_TYPE_TO_MODULE = 11.5
_DIGIT_PLACES = (-5, *(6.5 + 7 * n for n in range(6)), *(53.5 + 7 * n for n in range(6)))
_USUAL_HEIGHT = 1.2 * INCH


def barcode_space(cover: Cover, theme: Theme, wrap: Wrap) -> Block:
    """At least as large as the vendor asks; nothing if it asks for none and there is no ISBN."""
    width, height = wrap.barcode
    if not cover.barcode:
        return Block(width, height, [Stamps(rectangle(0, 0, width, height), white=True)] if width else [])
    least = theme.type["least"]
    # The digits grow with the bars, so large print takes a larger symbol.
    module = min(_MODULES[1], max(_MODULES[0], math.ceil(100 * least / _TYPE_TO_MODULE) / 100))
    modules = _BARS + (_ADD_ON_GAP + _ADD_ON_BARS if cover.add_on else 0)
    width, height = max(width, (modules + 2 * _QUIET) * module + 4), height or _USUAL_HEIGHT
    symbol = _symbol(cover, module, height - 10, least)
    paper = Stamps(rectangle(0, 0, width, height), white=True)
    return Block(width, height, [paper, Moved((width - modules * module) / 2, 5, symbol)])


def _bars(digits: str) -> list[tuple[int, int]]:
    """Where each starts, and its width, in modules. Five digits are an add-on."""
    from reportlab.graphics.barcode import eanbc

    kind = eanbc.Ean5BarcodeWidget if len(digits) == 5 else eanbc.Ean13BarcodeWidget
    _, *bars = kind(digits, barWidth=1, humanReadable=False, quiet=False).draw().contents
    return [(round(bar.x - bars[0].x), round(bar.width)) for bar in bars]


def _symbol(cover: Cover, module: float, height: float, least: float) -> list[Item]:
    voice, size = Voice((shipped_family("NotoSans"),), language=cover.language), round(_TYPE_TO_MODULE * module, 1)
    items, top, bars = list[Item](), 0.0, Shape(())
    heading = set_line([(one_line(cover.isbn), voice)])
    if (small := min(9, (_BARS + 8) * module / max(heading.width, 1))) >= least:
        items.append(Label((_BARS * module - heading.width * small) / 2, 0.8 * small, heading.runs, small))
        top = 1.15 * small
    for start, width in _bars(cover.barcode):
        foot = height - size * (0.35 if start in _GUARDS else 0.9)
        bars += rectangle(start * module, top, width * module, foot - top)
    digits = [(digit, place, height) for digit, place in zip(cover.barcode, _DIGIT_PLACES)]
    left = _BARS + _ADD_ON_GAP
    for start, width in _bars(cover.add_on) if cover.add_on else ():
        bars += rectangle((left + start) * module, top + 0.9 * size, width * module, height - top - 1.25 * size)
    digits += [(digit, left + 7.5 + 9 * n, top + 0.72 * size) for n, digit in enumerate(cover.add_on)]
    for digit, place, base in digits:
        line = set_line([(digit, voice)])
        items.append(Label(place * module - line.width * size / 2, base, line.runs, size))
    return [Stamps(bars), *items]
