"""Lessons: a worked picture for each technique. Guides, packs and books all print them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from printer.core.chart import GRADES, Chart
from printer.core.grid import PLAIN, UNMARKED
from printer.core.highlights import Highlights, Window
from printer.core.idea import Panel
from printer.documents.figures import Figure
from printer.documents.legends import Symbols
from printer.documents.scenes import Stage
from printer.documents.tree import Card, Scene
from printer.genres import GENRES
from printer.teaching.captions import cells_spanned
from printer.teaching.lessons import Picture, is_worked, panels_of, picture_of, picture_sentences, pictures_for
from printer.teaching.narrator import Narrator
from printer.teaching.sketches import bare_board, framed, sketch_window
from printer.wording.sentences import Wording, joined


def picture_anchor(picture: Picture, role: str = "picture") -> str:
    return f"{role} {picture.puzzle.chart.genre} {picture.id}"


def lesson_for(say: Wording, genre: str, technique: str, kinds: Sequence[str]) -> tuple[str, str]:
    """The anchor and the name of the lesson on a move whose argument has panels of these kinds."""
    picture = picture_of(genre, technique, kinds)
    topic = technique if picture is picture_of(genre, technique) else picture.id
    return picture_anchor(picture), say.about(genre)(f"{topic}_name")


def techniques_up_to(genre: str, grade: str | None) -> list[str]:
    """A puzzle with no grade may need any."""
    ceiling = GRADES.index(grade or GRADES[-1])
    return [name for name, level in GENRES[genre].techniques.items() if level <= ceiling]


def _own_sentence(say: Wording, picture: Picture) -> str:
    """What a user's folder says of this picture, if it was written before pictures had panels."""
    step, why = picture.step, f"{picture.id}_why"
    if picture.idea and any(say.is_own(f"{panel.kind}_panel") for panel in picture.idea.panels):
        return ""
    if say.has(f"{picture.id}_caption"):
        text = say(f"{picture.id}_caption", centres=picture.centres, cell=step and step.cell)
    elif step and not step.attempts and say.is_own(f"{step.technique}_step"):
        text = Narrator(say, picture.puzzle.chart).step(step)
    else:
        return ""
    return joined([text, say(why)]) if say.has(why) else text


def _scenes(say: Wording, picture: Picture, cropped: bool) -> list[Scene]:
    """Rows and columns have numbers only where a sentence names a cell."""
    own = _own_sentence(say, picture)
    chart, marks = bare_board(picture) if cropped and not own else (picture.puzzle.chart, picture.marks)
    stage = Stage(say, chart)
    shown = Highlights(
        ringed=picture.centres,
        striped=() if picture.sides else picture.striped,
        arrows=picture.sides,
        clashes=picture.clashing,
    )
    panels = panels_of(say, picture) or [Panel("", 0, shown)]
    if cropped and is_worked(say, picture):
        panels = [_uncluttered(each, chart) for each in panels]
    if picture.is_extra:
        # It shows a pattern, whose marks are all alike.
        panels = [replace(each, shown=replace(each.shown, boxed=())) for each in panels]
    pairs = [(panels[-1], own)] if own else zip(panels, picture_sentences(stage.captions, picture))
    numbered = (
        bool(own)
        or (any("lines" in panel.facts for panel in panels) and not is_worked(say, picture))
        or not (picture.idea or say.has(f"{picture.id}_rule"))
    )
    scenes = [stage.scene(marks, *pair) for pair in pairs]
    figures = (_framed(each.figure, sketch_window(picture)) if cropped and not own else each.figure for each in scenes)
    return [scene._replace(figure=figure._replace(numbered=numbered)) for scene, figure in zip(scenes, figures)]


def _framed(figure: Figure, window: Window) -> Figure:
    """That part as a board of its own."""
    assert figure.marks and figure.shown
    chart = replace(figure.chart, givens=framed(figure.chart.givens, window, PLAIN))
    shown = figure.shown.moved((1 - window.first.row, 1 - window.first.col))
    return figure._replace(chart=chart, marks=framed(figure.marks, window, UNMARKED), shown=shown)


def _uncluttered(panel: Panel, chart: Chart) -> Panel:
    """One sign to a cell. Its caption names the side or the cell in the way, and a lone trial stands out."""
    # Dashes round one shaded cell are lost in it.
    outlines = [each for each in panel.shown.outlines if len({*cells_spanned(each, chart)}) > 1]
    shown = replace(panel.shown, outlines=outlines)
    is_lone_trial = [at for at, _ in panel.tried] == [*shown.boxed]
    boxed = () if is_lone_trial and (shown.outlines or shown.arrows) else shown.boxed
    arrows = [(at, side) for at, side in shown.arrows if at not in boxed]
    clashes = shown.clashes if len(shown.clashes) > 1 else ()
    return replace(panel, shown=replace(shown, boxed=boxed, arrows=arrows, clashes=clashes))


class LessonLog:
    """The lessons of one document, in reading order. None is given twice."""

    def __init__(self, say: Wording, known_symbols: Collection[str] = ()) -> None:
        self.say, self.symbols = say, Symbols(say, known_symbols)
        self._given: set[str] = set()

    def on(self, genre: str, techniques: Collection[str], *, tagged: bool = True, extras: bool = False) -> list[Card]:
        """The lessons on these techniques that have not been given yet."""
        pictures = [each for each in pictures_for(genre, techniques) if picture_anchor(each) not in self._given]
        pictures = [each for each in pictures if extras or not each.is_extra]
        anchors = {each.id: picture_anchor(each) for each in pictures}
        return [
            replace(
                self.card(picture, tagged=tagged, cropped=True),
                builds_on=[anchors[each] for each in picture.needs if each in anchors],
            )
            for picture in pictures
        ]

    def card(self, picture: Picture, answering: str = "", *, tagged: bool = True, cropped: bool = False) -> Card:
        """`answering` names the "your turn" that this answers. It then needs no general rule."""
        genre, step = picture.puzzle.chart.genre, picture.step
        say, anchor = self.say.about(genre), picture_anchor(picture, "answer" if answering else "picture")
        self._given.add(anchor)

        def block(part: str) -> str:
            topics = (picture.id, step.technique) if step else (picture.id,)
            return next((f"{topic}_{part}" for topic in topics if say.has(f"{topic}_{part}")), "")

        name = say(block("name")) if block("name") else ""
        rule = say(block("rule")) if block("rule") else ""
        scenes = _scenes(say, picture, cropped)
        # One picture's sentence says the rule itself, as do captions that were written for their pictures.
        is_told = len(scenes) == 1 or is_worked(say, picture)
        has_lead = not is_told or (say.is_own(block("rule")) and step) or _own_sentence(say, picture)
        lead = rule if has_lead and not answering and rule not in self._given else ""
        self._given.add(lead)
        return Card(
            say("answered", exercise=answering, name=name) if answering and name else answering or name,
            [self.symbols.explained(scene, in_general=cropped and is_worked(say, picture)) for scene in scenes],
            lead,
            say(GRADES[GENRES[genre].techniques[step.technique]]) if step and tagged and not answering else "",
            anchor,
            say("continued", what=name),
        )
