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
from tests.paper import structure

ROOT = Path(__file__).parent.parent
LAYERS = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/architecture.md").read_text("utf-8").split("\n## ")[2], re.M)[::-1]
"""As the manual lists them, lowest first."""
DOWNLOADS = {"a4": [], "letter": ["--paper", "letter"], "large-print": ["--large-print"]}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom | ast.Import):
            yield from (
                f"{node.module}.{name.name}" if isinstance(node, ast.ImportFrom) else name.name for name in node.names
            )


def modules_used_by(layer):
    """Each file of a folder, with each module of ours that it imports, as its parts."""
    for file in (ROOT / "printer" / layer).rglob("*.py"):
        yield from ((file, name.split(".")[1:]) for name in imports(file) if name.startswith("printer."))


def test_the_manual_lists_every_folder():
    assert sorted(LAYERS) == sorted(file.parent.name for file in ROOT.glob("printer/*/__init__.py"))


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_imports_only_from_those_below_it(layer):
    for file, (folder, inner, *_) in modules_used_by(layer):
        assert LAYERS.index(folder) <= LAYERS.index(layer), file
        assert inner not in GENRES or file.parent.name in (inner, "genres"), file


def folders_used_by(layer):
    return {folder for _, (folder, *_) in modules_used_by(layer)}


def test_documents_know_no_points_or_fonts():
    assert not folders_used_by("documents") & {"typesetting", "ink", "layout", "render"}
    for file in (ROOT / "printer/documents").glob("*.py"):
        numbers = [
            node.value for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Constant)
        ]
        assert not [number for number in numbers if isinstance(number, float)], file
        assert not re.search(r"large_print\b|type_size", file.read_text("utf-8")), file


def test_layout_knows_no_genre():
    assert "genres" not in folders_used_by("layout")


def test_the_command_sets_no_page_itself():
    assert not folders_used_by("cli") & {"documents", "layout", "render", "solving", "supply", "publishing"}


def test_each_command_that_does_work_has_one_module():
    from printer.cli import command

    modules = {file.stem.replace("_", "-") for file in ROOT.glob("printer/operations/[a-z]*.py")}
    assert modules == command.commands.keys() - {"serve", "completion"}


def test_one_module_touches_reportlabs_insides():
    users = [
        file.name
        for file in (ROOT / "printer").rglob("*.py")
        if any(name.startswith("reportlab") and ".barcode." not in name for name in imports(file))
    ]
    assert users == ["reportlab_objects.py"]


def test_no_code_outside_the_genres_tests_for_one():
    for file in (ROOT / "printer").rglob("*.py"):
        assert "genres" in file.parts or not re.search(f"[\"']({'|'.join(GENRES)})[\"']", file.read_text("utf-8")), file


def test_every_public_name_loads():
    assert all(callable(getattr(printer, name)) for name in printer.__all__)


def test_every_font_ships_with_its_licence():
    families = {file.name.split("-")[0] for file in ROOT.glob("fonts/*.ttf")}
    assert all("SIL OPEN FONT LICENSE" in (ROOT / f"fonts/{name}-OFL.txt").read_text("utf-8") for name in families)


@pytest.mark.slow
def test_the_wheel_prints_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 16_000_000
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    script = "import printer.cli as c, printer.core.shipped as f; print(f.FONTS); c.main()"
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
@pytest.mark.slow(but=1)
def test_the_downloads_are_up_to_date(name, run, tmp_path):
    """Pages and alt texts are compared, not bytes, since zlib builds compress differently."""
    shipped = Path("docs/downloads") / f"starter-{name}.pdf"
    run("starter", "--hints", "--paper", "a4", *DOWNLOADS[name], "-o", "new.pdf")

    def contents(path):
        reader = PdfReader(path)
        alts = [(part.role, part.keys.get("/Alt")) for part in structure(path).walk()]
        return [page.get_contents().get_data() for page in reader.pages], alts

    remedy = " ".join(["Run: puzzle-printer starter --hints", *DOWNLOADS[name], "-o", shipped.as_posix()])
    assert bool(contents(ROOT / shipped) == contents(tmp_path / "new.pdf")), remedy
