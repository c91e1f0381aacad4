"""Paragraphs, headings, lists and contents."""

import math
from collections import deque
from itertools import pairwise

from printer.core.grid import Size
from printer.documents.tree import Contents, Link, List, Paragraph, Reference, Section
from printer.ink.display import Stamps, circle
from printer.layout.boxes import (
    LOOSELY,
    Box,
    Decoration,
    Group,
    Hanging,
    Space,
    Stack,
    Tag,
    columns_of,
    indented,
    within,
)
from printer.layout.pager import Pager
from printer.layout.place import Place
from printer.layout.text import OnPage

_GUTTER = 28
_ONE_COLUMN = 4
"""The most entries of a pack's contents that stand in one column."""
_LEADER_PITCH = 5
_NARROWEST_LIST = 19
"""A column of a list, in ems, unless its items are shorter."""
_ROUND_AN_ITEM = 4.5
"""In ems: for its label, and the gap before the next column."""
_SHORT_LIST = 0.25
"""Of a page. A list in columns that takes less is not split."""


def paragraph(node: Paragraph, place: Place) -> list[Box]:
    box = place.setter.text(node.text, place.width, node.style)
    return [box.kept(LOOSELY) if node.leads_in else box]


def section_heading(node: Section, place: Place) -> Box:
    heading = place.setter.heading(node.title, place.width, place.level, node.style)
    if node.style != "heading":
        return heading
    ornament = place.setter.ornament(place.theme.ornaments["heading"], place.width, 6, 0.4 * place.gap)
    return Stack([heading, ornament if ornament.height else Space(place.gap)]).kept()


def listing(node: List, place: Place, style: str = "") -> list[Box]:
    style = style or node.style
    setter, size, tags = place.setter, place.setter.size(style), (Tag("L"),)
    number = setter.style("list_number", size=setter.size("list_number") * size / setter.size("body"))
    # Numbers that a reader hunts for stand out.
    number = setter.style("answer_number", size=number.size) if any(item.anchor for item in node.items) else number
    widest = max((setter.width(item.label, number) for item in node.items), default=0)
    indent = widest + (0.6 if number.frame != "none" else 0.8) * size
    boxes: list[Box] = []
    for item in node.items:
        left = min(item.depth * (indent + 0.4 * size), place.width / 3)
        label = setter.text(item.label, indent, number, role="Lbl", link=item.link)
        text, link = item.text, ""
        if isinstance(text, Reference) and text.anchor in place.folios:
            # Room kept for a longer page number could leave a blank line.
            link, text = text.anchor, text.on(place.folios[text.anchor])
        words = setter.text(text, place.width - left - indent, style, role="LBody", link=link)
        hanging = Hanging(indented(left, label) if left else label, left + indent, words, (*tags, Tag("LI")))
        if item.anchor:
            hanging.anchors += (item.anchor,)
        boxes.append(hanging.spaced((0.05 if not item.label else 0.3 if item.link else 0.45) * size))
    return boxes


def add_in_columns(node: List, place: Place, pager: Pager) -> None:
    """Down each column in turn, and in columns of one length at the end. An item with no label stays with the last."""
    em = place.setter.size(node.style)
    texts = (item.text.sample if isinstance(item.text, Reference) else item.text for item in node.items)
    widest = max((place.setter.width(each, node.style) for each in texts if isinstance(each, str)), default=math.inf)
    narrowest = min(_NARROWEST_LIST * em, widest + _ROUND_AN_ITEM * em)
    count = max(1, int(place.width / narrowest)) if place.theme.columns or narrowest < place.width / 2 else 1
    width, pitch = columns_of(place.width, count, place.gap)
    boxes = listing(node, place.narrowed(width))
    starts = [at for at, item in enumerate(node.items) if item.label or not node.items[0].label]
    entries = deque(Stack(boxes[slice(*span)]) for span in pairwise([*starts, None]))
    if count == 1:
        pager.add(*boxes)
    while entries and count > 1:
        tallest, columns = max(entry.before + entry.height for entry in entries), []
        share = math.fsum(entry.before + entry.height for entry in entries) / count
        whole = share + tallest
        least = whole if len(entries) == len(starts) and whole < _SHORT_LIST * place.height else 2 * tallest
        room = pager.room_for(place.gap, overleaf=pager.room_for(place.gap) < least)
        for at in range(count):
            column, used = list[Box](), 0.0
            # The space above a column's first entry takes no room.
            foot = room + (entries[0].before if entries else 0)
            while entries and (not column or used < min(share - 1e-6, foot - entries[0].before - entries[0].height)):
                used += entries[0].before + entries[0].height
                column.append(entries.popleft())
            columns.append((at * pitch, 0.0, Stack(column)))
        pager.add(Group(columns, place.gap))
        if entries:
            pager.end_page()


def passage(node: Paragraph | List, place: Place, style: str = "") -> list[Box]:
    return (
        listing(node, place, style)
        if isinstance(node, List)
        else [place.setter.text(node.text, place.width, style or node.style)]
    )


def contents(node: Contents, place: Place) -> list[Box]:
    heading = [place.setter.heading(node.heading, place.width, place.level, "subheading")] if node.heading else []
    tags = (Tag("TOC"),)
    count = 2 if heading and place.is_wide and len(node.entries) > _ONE_COLUMN else 1
    width, pitch = columns_of(place.width, count, _GUTTER)
    rows = [within((*tags, Tag("TOCI")), _contents_row(entry, place.narrowed(width))) for entry in node.entries]
    if count == 2:
        half = (len(rows) + 1) // 2
        rows = [Group([(0, 0, Stack(rows[:half])), (pitch, 0, Stack(rows[half:]))], rows[0].before)]
    return [Stack([*heading, *rows])] if heading else rows


def _contents_row(entry: Link, place: Place) -> Box:
    setter, width, ornament = place.setter, place.width, place.theme.ornaments["contents"]
    column = setter.width("888", "contents_page") + 0.4 * setter.size("contents_page")
    style = setter.style("contents_entry")
    style = style._replace(voice=style.voice._replace(bold=True)) if entry.is_chapter else style
    indent = setter.width("8.\xa0 ", style._replace(voice=style.voice._replace(bold=True))) * entry.is_inner
    words = setter.text(entry.title, width - column - indent, style, link=entry.anchor)
    before = words.before + 1.6 * place.gap * entry.starts_group

    def page_number(page: int) -> Box:
        return setter.text(str(page), column, setter.style("contents_page")._replace(align="right"), role="Span")

    placed = [(indent, 0.0, words), (width - column, 0, OnPage(entry.anchor, page_number))]
    if ornament != "leaders":
        return Stack([Group(placed, before), setter.ornament(ornament, width, 5, 0.5 * place.gap)])
    # The dots stand in the same columns on every line.
    first = int((indent + setter.width(entry.title, style) + place.gap) / _LEADER_PITCH) + 1
    dots = Size(1, int((width - column) / _LEADER_PITCH)).cells[first:]
    baseline = setter.line_height("contents_entry") / 2 + 0.28 * setter.size("contents_entry")
    leader = Decoration(0, [Stamps(circle(0, 0, 0.55), dots, _LEADER_PITCH)])
    return Group([*placed, (0, baseline, leader)], before)
