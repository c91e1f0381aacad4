"""The engine for a browser: Pyodide, and one archive of this package with what it imports."""

import json
import lzma
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from printer.wording.sentences import languages

WEB = Path(__file__).resolve().parent
PROJECT = WEB.parent
PYODIDE, MINISAT = WEB / "node_modules/pyodide", WEB / "node_modules/logic-solver"
COPYLEFT = ("bidi", "pyphen")
"""These go as their source, which the LGPL asks for, so that a visitor can read or replace them."""

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_MARKUPSAFE = "markupsafe==3.0.4"
_UNUSED = re.compile(
    r".*\.(dist-info|data)/|.*\.(pyi|pyx|pxd|c|h)$|.*-linux-gnu\.so$|uharfbuzz/_harfbuzz_test|uniseg/docs/"
    r"|reportlab/(fonts|graphics(?!/barcode/qrencoder)|platypus|pdfgen)/"
    r"|fontTools/(varLib|subset|merge|ufoLib|voltLib|mtiLib|designspaceLib|svgLib|t1Lib|diff)/"
)
_UNUSED_STANDARD = re.compile(r"(_pyrepl|pydoc_data|unittest|xmlrpc|wsgiref|sqlite3)/|(doctest|pdb|pydoc|imaplib)\.py")
_ON_NEED = "on-need"
_FIRST_FONTS = re.compile(r"AtkinsonHyperlegibleNext-(Regular|Bold)\.|NotoSans-Bold")
"""Those of the default theme. Every other is fetched when a page needs it."""


def _download(folder: Path) -> list[Path]:
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    pip = [sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--only-binary", ":all:", "-d", str(folder)]
    pip += ["--python-version", info["python"], "--platform"]
    wanted = ["-r", str(WEB / "engine-requirements.txt")]
    subprocess.run([*pip, f"pyemscripten_{info['abi_version']}_wasm32", *wanted], check=True)
    # It has no such wheel, but any other holds a pure Python fallback.
    subprocess.run([*pip, "manylinux2014_x86_64", _MARKUPSAFE], check=True)
    return sorted(folder.glob("*.whl"))


def is_bundled(name: str) -> bool:
    """Of a file in a wheel. Hyphenation patterns are kept only for the languages that ship."""
    if name.startswith("pyphen/dictionaries/"):
        return bool(re.search(rf"hyph_({'|'.join(languages())})[_.]", name))
    return not _UNUSED.match(name)


def _gather(wheels: list[Path], folder: Path) -> None:
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            archive.extractall(folder, [name for name in archive.namelist() if is_bundled(name)])
    unwanted = shutil.ignore_patterns("__pycache__", "cli", "page", "server.py", "cut.py")
    shutil.copytree(PROJECT / "printer", folder / "printer", ignore=unwanted)
    for data in ("layouts", "charts", "fonts"):
        shutil.copytree(PROJECT / data, folder / "printer/_data" / data, ignore=unwanted)
    (folder / "pysat").mkdir()
    shutil.copy(WEB / "minisat.py", folder / "pysat/solvers.py")
    shutil.copy(WEB / "deferred.py", folder)
    (folder / "pysolvers.py").write_text("error = KeyboardInterrupt\n")
    # reportlab imports this, but uses it only for bitmaps, which only books have.
    (folder / "PIL").mkdir()
    for module in ("__init__", "Image"):
        (folder / f"PIL/{module}.py").touch()


def _set_aside(folder: Path, engine: Path) -> dict[str, str]:
    """Empty the files that few pages need, and give each one's address, as seen from `engine`."""
    fonts = (file for file in folder.glob("printer/_data/fonts/*.ttf") if not _FIRST_FONTS.match(file.name))
    addresses = {file: f"../fonts/{file.name}" for file in fonts}
    addresses[folder / "deferred.zip"] = f"../{_ON_NEED}/modules.zip"
    for file in folder.glob("pyphen/dictionaries/*.dic"):
        addresses[file] = f"../{_ON_NEED}/{Path(shutil.copy(file, engine.parent / _ON_NEED)).name}"
    for file in addresses:
        file.write_bytes(b"")
    return {file.relative_to(folder).as_posix(): address for file, address in sorted(addresses.items())}


def _defer(code: Path, target: Path) -> None:
    """Move every module that the first requests did not import to an archive of its own."""
    first, names = {"deferred", *json.loads((code / "first.json").read_bytes())}, set()
    for root in (code / "engine", code / "standard"):
        for file in [file for file in root.rglob("*") if file.suffix in (".pyc", ".so")]:
            *packages, module = (place := file.relative_to(root)).parts
            name = ".".join([*packages, module.partition(".")[0]]).removesuffix(".__init__")
            if name not in first:
                # A package that has no module of its own goes too.
                names |= {name, *(".".join(packages[: end + 1]) for end in range(len(packages)))} - first
                (code / "deferred" / place).parent.mkdir(parents=True, exist_ok=True)
                file.rename(code / "deferred" / place)
    (code / "engine/deferred.json").write_text(json.dumps(sorted(names)), encoding="utf-8")
    target.parent.mkdir()
    _zip(code / "deferred", target)


def _zip(folder: Path, target: Path, method: int = ZIP_DEFLATED) -> None:
    with ZipFile(target, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.writestr(ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes(), method, 9)


def bundle_engine(work: Path, engine: Path) -> list[Path]:
    """Fill the folder `engine`, and give the wheels that went into it."""
    engine.mkdir(parents=True)
    wheels, code = _download(work / "wheels"), work / "code"
    _gather(wheels, code / "engine")
    with ZipFile(PYODIDE / "python_stdlib.zip") as archive:
        archive.extractall(code / "standard", (name for name in archive.namelist() if not _UNUSED_STANDARD.match(name)))
    for package in COPYLEFT:
        shutil.copytree(code / "engine" / package, engine.parent / "sources" / package)
    subprocess.run(["node", str(WEB / "compile.js"), str(code), *COPYLEFT], check=True)
    _defer(code, engine.parent / _ON_NEED / "modules.zip")
    (engine / "on-need.json").write_text(json.dumps(_set_aside(code / "engine", engine)), encoding="utf-8")
    # Packed whole, it is a third smaller than file by file.
    _zip(code / "engine", whole := work / "engine.zip", ZIP_STORED)
    (engine / "engine.zip.xz").write_bytes(lzma.compress(whole.read_bytes()))
    _zip(code / "standard", engine / "python_stdlib.zip")
    for file in (WEB / "worker.js", WEB / "minisat.js", *(PYODIDE / name for name in _RUNTIME)):
        shutil.copy(file, engine)
    compiled = (MINISAT / "minisat.js").read_text(encoding="utf-8")
    (engine / "minisat-compiled.js").write_text(f"{compiled}\nexport default C_MINISAT;\n", encoding="utf-8")
    return wheels
