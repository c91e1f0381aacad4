"""A book's interior: front matter, chapters, hints and answers, with a gutter that suits its page count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printer.core.errors import InputError
from printer.documents import rules as front
from printer.documents.guide import add_techniques
from printer.documents.kit import Kit
from printer.documents.pack import genres_in
from printer.documents.rules import Section
from printer.files.reading import Reader
from printer.genres.verifying import Puzzle
from printer.layout.answers import add_answers
from printer.layout.boxes import Box, bookmark, indented, space, stack
from printer.layout.pager import Frame, Pager, Plan
from printer.layout.sheets import Entry, Sheets
from printer.layout.text import Words
from printer.publishing.manifests import Edition, Manifest
from printer.teaching.hints import add_hints
from printer.teaching.lessons import example_of

_CURVE = 9
"""Points beyond the vendor's inside margin, since a page curves into the binding."""


class BookChapter(NamedTuple):
    title: str
    entries: list[Entry]


@dataclass(frozen=True)
class Book:
    """What every edition shares."""

    manifest: Manifest
    chapters: list[BookChapter]
    hints: list[tuple[str, str, str]]

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]

    @property
    def puzzles(self) -> list[Puzzle]:
        return [entry.puzzle for entry in self.entries]


def paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


def plan_interior(book: Book, edition: Edition) -> tuple[Kit, Plan]:
    vendor, kit = edition.vendor, Kit(edition.options, Reader(edition.options.encoding))
    width, height = vendor.trims[edition.trim]
    outer = max(vendor.outer_margin + 2, kit.style.margin_on(width))
    needed, inside = vendor.inside_margin(1), -1.0
    # A wider gutter can add pages, which can ask for a wider gutter; the vendor's table has only so many steps.
    while needed > inside:
        inside = needed
        kit.frame = Frame(width, height, outer, max(inside + _CURVE, outer), outer, outer, facing=True)
        try:
            plan = _plan(kit, book, edition)
        except InputError as error:
            raise error.at(edition.where("trim")) from None
        needed = vendor.inside_margin(len(plan.pages))
    return kit, plan


def _chapter_title(kit: Kit, chapter: BookChapter) -> str:
    charts = [entry.puzzle.chart for entry in chapter.entries]
    grades, sizes = {entry.puzzle.grade for entry in chapter.entries}, {chart.size for chart in charts}
    genres = kit.say(
        "list",
        items=[*map(kit.genre_name, dict.fromkeys(chart.genre for chart in charts))],
        joining=kit.say("and"),
    )
    grade = kit.say(grade) if len(grades) == 1 and (grade := grades.pop()) else ""
    return chapter.title or kit.say(
        "chapter_title", genre=genres, grade=grade, size=kit.size_name(sizes.pop()) if len(sizes) == 1 else ""
    )


def _plan(kit: Kit, book: Book, edition: Edition) -> Plan:
    say, pager, text = kit.say, kit.pager(), book.manifest.text
    width, genres = pager.width, genres_in(book.puzzles)
    introduction, hints, answers = (Section(say(name), name) for name in ("introduction", "hints", "answers"))
    rules = [Section(say("how_to_play", genre=kit.genre_name(genre)), f"rules {genre}") for genre in genres]
    chapters = [Section(_chapter_title(kit, chapter), f"chapter {n}") for n, chapter in enumerate(book.chapters, 1)]
    has_introduction = bool(text["introduction"].strip())
    listed = [introduction] * has_introduction + rules
    listed += [Section(f"{n}.\xa0 {title}", anchor) for n, (title, anchor) in enumerate(chapters, 1)]
    listed += [hints] * bool(book.hints) + [answers]

    def open_part(section: Section) -> None:
        pager.to_right_hand_page()
        pager.running = section.title

    pager.add_page(_title_page(kit, pager, book), numbered=False)
    pager.add_page(_copyright_page(kit, pager, book, edition), numbered=False)
    open_part(contents := Section(say("contents"), "contents"))
    pager.add(front.section_heading(kit, width, contents), *front.contents(kit, width, listed))
    if has_introduction:
        open_part(introduction)
        pager.add(front.section_heading(kit, width, introduction))
        pager.add(
            *(kit.setter.text(part, width).spaced(1.3 * kit.setter.gap) for part in paragraphs(text["introduction"]))
        )
    for genre, section in zip(genres, rules):
        pager.end_page()
        pager.running = section.title
        pager.add(*front.rules_panel(kit, example_of(genre), width))
        if book.manifest.teaching:
            pager.end_page()
            title = Section(say("guide_title", genre=kit.genre_name(genre)), f"techniques {genre}")
            add_techniques(kit, pager, genre, front.section_heading(kit, width, title))

    sheets = Sheets(kit, pager, "answer_on", name_genre=len(genres) > 1)
    for number, (chapter, section) in enumerate(zip(book.chapters, chapters), 1):
        open_part(section)
        pager.add_page(_chapter_opening(kit, pager, number, chapter, section), numbered=False)
        sheets.add(chapter.entries, len(book.entries) + 2)
    if book.hints:
        open_part(hints)
        add_hints(kit, pager, book.entries, hints, book.hints)
    open_part(answers)
    add_answers(kit, pager, book.entries, front.section_heading(kit, width, answers))
    if edition.vendor.last_page_blank:
        pager.blank_page()
    pager.to_right_hand_page()
    return kit.plan(pager, text["title"], text["author"])


