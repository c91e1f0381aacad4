"""A course on paper: each lesson's slides, sheet and key."""

from string import ascii_uppercase

from printer.core.grid import PLAIN
from printer.core.highlights import Highlights
from printer.documents.class_set import sheet_rules
from printer.documents.figures import Figure, answer_figure, puzzle_figure
from printer.documents.lessons import LessonLog
from printer.documents.practice import answer_cards, question
from printer.documents.rules import numbered_rules
from printer.documents.slides import IN_THE_QUESTION, card_slides, picture_slides, rule_slides
from printer.documents.tree import (
    Block,
    Captioned,
    Deck,
    Document,
    GridRow,
    Item,
    List,
    Paragraph,
    Section,
    SheetHead,
    Slide,
    Span,
)
from printer.teaching.courses import Exercise, Unit
from printer.teaching.lessons import example_of
from printer.wording.sentences import Wording

_NUDGED_MOVES = 3


class CoursePages:
    def __init__(self, wording: Wording, genre: str, title: str) -> None:
        self.wording, self.genre, self.say = wording, genre, wording.about(genre)
        self.title = title or self.say("course_title", genre=self.say("genre"))

    def own(self, unit: Unit, part: str) -> str:
        return self.say(f"course_{unit.id}_{part}")

    def heading(self, unit: Unit) -> str:
        return self.say("course_lesson", number=unit.number, title=self.own(unit, "title"))

    def _letters(self, unit: Unit) -> list[str]:
        return [*ascii_uppercase[: len(unit.practice)]]

    def _names(self, unit: Unit) -> list[str]:
        """Of its exercises."""
        return [
            *(self.say("puzzle_number", number=n) for n in range(1, len(unit.exercises))),
            self.say("course_stretch"),
        ]

    def _begun(self, exercise: Exercise) -> Figure:
        return Figure(exercise.puzzle.chart, self.say, exercise.begun or None, Highlights() if exercise.begun else None)

    def _reminders(self, unit: Unit) -> dict[str, str]:
        """Each idea's name, with its rule."""
        topics = dict.fromkeys(each.step.technique if each.step else each.id for each in unit.taught)
        return {self.say(f"{topic}_name"): self.say(f"{topic}_rule") for topic in topics}

    def sheet(self, unit: Unit) -> Document:
        say, heading = self.say, self.heading(unit)
        reminders = [
            Item("•", [Span(say("course_term", name=name), bold=True), Span(f" {rule}")])
            for name, rule in self._reminders(unit).items()
        ]
        practice = [question(say, *each) for each in zip(unit.practice, self._letters(unit))]
        puzzles = [
            Captioned(self._begun(each), name, f"puzzle {n}")
            for n, (each, name) in enumerate(zip(unit.exercises, self._names(unit)), 1)
        ]
        task = say("course_finish" if any(each.begun for each in unit.exercises) else "course_solve")
        blocks: list[Block] = [
            SheetHead(heading, "", "", say("name"), ""),
            sheet_rules(self.wording, self.genre, slim=True),
            List(reminders),
            Section(say("practice_task"), [GridRow(practice)], style="minor_heading"),
            Section(task, [GridRow(puzzles)], style="minor_heading"),
        ]
        return Document(self.title, say.language, blocks, for_children=True)

    def _nudge(self, exercise: Exercise, name: str) -> str:
        """Its first few moves, as far as the first that is more than a note."""
        real = next((at for at, move in enumerate(exercise.moves) if move.mark != PLAIN), 0)
        moves = exercise.moves[max(0, real + 1 - _NUDGED_MOVES) : real + 1]
        told = [(move.cell, str(move.mark), self.say(f"{move.technique}_name")) for move in moves]
        return self.say("course_nudge", puzzle=name, moves=told)

    def key(self, unit: Unit) -> Document:
        say, names = self.say, self._names(unit)
        title = say("key_title", title=self.heading(unit))
        answers = [
            Captioned(answer_figure(say, each.puzzle), name, f"answer {n}")
            for n, (each, name) in enumerate(zip(unit.exercises, names), 1)
        ]
        blocks: list[Block] = [
            *answer_cards(LessonLog(self.wording, IN_THE_QUESTION), unit.practice, self._letters(unit)),
            GridRow(answers),
            List([Item("•", self._nudge(*each)) for each in zip(unit.exercises, names)]),
            Paragraph(say("cell_names"), "note"),
        ]
        return Document(title, say.language, [Section(title, blocks, "key")])

    def deck(self, unit: Unit) -> Deck:
        say, taught, example = self.say, LessonLog(self.wording, IN_THE_QUESTION), example_of(self.genre)
        recap = Slide(say("course_recap"), [numbered_rules(say, self.genre)[0]], answer_figure(say, example))
        mistake, asked = (
            taught.card(unit.mistake),
            Figure(unit.mistake.puzzle.chart, say, unit.mistake.marks, Highlights()),
        )
        practice = answer_cards(taught, unit.practice, self._letters(unit))
        parts = {
            "opening": [Slide(self.heading(unit), [Paragraph(self.own(unit, "aim"))], puzzle_figure(say, example))],
            "rules": rule_slides(say, self.genre) if unit.number == 1 else [recap],
            **{f"teach {each.id}": [*picture_slides(taught, each)] for each in unit.taught},
            "mistake": [
                Slide(say("course_spot"), [Paragraph(say("course_spot_question"))], asked),
                *card_slides(mistake.heading, mistake.scenes),
            ],
            "practice": [
                Slide(
                    say("course_your_sheet"),
                    [Paragraph(say("practice_task"))],
                    question(say, unit.practice[0], "").figure,
                )
            ],
            "practice answers": [slide for card in practice for slide in card_slides(card.heading, card.scenes)],
            "puzzles": [
                Slide(
                    self._names(unit)[0],
                    [Paragraph(say("slide_where"))],
                    self._begun(unit.exercises[0])._replace(numbered=True),
                )
            ],
            "review": [
                Slide(name, [Paragraph(say("course_compare"))], answer_figure(say, each.puzzle))
                for each, name in zip(unit.exercises, self._names(unit))
            ],
        }
        slides = [
            slide._replace(anchor="" if at else part) for part, own in parts.items() for at, slide in enumerate(own)
        ]
        return Deck(self.heading(unit), say.language, slides)
