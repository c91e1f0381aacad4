"""Rukkuea's techniques."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

from printer.core.bits import Board, board_of, indexes, union
from printer.core.chart import EASY, MEDIUM, Chart
from printer.core.grid import Cell
from printer.core.step import Clash, Step
from printer.genres.rukkuea.marks import NUMBERS, SHADED, WHITE
from printer.genres.rukkuea.objections import misfits
from printer.genres.rukkuea.squares import allowed_by_numbers, count_crosses, in_sight, possible_squares, spread, survey
from printer.solving.logic import Finding, FindingLogic, Marks, Options


class RukkueaLogic(FindingLogic):
    alphabet = WHITE + SHADED
    start = (0, 0)

    def __init__(self, board: Board, numbers: Sequence[int]) -> None:
        self.board = board
        self.playable = board.all
        self.numbers = numbers

    @classmethod
    def of(cls, chart: Chart) -> Self:
        board = board_of(chart.size)
        return cls(board, [board.where(chart.givens, number) for number in NUMBERS])

    @cached_property
    def allowed(self) -> list[int]:
        return allowed_by_numbers(self.board, self.numbers)

    def repeated(self, copies: int) -> Self:
        wide = type(self)(self.board, [self.board.repeat(cells, copies) for cells in self.numbers])
        wide.playable = self.board.repeat(self.playable, copies)
        wide.allowed = [self.board.repeat(places, copies) for places in self.allowed]
        return wide

    def findings(self, marks: Marks, level: int) -> Iterator[Finding]:
        white, shaded = marks
        free = self.unmarked(marks)
        if level == EASY:
            yield from self._crosses(shaded, free)
            yield from self._patches(shaded, free)
            yield from self._sightlines(white, shaded, free)
        elif level == MEDIUM:
            yield from self._possible_squares(white, shaded, free)
            yield from self._two_crosses(shaded, free)

    def sweep(self, options: Options) -> tuple[Options, int]:
        may_be_white, may_shade = options
        cells = self.playable
        shaded = cells ^ may_be_white
        met, needy, broken = self._count(shaded, may_shade)
        coverable, grown, blockers = survey(shaded, cells ^ may_shade, cells, self.allowed, self.board.stride)
        free = may_be_white & may_shade
        may_shade &= coverable ^ coverable & self._cross(met) & free
        may_be_white ^= may_be_white & (grown | blockers | self._cross(needy) & free)
        return (may_be_white, may_shade), broken | cells ^ (may_be_white | may_shade)

    def blame(self, options: Options, cell: Cell) -> Clash | None:
        bit = self.board.bit(cell)
        shaded = self.playable ^ options[0]
        if self._count(shaded, options[1])[2] & bit:
            over = (self._cross(bit) & shaded).bit_count() > self._number(bit)
            return Clash("too-many" if over else "too-few", (cell,))
        return None

    def objection(self, options: Options, cell: Cell, mark: str) -> Clash:
        board, bit = self.board, self.board.bit(cell)
        shaded, white = (self.playable ^ cells for cells in options)
        met, needy, _ = self._count(shaded, options[1])
        if not (shaded | white) & bit and (clues := self._cross(bit) & (met if mark == SHADED else needy)):
            return Clash("too-many" if mark == SHADED else "too-few", board.cells(clues)[:1])
        if mark == SHADED:
            return self._no_square(white, shaded, bit)
        if survey(shaded, white, self.playable, self.allowed, board.stride).blockers & bit:
            pair = self._blocker(bit, white, shaded, self.playable ^ shaded ^ white).evidence
            first = board.patch(pair & -pair, shaded)
            return Clash("in-sight", board.cells(first) + board.cells(pair ^ first))
        return self._stranded_by_a_dot(white, shaded, bit)

    def _stranded_by_a_dot(self, white: int, shaded: int, bit: int) -> Clash:
        stranded = self.board.beside(bit) & shaded
        stranded &= ~survey(shaded, white | bit, self.playable, self.allowed, self.board.stride).coverable
        return self._no_square(white | bit, shaded, stranded & -stranded)

    def steps(self, marks: Marks, level: int, among: int = -1) -> Iterator[Step]:
        for step in super().steps(marks, level, among):
            if step.technique == "every-square":
                clash = self._stranded_by_a_dot(marks[0], marks[1], self.board.bit(step.cell))
                step = replace(step, misfits=clash.misfits, facts={**step.facts, "stranded": clash.cells[0]})
            if step.technique != "no-square":
                yield step
                continue
            found = self._no_square(marks[0], marks[1], self.board.bit(step.cell)).misfits
            named = {cell for misfit in found for fault in misfit.faults for cell in fault.cells} - {step.cell}
            yield replace(step, evidence=tuple(sorted(named)), misfits=found)

    def _no_square(self, white: int, shaded: int, bit: int) -> Clash:
        finished = [each[:2] for each in self.finished(shaded, self.playable & ~(shaded | white))]
        found = misfits(self.board, self.numbers, white, shaded, finished, bit)
        return Clash("no-square", self.board.cells(bit), found)

    def _cross(self, cells: int) -> int:
        down = self.board.stride
        return (cells | cells << 1 | cells >> 1 | cells << down | cells >> down) & self.playable

    def _number(self, clue: int) -> int:
        return next(number for number, cells in enumerate(self.numbers) if cells & clue)

    def _clue(self, index: int) -> dict[str, object]:
        return {"clue": self.board.cell(index), "number": self._number(1 << index)}

    def _count(self, shaded: int, may_shade: int) -> tuple[int, int, int]:
        """The numbers that are met, that need every cell still open, and that are broken."""
        down = self.board.stride
        has, may = count_crosses(shaded, self.playable, down), count_crosses(may_shade, self.playable, down)
        met = needy = broken = 0
        for number, clues in enumerate(self.numbers):
            if clues:
                met |= clues & has[number]
                needy |= clues ^ clues & may[number + 1]
                broken |= clues & has[number + 1] | clues ^ clues & may[number]
        return met, needy, broken

    def _crosses(self, shaded: int, free: int) -> Iterator[Finding]:
        met, needy, _ = self._count(shaded, shaded | free)
        zeros, live = self.numbers[0], self._cross(free)
        for technique, clues, mark in (
            ("zero", zeros, WHITE),
            ("cross-met", met & ~zeros, WHITE),
            ("cross-needs", needy, SHADED),
        ):
            for index in indexes(clues & live):
                cross = self._cross(1 << index)
                yield Finding(technique, cross, mark, cross, self._clue(index))

    def _patches(self, shaded: int, free: int) -> Iterator[Finding]:
        board, down = self.board, self.board.stride
        nw, ne, sw, se = shaded, shaded >> 1, shaded >> down, shaded >> down + 1
        for index in indexes(nw & ne & (sw ^ se) | sw & se & (nw ^ ne)):
            block = board.block(index, 2, 2)
            yield Finding("bent-patch", block, SHADED, block)
        fences = []
        unfinished = shaded & board.beside(free)
        while unfinished:
            patch = board.patch(unfinished & -unfinished, shaded)
            unfinished &= ~patch
            first, last = next(indexes(patch)), patch.bit_length() - 1
            height, width = last // down - first // down + 1, last % down - first % down + 1
            if width < 1 or patch != board.block(first, height, width):
                continue
            above, below, before, after = (
                side & ~patch for side in (patch >> down, patch << down, patch >> 1, patch << 1)
            )
            up, low, left, right = (side != 0 and side & free == side for side in (above, below, before, after))
            facts = {"height": height, "width": width}
            if height < width and up != low:
                yield Finding("oblong-patch", above if up else below, SHADED, patch, facts)
            elif width < height and left != right:
                yield Finding("oblong-patch", before if left else after, SHADED, patch, facts)
            elif height == width and not ((up or low) and (left or right)):
                fences.append(Finding("fence", board.beside(patch), WHITE, patch, facts | {"upright": not (up or low)}))
        yield from fences

    def _sightlines(self, white: int, shaded: int, free: int) -> Iterator[Finding]:
        down = self.board.stride
        singles = shaded & ~self.board.beside(shaded | free)
        room = shaded | free
        room &= room >> 1 & room >> down & room >> down + 1
        cramped = free & ~spread(spread(room, 2, 1), 2, down)
        if cramped & union(in_sight(singles, white, down)):
            for index in indexes(singles):
                seen = union(in_sight(1 << index, white, down))
                yield Finding("sightline", seen & cramped, WHITE, 1 << index, {"twin": self.board.cell(index)})

    def _possible_squares(self, white: int, shaded: int, free: int) -> Iterator[Finding]:
        board, down = self.board, self.board.stride
        for sight in (False, True):
            coverable, grown, blockers = survey(shaded, white, self.playable, self.allowed, down, sight=sight)
            for index in indexes(blockers & free):
                yield self._blocker(1 << index, white, shaded, free)
            for index in indexes((grown | ~coverable) & free):
                bit = 1 << index
                if not grown & bit:
                    yield Finding("no-square", bit, WHITE, 0, {"sight": sight})
                    continue
                patch = board.patch(board.beside(bit) & shaded, shaded)
                twins = self._twins(patch | bit, white, shaded, free) if sight else 0
                yield Finding("every-square", bit, SHADED, patch | twins, {"sight": sight})

    def finished(self, shaded: int, free: int) -> Iterator[tuple[int, int, int]]:
        """Each finished square: its size, its cells, and where others of that size are possible."""
        for side, places, finished in possible_squares(shaded, shaded | free, self.allowed, self.board.stride):
            yield from ((side, self.board.block(index, side, side), places) for index in indexes(finished))

    def _twins(self, cells: int, white: int, shaded: int, free: int) -> int:
        """The finished squares that would see an equal square over these cells."""
        down, twins = self.board.stride, 0
        for side, square, places in self.finished(shaded, free):
            seen = union(in_sight(square, white, down)) & self.playable
            banned = places & spread(spread(seen, side, -1), side, -down)
            if spread(spread(banned, side, 1), side, down) & cells:
                twins |= square
        return twins

    def _blocker(self, bit: int, white: int, shaded: int, free: int) -> Finding:
        seeing: dict[tuple[int, int], list[int]] = {}
        for side, square, _ in self.finished(shaded, free):
            for way, seen in enumerate(in_sight(square, white, self.board.stride)):
                if seen & bit:
                    seeing.setdefault((side, way // 2), []).append(square)
        (side, upright), pair = next(line for line in seeing.items() if len(line[1]) == 2)
        return Finding("blocker", bit, SHADED, union(pair), {"side": side, "upright": bool(upright)})

    def _two_crosses(self, shaded: int, free: int) -> Iterator[Finding]:
        live = union(self.numbers) & self._cross(free)
        crosses = {index: self._cross(1 << index) for index in indexes(live)}
        lacks = {index: self._number(1 << index) - (cross & shaded).bit_count() for index, cross in crosses.items()}
        for more, cross in crosses.items():
            for less in indexes(self._cross(cross & free) & live ^ 1 << more):
                own, others = cross & free & ~crosses[less], crosses[less] & free & ~cross
                if own | others and lacks[more] - lacks[less] == own.bit_count():
                    facts = self._clue(more) | {
                        "lacks": lacks[more],
                        "own": own.bit_count(),
                        "outside": self.board.cells(own),
                        "shared": self.board.cells(cross & crosses[less] & free),
                        "other": self.board.cell(less),
                        "other_number": self._number(1 << less),
                        "other_lacks": lacks[less],
                    }
                    evidence = cross & crosses[less] & free | 1 << more | 1 << less
                    yield Finding("two-crosses", own, SHADED, evidence, facts)
                    yield Finding("two-crosses", others, WHITE, evidence, facts)
