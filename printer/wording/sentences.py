"""Every printed sentence: a named Jinja block in `layouts/wording/`, which a user's folder may replace."""

import re
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Template, TemplateSyntaxError
from jinja2.runtime import Context

from printer.core.errors import InputError, suggest
from printer.files.reading import Reader
from printer.files.shipped import LAYOUTS
from printer.wording.sandbox import LONGEST_TEXT, SANDBOX, bounded, bounded_tree

SHIPPED = LAYOUTS / "wording" / "en"
_BLOCK = re.compile(r"\{%-?\s*block\s+(\w+)\s*-?%\}.*?\{%-?\s*endblock(?:\s+\w+)?\s*-?%\}", re.DOTALL)
_HELPERS = ("say", "listed", "at", "cells_at", "named")


class _Sentence:
    """One block, compiled when it is first said, since a run says only a few of them."""

    def __init__(self, file: Path, line: int, source: str) -> None:
        self.file, self.line, self.source = file, line, source
        self._compiled: tuple[Template, Callable[[Context], Iterator[str]]] | None = None

    def render(self, values: dict[str, Any]) -> str:
        try:
            if self._compiled is None:
                code = SANDBOX.compile(bounded_tree(self.source), filename=str(self.file))
                template = Template.from_code(SANDBOX, code, {})
                self._compiled = template, next(iter(template.blocks.values()))
            template, block = self._compiled
            text = ""
            with bounded():
                for piece in block(template.new_context(values, shared=True)):
                    text += piece
                    if len(text) > LONGEST_TEXT:
                        raise ValueError("the text has no end")
            return text
        except InputError:
            raise
        except Exception as error:  # A user's template can raise anything.
            given = ", ".join(sorted(values.keys() - set(_HELPERS))) or "none"
            where = f"{self.file}:{self.line + self._line_of(error) - 1}"
            raise InputError(f"this sentence fails: {error}", f"The values that it may use: {given}", where) from None

    def _line_of(self, error: Exception) -> int:
        if self._compiled is None:
            return getattr(error, "lineno", 1)
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self.file)]
        return self._compiled[0].get_corresponding_lineno(lines[-1]) if lines else 1


def _sentences(file: Path, text: str) -> dict[str, _Sentence]:
    uncommented = re.sub(r"\{#.*?#\}", lambda comment: "{#" + "\n" * comment[0].count("\n") + "#}", text, flags=re.S)
    found, line, at = {}, 1, 0
    for block in _BLOCK.finditer(uncommented):
        line += uncommented.count("\n", at, block.start())
        at = block.start()
        found[block[1]] = _Sentence(file, line, block[0])
    return found


@cache
def _shipped(name: str) -> dict[str, _Sentence]:
    file = SHIPPED / f"{name}.jinja"
    return _sentences(file, file.read_text(encoding="utf-8"))


def _replacements(folder: Path, reader: Reader) -> dict[str, dict[str, _Sentence]]:
    files = sorted(folder.glob("*.jinja"))
    if not files:
        raise InputError("there are no .jinja files here", "Start from: puzzle-printer wording FOLDER", str(folder))
    known = sorted(file.stem for file in SHIPPED.glob("*.jinja"))
    replaced = {}
    for file in files:
        if file.stem not in known:
            raise InputError("no wording file has this name", suggest(file.stem, known), str(file))
        text = reader.text(file, 2_000_000)
        try:
            SANDBOX.compile(text)
        except (TemplateSyntaxError, RecursionError) as error:
            where = f"{file}:{getattr(error, 'lineno', 1)}"
            raise InputError(f"this is not a valid template: {error}".rstrip("."), "Mend the tag", where) from None
        replaced[file.stem] = _sentences(file, text)
        if not replaced[file.stem]:
            raise InputError("it has no sentence", "Wrap each in {% block NAME %} … {% endblock %}", f"{file}:1")
        for name, sentence in replaced[file.stem].items():
            if name not in _shipped(file.stem) and name not in _shipped("common"):
                remedy = suggest(name, _shipped(file.stem))
                raise InputError(f"no sentence is called '{name}'", remedy, f"{file}:{sentence.line}")
    return replaced


class Wording:
    """Call it with a block's name and the values that the block uses. Values are never evaluated."""

    def __init__(self, folder: str | Path | None = None, reader: Reader | None = None) -> None:
        self._own = _replacements(Path(folder), reader or Reader()) if folder else {}
        self._topics: dict[str, Wording] = {}
        self._sentences = self._file("common")
        self._remembered = lru_cache(maxsize=512)(self._line)
        self._helpers = dict(zip(_HELPERS, (self, self._listed, self._at, self._cells, self._named)))

    def about(self, topic: str) -> "Wording":
        """The sentences of another file, with these behind them."""
        if topic not in self._topics:
            other = self._topics[topic] = Wording()
            other._own = self._own
            other._sentences = self._sentences | self._file(topic)
        return self._topics[topic]

    def has(self, name: str) -> bool:
        return name.replace("-", "_") in self._sentences

    def __call__(self, name: str, /, **values: Any) -> str:
        # A long book says the same few captions thousands of times.
        if all(type(value) in (str, int) for value in values.values()):
            return self._remembered(name, **values)
        return self._line(name, **values)

    def _line(self, name: str, /, **values: Any) -> str:
        return " ".join(filter(None, self._render(name, values).replace("\n", " ").split(" ")))

    def paragraphs(self, name: str, /, **values: Any) -> list[str]:
        """A block's paragraphs, which blank lines part."""
        return [" ".join(part.split()) for part in re.split(r"\n\s*\n", self._render(name, values)) if part.strip()]

    def _listed(self, items: Iterable[object], joining: str = "and") -> str:
        return self("list", items=list(items), joining=self(joining))

    def _at(self, cell: tuple[int, int]) -> str:
        return self("cell", row=cell[0], col=cell[1])

    def _cells(self, cells: Iterable[tuple[int, int]], joining: str = "and") -> str:
        return self._listed(map(self._at, cells), joining)

    def _named(self, mark: str) -> str:
        return self("mark", mark=mark)

    def _render(self, name: str, values: dict[str, Any]) -> str:
        return self._sentences[name.replace("-", "_")].render(values | self._helpers)

    def _file(self, name: str) -> dict[str, _Sentence]:
        return _shipped(name) | self._own.get(name, {})
