"""A book: front matter, chapters, hints, answers and back matter; and its free sample."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from printer.core.artwork import Photo
from printer.documents.book_teaching import BookTeacher, rules_page
from printer.documents.hints import hint_stages, lessons_for_hints
from printer.documents.lessons import LessonLog
from printer.documents.matter import matter_section
from printer.documents.puzzles import POINTERS, Entry, answers, as_begun, genre_name, genres_in, grids_of, size_name
from printer.documents.tree import (
    Block,
    Colophon,
    Contents,
    Document,
    Gallery,
    Illustration,
    Item,
    Link,
    List,
    Opener,
    Paragraph,
    Puzzles,
    Reference,
    Section,
    TitlePage,
    new_part,
)
from printer.genres.verdicts import Blank, Puzzle
from printer.publishing.editions import Edition
from printer.publishing.manifests import Manifest
from printer.publishing.matter import Matter
from printer.publishing.texts import in_language
from printer.wording.sentences import Wording

_MOST_SAMPLED, _PUZZLES_TO_A_SAMPLE = 8, 5
_FEWEST_UNDER_A_TITLE = 8
_SHORTEST_SCALE = 4
"""In half discs."""


class BookChapter(NamedTuple):
    title: str
    entries: list[Entry]
    text: str = ""
    per_page: int = 0
    image: Photo | None = None


@dataclass(frozen=True)
class Book:
    """What every edition shares."""

    manifest: Manifest
    chapters: list[BookChapter]
    logo: Photo | None = None

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]

    @property
    def puzzles(self) -> list[Puzzle | Blank]:
        return [entry.puzzle for entry in self.entries]

    def with_only(self, keep: Callable[[Sequence[Entry]], Iterable[Entry]]) -> "Book":
        """Each chapter's entries as `keep` gives them back. One that is left with none goes."""
        chapters = (chapter._replace(entries=list(keep(chapter.entries))) for chapter in self.chapters)
        return replace(self, chapters=[chapter for chapter in chapters if chapter.entries])


