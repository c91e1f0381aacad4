"""The shape of the project: import order, the wheel, and the ready-made downloads."""

import ast
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

import printer
from printer.genres import GENRES

ROOT = Path(__file__).parent.parent
LAYERS = [
    "core",
    "resources",
    "ink",
    "solving",
    "genres",
    "pages",
    "formats",
    "output",
    "catalogue",
    "documents",
    "operations",
    "api",
    "cli",
]
DOWNLOADS = {"a4": [], "letter": ["--paper", "letter"], "large-print": ["--large-print"]}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom | ast.Import):
            yield from (
                f"{node.module}.{name.name}" if isinstance(node, ast.ImportFrom) else name.name for name in node.names
            )


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if layer != "api"])
def test_a_folder_imports_only_from_those_below_it(layer):
    files = list((ROOT / "printer" / layer).rglob("*.py"))
    assert files
    for file in files:
        for _, folder, inner, *_ in (name.split(".") for name in imports(file) if name.startswith("printer.")):
            assert LAYERS.index(folder) <= LAYERS.index(layer), file
            assert (layer, folder) != ("pages", "genres"), file
            assert inner not in GENRES or file.parent.name in (inner, "genres"), file


def test_no_code_outside_the_genres_tests_for_one():
    for file in (ROOT / "printer").rglob("*.py"):
        assert "genres" in file.parts or not re.search(f"[\"']({'|'.join(GENRES)})[\"']", file.read_text("utf-8")), file


def test_every_public_name_loads():
    assert all(callable(getattr(printer, name)) for name in printer.__all__)


def test_the_wheel_prints_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = "import printer.cli as c, printer.files.shipped as f; print(f.FONTS); c.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "daily", "-o", "d.pdf"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith(str(tmp_path.resolve() / "site")), done.stderr
    assert len(PdfReader(tmp_path / "d.pdf").pages) == 2


@pytest.mark.parametrize("name", DOWNLOADS)
def test_the_downloads_are_up_to_date(name, run, tmp_path):
    """Pages and alt texts are compared, not bytes, since zlib builds compress differently."""
    shipped = Path("docs/downloads") / f"starter-{name}.pdf"
    run("starter", "--paper", "a4", *DOWNLOADS[name], "-o", "new.pdf")

    def contents(path):
        reader = PdfReader(path)
        alts = [kid.get_object().get("/Alt") for kid in reader.root_object["/StructTreeRoot"]["/K"]["/K"]]
        return [page.get_contents().get_data() for page in reader.pages], alts

    remedy = " ".join(["Run: puzzle-printer starter", *DOWNLOADS[name], "-o", shipped.as_posix()])
    assert bool(contents(ROOT / shipped) == contents(tmp_path / "new.pdf")), remedy
