"""The generation loop: numbered attempts, each with its own dice, taken in order and never repeated."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import Any

from printer.core.bits import board_of
from printer.core.chart import GRADES
from printer.core.dice import Dice
from printer.core.errors import fault
from printer.core.grid import PLAIN
from printer.core.messages import Message
from printer.core.progress import followed
from printer.core.symmetry import answer_fingerprint
from printer.core.workers import Workers
from printer.genres import GENRES
from printer.genres.verdicts import Puzzle, fingerprints, judge
from printer.solving.composer import Brief, Design, twin_of
from printer.supply.kinds import Kind
from printer.supply.order import look_of
from printer.supply.twins import Company

MOST_GENERATED = 100_000
_ATTEMPTS_A_PUZZLE = 30
"""A kind has run out when, for a good while, new puzzles come more slowly than this."""
_FAIR_TRIAL = 50_000
"""Attempts times cells: some ten seconds' work, after which we judge whether the rest can be found."""
_TELLING_REPEATS = 40
_NEARLY_DONE = 20
_MOST_SET_ASIDE = 60
"""Small grids have few layouts, so only this many with a layout already used are passed over in the hope of better."""
_FAINT_LIKENESS, _LOOK_ALIKES_A_PUZZLE = 0.25, 2
"""The resemblance that is let pass at first, and how many are refused for each puzzle wanted before any would be."""
_TWINS_A_PUZZLE = 3
"""With more twins than this for each puzzle wanted, the size has too few that are unlike."""
_ROAMING, _ROAMS_AFTER, _ROAMS_UP_TO = 0.3, 200, 64
_BALANCED_ATTEMPTS = 40
"""After these, a symmetric picture's other cells are free, since it may have few symmetric charts or none."""


def check_count(wanted: int) -> None:
    if not 1 <= wanted <= MOST_GENERATED:
        raise fault("count_limits", wanted=wanted, most=MOST_GENERATED, field="count")