def paragraphs_of(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


def _part(title: str, blocks: Sequence[Block], anchor: str, style: str = "heading") -> Section:
    return Section(title, blocks, anchor, style, "right-hand page", running=title)


def _title_page(say: Wording, book: Book, edition: Edition, subtitle: str) -> TitlePage:
    text, volume = edition.text, edition.cover.volume if edition.cover else 0
    series = " · ".join(filter(None, (text["series_title"], say("volume_number", number=volume) if volume else "")))
    below = ((text["author"], "author"), (say("large_print_edition"), "edition"), (text["publisher"], "publisher"))
    logo = Illustration(book.logo, text["publisher"] or say("picture_alt")) if book.logo else None
    return TitlePage(
        text["title"], subtitle, [Paragraph(words, style) for words, style in below if words], logo, series
    )


def _colophon(say: Wording, manifest: Manifest, edition: Edition) -> Colophon:
    text, isbn = edition.text, edition.isbn.number
    holder = text["author"] or text["publisher"]
    lines = paragraphs_of(text["copyright"]) or [
        holder and say("copyright", year=manifest.year, holder=holder.rstrip(".")),
        text["publisher"] and say("published_by", publisher=text["publisher"]),
        say("proved"),
    ]
    lines.append("" if isbn in text["copyright"] else say("isbn", isbn=isbn))
    return Colophon([Paragraph(text["title"], "term"), *(Paragraph(line, "note") for line in lines if line)])


def _one_grade(chapter: BookChapter) -> str | None:
    grades = {entry.puzzle.grade for entry in chapter.entries}
    return grades.pop() if len(grades) == 1 else None


def _title(say: Wording, chapter: BookChapter) -> str:
    if date := chapter.entries[0].date:
        return say("month", month=date.month, year=date.year)
    puzzles, grade = [entry.puzzle for entry in chapter.entries], _one_grade(chapter)
    sizes = {each.chart.size for each in puzzles}
    return chapter.title or say(
        "chapter_title",
        genre=say.listed(genre_name(say, genre) for genre in genres_in(puzzles)),
        grade=say(grade) if grade else "",
        size=size_name(say, sizes.pop()) if len(sizes) == 1 else "",
    )


def _grids(say: Wording, book: Book, edition: Edition, chapter: BookChapter, name_genre: bool) -> Puzzles:
    """A disc that no puzzle of the book would fill is left out."""
    top, pointer = max(_SHORTEST_SCALE, *(each.rating or 0 for each in book.puzzles)), POINTERS[edition.options.answers]
    grids = grids_of(say, edition.options, chapter.entries, pointer, name_genre=name_genre, top_rating=top)
    per_page = (edition.follows_chapters and chapter.per_page) or grids.per_page
    return replace(grids, per_page=per_page, even=bool(chapter.entries[0].date))


def _shares_opener(edition: Edition, chapter: BookChapter) -> bool:
    return bool(chapter.entries[0].date) if edition.shares_openers is None else edition.shares_openers


def _chapter(
    say: Wording, book: Book, edition: Edition, number: int, chapter: BookChapter, taught: Sequence[Section]
) -> Section:
    entries, is_month, ruled = chapter.entries, bool(chapter.entries[0].date), genres_in(book.puzzles)
    genres = genres_in(entry.puzzle for entry in entries)
    is_shared = _shares_opener(edition, chapter)
    words = [] if is_shared else [say("chapter_range", first=entries[0].number, last=entries[-1].number)]
    words += paragraphs_of(chapter.text)
    if (
        not (chapter.text or is_shared)
        and len(genres) == 1
        and say.about(genres[0]).has(advice := f"next_{_one_grade(chapter)}")
    ):
        words.append(say.about(genres[0])(advice))
    pointers = [
        Reference(f"rules {genre}", say, "chapter_rules", {"genre": genre_name(say, genre), "is_only": len(ruled) == 1})
        for genre in (genres if edition.options.rules else ())
        if f"rules {genre}" not in (each.anchor for each in taught)
    ]
    if number == 1 and len(ruled) == 1 and not edition.teaching:
        # The reader has just turned past them.
        pointers = []
    elif len(pointers) > 1 and edition.teaching == "chapters":
        # Each has had a chapter, and the contents list them.
        pointers = []
    elif len(pointers) == len(ruled) > 1:
        pointers = [Reference(f"rules {ruled[0]}", say, "chapter_all_rules")]
    if edition.options.answers == "back":
        pointers.append(Reference(entries[0].answer_anchor, say, "chapter_answers"))
    if number == 1 and edition.options.grades and not (is_shared or paragraphs_of(edition.text["introduction"])):
        words.append(say("scale_note"))
    label = "" if is_month else say("chapter", number=number)
    paragraphs = [Paragraph(each, "chapter_text") for each in words]
    picture = Illustration(chapter.image, say("picture_alt")) if chapter.image else None
    opener = Opener(
        number, label, paragraphs, [Paragraph(each, "chapter_text") for each in pointers], is_shared, picture
    )
    grids = _grids(say, book, edition, chapter, len(genres) > 1)
    # A day with a page to itself names its month, and a heading would only shrink the first day's grid.
    is_a_day_a_page = is_month and (grids.per_page == 1 or (edition.options.large_type and not grids.per_page))
    is_headed = not (is_a_day_a_page and edition.shares_openers is None) or words or picture
    title = _title(say, chapter)
    # Beside a page's number, a month's name would read as a date.
    running = "" if is_month else title
    blocks: list[Block] = [*(replace(each, running=running) for each in taught), grids]
    part = _part(title, blocks, f"chapter {number}", "chapter_title" if is_headed else "")
    return replace(part, opener=opener, start="new page" if is_shared else part.start, running=running)


def _for_edition(book: Book, edition: Edition) -> Book:
    options, own = edition.options, partial(in_language, language=edition.options.lang)

    def entries(chapter: BookChapter) -> list[Entry]:
        shown = (
            each._replace(hint=each.hint if options.hints else None, pin=each.pin and own(each.pin))
            for each in chapter.entries
        )
        return as_begun(shown, options)

    chapters = [
        each._replace(title=own(each.title), text=own(each.text), entries=entries(each)) for each in book.chapters
    ]
    return replace(book, chapters=chapters)


def _answers(say: Wording, book: Book) -> list[Block]:
    """Under their chapters' titles, where the genre changes from one chapter to the next."""
    whole = answers(say, book.entries)
    genres = {tuple(genres_in(entry.puzzle for entry in each.entries)) for each in book.chapters}
    if len(genres) == 1 or min(len(each.entries) for each in book.chapters) < _FEWEST_UNDER_A_TITLE:
        return [whole]
    galleries = [
        Gallery(answers(say, each.entries).items, each is not book.chapters[-1], whole.items) for each in book.chapters
    ]
    return [Section(_title(say, each), [own], style="minor_heading") for each, own in zip(book.chapters, galleries)]


def _help_and_answers(taught: LessonLog, edition: Edition, book: Book) -> Iterator[Section]:
    say, entries = taught.say, book.entries
    if cards := lessons_for_hints(taught, entries, tagged=False):
        yield new_part(say("hint_lessons"), cards, "hint lessons")
    if stages := hint_stages(taught, entries, large_type=bool(edition.options.large_type)):
        yield _part(say("hints"), stages, "hints")
    if edition.options.answers == "back":
        yield _part(say("answers"), _answers(say, book), "answers")


def _body(say: Wording, book: Book, edition: Edition) -> Iterator[Section]:
    genres = genres_in(book.puzzles)
    if introduction := paragraphs_of(edition.text["introduction"]):
        yield _part(say("introduction"), [Paragraph(each, "essay") for each in introduction], "introduction")
    # An opener that shares its page has no room to explain the discs.
    has_discs = edition.options.grades and _shares_opener(edition, book.chapters[0]) and not introduction
    teacher = BookTeacher(say, edition, genres, say("scale_note") if has_discs else "")
    yield from teacher.at_the_front()
    for number, chapter in enumerate(book.chapters, 1):
        taught = teacher.for_chapter(chapter.entries)
        if _shares_opener(edition, chapter):
            # Its heading stands over its first puzzles.
            yield from taught
            taught = []
        yield _chapter(say, book, edition, number, chapter, taught)
    yield from _help_and_answers(teacher.log, edition, book)


def matter_anchors(edition: Edition) -> dict[str, Matter]:
    sides = {"front": edition.front, "back": edition.back}
    return {f"{side} {number}": matter for side, parts in sides.items() for number, matter in enumerate(parts, 1)}


def _listed(say: Wording, book: Book, parts: Sequence[Section]) -> Iterator[Link]:
    """A space parts the front, the back, and each chapter that has lessons."""
    last, last_has_lessons = "", False
    for each in (each for each in parts if each.title):
        is_lessons = each.anchor.startswith(("lessons", "all lessons"))
        kind = "chapter" if each.opener else "lessons" if is_lessons else "other"
        title = f"{each.opener.number}.\xa0 {each.title}" if each.opener and each.opener.label else each.title
        inner = [
            Link(part.title, part.anchor, is_inner=True)
            for part in each.blocks
            if isinstance(part, Section) and (each.opener or part.anchor.startswith("techniques"))
        ]
        is_apart = last not in ("", "lessons", kind) or bool(last and inner) or last_has_lessons
        yield Link(title, each.anchor, kind == "chapter", is_apart)
        yield from inner
        if inner and each.opener:
            first, final = (book.chapters[each.opener.number - 1].entries[at] for at in (0, -1))
            yield Link(say("chapter_range", first=first.number, last=final.number), first.anchor, is_inner=True)
        last, last_has_lessons = kind, bool(inner)


def interior_document(say: Wording, book: Book, edition: Edition) -> Document:
    text, sides = edition.text, matter_anchors(edition).items()
    front = [
        matter_section(say, each, anchor, on_the_right=True) for anchor, each in sides if anchor.startswith("front")
    ]
    back = [
        matter_section(say, each, anchor, on_the_right=False) for anchor, each in sides if anchor.startswith("back")
    ]
    # A dedication stands before the contents, and what they list after them.
    unlisted = list(takewhile(lambda section: not section.title, front))
    parts = [*front[len(unlisted) :], *_body(say, _for_edition(book, edition), edition), *back]
    opening: list[Block] = [_title_page(say, book, edition, text["subtitle"]), _colophon(say, book.manifest, edition)]
    contents = _part(say("contents"), [Contents([*_listed(say, book, parts)])], "contents")
    return Document(text["title"], say.language, [*opening, *unlisted, contents, *parts], text["author"])


def sample_document(say: Wording, whole: Book, edition: Edition) -> Document:
    """A few puzzles from easy to hard, with all that is needed to solve them, to give away."""
    text, entries = edition.text, whole.entries
    count = max(1, min(_MOST_SAMPLED, len(entries) // _PUZZLES_TO_A_SAMPLE))
    chosen = entries[:count] if entries[0].date else entries[:: len(entries) // count][:count]
    numbers = {entry.number for entry in chosen}
    whole = _for_edition(whole, edition)
    book = whole.with_only(lambda entries: (each for each in entries if each.number in numbers))
    genres, title = genres_in(book.puzzles), say("sample_title", title=text["title"])
    grids = replace(
        grids_of(say, edition.options, book.entries, POINTERS[edition.options.answers], name_genre=len(genres) > 1),
        even=True,
    )
    parts = [Item("•", say("sample_part", title=_title(say, each), count=len(each.entries))) for each in whole.chapters]
    ending: list[Block] = [
        Paragraph(say("sample_end", shown=count, count=len(entries), title=text["title"])),
        List(parts),
    ]
    if edition.isbn.number:
        ending.append(Paragraph(say("isbn", isbn=edition.isbn.number), "essay"))
    blocks: list[Block] = [
        _title_page(say, whole, edition, say("sample_label")),
        *(rules_page(say, edition, genre) for genre in genres if edition.options.rules),
        _part(say("puzzles"), [grids], "puzzles"),
        *_help_and_answers(LessonLog(say), edition, book),
        Section(say("sample_heading"), ending, "ending", start="new page", running=""),
    ]
    # On a screen, a blank left-hand page would look like a fault.
    blocks = [
        replace(each, start="new page") if isinstance(each, Section) and each.start != "anywhere" else each
        for each in blocks
    ]
    return Document(title, say.language, blocks, text["author"])
