"""Where things are, as one would say it across a table: the 3, the 2 in the top row, the cell below the 4."""

from collections.abc import Collection, Iterator, Sequence
from string import digits

from printer.core.chart import Chart
from printer.core.grid import Cell
from printer.wording.sentences import Wording


class Landmarks:
    """Each phrase fits only one thing in the chart, and rests only on what is printed there."""

    def __init__(self, say: Wording, chart: Chart) -> None:
        self._say, self._size = say, chart.size
        self._numbers = {} if chart.chambers else dict(chart.showing(digits))
        self._chambers: dict[int, list[Cell]] = {}
        for cell, chamber in zip(chart.size.cells, chart.chambers):
            self._chambers.setdefault(chamber, []).append(cell)

    def place(self, cell: Cell) -> str:
        beside = (
            self._say("place_beside", number=self._numbers[at], down=cell.row - at.row, right=cell.col - at.col)
            for at in cell.neighbours()
            if at in self._numbers and not self._others(at)
        )
        return next(self._corners([cell]), "") or next(beside, "") or self._exactly(cell)

    def spot(self, cell: Cell) -> str:
        """The cell, or the number in it."""
        if cell not in self._numbers:
            return self._say("the_cell", place=self.place(cell))
        return self._say("the_number", number=self._numbers[cell], place=self._among([cell], self._others(cell), cell))

    def thing(self, cell: Cell) -> str:
        """The chamber that holds the cell, if there is one."""
        if not (own := next((cells for cells in self._chambers.values() if cell in cells), None)):
            return self.spot(cell)
        if corner := next(self._corners(own), ""):
            return self._say("the_chamber", number=0, place=corner)
        others = [at for cells in self._chambers.values() if len(cells) == len(own) and cells != own for at in cells]
        return self._say("the_chamber", number=len(own), place=self._among(own, others, cell))

    def _others(self, cell: Cell) -> list[Cell]:
        return [at for at, number in self._numbers.items() if number == self._numbers[cell] and at != cell]

    def _among(self, cells: Sequence[Cell], others: Collection[Cell], chief: Cell) -> str:
        """What tells these cells from the others of their name. Nothing, if there are none."""
        if not others:
            return ""
        return next(self._corners(cells), "") or self._line(cells, others, chief) or self._exactly(chief)

    def _corners(self, cells: Sequence[Cell]) -> Iterator[str]:
        for row, col in cells:
            if row in (1, self._size.rows) and col in (1, self._size.cols):
                yield self._say("place_corner", top=row == 1, left=col == 1)

    def _line(self, cells: Sequence[Cell], others: Collection[Cell], chief: Cell) -> str:
        """An edge needs no counting. Next best is the line that holds most of the cells, or else the chief of them."""
        lines = [
            (line not in (1, length), -sum(at[axis] == line for at in cells), chief[axis] != line, axis, line)
            for axis, length in enumerate(self._size)
            for line in {at[axis] for at in cells} - {at[axis] for at in others}
        ]
        if not lines:
            return ""
        is_inside, held, _, axis, line = min(lines)
        if is_inside and held == -1 and len(cells) > 2:
            return ""  # It only crosses that line.
        return self._say("place_column" if axis else "place_row", line=line, last=self._size[axis])

    def _exactly(self, cell: Cell) -> str:
        return self._say("place_cell", row=cell.row, col=cell.col)