def attempt(kind: Kind, seed: str, number: int, roams: bool = False) -> tuple[Puzzle, tuple[str, ...]] | None:
    """One try at a puzzle, proved by SAT too, with its fingerprints."""
    # The handsomest small charts are soon used up, so later attempts are let wander further.
    variety = max(min(1.0, number / (4 << kind.size.area // 4)), roams * min(_ROAMING, number / _ROAMS_AFTER))
    design = _balanced(kind.design) if number < _BALANCED_ATTEMPTS else kind.design
    brief = Brief(kind.size, GRADES.index(kind.grade), Dice(seed, *kind.plain, number), variety, design)
    if (chart := GENRES[kind.genre].compose(brief)) is None:
        return None
    puzzle = judge(chart).puzzle
    if puzzle is None or puzzle.grade != kind.grade:
        return None
    # Half of such an answer would give away the rest.
    if _answer_is_symmetric(puzzle, design.symmetry):
        return None
    prints = fingerprints(puzzle)
    return puzzle.named(f"{kind.genre}-{kind.size}-{kind.grade}-{prints[0][:10]}"), prints


def _balanced(design: Design) -> Design:
    """Round a symmetric picture, black cells in pairs look like ornament, and odd ones like smudges."""
    is_symmetric = design.pattern and all(row == row[::-1] for row in design.pattern)
    return design._replace(symmetry="mirror") if is_symmetric and design.symmetry == "none" else design


def _answer_is_symmetric(puzzle: Puzzle, symmetry: str) -> bool:
    board = board_of(puzzle.chart.size)
    twin, plain = twin_of(board, symmetry), board.where(puzzle.answer, PLAIN)
    return twin is not None and twin(plain) == plain


class _Supply:
    """How the attempts at one kind are going. It counts attempts, not seconds, so that every machine agrees."""

    def __init__(self, kind: Kind) -> None:
        # Attempts are cheap on small grids, and only there do repeats abound.
        self._patience = max(60, 10_000 // kind.size.area)
        self._fair_trial = _FAIR_TRIAL // kind.size.area
        self._misses = 0
        self._totals = [(0, 0)]

    def count(self, *, is_new: bool, is_repeat: bool) -> None:
        new, repeats = self._totals[-1]
        self._totals.append((new + is_new, repeats + is_repeat))
        self._misses = max(0, self._misses - _ATTEMPTS_A_PUZZLE) if is_new else self._misses + 1

    def can_give(self, more: int) -> bool:
        attempts = len(self._totals)
        if self._misses > self._patience:
            return False
        new, repeats = (now - then for now, then in zip(self._totals[-1], self._totals[attempts // 2]))
        if attempts < self._fair_trial or repeats < _TELLING_REPEATS:
            return True
        # Take it that the rate of new puzzles halves whenever the attempts double, until it is too slow.
        rate = 2 * new / attempts
        to_come = rate * attempts * math.log(max(1, rate * _ATTEMPTS_A_PUZZLE))
        # While repeats are rare it falls far more gently than that.
        return more <= max(_NEARLY_DONE, to_come / min(1, 4 * repeats / (new + repeats)))


def _least_alike(spares: list[Puzzle], wanted: int, company: Company | None) -> Iterator[Puzzle]:
    """An objection only grows, so each is looked at again only when it seems the least."""
    heap = [(0.0, at) for at in range(len(spares))]
    while heap and wanted:
        before, at = heappop(heap)
        if company and (now := company.objection(spares[at])) > before:
            heappush(heap, (now, at))
            continue
        if company:
            company.add(spares[at])
        wanted -= 1
        yield spares[at]


def fresh_puzzles(
    kind: Kind, seed: str, avoid: Iterable[str], workers: Workers, wanted: int, company: Company | None = None
) -> Iterator[Puzzle]:
    """Puzzles that repeat nothing, until there are enough or it is plain that there will not be.

    They join the `company`, and have twins in it only if the kind has too few others.
    """
    avoid, supply = frozenset(avoid), _Supply(kind)
    seen: set[str] = set()
    looks: set[str] = set()
    set_aside: list[Puzzle] = []
    found = twins = look_alikes = 0
    make = partial(attempt, kind, seed, roams=bool(company) and kind.size.area <= _ROAMS_UP_TO)
    for outcome in workers.map(make, count(), needed=lambda: wanted - found):
        # Even one that must be avoided shows that the kind has not run out.
        is_new = outcome is not None and seen.isdisjoint(outcome[1])
        supply.count(is_new=is_new, is_repeat=outcome is not None and not is_new)
        if outcome and is_new:
            puzzle, prints = outcome
            seen.update(prints)
            if not avoid.isdisjoint(prints):
                continue
            objection = company.objection(puzzle) if company else 0
            # Each look-alike that is turned down makes the next easier to accept, since a kind has only so many looks.
            if _FAINT_LIKENESS + look_alikes / (_LOOK_ALIKES_A_PUZZLE * wanted) < objection < 1:
                set_aside.append(puzzle)
                look_alikes += 1
                continue
            if objection >= 1:
                set_aside.append(puzzle)
                if (twins := twins + 1) < _MOST_SET_ASIDE + _TWINS_A_PUZZLE * wanted:
                    continue
                yield from _least_alike(set_aside, wanted - found, company)
                return
            if (look := look_of(puzzle.chart)) in looks and len(set_aside) - twins - look_alikes < _MOST_SET_ASIDE:
                set_aside.append(puzzle)
                continue
            looks.add(look)
            yield from _least_alike([puzzle], 1, company)
            if (found := found + 1) == wanted:
                return
        elif not supply.can_give(wanted - found - len(set_aside)):
            yield from _least_alike(set_aside, wanted - found, company)
            if (found := found + len(set_aside)) >= wanted:
                return
            if kind.design.pattern and not seen:
                raise fault("pattern_has_no_puzzle", grade=kind.grade, size=kind.size, field="pattern")
            values: dict[str, Any] = {"kind": kind, **kind._asdict(), "found": found, "wanted": wanted}
            raise fault(
                "run_out",
                remedy=Message("ask_for_fewer" if found else "ask_for_others", found=found),
                field="count",
                **values,
            )


def generate(
    kind: Kind,
    wanted: int,
    seed: str,
    workers: Workers,
    avoid: Iterable[str] = (),
    best_of: int = 1,
    company: Company | None = None,
) -> list[Puzzle]:
    """With `best_of`, each puzzle is the handsomest of that many candidates."""
    check_count(wanted)
    check_count(wanted * best_of)
    candidates = fresh_puzzles(kind.checked(), seed, avoid, workers, wanted * best_of, company)
    puzzles = list(followed(str(kind), wanted * best_of, candidates))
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
