"""Six lessons that take a class from the rules to a medium puzzle."""

from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from printer.core.options import AnyOptions, Layer
from printer.core.workers import Workers
from printer.documents.course import CoursePages
from printer.documents.course_plan import course_plan
from printer.documents.lessons import picture_anchor
from printer.genres import a_genre
from printer.genres.verdicts import blank_marks
from printer.layout.pager import Plan
from printer.production.output import DEFAULT_FOLDER, Output
from printer.production.press import Press
from printer.supply.records import Record, puzzle_record
from printer.teaching.courses import units
from printer.teaching.transcript import picture_record


@dataclass
class _Folder(Output):
    _name: str = ""

    def _places(self, output: str | Path | None) -> dict[str, Path]:
        return {name: Path(output or DEFAULT_FOLDER / self._name) / name for name in self.files}


def course(genre: str, options: AnyOptions = None, *, jobs: int | None = 1, executor: Executor | None = None) -> Output:
    """The teacher's plan, and each lesson's slides, sheet and key. They are saved in a folder."""
    press, genre = Press(options, Layer(booklet=False)), a_genre(genre)
    pages, plans, records, starts = (
        CoursePages(press.say, genre, press.options.title.strip()),
        dict[str, Plan](),
        list[Record](),
        [],
    )
    with Workers(jobs, executor) as workers:
        lessons = units(genre, workers)
    for unit in lessons:
        stem, slides = f"lesson-{unit.number}", press.slides(pages.deck(unit))
        sheet, key = press.plans("", lambda _: [pages.sheet(unit), pages.key(unit)]).values()  # noqa: B023
        plans |= {f"{stem}-slides.pdf": slides} | (own := {f"{stem}-sheet.pdf": sheet, f"{stem}-key.pdf": key})
        starts.append(slides.folios | {"": len(slides.pages) + 1})
        told = [
            (picture_record(press.say, each), picture_anchor(each), picture_anchor(each, "answer"))
            for each in unit.practice
        ]
        for n, each in enumerate(unit.exercises, 1):
            marks = list(each.begun or blank_marks(each.puzzle))
            told.append((puzzle_record(each.puzzle) | {"number": n, "marks": marks}, f"puzzle {n}", f"answer {n}"))
        records += [record | {"lesson": unit.number} | press.places(own, *anchors) for record, *anchors in told]
    (plan,) = press.plans("", lambda _: [course_plan(pages, lessons, starts)]).values()
    return _Folder(**vars(press.output({"plan.pdf": plan} | plans, records)), _name=press.stem(f"{genre} course"))
