"""Paragraphs, headings, lists, contents and glossaries."""

from printer.core.grid import Size
from printer.documents.tree import Contents, Glossary, Link, List, Paragraph, Section
from printer.ink.display import Stamps, circle
from printer.layout.boxes import (
    LOOSELY,
    Box,
    Decoration,
    Group,
    Hanging,
    Stack,
    Tag,
    columns_of,
    in_rows,
    within,
)
from printer.layout.place import Place
from printer.layout.text import OnPage

_GUTTER = 14
_LEADER_PITCH = 5


def paragraph(node: Paragraph, place: Place) -> list[Box]:
    box = place.setter.text(node.text, place.width, node.style)
    return [box.kept(LOOSELY) if node.leads_in else box]


def section_heading(node: Section, place: Place) -> Box:
    heading = place.setter.heading(node.title, place.width, place.level, node.style)
    if node.style != "heading":
        return heading
    ornament = place.setter.ornament(place.theme.ornaments["heading"], place.width, 6, 0.4 * place.gap)
    return Stack([heading, ornament]).kept()


def listing(node: List, place: Place, style: str = "body") -> list[Box]:
    """Items whose labels lead elsewhere stand further apart, since each is read alone."""
    setter, size, tags = place.setter, place.setter.size(style), (Tag("L"),)
    number = setter.style("list_number", size=setter.size("list_number") * size / setter.size("body"))
    apart = bool(node.items and node.items[0].link)
    widest = max((setter.width(item.label, number) for item in node.items), default=0)
    indent = widest + (0.6 if number.frame != "none" else 1.2 if apart else 0.9) * size
    boxes: list[Box] = []
    for item in node.items:
        label = setter.text(item.label, indent, number, role="Lbl", link=item.link)
        words = setter.text(item.text, place.width - indent, style, role="LBody")
        before = (1.5 if boxes else 2.5) * place.gap if apart else 0.55 * size
        boxes.append(Hanging(label, indent, words, (*tags, Tag("LI"))).spaced(before))
    return boxes


def contents(node: Contents, place: Place) -> list[Box]:
    heading = [place.setter.heading(node.heading, place.width, place.level, "subheading")] if node.heading else []
    tags = (Tag("TOC"),)
    rows = [within((*tags, Tag("TOCI")), _contents_row(entry, place)) for entry in node.entries]
    return [Stack([*heading, *rows])] if heading else rows


def _contents_row(entry: Link, place: Place) -> Box:
    setter, width, ornament = place.setter, place.width, place.theme.ornaments["contents"]
    column = setter.width("888", "contents_page") + 0.4 * setter.size("contents_page")
    words = setter.text(entry.title, width - column, "contents_entry", link=entry.anchor)

    def page_number(page: int) -> Box:
        return setter.text(str(page), column, setter.style("contents_page")._replace(align="right"), role="Span")

    placed = [(0.0, 0.0, words), (width - column, 0, OnPage(entry.anchor, page_number))]
    if ornament != "leaders":
        return Stack([Group(placed, words.before), setter.ornament(ornament, width, 5, 0.5 * place.gap)])
    # The dots stand in the same columns on every line.
    first = int((setter.width(entry.title, "contents_entry") + place.gap) / _LEADER_PITCH) + 1
    dots = Size(1, int((width - column) / _LEADER_PITCH)).cells[first:]
    baseline = setter.line_height("contents_entry") / 2 + 0.28 * setter.size("contents_entry")
    leader = Decoration(0, [Stamps(circle(0, 0, 0.55), dots, _LEADER_PITCH)])
    return Group([*placed, (0, baseline, leader)], words.before)


def glossary(node: Glossary, place: Place) -> list[Box]:
    setter, count, tags = place.setter, 2 if place.theme.columns else 1, (Tag("L"),)
    room, pitch = columns_of(place.width, count, _GUTTER)
    entries: list[Box] = [
        Stack(
            [
                setter.text(term, room, "term", role="Lbl").kept(),
                setter.text(meaning, room, "note", role="LBody").spaced(0),
            ],
            (*tags, Tag("LI")),
        )
        for term, meaning in node.entries
    ]
    return in_rows(entries, count, pitch, place.gap)
