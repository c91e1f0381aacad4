"""What users have stored must open whole in every later release. Never edit `stored/`: add to it."""

import hashlib
import shutil
from pathlib import Path

import pytest

import printer
from printer.catalogue.ledgers import read_ledger
from printer.catalogue.shelves import all_shelves, charts_on
from printer.documents.teaching.lessons import teaching_fingerprints
from printer.genres import GENRES
from printer.genres.verifying import fingerprints, verify


def test_version_1_files_open_whole(run, tmp_path):
    shutil.copytree(Path(__file__).parent / "stored", tmp_path, dirs_exist_ok=True)
    puzzles = [printer.verify(chart) for chart in printer.load(tmp_path / "v1-charts.txt")]
    (volume,) = read_ledger(tmp_path / "v1.ledger").volumes.values()
    assert volume.fingerprints == [mark for puzzle in puzzles[:2] for mark in fingerprints(puzzle)]
    records = run("book", "v1.toml", "--json").records
    records += run("reprint", "v1-set.json", "AF01", "--layout", "v1-layout.toml", "--json").records
    assert [tuple(record["answer"]) for record in records] == [puzzle.answer for puzzle in puzzles]


@pytest.mark.parametrize(("more", "digest"), [((), "70288ca52ed651e1"), (("--daily",), "15a5543a4749faca")])
def test_catalogue_ids_keep_their_charts(more, digest, run):
    text = " ".join(record["id"] + record["url"] for record in run("list", "--json", *more).records)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_no_lesson_gives_away_a_catalogue_puzzle():
    shown = set(teaching_fingerprints(GENRES))
    charts = (chart for shelf in all_shelves() for chart in charts_on(shelf))
    assert [chart.id for chart in charts if shown & set(fingerprints(verify(chart, always_sat=False)))] == []
