"""The choices that every printed document shares, and what printing reports back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LARGE_TYPE = 18
LARGEST_TYPE = 48

Record = dict[str, Any]
"""One line of `--json`."""


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """Each field does what the command's option of the same name does."""

    paper: str = "a4"
    large_print: bool = False
    type_size: float | None = None
    per_page: int | None = None
    answers: str = "back"
    title: str = ""
    rules: bool = True
    hints: bool = False
    booklet: bool = False
    ink_saver: bool = False
    qr: bool = False
    layout: str | Path | None = None
    wording: str | Path | None = None
    font: str | Path | Sequence[str | Path] | None = None
    """One file, or several in the order to try them."""
    theme: str | Path = "default"
    lang: str = "en"
    encoding: str | None = None
    coordinates: bool | None = None
    """None means only with hints."""
    grades: bool = True
    duplex: bool = False
    qr_site: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.font, list):
            object.__setattr__(self, "font", tuple(self.font))  # Options are keys of caches.


def fonts_in(options: PrintOptions) -> tuple[Any, ...]:
    """A named tuple is one uploaded file."""
    return options.font if type(options.font) is tuple else (options.font,) if options.font else ()


@dataclass(frozen=True)
class Printout:
    files: dict[Path, int]
    """Each file written, with its number of pages; 0 if it is not a PDF."""
    records: list[Record]
    notes: list[str] = field(default_factory=list)
