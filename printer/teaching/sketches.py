"""A lesson as a teacher would sketch it: on a small board, without the clues and marks that play no part."""

from dataclasses import replace
from string import digits

from printer.core.bits import Board, union
from printer.core.chart import Chart
from printer.core.grid import PLAIN, UNMARKED, Cell, Grid, Size, by_cell, with_marks
from printer.core.highlights import Window
from printer.genres.verdicts import blank_marks
from printer.teaching.lessons import Picture

_USUAL = Size(4, 5)
"""Three rows of these fit a book's page."""
_BLACK = "#"


def _kept(picture: Picture) -> int:
    board = Board(picture.puzzle.chart.size)
    if picture.idea:
        return union(each.basis for each in picture.idea.panels) | board.of(picture.also)
    blank = by_cell(blank_marks(picture.puzzle))
    return board.of([*picture.centres, *(cell for cell, mark in by_cell(picture.marks).items() if mark != blank[cell])])


def bare_board(picture: Picture) -> tuple[Chart, Grid]:
    """Its chart and marks, at their own size."""
    chart, board = picture.puzzle.chart, Board(picture.puzzle.chart.size)
    if chart.chambers:
        return chart, picture.marks
    blank, idle = by_cell(blank_marks(picture.puzzle)), board.cells(board.all & ~_kept(picture))
    # A number that nothing counts is only a wall, or else an empty cell.
    panels = picture.idea.panels if picture.idea else ()
    counted = {cell for panel in panels for cell in (board.cells(panel.basis) if panel.runs else panel.shown.ringed)}
    spare = [cell for cell, _ in chart.showing(digits) if cell not in (*counted, *picture.centres)]
    plain = [(cell, PLAIN if blank[cell] == UNMARKED else blank[cell]) for cell in spare]
    black = [(cell, _BLACK) for cell in picture.black]
    givens = with_marks(chart.givens, [*plain, *((cell, PLAIN) for cell in idle), *black])
    return replace(chart, givens=givens), with_marks(picture.marks, [*((cell, UNMARKED) for cell in idle), *black])


def _span(first: int, last: int, side: int, wanted: int) -> tuple[int, int]:
    """Round these lines of a board. A board that is too small grows on a side which they do not reach."""
    if wanted > side:
        return (1, wanted) if last < side else (side - wanted + 1, side)
    wanted = max(wanted, last - first + 1)
    start = min(max(1, (first + last - wanted) // 2 + 1), side - wanted + 1)
    return start, start + wanted - 1


def sketch_window(picture: Picture) -> Window:
    """The cells of its board that a sketch frames. Chambers are not cut, nor is a lesson that needs more rows."""
    chart = picture.puzzle.chart
    (top, left), (bottom, right) = Board(chart.size).bounds(_kept(picture))
    if picture.corner:
        rows, cols = picture.size or _USUAL
        return Window(picture.corner, picture.corner.toward((rows - 1, cols - 1)))
    if chart.chambers or bottom - top >= _USUAL.rows:
        return Window.whole(chart.size)
    top, bottom = _span(top, bottom, chart.size.rows, _USUAL.rows)
    left, right = _span(left, right, chart.size.cols, _USUAL.cols)
    return Window(Cell(top, left), Cell(bottom, right))


def framed(grid: Grid, window: Window, blank: str) -> Grid:
    (top, left), (bottom, right), own = *window, by_cell(grid)
    return tuple(
        "".join(own.get(Cell(row, col), blank) for col in range(left, right + 1)) for row in range(top, bottom + 1)
    )
