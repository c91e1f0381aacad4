"""Choosing puzzles for a pack: from the catalogue where it has enough, else freshly generated."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from printer.core.chart import Chart
from printer.core.workers import Workers
from printer.genres.verdicts import Puzzle, all_fingerprints, fingerprints
from printer.solving.composer import Design
from printer.supply.catalogue import charts_of
from printer.supply.generator import check_count, generate
from printer.supply.kinds import Kind
from printer.supply.order import easier_first, spread
from printer.supply.sources import verify_all


class Selection(NamedTuple):
    puzzles: list[Puzzle]
    from_catalogue: bool


def _stock(kind: Kind, avoid: Collection[str], workers: Workers) -> list[Chart]:
    charts = charts_of(kind)
    if not avoid:
        return charts
    return [
        each.chart for each in verify_all(charts, workers, always_sat=False) if not {*fingerprints(each)} & {*avoid}
    ]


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
    stock = {kind: _stock(kind, avoid, workers) for kind in kinds if seed is None and kind.design == Design()}
    stocked = [kind for kind in stock if len(stock[kind]) >= shares[kind]]
    to_compose = [kind.checked() for kind in kinds if shares[kind] and kind not in stocked]
    seen: set[str] = set()
    charts = [chart for kind in stocked for chart in spread(stock[kind], shares[kind], lambda chart: chart, seen)]
    puzzles = verify_all(charts, workers, always_sat=False)
    for kind in to_compose:
        used = [*avoid, *taught, *all_fingerprints(puzzles)]
        puzzles += generate(kind, shares[kind], "pack" if seed is None else seed, workers, used)
    return Selection(easier_first(puzzles), bool(charts))
