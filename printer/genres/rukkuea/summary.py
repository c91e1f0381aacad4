"""An idea in one picture. If no square fits, the numbers in the way are ringed, and the reader imagines the squares."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from printer.core.highlights import Highlights
from printer.core.idea import Panel, Reason
from printer.genres.rukkuea.marks import WHITE


class Fault(NamedTuple):
    kind: str
    number: object = ""
    """Empty where the squares fail on more than one."""
    which: str = ""
    """`boxed` or `ringed`, where the picture has another of its value."""


def summary(reason: Reason) -> Panel | None:
    (cell, mark), first = reason.marks[0], reason.panels[0]
    if reason.technique == "two-crosses":
        # Where it gives both shading and dots, the dots follow from the shading.
        shown = replace(first.shown, boxed=[at for at, each in reason.marks if each == mark])
        # Between neighbours, the numbers' own cells are the ones that they share.
        return replace(first, shown=shown, facts={**first.facts, "is_knotty": first.facts["in_rings"]})
    if reason.technique not in ("no-square", "every-square"):
        return None
    if reason.opening:
        return Panel(reason.opening, reason.basis, Highlights(boxed=[cell]), {"mark": mark})
    misfits = [each for each in reason.panels if each.kind == "misfits"]
    numbers = {at: each.facts["number"] for each in misfits for at in each.shown.ringed}

    def fault(kind: str, panels: Sequence[Panel]) -> Fault:
        cells = {at for each in panels if each.facts["fault"] == kind for at in each.shown.ringed}
        if len(cells) != 1 or kind == "sees":
            return Fault(kind)
        twins = [at for at, number in numbers.items() if number == numbers[min(cells)]]
        which = "" if len(twins) == 1 else "boxed" if cell in cells else "ringed"
        return Fault(kind, numbers[min(cells)], which)

    def faults(panels: Sequence[Panel]) -> list[Fault]:
        return [fault(kind, panels) for kind in dict.fromkeys(str(each.facts["fault"]) for each in panels)]

    # The smallest squares are told apart if they have one fault, which no larger square shares.
    side = misfits[0].facts["side"] if misfits else 0
    alone = [each for each in misfits if each.facts["side"] == side]
    kinds = [each.kind for each in faults(alone)]
    is_shared = kinds == ["too-many"] or {*faults(alone)} <= {*faults([each for each in misfits if each not in alone])}
    alone = alone if len(kinds) == 1 and not is_shared else []
    others = faults([each for each in misfits if each not in alone])
    others += [Fault("covers")] if reason.panels[-1].facts["dots"] else []
    shown = Highlights(boxed=[cell], ringed=[at for at in numbers if at != cell])
    smallest = next(iter(faults(alone)), None)
    named = sum(each.kind != "covers" for each in others)
    facts = {"mark": mark, "side": side, "alone": smallest, "others": others, "how": (mark, bool(smallest), named)}
    facts["is_knotty"] = named > 1 or bool(named and smallest and mark != WHITE)
    return Panel("squares", reason.basis, shown, facts)
