"""A program's mistakes in calling an operation get a `TypeError` that says what to pass instead."""

from collections.abc import Iterable
from dataclasses import fields
from os import PathLike
from typing import Any

from printer.core.chart import Chart
from printer.core.grid import Size
from printer.core.options import PrintOptions, fonts_in
from printer.files.reading import File, Reader, Upload, check_encoding
from printer.genres import genre_named
from printer.genres.verifying import Puzzle
from printer.supply.kinds import Kind, designed
from printer.supply.patterns import read_pattern

Source = File | bytes | Chart | Puzzle

_PATHS = ("layout", "wording", "theme")
_OPTION_TYPES: dict[str, type | Any] = {
    "type_size": int | float | None,
    "per_page": int | float | None,
    "coordinates": bool | None,
}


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


def a_genre(value: object) -> str:
    return genre_named(text("genre", value, "a genre's name")).name


def a_size(value: object) -> Size:
    if not isinstance(value, str | int | Size):
        raise misuse("size", value, "pass rows by columns as text, such as '6x8', or one number")
    return Size.parse(str(value))


def a_grade(value: object) -> str:
    return text("grade", value, "easy").lower()


def a_kind(usual: Kind, size: Any, grade: Any, symmetry: Any, pattern: Any, stars: Any, reader: Reader) -> Kind:
    """What was asked for, over the usual kind. A design is kept whole or replaced whole."""
    size, grade = None if size is None else a_size(size), usual.grade if grade is None else a_grade(grade)
    if (symmetry, pattern, stars) == (None, None, True):
        kept = usual.design if size in (None, usual.size) else usual.design._replace(pattern=())
        return Kind(usual.genre, size or usual.size, grade, kept)
    if not isinstance(stars, bool):
        raise misuse("stars", stars, "pass True or False")
    picture = None if pattern is None else read_pattern(a_file("pattern", pattern), reader)
    symmetry = "none" if symmetry is None else text("symmetry", symmetry, "half-turn").lower()
    size, design = designed(size, usual.size, symmetry, picture, stars)
    return Kind(usual.genre, size, grade, design)


def some_sizes(value: Any) -> list[Size]:
    """One size or several; text may list them with commas. Empty for None."""
    given = (
        several("size", () if value is None else value, int, Size)
        if isinstance(value, Iterable | int | None)
        else [value]
    )
    parts = (part for each in given for part in (each.split(",") if isinstance(each, str) else [each]))
    return list(dict.fromkeys(map(a_size, parts)))


def a_paper(value: str) -> str:
    from printer.layout.papers import paper_named

    paper_named(value)
    return value.strip().lower()


def an_encoding(value: object) -> str:
    return check_encoding(text("encoding", value, "cp1250"))


def a_chart(value: object) -> Chart:
    if not isinstance(value, Chart):
        raise misuse("chart", value, "pass one Chart: an item of load()'s list, or a puzzle's .chart")
    text("a chart's genre", value.genre, "a genre's name")
    if not isinstance(value.givens, tuple | list) or not all(isinstance(row, str) for row in value.givens):
        raise misuse("a chart's givens", value.givens, "pass a tuple with a string for each row")
    return value


def a_puzzle(value: object) -> Puzzle:
    if not isinstance(value, Puzzle):
        raise misuse("a puzzle", value, "only proved puzzles will do, so pass each chart through verify() first")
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


def some_options(value: object) -> PrintOptions:
    if value is None:
        return PrintOptions()
    if not isinstance(value, PrintOptions):
        raise misuse("options", value, "pass PrintOptions(...), with the choices as keywords")
    for font in fonts_in(value):
        if not isinstance(font, str | PathLike | Upload):
            raise misuse("font", font, "pass a path or a list of paths, or leave it out")
    for field in (field for field in fields(value) if field.name != "font"):
        given, default = getattr(value, field.name), field.default
        kind = str | PathLike | Upload | None if field.name in _PATHS else _OPTION_TYPES.get(field.name, str | None)
        if isinstance(default, bool) and isinstance(given, str) and given.lower() in ("no", "false", "off"):
            raise misuse(field.name, given, "pass True or False")
        if not isinstance(default, bool) and (not isinstance(given, kind) or (given is None and default is not None)):
            wanted = "a path" if field.name in _PATHS else "a number" if field.name in _OPTION_TYPES else "text"
            wanted = "True or False" if kind == bool | None else wanted
            raise misuse(field.name, given, f"pass {wanted}, or leave it out")
    return value
