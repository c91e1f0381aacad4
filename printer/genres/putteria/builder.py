"""Building a Putteria in solving order: each chamber is laid where the runes so far leave it one free cell."""

from printer.core.bits import Board, count_beside
from printer.core.dice import Dice
from printer.genres.putteria.floor_plans import MOST_SINGLES, FloorPlan
from printer.genres.putteria.logic import shared_reach

_AREAS = (2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6)
_CELLS_A_CHAMBER = 3.7
_TRIES = 40
_CHOICES = 8
_REBUILDS_A_CELL = 4
_SETBACK = 10
"""How many more cells a rebuilding may leave bare, at the very most."""


class _Site:
    """A floor plan with cells still bare. Easy techniques solve its chambers in the order of their laying."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.chambers: list[int] = []
        self.bare = board.all
        self.runes = self._beside_runes = 0
        self._seen_by_area = [0] * (max(_AREAS) + 1)

    def free(self, area: int) -> int:
        """The bare cells that could take the rune of a chamber of this area."""
        return self.bare & ~(self._beside_runes | self._seen_by_area[area])

    def lay(self, chamber: int) -> None:
        area = chamber.bit_count()
        rune = chamber & self.free(area)
        touching, seeing = shared_reach(self.board, rune)
        self.chambers.append(chamber)
        self.bare ^= chamber
        self.runes |= rune
        self._beside_runes |= touching
        self._seen_by_area[area] |= seeing

    def without(self, cells: int) -> "_Site":
        """Less the chambers at these cells, and those that only they forced."""
        site = _Site(self.board)
        for chamber in self.chambers:
            if not chamber & cells and (chamber & site.free(chamber.bit_count())).bit_count() == 1:
                site.lay(chamber)
        return site


def build(board: Board, dice: Dice) -> FloorPlan | None:
    """An easy floor plan with no star. Where cells are left bare, the chambers round them are laid afresh."""
    site = _Site(board)
    for _ in range(_REBUILDS_A_CELL * board.size.area):
        hole = 1 << dice.member(site.bare)
        for _ in range(1 + dice.below(3)):
            hole |= board.beside(hole)
        rebuilt = site.without(hole)
        while rebuilt.bare and (chamber := _next_chamber(rebuilt, dice)):
            rebuilt.lay(chamber)
        if not rebuilt.bare:
            return FloorPlan(rebuilt.chambers, rebuilt.runes, 0)
        if rebuilt.bare.bit_count() <= site.bare.bit_count() + _SETBACK * dice.fraction() * dice.fraction():
            site = rebuilt
    return None


def _next_chamber(site: _Site, dice: Dice) -> int:
    """The snuggest of a few forced chambers. One cell alone is the last resort, and so always the opening."""
    choices = []
    for _ in range(_TRIES):
        if chamber := _grown(site, dice.pick(_AREAS), dice):
            choices.append(chamber)
            if len(choices) == _CHOICES:
                break
    if choices:
        return min(choices, key=lambda chamber: _awkwardness(site, chamber))
    singles = sum(chamber.bit_count() == 1 for chamber in site.chambers)
    most_singles = max(1, int(MOST_SINGLES * site.board.size.area / _CELLS_A_CHAMBER))
    return 1 << dice.member(site.free(1)) if singles < most_singles and site.free(1) else 0


def _grown(site: _Site, area: int, dice: Dice) -> int:
    """One free cell, and the rest crossed out."""
    beside, free = site.board.beside, site.free(area)
    crossed = site.bare ^ free
    if not (runes := free & beside(crossed)):
        return 0
    chamber = 1 << dice.member(runes)
    for _ in range(area - 1):
        if not (edge := beside(chamber) & crossed & ~chamber):
            return 0
        chamber |= 1 << dice.member(edge)
    return chamber


def _awkwardness(site: _Site, chamber: int) -> int:
    """Lone cells, dead ends and a long edge are hard to fill. Small chambers fit too readily, so area counts too."""
    bare = site.bare ^ chamber
    beside_one, beside_two, _, _ = count_beside(bare, site.board.stride)
    lone, dead_ends, edge = bare & ~beside_one, bare & ~beside_two, bare & site.board.beside(chamber)
    return 4 * lone.bit_count() + dead_ends.bit_count() + edge.bit_count() - 2 * chamber.bit_count()
