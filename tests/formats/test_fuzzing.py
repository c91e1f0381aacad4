"""Any input gives a result or an InputError. PUZZLE_PRINTER_FUZZ=N tries N cases of each kind."""

import io
import os
import random
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import openpyxl
import pytest

from printer.core.chart import Chart
from printer.core.errors import InputError
from printer.core.options import PrintOptions
from printer.files.reading import Reader
from printer.files.tables import stored
from printer.formats.finding import find_charts, find_marks
from printer.formats.links import write_link
from printer.formats.pzprv3 import write_pzprv3
from printer.formats.rosters import read_roster
from printer.formats.stored_charts import store_chart
from printer.formats.typed import write_typed
from printer.genres import GENRES
from printer.layout.themes import load_theme
from printer.publishing.ledgers import Ledger, Volume, read_ledger
from printer.publishing.locks import Lock, LockedChapter, Spine, read_lock
from printer.publishing.manifests import read_manifest
from printer.supply.class_sets import read_set

CASES = int(os.environ.get("PUZZLE_PRINTER_FUZZ", "250"))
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
ODD_TEXT = [
    *"\n\t\0\"'#%&*+,-./:;=?[\\]{|}059az²٣İß…\xa0\u2028",
    *("```", "%2F", "&#x0;", "v:", "answer:", "size: 2", "genre:", "begin", "end", "pzprv3", "Name"),
]
ODD_VALUES = [
    *("0", "-1", "65", "1e999", "nan", "9" * 5000, "0x" + "f" * 5000, "true", "null", "2027-01-31"),
    *("[]", "{}", "[1]", "[{}]", '""', '" "', '"."', '"\\u0000"', '"\\ud800"', '"²"', f'"{"a" * 300}/b"'),
]


def mutated(data, dice):
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(data) + 1)
        end = start + dice.choice((0, 1, 1, 2, 8))
        lines = data.splitlines(keepends=True) or [b""]
        values = list(re.finditer(rb'"[^"\n]*"(?!:)|[0-9]+|true', data))
        match dice.randrange(8):
            case 0:
                data = data[:start] + data[end:] if dice.random() < 0.8 else data[:start]
            case 1:
                data = data[:start] + dice.randbytes(1) + data[end:]
            case 2 | 3:
                data = data[:start] + dice.choice(ODD_TEXT).encode() + data[end:]
            case 4:
                at = dice.randrange(len(lines))
                lines[at : at + dice.randrange(2)] = dice.choices(lines, k=dice.randrange(3))
                data = b"".join(lines)
            case _ if values:
                value = dice.choice(values)
                data = data[: value.start()] + dice.choice(ODD_VALUES).encode() + data[value.end() :]
    return data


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
    "manifests": (read_manifest, [MANIFEST]),
    "locks": (
        read_lock,
        [Lock("v", "s", [LockedChapter("r", "T", list(SOLVED))], {"": 24}, {"": Spine(0.25, 24)}).to_bytes()],
    ),
    "ledgers": (read_ledger, [Ledger(Path(), {"v": Volume("T", "v.lock", ["ab", "cd"])}).to_bytes()]),
    "sets": (read_set, [stored("class set", 1, title="T", paper="a4", sheets=[SHEET])]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_mutations(tmp_path, kind):
    read, samples = KINDS[kind]
    samples = [sample if isinstance(sample, bytes) else sample.encode() for sample in samples]
    path, dice = tmp_path / "input", random.Random(kind)
    for sample in samples:
        path.write_bytes(sample)
        read(path, Reader())
    for _ in range(CASES):
        path.write_bytes(data := mutated(dice.choice(samples), dice))
        try:
            read(path, Reader())
        except InputError as error:
            assert error.where
        except Exception as error:
            error.add_note(f"input: {data!r}")
            raise
