"""Twins: puzzles in which a solver draws nearly the same, whatever their walls and clues."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from printer.core.grid import PLAIN, Grid, Size
from printer.core.messages import at_most
from printer.core.symmetry import answer_fingerprint, images
from printer.genres.verdicts import Puzzle, genre_of

ALIKE = 0.8
"""The marks that two puzzles have in common, over those in either, under the best turn or mirror."""
DRAWN = "drawn "
"""Starts the fingerprint of what a solver draws."""
_NOTICED = ((4, 1 / 3, 1), (5, 1 / 2, 1), (10, 0.45, 1.6))
"""For each look: so many in common catch the eye, if they are this share of those in either; and how much it counts."""
_MOST_NAMED = 40


class _Drawing(NamedTuple):
    shelf: tuple[str, Size]
    poses: tuple[int, ...]
    """For each turn and mirror that is no taller than wide, a bit for each mark in each cell."""


def _posed(puzzle: Puzzle, marks: Grid, blank: str) -> _Drawing:
    genre, size = genre_of(puzzle), Size(*sorted(puzzle.chart.size))
    poses = (
        sum(
            1 << size.area * (ord(mark) % 31) + at
            for at, mark in enumerate(cell for row in image for cell in row)
            if mark != blank
        )
        for image in images(marks, *genre.flips)
        if len(image) == size.rows
    )
    return _Drawing((genre.name, size), tuple(dict.fromkeys(poses)))


@lru_cache(maxsize=4096)
def _drawing(puzzle: Puzzle) -> _Drawing:
    return _posed(puzzle, genre_of(puzzle).drawn(puzzle.chart, puzzle.answer), " ")


@lru_cache(maxsize=4096)
def _clues(puzzle: Puzzle) -> _Drawing:
    return _posed(puzzle, puzzle.chart.givens, PLAIN)


def clue_cells(givens: Grid) -> Grid:
    return tuple("".join(given if given == PLAIN else "#" for given in row) for row in givens)


@lru_cache(maxsize=4096)
def _looks(puzzle: Puzzle) -> tuple[_Drawing, ...]:
    """Its clues; their cells; and its answer, only the way up that it prints. Where chambers make the look, none."""
    if puzzle.chart.chambers:
        return ()
    shelf, poses = _posed(puzzle, puzzle.answer, PLAIN)
    return _clues(puzzle), _posed(puzzle, clue_cells(puzzle.chart.givens), PLAIN), _Drawing(shelf, poses[:1])


def drawn_fingerprint(puzzle: Puzzle) -> str:
    """Ledgers store this."""
    genre = genre_of(puzzle)
    return DRAWN + answer_fingerprint(genre.drawn(puzzle.chart, puzzle.answer), *genre.flips)


def _overlap(one: _Drawing, theirs: _Drawing) -> float:
    shelf, (own, *_) = one
    if shelf != theirs.shelf:
        return 0
    return max((own & pose).bit_count() / max(1, (own | pose).bit_count()) for pose in theirs.poses)


def likeness(one: Puzzle, other: Puzzle) -> float:
    return _overlap(_drawing(one), _drawing(other))


def clues_in_common(one: Puzzle, other: Puzzle) -> float:
    """Over those in either, under the best turn or mirror. Where chambers make the look, clues count for nothing."""
    return 0 if one.chart.chambers else _overlap(_clues(one), _clues(other))


class Company:
    """The puzzles that a new one would be printed with, and the fingerprints of a series' other volumes."""

    def __init__(self, puzzles: Iterable[Puzzle] = (), series: Iterable[str] = ()) -> None:
        self._shelves: dict[object, tuple[list[Puzzle], list[int]]] = {}
        self._looks: dict[object, list[int]] = {}
        self._series = {mark for mark in series if mark.startswith(DRAWN)}
        for puzzle in puzzles:
            self.add(puzzle)

    def copy(self) -> "Company":
        return Company((puzzle for puzzles, _ in self._shelves.values() for puzzle in puzzles), self._series)

    def add(self, puzzle: Puzzle) -> None:
        puzzles, poses = self._shelves.setdefault(_drawing(puzzle).shelf, ([], []))
        puzzles.append(puzzle)
        poses += _drawing(puzzle).poses
        for kind, look in enumerate(_looks(puzzle)):
            self._looks.setdefault((look.shelf, kind), []).extend(look.poses)

    def in_series(self, puzzle: Puzzle) -> bool:
        return bool(self._series) and drawn_fingerprint(puzzle) in self._series

    def twins_of(self, puzzle: Puzzle) -> list[Puzzle]:
        shelf, (own, *_) = _drawing(puzzle)
        puzzles, poses = self._shelves.get(shelf, ([], []))
        # Nearly every puzzle has none, which this quick bound shows.
        if min(map(int.bit_count, map(own.__xor__, poses)), default=1e9) > own.bit_count() * (1 / ALIKE - 1) + 1e-9:
            return []
        return [other for other in puzzles if likeness(puzzle, other) >= ALIKE]

    def _resemblance(self, puzzle: Puzzle) -> float:
        """The greatest share of its look that another has, or 0 if none would be noticed."""
        return max(
            (
                weight * share
                for kind, ((shelf, (own, *_)), (fewest, least, weight)) in enumerate(zip(_looks(puzzle), _NOTICED))
                for pose in self._looks.get((shelf, kind), ())
                if (common := (own & pose).bit_count()) >= fewest
                and (share := common / (own | pose).bit_count()) >= least
            ),
            default=0,
        )

    def objection(self, puzzle: Puzzle) -> float:
        """0 for a puzzle like none here, under 1 for a look-alike, and more for more and closer twins."""
        twins = sum(1 + likeness(puzzle, twin) for twin in self.twins_of(puzzle))
        return self.in_series(puzzle) + twins + min(0.99, self._resemblance(puzzle))


def twins_among(puzzles: Sequence[Puzzle]) -> list[tuple[int, int]]:
    """The number of each that has an earlier twin, after that of the nearest such twin."""
    company, numbers, pairs = Company(), dict[Puzzle, int](), []
    for number, puzzle in enumerate(puzzles, 1):
        if twins := company.twins_of(puzzle):
            pairs.append((numbers[twins[-1]], number))
        company.add(puzzle)
        numbers[puzzle] = number
    return pairs


def pairs_named(pairs: Sequence[tuple[int, int]]) -> list[str]:
    return [*at_most([f"{first}/{second}" for first, second in pairs], _MOST_NAMED)]
