"""The teacher's plan of a course: what to do and say in each minute."""

from collections.abc import Iterator, Mapping, Sequence

from printer.documents.course import CoursePages
from printer.documents.rules import how_to_play
from printer.documents.tree import (
    Block,
    Contents,
    Document,
    Item,
    Link,
    List,
    Paragraph,
    Section,
    Span,
    TextTable,
    Title,
    new_part,
)
from printer.teaching.courses import Unit
from printer.teaching.lessons import example_of

_FIRST_MINUTES = {"opening": 5, "teach": 7, "mistake": 2, "practice": 6, "puzzles": 8, "review": 2}
_MINUTES = _FIRST_MINUTES | {"opening": 3, "teach": 6, "puzzles": 10, "review": 3}
"""The first lesson has the rules to get through."""


def _timetable(pages: CoursePages, unit: Unit, starts: Mapping[str, int]) -> Iterator[tuple[int, str, str]]:
    """Each stretch of the lesson: its minutes, what to do and what to say. `starts` has each part's first slide."""
    say, minutes, ends = pages.say, _FIRST_MINUTES if unit.number == 1 else _MINUTES, [*starts.values()][1:]
    slides = {part: say("course_slides", first=first, last=end - 1) for (part, first), end in zip(starts.items(), ends)}
    yield 1, say("plan_opening", slides=slides["opening"]), pages.own(unit, "aim")
    do = say("plan_rules" if unit.number == 1 else "plan_recap", slides=slides["rules"])
    yield minutes["opening"] - 1, do, pages.own(unit, "say")
    for at, picture in enumerate(unit.taught):
        topic = picture.step.technique if picture.step else picture.id
        is_asked, share = bool(picture.step and picture.step.mark), (minutes["teach"] + at) // len(unit.taught)
        name = say(f"{picture.id}_name" if say.has(f"{picture.id}_name") else f"{topic}_name")
        do = say("plan_ask" if is_asked else "plan_show", slides=slides[f"teach {picture.id}"], name=name)
        yield (
            share,
            do,
            say("plan_then", ask=say(f"{topic}_hint"), tell=say(f"{topic}_rule")) if is_asked else say(f"{topic}_rule"),
        )
    yield (
        minutes["mistake"],
        say("plan_mistake", slides=slides["mistake"]),
        say("plan_then", ask=say("course_spot_question"), tell=say(f"{unit.mistake.id}_rule")),
    )
    yield minutes["practice"] - 2, say("plan_practice", slides=slides["practice"]), say("plan_practice_say")
    yield 2, say("plan_practice_answers", slides=slides["practice answers"]), say("plan_practice_answers_say")
    yield minutes["puzzles"], say("plan_puzzles", slides=slides["puzzles"]), pages.own(unit, "prompt")
    yield minutes["review"], say("plan_review", slides=slides["review"]), say("plan_review_say")


def _planned(pages: CoursePages, unit: Unit, starts: Mapping[str, int]) -> Section:
    say, rows, now = pages.say, [], 0
    for minutes, *words in _timetable(pages, unit, starts):
        rows.append([[Span(text)] for text in (say("plan_minutes", first=now, last=now + minutes), *words)])
        now += minutes
    headings = [[Span(say(f"plan_{column}_heading"))] for column in ("minutes", "do", "say")]
    blocks: list[Block] = [
        Paragraph(say("plan_aim", aim=pages.own(unit, "goal")), "lead"),
        TextTable(headings, rows, ["left"] * len(headings)),
        Section(
            say("plan_mistakes"),
            [List([Item("•", text) for text in say.paragraphs(f"course_{unit.id}_mistakes")])],
            style="minor_heading",
        ),
    ]
    return new_part(pages.heading(unit), blocks, f"lesson {unit.number}")


def course_plan(pages: CoursePages, units: Sequence[Unit], starts: Sequence[Mapping[str, int]]) -> Document:
    say, lessons = pages.say, [_planned(pages, *each) for each in zip(units, starts)]
    front: list[Block] = [
        Title(pages.title, say("plan_subtitle")),
        *(Paragraph(text, "essay") for text in say.paragraphs("plan_introduction")),
        how_to_play(pages.wording, example_of(pages.genre), "part"),
        Contents([Link(each.title, each.anchor) for each in lessons], say("contents")),
    ]
    return Document(pages.title, say.language, [*front, *lessons])
