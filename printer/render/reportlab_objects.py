"""reportlab's document writes the file: objects, streams, cross-references and trailer.

Its canvas is passed by, since that can make no tag tree and cannot show glyphs by number.
"""

import hashlib
import zlib
from array import array
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from reportlab.pdfbase import pdfdoc

_COLOUR_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK/Decode[1 0 1 0 1 0 1 0]"}


def text_string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


class _Bodies(dict[int, Any]):
    """Objects by number. Each is let go as it is written."""

    __getitem__ = dict.pop


class _Numbering:
    def __getitem__(self, number: int) -> tuple[int, int]:
        return number, 0


class Objects(pdfdoc.PDFDocument):  # type: ignore[misc]
    """Objects are known by their references, such as `12 0 R`.

    A long book has a million, so reportlab's tables are swapped for ones that name an object by its number alone.
    """

    def __init__(self, version: tuple[int, int]) -> None:
        super().__init__(invariant=True, pdfVersion=version)
        self.idToObject, self.idToObjectNumberAndVersion = _Bodies(), _Numbering()

    def reserve(self) -> str:
        return self.add(b"null")

    def add(self, body: Any) -> str:
        number = len(self.idToObject) + 1
        self.idToObject[number] = body.encode("latin-1") if isinstance(body, str) else body
        return f"{number} 0 R"

    def put(self, reference: str, body: Any) -> None:
        self.idToObject[int(reference[: -len(" 0 R")])] = body.encode("latin-1") if isinstance(body, str) else body

    def stream(self, data: bytes, keys: Mapping[str, object] | None = None, *, compress: bool = True) -> str:
        return self.add(as_stream(data, keys, compress=compress))

    def image(self, data: bytes, pixels: tuple[int, int], mode: str, filter: str) -> str:
        keys = {"Type": "/XObject", "Subtype": "/Image", "Width": pixels[0], "Height": pixels[1], "Filter": filter}
        return self.stream(data, keys | {"BitsPerComponent": 8, "ColorSpace": _COLOUR_SPACES[mode]}, compress=False)

    def finish(self, catalogue: str, info: str) -> bytes:
        self.Catalog, self.info, self._file = self.add(catalogue), self.add(info), BytesIO()
        self.numberToId = {number: number for number in self.idToObject}
        self.idToOffset = array("Q", range(len(self.idToObject) + 1))
        self.format()
        return self._file.getvalue()

    def _start(self, file: Any) -> None:
        """Into one buffer, where reportlab would keep every piece and then join them."""
        self._file.writelines(file.strings)
        file.write = self._file.write

    def _end(self) -> None:
        """The file's id is a digest of its objects, so equal files get the same, and a changed one can be told."""
        with self._file.getbuffer() as written:
            self._ID = b"[<%s><%s>]" % ((hashlib.sha256(written).hexdigest()[:32].encode(),) * 2)

    __accum__ = property(None, _start, _end)
    """`format` sets this before the first object, and deletes it after the last."""


def as_stream(data: bytes, keys: Mapping[str, object] | None, *, compress: bool) -> Any:
    """It is compressed at once, so that a long book's pages are not all held as they were drawn."""
    dictionary = {**(keys or {}), **({"Filter": "/FlateDecode"} if compress else {})}
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(dictionary), zlib.compress(data, 3) if compress else data, [])
