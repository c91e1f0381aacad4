"""A document's tree onto pages. Each kind of block has one function, named in a table here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

from printer.core.progress import if_long
from printer.documents import tree
from printer.layout import cards, gallery, keys, legends, openings, pictures, prose, rules, sheets, tables
from printer.layout.boxes import Box, Hanging, Inset, Marker, Stack, Tag
from printer.layout.frames import Frame
from printer.layout.pager import Pager, Plan
from printer.layout.place import Place
from printer.layout.text import Typesetter
from printer.layout.themes import Theme


def _flowed(blocks: Sequence[tree.Block], place: Place) -> list[Box]:
    return [box for block in blocks for box in _FLOWING[type(block)](block, place)]


def _quotation(node: tree.Quotation, place: Place) -> list[Box]:
    """Quotations within quotations stop moving in before their words are squeezed out."""
    size = place.setter.size("body")
    indent = 1.5 * size if place.width > 12 * size else 0
    boxes = _flowed(node.blocks, place.narrowed(place.width - 1.5 * indent))
    whole = Inset(Stack(boxes, (Tag("BlockQuote"),), loose=True), indent, 2 * place.theme.weights.line if indent else 0)
    whole.notes = tuple(note for box in boxes for note in box.notes)
    return [whole.spaced(1.8 * place.gap)]


def _noted(node: tree.Noted, place: Place) -> list[Box]:
    boxes, setter = _flowed([node.block], place), place.setter
    for at, notes in node.notes.items():
        own = []
        for number, blocks in notes:
            indent = setter.width(f"{max(number, 10)}.", "footnote") + 0.3 * setter.size("footnote")
            label = setter.text(f"{number}.", indent, "footnote", role="Lbl")
            words = Stack(_flowed(blocks, place.narrowed(place.width - indent)), loose=True)
            own.append(Hanging(label, indent, words, (Tag("Note"),)))
        # A table's notes stand under it, so that none parts its rows.
        if isinstance(node.block, tree.TextTable):
            boxes += own
        else:
            boxes[at].notes = tuple(own)
    return boxes


_FLOWING: dict[type, Callable[[Any, Place], list[Box]]] = {
    tree.Paragraph: prose.paragraph,
    tree.List: prose.listing,
    tree.Contents: prose.contents,
    tree.Rules: rules.rules,
    tree.GridRow: rules.grid_row,
    tree.Legend: legends.legend,
    tree.Key: keys.key,
    tree.Illustration: pictures.picture,
    tree.QrLink: pictures.code,
    tree.Divider: pictures.divider,
    tree.TextTable: tables.table,
    tree.Quotation: _quotation,
    tree.Noted: _noted,
    tree.Title: openings.title,
    tree.SheetHead: openings.sheet_head,
}
_WHOLE_PAGES: dict[type, Callable[[Any, Place], list[Box]]] = {
    tree.TitlePage: openings.title_page,
    tree.Colophon: openings.colophon,
}
_PAGE_AWARE: dict[type, Callable[[Any, Place, Pager], None]] = {
    tree.Puzzles: sheets.add_puzzles,
    tree.Gallery: gallery.add_gallery,
    tree.Insert: pictures.add_insert,
    tree.PageBreak: lambda node, place, pager: pager.end_page(),
}
_TITLES = (tree.Title, tree.SheetHead, tree.TitlePage)
"""What follows one of these lies under it."""
_MOST_SQUEEZED = 40
_SQUEEZES = (1.2, 1.1, 1, 0.94, 0.88, 0.8)


def lay_out(document: tree.Document, theme: Theme, frame: Frame, *, last_page_blank: bool = False) -> Plan:
    pager = Pager(setter := Typesetter(theme, document.language), frame)
    _add(document.blocks, Place(setter, pager.width, pager.height, folios=pager.folios), pager)
    if last_page_blank:
        pager.blank_page()
    if frame.facing:
        pager.to_right_hand_page()
    return pager.plan(document.title, document.author)


def _with_cards_together(blocks: Sequence[tree.Block]) -> Iterator[tree.Block | list[tree.Card]]:
    for kind, alike in groupby(blocks, lambda block: isinstance(block, tree.Card) and block.kind):
        run = list(alike)
        yield from [[each for each in run if isinstance(each, tree.Card)]] if kind else run


def _add(blocks: Sequence[tree.Block], place: Place, pager: Pager) -> None:
    runs = list(_with_cards_together(blocks))
    for block, later in if_long("setting pages", list(zip(runs, [*runs[1:], None]))):
        kind = type(block)
        if isinstance(block, list):
            cards.add_cards(block, place, pager)
        elif isinstance(block, tree.Section):
            _add_section(block, place, pager, isinstance(later, tree.Section) and later.start == "right-hand page")
        elif isinstance(block, tree.List) and block.abreast:
            prose.add_in_columns(block, place, pager)
        elif isinstance(block, tree.Display):
            pager.add_page(openings.display(_flowed(block.blocks, place), place), numbered=False)
        elif kind in _PAGE_AWARE:
            _PAGE_AWARE[kind](block, place, pager)
        elif kind in _WHOLE_PAGES:
            pager.add_page(_WHOLE_PAGES[kind](block, place), numbered=False)
        else:
            boxes = _FLOWING[kind](block, place)
            if not (
                isinstance(block, tree.Contents) and block.optional and boxes[0].before + boxes[0].height > pager.room
            ):
                pager.add(*boxes)
        if kind in _TITLES:
            place = replace(place, level=place.level + 1)


def _inside(section: tree.Section, place: Place) -> Place:
    return replace(place, level=place.level + bool(section.style), depth=place.depth + bool(section.title))


def _tags(section: tree.Section, place: Place) -> tuple[Tag]:
    return (Tag("Sect", "" if section.language == place.setter.language else section.language),)


def _add_section(section: tree.Section, place: Place, pager: Pager, ends_a_leaf: bool) -> None:
    """It `ends_a_leaf` if the next part starts on a right-hand page."""
    if section.start == "right-hand page":
        pager.to_right_hand_page()
    elif section.start == "new page":
        pager.end_page()
    if section.running is not None:
        pager.running = section.running
        pager.opening = section.start != "anywhere"
    if section.together:
        pager.add(_as_one_box(section, place))
        return
    outside = pager.path
    pager.path += _tags(section, place)
    place = replace(place, setter=place.setter.speaking(section.language))
    pager.add(Marker(section.anchor, place.depth, section.title))
    if section.style and section.opener and section.opener.shared:
        pager.add(openings.shared_opener(section.opener, prose.section_heading(section, place), place))
    elif section.style and section.opener:
        pager.add_page(openings.opener(section.opener, prose.section_heading(section, place), place), numbered=False)
    elif section.style:
        pager.add(prose.section_heading(section, place))
    _add_blocks(section, place, pager, _squeeze(section, place, pager, ends_a_leaf))
    pager.path = outside


def _add_blocks(section: tree.Section, place: Place, pager: Pager, squeeze: float) -> None:
    _add(section.blocks, replace(_inside(section, place), squeeze=squeeze), pager)


def _squeeze(section: tree.Section, place: Place, pager: Pager, ends_a_leaf: bool) -> float:
    """Lessons or hints take the largest pictures that cost no extra page. A page left blank is not saved."""

    @cache
    def pages(squeeze: float) -> int:
        trial = Pager(pager.setter, pager.frame)
        trial.add(*([prose.section_heading(section, place)] if section.style else []))
        _add_blocks(section, place, trial, squeeze)
        return len(trial.pages) + (ends_a_leaf and (len(pager.pages) + len(trial.pages)) % 2)

    inner = [
        each for block in section.blocks for each in (block.blocks if isinstance(block, tree.Section) else [block])
    ]
    has_cards = section.start != "anywhere" and tree.Card in map(type, inner) and len(inner) < _MOST_SQUEEZED
    if section.opener or not (has_cards and place.theme.columns):
        return place.squeeze
    return next(each for each in _SQUEEZES if pages(each) == 1 or pages(each) <= pages(_SQUEEZES[-1]))


def _as_one_box(section: tree.Section, place: Place) -> Box:
    boxes = [Marker(section.anchor, place.depth, section.title), prose.section_heading(section, place)]
    inside = _inside(section, place)
    for block in section.blocks:
        boxes += (
            [_as_one_box(block, inside)] if isinstance(block, tree.Section) else _FLOWING[type(block)](block, inside)
        )
    return Stack(boxes, _tags(section, place))
