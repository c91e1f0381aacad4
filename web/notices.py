"""The licences of all that the static folder holds, as one text."""

import json
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from bundling import COPYLEFT, MINISAT, PROJECT, PYODIDE, WEB, is_bundled

_LICENCE = re.compile(r"(?i)\.dist-info/.*(licen[cs]e|copying|notice|authors)")


_PREFACE = f"""This page is puzzle-printer, run by Pyodide. Each part's own licence follows, from its package.

Pyodide has Python and several C libraries compiled into it. Of those, SQLite and XZ are in the public domain, and
bzip2 asks for no notice beside compiled code. MiniSat is the build in the npm package logic-solver.

{" and ".join(COPYLEFT)} are used under the GNU Lesser General Public License. They are unchanged, but that only some
of pyphen's dictionaries are here. Their source is in sources/ beside this file, and engine/engine.zip holds them as
source too, so another version can be put in their place.
"""


def _from_source(wheel: Path) -> Iterator[tuple[str, bytes]]:
    """Licence texts that a wheel only refers to, from the source release of the same version."""
    name, version = wheel.name.split("-")[:2]
    pip = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--no-binary", name, "-d", str(wheel.parent)]
    subprocess.run([*pip, f"{name}=={version}"], check=True)
    with tarfile.open(wheel.with_name(f"{name}-{version}.tar.gz")) as archive:
        for member in archive:
            if "/COPYING." in member.name and (file := archive.extractfile(member)):
                yield f"{name} {version}: {Path(member.name).name}", file.read()


def _texts(wheels: list[Path]) -> Iterator[tuple[str, bytes]]:
    yield "About these licences", _PREFACE.encode()
    yield "logic-solver", (MINISAT / "LICENSE").read_bytes()
    yield "puzzle-printer", (PROJECT / "LICENSE").read_bytes()
    for file in sorted(PROJECT.glob("fonts/*-OFL.txt")):
        yield f"Font: {file.name.removesuffix('-OFL.txt')}", file.read_bytes()
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    for file in sorted(WEB.glob("licences/*.txt")):
        yield file.stem.replace("Pyodide", f"Pyodide {version}"), file.read_bytes()
    for wheel in wheels:
        package = " ".join(wheel.name.split("-")[:2])
        with ZipFile(wheel) as archive:
            own = [name for name in archive.namelist() if _LICENCE.search(name) and not name.endswith("/")]
            if not own:
                raise SystemExit(f"{wheel.name} has no licence file, so it cannot be bundled.")
            # Each set of hyphenation patterns has terms of its own.
            patterns = [name for name in archive.namelist() if "/README_hyph" in name and is_bundled(name)]
            yield from ((f"{package}: {Path(name).name}", archive.read(name)) for name in own + patterns)
        if wheel.name.startswith("pyphen-"):
            yield from _from_source(wheel)


def licences(wheels: list[Path]) -> str:
    parts = (f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.decode(errors='replace')}" for title, text in _texts(wheels))
    # The mark tells a browser that this is UTF-8, where the host does not.
    return "\ufeff" + "\n\n".join(parts)
