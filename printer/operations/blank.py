"""Empty grids, for pupils who set puzzles."""

from printer.core.arguments import a_size, whole
from printer.core.errors import fault
from printer.core.grid import Size
from printer.core.options import AnyOptions
from printer.documents.drafts import blank_document
from printer.genres import a_genre
from printer.production.class_sets import a_sheets_worth
from printer.production.output import Output
from printer.production.press import Press

_USUAL_SIZE = Size(5, 5)
_MOST_GRIDS = 100


def blank(
    genre: str, options: AnyOptions = None, *, size: str | int | Size | None = None, count: int | None = None
) -> Output:
    """Empty grids, with instructions for setting a puzzle by hand."""
    press, genre, grid = Press(options), a_genre(genre), _USUAL_SIZE if size is None else a_size(size)
    wanted = a_sheets_worth(grid, press.options) if count is None else whole("count", count)
    if not 1 <= wanted <= _MOST_GRIDS:
        raise fault("grid_limits", wanted=wanted, most=_MOST_GRIDS, field="count")
    plans = press.plans(
        f"{genre} blank {grid}", lambda options: [blank_document(press.say, options, genre, grid, wanted)]
    )
    ((file, plan),) = plans.items()
    place = {"genre": genre, "rows": grid.rows, "cols": grid.cols, "file": file}
    return press.output(
        plans, [place | {"number": n, "page": press.position(plan, f"grid {n}")} for n in range(1, wanted + 1)]
    )
