"""What every operation that makes pages shares: reading the options, naming the files, and making the PDFs."""

from collections.abc import Callable, Mapping

from printer.core.options import PrintOptions, Record
from printer.documents.kit import Kit
from printer.files.atomic_write import file_stem
from printer.files.reading import Reader
from printer.layout.pager import Plan
from printer.operations.arguments import some_options
from printer.operations.fitting import fitted, other_options
from printer.operations.output import Output
from printer.render.booklet import impose
from printer.render.pdf import Finish, write_pdf

_FLIP = "Print on both sides, flipping on the short edge. Then fold and staple."

Planner = Callable[[Kit], Mapping[str, Plan | None]]
"""Gives the plans by the ending of their file's name, the main one first."""


class Job:
    def __init__(self, options: PrintOptions | None, reader: Reader | None = None) -> None:
        self.options = some_options(options)
        self.reader = reader or Reader(self.options.encoding)
        self.kit = Kit(self.options, self.reader)

    def stem(self, name: str) -> str:
        """A telling name, from the title if there is one."""
        options = self.options
        labels = {
            options.paper: options.paper != "a4",
            "large-print": options.large_print or options.type_size,
            "booklet": options.booklet,
            f"{options.per_page}-up": options.per_page,
        }
        main = file_stem(options.title or name, file_stem(name, "puzzles"))
        return "-".join([main, *(file_stem(label, "") for label, on in labels.items() if on)])

    def plans(self, name: str, planner: Planner) -> dict[str, Plan]:
        def lay_out(options: PrintOptions) -> Mapping[str, Plan | None]:
            return planner(self.kit if options is self.options else Kit(options, self.reader))

        plans = fitted(lay_out, self.options, other_options)
        return {f"{self.stem(name)}{ending}.pdf": plan for ending, plan in plans.items() if plan}

    def output(self, plans: Mapping[str, Plan], records: list[Record]) -> Output:
        booklet = self.options.booklet
        final = {name: impose(plan) if booklet else plan for name, plan in plans.items()}
        files = {name: write_pdf(plan, Finish(tagged=not booklet, two_sided=booklet)) for name, plan in final.items()}
        pages = {name: len(plan.pages) for name, plan in final.items()}
        return Output(files, records, self.reader.notes + [_FLIP] * booklet, pages, self.reader.files)
