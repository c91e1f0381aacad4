"""New puzzles for a book. Where it has few of a kind, each is the best of several, as an editor would choose."""

from collections.abc import Sequence
from dataclasses import dataclass

from printer.core.chart import EXPERT, GRADES, MEDIUM
from printer.core.errors import InputError, fault
from printer.core.workers import Workers
from printer.genres.verdicts import Puzzle, all_fingerprints, fingerprints, genre_of
from printer.supply.catalogue import charts_of
from printer.supply.generator import generate
from printer.supply.kinds import Kind
from printer.supply.order import unlike_spread
from printer.supply.sources import verify_all
from printer.supply.twins import Company, clue_cells
from printer.teaching.variety import varied

FEW_MEDIUM = 24
"""A book with more medium puzzles meets every idea by chance."""
_FEW_PICTURES = 2
"""Of one motif. More of them have enough to do to be unlike."""
_SPARES_EACH = 15
_IDEA_WORK, _PICTURE_WORK = 100_000, 1_000_000
"""Spare puzzles times the square of their area: a few seconds at most. A picture leaves fewer cells to compose."""


def unused(kind: Kind, used: set[str], workers: Workers, least: int) -> list[Puzzle]:
    """Of the catalogue."""
    stock = [puzzle for puzzle in verify_all(charts_of(kind), workers) if used.isdisjoint(fingerprints(puzzle))]
    if len(stock) < least:
        raise fault("catalogue_too_few", count=len(stock), kind=kind)
    return stock


def _clearest(stock: Sequence[Puzzle], wanted: int, company: Company) -> list[Puzzle]:
    """Those whose black cells are in pairs, if any are, and have the fewest beside the picture's own."""

    def faults(puzzle: Puzzle) -> tuple[bool, float]:
        is_lopsided = any(row != row[::-1] for row in clue_cells(puzzle.chart.givens))
        return is_lopsided, genre_of(puzzle).blemishes(puzzle.chart, puzzle.answer)

    left, chosen = {each: faults(each) for each in stock}, []
    for _ in range(wanted):
        chosen.append(best := min(left, key=lambda each: (int(company.objection(each)), left[each])))
        company.add(best)
        del left[best]
    return chosen


@dataclass
class Picker:
    """What it picks joins `used` and the `company`."""

    used: set[str]
    company: Company
    workers: Workers
    medium: list[Puzzle] | None
    """Those so far, in a book that has few."""

    def more(self, kind: Kind, wanted: int, seed: str, *, from_catalogue: bool) -> list[Puzzle]:
        if not wanted:
            return []
        if from_catalogue:
            added = unlike_spread(unused(kind, self.used, self.workers, wanted), wanted, self.company)
        elif kind.design.pattern and wanted <= _FEW_PICTURES and kind.grade != GRADES[EXPERT]:
            added = _clearest(self._stock(kind, wanted, _PICTURE_WORK, seed, None), wanted, self.company)
        elif kind.grade == GRADES[MEDIUM] and self.medium is not None and not kind.design.pattern:
            added = varied(self._stock(kind, wanted, _IDEA_WORK, seed, self.company), wanted, self.medium, self.company)
            self.medium += added
        else:
            added = generate(kind, wanted, seed, self.workers, self.used, company=self.company)
        self.used.update(all_fingerprints(added))
        return added

    def _stock(self, kind: Kind, wanted: int, work: int, seed: str, company: Company | None) -> list[Puzzle]:
        def made(count: int) -> list[Puzzle]:
            return generate(kind, count, seed, self.workers, self.used, company=company and company.copy())

        try:
            return made(wanted + min(_SPARES_EACH * wanted, work // kind.size.area**2))
        except InputError:
            # A kind that is running out has none to spare.
            return made(wanted)
