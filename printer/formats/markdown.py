"""A publisher's Markdown as plain passages. Raw HTML stays text, and no address is ever opened."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from printer.core.text import HAN_AND_KANA

if TYPE_CHECKING:
    from markdown_it.token import Token

_UNSPACED = re.compile(f"[{HAN_AND_KANA}]")


class Words(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    note: int = 0
    """The number of the footnote that it refers to. It then has no text."""


Cells = list[tuple[Words, ...]]


class Passage(NamedTuple):
    kind: Literal["heading", "paragraph", "line", "item", "picture", "link", "rule", "table", "page break"]
    """A `line` follows a line break, and a `link` is one that stands alone."""
    line: int
    words: tuple[Words, ...] = ()
    level: int = 0
    """Of a heading, or of the lists that it lies in."""
    label: str = ""
    target: str = ""
    quoted: int = 0
    """How many quotations it lies in."""
    rows: Sequence[Cells] = ()
    """A table's, with its headings first."""
    aligns: Sequence[str] = ()

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.all_words)

    @property
    def all_words(self) -> Iterator[Words]:
        yield from self.words
        yield from (words for row in self.rows for cell in row for words in cell)


class Markdown(NamedTuple):
    passages: list[Passage]
    notes: list[list[Passage]]
    """The footnotes, in the order of their numbers."""
    unprinted: list[tuple[int, str]]
    """What is passed over, by line."""

    @property
    def all_passages(self) -> list[Passage]:
        return [*self.passages, *(passage for note in self.notes for passage in note)]


@lru_cache(maxsize=64)
def read_markdown(text: str, quotes: str = "“”‘’", dash: str = "–") -> Markdown:
    """`quotes` are a language's outer and inner quotation marks, and `dash` is what it makes of two hyphens."""
    from printer.formats.markdown_rules import parse

    tokens, unprinted = parse(text, quotes, dash)
    starts = [at for at, token in enumerate(tokens) if token.type == "footnote_open"]
    body, *notes = (_passages(tokens[start:end]) for start, end in zip([0, *starts], [*starts, None]))
    return Markdown(body, notes, unprinted)


def _passages(tokens: Sequence["Token"]) -> list[Passage]:
    passages: list[Passage] = []
    counters: list[int | None] = []
    rows, aligns = list[Cells](), list[str]()
    label, heading, quoted, line = "", 0, 0, 0
    for token in tokens:
        line, new = token.map[0] + 1 if token.map else line, list[Passage]()
        match token.type:
            case "bullet_list_open" | "ordered_list_open" | "list_item_close":
                # An item that is empty, or starts with a list, would else lose its label.
                new = [Passage("item", line, level=len(counters))] if label else []
            case "bullet_list_close" | "ordered_list_close":
                counters.pop()
            case "list_item_open":
                label = "•" if (number := counters[-1]) is None else f"{number}{token.markup}"
                counters[-1] = None if number is None else number + 1
            case "heading_open" | "heading_close":
                heading = int(token.tag[1]) * (token.nesting > 0)
            case "blockquote_open" | "blockquote_close":
                quoted += token.nesting
            case "hr":
                new = [Passage("rule", line)]
            case "page_break":
                new = [Passage("page break", line)]
            case "fence" | "code_block":
                new = list(_as_typed(token.content, line))
            case "tr_open":
                rows.append([])
            case "th_open":
                aligns.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
            case "table_close":
                new, rows, aligns = [Passage("table", line, rows=rows, aligns=aligns)], [], []
            case "inline" if rows:
                rows[-1].append(tuple(_words(token.children or ())))
            case "inline":
                new = list(_inline(token.children or (), line, may_be_link=not (heading or counters)))
        for each in new:
            if each.kind in ("paragraph", "line") and (heading or counters):
                each = each._replace(kind="heading" if heading else "item", level=heading or len(counters))
            passages.append(each._replace(label=label, quoted=quoted))
            label = ""
        if token.type.endswith("list_open"):
            counters.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
    return passages


def _as_typed(code: str, line: int) -> Iterator[Passage]:
    for n, row in enumerate(code.expandtabs(4).splitlines()):
        kept = re.sub("^ +|  +|^$", lambda spaces: "\xa0" * max(1, len(spaces[0])), row.rstrip())
        yield Passage("line" if n else "paragraph", line, (Words(kept),))


def _inline(tokens: Sequence["Token"], line: int, *, may_be_link: bool) -> Iterator[Passage]:
    """One paragraph, cut at its line breaks and pictures."""
    kinds = [token.type for token in tokens]
    is_lone_link = kinds[:1] == ["link_open"] and kinds.index("link_close") == len(kinds) - 1 and "image" not in kinds
    if may_be_link and is_lone_link:
        yield Passage("link", line, tuple(_words(tokens[1:-1])), target=str(tokens[0].attrs["href"]))
        return
    passage, words = Passage("paragraph", line), list[Words]()
    for token, own in _styled(tokens):
        if token.type not in ("hardbreak", "image"):
            words.append(own)
            continue
        yield from _unless_blank(passage, words)
        if token.type == "image":
            yield Passage("picture", line, (Words(token.content),), target=unquote(str(token.attrs["src"])))
        passage, words = Passage("line" if token.type == "hardbreak" else "paragraph", line), []
    yield from _unless_blank(passage, words)


def _unless_blank(passage: Passage, words: Sequence[Words]) -> Iterator[Passage]:
    if any(each.text.strip() or each.note for each in words):
        yield passage._replace(words=tuple(each for each in words if each.text or each.note))


def _words(tokens: Sequence["Token"]) -> Iterator[Words]:
    """For where nothing but words can stand. A picture there prints as it was typed."""
    for token, words in _styled(tokens):
        if token.type == "image":
            yield words._replace(text=f"![{token.content}]({unquote(str(token.attrs['src']))})")
        elif words.text or words.note:
            yield words


def _styled(tokens: Sequence["Token"]) -> Iterator[tuple["Token", Words]]:
    texts = [_text_of(token) for token in tokens]
    for at in range(1, len(tokens) - 1):
        if tokens[at].type == "html_inline" and not texts[at] and texts[at - 1].endswith(" "):
            texts[at + 1] = texts[at + 1].lstrip(" ")
    whole = "".join(texts)
    is_unspaced = 3 * len(_UNSPACED.findall(whole)) > len(whole)
    depths, address, link_start, at = dict.fromkeys(("strong", "em", "s"), 0), "", 0, 0
    for token, text in zip(tokens, texts):
        at += len(text)
        if token.tag in depths:
            depths[token.tag] += token.nesting
        elif token.type == "link_open":
            address, link_start = unquote(str(token.attrs["href"])).removeprefix("mailto:"), at
        elif token.type == "link_close" and address != whole[link_start:at]:
            text = f" ({address})"  # Paper cannot be clicked.
        elif token.type == "softbreak":
            # Chinese and Japanese have no spaces, so a line that was wrapped in the editor must leave none.
            unspaced_sides = len(_UNSPACED.findall(whole[max(0, at - 2) : at + 1]))
            text = "" if unspaced_sides + is_unspaced >= 2 else " "
        bold, italic, struck = (depth > 0 for depth in depths.values())
        yield token, Words(text, bold, italic, struck, token.meta["id"] + 1 if token.type == "footnote_ref" else 0)


def _text_of(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    is_comment = token.type == "html_inline" and token.content.startswith("<!--")
    return (
        token.content if token.type in ("text", "text_special", "code_inline", "html_inline") and not is_comment else ""
    )
