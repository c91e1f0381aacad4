"""The one way into reportlab's private parts: its document, for objects that its canvas cannot make."""

import hashlib
import zlib

from reportlab.pdfbase import pdfdoc


class _Written(pdfdoc.PDFObject):  # type: ignore[misc]
    def __init__(self) -> None:
        self.body = b"null"

    def format(self, document: object) -> bytes:
        # It is asked for once, and letting go halves the memory that a long book needs.
        body, self.body = self.body, b""
        return body


def text_string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


class Objects:
    """Objects are known by their references, such as `12 0 R`."""

    def __init__(self, version: tuple[int, int]) -> None:
        self._document = pdfdoc.PDFDocument(compression=1, invariant=1, pdfVersion=version)
        self._reserved: dict[str, _Written] = {}
        self._digest = hashlib.sha256()

    def reserve(self) -> str:
        reference = self._reference(written := _Written())
        self._reserved[reference] = written
        return reference

    def put(self, reference: str, body: str | bytes) -> str:
        data = body.encode("latin-1") if isinstance(body, str) else body
        self._reserved.pop(reference).body = data
        self._digest.update(data)
        return reference

    def add(self, body: str | bytes) -> str:
        return self.put(self.reserve(), body)

    def stream(self, data: bytes, keys: str = "", *, compress: bool = True) -> str:
        if compress:
            data, keys = zlib.compress(data, 3), keys + "/Filter/FlateDecode"
        return self.add(b"<<%s/Length %d>>\nstream\n%s\nendstream" % (keys.encode(), len(data), data))

    def fingerprint(self) -> str:
        """Of the content so far, so that different files get different ids and equal files the same."""
        return self._digest.hexdigest()[:32]

    def finish(self, catalogue: str, info: str) -> bytes:
        document = self._document
        document.Catalog, document.info = _Written(), _Written()
        document.Catalog.body, document.info.body = catalogue.encode("latin-1"), info.encode("latin-1")
        self._digest.update(document.Catalog.body + document.info.body)
        document._ID = f"[<{self.fingerprint()}><{self.fingerprint()}>]".encode()
        return bytes(document.format())

    def _reference(self, thing: object) -> str:
        name = self._document.Reference(thing).name
        return f"{self._document.idToObjectNumberAndVersion[name][0]} 0 R"
