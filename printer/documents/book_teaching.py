"""A book's rules and lessons: all at the front, or each in the first chapter that needs it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from printer.core.chart import EASY, GRADES
from printer.documents.lessons import LessonLog, techniques_up_to
from printer.documents.puzzles import Entry, genre_name, genres_in
from printer.documents.rules import how_to_play
from printer.documents.tree import Section, new_part
from printer.genres.verdicts import Puzzle
from printer.publishing.editions import Edition
from printer.teaching.lessons import example_of
from printer.teaching.needs import techniques_needed
from printer.wording.sentences import Wording

_FEW = 12
"""More puzzles than this call for nearly every technique of their grade, and take long to work through."""


def rules_page(say: Wording, edition: Edition, genre: str, note: str = "") -> Section:
    key = bool(edition.teaching) or edition.options.hints
    rules = how_to_play(
        say, example_of(genre), "half" if edition.teaching else "page" if key else "alone", key=key, note=note
    )
    return replace(rules, style="heading", start="new page", running=rules.title)


def _to_teach(genre: str, grade: str, entries: Sequence[Entry]) -> list[str]:
    """The easy techniques, and the grade's own. A few puzzles are spared those that none of them calls for."""
    if len(entries) > _FEW:
        return techniques_up_to(genre, grade)
    needed = (name for entry in entries if isinstance(entry.puzzle, Puzzle) for name in techniques_needed(entry.puzzle))
    return [*techniques_up_to(genre, GRADES[EASY]), *needed]


class BookTeacher:
    """Ask it in reading order. A genre's first lessons go on from its rules, on the same page."""

    def __init__(self, say: Wording, edition: Edition, genres: Sequence[str], note: str) -> None:
        """The `note` follows the first rules."""
        self.log, self._say, self._edition, self._genres, self._note = LessonLog(say), say, edition, genres, note
        self._lacks_rules = {*genres} if edition.options.rules else set[str]()

    def at_the_front(self) -> Iterator[Section]:
        for genre in self._genres if self._edition.teaching != "chapters" else ():
            title = self._say("guide_title", genre=genre_name(self._say, genre))
            lessons = [
                Section(self._title([grade]), cards, f"techniques {genre} {grade}", "subheading", running=title)
                for grade in (GRADES if self._edition.teaching else ())
                if (cards := self.log.on(genre, techniques_up_to(genre, grade), tagged=False, extras=True))
            ]
            if genre in self._lacks_rules:
                yield self._rules(genre, lessons)
            elif lessons:
                yield new_part(title, lessons, f"techniques {genre}")

    def for_chapter(self, entries: Sequence[Entry]) -> list[Section]:
        """On what this chapter, or one of its hints, is the first to need."""
        if self._edition.teaching != "chapters":
            return []
        genres, sections, parts, grades = genres_in(entry.puzzle for entry in entries), [], [], []
        for genre in sorted(genres, key=lambda each: each not in self._lacks_rules):
            own = [entry for entry in entries if entry.puzzle.chart.genre == genre]
            grade = max((entry.puzzle.grade or GRADES[-1] for entry in own), key=GRADES.index)
            hinted = {stop.technique for entry in own if entry.hint for stop in entry.hint.stops}
            cards = self.log.on(genre, {*_to_teach(genre, grade, own), *hinted}, tagged=False, extras=True)
            lessons = Section(genre_name(self._say, genre), cards, f"lessons {genre} {grade}", "subheading")
            if genre in self._lacks_rules:
                sections.append(self._rules(genre, [replace(lessons, title=self._title([grade]))] if cards else []))
            elif cards:
                parts.append(lessons)
                grades.append(grade)
        if len(parts) == 1:
            title = self._title(grades, parts[0].title if len(self._genres) > 1 else "")
            sections.append(new_part(title, parts[0].blocks, parts[0].anchor))
        elif parts:
            sections.append(new_part(self._title(grades), parts, f"all {parts[0].anchor}"))
        return sections

    def _title(self, grades: Sequence[str], genre: str = "") -> str:
        return self._say("graded_lessons", grade=self._say(max(grades, key=GRADES.index)), genre=genre)

    def _rules(self, genre: str, lessons: Sequence[Section]) -> Section:
        rules, self._note = rules_page(self._say, self._edition, genre, self._note), ""
        self._lacks_rules.remove(genre)
        return replace(rules, blocks=[*rules.blocks, *lessons])
