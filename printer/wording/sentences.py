"""Every printed sentence: a named Jinja block in a language's folder, which a user's folder may replace."""

import re
import traceback
from collections.abc import Iterable
from copy import copy
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Template, TemplateSyntaxError

from printer.core.errors import InputError, fault, suggest
from printer.core.messages import Location, Message
from printer.core.shipped import LAYOUTS
from printer.core.text import HAN_AND_KANA
from printer.files.reader import Reader
from printer.files.tables import shipped_toml
from printer.wording.sandbox import SANDBOX, bounded_tree, run_block

_LANGUAGES = LAYOUTS / "wording"
FIRST_LANGUAGE = "en"
"""It has every sentence, and stands behind the others."""
_BLOCK = re.compile(r"\{%-?\s*block\s+(\w+)\s*-?%\}.*?\{%-?\s*endblock(?:\s+\w+)?\s*-?%\}", re.DOTALL)
_HELPERS = ("say", "listed", "at", "cells_at", "named", "number_at")
_PLAIN_TYPES = {str, int}
_NO_SPACE = re.compile(f"(?<=[{HAN_AND_KANA}])\\s*\n\\s*|\\s*\n\\s*(?=[{HAN_AND_KANA}])|(?<=[。、）」]) +")
"""Japanese has no spaces, so a template's line breaks must leave none."""


class _Sentence:
    """One block, compiled when it is first said, since a run says only a few of them."""

    def __init__(self, file: Path, line: int, source: str) -> None:
        self.file, self.line, self.source = file, line, source
        self._compiled: Template | None = None

    def render(self, values: dict[str, Any]) -> str:
        try:
            if self._compiled is None:
                code = SANDBOX.compile(bounded_tree(self.source), filename=str(self.file))
                self._compiled = Template.from_code(SANDBOX, code, {})
            return run_block(self._compiled, values)
        except InputError:
            raise
        except Exception as error:  # A user's template can raise anything.
            given = ", ".join(sorted(values.keys() - set(_HELPERS))) or "none"
            where = Location(self.file, self.line + self._line_of(error) - 1)
            raise fault("sentence_fails", where, reason=error, given=given) from None

    def _line_of(self, error: Exception) -> int:
        if self._compiled is None:
            return getattr(error, "lineno", 1)
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self.file)]
        return self._compiled.get_corresponding_lineno(lines[-1]) if lines else 1


