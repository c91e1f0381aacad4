"""Single pictures, and other programs' formats."""

from collections.abc import Sequence
from pathlib import Path

from printer.core.chart import Chart
from printer.core.grid import Grid
from printer.documents.grids import answer_figure, puzzle_figure
from printer.documents.kit import Kit
from printer.documents.records import chart_id
from printer.formats.links import write_link
from printer.formats.pzprv3 import write_pzprv3
from printer.formats.typed import write_typed
from printer.genres.verifying import Puzzle
from printer.output.pictures import write_png, write_svg
from printer.pages.figures import extent, figure_box
from printer.pages.flow import Page, Plan
from printer.resources.writing import beside, file_stem

PICTURES = {"svg": write_svg, "png": write_png}
_MARGIN = 6


def as_text(charts: Sequence[tuple[Chart, Grid | None]], to: str) -> str:
    """Each chart, with its answer if one is given and the format can hold it."""
    if to == "chart":
        return write_typed(charts)
    return "".join(write_pzprv3(*pair) if to == "pzprv3" else write_link(pair[0]) + "\n" for pair in charts)


def as_picture(kit: Kit, puzzle: Puzzle, to: str, answer: bool) -> bytes:
    figure, cell = (answer_figure if answer else puzzle_figure)(kit, puzzle), kit.style.cells["picture"]
    width, height = (length + 2 * _MARGIN for length in extent(kit.setter, figure, cell))
    page = Page([(_MARGIN, _MARGIN, figure_box(kit.setter, figure, cell))])
    return PICTURES[to](
        Plan(width, height, [page], {}, puzzle.chart.title or chart_id(puzzle.chart), kit.say("language"))
    )


def export_paths(charts: Sequence[Chart], to: str, answer: bool, output: Path) -> list[Path]:
    """A file for each chart: named by its id if `output` is a folder, else numbered if there are several."""
    if output.suffix and not output.is_dir():
        return [output] if len(charts) == 1 else [beside(output, str(n)) for n in range(1, len(charts) + 1)]
    paths: dict[Path, None] = {}
    for number, chart in enumerate(charts, 1):
        path = output / f"{file_stem(chart_id(chart), 'puzzle')}{'-answer' * answer}.{to}"
        while path in paths:
            path = beside(path, str(number))
        paths[path] = None
    return list(paths)
