"""Dealing puzzles to a class, so that no two pupils share one and the sheets come out level."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, cycle, product
from statistics import fmean
from typing import NamedTuple

from printer.core.dice import Dice
from printer.core.workers import Workers
from printer.genres.verifying import Puzzle, all_fingerprints, differing
from printer.supply.class_sets import ClassSet, Needs, SavedSheet
from printer.supply.generator import generate
from printer.supply.kinds import Kind
from printer.supply.names import exact_name
from printer.supply.ordering import easier_first
from printer.supply.sources import verify_all

_PREFIXES = ["".join(pair) for pair in product("ACDEFHJKMNPRTWXY", repeat=2)]
"""No letter that a child could take for a digit or for another letter."""
_CANDIDATES = 3
"""How many puzzles of about the right effort are weighed for each that is dealt."""
_LEAST_DIFFERENCE = 0.35


class Handout(NamedTuple):
    code: str
    name: str
    puzzles: list[Puzzle]
    needs: Needs = Needs()

    def saved(self) -> SavedSheet:
        return SavedSheet(self.code, self.name, [puzzle.chart for puzzle in self.puzzles], self.needs)


class Seat(NamedTuple):
    """A pupil who is to get a sheet."""

    name: str
    needs: Needs


class Share(NamedTuple):
    """What each pupil of a group gets."""

    kind: Kind
    each: int


def handouts_of(sheets: Sequence[SavedSheet], workers: Workers) -> list[Handout]:
    puzzles = iter(verify_all([chart for sheet in sheets for chart in sheet.charts], workers))
    return [Handout(code, name, [next(puzzles) for _ in charts], needs) for code, name, charts, needs in sheets]


def _effort(puzzle: Puzzle) -> int:
    return puzzle.difficulty[-1]


def _marks_of(hands: Iterable[Sequence[Puzzle]]) -> set[str]:
    return set(all_fingerprints(puzzle for hand in hands for puzzle in hand))


def _alike(one: Puzzle, other: Puzzle) -> bool:
    """Small grids often differ in just a corner, which a pupil would notice."""
    return len(differing(one.answer, other.answer)) < _LEAST_DIFFERENCE * one.chart.size.area


def _hands(share: Share, pupils: int, seed: str, avoid: Collection[str], workers: Workers) -> list[list[Puzzle]]:
    """Everyone gets one puzzle from each band of effort."""
    wanted = pupils * share.each
    # Spares let the easiest and the hardest few be left out.
    spare = wanted // 8 if share.kind.size.area > 25 else 0
    puzzles = sorted(generate(share.kind, wanted + 2 * spare, seed, workers, avoid), key=_effort)[
        spare : spare + wanted
    ]
    hands: list[list[Puzzle]] = [[] for _ in range(pupils)]
    for band in reversed(range(share.each)):
        lightest_first = sorted(hands, key=lambda hand: sum(map(_effort, hand)))
        left = puzzles[band * pupils : (band + 1) * pupils][::-1]
        for hand in lightest_first:
            hand.insert(0, min(left[:_CANDIDATES], key=lambda puzzle: any(_alike(puzzle, other) for other in hand)))
            left.remove(hand[0])
    return Dice(seed, "hands").shuffled(hands)


def deal(
    seats: Sequence[Seat],
    shares: Mapping[str, Share],
    shared: bool,
    seed: str,
    avoid: Collection[str],
    others: Iterable[ClassSet],
    workers: Workers,
) -> list[Handout]:
    """In the order of the seats. The codes differ from those of the `others`."""
    used, piles = set(avoid), dict[str, Iterator[list[Puzzle]]]()
    for group, pupils in Counter(seat.needs.group for seat in seats).items():
        hands = _hands(shares[group], 1 if shared else pupils, f"{seed} {group}".strip(), used, workers)
        used |= _marks_of(hands)
        piles[group] = cycle(hands)
    hands = [next(piles[seat.needs.group]) for seat in seats]
    # Counting on by the size of the class makes sure that one pupil more or fewer gives other letters.
    dice = Dice(seed, *(f"{kind} {each}" for kind, each in shares.values()), shared, *sorted(avoid))
    start = dice.below(len(_PREFIXES)) + 37 * len(seats)
    charts = [[puzzle.chart for puzzle in hand] for hand in hands]
    taken = {other.prefix for other in others if [sheet.charts for sheet in other.sheets[: len(hands)]] != charts}
    choices = [_PREFIXES[(start + step) % len(_PREFIXES)] for step in range(len(_PREFIXES))]
    prefix = min(choices, key=taken.__contains__)
    return [
        Handout(f"{prefix}{n:02}", seat.name, hand, seat.needs) for n, (seat, hand) in enumerate(zip(seats, hands), 1)
    ]


def newcomers(saved: ClassSet, seats: Sequence[Seat]) -> list[Seat]:
    """Those who have no sheet yet. A second pupil of one name is new too."""
    sheets = Counter(exact_name(sheet.name) for sheet in saved.sheets)
    new = []
    for seat in seats:
        sheets[exact_name(seat.name)] -= 1
        new += [seat] * (sheets[exact_name(seat.name)] < 0)
    return new


def extend(
    saved: ClassSet,
    handouts: Sequence[Handout],
    seats: Sequence[Seat],
    shares: Mapping[str, Share],
    seed: str,
    avoid: Iterable[str],
    workers: Workers,
) -> list[Handout]:
    """The set's own handouts, then one for each seat, as near to the others of its group in effort as can be."""
    everyone, used = list(handouts), {*avoid, *_marks_of(each.puzzles for each in handouts)}
    codes = (f"{saved.prefix}{n:02}" for n in count(len(handouts) + 1))
    for seat, code in zip(seats, (code for code in codes if all(code != sheet.code for sheet in saved.sheets))):
        peers = [
            each.puzzles for each in (everyone if saved.shared else handouts) if each.needs.group == seat.needs.group
        ]
        # Seeded by the code, so that a code means the same puzzles however many pupils join at once.
        hand = (
            peers[0]
            if saved.shared and peers
            else _like(peers, shares[seat.needs.group], f"{seed} {code}", used, workers)
        )
        used |= _marks_of([hand])
        everyone.append(Handout(code, seat.name, hand, seat.needs))
    return everyone


def _like(
    peers: Sequence[Sequence[Puzzle]], share: Share, seed: str, used: Collection[str], workers: Workers
) -> list[Puzzle]:
    candidates, hand, each = generate(share.kind, _CANDIDATES * share.each, seed, workers, used), [], share.each
    efforts = sorted(_effort(puzzle) for puzzles in peers or [candidates] for puzzle in puzzles)
    for band in (fmean(efforts[n * len(efforts) // each :][: max(1, len(efforts) // each)]) for n in range(each)):
        hand.append(min(candidates, key=lambda puzzle: abs(_effort(puzzle) - band)))
        candidates.remove(hand[-1])
    return easier_first(hand)
