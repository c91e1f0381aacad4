"""The Markdown that people write: markdown-it with its own rules and plugins, and the few that it lacks."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from printer.core.errors import fault
from printer.core.messages import Location, Message
from printer.core.text import HAN_AND_KANA

_DEEPEST = 64
"""markdown-it drops all that follows a block nested deeper than it allows. A list counts two."""
_EAST_ASIAN = re.compile(f"[{HAN_AND_KANA}\uac00-\ud7af]")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_PAGE_BREAK = re.compile(r"\\(?:newpage|pagebreak|clearpage)(?:\{\})?|<!--\s*(?:newpage|pagebreak)\s*-->")
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*[\w\"'-]+[ \t]*[:=])")
"""A page may also start with a rule, so only keys and values count."""
_SPACED_NAME = re.compile(r"(?i)\]\((?=[^()\n]{0,300} )([^()<>\"\n]{1,300}\.(?:jpe?g|png|tiff?|webp|gif))\)")
"""A picture's file name with a space, which Markdown would take only between angle brackets."""
_SPACES_IN_MARKUP = re.compile(r"(?m)^(?:[ \xa0]*+(?:[#>*+-]++|\d++[.)]|\[\^\w++\]:)\xa0++)+|^\|[-:| \xa0]++$")
"""Text copied from a web page or a word processor has no-break spaces there, which Markdown would not take."""
_TYPED_MARK = re.compile(
    r"(?:://|www\.|@)\S+|(?<!-)---(?!-)|(?<![^\s])--(?![^\s])|(?<=[^\s-])--(?!-)|(?<!\.)\.\.\.(?!\.)"
)
"""An address, which must stay as it is; or a dash or an ellipsis. `--flag` is neither."""


