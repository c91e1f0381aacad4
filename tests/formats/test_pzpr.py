"""The puzz.link engine as an outside judge. Needs Node, and PUZZLE_PRINTER_PZPR naming pzpr.js."""

import json
import os
import random
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from printer.core.grid import cells_holding, with_marks
from printer.formats.detection import find_charts
from printer.formats.links import write_link
from printer.formats.pzprv3 import write_pzprv3
from printer.genres import GENRES
from printer.genres.verdicts import verify
from printer.supply.catalogue import charts_on, shelves

PZPR = os.environ.get("PUZZLE_PRINTER_PZPR", "")
pytestmark = [
    pytest.mark.skipif(not (PZPR and shutil.which("node")), reason="needs Node and PUZZLE_PRINTER_PZPR"),
    pytest.mark.parametrize("genre", GENRES),
]

SCRIPT = """
const pzpr = require(process.argv[1]);
(async () => {
  for (const text of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
    const puzzle = await new Promise(done => new pzpr.Puzzle().open(text, done));
    const report = {url: puzzle.getURL(), file: puzzle.getFileData(), solved: puzzle.check(true).complete};
    console.log(JSON.stringify(report));
  }
})();
"""
MARKS = {"shakashaka": "QEZC", "rukkuea": "#", "putteria": "*"}
GIVENS = {"shakashaka": "#01234", "rukkuea": "?012345", "putteria": "x"}
WIDE = {
    "shakashaka": f"genre: shakashaka\n{'.' * 39}2\n#{'.' * 37}1.",
    "rukkuea": f"genre: rukkuea\n{'.' * 39}5\n0{'.' * 38}?",
    "putteria": "genre: putteria\n" + f"a=280{' a' * 39}\n" + f"{'a ' * 40}\n" * 6 + f"b=40{' b' * 38} b*",
}


def ask_pzpr(texts):
    command = ["node", "-e", SCRIPT, str(Path(PZPR).resolve())]
    run = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    reports = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(reports) == len(texts)
    return reports


def sample(genre):
    """Twenty charts, spread over the catalogue's sizes and grades."""
    charts = [chart for shelf in shelves(genre) for chart in charts_on(shelf)]
    return charts[:: len(charts) // 20][:20]


def spoilt(puzzle):
    """The answer less one mark. As the answer is unique, that must be wrong."""
    given = cells_holding(puzzle.chart.givens, "o")
    cell = next(c for c in cells_holding(puzzle.answer, MARKS[puzzle.chart.genre]) if c not in given)
    return with_marks(puzzle.answer, [(cell, ".")])


def scrambled(chart):
    """Other givens on the same grid, to reach the tokens that the catalogue lacks."""
    dice = random.Random(chart.id)
    density = dice.choice((0, 0.03, 0.3, 0.9))
    givens = (dice.choice(GIVENS[chart.genre]) if dice.random() < density else "." for _ in chart.size.cells)
    return with_a_rune(replace(chart, givens=chart.size.grid(givens)))


def with_a_rune(chart):
    if not chart.chambers:
        return chart
    return replace(chart, givens=with_marks(chart.givens, [(chart.size.cells[-1], "o")]))


def test_pzpr_accepts_our_answers_and_no_spoilt_ones(genre):
    puzzles = [verify(chart, always_sat=False) for chart in sample(genre)]
    right = [write_pzprv3(puzzle.chart, puzzle.answer) for puzzle in puzzles]
    wrong = [write_pzprv3(puzzle.chart, spoilt(puzzle)) for puzzle in puzzles]
    reports = ask_pzpr(right + wrong)
    assert [report["solved"] for report in reports] == [True] * len(right) + [False] * len(wrong)
    for ours, report in zip(right, reports):
        assert find_charts(report["file"], "pzpr")[0].marks == find_charts(ours, "ours")[0].marks


def test_pzpr_writes_our_links_back_unchanged(genre):
    charts = sample(genre)
    charts += [scrambled(chart) for chart in charts]
    charts += find_charts(WIDE[genre], "wide")
    links = [write_link(chart) for chart in charts]
    for chart, link, report in zip(charts, links, ask_pzpr(links)):
        assert report["url"].partition("?")[2] == link.partition("?")[2]
        assert find_charts(report["file"], "pzpr") == [chart]
