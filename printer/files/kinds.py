"""What a file plainly holds, told from its first bytes, in words fit for an error."""

import re

MAKER = "made by puzzle-printer"
"""What our pictures say near their start."""
PDF, PNG, SVG = "a PDF", "a PNG picture", "an SVG picture"
TEXT = "text"
WORKBOOK = "a workbook or another zipped document"
OLD_OFFICE = "an old Office file, or one with a password"

_SIGNS = {
    PDF: rb"%PDF-",
    PNG: rb"\x89PNG",
    "a JPEG picture": rb"\xff\xd8\xff",
    WORKBOOK: rb"PK\x03\x04",
    OLD_OFFICE: rb"\xd0\xcf\x11\xe0",
}
_STORED = re.compile(rb'"format"\s*:\s*"puzzle-printer ([a-z ]{1,20})"')


def stored_kind(name: str) -> str:
    return f"a {name} file"


def is_binary(kind: str) -> bool:
    return kind in _SIGNS


def kind_of(data: bytes) -> str:
    if stored := data[:20].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{") and _STORED.search(data, 0, 1000):
        return stored_kind(stored[1].decode())
    if re.match(rb"(?s:<\?xml.{0,900}?)?<svg", data[:1000]):
        return SVG
    return next((kind for kind, sign in _SIGNS.items() if re.match(sign, data[:1000])), TEXT)
