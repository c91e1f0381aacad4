"""Dealing puzzles to a class, and the set file that remembers who got which."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from printer.catalogue.generating import Kind, generate
from printer.catalogue.selecting import easier_first
from printer.catalogue.sources import load, verify_all
from printer.catalogue.storage import store_chart, stored_charts
from printer.catalogue.workers import Workers
from printer.core.chart import Chart
from printer.core.dice import Dice
from printer.core.errors import InputError, quoted, raise_all, suggest
from printer.genres.verifying import Puzzle, fingerprints
from printer.resources.tables import read_stored, stored

SET_VERSION = 1
_CODE_LETTERS = "ACDEFHJKMNPRTWXY"
"""None that a child could take for a digit or for another letter."""


class Handout(NamedTuple):
    code: str
    name: str
    puzzles: list[Puzzle]


@dataclass(frozen=True)
class SavedSet:
    title: str
    paper: str
    sheets: dict[str, tuple[str, list[Chart]]]
    """Each code's name and charts."""


def deal(
    kind: Kind, names: Sequence[str], each: int, seed: str, avoid: Iterable[str], workers: Workers
) -> list[Handout]:
    """Everyone gets one puzzle from each band of effort, so that the sheets come out level."""
    wanted = len(names) * each
    # Spares let the easiest and the hardest few be left out.
    spare = wanted // 8 if kind.size.area > 25 else 0
    puzzles = easier_first(generate(kind, wanted + 2 * spare, seed, workers, avoid))[spare : spare + wanted]
    hands: list[list[Puzzle]] = [[] for _ in names]
    for band in reversed(range(each)):
        lightest_first = sorted(hands, key=lambda hand: sum(puzzle.difficulty[-1] for puzzle in hand))
        for hand, puzzle in zip(lightest_first, reversed(puzzles[band * len(names) : (band + 1) * len(names)])):
            hand.insert(0, puzzle)
    dice = Dice(seed, *fingerprints(puzzles[0]))
    prefix = dice.pick(_CODE_LETTERS) + dice.pick(_CODE_LETTERS)
    return [
        Handout(f"{prefix}{n:02}", name, hand) for n, (name, hand) in enumerate(zip(names, dice.shuffled(hands)), 1)
    ]


def set_file(title: str, paper: str, seed: str, handouts: Sequence[Handout]) -> bytes:
    sheets = [
        {"code": code, "name": name, "charts": [store_chart(puzzle.chart) for puzzle in puzzles]}
        for code, name, puzzles in handouts
    ]
    return stored("class set", SET_VERSION, title=title, paper=paper, seed=seed, sheets=sheets)


def read_set(path: Path) -> SavedSet:
    table = read_stored(path, "class set", SET_VERSION)
    sheets = {
        sheet.need("code", str): (sheet.get("name", str, ""), stored_charts(sheet)) for sheet in table.tables("sheets")
    }
    if not sheets or not all(charts for _, charts in sheets.values()):
        raise InputError("this class set has an empty sheet, or none", "Restore it from a backup", str(path))
    return SavedSet(table.get("title", str, ""), table.get("paper", str, "a4"), sheets)


def _plain(text: str) -> str:
    """So that a name is found however its accents and capitals are typed."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))


def find_handouts(saved: SavedSet, wanted: Sequence[str], where: str, workers: Workers) -> list[Handout]:
    """Sheets by code, or by a pupil's name."""
    codes: list[str] = []
    errors = []
    for text in wanted:
        found = [
            code for code, (name, _) in saved.sheets.items() if _plain(text) in (_plain(code), _plain(name) or None)
        ]
        codes += found
        if not found:
            errors.append(
                InputError(f"no sheet has the code or name {quoted(text)}", suggest(text, saved.sheets), where)
            )
    raise_all(errors)
    return [
        Handout(code, saved.sheets[code][0], verify_all(saved.sheets[code][1], workers))
        for code in dict.fromkeys(codes)
    ]


def fingerprints_in(files: Iterable[Path], workers: Workers) -> list[str]:
    """Of every puzzle in these set files or chart files. A set file is text with links in it, like any other."""
    return [
        mark for puzzle in verify_all(load(files).found, workers, always_sat=False) for mark in fingerprints(puzzle)
    ]
