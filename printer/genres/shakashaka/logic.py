"""Shakashaka's techniques over the whole grid at once. `reasons` names the same moves cell by cell.

Shifts move a set of cells: `<< 1` one cell east, `>> 1` west, `<< down` south, `>> down` north.
So `dot >> 1` is also "the cells whose eastern neighbour is a dot".
"""

from collections.abc import Iterator, Sequence
from typing import Self

from printer.core.bits import Board, board_of, union
from printer.core.chart import EASY, MEDIUM, Chart
from printer.core.grid import UNMARKED, Cell
from printer.core.step import Attempt, Cause, Clash, Step
from printer.genres.shakashaka import laws
from printer.genres.shakashaka.objections import objections, trial_name
from printer.genres.shakashaka.page import Position
from printer.genres.shakashaka.patterns import Glance, medium_marks
from printer.genres.shakashaka.reasons import blocked_corners, name_moves
from printer.genres.shakashaka.triangles import DOT, NUMBERS, TRIANGLES, WALL
from printer.solving.logic import Logic, Marks, Options, decided


class ShakashakaLogic(Logic):
    alphabet = DOT + TRIANGLES
    filler = WALL
    start = (0, 0, 0, 0, 0)

    def __init__(self, board: Board, white: int, numbers: Sequence[int]) -> None:
        self.board = board
        self.playable = white
        self.numbers = numbers

    @classmethod
    def of(cls, chart: Chart) -> Self:
        board = board_of(chart.size)
        return cls(board, board.where(chart.givens, DOT), [board.where(chart.givens, n) for n in NUMBERS])

    def repeated(self, copies: int) -> Self:
        repeat = self.board.repeat
        return type(self)(self.board, repeat(self.playable, copies), [repeat(n, copies) for n in self.numbers])

    @classmethod
    def joined(cls, logics: Sequence[Self]) -> Self:
        board, numbers = logics[0].board, zip(*(logic.numbers for logic in logics))
        return cls(board, board.join(logic.playable for logic in logics), [*map(board.join, numbers)])

    def glance(self, marks: Marks) -> Glance:
        dot, q, e, z, c = marks
        down = self.board.stride
        triangles = q | e | z | c
        free = self.playable ^ (dot | triangles)
        plain = free | dot
        # A white side that faces a cell lets in no triangle that turns a black side to it.
        calm_west, calm_east = free ^ free & (q | z) << 1, free ^ free & (e | c) >> 1
        calm_north, calm_south = free ^ free & (q | e) << down, free ^ free & (z | c) >> down
        spared, wanted, _ = laws.number_law(free, triangles, triangles | free, self.numbers, down)
        return (
            free,
            calm_west & calm_north & (plain | e) >> 1 & (plain | z) >> down,
            calm_east & calm_north & (plain | q) << 1 & (plain | c) >> down,
            calm_west & calm_south & (plain | c) >> 1 & (plain | q) << down,
            calm_east & calm_south & (plain | z) << 1 & (plain | e) << down,
            wanted & free,
            spared,
        )

    def advance(self, marks: Marks, level: int) -> Marks:
        down = self.board.stride
        if level != EASY:
            return medium_marks(marks, self.glance(marks), self.numbers, down) if level == MEDIUM else marks
        dot, q, e, z, c = marks
        free, fit_q, fit_e, fit_z, fit_c, wanted, spared = self.glance(marks)
        turning = laws.must_turn(laws.faced_by(q, e, z, c, down), (q | fit_q, e | fit_e, z | fit_z, c | fit_c), down)
        upper, lower = fit_q | fit_e, fit_z | fit_c
        forced = wanted | turning
        forced ^= forced & (fit_q & fit_e | fit_z & fit_c | upper & lower)
        return (
            dot | spared | free ^ (upper | lower),
            q | forced & fit_q,
            e | forced & fit_e,
            z | forced & fit_z,
            c | forced & fit_c,
        )

    def steps(self, marks: Marks, level: int, among: int = -1) -> Iterator[Step]:
        if moves := union(self.advance(marks, level)) & ~union(marks) & among:
            page = self.page(marks)
            for part in self.board.parts(moves):
                yield from name_moves(page, self.board.cells(part), level)

    def remarks(self, marks: Marks) -> Iterator[Step]:
        return blocked_corners(self.page(marks), self.board.cells(self.unmarked(marks)))

    def page(self, marks: Marks) -> Position:
        layers = [(self.unmarked(marks), UNMARKED), *zip(marks, self.alphabet), *zip(self.numbers, NUMBERS)]
        return Position(self.board.grid(layers, WALL))

    def options(self, marks: Marks) -> Options:
        free, *fits, wanted, spared = self.glance(marks)
        return (marks[0] | free & ~wanted, *(placed | fit & ~spared for placed, fit in zip(marks[1:], fits)))

    def sweep(self, options: Options) -> tuple[Options, int]:
        return laws.sweep(options, self.playable, self.numbers, self.board.stride)

    def blame(self, options: Options, cell: Cell) -> Clash | None:
        bit = self.board.bit(cell)
        for number, cells in enumerate(self.numbers):
            if cells & bit:
                sure = self.board.beside(bit) & self.playable & ~options[0]
                return Clash("too-many" if sure.bit_count() > number else "too-few", (cell,))
        return None

    def objection(self, options: Options, cell: Cell, mark: str) -> Clash:
        board = self.board

        def choices(other: Cell) -> set[str]:
            bit = board.bit(other)
            return {each for each, cells in zip(self.alphabet, options) if cells & bit}

        near = board.beside(board.bit(cell))
        numbers = {clue: number for number, cells in enumerate(self.numbers) for clue in board.cells(cells & near)}
        return next(objections(choices, numbers, self.page(decided(options)), cell, mark))

    def limits(self, marks: Marks, cell: Cell) -> Iterator[Cause]:
        return self.page(marks).limits(cell)

    def trial_name(self, attempt: Attempt) -> str:
        return trial_name(attempt)
