"""Pages for pupils who set puzzles: empty grids, and a page on each draft. Only these draw an unproved chart."""

from collections.abc import Iterator, Sequence

from printer.core.chart import Chart
from printer.core.grid import PLAIN, Size, without_notes
from printer.core.highlights import Highlights
from printer.core.options import PrintOptions
from printer.documents.figures import Figure, position_figure
from printer.documents.legends import Symbols
from printer.documents.puzzles import facts, genre_name, size_name
from printer.documents.rules import numbered_rules
from printer.documents.scenes import clash_scene
from printer.documents.tree import (
    Block,
    Bundle,
    Card,
    Document,
    Item,
    List,
    Paragraph,
    PuzzleItem,
    Puzzles,
    Scene,
    Section,
    SheetHead,
)
from printer.teaching.drafts import Diagnosis
from printer.wording.sentences import Wording, joined


def blank_document(wording: Wording, options: PrintOptions, genre: str, size: Size, count: int) -> Document:
    say = wording.about(genre)
    title = options.title.strip() or say("blank_title", genre=genre_name(say, genre))
    figure = Figure(
        Chart("", size.grid(PLAIN * size.area)), say, words=say("blank_alt", rows=size.rows, cols=size.cols)
    )
    items = [
        PuzzleItem(
            say("blank_number", number=n), say("answer_number", number=n), size_name(say, size), "", figure, f"grid {n}"
        )
        for n in range(1, count + 1)
    ]
    steps = List([Item(str(number), text) for number, text in enumerate(say.paragraphs("setting"), 1)], "aside")
    rules = joined(str(rule.text) for rule in numbered_rules(say, genre)[0].items)
    blocks: list[Block] = [SheetHead(title, "", "", say("name"), say("date_line"))]
    if options.rules:
        blocks.append(Paragraph(say("blank_rules", rules=rules), "aside"))
    blocks += [
        steps,
        Paragraph(say("blank_tip"), "aside"),
        Puzzles(items, "", "", options.per_page, alone=True, may_follow="pencil"),
    ]
    return Document(title, say.language, blocks, for_children=True)


def _findings(say: Wording, chart: Chart, found: Diagnosis) -> Iterator[Card]:
    verdict, tag = found.verdict, "" if found.verdict.puzzle else say("draft")
    words = [Paragraph(say(f"draft_{verdict.status}"))]
    words += [Paragraph(facts(say, verdict.puzzle, True))] if verdict.puzzle else []
    yield Card(say("draft_as_set"), [Scene(Figure(chart, say, numbered=True), words)], tag=tag, kind="roomy")
    if found.rivals:
        boxed = Highlights(boxed=verdict.differences)
        figures = [position_figure(say, chart, without_notes(answer), boxed) for answer in found.rivals]
        texts = ([Paragraph(say("draft_first_words"))], [Paragraph(say("draft_differences"))])
        scenes = [Scene(figure, text) for figure, text in zip(figures, texts)]
        yield Card(say("draft_rivals"), scenes, tag=tag, kind="roomy")
    elif clash := found.clash:
        scene, forced = (
            Symbols(say).explained(clash_scene(say, chart, found.marks, clash, "draft_breaks", forced=found.forced)),
            found.forced,
        )
        yield Card(say("draft_clash"), [scene], say("draft_forced") if forced else "", tag, kind="roomy")
    elif found.quarrel:
        figure = Figure(chart, say, None, Highlights(boxed=found.quarrel), numbered=True)
        yield Card(say("draft_clash"), [Scene(figure, [Paragraph(say("draft_quarrel"))])], tag=tag, kind="roomy")
    if mend := found.mend:
        figure = Figure(mend.puzzle.chart, say, None, Highlights(boxed=[mend.cell]), numbered=True)
        advice = [Paragraph(say("mend", old=mend.old, new=mend.new)), Paragraph(say("draft_mended"))]
        yield Card(say("draft_mend"), [Scene(figure, advice)], kind="roomy")


def _draft(wording: Wording, number: int, found: Diagnosis) -> Section:
    verdict, chart = found.verdict, found.verdict.chart
    blocks: list[Block] = []
    if chart and verdict.status != "invalid":
        blocks += _findings(wording.about(chart.genre), chart, found)
    else:
        blocks += [
            Paragraph(wording("draft_invalid")),
            Paragraph(str(verdict.error).encode("latin-1", "replace").decode("latin-1"), "note"),
        ]
    if verdict.status in ("ambiguous", "unsolvable") and not found.mend:
        blocks.append(Paragraph(wording("draft_no_mend"), "essay"))
    title = wording(
        "draft_heading", number=number, title=chart.title if chart else "", author=chart.author if chart else ""
    )
    return Section(title, blocks, f"draft {number}", running="" if verdict.puzzle else wording("draft_running"))


def drafts_bundle(say: Wording, options: PrintOptions, found: Sequence[Diagnosis]) -> Bundle:
    """Each draft has pages of its own, to hand back to its author."""
    title = options.title.strip() or say("drafts_title")
    parts = [
        (Document(title, say.language, [_draft(say, number, each)]), options) for number, each in enumerate(found, 1)
    ]
    return Bundle(title, say.language, parts)
