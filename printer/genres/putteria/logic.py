"""Putteria's techniques, all of them ways to cross out cells until a chamber has one left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import Self

from printer.core.bits import Board, board_of, indexes, union
from printer.core.chart import EASY, MEDIUM, Chart
from printer.core.grid import Cell
from printer.core.step import Cause, Clash, Step
from printer.genres.putteria.chambers import EMPTY, GIVEN_RUNE, RUNE, STAR, chambers_of
from printer.solving.logic import Finding, FindingLogic, Marks, Options

_MOST_LINES_COUNTED = 4


@lru_cache(maxsize=1 << 15)
def _reach(board: Board, cells: int) -> tuple[tuple[int, int], ...]:
    """For each of the cells, those beside it and those in line with it."""
    return tuple(
        (board.beside(1 << index), board.rows[index // board.stride] | board.columns[index % board.stride])
        for index in indexes(cells)
    )


@lru_cache(maxsize=1 << 15)
def shared_reach(board: Board, cells: int) -> tuple[int, int]:
    """Where any rune would clash with each of these cells, and where an equal one would."""
    touching = seeing = board.all ^ cells
    for beside, in_line in _reach(board, cells):
        touching &= beside
        seeing &= beside | in_line
    return touching, seeing


def clashing_with_all(board: Board, cells: int, equals: int) -> int:
    """Where a rune would clash with each of `cells`, given the cells of chambers of the same area."""
    touching, seeing = shared_reach(board, cells)
    return touching | seeing & equals


def equals_of(chambers: Sequence[int]) -> dict[int, int]:
    """For each area, the cells of all chambers that have it."""
    equals: dict[int, int] = {}
    for chamber in chambers:
        area = chamber.bit_count()
        equals[area] = equals[area] | chamber if area in equals else chamber
    return equals


class PutteriaLogic(FindingLogic):
    alphabet = EMPTY + RUNE

    def __init__(self, board: Board, chambers: Sequence[int], stars: int, runes: int = 0) -> None:
        self.board = board
        self.chambers = chambers
        self.playable = board.all ^ stars
        self.start = (0, runes)
        self.equals = equals_of(chambers)
        self._excluded: dict[int, int] = {}
        self._at_rest: Options = (0, 0)

    @classmethod
    def of(cls, chart: Chart) -> Self:
        board = board_of(chart.size)
        chambers = [union(map(board.bit, chamber)) for chamber in chambers_of(chart)]
        return cls(board, chambers, board.where(chart.givens, STAR), board.where(chart.givens, GIVEN_RUNE))

    def findings(self, marks: Marks, level: int) -> Iterator[Finding]:
        runes, free = marks[1], self.unmarked(marks)
        waiting = [chamber for chamber in self.chambers if chamber & free and not chamber & runes]
        if level == EASY:
            yield from self._round_runes(runes, free)
            for technique, alone in (("one-cell", True), ("last-cell", False)):
                for chamber in waiting:
                    if (chamber & free).bit_count() == 1 and (chamber.bit_count() == 1) == alone:
                        yield Finding(technique, chamber, RUNE, chamber, {"number": chamber.bit_count()})
        elif level == MEDIUM:
            yield from self._claimed_lines(waiting, free, 1)
            for chamber in waiting:
                if cells := self._excluded_by(chamber, chamber & free) & free:
                    yield Finding("clashes-all", cells, EMPTY, chamber & free, self._about(chamber, free))
        else:
            for count in range(2, _MOST_LINES_COUNTED + 1):
                yield from self._claimed_lines(waiting, free, count)

    def sweep(self, options: Options) -> tuple[Options, int]:
        may_be_empty, may_be_rune = options
        runes = self.playable ^ may_be_empty
        excluded = broken = filled = 0
        known, (was_empty, was_rune) = self._excluded, self._at_rest
        # Trials start from a grid at rest, where a chamber that they have not touched has nothing new to say.
        is_trial = was_empty | may_be_empty == was_empty and was_rune | may_be_rune == was_rune
        touched = was_empty ^ may_be_empty | was_rune ^ may_be_rune if is_trial else self.board.all
        for chamber in filter(touched.__and__, self.chambers):
            left = chamber & runes
            if left & left - 1 or not (left := left or chamber & may_be_rune):
                broken |= left or chamber
            elif left & left - 1:
                excluded |= known[left] if left in known else self._excluded_by(chamber, left)
            else:
                excluded |= (known[left] if left in known else self._excluded_by(chamber, left)) | chamber ^ left
                filled |= left
        may_be_empty &= ~filled
        may_be_rune &= ~excluded
        broken |= self.playable ^ (may_be_empty | may_be_rune)
        if not (is_trial or broken) and options == (may_be_empty, may_be_rune):
            self._at_rest = options
        return (may_be_empty, may_be_rune), broken

    def blame(self, options: Options, cell: Cell) -> Clash | None:
        board, bit = self.board, self.board.bit(cell)
        chamber = next(chamber for chamber in self.chambers if chamber & bit)
        runes = self.playable ^ options[0]
        if bit & runes:
            beside, in_line = _reach(board, bit)[0]
            equals = in_line & self.equals[chamber.bit_count()]
            for rule, others in (("two-runes", chamber), ("touching", beside), ("equal-in-line", equals)):
                if others & runes & ~bit:
                    return Clash(rule, board.cells(others & runes | bit))
        return None if chamber & options[1] else Clash("no-rune", board.cells(chamber))

    def objection(self, options: Options, cell: Cell, mark: str) -> Clash:
        bit, runes = self.board.bit(cell), self.playable ^ options[0]
        if mark == RUNE and (clash := self.blame((options[0] & ~bit, options[1]), cell)):
            return clash
        for chamber in self.chambers:
            left = chamber & runes or chamber & options[1]
            if (left and self._excluded_by(chamber, left) & bit) if mark == RUNE else chamber & bit:
                causes = self._barred(cell, left) if mark == RUNE else ()
                return Clash("no-rune", self.board.cells(chamber), causes=causes)
        raise AssertionError("a sweep rules out no mark without a reason")

    def _barred(self, rune: Cell, cells: int) -> tuple[Cause, ...]:
        """How a rune rules out each of these cells."""
        return tuple(
            Cause("touches" if each in rune.neighbours() else "sees", each, other=rune)
            for each in self.board.cells(cells)
        )

    def steps(self, marks: Marks, level: int, among: int = -1) -> Iterator[Step]:
        for step in super().steps(marks, level, among):
            left = union(map(self.board.bit, step.evidence)) if step.technique == "clashes-all" else 0
            yield replace(step, facts={**step.facts, "causes": self._barred(step.cell, left)}) if left else step

    def _excluded_by(self, chamber: int, cells: int) -> int:
        if cells not in self._excluded:
            self._excluded[cells] = clashing_with_all(self.board, cells, self.equals[chamber.bit_count()]) & ~chamber
        return self._excluded[cells]

    def _about(self, chamber: int, free: int) -> dict[str, object]:
        return {"number": chamber.bit_count(), "left": self.board.cells(chamber & free)}

    def _round_runes(self, runes: int, free: int) -> Iterator[Finding]:
        found = []
        for chamber in self.chambers:
            for index in indexes(chamber & runes):
                beside, in_line = _reach(self.board, 1 << index)[0]
                in_line &= self.equals[chamber.bit_count()]
                if (chamber | beside | in_line) & free:
                    facts = {"rune": self.board.cell(index), "number": chamber.bit_count()}
                    for technique, cells in (
                        ("chamber-done", chamber),
                        ("beside-rune", beside),
                        ("in-line", in_line),
                    ):
                        found.append(Finding(technique, cells, EMPTY, 1 << index, facts))
        return iter(found)

    def _claimed_lines(self, waiting: Sequence[int], free: int, count: int) -> Iterator[Finding]:
        """`count` equal chambers whose free cells lie within as many lines use those lines up."""
        for area, equals in self.equals.items():
            for upright, lines in enumerate((self.board.rows, self.board.columns)):
                spans = {
                    chamber: union(1 << at for at, line in enumerate(lines) if line & chamber & free)
                    for chamber in waiting
                    if chamber & equals
                }
                for group, span in _confined(spans, count):
                    cells = union(lines[at] for at in indexes(span)) & equals & ~group
                    facts = {
                        "number": area,
                        "upright": bool(upright),
                        "lines": [at + 1 for at in indexes(span)],
                    }
                    yield Finding("claims-line" if count == 1 else "line-count", cells, EMPTY, group & free, facts)


def _confined(spans: dict[int, int], count: int) -> Iterator[tuple[int, int]]:
    """Groups of `count` chambers whose spans together cover just `count` lines."""
    narrow = {chamber: span for chamber, span in spans.items() if span.bit_count() <= count}
    candidates = set(narrow.values())
    for _ in range(count - 1):
        candidates |= {a | b for a, b in combinations(candidates, 2) if a & b and (a | b).bit_count() <= count}
    for lines in sorted(candidates):
        group = [chamber for chamber, span in narrow.items() if span | lines == lines]
        if len(group) == count == lines.bit_count():
            yield union(group), lines
