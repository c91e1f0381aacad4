"""One grid as a picture."""

from collections.abc import Callable, Sequence
from functools import partial

from printer.documents.figures import answer_figure, puzzle_figure
from printer.formats.records import chart_id
from printer.genres.verifying import Puzzle
from printer.layout.figures import lay_out_figure
from printer.layout.pager import Plan
from printer.operations.printing import Job
from printer.render.pdf import Finish, write_pdf
from printer.render.png import write_png
from printer.render.svg import write_svg

# Each writer, with its margin in points. A PDF is for placing in a layout program, so it is cropped to the ink.
_WRITERS: dict[str, tuple[Callable[[Plan], bytes], float]] = {
    "svg": (write_svg, 6),
    "png": (write_png, 6),
    "pdf": (partial(write_pdf, finish=Finish()), 0),
}


def pictures(job: Job, puzzles: Sequence[Puzzle], to: str, answer: bool) -> list[bytes]:
    (write, margin), figure = _WRITERS[to], answer_figure if answer else puzzle_figure
    return [
        write(lay_out_figure(figure(job.say, puzzle), job.theme, puzzle.chart.title or chart_id(puzzle.chart), margin))
        for puzzle in puzzles
    ]
