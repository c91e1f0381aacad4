"""Small positions to practise a technique on."""

from collections.abc import Iterable
from concurrent.futures import Executor

from printer.core.arguments import a_grade, several, text, whole
from printer.core.chart import EASY, EXPERT, GRADES
from printer.core.dice import fresh_seed
from printer.core.errors import fault, raise_all, suggest
from printer.core.messages import Message
from printer.core.options import AnyOptions
from printer.core.workers import Workers
from printer.documents.lessons import picture_anchor
from printer.documents.practice import practice_documents
from printer.genres import GENRES, a_genre
from printer.production.output import Output
from printer.production.press import Press
from printer.teaching.lessons import moving_techniques, teaching_fingerprints
from printer.teaching.practice import positions
from printer.teaching.transcript import picture_record

USUAL_POSITIONS, MOST_POSITIONS = 6, 120


def practice(
    genre: str,
    options: AnyOptions = None,
    *,
    techniques: str | Iterable[str] = (),
    grade: str | None = None,
    count: int = USUAL_POSITIONS,
    seed: str | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Positions with one move to find, for these techniques; or else for those of the grade, easy by default."""
    press, levels = Press(options), GENRES[genre := a_genre(genre)].techniques
    named = [text("a technique", each, "zero").strip().lower() for each in several("techniques", techniques)]
    raise_all(
        [
            fault("unknown_technique", word=each, genre=genre, remedy=suggest(each, levels), field="techniques")
            for each in named
            if each not in levels
        ]
    )
    if (grade := a_grade(grade or GRADES[EASY]) if grade or not named else "") not in ("", *GRADES[:EXPERT]):
        raise fault("unknown_choice", word=grade, remedy=suggest(grade, GRADES[:EXPERT], "grade"), field="grade")
    if others := [each for each in named if grade not in ("", GRADES[levels[each]])]:
        raise fault("technique_of_other_grade", technique=others[0], grade=GRADES[levels[others[0]]], field="grade")
    if not max(1, len({*named})) <= (count := whole("count", count)) <= MOST_POSITIONS:
        raise fault(
            "out_of_range", "count", value=count, least=max(1, len({*named})), most=MOST_POSITIONS, field="count"
        )
    chosen = [name for name in levels if name in named] or [
        name for name in moving_techniques(genre) if GRADES[levels[name]] == grade
    ]
    seed = fresh_seed() if seed is None else str(seed)
    with Workers(jobs, executor) as workers:
        pictures = positions(genre, chosen, count, seed, workers, {*teaching_fingerprints([genre])})
    plans = press.plans(
        f"{genre} practice {' '.join(named[:2]) or grade} {seed}",
        lambda options: practice_documents(press.say, options, pictures),
    )
    records = [
        picture_record(press.say, each) | press.places(plans, picture_anchor(each), picture_anchor(each, "answer"))
        for each in pictures
    ]
    made = press.output(plans, records)
    made.notes.append(Message("seed_was", seed=seed))
    return made
