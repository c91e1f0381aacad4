"""The guide: rules, a lesson for each group of techniques, mistakes, and what to play next."""

from collections.abc import Collection, Sequence

from printer.core.chart import GRADES, HARD
from printer.core.grid import Cell
from printer.core.options import Record
from printer.documents import rules as front
from printer.documents.figures import position_figure
from printer.documents.kit import Kit
from printer.documents.legends import highlights_key, marks_key
from printer.documents.rules import Section
from printer.formats.links import write_link
from printer.formats.records import step_record
from printer.genres import GENRES
from printer.ink.highlights import Highlights
from printer.layout.boxes import Box, Folios, stack
from printer.layout.cards import card, tagged_heading
from printer.layout.pager import Pager, Plan
from printer.teaching.lessons import Lesson, Picture, highlights_used, lessons, rules_board
from printer.teaching.narrator import Narrator
from printer.teaching.positions import attempt_figure, blank_marks, step_figure


def _clashing(picture: Picture) -> list[Cell]:
    return sorted({cell for clash in picture.clashes for cell in clash.cells})


def _words(kit: Kit, picture: Picture) -> tuple[str, str, str]:
    """A picture's name, the reason in general, and the caption that names its cells."""
    narrator, step = Narrator(kit.say, picture.puzzle.chart), picture.step
    say = narrator.say
    if say.has(f"{picture.id}_caption"):
        caption = say(f"{picture.id}_caption", centres=picture.centres)
    elif step:
        caption = narrator.step(step, with_attempts=False)
    else:
        caption = say("clashes_found", clashes=map(narrator.clash, picture.clashes))
    if say.has(f"{picture.id}_why"):
        caption += " " + say(f"{picture.id}_why")

    def own_or_general(part: str) -> str:
        topics = (picture.id, step.technique) if step else (picture.id,)
        return next((say(f"{topic}_{part}") for topic in topics if say.has(f"{topic}_{part}")), "")

    return own_or_general("name"), own_or_general("rule"), caption


def _picture_card(kit: Kit, pager: Pager, picture: Picture, heading: str = "") -> Box:
    """With `heading`, it is the answer to a "your turn", which needs no general rule."""
    puzzle, marks, step = picture.puzzle, picture.marks, picture.step
    name, reason, caption = _words(kit, picture)
    grade = kit.say(GRADES[GENRES[puzzle.chart.genre].techniques[step.technique]]) if step and not heading else ""

    def words(width: float) -> list[Box]:
        title = tagged_heading(kit, ": ".join(filter(None, (heading, name))), grade, width)
        return [
            title,
            *([] if heading else [kit.setter.text(reason, width)]),
            kit.setter.text(caption, width),
        ]

    if step is None:
        shown = Highlights(evidence=picture.striped, sides=picture.sides, clashes=_clashing(picture))
        return card(kit, pager, position_figure(kit, puzzle, marks, shown), words)
    narrator = Narrator(kit.say, puzzle.chart)
    attempts = [(attempt_figure(kit, puzzle, marks, attempt), narrator.attempt(attempt)) for attempt in step.attempts]
    return card(kit, pager, step_figure(kit, puzzle, marks, step), words, attempts)


def _turn_card(kit: Kit, pager: Pager, picture: Picture, number: int, answered: bool) -> Box:
    say, step, answer = kit.say, picture.step, _anchor(picture, "answer")

    def pointer(folios: Folios) -> str:
        return say("answer_in_other_file" if kit.options.answers == "separate" else "answer_on", page=folios[answer])

    def words(width: float) -> list[Box]:
        question = say("your_turn_question", cell=step.cell) if step else say("your_turn_mistake")
        boxes = [
            tagged_heading(kit, say("your_turn", number=number), "", width),
            kit.setter.text(question, width),
        ]
        return boxes + [kit.setter.text(pointer, width, "small", link=answer)] * answered

    shown = Highlights(decided=[step.cell] if step else [])
    return card(kit, pager, position_figure(kit, picture.puzzle, picture.marks, shown), words)


def _anchor(picture: Picture, role: str = "picture") -> str:
    return f"{role} {picture.puzzle.chart.genre} {picture.id}"


