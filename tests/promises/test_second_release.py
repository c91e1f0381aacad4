"""What the second release offered and stored, as that release wrote it down. Never edit `release-2/`."""

import datetime
import json
import re
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import printer
from printer.web import site
from tests.paper import fonts_by_text, page_texts
from tests.promises import surface
from tests.promises.test_interface import still_accepts

RELEASE = Path(__file__).parent / "release-2"
RELEASED = json.loads((RELEASE / "interface.json").read_text("utf-8"))
PRINTED = json.loads((RELEASE / "printed.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(RELEASE, tmp_path, dirs_exist_ok=True)


def assert_as_printed(records, name):
    now = [{key: record[key] for key in then} for record, then in zip(records, PRINTED[name], strict=True)]
    assert now == PRINTED[name]


def test_every_command_takes_what_it_took():
    commands = surface.commands()
    for name, then in RELEASED["commands"].items():
        now = commands[name]
        assert len(now["arguments"]) >= len(then["arguments"]), name
        assert all(map(still_accepts, now["arguments"], then["arguments"])), name
        assert all(still_accepts(now["options"][flag], shape) for flag, shape in then["options"].items()), name
        added = now["arguments"][len(then["arguments"]) :]
        added += [shape for flag, shape in now["options"].items() if flag not in then["options"]]
        assert not any(shape["required"] for shape in added), name


def test_every_public_name_keeps_its_parameters_and_attributes():
    names = surface.api()
    for name, then in RELEASED["api"].items():
        now = names[name]
        positional = [parameter for parameter in then["parameters"] if parameter["kind"] != "KEYWORD_ONLY"]
        assert now["parameters"][: len(positional)] == positional, name
        assert all(parameter in now["parameters"] for parameter in then["parameters"]), name
        assert all(each["default"] for each in now["parameters"] if each not in then["parameters"]), name
        assert set(then["attributes"]) <= set(now["attributes"]), name


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.wide] * (name in surface.RUNS)) for name in RELEASED["runs"]]
)
def test_a_run_keeps_its_status_its_files_and_its_json_fields(name, run, tmp_path):
    for file, text in surface.FILES.items():
        (tmp_path / file).write_text(text)
    then = RELEASED["runs"][name]
    if then["arguments"][0] == "preflight":
        run(*surface.RUNS["book"])
    records = run(*then["arguments"], "--json", status=then["status"]).records
    assert set(then["fields"]) <= surface.json_fields(records)
    assert [file for file in then["files"] if not (tmp_path / file).is_file()] == []


def test_the_web_page_keeps_its_addresses():
    now = set(site.addresses([datetime.date(2027, 1, 31)]))
    then = {each.replace("/en", f"/{lang}", 1) for each in RELEASED["addresses"] for lang in RELEASED["languages"]}
    assert then <= now
    assert site.content("ready/en/a4/daily-2027-01-31.pdf").startswith(b"%PDF")


def test_a_program_written_for_the_second_release(tmp_path):
    options = printer.PrintOptions(theme=tmp_path / "theme.toml", lang="es", coordinates=True, font=None)
    made = printer.pack("rukkuea", options, size=[4, 5], count=2, avoid=[tmp_path / "dated.lock"])
    ((name, data),) = made.files.items()
    assert data.startswith(b"%PDF") and made.svg(1, name).startswith(b"<svg") and len(made.records) == 2
    assert made.save(tmp_path / "p.pdf").files == {tmp_path / "p.pdf": made.pages[name]}
    again = printer.reprint((tmp_path / "mixed-set.json").read_bytes(), ["DT01"], key=True)
    assert {record["name"] for record in again.records} == {"Zoë Müller"}
    assert [printer.verify(chart).rating for chart in printer.load((tmp_path / "charts.txt").read_bytes())] == [1, 1]
    font = Path(printer.__file__).parent.parent / "fonts/Fredoka-Regular.ttf"
    assert printer.PrintOptions(font=font).font == font
    printer.daily(datetime.date(2027, 1, 31), printer.PrintOptions(font=font)).save(tmp_path / "d.pdf")
    assert "Fredoka-Regular" in fonts_by_text(tmp_path / "d.pdf").values()


@pytest.mark.wide
def test_a_manifest_with_its_lock_ledger_theme_and_vendors_gives_the_same_book(run, tmp_path):
    # A better page may change the page count, for which a spine must be confirmed.
    pages = re.search(r"spine_pages = \d+", printer_error(tmp_path / "full.toml"))
    manifest = (tmp_path / "full.toml").read_text("utf-8")
    (tmp_path / "full.toml").write_text(manifest + (pages[0] if pages else ""), "utf-8")
    assert_as_printed(run("book", "full.toml", "--json").records, "full")
    text = " ".join(page_texts(tmp_path / "out/full/interior.pdf"))
    assert [words for words in ("Every key again", "Some emphasis", "own words", "Mirrored") if words not in text] == []
    for name, key in (("full.lock", "replaced"), ("full.lock", "chapters"), ("full.ledger", "volumes")):
        now, then = (json.loads((folder / name).read_bytes())[key] for folder in (tmp_path, RELEASE))
        assert now == then


def printer_error(manifest):
    try:
        printer.build_book(manifest, manifest.parent / "out")
    except printer.InputError as error:
        return str(error)
    return ""


def test_a_dated_lock_keeps_its_days(run):
    assert_as_printed(run("book", "dated.toml", "--json").records, "dated")


def test_a_mixed_set_keeps_its_groups_languages_and_look(run, tmp_path):
    done = run("reprint", "mixed-set.json", "DT01", "DT02", "DT03", "-o", "r.pdf", "--json")
    assert_as_printed(done.records, "mixed")
    texts = page_texts(tmp_path / "r.pdf")
    assert "Datum" in texts[0] and any("Ana Ruiz" in text and "Fecha" in text for text in texts)
    assert "Andika" in fonts_by_text(tmp_path / "r.pdf").values()
    assert PdfReader(tmp_path / "r.pdf").pages[0].mediabox.width == 612


@pytest.mark.parametrize("genre", ["shakashaka", "rukkuea", "putteria"])
def test_a_full_wording_folder_and_theme_still_serve_every_document(genre, run, tmp_path):
    """Every e in the copy's own words becomes é, so a page shows whose sentences it has."""
    for file in (tmp_path / "wording").iterdir():
        parts = re.split(r"(\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|\{\w+\})", file.read_text("utf-8"), flags=re.DOTALL)
        text = "".join(part if n % 2 else part.replace("e", "é") for n, part in enumerate(parts))
        file.write_text(text.replace("%}én{%", "%}en{%"), "utf-8")
    hard, own = f"{genre}-6x6-hard-01", ("--wording", "wording", "--theme", "theme.toml", "--layout", "layout.toml")
    for command, words in (
        (["pack", genre, "--count", "3", "--hints"], "Answér on pagé"),
        (["guide", genre], "How to solvé"),
        (["explain", hard], "stép by stép"),
        (["slides", genre], "lésson"),
        (["class-set", genre, "--pupils", "1", "--size", "5", "--hints", "--answers", "back"], "téachér’s kéy"),
    ):
        run(*command, *own, "-o", "p.pdf")
        assert words in " ".join(page_texts(tmp_path / "p.pdf"))
    (record,) = run("explain", hard, "--wording", "wording", "--json").records
    assert all("é" in step["sentence"] for step in record["steps"] if step["technique"] != "black-corner")
