"""The manual's commands run, its links lead somewhere, and its references leave nothing out."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import printer
from printer.cli import command
from printer.genres import GENRES
from printer.publishing import manifests as manifest
from printer.publishing.covers import COVER_KEYS
from printer.publishing.orders import CHAPTER_KEYS, PIN_KEYS
from printer.solving import lookahead

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
BOOKISH = ("publishers", "preflight")
FENCE = re.compile(
    r"^(?:<!-- file: (?P<file>\S+) -->\n)?```(?P<language>\w*)\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL
)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return FENCE.sub("", read(page))


def runs(fence):
    """The arguments of each command that the fence tells a reader to run."""
    lines = fence["body"].splitlines() if fence["language"] == "sh" else []
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("puzzle-printer ")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def missing(names, text):
    """The names that start no `code span` of the text."""
    return sorted(set(names) - set(re.findall(r"`([\w-]+)[^`]*`", text)))


# Books take most of a minute.
@pytest.mark.parametrize(
    "page", [pytest.param(page, marks=[pytest.mark.wide] * (page.stem in BOOKISH), id=page.name) for page in PAGES]
)
@pytest.mark.slow
def test_examples_run(page, run, tmp_path):
    shutil.copytree(DOCS, tmp_path / "docs", ignore=shutil.ignore_patterns("*.lock"))
    for fence in FENCE.finditer(read(page)):
        if fence["file"]:
            file = tmp_path / fence["file"]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(fence["body"], encoding="utf-8")
        if fence["language"] == "python":
            environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
            subprocess.run([sys.executable, "-c", fence["body"]], cwd=tmp_path, env=environment, check=True)
        for arguments in runs(fence):
            run(*arguments)


def test_each_example_book_is_built_once():
    built = [
        argument
        for page in PAGES
        for fence in FENCE.finditer(read(page))
        for arguments in runs(fence)
        if arguments[0] == "book"
        for argument in arguments
        if argument.startswith("docs/books/")
    ]
    assert sorted(built) == sorted(f"docs/books/{file.name}" for file in DOCS.glob("books/*.toml"))


@each_page
def test_relative_links_resolve(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_command_has_a_row():
    first_cells = re.findall(r"^\|([^|]*)", prose(DOCS / "commands.md"), re.MULTILINE)
    assert not missing(command.commands, "".join(first_cells))


def test_the_options_described_are_those_that_exist():
    options = {
        name
        for each in (command, *command.commands.values())
        for parameter in each.params
        for name in (*parameter.opts, *parameter.secondary_opts)
        if name.startswith("--")
    }
    described = set(re.findall(r"--[a-z][a-z-]*", prose(DOCS / "commands.md")))
    assert described <= options | {"--help", "--no-"}
    assert {name.replace("--no-", "--") for name in options} <= {name.replace("--no-", "--") for name in described}


def test_every_manifest_key_is_described():
    assert not missing(
        [*manifest._BOOK_KEYS, *CHAPTER_KEYS, *PIN_KEYS, *COVER_KEYS, "name"], prose(DOCS / "manifest.md")
    )


@pytest.mark.parametrize("genre", GENRES)
def test_every_technique_is_described_under_its_genre(genre):
    sections = prose(DOCS / "techniques.md").split("\n## ")
    own = "".join(section for section in sections if section.lower().startswith((genre, "looking ahead")))
    assert set(re.findall(r"^\| `([\w-]+)`", own, re.MULTILINE)) == set(GENRES[genre].techniques)


@pytest.mark.parametrize("bound", ["HARD_DEPTH", "EXPERT_DEPTH"])
def test_the_look_ahead_bounds_are_current(bound):
    assert f"`{bound}` = {getattr(lookahead, bound)} " in prose(DOCS / "techniques.md")


def test_every_public_name_is_described():
    assert not missing(printer.__all__, prose(DOCS / "api.md"))
