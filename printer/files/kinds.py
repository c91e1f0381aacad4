"""What a file plainly holds, told from its first bytes. Each kind is the id of its words."""

import re

MAKER = "made by puzzle-printer"
"""What our pictures say near their start."""
PDF, PNG, SVG, TEXT = "a_pdf", "a_png", "an_svg", "some_text"
WORKBOOK, OLD_OFFICE = "a_workbook", "an_old_office_file"
STORED = {"class set": "a_set_file", "lock": "a_lock", "ledger": "a_ledger", "build": "a_build_record"}
"""By the format that each names."""

BINARY = {
    PDF: rb"%PDF-",
    PNG: rb"\x89PNG",
    "a_jpeg": rb"\xff\xd8\xff",
    WORKBOOK: rb"PK\x03\x04",
    OLD_OFFICE: rb"\xd0\xcf\x11\xe0",
}
_STORED = re.compile(rb'"format"\s*:\s*"puzzle-printer ([a-z ]{1,20})"')


def kind_of(data: bytes) -> str:
    if stored := data[:20].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{") and _STORED.search(data, 0, 1000):
        return STORED.get(stored[1].decode(), TEXT)
    if re.match(rb"(?s:<\?xml.{0,900}?)?<svg", data[:1000]):
        return SVG
    return next((kind for kind, sign in BINARY.items() if re.match(sign, data[:1000])), TEXT)
