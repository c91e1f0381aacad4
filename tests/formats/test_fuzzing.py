"""Any input gives a result or an InputError."""

import io
import random
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import openpyxl
import pytest
from PIL import Image

import printer
from printer.core.chart import Chart
from printer.core.errors import DoesNotFit, InputError
from printer.core.options import PrintOptions
from printer.files.reader import Reader
from printer.files.tables import stored
from printer.formats.detection import find_charts, find_marks
from printer.formats.links import write_link
from printer.formats.locks import Lock, LockedChapter, Spine, read_lock
from printer.formats.pzprv3 import write_pzprv3
from printer.formats.rosters import read_roster
from printer.formats.stored_charts import store_chart
from printer.formats.typed import write_typed
from printer.genres import GENRES
from printer.layout.themes import load_theme
from printer.publishing.ledgers import Claims, Ledger, read_ledger
from printer.publishing.manifests import read_manifest
from printer.supply.class_sets import read_set
from printer.supply.kinds import usual_kind
from printer.supply.patterns import read_pattern
from printer.supply.pupils import kinds_of, pupils_of
from tests.fuzz import CASES, capped, mutated

SOLVED = {
    Chart("shakashaka", ("1..", "#.."), id="a", title="One"): ("#QE", "#ZC"),
    Chart("rukkuea", ("1.?", "..0"), author="Zoë"): ("#..", "..."),
    Chart("putteria", ("o..", "x.."), (0, 1, 1, 0, 1, 1)): ("*..", "..*"),
}
JANKO = [
    f"begin\nauthor A\nrows 2\ncols 3\npuzzle {rest}\nend\n"
    for rest in (
        "shakashaka\nproblem\n1 - -\nx - -\nsolution\n- nw ne\n- sw se",
        "rukkuea\n[problem]\n1 - -\n- - 0\n[solution]\nx - -\n- - -",
        "putteria\nproblem\n2 - -\nx - -\nareas\n1 2 2\n1 2 2\nsolution\n2 - -\n- - 4",
    )
]
MANIFEST = """version = 1\ntitle = "T"\nvendor = "kdp"\ntrim = "6x9"\nseed = "s"\nyear = 2027
series = "s.ledger"\nspine = 0.25\nisbn = "1"\nper_page = 2\ntype_size = 18\nintroduction_file = "input"
[[chapter]]\ngenre = "rukkuea"\nsize = "7x7"\ngrade = "easy"\ncount = 2
[[chapter]]\nsources = ["shakashaka/3/2/b.h", "input"]
[[edition]]\nname = "large"\ntrim = "8.5x11"\nlarge_print = true
"""
THEME = """version = 1\nbase = "classic"\n[fonts]\ntext = "Andika"\n[type]\nbody = 11\n[page]\ncolumns = true
[ornaments]\ntitle = "wave"\n[styles]\ntitle = { size = 30, align = "left", bold = true }\nfacts = { size = "small" }
"""
ROOMY = "[lines]\ncell = 1\nframe = 3\n[cells]\nleast = 12\nanswer = 14\npicture = 30\n[sheets]\nfour_up_to = 7\n"
MARKDOWN = (
    "# One\n\nSome *words* and **more**, [a link](https://example.org/a).\\\nNext\n\n1. one\n   - two\n\n"
    "> Said\n\n---\n\n```\ncode\n```\n\n## Two\n\n![Alt](a.png)\n\n<https://example.org/b>\n"
)
SLOW = {"themed pages": 25, "Markdown pages": 80}
"""These make whole files, and get this many times fewer cases."""


def read_charts(path, reader):
    found = find_charts(reader.text(path), "f")
    assert found
    for chart in found:
        if isinstance(chart, Chart):
            try:
                GENRES[chart.genre].notation.validate(chart)
            except InputError as error:
                pytest.fail(f"a reader let a bad chart through: {error}")
            assert find_charts(write_link(chart), "f") == [chart]
        else:
            assert chart.where


def read_marks(path, reader):
    for chart in SOLVED:
        with suppress(InputError):
            assert [len(row) for row in find_marks(reader.text(path), "f", chart)] == [3, 3]


