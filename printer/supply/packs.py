"""Choosing puzzles for a pack: from the catalogue where it has enough, else freshly generated."""

from collections.abc import Sequence

from printer.core.workers import Workers
from printer.genres.verifying import Puzzle, fingerprints
from printer.solving.composing import Design
from printer.supply.catalogue import charts_on, shelves
from printer.supply.generator import check_count, generate
from printer.supply.kinds import Kind
from printer.supply.ordering import easier_first, spread
from printer.supply.sources import verify_all


def select(
    kinds: Sequence[Kind], wanted: int, seed: str | None, workers: Workers, avoid: Sequence[str] = ()
) -> list[Puzzle]:
    """The kinds in equal parts."""
    check_count(wanted)
    shares = {kind: (wanted + len(kinds) - 1 - place) // len(kinds) for place, kind in enumerate(kinds)}
    stock = {kind: [chart for shelf in shelves(*kind.plain) for chart in charts_on(shelf)] for kind in kinds}
    stocked = [kind for kind in kinds if seed is None and kind.design == Design() and len(stock[kind]) >= shares[kind]]
    to_compose = [kind.checked() for kind in kinds if shares[kind] and kind not in stocked]
    seen: set[str] = set()
    charts = [chart for kind in stocked for chart in spread(stock[kind], shares[kind], lambda chart: chart, seen)]
    puzzles = verify_all(charts, workers, always_sat=False)
    for kind in to_compose:
        used = [*avoid, *(mark for puzzle in puzzles for mark in fingerprints(puzzle))]
        puzzles += generate(kind, shares[kind], "pack" if seed is None else seed, workers, used)
    return easier_first(puzzles)
