"""The keys that explain a genre's marks and the teaching highlights."""

from collections.abc import Sequence
from dataclasses import replace

from printer.core.grid import SOUTH, Cell, Size
from printer.documents.figures import swatch_figure
from printer.documents.kit import Kit
from printer.ink.highlights import Highlights, draw_highlighted
from printer.ink.pen import Pen
from printer.layout.boxes import Box, in_rows, overlay, stack
from printer.layout.figures import Figure, extent, figure_box
from printer.teaching.lessons import example_of, swatches

_CELL = Cell(1, 1)
_HIGHLIGHTS = {
    "decided": Highlights(decided=[_CELL]),
    "evidence": Highlights(evidence=[_CELL]),
    "ringed": Highlights(evidence=[_CELL]),
    "side": Highlights(sides=[(_CELL, SOUTH)]),
    "point": Highlights(point=Cell(2, 2)),
    "tried": Highlights(tried=[_CELL]),
    "chain": Highlights(chain=[_CELL]),
    "fresh": Highlights(fresh=[_CELL]),
    "clash": Highlights(clashes=[_CELL]),
}


def _highlight_figure(name: str, words: str, inside: bool = False) -> Figure:
    shown = replace(_HIGHLIGHTS[name], inside=inside)
    solid = [_CELL] if name == "ringed" else []

    def cell(pen: Pen) -> None:
        pen.weights = pen.weights._replace(frame=pen.weights.line)
        pen.shade(solid, parted=True)
        pen.rule_grid()
        pen.digits([(at, "1") for at in solid], on_shade=True)

    return Figure(Size(1, 1), lambda pen: draw_highlighted(pen, shown, solid, cell), lambda: words, True)


def _entries(kit: Kit, figures: Sequence[Figure], width: float) -> list[Box]:
    setter = kit.setter
    cell = max(kit.style.cells["least"] * 1.1, 0.76 * kit.style.cells["picture"])
    columns = 2 if width > 400 and not kit.style.large_print else 1
    room = (width - 14 * (columns - 1)) / columns
    boxes = []
    for figure in figures:
        picture, indent = figure_box(setter, figure, cell), extent(setter, figure, cell)[0] + 0.8 * setter.gap
        kind = setter.size("body") * (1 if columns == 1 else 0.92)
        if indent > 0.36 * room and kit.style.large_print:
            boxes.append(stack([picture, setter.text(figure.alt(), room, kind).spaced(0)]))
            continue
        words = setter.text(figure.alt(), room - indent, kind)
        boxes.append(overlay([(0, 0, picture), (indent, max(0, (picture.height - words.height) / 2), words)]))
    return in_rows(boxes, columns, room + 14, 0.5 * setter.gap)


def marks_key(kit: Kit, genre: str, width: float, *, with_clash: bool) -> list[Box]:
    say = kit.say.about(genre)
    figures = [swatch_figure(chart, marks, Highlights(), say(f"key_{name}")) for name, chart, marks in swatches(genre)]
    return _entries(kit, figures + [_highlight_figure("clash", say("key_clash"))] * with_clash, width)


def highlights_key(kit: Kit, genre: str, names: Sequence[str], width: float) -> list[Box]:
    inside = bool(example_of(genre).chart.chambers)
    return _entries(
        kit, [_highlight_figure(name, kit.say.about(genre)(f"key_{name}"), inside) for name in names], width
    )
