"""A program's mistakes in calling an operation get a `TypeError` that says what to pass instead."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from printer.core.chart import Chart
from printer.core.grid import Size


class Upload(NamedTuple):
    """A file's content, with the name to call it by in messages."""

    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name


File = str | Path | Upload
Sizes = str | int | Size | Iterable[str | int | Size] | None


def misuse(name: str, value: object, remedy: str) -> TypeError:
    return TypeError(f"{name} cannot be {type(value).__name__} {repr(value)[:40]}: {remedy}")


def whole(name: str, value: Any) -> int:
    if isinstance(value, str) or not hasattr(value, "__float__") or not float(value).is_integer():
        raise misuse(name, value, f"pass a whole number, such as {name}=2")
    return int(value)


def text(name: str, value: object, example: str) -> str:
    if not isinstance(value, str):
        raise misuse(name, value, f"pass text, such as {example!r}")
    return value


def a_size(value: object) -> Size:
    if not isinstance(value, str | int | Size):
        raise misuse("size", value, "pass rows by columns as text, such as '6x8', or one number")
    return Size.parse(str(value))


def a_grade(value: object) -> str:
    return text("grade", value, "easy").lower()


def some_sizes(value: Any) -> list[Size]:
    """One size or several; text may list them with commas. Empty for None."""
    given = [] if value is None else several("size", value, int, Size) if isinstance(value, Iterable) else [value]
    parts = (part for each in given for part in (each.split(",") if isinstance(each, str) else [each]))
    return list(dict.fromkeys(map(a_size, parts)))


def a_chart(value: object) -> Chart:
    if not isinstance(value, Chart):
        raise misuse("chart", value, "pass one Chart: an item of load()'s list, or a puzzle's .chart")
    text("a chart's genre", value.genre, "a genre's name")
    if not isinstance(value.givens, tuple | list) or not all(isinstance(row, str) for row in value.givens):
        raise misuse("a chart's givens", value.givens, "pass a tuple with a string for each row")
    return value


def a_path(name: str, value: Any) -> Any:
    if not isinstance(value, str | PathLike):
        raise misuse(name, value, "pass a path, as text or a Path")
    return value


def a_file(name: str, value: Any) -> File:
    """Bytes are a file's content; text is its path."""
    if isinstance(value, bytes):
        return Upload(f"the {name}", value)
    if not isinstance(value, Upload | str | PathLike):
        raise misuse(name, value, "pass a path, as text or a Path, or the file's content as bytes")
    return value  # type: ignore[return-value]


def several(name: str, value: Any, *single: type) -> list[Any]:
    """One item or many."""
    if isinstance(value, (str, bytes, PathLike, Upload, *single)):
        return [value]
    if not isinstance(value, Iterable):
        raise misuse(name, value, "pass a list")
    return list(value)
