"""Trying marks in pencil: which of them break a rule, and how soon.

Depth is counted in sweeps. One sweep makes every elimination that follows directly from the last.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from operator import or_

from printer.core.bits import in_several, indexes, union
from printer.solving.logic import Logic, Marks, Options, decided

HARD_DEPTH = 4
EXPERT_DEPTH = 40

_BITS_AT_ONCE = 1 << 17
"""Longer integers fall out of the processor's cache."""

Guess = tuple[int, int]
"""A cell's index, and a mark's place in the alphabet."""


def open_guesses(options: Options, among: int = -1, but: Marks = ()) -> list[Guess]:
    several = in_several(options) & among
    tried = (cells & several & ~skipped for cells, skipped in zip_longest(options, but, fillvalue=0))
    return [(index, mark) for mark, cells in enumerate(tried) for index in indexes(cells)]


def assume(options: Options, guess: Guess) -> Options:
    index, kept = guess
    others = ~(1 << index)
    return tuple([cells if mark == kept else cells & others for mark, cells in enumerate(options)])


def without(options: Options, guesses: Sequence[Guess]) -> Options:
    left = list(options)
    for index, mark in guesses:
        left[mark] &= ~(1 << index)
    return tuple(left)


def follow(logic: Logic, options: Options, depth: int) -> tuple[Options, int]:
    """Sweep up to `depth` times. Returns the outcome, and the sweep that broke a rule or else 0."""
    outcome, broke, _ = _sweeps(logic, options, depth)
    return outcome, broke


def _sweeps(logic: Logic, options: Options, depth: int) -> tuple[Options, int, bool]:
    """As `follow`, and whether it came to rest."""
    for sweeps in range(1, depth + 1):
        narrowed, broken = logic.sweep(options)
        if broken:
            return narrowed, sweeps, False
        if narrowed == options:
            return options, 0, True
        options = narrowed
    return options, 0, False


def refuted(logic: Logic, options: Options, depth: int, among: int = -1, right: Marks = ()) -> dict[Guess, int]:
    """Every open guess that breaks a rule within `depth` sweeps, with the sweeps that it took.

    Those that are known to be `right` are not tried.
    """
    guesses = open_guesses(options, among, right)
    batch = max(1, _BITS_AT_ONCE // (8 * logic.board.lane_bytes))
    found: dict[Guess, int] = {}
    for start in range(0, len(guesses), batch):
        some = guesses[start : start + batch]
        wide = logic.repeated(len(some))
        found.update(
            _refute_together(wide, options, some, depth) if wide else _refute_each(logic, options, some, depth)
        )
    return found


def _refute_each(logic: Logic, options: Options, guesses: Sequence[Guess], depth: int) -> list[tuple[Guess, int]]:
    """A guess that comes to rest clears every mark that it forces. Real marks force the most, so they go first."""
    found, cleared = [], [0] * len(options)
    for index, mark in reversed(guesses):
        if not cleared[mark] >> index & 1:
            outcome, broke, is_at_rest = _sweeps(logic, assume(options, (index, mark)), depth)
            if broke:
                found.append(((index, mark), broke))
            elif is_at_rest:
                cleared = [*map(or_, cleared, decided(outcome))]
    return found[::-1]


def _refute_together(
    wide: Logic, options: Options, guesses: Sequence[Guess], depth: int
) -> Iterator[tuple[Guess, int]]:
    """Give each guess its own copy of the grid in one long integer, and sweep them all at once."""
    board, copies = wide.board, len(guesses)
    lane_bytes = board.lane_bytes
    tried = [bytearray(lane_bytes * copies) for _ in options]
    for lane, (index, mark) in enumerate(guesses):
        tried[mark][lane * lane_bytes + (index >> 3)] = 1 << (index & 7)
    assumed = [int.from_bytes(cells, "little") for cells in tried]
    everywhere = union(assumed)
    repeated = (board.repeat(cells, copies) for cells in options)
    state = tuple(cells ^ cells & everywhere | kept for cells, kept in zip(repeated, assumed))
    top = 8 * lane_bytes - 1
    alive = board.repeat(1 << top, copies)
    below_top = alive - (alive >> top)
    for sweeps in range(1, depth + 1):
        narrowed, broken = wide.sweep(state)
        # Adding all ones carries into a lane's top bit just when the lane has a broken cell.
        if died := (broken + below_top) & alive:
            flags = died.to_bytes(lane_bytes * copies, "little")[lane_bytes - 1 :: lane_bytes]
            yield from ((guess, sweeps) for guess, flag in zip(guesses, flags) if flag)
            alive ^= died
        if sweeps >= HARD_DEPTH:
            # Ruin spreads for long in a broken lane; empty it, so that a standstill shows.
            living = alive - (alive >> top)
            narrowed = tuple(cells & living for cells in narrowed)
        if narrowed == state:
            return
        state = narrowed


def agreed(logic: Logic, options: Options, depth: int) -> Iterator[tuple[int, Guess]]:
    """A cell's index, and a mark elsewhere that each of its options leads to, unless it breaks a rule."""
    several = in_several(options)
    for pivot in indexes(several):
        common, still_open = [several & ~(1 << pivot)] * len(options), False
        for mark, cells in enumerate(options):
            if cells >> pivot & 1 and any(common):
                outcome, broke = follow(logic, assume(options, (pivot, mark)), depth)
                if not broke:
                    common = [so_far & now for so_far, now in zip(common, decided(outcome))]
                    still_open = True
        for mark, cells in enumerate(common if still_open else ()):
            yield from ((pivot, (index, mark)) for index in indexes(cells))
