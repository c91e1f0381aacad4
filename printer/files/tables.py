"""Settings from TOML or JSON, read key by key so that a fault names its file, line and key."""

import datetime
import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, TypeVar

from printer.core.errors import InputError, quoted, raise_all, suggest
from printer.files.reading import File, Reader

T = TypeVar("T")

_KINDS = {
    str: 'text in quotes, such as "this"',
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list in [brackets]",
    dict: "a [table]",
    datetime.date: "a date, such as 2027-01-01",
}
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

    def where(self, key: str = "") -> str:
        pattern = re.compile(rf"""^[ \t]*\[*["']?{re.escape(key)}["']?[^\S\n]*[=:\]]""", re.MULTILINE)
        found = pattern.search(self._text, self._start) if key in self.values else None
        at = found.start() if found else self._start
        line = f":{self._text.count(chr(10), 0, at) + 1}" if at or found else ""
        label = ", ".join(filter(None, (self._name, key and f"key {quoted(key)}")))
        return f"{self.file}{line}: {label}" if label else self.file

    def error(self, key: str, cause: str, remedy: str = "") -> InputError:
        return InputError(cause, remedy, self.where(key))

    def only(self, keys: Collection[str]) -> None:
        raise_all([self.error(key, "no such key", suggest(key, keys)) for key in self.values if key not in keys])

    def need(self, key: str, kind: type[T]) -> T:
        if key not in self.values:
            raise self.error(key, "it is missing", f"Add {key}, as {_KINDS[kind]}")
        value = self.values[key]
        if kind is float and type(value) is int and abs(value) < 1e15:
            value = float(value)
        if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
            unquoted = (
                ", without quotes" if isinstance(value, str) and kind in (int, float, bool, datetime.date) else ""
            )
            remedy = f"Write {_KINDS[kind]}{unquoted}"
            raise self.error(key, f"{quoted(str(value))} is the wrong type", remedy)
        return value

    def get(self, key: str, kind: type[T], default: T) -> T:
        return self.need(key, kind) if key in self.values else default

    def choice(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        value = self.need(key, str) if default is None else self.get(key, str, default)
        value = unicodedata.normalize("NFKC", value).strip().lower()
        if value not in choices:
            raise self.error(key, f"{quoted(value)} is not known", suggest(value, choices))
        return value

    def within(self, key: str, kind: type[T], least: float, most: float, default: T | None = None) -> T:
        value: Any = self.need(key, kind) if default is None else self.get(key, kind, default)
        if key in self.values and not least <= value <= most:
            raise self.error(key, f"{value} is out of range", f"Use a number from {least:g} to {most:g}")
        return value  # type: ignore[no-any-return]

    def items(self, key: str, kind: type[T]) -> list[T]:
        values = self.get(key, list, [])
        if any(type(value) is not kind for value in values):
            raise self.error(key, "an item has the wrong type", f"Write each as {_KINDS[kind]}")
        return values

    def table(self, key: str) -> "Table":
        heading = rf"^[ \t]*(\[(\w+\.)*{re.escape(key)}\]|{re.escape(key)}[ \t]*=[ \t]*\{{)"
        found = re.compile(heading, re.MULTILINE).search(self._text, self._start)
        start = found.start() if found else self._start
        return Table(self.get(key, dict, {}), self.file, self._text, f"{self._name} [{key}]".strip(), start)

    def tables(self, key: str) -> list["Table"]:
        if isinstance(self.values.get(key), dict):
            raise self.error(key, "it must be a list of tables", f"Write [[{key}]], with double brackets")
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

    def check_version(self, newest: int) -> None:
        version = self.get("version", int, 1)
        if not 1 <= version <= newest:
            raise self.error(
                "version", f"version {version} is not one that this release reads", "Upgrade puzzle-printer"
            )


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
    text = reader.text(path, 2_000_000, "Give a TOML file: plain text, with key = value on each line")
    if endless := _ENDLESS_KEY.search(text):
        where = f"{path}:{text.count(chr(10), 0, endless.end()) + 1}"
        raise InputError("this key has far too many parts", "Write each line as key = value", where)
    try:
        values = _parse_toml(text)
        repr(values)  # Fails here, not in a later message, on a number too long to print.
        if not any(value != {} for key, value in values.items() if key != "version"):
            reader.note(f"{path}: this file sets nothing, so the usual values hold.")
        return Table(values, str(path), text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise InputError(
            f"this is not valid TOML: {error}",
            "Write each line as key = value, with text in straight quotes and / in paths",
            f"{path}:{line[1]}" if line else str(path),
        ) from None


def read_stored(path: File, reader: Reader, kind: str, newest: int, wanted: str = "Check the name") -> Table:
    """A JSON file that this program wrote, which names its own `format` and `version`."""
    remedy = "Restore it from a backup or from version control"
    text = reader.text(path, wanted=wanted)
    if text.strip() and not text.lstrip().startswith(("{", "<<<<<<<")):
        raise InputError(f"this is not a {kind} file", wanted, str(path))
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f"{path}:{getattr(error, 'lineno', 1)}"
        raise InputError(f"this {kind} is damaged ({getattr(error, 'msg', 'not JSON')})", remedy, where) from None
    if not isinstance(values, dict) or values.get("format") != f"puzzle-printer {kind}":
        raise InputError(f"this is not a {kind} file", wanted, str(path))
    table = Table(values, str(path))
    table.check_version(newest)
    return table


def stored(kind: str, version: int, **values: object) -> bytes:
    whole = {"format": f"puzzle-printer {kind}", "version": version, **values}
    return (json.dumps(whole, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")