def _sunk(pager: Pager, share: float, boxes: Sequence[Box]) -> list[Box]:
    """Start some way down the page: `share` of the room that the boxes leave."""
    return [space(max(0, share * (pager.height - stack(boxes).height - 1))), boxes[0].spaced(0), *boxes[1:]]


def _ornament(kit: Kit, width: float) -> Box:
    return indented(0 if kit.style.large_print else width / 3, front.frieze(kit, width / 3).spaced(3 * kit.setter.gap))


def _title_page(kit: Kit, pager: Pager, book: Book) -> list[Box]:
    setter, width, text = kit.setter, pager.width, book.manifest.text
    size = setter.size("title" if len(text["title"]) < 70 else "heading")
    edition = kit.say("large_print_edition") if kit.style.large_print else ""
    boxes = [
        stack(
            [
                bookmark(1, text["title"]),
                setter.text(text["title"], width, size, bold=True, align="centre", role="H1").spaced(0),
            ]
        )
    ]
    boxes.append(setter.text(text["subtitle"], width, setter.size("subheading"), align="centre").spaced(2 * setter.gap))
    boxes.append(_ornament(kit, width))
    for words, kind, gap in (
        (text["author"], "subheading", 4),
        (edition, "body", 3),
        (text["publisher"], "body", 12),
    ):
        boxes += [setter.text(words, width, kind, align="centre").spaced(gap * setter.gap)] if words else []
    return _sunk(pager, 0.36, boxes)


def _copyright_page(kit: Kit, pager: Pager, book: Book, edition: Edition) -> list[Box]:
    say, text = kit.say, book.manifest.text
    holder = text["author"] or text["publisher"]
    lines = [
        holder and say("copyright", year=book.manifest.year, holder=holder.rstrip(".")),
        text["publisher"] and say("published_by", publisher=text["publisher"]),
        edition.isbn and say("isbn", isbn=edition.isbn),
        say("proved"),
    ]
    title = kit.setter.text(text["title"], pager.width, "small", bold=True)
    return _sunk(pager, 1, [title, *(kit.setter.text(line, pager.width, "small") for line in lines if line)])


def _chapter_opening(kit: Kit, pager: Pager, number: int, chapter: BookChapter, section: Section) -> list[Box]:
    say, setter, width, entries = kit.say, kit.setter, pager.width, chapter.entries
    puzzles = [entry.puzzle for entry in entries]

    def centred(words: Words, gap: float, link: str = "") -> Box:
        return setter.text(words, width, align="centre", link=link).spaced(gap * setter.gap)

    def rules_on(genre: str) -> Words:
        return lambda folios: say("chapter_rules", genre=kit.genre_name(genre), page=folios[f"rules {genre}"])

    title = setter.text(section.title, width, 1.3 * setter.size("heading"), bold=True, align="centre", role="H1")
    boxes = [
        stack([bookmark(1, section.title), centred(say("chapter", number=number), 0)], (section.anchor,)),
        title,
        _ornament(kit, width),
        centred(say("chapter_range", first=entries[0].number, last=entries[-1].number), 3),
    ]
    genres, grades = genres_in(puzzles), {puzzle.grade for puzzle in puzzles}
    if len(genres) == len(grades) == 1 and say.about(genres[0]).has(advice := f"next_{grades.pop()}"):
        boxes.append(centred(say.about(genres[0])(advice), 1))
    boxes.append(space(2 * setter.gap))
    boxes += [centred(rules_on(genre), 0.5, f"rules {genre}") for genre in genres]
    first = entries[0].answer_anchor
    boxes.append(centred(lambda folios: say("chapter_answers", page=folios[first]), 0.5, first))
    return _sunk(pager, 0.36, boxes)
