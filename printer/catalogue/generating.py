"""The generation loop: numbered attempts, each with its own dice, taken in order and never repeated."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

from printer.catalogue.workers import Workers
from printer.core.chart import GRADES, HARD
from printer.core.dice import Dice
from printer.core.errors import InputError, quoted
from printer.core.grid import Size
from printer.core.symmetry import answer_fingerprint
from printer.genres import GENRES
from printer.genres.verifying import Puzzle, fingerprints, judge
from printer.solving.composing import Brief

LARGEST_COMPOSED = 14
MOST_GENERATED = 100_000
COMPOSED_GRADES = GRADES[: HARD + 1]
_ATTEMPTS_A_PUZZLE = 30
"""A kind has run out when, for a good while, new puzzles come more slowly than this."""


class Kind(NamedTuple):
    genre: str
    size: Size
    grade: str

    def checked(self) -> "Kind":
        least = GENRES[self.genre].smallest_composed
        if not all(least <= side <= LARGEST_COMPOSED for side in self.size):
            remedy = f"Use from {least} to {LARGEST_COMPOSED} rows and columns"
            raise InputError(f"{self.size} {self.genre} puzzles cannot be generated", remedy)
        if self.grade not in COMPOSED_GRADES:
            raise InputError(f"the grade {quoted(self.grade)} cannot be generated", "Use easy, medium or hard")
        return self

    def __str__(self) -> str:
        return f"{self.size} {self.grade} {self.genre}"


def check_count(wanted: int) -> None:
    if not 1 <= wanted <= MOST_GENERATED:
        raise InputError(f"{wanted:,} puzzles is outside the limits", f"Ask for from 1 to {MOST_GENERATED:,}")


def attempt(kind: Kind, seed: str, number: int) -> tuple[Puzzle, tuple[str, ...]] | None:
    """One try at a puzzle, proved by SAT too, with its fingerprints."""
    # The handsomest small charts are soon used up, so later attempts are let wander further.
    variety = min(1.0, number / (4 << kind.size.area // 4))
    brief = Brief(kind.size, GRADES.index(kind.grade), Dice(seed, *kind, number), variety)
    if (chart := GENRES[kind.genre].compose(brief)) is None:
        return None
    puzzle = judge(chart).puzzle
    if puzzle is None or puzzle.grade != kind.grade:
        return None
    prints = fingerprints(puzzle)
    return puzzle.named(f"{kind.genre}-{kind.size}-{kind.grade}-{prints[0][:10]}"), prints


def fresh_puzzles(kind: Kind, seed: str, avoid: Iterable[str], workers: Workers, wanted: int) -> Iterator[Puzzle]:
    """Puzzles that repeat nothing, until there are enough or the attempts stop finding new ones."""
    avoid = frozenset(avoid)
    seen: set[str] = set()
    # Attempts are cheap on small grids, and only there do repeats abound.
    patience = max(60, 10_000 // kind.size.area)
    found = misses = 0
    for outcome in workers.map(partial(attempt, kind, seed), count(), needed=lambda: wanted - found):  # noqa: B023
        if outcome and seen.isdisjoint(outcome[1]):
            # Even one that must be avoided shows that the kind has not run out.
            seen.update(outcome[1])
            misses = max(0, misses - _ATTEMPTS_A_PUZZLE)
            if avoid.isdisjoint(outcome[1]):
                yield outcome[0]
                found += 1
            if found == wanted:
                return
        elif (misses := misses + 1) > patience:
            raise InputError(
                f"{kind} has run out: only {found:,} different puzzles of the {wanted:,} wanted could be found",
                "Ask for fewer, or for a larger size or another grade",
            )


def generate(
    kind: Kind, wanted: int, seed: str, workers: Workers, avoid: Iterable[str] = (), best_of: int = 1
) -> list[Puzzle]:
    """With `best_of`, each puzzle is the handsomest of that many candidates."""
    check_count(wanted)
    check_count(wanted * best_of)
    puzzles = []
    with workers.progress(str(kind), wanted * best_of) as advance:
        for puzzle in fresh_puzzles(kind.checked(), seed, avoid, workers, wanted * best_of):
            puzzles.append(puzzle)
            advance()
    if best_of == 1:
        return puzzles
    blemishes = GENRES[kind.genre].blemishes
    chosen: list[Puzzle] = []
    answers: set[str] = set()
    for start in range(0, len(puzzles), best_of):
        # Where a genre lets charts share an answer, a new answer still comes before good looks.
        prints = {puzzle: answer_fingerprint(puzzle.answer, {}, {}) for puzzle in puzzles[start : start + best_of]}
        chosen.append(min(prints, key=lambda p: (prints[p] in answers, blemishes(p.chart, p.answer))))
        answers.add(prints[chosen[-1]])
    return chosen
