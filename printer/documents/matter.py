"""A publisher's own pages as parts of a book."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby
from urllib.parse import unquote

from printer.core.errors import fault
from printer.documents import tree
from printer.documents.tree import Block, Paragraph, Section, Span
from printer.formats.markdown import Passage, Words, read_markdown
from printer.publishing.matter import Matter
from printer.wording.sentences import Wording

_HEADINGS = ("subheading", "minor_heading")
_TEXT, _NOTE, _DISPLAY = ("essay", "close"), ("footnote", "footnote"), ("dedication", "dedication_line")
"""The styles of a paragraph, and of a line after a break."""
_LONGEST_DISPLAY = 500
"""In characters. A longer page with no heading is set as ordinary text."""


def _spans(words: Sequence[Words], *, italic: bool = False) -> list[Span]:
    return [
        Span(str(each.note), raised=True)
        if each.note
        else Span(each.text, each.bold, each.italic != italic, "", each.struck)
        for each in words
    ]


def _heading(passage: Passage) -> str:
    words = "".join(f" [{each.note}]" if each.note else each.text for each in passage.words)
    return f"{passage.label} {words}".strip()


class _Part:
    """One Markdown file, in one language."""

    def __init__(self, say: Wording, matter: Matter) -> None:
        if len(quotes := say("quotation_marks")) != 4:
            raise fault("quotation_marks", quotes=quotes)
        self._say, self._pictures = say, matter.pictures
        self.passages, notes, _ = read_markdown(matter.markdown, quotes, say("dash"))
        self._waiting = dict(enumerate(notes, 1))

    def noted(self, block: Block, passages: Sequence[Passage]) -> Block:
        """With the footnotes that these are the first to refer to."""
        notes = {at: own for at, passage in enumerate(passages) if (own := self._notes_of(passage))}
        return tree.Noted(block, notes) if notes else block

    def _notes_of(self, passage: Passage) -> list[tree.Footnote]:
        numbers = [each.note for each in passage.all_words if each.note]
        taken = [(number, self._waiting.pop(number)) for number in dict.fromkeys(numbers) if number in self._waiting]
        inner = [note for _, passages in taken for each in passages for note in self._notes_of(each)]
        return [*(tree.Footnote(number, list(self.plain(own, _NOTE))) for number, own in taken), *inner]

    def plain(self, passages: Sequence[Passage], styles: Sequence[str], depth: int = 0) -> Iterator[Block]:
        # On a page of its own, a quotation is an epigraph: it is set off by italics alone.
        is_set_off = styles != _DISPLAY
        for kind, group in groupby(passages, lambda each: "quote" if is_set_off and each.quoted > depth else each.kind):
            run = list(group)
            if kind == "quote":
                yield tree.Quotation(list(self.plain(run, styles, depth + 1)))
            elif kind == "item":
                items = [tree.Item(each.label, _spans(each.words), depth=each.level - 1) for each in run]
                yield self.noted(tree.List(items, styles[0] if styles == _NOTE else "body"), run)
            else:
                yield from (self.noted(self._block(each, styles), [each]) for each in run)

    def _block(self, passage: Passage, styles: Sequence[str]) -> Block:
        match passage.kind:
            case "picture":
                return tree.Illustration(self._pictures[passage.target], passage.text or self._say("picture_alt"))
            case "link":
                lines = dict.fromkeys(filter(None, (passage.text, unquote(passage.target).removeprefix("mailto:"))))
                words = [Paragraph(line, "link_words") for line in lines]
                return tree.QrLink(passage.target, self._say("link_alt", address=passage.target), words)
            case "rule":
                return tree.Divider()
            case "page break":
                return tree.PageBreak()
            case "table":
                headings, *rows = ([_spans(cell) for cell in row] for row in passage.rows)
                return tree.TextTable(headings, rows, [each.replace("center", "centre") for each in passage.aligns])
            case "heading":
                return Paragraph(_spans(passage.words), _HEADINGS[-1], leads_in=True)
        spans = _spans(passage.words, italic=styles == _DISPLAY and passage.quoted > 0)
        return Paragraph(spans, styles[passage.kind == "line"])

    def under_headings(self, passages: Sequence[Passage], depth: int = 0) -> list[Block]:
        starts: list[int] = []
        for at, each in enumerate(passages):
            if each.kind == "heading" and not each.quoted and (not starts or each.level <= passages[starts[-1]].level):
                starts.append(at)
        blocks = list(self.plain(passages[: starts[0] if starts else None], _TEXT))
        for start, end in zip(starts, [*starts[1:], None]):
            inner = self.under(passages[start], passages[start + 1 : end], depth + 1)
            blocks.append(Section(_heading(passages[start]), inner, style=_HEADINGS[min(depth, 1)]))
        return blocks

    def under(self, heading: Passage, passages: Sequence[Passage], depth: int) -> list[Block]:
        """What follows a heading, after any footnotes of its own."""
        notes = self._notes_of(heading)
        blocks = self.under_headings(passages, depth)
        return [tree.Noted(Paragraph("", leads_in=True), {0: notes}), *blocks] if notes else blocks


def _suits_display(passages: Sequence[Passage]) -> bool:
    is_plain = not any(each.kind in ("heading", "table", "page break") for each in passages)
    has_notes = any(words.note for each in passages for words in each.words)
    return is_plain and not has_notes and sum(len(each.text) for each in passages) <= _LONGEST_DISPLAY


def matter_section(say: Wording, matter: Matter, anchor: str, *, on_the_right: bool) -> Section:
    """Its title is empty if the contents are not to list it."""
    title, style, running = matter.title, "", matter.title
    blocks: Sequence[Block] = [tree.Insert(page, page.text or say("inserted_alt")) for page in matter.pages]
    if matter.markdown:
        part = _Part(say, matter)
        passages = list(dropwhile(lambda each: each.kind == "page break", part.passages))
        own = _heading(passages[0]) if passages[0].kind == "heading" else ""
        title, running = title or own, title or (own and passages[0].text)
        style = "heading" if title else ""
        if title and title == own:
            blocks = part.under(passages[0], passages[1:], 0)
        elif title or not _suits_display(passages):
            blocks = part.under_headings(passages)
        else:
            blocks = [tree.Display(list(part.plain(passages, _DISPLAY)))]
    return Section(title, blocks, anchor, style, "right-hand page" if on_the_right else "new page", running=running)
