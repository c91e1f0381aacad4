"""Printing a class's handouts and their key, whether the set is new or is being reprinted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from printer.core.chart import Chart
from printer.core.errors import placed_at
from printer.core.notes import named_note, warning
from printer.core.workers import Workers
from printer.documents.class_set import class_documents, entries_of, key_document
from printer.layout.pager import Plan
from printer.operations.output import Output
from printer.operations.printing import Job
from printer.supply.dealing import Handout
from printer.teaching.hints import Hint, hints_for
from printer.wording.sentences import Wording


def speaking(job: Job, wanted: Iterable[tuple[str, str]]) -> Callable[[str], Wording]:
    """The wording of each language. Those `wanted` are tried at once, each with the place that asks for it."""
    speak = cache(lambda lang: Wording(job.options.wording, job.reader, lang) if lang else job.say)
    for lang, where in wanted:
        with placed_at(where):
            speak(lang)
    return speak


def hints_in(job: Job, handouts: Sequence[Handout], workers: Workers) -> dict[Chart, Hint]:
    puzzles = {puzzle.chart: puzzle for each in handouts for puzzle in each.puzzles if job.options.hints}
    return dict(zip(puzzles, hints_for(list(puzzles.values()), workers)))


def printed(
    job: Job,
    speak: Callable[[str], Wording],
    handouts: Sequence[Handout],
    name: str,
    title: str,
    shared: bool,
    hints: Mapping[Chart, Hint],
    *,
    key_only: bool = False,
) -> Output:
    if key_only:
        plans = job.plans(name, lambda options: [key_document(job.say, handouts, title, shared)], ["-key"])
    else:
        plans = job.plans(
            name, lambda options: class_documents(speak, options, handouts, title, shared, hints), ["", "-key"]
        )
    records = [
        job.record(entry, plans)
        | {"sheet": handout.code, "name": handout.name or None, "group": handout.needs.group or None}
        for handout in handouts
        for entry in entries_of(handout, shared)
    ]
    made = job.output(plans, records)
    made.notes += [] if job.options.duplex or job.options.booklet else _on_two_sides(next(iter(plans.values())))
    return made


def _on_two_sides(plan: Plan) -> list[str]:
    """What to say if a two-sided copy would put two pupils on one leaf."""
    if not any(start % 2 for start in plan.handouts):
        return []
    advice = "two-sided copies would put two pupils on one leaf. Copy on one side, or add --duplex."
    if len(plan.handouts) == len(plan.pages):
        return [named_note("two_sides", f"Each sheet is one page, so {advice}")]
    return [named_note("two_sides", warning(f"some sheets have an odd number of pages, so {advice}"))]
