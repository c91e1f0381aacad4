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
    """The words say what goes in the box, and then why."""
    (panel, why), first = picture_and_reason(captions, reason), verdict(captions, reason)
    space = joined([first, why]).removeprefix(first).removesuffix(why)
    return panel, captions.bold(first) + space + why


def verdict(captions: Captions, reason: Reason) -> str:
    _, mark = reason.marks[0]
    return captions.say("verdict", mark=mark, sign=captions.sign(mark))


def in_general(captions: Captions, reason: Reason) -> str:
    """Its reason without its own number and line, so that it can serve other puzzles. Two numbers keep their names."""
    rings = {at for each in reason.panels for at in each.shown.ringed}
    vague = {"is_shared": True} | ({} if len(rings) > 1 else {"number": captions.say("any_number")})
    panels = tuple(replace(each, facts={**each.facts, **vague}) for each in reason.panels)
    return picture_and_reason(captions, reason._replace(panels=panels))[1]


def picture_and_reason(captions: Captions, reason: Reason) -> tuple[Panel, str]:
    say, (cell, mark) = captions.say, reason.marks[0]
    panels = [replace(each, runs=(), facts={**each.facts, "is_gist": True}) for each in reason.panels]
    last, supposed = panels[-1], [each.facts["mark"] for each in panels if each.kind == "suppose"]
    name = say(f"{reason.technique}_name")

    def told(panels: Iterable[Panel]) -> str:
        blocks = ((each, f"{each.kind}_gist") for each in panels)
        return joined(captions.of_panel(each, block if say.has(block) else "") for each, block in blocks)

    def summed_up(block: str, tried: object = "") -> str:
        facts = {"mark": mark, "tried": captions.sign(tried), "name": name, "number": last.facts.get("number")}
        return captions.of_panel(replace(last, facts=facts), block)

    if whole := GENRES[captions.chart.genre].summary(reason):
        return whole, told([replace(whole, facts={**whole.facts, "is_shared": "is_shared" in last.facts})])
    if not supposed and len(panels) <= 2:
        return _overlaid(reason), told(panels)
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


def _overlaid(reason: Reason) -> Panel:
    """The last panel, with the numbers, shapes, clashes and pencil marks of the first too."""
    panels = reason.panels
    first, last = panels[0].shown, panels[-1].shown
    shown = replace(
        last,
        ringed=[*dict.fromkeys([*first.ringed, *last.ringed])],
        outlines=[*dict.fromkeys([*first.outlines, *last.outlines])],
        clashes=[*dict.fromkeys([*first.clashes, *last.clashes])],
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
