"""A publisher's Markdown as plain passages. Raw HTML stays text, and no address is ever opened."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

if TYPE_CHECKING:
    from markdown_it.token import Token


_SPACED_NAME = re.compile(r"(?i)\]\((?=[^()\n]{0,300} )([^()<>\"\n]{1,300}\.(?:jpe?g|png|tiff?|webp|gif))\)")
"""A picture's file name with a space, which Markdown would take only between angle brackets."""


class Words(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Passage(NamedTuple):
    kind: Literal["heading", "paragraph", "line", "item", "picture", "link", "rule"]
    """A `line` follows a line break, and a `link` is one that stands alone."""
    line: int
    words: tuple[Words, ...] = ()
    level: int = 0
    """Of a heading, or of the lists that it lies in."""
    label: str = ""
    target: str = ""

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.words)


def read_markdown(text: str) -> list[Passage]:
    from markdown_it import MarkdownIt

    passages: list[Passage] = []
    counters: list[int | None] = []
    label, heading, quoted = "", 0, 0
    for token in MarkdownIt("commonmark", {"html": False}).parse(_SPACED_NAME.sub(r"](<\1>)", text)):
        line = token.map[0] + 1 if token.map else 0
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                counters.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "bullet_list_close" | "ordered_list_close":
                counters.pop()
            case "list_item_open":
                label = "•" if (number := counters[-1]) is None else f"{number}."
                counters[-1] = None if number is None else number + 1
            case "heading_open" | "heading_close":
                heading = int(token.tag[1]) * (token.nesting > 0)
            case "blockquote_open" | "blockquote_close":
                quoted += token.nesting
            case "hr":
                passages.append(Passage("rule", line))
            case "fence" | "code_block":
                rows = token.content.splitlines()
                passages += [Passage("line" if n else "paragraph", line, (Words(row),)) for n, row in enumerate(rows)]
            case "inline":
                for each in _inline(token.children or (), line, italic=quoted > 0):
                    if each.kind in ("paragraph", "line") and (heading or counters):
                        each = each._replace(
                            kind="heading" if heading else "item", level=heading or len(counters), label=label
                        )
                    passages.append(each)
                    label = ""
    return passages


def _inline(tokens: Sequence["Token"], line: int, *, italic: bool) -> Iterator[Passage]:
    """One paragraph, cut at its line breaks and pictures."""
    kinds = [token.type for token in tokens]
    is_lone_link = kinds[:1] == ["link_open"] and kinds.index("link_close") == len(kinds) - 1 and "image" not in kinds
    passage, address, shown = Passage("link" if is_lone_link else "paragraph", line), "", 0
    bold, emphasis = 0, int(italic)
    for token in tokens:
        text = {"text": token.content, "code_inline": token.content, "softbreak": " "}.get(token.type, "")
        bold += token.nesting * (token.tag == "strong")
        emphasis += token.nesting * (token.tag == "em")
        if token.type == "link_open":
            address, shown = str(token.attrs["href"]), len(passage.text)
            passage = passage._replace(target=address)
        elif (
            token.type == "link_close"
            and not is_lone_link
            and unquote(address).removeprefix("mailto:") != passage.text[shown:]
        ):
            text = f" ({unquote(address).removeprefix('mailto:')})"  # Paper cannot be clicked.
        elif token.type in ("hardbreak", "image") and not is_lone_link:
            yield from [passage] * bool(passage.text.strip())
            if token.type == "image":
                yield Passage("picture", line, (Words(token.content),), target=unquote(str(token.attrs["src"])))
            passage, shown = Passage("line" if token.type == "hardbreak" else "paragraph", line), 0
        if text:
            passage = passage._replace(words=(*passage.words, Words(text, bold > 0, emphasis > 0)))
    yield from [passage] * bool(passage.text.strip() or is_lone_link)
