"""The press takes documents to PDFs, by the options of one run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from printer.core.errors import raise_all
from printer.core.messages import Message
from printer.core.options import AnyOptions, PrintOptions, layered
from printer.documents.puzzles import Entry
from printer.documents.tree import Bundle, Document
from printer.files.reader import Reader
from printer.files.writer import file_stem
from printer.formats.records import Record, puzzle_record
from printer.genres.verdicts import Blank, Puzzle
from printer.layout.flow import lay_out
from printer.layout.frames import Frame, loose_frame
from printer.layout.pager import Plan, bundled
from printer.layout.text import Typesetter
from printer.layout.themes import Theme, load_theme
from printer.production.output import Output
from printer.production.remedies import fitted, other_options
from printer.render.booklet import impose, sides
from printer.render.pdf import Finish, write_pdf
from printer.wording.sentences import Wording


class Press:
    """The options of one run, checked, with the wording and the theme that they name."""

    def __init__(self, *layers: AnyOptions, reader: Reader | None = None) -> None:
        self.options = options = layered(*layers)
        self.reader = reader or Reader(options.encoding)
        self.say = Wording(options.wording, self.reader, options.lang)
        self.theme = load_theme(options, self.reader)
        self.check_text([(options.title, "the title")], "title")

    def check_text(self, texts: Iterable[tuple[str, str]], field: str = "") -> None:
        """Refuse any that no font can print, each at the place that is paired with it."""
        setter, texts = Typesetter(self.theme, self.say.language), list(texts)
        raise_all([error.at("", field) for error in setter.faults(texts)])
        for text, where in texts:
            if letters := setter.forms_lacking(text):
                self.reader.note(Message("form_lacking", where, letters=letters, text=text))

    def check_credits(self, puzzles: Iterable[Puzzle | Blank]) -> None:
        charts = (puzzle.chart for puzzle in puzzles)
        self.check_text((f"{each.title} {each.author}", each.origin) for each in charts if each.title or each.author)

    def stem(self, name: str) -> str:
        """A telling name, from the title if there is one."""
        options = self.options
        labels = {
            options.paper: options.paper != "a4",
            "large-print": options.large_type,
            "booklet": options.booklet,
            f"{options.per_page}-up": options.per_page,
        }
        main = file_stem(options.title or name, file_stem(name, "puzzles"))
        return "-".join([main, *(file_stem(label, "") for label, on in labels.items() if on)])

    def plans(
        self,
        name: str,
        write: Callable[[PrintOptions], Sequence[Document | Bundle]],
        endings: Sequence[str] = ("", "-answers"),
    ) -> dict[str, Plan]:
        """The documents' pages, by file name. Each may name the pages of the others."""

        @cache
        def look(options: PrintOptions) -> tuple[Theme, Frame]:
            theme = self.theme if options == self.options else load_theme(options, self.reader)
            return theme, loose_frame(theme, options.paper, options.booklet)

        def plan(options: PrintOptions) -> list[Plan]:
            def pages(document: Document | Bundle) -> Plan:
                if isinstance(document, Document):
                    return lay_out(document, *look(options))
                parts = [lay_out(part, *look(own)) for part, own in document.parts]
                return bundled(
                    parts, document.title, document.language, two_sided=options.duplex and not options.booklet
                )

            return [pages(document) for document in write(options)]

        plans = fitted(plan, self.options, other_options)
        for one, other in zip(plans, reversed(plans)) if plans[1:] else ():
            one.elsewhere = other.folios
        return {f"{self.stem(name)}{ending}.pdf": each for ending, each in zip(endings, plans)}

    def position(self, plan: Plan, anchor: str) -> int | None:
        """Where an anchor lies in the PDF, which in a booklet is not the number printed on its page."""
        page = plan.folios.get(anchor)
        if page is None or not self.options.booklet:
            return page
        return next(side for side, pair in enumerate(sides(plan), 1) if page in pair)

    def record(self, entry: Entry, plans: Mapping[str, Plan]) -> Record:
        """A puzzle's record, with where it and its answer were printed. The last plan holds any answers."""
        assert isinstance(entry.puzzle, Puzzle)
        (file, plan), (answer_file, answers) = (items := list(plans.items()))[0], items[-1]
        page, answer_page = self.position(plan, entry.anchor), self.position(answers, entry.answer_anchor)
        place = {"number": entry.number, "file": file if page else None, "page": page}
        place |= {"answer_page": answer_page, "answer_file": answer_file if answer_page else None}
        return puzzle_record(entry.puzzle) | place

    def output(self, plans: Mapping[str, Plan], records: list[Record]) -> Output:
        booklet = self.options.booklet
        final = {name: impose(plan) if booklet else plan for name, plan in plans.items()}
        finish = Finish(tagged=not booklet, flip="Short" if booklet else "Long" if self.options.duplex else "")
        files = {name: write_pdf(plan, finish) for name, plan in final.items()}
        pages = {name: len(plan.pages) for name, plan in final.items()}
        notes = self.reader.notes + ([Message("fold_booklet")] if booklet else [])
        return Output(files, records, [*notes], pages, self.reader.files, final)
