"""The nodes that a document is made of. They say what to print, and name a style; never how large, or where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from printer.core.artwork import Inserted, Photo
from printer.core.options import PrintOptions
from printer.documents.figures import Figure
from printer.wording.sentences import Wording


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    language: str = ""
    struck: bool = False
    raised: bool = False
    """For a footnote's number."""
    sign: str = ""
    """The name of a little drawing that is printed for its text."""


class Reference(NamedTuple):
    """A sentence that names the page of an anchor, and links to it. It is said once that page is known."""

    anchor: str
    say: Wording
    sentence: str
    values: Mapping[str, object] = {}

    def on(self, page: int) -> str:
        return self.say(self.sentence, page=page, **self.values)

    @property
    def shortened(self) -> "Reference":
        short = f"{self.sentence}_short"
        return self._replace(sentence=short) if self.say.has(short) else self

    @property
    def sample(self) -> str:
        """With a number as long as any, to leave room for the real one."""
        return self.on(888)


Text = str | Sequence[Span] | Reference


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text
    style: str = "body"
    leads_in: bool = False
    """Whether it should share a page with what follows."""


class Item(NamedTuple):
    label: str
    text: Text
    link: str = ""
    depth: int = 0
    """How many lists it lies inside, besides its own."""
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class List:
    items: Sequence[Item]
    style: str = "body"
    abreast: bool = False
    """Whether its items are short enough for columns."""


class Link(NamedTuple):
    title: str
    anchor: str
    is_chapter: bool = False
    starts_group: bool = False
    is_inner: bool = False
    """Whether it is a part of the chapter above it."""


@dataclass(frozen=True, slots=True)
class Contents:
    entries: Sequence[Link]
    heading: str = ""
    optional: bool = False
    """Whether to leave it out if the page that it would start on has no room for it."""


class Captioned(NamedTuple):
    figure: Figure
    caption: str
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class GridRow:
    """Grids to write in, side by side as far as they stay large enough."""

    pictures: Sequence[Captioned]


@dataclass(frozen=True, slots=True)
class Rules:
    """Numbered rules, and an example in pictures."""

    rules: List
    tip: str
    pictures: Sequence[Captioned]
    comment: Text = ""
    room: Literal["alone", "page", "half", "part", "strip", "slim"] = "page"
    """How much of a page they may take: all, most, half, a part, a strip above a pupil's puzzles, or the least."""
    anchor: str = ""
    """Of the pictures."""
    note: str = ""
    """A paragraph after the tip."""


@dataclass(frozen=True, slots=True)
class Legend:
    """Small figures, each explained by its own alternative text."""

    figures: Sequence[Figure]


class Scene(NamedTuple):
    """A teaching picture, and the words that speak of it."""

    figure: Figure
    words: Sequence[Paragraph | List]
    symbols: Sequence[Figure] = ()
    """A legend for those that it is the first to use."""


@dataclass(frozen=True, slots=True)
class Card:
    heading: str
    scenes: Sequence[Scene]
    lead: str = ""
    """What holds in general, and needs no picture."""
    tag: str = ""
    anchor: str = ""
    sequel: str = ""
    """Heads its pictures on a later row."""
    kind: Literal["lesson", "move", "hint", "gist", "roomy"] = "lesson"
    """A lesson starts a row rather than break; moves and the smaller hints run on; a roomy one has a row to itself.

    A gist is one of a long book's hints, which have a picture each."""
    builds_on: Sequence[str] | None = None
    """The anchors of the cards that must come before it. Unless None, it may move up to fill a row."""


class Scale(NamedTuple):
    value: int
    top: int
    words: str


@dataclass(frozen=True, slots=True)
class PuzzleItem:
    heading: str
    number: str
    """For where the heading is too long."""
    facts: str
    credit: str
    figure: Figure
    anchor: str
    pointers: Sequence[Reference] = ()
    address: str = ""
    """What its QR code holds, if it has one."""
    rating: Scale | None = None
    code: str = ""
    is_pinned: bool = False
    """Whether it may need more room than the others of an even run."""
    is_picture: bool = False
    """Whether it is turned on its side only if it must be."""


@dataclass(frozen=True, slots=True)
class Puzzles:
    items: Sequence[PuzzleItem]
    time: str
    code_alt: str
    per_page: int | None = None
    alone: bool = False
    """Whether the document has no others, so that one or two may have the whole page."""
    even: bool = False
    """Whether every sheet holds as many, though sizes change from one puzzle to the next."""
    fills: bool = False
    """Whether a grid that would be left alone in a part of its page takes all of it."""
    may_follow: Literal["", "roomy", "pencil"] = ""
    """They may go below what comes before them, if their cells stay as large as the theme's size of this name."""


@dataclass(frozen=True, slots=True)
class SmallGrid:
    heading: str
    words: Text
    figure: Figure
    anchor: str


