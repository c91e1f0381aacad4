"""Lessons: a worked picture for each technique. Guides, packs and books all print them."""

from collections.abc import Collection

from printer.core.chart import GRADES
from printer.core.highlights import Highlights
from printer.documents.legends import Symbols
from printer.documents.scenes import Stage
from printer.documents.tree import Card, Scene
from printer.genres import GENRES
from printer.teaching.lessons import Picture, pictures_for
from printer.wording.sentences import Wording, joined


def picture_anchor(picture: Picture, role: str = "picture") -> str:
    return f"{role} {picture.puzzle.chart.genre} {picture.id}"


def techniques_up_to(genre: str, grade: str | None) -> list[str]:
    """A puzzle with no grade may need any."""
    ceiling = GRADES.index(grade or GRADES[-1])
    return [name for name, level in GENRES[genre].techniques.items() if level <= ceiling]


def _scenes(wording: Wording, picture: Picture) -> list[Scene]:
    stage, step = Stage(wording, picture.puzzle.chart, picture.marks, picture.step), picture.step
    narrator, say = stage.narrator, stage.narrator.say
    if step and step.attempts:
        return stage.scenes_of(step, with_result=True)
    if say.has(f"{picture.id}_caption"):
        text = say(f"{picture.id}_caption", centres=picture.centres, cell=step and step.cell)
    elif step:
        text = narrator.step(step)
    else:
        text = say("clashes_found", clashes=map(narrator.clash, picture.clashes))
    if say.has(f"{picture.id}_why"):
        text = joined([text, say(f"{picture.id}_why")])
    if step:
        return [stage.plain_step(step, text)]
    return [stage.scene(text, Highlights(striped=picture.striped, arrows=picture.sides, clashes=picture.clashing))]


class Course:
    """The lessons of one document, in reading order. None is given twice."""

    def __init__(self, say: Wording, known_symbols: Collection[str] = ()) -> None:
        self.say, self.symbols = say, Symbols(say, known_symbols)
        self._given: set[str] = set()

    def on(self, genre: str, techniques: Collection[str], *, tagged: bool = True) -> list[Card]:
        """The lessons on these techniques that have not been given yet."""
        pictures = [each for each in pictures_for(genre, techniques) if picture_anchor(each) not in self._given]
        return [self.card(picture, tagged=tagged) for picture in pictures]

    def card(self, picture: Picture, answering: str = "", *, tagged: bool = True) -> Card:
        """`answering` names the "your turn" that this answers. It then needs no general rule."""
        genre, step = picture.puzzle.chart.genre, picture.step
        say, anchor = self.say.about(genre), picture_anchor(picture, "answer" if answering else "picture")
        self._given.add(anchor)

        def own_or_general(part: str) -> str:
            topics = (picture.id, step.technique) if step else (picture.id,)
            return next((say(f"{topic}_{part}") for topic in topics if say.has(f"{topic}_{part}")), "")

        rule = own_or_general("rule")
        rule = "" if answering or rule in self._given else rule
        self._given.add(rule)
        name = own_or_general("name")
        return Card(
            say("answered", exercise=answering, name=name) if answering else name,
            [self.symbols.explained(scene) for scene in _scenes(say, picture)],
            rule,
            say(GRADES[GENRES[genre].techniques[step.technique]]) if step and tagged and not answering else "",
            anchor,
        )
