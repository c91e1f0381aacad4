"""Shakashaka's techniques over the whole grid at once. `reasons` names the same moves cell by cell.

Shifts move a set of cells: `<< 1` one cell east, `>> 1` west, `<< down` south, `>> down` north.
So `dot >> 1` is also "the cells whose eastern neighbour is a dot".
"""

from collections.abc import Iterator, Sequence
from typing import Self

from printer.core.bits import Board, board_of, count_beside, union
from printer.core.chart import EASY, MEDIUM, Chart
from printer.core.grid import UNMARKED, Cell, by_cell
from printer.core.step import Clash, Step
from printer.genres.shakashaka.patterns import Glance, medium_marks, must_turn
from printer.genres.shakashaka.reasons import Page, blocked_corners, name_moves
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

    def glance(self, marks: Marks) -> Glance:
        dot, q, e, z, c = marks
        down = self.board.stride
        triangles = q | e | z | c
        free = self.playable ^ (dot | triangles)
        plain = free | dot
        # A white side that faces a cell lets in no triangle that turns a black side to it.
        calm_west, calm_east = free & ~((q | z) << 1), free & ~((e | c) >> 1)
        calm_north, calm_south = ~((q | e) << down), ~((z | c) >> down)
        zero, one, two, three, four = self.numbers
        has1, has2, has3, has4 = count_beside(triangles, down)
        _, may2, may3, may4 = count_beside(triangles | free, down)
        met = zero | one & has1 | two & has2 | three & has3 | four & has4
        needy = one & ~may2 | two & ~may3 | three & ~may4 | four
        return (
            free,
            calm_west & calm_north & (plain | e) >> 1 & (plain | z) >> down,
            calm_east & calm_north & (plain | q) << 1 & (plain | c) >> down,
            calm_west & calm_south & (plain | c) >> 1 & (plain | q) << down,
            calm_east & calm_south & (plain | z) << 1 & (plain | e) << down,
            free & (needy << 1 | needy >> 1 | needy << down | needy >> down),
            free & (met << 1 | met >> 1 | met << down | met >> down),
        )

    def advance(self, marks: Marks, level: int) -> Marks:
        down = self.board.stride
        if level != EASY:
            return medium_marks(marks, self.glance(marks), self.numbers, down) if level == MEDIUM else marks
        dot, q, e, z, c = marks
        free, fit_q, fit_e, fit_z, fit_c, wanted, spared = self.glance(marks)
        turning = must_turn(marks, (fit_q, fit_e, fit_z, fit_c), down)
        upper, lower = fit_q | fit_e, fit_z | fit_c
        forced = (wanted | turning) & ~(fit_q & fit_e | fit_z & fit_c | upper & lower)
        return (
            dot | spared | free & ~(upper | lower),
            q | forced & fit_q,
            e | forced & fit_e,
            z | forced & fit_z,
            c | forced & fit_c,
        )

    def steps(self, marks: Marks, level: int) -> Iterator[Step]:
        if moves := union(self.advance(marks, level)) & ~union(marks):
            yield from name_moves(self._page(marks), self.board.cells(moves), level)

    def remarks(self, marks: Marks) -> Iterator[Step]:
        return blocked_corners(self._page(marks), self.board.cells(self.unmarked(marks)))

    def _page(self, marks: Marks) -> Page:
        layers = [(self.unmarked(marks), UNMARKED), *zip(marks, self.alphabet), *zip(self.numbers, NUMBERS)]
        return Page(by_cell(self.board.grid(layers, WALL)))

    def options(self, marks: Marks) -> Options:
        free, *fits, wanted, spared = self.glance(marks)
        return (marks[0] | free & ~wanted, *(placed | fit & ~spared for placed, fit in zip(marks[1:], fits)))

    def sweep(self, options: Options) -> tuple[Options, int]:
        # `cells ^ white` stands for `~cells` here: negative numbers are slow when they are this long.
        dot, q, e, z, c = options
        white, down = self.playable, self.board.stride
        upper, lower, left, right = q | e, z | c, q | z, e | c
        triangles = upper | lower
        no_dot = white ^ dot

        # Cells whose corner is surely a white right angle: they can only be a dot or that one triangle.
        square_q, square_e = white ^ (e | lower), white ^ (q | lower)
        square_z, square_c = white ^ (c | upper), white ^ (z | upper)
        is_q, is_e, is_z, is_c = square_q & no_dot, square_e & no_dot, square_z & no_dot, square_c & no_dot

        # The side law: where each slope could run on past a dot, and where it must.
        q_east, q_south, e_west, e_south = q << down, q << 1, e << down, e >> 1
        z_east, z_north, c_west, c_north = z >> down, z << 1, c >> down, c >> 1
        new_q = q & (e | dot & q_east) >> 1 & (z | dot & q_south) >> down
        new_e = e & (q | dot & e_west) << 1 & (c | dot & e_south) >> down
        new_z = z & (c | dot & z_east) >> 1 & (q | dot & z_north) << down
        new_c = c & (z | dot & c_west) << 1 & (e | dot & c_north) << down
        faced = (
            is_q << 1,
            is_q << down,
            is_e >> 1,
            is_e << down,
            is_z << 1,
            is_z >> down,
            is_c >> 1,
            is_c >> down,
        )
        lose_dot = 0
        for cells, onward in zip(faced, (q_east, q_south, e_west, e_south, z_east, z_north, c_west, c_north)):
            lose_dot |= cells ^ cells & onward
        not_q, not_e, not_z, not_c = white ^ q, white ^ e, white ^ z, white ^ c
        must_q = (faced[0] & not_e) >> down | (faced[1] & not_z) >> 1
        must_e = (faced[2] & not_q) >> down | (faced[3] & not_c) << 1
        must_z = (faced[4] & not_c) << down | (faced[5] & not_q) >> 1
        must_c = (faced[6] & not_z) << down | (faced[7] & not_e) << 1
        from_west, from_east = (no_dot ^ no_dot & right) << 1, (no_dot ^ no_dot & left) >> 1
        from_north, from_south = (no_dot ^ no_dot & lower) << down, (no_dot ^ no_dot & upper) >> down

        # The corner law, with each grid point standing at the cell to its north-west.
        nw, ne, sw, se = square_q, square_e >> 1, square_z >> down, square_c >> down + 1
        could = (dot | q, (dot | e) >> 1, (dot | z) >> down, (dot | c) >> down + 1)
        top, bottom = nw & ne, sw & se
        three = (ne & bottom, nw & bottom, top & se, top & sw)
        two = top | bottom | (nw | ne) & (sw | se)
        spoilt = two ^ two & could[0] & could[1] & could[2] & could[3]
        # With two white angles and one that cannot be, the last cannot be white either.
        bar_q, bar_e = spoilt ^ spoilt & nw, (spoilt ^ spoilt & ne) << 1
        bar_z, bar_c = (spoilt ^ spoilt & sw) << down, (spoilt ^ spoilt & se) << down + 1
        keep_q, keep_e = must_q | three[0], must_e | three[1] << 1
        keep_z, keep_c = must_z | three[2] << down, must_c | three[3] << down + 1

        zero, one, two, three_, four = self.numbers
        has1, has2, has3, has4 = count_beside(no_dot, down)
        may1, may2, may3, may4 = count_beside(triangles, down)
        met = zero | one & has1 | two & has2 | three_ & has3 | four & has4
        numbered = one | two | three_ | four
        needy = numbered ^ (one & may2 | two & may3 | three_ & may4)
        broken = zero & has1 | one & has2 | two & has3 | three_ & has4
        broken |= numbered ^ (one & may1 | two & may2 | three_ & may3 | four & may4)
        spared = dot & (met << 1 | met >> 1 | met << down | met >> down)
        wanted = triangles & (needy << 1 | needy >> 1 | needy << down | needy >> down)

        lose_dot |= wanted | must_q | must_e | must_z | must_c | bar_q | bar_e | bar_z | bar_c
        upper_out, lower_out = spared | keep_z | keep_c | from_north, spared | keep_q | keep_e | from_south
        dot ^= dot & lose_dot
        new_q ^= new_q & (upper_out | keep_e | from_west | bar_q)
        new_e ^= new_e & (upper_out | keep_q | from_east | bar_e)
        new_z ^= new_z & (lower_out | keep_c | from_west | bar_z)
        new_c ^= new_c & (lower_out | keep_z | from_east | bar_c)
        return (dot, new_q, new_e, new_z, new_c), broken | white ^ (dot | new_q | new_e | new_z | new_c)

    def blame(self, options: Options, cell: Cell) -> Clash:
        bit = self.board.bit(cell)
        for number, cells in enumerate(self.numbers):
            if cells & bit:
                sure = self.board.beside(bit) & self.playable & ~options[0]
                return Clash("too-many" if sure.bit_count() > number else "too-few", (cell,))
        page = self._page(decided(options))
        if page[cell] != UNMARKED:
            return Clash("spoilt", (cell,))
        return Clash("dead-end" if page.facing(cell) else "none-fits" if page.wanting(cell) else "no-mark", (cell,))
