"""Choosing puzzles for a pack: from the catalogue where it has enough, else freshly generated."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from printer.core.chart import Chart
from printer.core.workers import Workers
from printer.genres.verdicts import Puzzle, all_fingerprints, fingerprints
from printer.solving.composer import Design
from printer.supply.catalogue import charts_of, starter_charts
from printer.supply.generator import check_count, generate
from printer.supply.kinds import Kind
from printer.supply.order import easier_first, spread, unlike_spread
from printer.supply.sources import verify_all
from printer.supply.twins import Company, twins_among


class Selection(NamedTuple):
    puzzles: list[Puzzle]
    from_catalogue: bool


def _stock(kind: Kind, wanted: int, avoid: Collection[str], workers: Workers) -> list[Chart]:
    """Without the starter pack's, which most solvers have met, if there are enough others."""
    charts, met = charts_of(kind), {*starter_charts(kind.genre)}
    if avoid:
        proved = verify_all(charts, workers, always_sat=False)
        charts = [each.chart for each in proved if {*fingerprints(each)}.isdisjoint(avoid)]
    others = [chart for chart in charts if chart not in met]
    return others if len(others) >= wanted else charts


def select(
    kinds: Sequence[Kind],
    wanted: int,
    seed: str | None,
    workers: Workers,
    avoid: Collection[str],
    taught: Collection[str],
) -> Selection:
    """The kinds in equal parts. Nothing repeats what is to be avoided, and nothing new repeats what is `taught`."""
    check_count(wanted)
    shares = {kind: (wanted + len(kinds) - 1 - place) // len(kinds) for place, kind in enumerate(kinds)}
    stock = {
        kind: _stock(kind, shares[kind], avoid, workers) for kind in kinds if seed is None and kind.design == Design()
    }
    stocked = [kind for kind in stock if len(stock[kind]) >= shares[kind]]
    to_compose = [kind.checked() for kind in kinds if shares[kind] and kind not in stocked]
    seen: set[str] = set()
    charts = [chart for kind in stocked for chart in spread(stock[kind], shares[kind], lambda chart: chart, seen)]
    puzzles = verify_all(charts, workers, always_sat=False)
    if twins_among(puzzles):
        # Only now is it worth solving the whole of each shelf.
        shelves, company = ((verify_all(stock[kind], workers, always_sat=False), kind) for kind in stocked), Company()
        puzzles = [puzzle for shelf, kind in shelves for puzzle in unlike_spread(shelf, shares[kind], company)]
    for kind in to_compose:
        used, own_seed = [*avoid, *taught, *all_fingerprints(puzzles)], "pack" if seed is None else seed
        puzzles += generate(kind, shares[kind], own_seed, workers, used, company=Company(puzzles))
    return Selection(easier_first(puzzles), bool(charts))
