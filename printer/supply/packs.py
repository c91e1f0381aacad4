"""Choosing puzzles for a pack: from the catalogue where it has enough, else freshly generated."""

from collections.abc import Iterable, Sequence

from printer.core.grid import Size
from printer.core.workers import Workers
from printer.genres import GENRES
from printer.genres.verifying import Puzzle, fingerprints
from printer.supply.catalogue import charts_on, shelves, spread
from printer.supply.generator import COMPOSED_GRADES, Kind, check_count, generate
from printer.supply.sources import verify_all


def easier_first(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    return sorted(puzzles, key=lambda puzzle: puzzle.difficulty)


def select(
    genre: str,
    size: Size | None,
    grade: str | None,
    wanted: int,
    seed: str | None,
    workers: Workers,
    avoid: Sequence[str] = (),
) -> list[Puzzle]:
    """Without a size, the genre's usual one; without a grade, all three in equal parts."""
    check_count(wanted)
    size = size or GENRES[genre].usual_size
    grades = [grade] if grade else COMPOSED_GRADES
    shares = {name: (wanted + len(grades) - 1 - place) // len(grades) for place, name in enumerate(grades)}
    stock = {name: [chart for shelf in shelves(genre, size, name) for chart in charts_on(shelf)] for name in grades}
    stocked = [name for name in grades if seed is None and len(stock[name]) >= shares[name]]
    puzzles = verify_all(
        [chart for name in stocked for chart in spread(stock[name], shares[name])], workers, always_sat=False
    )
    for name in grades:
        if shares[name] and name not in stocked:
            used = [*avoid, *(mark for puzzle in puzzles for mark in fingerprints(puzzle))]
            puzzles += generate(Kind(genre, size, name), shares[name], "pack" if seed is None else seed, workers, used)
    return easier_first(puzzles)
