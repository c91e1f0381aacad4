"""Reading the kinds of value that several of a manifest's tables hold."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from printer.core.errors import InputError, placed_at, quoted, raise_all
from printer.files.tables import Table

T = TypeVar("T")


class Layers(NamedTuple):
    """An edition's table, laid over the book's."""

    own: Table
    book: Table

    def holder(self, key: str) -> Table:
        return self.book if key in self.book.values and key not in self.own.values else self.own

    def where(self, key: str) -> str:
        return self.holder(key).where(key)


def each(tables: list[Table], read: Callable[[Table], T]) -> list[T]:
    """Read all the tables, so that one run reports the faults of each."""
    values, errors = [], []
    for table in tables:
        try:
            values.append(read(table))
        except InputError as error:
            errors.append(error)
    raise_all(errors)
    return values


def relative(name: str, manifest: Path) -> Path:
    """Either slash parts folders, so that a manifest moves between systems."""
    return manifest.parent / name.replace("\\", "/").replace("\0", "")


def existing(table: Table, key: str, name: str, manifest: Path) -> Path:
    path = relative(name, manifest)
    if not (name and os.path.exists(path)):  # noqa: PTH110  # Path.exists() raises on a name that is too long.
        # Between double quotes, TOML reads the \n of art\new.jpg as a line break.
        remedy = "Give a path from the manifest's own folder" if name.isprintable() else "Write / between folders"
        raise table.error(key, f"there is no file or folder {quoted(name)}", remedy)
    return path


def file_at(table: Table, key: str, manifest: Path) -> Path | None:
    return existing(table, key, name, manifest) if (name := table.get(key, str, "")) else None


def text_or_number(table: Table, key: str) -> str:
    return str(table.values[key]) if type(table.values.get(key)) is int else table.get(key, str, "")


def per_page_in(table: Table) -> int:
    """0 where it is left to the size of the grids."""
    if (per_page := table.get("per_page", int, 0)) not in (0, 1, 2, 4):
        raise table.error("per_page", f"{per_page} puzzles cannot share a page", "Use 1, 2 or 4")
    return per_page


def parsed(table: Table, key: str, parse: Callable[[], T]) -> T:
    with placed_at(table.where(key)):
        return parse()
