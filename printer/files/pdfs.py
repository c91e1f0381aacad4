"""Opening somebody else's PDF."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any

from pypdf import PdfReader
from pypdf.errors import DependencyError

from printer.core.errors import InputError, fault

_HIDDEN, _PRINTS = 2, 4
"""Flags of an annotation."""


def open_pdf(data: bytes) -> PdfReader:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    return PdfReader(io.BytesIO(data))


def entry(holder: Any, key: str, usual: Any = MappingProxyType({})) -> Any:
    return holder[key] if holder is not None and key in holder else usual  # get() would not follow a reference.


@contextmanager
def reading_pdf(name: str = "") -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # A damaged file can make a reader raise anything.
        raise fault("pdf_unreadable", name, reason=str(error)[:80]) from None


def trimmed_pages(data: bytes, most: int) -> list[tuple[float, float, str, bool]]:
    """Each page's width and height as it is shown and cut, its text, and whether it is annotated."""
    with reading_pdf():
        try:
            reader = open_pdf(data)
        except DependencyError:  # pypdf needs another package even to look at strong encryption.
            raise fault("pdf_encrypted") from None
        if reader.is_encrypted:
            raise fault("pdf_encrypted")
        if len(reader.pages) > most:
            raise fault("pdf_too_long", most=most)
        return [_described(page) for page in reader.pages]


def _described(page: Any) -> tuple[float, float, str, bool]:
    width, height = abs(float(page.trimbox.width)), abs(float(page.trimbox.height))
    text = " ".join(page.extract_text().split())
    notes = (each.get_object() for each in entry(page, "/Annots", []))
    annotated = any(
        entry(each, "/Subtype") != "/Link" and entry(each, "/F", 0) & (_HIDDEN | _PRINTS) == _PRINTS for each in notes
    )
    return (height, width, text, annotated) if page.rotation % 180 else (width, height, text, annotated)
