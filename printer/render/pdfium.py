"""The way into PDFium, which allows one caller at a time in a process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2
from PIL import Image

_TURN = threading.RLock()


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    with _TURN, pypdfium2.PdfDocument(data) as document:
        yield document


def rendered(page: Any, scale: float, *, grey: bool = True) -> Image.Image:
    """The bitmap is closed here, or the collector would do it from some other thread."""
    bitmap = page.render(scale=scale, grayscale=grey)
    image: Image.Image = bitmap.to_pil().copy()
    bitmap.close()
    return image
