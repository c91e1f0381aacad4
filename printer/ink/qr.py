"""QR codes as shapes."""

import re

from printer.core.errors import fault
from printer.ink.display import Shape, rectangle

MODULE = 1.3
"""In points: about the smallest that a phone reads from a photocopy."""
_LONGEST = 2500


def qr_code(text: str, module: float = MODULE) -> tuple[Shape, float]:
    """The code and the length of its side, without the white border that it needs."""
    from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel

    if len(text.encode()) > _LONGEST:
        raise fault("too_long_for_qr", field="qr")
    codes = [QRCode(None, getattr(QRErrorCorrectLevel, level)) for level in "HQML"]
    for code in codes:
        code.addData(text)
    # Of those that are smallest, the one that survives most damage.
    (code := min(codes, key=lambda code: code.calculate_version())).make()
    matrix = code.modules
    runs = (
        rectangle(run.start() * module, row * module, len(run[0]) * module, module)
        for row, modules in enumerate(matrix)
        for run in re.finditer(b"\x01+", bytes(modules))
    )
    return Shape(segment for run in runs for segment in run.segments), len(matrix) * module