@dataclass(frozen=True, slots=True)
class Gallery:
    """Answers, or small hints."""

    items: Sequence[SmallGrid]
    runs_on: bool = False
    """Whether more follows on its last page."""
    among: Sequence[SmallGrid] = ()
    """If it is one of several parts, the items of them all, so that they match."""


class KeyEntry(NamedTuple):
    """One pupil's answers, each with a nudge."""

    heading: str
    items: Sequence[SmallGrid]


@dataclass(frozen=True, slots=True)
class Key:
    entries: Sequence[KeyEntry]
    large: bool = False
    """For puzzles that a group marks together."""


@dataclass(frozen=True, slots=True)
class Title:
    title: str
    subtitle: str = ""


@dataclass(frozen=True, slots=True)
class SheetHead:
    """The top of a pupil's sheet. With no name, there is a line to write one on."""

    title: str
    code: str
    name: str
    name_label: str
    date_label: str
    """Empty where the head must keep to one line."""


@dataclass(frozen=True, slots=True)
class Illustration:
    photo: Photo
    words: str


@dataclass(frozen=True, slots=True)
class QrLink:
    """A link as a QR code, with words under it."""

    address: str
    alt: str
    words: Sequence[Paragraph]


@dataclass(frozen=True, slots=True)
class Divider:
    pass


@dataclass(frozen=True, slots=True)
class PageBreak:
    pass


@dataclass(frozen=True, slots=True)
class Quotation:
    blocks: Sequence["Block"]


@dataclass(frozen=True, slots=True)
class TextTable:
    headings: Sequence[Sequence[Span]]
    rows: Sequence[Sequence[Sequence[Span]]]
    aligns: Sequence[str]
    """Of each column: `left`, `centre` or `right`."""


class Footnote(NamedTuple):
    number: int
    blocks: Sequence["Block"]


@dataclass(frozen=True, slots=True)
class Noted:
    """A block with footnotes, by the place in it of the list item that refers to them; 0 in any other block."""

    block: "Block"
    notes: Mapping[int, Sequence[Footnote]]


@dataclass(frozen=True, slots=True)
class Display:
    """A few things on a page of their own, as a dedication is."""

    blocks: Sequence["Block"]


@dataclass(frozen=True, slots=True)
class Insert:
    page: Inserted
    words: str


@dataclass(frozen=True, slots=True)
class TitlePage:
    title: str
    subtitle: str
    below: Sequence[Paragraph]
    logo: Illustration | None = None
    series: str = ""


@dataclass(frozen=True, slots=True)
class Colophon:
    lines: Sequence[Paragraph]


class Opener(NamedTuple):
    """What opens a chapter."""

    number: int
    label: str
    words: Sequence[Paragraph]
    pointers: Sequence[Paragraph]
    shared: bool = False
    """Whether it is only a heading, with the first puzzles under it."""
    picture: Illustration | None = None


@dataclass(frozen=True, slots=True)
class Section:
    """Its depth among other sections gives the level of its heading and of its bookmark."""

    title: str
    blocks: Sequence["Block"]
    anchor: str = ""
    style: str = "heading"
    """Of its heading; empty to print none."""
    start: Literal["anywhere", "new page", "right-hand page"] = "anywhere"
    running: str | None = None
    """What the running head says from here on; None leaves it as it is."""
    opener: Opener | None = None
    together: bool = False
    """Whether it should lie on one page."""
    language: str = ""


def new_part(title: str, blocks: Sequence["Block"], anchor: str) -> Section:
    """One that starts a page, and gives the running head its words."""
    return Section(title, blocks, anchor, start="new page", running=title)


Block = (
    Section
    | Paragraph
    | List
    | Contents
    | Rules
    | GridRow
    | Legend
    | Card
    | Puzzles
    | Gallery
    | Key
    | Title
    | SheetHead
    | TitlePage
    | Colophon
    | Illustration
    | QrLink
    | Divider
    | PageBreak
    | Quotation
    | TextTable
    | Noted
    | Display
    | Insert
)


@dataclass(frozen=True)
class Document:
    title: str
    language: str
    blocks: Sequence[Block]
    author: str = ""
    for_children: bool = False
    """Whether it is handed to pupils, who need larger words."""


@dataclass(frozen=True)
class Bundle:
    """Documents in one file that are handed out one by one. Each numbers its own pages."""

    title: str
    language: str
    parts: Sequence[tuple[Document, PrintOptions]]
    """Each with the options that give its look."""


class Slide(NamedTuple):
    heading: str
    words: Sequence[Paragraph | List | Legend]
    figure: Figure
    anchor: str = ""


@dataclass(frozen=True)
class Deck:
    title: str
    language: str
    slides: Sequence[Slide]