def _one_line(text: str) -> str:
    text = text if text.isascii() else _NO_SPACE.sub("", text)
    text = text.replace("\n", " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text.strip(" ")


def joined(sentences: Iterable[str]) -> str:
    """One after another, with a space where the language has one."""
    return _one_line(" ".join(sentences))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _sentences(file: Path, text: str) -> dict[str, _Sentence]:
    uncommented = re.sub(r"\{#.*?#\}", lambda comment: "{#" + "\n" * comment[0].count("\n") + "#}", text, flags=re.S)
    found, line, at = {}, 1, 0
    for block in _BLOCK.finditer(uncommented):
        line += uncommented.count("\n", at, block.start())
        at = block.start()
        found[block[1]] = _Sentence(file, line, block[0])
    return found


def shipped_files(language: str = FIRST_LANGUAGE) -> list[Path]:
    return sorted((_LANGUAGES / language).glob("*.jinja"))


@cache
def _shipped(name: str, language: str = FIRST_LANGUAGE) -> dict[str, _Sentence]:
    file = _LANGUAGES / language / f"{name}.jinja"
    return _sentences(file, file.read_text(encoding="utf-8")) if file.exists() else {}


@cache
def _retired(kind: str = "blocks") -> list[str]:
    return shipped_toml(_LANGUAGES / "retired.toml").items(kind, str)


def _languages_in(folder: Path | None) -> list[str]:
    return sorted({file.parent.name for file in folder.glob("*/*.jinja")}) if folder else []


def languages() -> list[str]:
    """Those that ship."""
    return _languages_in(_LANGUAGES)


def _own_files(folder: Path | None, language: str, reader: Reader) -> list[Path]:
    """A user's folder has a subfolder for each language, or else its files are for whichever is asked for."""
    loose = sorted(folder.glob("*.jinja")) if folder else []
    if folder and not (loose or _languages_in(folder)):
        raise fault("wording_empty", str(folder))
    known = sorted({*_languages_in(_LANGUAGES), *_languages_in(folder)})
    if not (language in known or (loose and re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", language))):
        raise fault("unknown_language", language=language, known=known, field="lang")
    own = sorted((folder / language).glob("*.jinja")) if folder else []
    if folder and own and loose:
        reader.note(Message("loose_wording", str(folder), files=[file.name for file in loose], language=language))
    return own or loose


def _replacements(files: list[Path], reader: Reader) -> dict[str, dict[str, _Sentence]]:
    known = [file.stem for file in shipped_files()]
    replaced = {}
    for file in files:
        if file.stem not in known:
            raise fault("unknown_wording_file", str(file), remedy=suggest(file.stem, known))
        text = reader.text(file, 2_000_000)
        try:
            SANDBOX.compile(text, raw=True)
        except (TemplateSyntaxError, RecursionError) as error:
            raise fault(
                "invalid_template", Location(file, getattr(error, "lineno", 1)), reason=str(error).rstrip(".")
            ) from None
        replaced[file.stem] = _sentences(file, text)
        if not replaced[file.stem]:
            raise fault("wording_no_blocks", Location(file, 1))
        for name, sentence in replaced[file.stem].items():
            if not any(name in _shipped(each) for each in (file.stem, "common")) and name not in (
                *_retired(),
                *_retired("optional"),
            ):
                remedy = suggest(name, _shipped(file.stem))
                raise fault("unknown_block", Location(file, sentence.line), name=name, remedy=remedy)
        replaced[file.stem] = {name: each for name, each in replaced[file.stem].items() if name not in _retired()}
    return replaced


class Wording:
    """Call it with a block's name and the values that the block uses. Values are never evaluated."""

    def __init__(
        self, folder: str | Path | None = None, reader: Reader | None = None, language: str = FIRST_LANGUAGE
    ) -> None:
        self._language = language.strip().lower()
        reader = reader or Reader()
        self._own = _replacements(_own_files(Path(folder) if folder else None, self._language, reader), reader)
        self._topics: dict[str, Wording] = {}
        self._use(self._file("common"))

    def _use(self, sentences: dict[str, _Sentence]) -> None:
        self._sentences = sentences
        self._remembered = lru_cache(maxsize=2048)(self._line)
        self._helpers = dict(zip(_HELPERS, (self, self.listed, self._at, self._cells, self._named, self._number_at)))

    @property
    def language(self) -> str:
        """The tag that screen readers and hyphenation go by. A translation may give it in its `language` block."""
        stated = self("language")
        return self._language if stated == FIRST_LANGUAGE else stated

    def about(self, topic: str) -> "Wording":
        """The sentences of another file, with these behind them."""
        if topic not in self._topics:
            other = copy(self)
            other._use(self._sentences | self._file(topic))
            self._topics[topic] = other
        return self._topics[topic]

    def __repr__(self) -> str:
        return f"<Wording {self._language}>"

    def has(self, name: str) -> bool:
        return name.replace("-", "_") in self._sentences

    def is_own(self, name: str) -> bool:
        """Whether a user's folder words this block in its own way."""
        name = name.replace("-", "_")
        sentence, languages = self._sentences.get(name), (FIRST_LANGUAGE, self._language)
        if sentence is None or not any(own.get(name) is sentence for own in self._own.values()):
            return False
        shipped = (_shipped(sentence.file.stem, language).get(name) for language in languages)
        return all(each is None or each.source != sentence.source for each in shipped)

    def __call__(self, name: str, /, **values: Any) -> str:
        # A long book says the same few captions thousands of times.
        if _PLAIN_TYPES.issuperset(map(type, values.values())):
            return self._remembered(name, **values)
        return self._line(name, **values)

    def _line(self, name: str, /, **values: Any) -> str:
        return _one_line(self._render(name, values))

    def paragraphs(self, name: str, /, **values: Any) -> list[str]:
        """A block's paragraphs, which blank lines part."""
        return [_one_line(part) for part in re.split(r"\n\s*\n", self._render(name, values)) if part.strip()]

    def listed(self, items: Iterable[object], joining: str = "and") -> str:
        return self("list", items=list(items), joining=self(joining))

    def _at(self, cell: tuple[int, int], form: str = "") -> str:
        return self("cell", row=cell[0], col=cell[1], form=form)

    def _number_at(self, number: int | str, cell: tuple[int, int], form: str = "") -> str:
        return self("number_at", number=number, cell=self._at(cell), form=form)

    def _cells(self, cells: Iterable[tuple[int, int]], joining: str = "and", form: str = "") -> str:
        return self.listed((self._at(cell, form) for cell in cells), joining)

    def _named(self, mark: str, form: str = "") -> str:
        return self("mark", mark=mark, form=form)

    def _render(self, name: str, values: dict[str, Any]) -> str:
        return self._sentences[name.replace("-", "_")].render(values | self._helpers)

    def _file(self, name: str) -> dict[str, _Sentence]:
        return _shipped(name) | _shipped(name, self._language) | self._own.get(name, {})