def _add_lesson(kit: Kit, pager: Pager, lesson: Lesson, pictures: Sequence[Picture], outline: int) -> None:
    genre = lesson.turn.puzzle.chart.genre
    say = kit.say.about(genre)
    section = Section(say(f"section_{lesson.id}"), f"lesson {genre} {lesson.id}")
    note = kit.setter.text(say(f"section_{lesson.id}_note"), pager.width)
    cards = [_picture_card(kit, pager, picture).anchored(_anchor(picture)) for picture in pictures]
    heading = front.section_heading(kit, pager.width, section, 2, outline)
    # The opening words stay with the first picture, unless that would part the picture from its own words.
    note.keep = stack([heading, note, cards[0]]).height <= pager.height
    pager.add(heading, note, *cards)


def _add_key(kit: Kit, pager: Pager, genre: str, *, with_clash: bool) -> None:
    note = kit.setter.text(kit.say("reading_note"), pager.width)
    names = [name for name in highlights_used(genre) if name != "clash" or with_clash]
    pager.add(note, *highlights_key(kit, genre, names, pager.width))


def add_techniques(kit: Kit, pager: Pager, genre: str, heading: Box, needed: Collection[str] | None = None) -> None:
    """The lessons for the techniques needed, or for all, without the exercises and the mistakes."""
    pager.add(heading, *marks_key(kit, genre, pager.width, with_clash=False))
    _add_key(kit, pager, genre, with_clash=True)
    for lesson in lessons(genre):
        taught = [
            picture
            for picture in lesson.pictures
            if picture.step and (needed is None or picture.step.technique in needed)
        ]
        if taught:
            # Pictures that write no mark explain the words that the others use.
            words = [picture for picture in lesson.pictures if not (picture.step and picture.step.mark)]
            _add_lesson(kit, pager, lesson, [picture for picture in lesson.pictures if picture in taught + words], 2)


def plan_guide(kit: Kit, genre: str) -> tuple[Plan, Plan | None]:
    say, setter, pager = kit.say.about(genre), kit.setter, kit.pager()
    width, answers = pager.width, kit.options.answers
    title = kit.options.title.strip() or say("guide_title", genre=say("genre"))
    pager.add(front.title_block(kit, width, title, say("guide_summary")))
    *rules, example = front.rules_panel(kit, rules_board(genre), width)
    pager.add(*rules, example.anchored(f"picture {genre} rules"))
    pager.add(
        setter.heading(say("key_heading"), width, 2, "subheading"),
        *marks_key(kit, genre, width, with_clash=True),
    )
    if len(pager.pages) == 1:
        pager.end_page()
    pager.add(front.section_heading(kit, width, Section(say("reading_pictures"), "key"), 2))
    _add_key(kit, pager, genre, with_clash=False)
    for number, lesson in enumerate(lessons(genre), 1):
        _add_lesson(kit, pager, lesson, lesson.pictures, 1)
        pager.add(_turn_card(kit, pager, lesson.turn, number, answers != "none").anchored(_anchor(lesson.turn)))

    ending = [
        front.section_heading(kit, width, Section(say("play_next"), "next"), 2),
        setter.text(say("next_start"), width),
    ]
    for grade in GRADES[: HARD + 1]:
        ending += [
            setter.heading(say(grade), width, 3, "body").spaced(1.4 * setter.gap),
            setter.text(say(f"next_{grade}"), width).spaced(0),
        ]
    pager.add(stack(ending))

    answer_pager = kit.pager() if answers == "separate" else pager
    if answers != "none":
        answer_pager.end_page()
        answer_pager.add(front.section_heading(kit, width, Section(say("your_turn_answers"), "answers")))
        for number, lesson in enumerate(lessons(genre), 1):
            box = _picture_card(kit, pager, lesson.turn, say("your_turn", number=number))
            answer_pager.add(box.anchored(_anchor(lesson.turn, "answer")))
    plan = kit.plan(pager, title)
    separate = kit.plan(answer_pager, say("answers_title", title=title)) if answers == "separate" else None
    plan.elsewhere = separate.folios if separate else {}
    return plan, separate


def _record(kit: Kit, plan: Plan, picture: Picture) -> Record:
    chart, step = picture.puzzle.chart, picture.step
    return {
        "picture": picture.id,
        "url": write_link(chart),
        "page": kit.position(plan, _anchor(picture)),
        "marks": list(picture.marks),
        "step": step and step_record(step, Narrator(kit.say, chart).step(step)),
        "clashes": [list(cell) for cell in _clashing(picture)],
    }


def guide_records(kit: Kit, plan: Plan, genre: str) -> list[Record]:
    board = rules_board(genre)
    pictures = [Picture("rules", board, blank_marks(board))]
    pictures += [picture for lesson in lessons(genre) for picture in (*lesson.pictures, lesson.turn)]
    return [_record(kit, plan, picture) for picture in pictures]
