"""A table: columns as wide as their words need, between three rules. One too wide for the page goes row under row."""

from collections.abc import Sequence
from itertools import accumulate

from printer.documents.tree import Span, TextTable
from printer.ink.display import Stamps, rectangle
from printer.layout.boxes import Box, Decoration, Group, Path, Stack, Tag, Unread
from printer.layout.place import Place

_TALLEST_ROW = 0.4
_LONGEST_WORD = 10
"""In ems. A longer one, such as an address, may be broken."""
_BLANK = (Span("\xa0"),)
"""An empty cell must still be there for a screen reader, or its neighbours would fall under other headings."""


class _Rows(Stack):
    """It breaks between rows, and repeats its headings overleaf."""

    def __init__(self, head: Box, rows: Sequence[Box], foot: Box, tags: Path) -> None:
        super().__init__([head, *rows, foot], tags)
        self._parts = head, rows, foot

    def split(self, room: float, forced: bool) -> tuple[Box, Box] | None:
        head, rows, foot = self._parts
        fit = sum(top + row.height + foot.height <= room for _, top, row in self.placed[1:-1])
        fit = min(fit, len(rows) - 2 + forced)
        if fit < 2 - forced:
            return None
        return _Rows(head, rows[:fit], foot, self.tags), _Rows(Unread([(0, 0, head)]), rows[fit:], foot, self.tags)


def _rule(width: float, weight: float, space: float) -> Box:
    return Decoration(2 * space + weight, [Stamps(rectangle(0, space, width, weight))])


def _widths(node: TextTable, place: Place, gutter: float) -> list[float] | None:
    """Each column has room for its longest word, and shares what is left by how much more it could use."""
    setter, least, most = place.setter, list[float](), list[float]()
    for heading, *cells in zip(node.headings, *node.rows):
        spans = [(heading, "table_heading"), *((cell, "table") for cell in cells)]
        extents = [setter.extent(cell, style) for cell, style in spans]
        least.append(min(_LONGEST_WORD * setter.size("table"), max(word for word, _ in extents)) + 0.1)
        most.append(max(whole for _, whole in extents) + 0.1)
    if (spare := place.width - gutter * (len(least) - 1) - sum(least)) < 0:
        return None
    # A column of short entries is spared from wrapping, at the cost of those that must wrap anyway.
    for at in sorted(range(len(least)), key=most.__getitem__):
        if most[at] < place.width / len(least) and most[at] - least[at] <= spare:
            spare, least[at] = spare - (most[at] - least[at]), most[at]
    share = min(1, spare / max(1e-6, sum(most) - sum(least)))
    return [narrow + share * (wide - narrow) for narrow, wide in zip(least, most)]


def table(node: TextTable, place: Place) -> list[Box]:
    setter, line, gutter = place.setter, place.theme.weights.line, 1.3 * place.setter.size("table")
    if not (widths := _widths(node, place, gutter)):
        return _row_under_row(node, place)
    lefts, width = list(accumulate((each + gutter for each in widths), initial=0.0)), sum(widths)
    width += gutter * (len(widths) - 1)

    def row(cells: Sequence[Sequence[Span]], style: str, role: str) -> Box:
        boxes = [
            setter.text(cell or _BLANK, own, setter.style(style, align=align), role=role)
            for cell, own, align in zip(cells, widths, node.aligns)
        ]
        return Group([(left, 0, box) for left, box in zip(lefts, boxes)], 0.4 * place.gap, (Tag("TR"),))

    heavy, rows = _rule(width, 1.6 * line, 0.4 * place.gap), [row(cells, "table", "TD") for cells in node.rows]
    head: Box = Stack([heavy, row(node.headings, "table_heading", "TH").spaced(0), _rule(width, line, 0.3 * place.gap)])
    head = head if any(node.headings) else heavy
    if max(box.height for box in (head, *rows)) > _TALLEST_ROW * place.height:
        return _row_under_row(node, place)
    return [_Rows(head, rows, heavy, (Tag("Table"),)).spaced(1.5 * place.gap)]


def _row_under_row(node: TextTable, place: Place) -> list[Box]:
    """Each cell on a line of its own, after its heading."""
    setter, tags, boxes = place.setter, (Tag("Table"),), list[Box]()
    rule = _rule(place.width, place.theme.weights.line, 0.7 * place.gap)
    labels = [[*(span._replace(bold=True) for span in each), Span(": ")] if each else [] for each in node.headings]
    for cells in node.rows or [[()] * len(labels)]:
        lines = [
            setter.text([*label, *cell] or _BLANK, place.width, "table", role="TD")
            for label, cell in zip(labels, cells)
        ]
        boxes.append(Stack([rule, *lines], (*tags, Tag("TR"))))
    return [Stack([*boxes, rule], loose=True).spaced(place.gap)]
