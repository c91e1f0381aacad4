"""The way into PDFium, which allows one caller at a time in a process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2

_TURN = threading.RLock()


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    """Close every bitmap inside the block too, or the collector will do it from some other thread."""
    with _TURN, pypdfium2.PdfDocument(data) as document:
        yield document
