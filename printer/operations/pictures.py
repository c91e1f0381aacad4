"""One grid as a picture."""

from collections.abc import Sequence

from printer.core.options import PrintOptions
from printer.documents.figures import answer_figure, puzzle_figure
from printer.documents.kit import Kit
from printer.files.reading import Reader
from printer.formats.records import chart_id
from printer.genres.verifying import Puzzle
from printer.layout.figures import extent, figure_box
from printer.layout.pager import Page, Plan
from printer.render.svg import write_png, write_svg

_WRITERS = {"svg": write_svg, "png": write_png}
_MARGIN = 6


def pictures(puzzles: Sequence[Puzzle], to: str, answer: bool, options: PrintOptions) -> list[bytes]:
    kit, made = Kit(options, Reader(options.encoding)), []
    for puzzle in puzzles:
        figure, cell = (answer_figure if answer else puzzle_figure)(kit, puzzle), kit.style.cells["picture"]
        width, height = (length + 2 * _MARGIN for length in extent(kit.setter, figure, cell))
        page = Page([(_MARGIN, _MARGIN, figure_box(kit.setter, figure, cell))])
        title = puzzle.chart.title or chart_id(puzzle.chart)
        made.append(_WRITERS[to](Plan(width, height, [page], {}, title, kit.say("language"))))
    return made
