"""Everything that setting a document needs, made once from the options; and writing the result."""

from printer.core.errors import DoesNotFit, InputError, quoted, raise_all
from printer.core.grid import Size
from printer.core.options import PrintOptions
from printer.files.reading import Reader
from printer.layout.pager import Frame, Pager, Plan
from printer.layout.text import Typesetter
from printer.layout.themes import LARGE_TYPE, load_style, paper_named
from printer.render.booklet import sides
from printer.typesetting.fonts import Fonts
from printer.wording.sentences import Wording

ANSWER_PLACES = ("back", "separate", "none")
_LONGEST_TITLE = 300


class Kit:
    def __init__(self, options: PrintOptions, reader: Reader) -> None:
        if options.answers not in ANSWER_PLACES:
            raise InputError(f"answers cannot go {quoted(options.answers)}", "Use back, separate or none")
        if options.per_page not in (None, 1, 2, 4):
            raise InputError(f"{options.per_page} puzzles cannot share a page", "Use 1, 2 or 4")
        if len(options.title) > _LONGEST_TITLE:
            raise InputError("the title is too long", f"Keep it to {_LONGEST_TITLE} characters")
        self.options = options
        large_type = options.type_size if options.type_size is not None else LARGE_TYPE if options.large_print else None
        self.style = load_style(large_type, options.layout, options.ink_saver, reader)
        self.setter = Typesetter(self.style, Fonts(options.font, reader))
        self.say = Wording(options.wording, reader)
        self.frame = self._frame_on(paper_named(options.paper))
        raise_all(self.setter.fonts.faults([(options.title, "the title")]))

    def pager(self) -> Pager:
        return Pager(self.setter, self.frame)

    def plan(self, pager: Pager, title: str, author: str = "") -> Plan:
        return pager.plan(title, self.say("language"), author)

    def size_name(self, size: Size) -> str:
        return self.say("size", rows=size.rows, cols=size.cols)

    def genre_name(self, genre: str) -> str:
        return self.say.about(genre)("genre")

    def too_large(self, size: Size, where: str = "") -> InputError:
        return DoesNotFit(f"this {size} grid is too large to be legible on this page", "", where)

    def position(self, plan: Plan, anchor: str) -> int | None:
        """Where an anchor lies in the PDF, which in a booklet is not the number printed on its page."""
        page = plan.folios.get(anchor)
        if page is None or not self.options.booklet:
            return page
        return next(side for side, pair in enumerate(sides(plan), 1) if page in pair)

    def _frame_on(self, paper: tuple[float, float]) -> Frame:
        width, height = (paper[1] / 2, paper[0]) if self.options.booklet else paper
        margin = self.style.margin_on(width if not self.options.booklet else 0.7 * width)
        return Frame(width, height, margin, margin, margin, margin)
