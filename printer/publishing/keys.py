"""Reading the kinds of value that several of a manifest's tables hold."""

import os
from pathlib import Path
from typing import NamedTuple

from printer.core.messages import Message
from printer.files.tables import Table


class EditionKeys(NamedTuple):
    """An edition's table, laid over the book's."""

    own: Table
    book: Table

    def holder(self, key: str) -> Table:
        return self.book if key in self.book.values and key not in self.own.values else self.own

    def where(self, key: str) -> str:
        return self.holder(key).where(key)


def relative(name: str, manifest: Path) -> Path:
    """Either slash parts folders, so that a manifest moves between systems."""
    return manifest.parent / name.replace("\\", "/").replace("\0", "")


def existing(table: Table, key: str, name: str, manifest: Path) -> Path:
    path = relative(name, manifest)
    if not (name and os.path.exists(path)):  # noqa: PTH110  # Path.exists() raises on a name that is too long.
        # Between double quotes, TOML reads the \n of art\new.jpg as a line break.
        remedy = Message("path_from_manifest" if name.isprintable() else "forward_slashes")
        raise table.error(key, "no_such_file", name=name, remedy=remedy)
    return path


def file_at(table: Table, key: str, manifest: Path) -> Path | None:
    return existing(table, key, name, manifest) if (name := table.get(key, str, "")) else None


def text_or_number(table: Table, key: str) -> str:
    return str(table.values[key]) if type(table.values.get(key)) is int else table.get(key, str, "")
