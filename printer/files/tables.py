"""Settings from TOML or JSON, read key by key so that a fault names its file, line and key."""

import datetime
import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any, TypeVar

from printer.core.arguments import File
from printer.core.errors import InputError, fault, placed_at, raise_all, suggest
from printer.core.messages import Location, Message, quoted
from printer.core.options import Layer, Option
from printer.files.kinds import STORED
from printer.files.reader import Reader

T = TypeVar("T")

_KINDS = {str: "as_text", int: "as_whole", float: "as_number", bool: "as_switch", list: "as_list", dict: "as_table"}
_KINDS |= {datetime.date: "as_date"}
_KEY_PART = r"""(?:[\w-]{1,999}+|"(?:[^"\\\n]|\\.){0,999}+"|'[^'\n]{0,999}+')[ \t\xa0]*+\.[ \t\xa0]*+"""
_ENDLESS_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\xa0\[]*+(?:{_KEY_PART}){{100}}")
"""tomllib takes memory by the square of a dotted key's length."""


class Table:
    def __init__(self, values: dict[str, Any], file: str, text: str = "", name: str = "", start: int = 0) -> None:
        self.values = values
        self.file = file
        self._text = text
        self._name = name
        self._start = start

    def overlaid(self, values: dict[str, Any]) -> "Table":
        """With other values at the same places."""
        return Table(self.values | values, self.file, self._text, self._name, self._start)

    def where(self, key: str = "") -> str:
        pattern = re.compile(rf"""^[ \t]*\[*["']?{re.escape(key)}["']?[^\S\n]*[=:\]]""", re.MULTILINE)
        found = pattern.search(self._text, self._start) if key in self.values else None
        at = found.start() if found else self._start
        line = self._text.count("\n", 0, at) + 1 if at or found else 0
        label = ", ".join(filter(None, (self._name, key and f"key {quoted(key)}")))
        return Location(self.file, line if label else 0, label)

    def error(self, key: str, id: str, /, **values: Any) -> InputError:
        return fault(id, self.where(key), field=key, **values)

    def only(self, keys: Collection[str]) -> None:
        raise_all([self.error(key, "unknown_key", remedy=suggest(key, keys)) for key in self.values if key not in keys])

    def need(self, key: str, kind: type[T]) -> T:
        if key not in self.values:
            raise self.error(key, "key_missing", key=key, kind=Message(_KINDS[kind]))
        value = self.values[key]
        if kind is float and type(value) is int and abs(value) < 1e15:
            value = float(value)
        if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
            is_quoted = isinstance(value, str) and kind in (int, float, bool, datetime.date)
            raise self.error(
                key, "wrong_quotes" if is_quoted else "wrong_type", value=value, kind=Message(_KINDS[kind])
            )
        return value

    def get(self, key: str, kind: type[T], default: T) -> T:
        return self.need(key, kind) if key in self.values else default

    def choice(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        value = self.need(key, str) if default is None else self.get(key, str, default)
        value = unicodedata.normalize("NFKC", value).strip().lower()
        if value not in choices:
            raise self.error(key, "unknown_choice", word=value, remedy=suggest(value, choices))
        return value

    def within(self, key: str, kind: type[T], least: float, most: float, default: T | None = None) -> T:
        value: Any = self.need(key, kind) if default is None else self.get(key, kind, default)
        if key in self.values and not least <= value <= most:
            raise self.error(key, "out_of_range", value=value, least=least, most=most)
        return value  # type: ignore[no-any-return]

    def items(self, key: str, kind: type[T]) -> list[T]:
        values = self.get(key, list, [])
        if any(type(value) is not kind for value in values):
            raise self.error(key, "wrong_item_type", kind=Message(_KINDS[kind]))
        return values

    def table(self, key: str) -> "Table":
        heading = rf"^[ \t]*(\[(\w+\.)*{re.escape(key)}\]|{re.escape(key)}[ \t]*=[ \t]*\{{)"
        found = re.compile(heading, re.MULTILINE).search(self._text, self._start)
        start = found.start() if found else self._start
        return Table(self.get(key, dict, {}), self.file, self._text, f"{self._name} [{key}]".strip(), start)

    def tables(self, key: str) -> list["Table"]:
        if isinstance(self.values.get(key), dict):
            raise self.error(key, "single_brackets", key=key)
        starts = [found.start() for found in re.finditer(rf"(?m)^[ \t]*\[\[\s*{re.escape(key)}\s*\]\]", self._text)]
        return [
            Table(
                values,
                self.file,
                self._text if starts else "",
                f"{key} {n + 1}",
                starts[n] if n < len(starts) else 0,
            )
            for n, values in enumerate(self.items(key, dict))
        ]

    def options(self, wanted: Iterable[Option], file: Callable[["Table", str, str], Path] | None = None) -> Layer:
        """Those of the page options that it gives. `file` finds a key's file; without it, paths are passed over."""
        given = Layer()
        for option in (option for option in wanted if option.name in self.values):
            name, value = option.name, self.values[option.name]
            if option.kind is Path:
                names = self.items(name, str) if option.many and isinstance(value, list) else [self.need(name, str)]
                is_ours = option.shipped and re.fullmatch(r"[\w -]+", value)
                found = names if is_ours else [file(self, name, each) for each in names if each and file]
                if found or option.default is None:
                    given[name] = found if option.many else next(iter(found), None)
            elif option.kind is int and value == 0:
                given[name] = None
            else:
                with placed_at(self.where(name)):
                    value = self.need(name, option.kind)
                    given[name] = option.read(value) if option.kind is str else option.checked(value)
        return given

    def check_version(self, newest: int) -> None:
        version = self.get("version", int, 1)
        if not 1 <= version <= newest:
            raise self.error("version", "newer_version", version=version)


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Text copied from a web page brings its code fence and no-break spaces along.
        return tomllib.loads(re.sub(r"(?m)^```\w*$", "", text).replace("\xa0", " "))


def shipped_toml(path: Path) -> Table:
    text = path.read_text(encoding="utf-8")
    return Table(tomllib.loads(text), str(path), text)


def read_toml(path: File, reader: Reader) -> Table:
    text = reader.text(path, 2_000_000, "give_toml")
    if endless := _ENDLESS_KEY.search(text):
        where = Location(path, text.count("\n", 0, endless.end()) + 1)
        raise fault("endless_key", where)
    try:
        values = _parse_toml(text)
        repr(values)  # Fails here, not in a later message, on a number too long to print.
        if not any(value != {} for key, value in values.items() if key != "version"):
            reader.note(Message("sets_nothing", str(path)))
        return Table(values, str(path), text)
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, tomllib gives the line only in its words.
        line = re.search(r"at line (\d+)", str(error))
        raise fault("invalid_toml", Location(path, int(line[1]) if line else 0), reason=error) from None


def read_stored(path: File, reader: Reader, kind: str, newest: int, wanted: str = "check_the_name") -> Table:
    """A JSON file that this program wrote, which names its own `format` and `version`."""
    text = reader.text(path, wanted=wanted)
    other = fault("other_stored_file", str(path), kind=Message(STORED[kind]), remedy=Message(wanted))
    if text.strip() and not text.lstrip().startswith(("{", "<<<<<<<")):
        raise other
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        where, reason = Location(path, getattr(error, "lineno", 1)), getattr(error, "msg", "not JSON")
        raise fault("stored_file_damaged", where, kind=Message(STORED[kind]), reason=reason) from None
    if not isinstance(values, dict) or values.get("format") != f"puzzle-printer {kind}":
        raise other
    table = Table(values, str(path))
    table.check_version(newest)
    return table


def stored(kind: str, version: int, **values: object) -> bytes:
    whole = {"format": f"puzzle-printer {kind}", "version": version, **values}
    return (json.dumps(whole, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")
