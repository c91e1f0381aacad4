"""Everything that setting a document needs, made once from the options; and writing the result."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from printer.core.errors import InputError, quoted, raise_all
from printer.core.grid import Size
from printer.documents.options import PrintOptions
from printer.output.booklet import impose, sides
from printer.output.pdf import Finish, write_pdf
from printer.pages.flow import Frame, Pager, Plan
from printer.pages.style import LARGE_TYPE, load_style, paper_named, papers
from printer.pages.text import Typesetter
from printer.resources.fonts import Fonts
from printer.resources.wording import Wording
from printer.resources.writing import write_files

ANSWER_PLACES = ("back", "separate", "none")
_LONGEST_TITLE = 300


def _path(name: str | Path | None) -> Path | None:
    return Path(name) if name else None


class Kit:
    def __init__(self, options: PrintOptions) -> None:
        if options.answers not in ANSWER_PLACES:
            raise InputError(f"answers cannot go {quoted(options.answers)}", "Use back, separate or none")
        if options.per_page not in (None, 1, 2, 4):
            raise InputError(f"{options.per_page} puzzles cannot share a page", "Use 1, 2 or 4")
        if len(options.title) > _LONGEST_TITLE:
            raise InputError("the title is too long", f"Keep it to {_LONGEST_TITLE} characters")
        self.options = options
        large_type = options.type_size if options.type_size is not None else LARGE_TYPE if options.large_print else None
        self.style = load_style(large_type, _path(options.layout), options.ink_saver)
        self.setter = Typesetter(self.style, Fonts(_path(options.font)))
        self.say = Wording(_path(options.wording))
        self.frame = self._frame_on(paper_named(options.paper))
        raise_all(self.setter.fonts.faults([(options.title, "the title")]))
        self.inputs = [Path(name) for name in (options.layout, options.font) if name]

    def pager(self) -> Pager:
        return Pager(self.setter, self.frame)

    def plan(self, pager: Pager, title: str, author: str = "") -> Plan:
        return pager.plan(title, self.say("language"), author)

    def size_name(self, size: Size) -> str:
        return self.say("size", rows=size.rows, cols=size.cols)

    def genre_name(self, genre: str) -> str:
        return self.say.about(genre)("genre")

    def too_large(self, size: Size, least_cell: float, captions: float, where: str, labels: float = 0) -> InputError:
        """The refusal of a grid whose cells would be too small, with the paper that would hold it.

        `captions` is the height that words take with it, and `labels` the width.
        """
        cause = f"this {size} grid is too large to be legible on this page"
        edge = 2 * self.style.weights.frame
        for name, paper in papers().items():
            page = Pager(self.setter, self._frame_on(paper))
            if (
                size.cols * least_cell + edge + labels <= page.width
                and size.rows * least_cell + edge + captions <= page.height
            ):
                remedy = f"Use a trim as large as {name} paper" if self.frame.facing else f"Use --paper {name}"
                return InputError(cause, remedy, where)
        smaller = ", or leave out large print" if self.style.large_print else ""
        return InputError(f"{cause}, or on any other paper", f"Use 'export --to svg' for a poster{smaller}", where)

    def position(self, plan: Plan, anchor: str) -> int | None:
        """Where an anchor lies in the PDF, which in a booklet is not the number printed on its page."""
        page = plan.folios.get(anchor)
        if page is None or not self.options.booklet:
            return page
        return next(side for side, pair in enumerate(sides(plan), 1) if page in pair)

    def write(
        self,
        plans: Mapping[Path, Plan],
        inputs: Iterable[Path] = (),
        others: Mapping[Path, bytes] | None = None,
    ) -> dict[Path, int]:
        """Write all the files or none. Returns each one's number of pages."""
        booklet = self.options.booklet
        final = {path: impose(plan) if booklet else plan for path, plan in plans.items()}
        finish = Finish(tagged=not booklet, two_sided=booklet)
        files = {path: write_pdf(plan, finish) for path, plan in final.items()} | dict(others or {})
        write_files(files, [*inputs, *self.inputs])
        return {path: len(final[path].pages) if path in final else 0 for path in files}

    def _frame_on(self, paper: tuple[float, float]) -> Frame:
        width, height = (paper[1] / 2, paper[0]) if self.options.booklet else paper
        margin = self.style.margin_on(width if not self.options.booklet else 0.7 * width)
        return Frame(width, height, margin, margin, margin, margin)