def read_group_options(path, reader):
    for kind in kinds_of(reader.text(path).split("\n"), usual_kind("shakashaka")).values():
        assert kind.checked()


def read_class(path, reader):
    groups = kinds_of(["a=5", "b=hard"], usual_kind("rukkuea"))
    assert {each.group for each in pupils_of(read_roster(path, reader), groups, may_be_blank=False)} <= {"a", "b"}


def read_picture(path, reader):
    pattern = read_pattern(path, reader)
    assert "".join(pattern.centred(pattern.size)).count("#") == reader.text(path).count("#")


def print_in_theme(path, reader):
    try:
        printer.pack("shakashaka", PrintOptions(theme=path, hints=True), size=5, count=1)
    except DoesNotFit as error:
        raise error.at(str(path)) from None


def print_part(path, reader):
    chapter = '[[chapter]]\nsources = ["shakashaka/3/2/b.h"]'
    (manifest := path.with_name("b.toml")).write_text(f'title = "T"\n[[front]]\nfile = "input"\n{chapter}')
    Image.new("L", (900, 600)).save(path.with_name("a.png"))
    printer.build_book(manifest, path.with_name("out"))


def spreadsheet():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["First name", "Last name"], ["Zoë", "Lee"]):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


SHEET = {"code": "AC01", "name": "Zoë", "charts": [store_chart(chart) for chart in SOLVED]}
KINDS = {
    "links": (read_charts, [write_link(chart) for chart in SOLVED]),
    "pzprv3": (read_charts, [write_pzprv3(*pair) for pair in SOLVED.items()]),
    "saved boards": (
        read_charts,
        ["https://puzz.link/p?" + quote(write_pzprv3(*pair).replace("\n", "/")) for pair in SOLVED.items()],
    ),
    "janko": (read_charts, JANKO),
    "charts": (read_charts, [write_typed(SOLVED.items())]),
    "marks": (read_marks, ["\n".join(answer) for answer in SOLVED.values()] + JANKO),
    "rosters": (read_roster, ["Year 5\nZoë\nBo", 'No;First;Last\n1;"Ann";Lee', "A,B\nC,D", spreadsheet()]),
    "themes": (lambda path, reader: load_theme(PrintOptions(theme=path), reader), [THEME]),
    "groups": (read_group_options, ["support=5x5 easy\ncore = 7, medium\n3=expert 10×10"]),
    "classes": (read_class, ["Name,Group,Large print,Sheet language\nAda,a,yes,\nBo,B,24 pt,German\n"]),
    "patterns": (read_picture, [".#.#.\n#####\n\n. # # # .\n"]),
    "themed pages": (print_in_theme, [THEME + ROOMY]),
    "Markdown pages": (print_part, [MARKDOWN]),
    "manifests": (read_manifest, [MANIFEST]),
    "locks": (
        read_lock,
        [Lock("v", "s", [LockedChapter("r", "T", list(SOLVED))], {"": 24}, {"": Spine(0.25, 24)}).to_bytes()],
    ),
    "ledgers": (read_ledger, [Ledger(Path(), {"v": Claims("T", "v.lock", ["ab", "cd"])}).to_bytes()]),
    "sets": (read_set, [stored("class set", 1, title="T", paper="a4", sheets=[SHEET])]),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow(but=1)
def test_mutations(tmp_path, kind):
    read, samples = KINDS[kind]
    samples = [sample if isinstance(sample, bytes) else sample.encode() for sample in samples]
    path, dice = tmp_path / "input", random.Random(kind)
    for sample in samples:
        path.write_bytes(sample)
        read(path, Reader())
    for _ in range(CASES // SLOW.get(kind, 1)):
        path.write_bytes(data := mutated(dice.choice(samples), dice))
        try:
            with capped():
                read(path, Reader())
        except InputError as error:
            assert error.where
        except Exception as error:
            error.add_note(f"input: {data!r}")
            raise


@pytest.mark.skipif(sys.platform != "linux", reason="the cap needs Linux")
def test_the_cap_stops_a_runaway():
    with pytest.raises(MemoryError), capped():
        bytearray(2 << 30)
    with pytest.raises(pytest.fail.Exception), capped(most_seconds=0.05):
        while True:
            pass
