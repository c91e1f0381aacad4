"""An idea in one picture, where its strip has no room. The words speak only of what that picture shows."""

from collections.abc import Iterable
from dataclasses import replace

from printer.core.idea import Panel, Reason
from printer.genres import GENRES
from printer.teaching.captions import Captions
from printer.wording.sentences import joined

CONCLUSIONS = ("so_not", "only_left")
"""The kinds of panel that only name the mark that is left."""


def gist(captions: Captions, reason: Reason) -> tuple[Panel, str]:
    panel, why = picture_and_reason(captions, reason)
    return panel, after_verdict(captions, reason, panel, why)


def after_verdict(captions: Captions, reason: Reason, panel: Panel, why: str) -> str:
    """What goes in the box, and then why."""
    _, mark = reason.marks[0]
    boxes = sum(each == mark and cell in panel.shown.boxed for cell, each in reason.marks)
    verdict = captions.say("verdict", mark=mark, sign=captions.sign(mark), boxes=boxes)
    return captions.bold(verdict) + joined([verdict, why]).removeprefix(verdict)


def picture_and_reason(captions: Captions, reason: Reason) -> tuple[Panel, str]:
    say, (cell, mark) = captions.say, reason.marks[0]
    panels = [
        replace(each, runs=(), facts={**each.facts, "is_gist": True, "after": earlier})
        for earlier, each in zip(("", *(each.kind for each in reason.panels)), reason.panels)
    ]
    last, supposed = panels[-1], [each.facts["mark"] for each in panels if each.kind == "suppose"]
    name = say(f"{reason.technique}_name")

    def told(panels: Iterable[Panel]) -> str:
        blocks = ((each, f"{each.kind}_gist") for each in panels)
        return joined(captions.of_panel(each, block if say.has(block) else "") for each, block in blocks)

    def summed_up(block: str, tried: object = "") -> str:
        facts = {"mark": mark, "tried": captions.sign(tried), "name": name, "number": last.facts.get("number")}
        return captions.of_panel(replace(last, facts=facts), block)

    if whole := GENRES[captions.chart.genre].summary(reason):
        return whole, told([whole])
    if not supposed and len(panels) <= 2:
        return overlaid(reason), told(panels)
    if reason.ending not in CONCLUSIONS:
        words = summed_up("short_gist_panel")
    elif last.facts.get("strands"):
        block = own if say.has(own := f"{last.kind}_stranded") else "stranded_panel"
        words = summed_up(block, *supposed) if len(supposed) == 1 else summed_up("gist_panel")
        last = _stranded(last)
    elif not supposed:
        words = joined([summed_up("each_fails_panel"), told([last])])
    else:
        words = told(panels) if len(panels) == 2 and {*last.shown.boxed} <= {cell} else summed_up("gist_panel")
    return replace(last, shown=replace(last.shown, boxed=[cell])), words


def overlaid(reason: Reason) -> Panel:
    """The last panel, with the numbers, shapes, clashes and pencil marks of the first too."""
    panels = reason.panels
    first, last = panels[0].shown, panels[-1].shown
    outlines = [*dict.fromkeys([*first.outlines, *last.outlines])]
    shown = replace(
        last,
        ringed=[*dict.fromkeys([*first.ringed, *last.ringed])],
        outlines=outlines,
        # An outline shows what it runs into, and a clash sign would hide that.
        clashes=() if outlines else [*dict.fromkeys([*first.clashes, *last.clashes])],
        stops=tuple(dict.fromkeys([*first.stops, *last.stops])),
    )
    # The box is left for the reader to fill, and a mark on trial would look like its answer.
    tried = tuple((at, mark) for at, mark in panels[-1].tried or panels[0].tried if at not in shown.boxed)
    return replace(panels[-1], shown=shown, basis=reason.basis, written=(), tried=tried)


def _stranded(panel: Panel) -> Panel:
    """The cell that nothing fits, as the clash, without the last mark that was tried in it."""
    cells = panel.shown.boxed
    shown = replace(panel.shown, clashes=cells, outlines=(), stops=())
    return replace(panel, shown=shown, tried=tuple(each for each in panel.tried if each[0] not in cells))
