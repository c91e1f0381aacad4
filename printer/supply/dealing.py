"""Dealing puzzles to a class, so that no two pupils share one and the sheets come out level."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count, product
from statistics import fmean
from typing import NamedTuple

from printer.core.dice import Dice
from printer.core.workers import Workers
from printer.genres.verifying import Puzzle, fingerprints
from printer.supply.class_sets import ClassSet, SavedSheet, plain_name
from printer.supply.generator import generate
from printer.supply.kinds import Kind
from printer.supply.ordering import easier_first
from printer.supply.sources import verify_all

_PREFIXES = ["".join(pair) for pair in product("ACDEFHJKMNPRTWXY", repeat=2)]
"""No letter that a child could take for a digit or for another letter."""
_CANDIDATES = 3
"""For each puzzle of a late pupil's sheet."""


class Handout(NamedTuple):
    code: str
    name: str
    puzzles: list[Puzzle]

    def saved(self) -> SavedSheet:
        return SavedSheet(self.code, self.name, [puzzle.chart for puzzle in self.puzzles])


def handouts_of(sheets: Sequence[SavedSheet], workers: Workers) -> list[Handout]:
    puzzles = iter(verify_all([chart for sheet in sheets for chart in sheet.charts], workers))
    return [Handout(code, name, [next(puzzles) for _ in charts]) for code, name, charts in sheets]


def _effort(puzzle: Puzzle) -> int:
    return puzzle.difficulty[-1]


def deal(
    kind: Kind,
    names: Sequence[str],
    each: int,
    seed: str,
    avoid: Collection[str],
    others: Iterable[ClassSet],
    workers: Workers,
) -> list[Handout]:
    """Everyone gets one puzzle from each band of effort. The codes differ from those of the `others`."""
    wanted = len(names) * each
    # Spares let the easiest and the hardest few be left out.
    spare = wanted // 8 if kind.size.area > 25 else 0
    fresh = generate(kind, wanted + 2 * spare, seed, workers, avoid)
    puzzles = sorted(fresh, key=_effort)[spare : spare + wanted]
    hands: list[list[Puzzle]] = [[] for _ in names]
    for band in reversed(range(each)):
        lightest_first = sorted(hands, key=lambda hand: sum(map(_effort, hand)))
        for hand, puzzle in zip(lightest_first, reversed(puzzles[band * len(names) : (band + 1) * len(names)])):
            hand.insert(0, puzzle)
    dice = Dice(seed, each, *fingerprints(fresh[0]), *sorted(avoid))
    # Counting on by the size of the class makes sure that one pupil more or fewer gives other letters.
    start = dice.below(len(_PREFIXES)) + 37 * len(names)
    hands = dice.shuffled(hands)
    charts = [[puzzle.chart for puzzle in hand] for hand in hands]
    taken = {other.prefix for other in others if [sheet.charts for sheet in other.sheets[: len(hands)]] != charts}
    choices = [_PREFIXES[(start + step) % len(_PREFIXES)] for step in range(len(_PREFIXES))]
    prefix = min(choices, key=taken.__contains__)
    return [Handout(f"{prefix}{n:02}", name, hand) for n, (name, hand) in enumerate(zip(names, hands), 1)]


def newcomers(saved: ClassSet, names: Sequence[str]) -> list[str]:
    """The names that have no sheet yet. A second pupil of one name is new too."""
    sheets = Counter(plain_name(sheet.name) for sheet in saved.sheets)
    new = []
    for name in names:
        sheets[plain_name(name)] -= 1
        new += [name] * (sheets[plain_name(name)] < 0)
    return new


def extend(
    saved: ClassSet, kind: Kind, names: Sequence[str], each: int, seed: str, avoid: Iterable[str], workers: Workers
) -> list[Handout]:
    """The set's own sheets, then one for each name, as near to the others in effort as can be."""
    handouts = handouts_of(saved.sheets, workers)
    puzzles = [puzzle for handout in handouts for puzzle in handout.puzzles]
    used = {*avoid, *(mark for puzzle in puzzles for mark in fingerprints(puzzle))}
    efforts = sorted(map(_effort, puzzles))
    bands = [fmean(efforts[n * len(efforts) // each :][: max(1, len(efforts) // each)]) for n in range(each)]
    codes = (f"{saved.prefix}{n:02}" for n in count(len(handouts) + 1))
    for name, code in zip(names, (code for code in codes if all(code != sheet.code for sheet in saved.sheets))):
        # Seeded by the code, so that a code means the same puzzles however many pupils join at once.
        candidates, hand = generate(kind, _CANDIDATES * each, f"{seed} {code}", workers, used), []
        for band in bands:
            hand.append(min(candidates, key=lambda puzzle: abs(_effort(puzzle) - band)))
            candidates.remove(hand[-1])
        used.update(mark for puzzle in hand for mark in fingerprints(puzzle))
        handouts.append(Handout(code, name, easier_first(hand)))
    return handouts