def parse(text: str, quotes: str, dash: str) -> tuple[list[Token], list[tuple[int, str]]]:
    """The tokens, and what will not print, by line."""
    text = _SPACES_IN_MARKUP.sub(lambda markup: markup[0].replace("\xa0", " "), text)
    options = {"typographer": True, "quotes": quotes, "maxNesting": _DEEPEST, "store_labels": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough", "smartquotes"]).use(footnote_plugin)
    if found := _FRONT_MATTER.match(text):
        parser.use(front_matter_plugin)
        blank_lines = "\n" * text.count("\n", 0, found.start(1))
        text = re.sub(rf"(?m)^{re.escape(found[1])}[ \t]*$", "---", text[found.start(1) :], count=2)
        text = text.replace("\n", f"\n{blank_lines}", 1)
    interrupts = {"alt": ["paragraph", "reference", "blockquote"]}
    parser.block.ruler.at("html_block", _comment, interrupts)  # type: ignore[arg-type]
    parser.block.ruler.before("table", "page_break", _page_break, interrupts)  # type: ignore[arg-type]
    for name, module in (("emphasis", rules_inline.emphasis), ("strikethrough", rules_inline.strikethrough)):
        parser.inline.ruler.at(name, partial(_beside_east_asian, module.tokenize))
    parser.core.ruler.after("block", "whole_blocks", _whole_blocks)
    parser.core.ruler.before("footnote_tail", "unprinted", _unprinted)
    parser.core.ruler.after("smartquotes", "typed_marks", partial(_typed_marks, quotes, dash))
    found_out: dict[str, list[tuple[int, str]]] = {"unprinted": []}
    return parser.parse(_SPACED_NAME.sub(r"](<\1>)", text), found_out), found_out["unprinted"]


def _line_at(state: rules_block.StateBlock, line: int) -> tuple[int, str]:
    start = state.bMarks[line] + state.tShift[line]
    return start, state.src[start : state.eMarks[line]].rstrip()


def _comment(state: rules_block.StateBlock, line: int, end: int, silent: bool) -> bool:
    """No other HTML makes a block. Nor does a comment left open, which would hide the rest of the file."""
    start, text = _line_at(state, line)
    return (
        text.startswith("<!--")
        and state.src.find("-->", start) > 0
        and rules_block.html_block(state, line, end, silent)
    )


def _page_break(state: rules_block.StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.level or not _PAGE_BREAK.fullmatch(_line_at(state, line)[1]):
        return False
    if not silent:
        state.line = line + 1
        state.push("page_break", "", 0).map = [line, state.line]
    return True


def _beside_east_asian(
    tokenize: Callable[[rules_inline.StateInline, bool], bool], state: rules_inline.StateInline, silent: bool
) -> bool:
    """CommonMark wants a space outside `**「…」**`, where these languages have none."""
    start, known = state.pos, len(state.delimiters)
    if not tokenize(state, silent):
        return False
    before, after = state.src[start - 1] if start else " ", state.src[state.pos] if state.pos < state.posMax else " "
    if state.src[start] != "_" and _EAST_ASIAN.search(before + after):
        for delimiter in state.delimiters[known:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _whole_blocks(state: StateCore) -> None:
    """Keep what markdown-it would drop: words beside a comment, and a row's cells beyond its table's."""
    lines, row = state.src.split("\n"), list[Token]()
    for token in state.tokens:
        if token.nesting > 0 and token.level >= _DEEPEST - 2:
            raise fault("nested_too_deeply", Location("", token.map[0] + 1 if token.map else 0))
        if token.type == "html_block":
            token.type, token.content, token.children = "inline", _COMMENT.sub("", token.content).strip(), []
        elif token.type == "tr_open":
            row = []
        elif token.type == "inline":
            row.append(token)
        elif token.type == "tr_close" and row[-1].map:
            cells = escapedSplit(
                re.sub(r"^[\s>]*(?:(?:[-*+]|\d+[.)]|\[\^.*?\]:)\s+(?=\|))?\|?", "", lines[row[-1].map[0]])
            )
            if surplus := "|".join(cells[len(row) :]).strip("| \t"):
                row[-1].content += f" | {surplus}"


def _inline_tokens(state: StateCore) -> Iterator[Token]:
    return (child for token in state.tokens for child in token.children or ())


def _unprinted(state: StateCore) -> None:
    unprinted, later = state.env["unprinted"], set[str]()
    for token in reversed(state.tokens):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "front_matter":
            unprinted.append((line, Message("front_matter")))
        elif token.type == "footnote_reference_open":
            label = token.meta["label"]
            if label in later or state.env["footnotes"]["refs"][f":{label}"] < 0:
                unprinted.append(
                    (line, Message("footnote_twice" if label in later else "unused_footnote", label=label))
                )
            later.add(label)
    used = {token.meta.get("label") for token in _inline_tokens(state)}
    for label, reference in state.env.get("references", {}).items():
        # `[//]: # (words)` is a way to write a comment.
        if label not in used and reference["href"] not in ("#", ""):
            unprinted.append((reference["map"][0] + 1, Message("unused_link")))
    unprinted.sort()


def _typed_marks(quotes: str, dash: str, state: StateCore) -> None:
    """markdown-it's own replacements would also turn the (c) of a list into ©, and change addresses."""

    def mark(found: re.Match[str]) -> str:
        is_range = found.string[found.start() - 1 : found.end() + 1].replace("-", "").isdigit()
        return {"---": "—", "--": "–" if is_range else dash, "...": "…"}.get(found[0], found[0])

    for block in state.tokens:
        texts = [token for token in block.children or () if token.type == "text"]
        # With no spaces to go by, markdown-it cannot tell which quotation mark opens. They come in turn.
        in_turn = _EAST_ASIAN.search(block.content) and sum(each.content.count('"') for each in texts) % 2 == 0
        turns = cycle(quotes[:2] if in_turn else '"')
        for token in texts:
            token.content = re.sub('"', lambda _: next(turns), _TYPED_MARK.sub(mark, token.content))  # noqa: B023
