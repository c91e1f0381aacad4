"""Run by the build, inside Pyodide: the usual first requests, to see which modules they import."""

import json
import lzma  # noqa: F401  # The engine is unpacked with it.
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

# No request here needs these, but any that composes does.
import pysat.solvers  # noqa: F401
import pysolvers  # noqa: F401

from printer.web.handler import handle

with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as written:
    written.writestr("as the deferred modules are read", "")
ZipFile(archive).testzip()
for job in (
    *(
        {"job": "pack", "genre": genre, "grade": "medium", "hints": True, "count": 3}
        for genre in ("shakashaka", "rukkuea", "putteria")
    ),
    {"job": "roster", "names": "Name,Group\nZoë,red"},
    {"job": "advise", "source": "rukkuea-4x4-easy-01", "marks": ["????"] * 4, "hint": True},
):
    assert "result" in json.loads(handle(json.dumps(job))), job
Path("/work/first.json").write_text(json.dumps([*sys.modules]))
