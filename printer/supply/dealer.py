"""Dealing puzzles to a class, so that no two pupils share one and the sheets come out level."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, cycle, product
from statistics import fmean
from typing import NamedTuple

from printer.core.chart import Chart
from printer.core.dice import Dice
from printer.core.workers import Workers
from printer.genres.verdicts import Puzzle, all_fingerprints
from printer.supply.class_sets import ClassSet, Sheet
from printer.supply.generator import generate
from printer.supply.kinds import Kind
from printer.supply.order import easier_first
from printer.supply.pupils import Pupil
from printer.supply.sources import verify_all
from printer.supply.twins import ALIKE, Company, likeness

_PREFIXES = ["".join(pair) for pair in product("ACDEFHJKMNPRTWXY", repeat=2)]
"""No letter that a child could take for a digit or for another letter."""
_MOST_SPARES = 12
_CANDIDATES = 3
"""How many puzzles of about the right effort are weighed for each that is dealt."""
_SOMEWHAT_ALIKE, _FEW_PUPILS = 0.55, 4


class Share(NamedTuple):
    """What each pupil of a group gets."""

    kind: Kind
    each: int


def proved(sheets: Sequence[Sheet[Chart]], workers: Workers) -> list[Sheet[Puzzle]]:
    puzzles = iter(verify_all([chart for sheet in sheets for chart in sheet.puzzles], workers))
    return [Sheet(code, pupil, [next(puzzles) for _ in charts]) for code, pupil, charts in sheets]


def _effort(puzzle: Puzzle) -> int:
    return puzzle.difficulty[-1]


def _marks_of(hands: Iterable[Sequence[Puzzle]]) -> set[str]:
    return set(all_fingerprints(puzzle for hand in hands for puzzle in hand))


def _nearest(puzzle: Puzzle, hand: Sequence[Puzzle]) -> float:
    return max((likeness(puzzle, other) for other in hand), default=0)


def _part_twins(hands: Sequence[list[Puzzle]]) -> None:
    """Whoever was just dealt a twin changes it with the pupil whose new puzzle is nearest in effort, and suits."""
    for hand in (hand for hand in hands if _nearest(hand[0], hand[1:]) >= ALIKE):
        for other in sorted(hands, key=lambda other: abs(_effort(other[0]) - _effort(hand[0]))):
            if max(_nearest(other[0], hand[1:]), _nearest(hand[0], other[1:])) < ALIKE:
                hand[0], other[0] = other[0], hand[0]
                break


def _hands(share: Share, pupils: int, seed: str, avoid: Collection[str], workers: Workers) -> list[list[Puzzle]]:
    """Everyone gets one puzzle from each band of effort."""
    wanted = pupils * share.each
    # Spares let the easiest and the hardest few be left out.
    spare = min(wanted // 8, _MOST_SPARES) if share.kind.size.area > 25 else 0
    # A small size has too few unlike puzzles for a whole class, so larger groups are dealt apart instead.
    company = Company() if pupils <= _FEW_PUPILS else None
    made = generate(share.kind, wanted + 2 * spare, seed, workers, avoid, company=company)
    puzzles = sorted(made, key=_effort)[spare : spare + wanted]
    hands: list[list[Puzzle]] = [[] for _ in range(pupils)]
    for band in reversed(range(share.each)):
        lightest_first = sorted(hands, key=lambda hand: sum(map(_effort, hand)))
        left = puzzles[band * pupils : (band + 1) * pupils][::-1]
        for hand in lightest_first:
            hand.insert(0, min(left[:_CANDIDATES], key=lambda puzzle: _nearest(puzzle, hand) >= _SOMEWHAT_ALIKE))
            left.remove(hand[0])
        _part_twins(hands)
    return Dice(seed, "hands").shuffled(hands)


def deal(
    pupils: Sequence[Pupil],
    shares: Mapping[str, Share],
    shared: bool,
    seed: str,
    avoid: Collection[str],
    others: Iterable[ClassSet],
    earlier: Sequence[str],
    workers: Workers,
) -> list[Sheet[Puzzle]]:
    """In the order of the pupils. Their letters are not those of the `others`, nor of the sets just `earlier`."""
    used, piles = set(avoid), dict[str, Iterator[list[Puzzle]]]()
    for group, members in Counter(pupil.group for pupil in pupils).items():
        hands = _hands(shares[group], 1 if shared else members, f"{seed} {group}".strip(), used, workers)
        used |= _marks_of(hands)
        piles[group] = cycle(hands)
    hands = [next(piles[pupil.group]) for pupil in pupils]
    # Counting on by the size of the class makes sure that one pupil more or fewer gives other letters.
    dice = Dice(seed, *(f"{kind} {each}" for kind, each in shares.values()), shared, *sorted(avoid))
    start = dice.below(len(_PREFIXES)) + 37 * len(pupils)
    charts = [[puzzle.chart for puzzle in hand] for hand in hands]
    taken = {other.prefix for other in others if [sheet.puzzles for sheet in other.sheets[: len(hands)]] != charts}
    choices = [_PREFIXES[(start + step) % len(_PREFIXES)] for step in range(len(_PREFIXES))]
    ages = {letters: age for age, letters in enumerate(earlier, 1)}
    prefix = min(choices, key=lambda letters: (letters in taken, ages.get(letters, 0)))
    return [Sheet(f"{prefix}{n:02}", pupil, hand) for n, (pupil, hand) in enumerate(zip(pupils, hands), 1)]


def extend(
    saved: ClassSet,
    sheets: Sequence[Sheet[Puzzle]],
    pupils: Sequence[Pupil],
    shares: Mapping[str, Share],
    seed: str,
    avoid: Iterable[str],
    workers: Workers,
) -> list[Sheet[Puzzle]]:
    """The set's own sheets, then one for each pupil, as near to the others of its group in effort as can be."""
    everyone, used = list(sheets), {*avoid, *_marks_of(each.puzzles for each in sheets)}
    codes = (f"{saved.prefix}{n:02}" for n in count(len(sheets) + 1))
    for pupil, code in zip(pupils, (code for code in codes if all(code != sheet.code for sheet in saved.sheets))):
        peers = [each.puzzles for each in (everyone if saved.shared else sheets) if each.pupil.group == pupil.group]
        # Seeded by the code, so that a code means the same puzzles however many pupils join at once.
        hand = (
            peers[0] if saved.shared and peers else _like(peers, shares[pupil.group], f"{seed} {code}", used, workers)
        )
        used |= _marks_of([hand])
        everyone.append(Sheet(code, pupil, hand))
    return everyone


def _like(
    peers: Sequence[Sequence[Puzzle]], share: Share, seed: str, used: Collection[str], workers: Workers
) -> list[Puzzle]:
    hand, each = list[Puzzle](), share.each
    candidates = generate(share.kind, _CANDIDATES * each, seed, workers, used)
    efforts = sorted(_effort(puzzle) for puzzles in peers or [candidates] for puzzle in puzzles)
    for band in (fmean(efforts[n * len(efforts) // each :][: max(1, len(efforts) // each)]) for n in range(each)):
        hand.append(min(candidates, key=lambda puzzle: (_nearest(puzzle, hand) >= ALIKE, abs(_effort(puzzle) - band))))
        candidates.remove(hand[-1])
    return easier_first(hand)
