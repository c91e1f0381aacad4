"""Handouts in one file, on whole sheets or on halves."""

from collections.abc import Sequence
from dataclasses import replace

from printer.core.grid import Size
from printer.ink.display import Stamps, rectangle
from printer.layout.boxes import Decoration
from printer.layout.pager import Page, Plan

_DASH, _CUT_LINE = 6, 0.75


def bundled(plans: Sequence[Plan], title: str, language: str, *, two_sided: bool) -> Plan:
    """Handouts in one file. For two-sided copies, each ends with a blank side if it needs one."""
    whole = Plan(plans[0].width, plans[0].height, [], title, language)
    for plan in plans:
        whole.handouts.append(start := len(whole.pages))
        whole.folios |= {anchor: start + page for anchor, page in plan.folios.items()}
        whole.pages += [replace(page, folios=plan.folios) for page in plan.pages]
        if two_sided and len(plan.pages) % 2:
            whole.pages.append(Page(numbered=False))
    return whole


def in_pairs(plans: Sequence[Plan], height: float) -> list[Plan]:
    """Those that are half of this height go two to a sheet, so that each one's back lies behind its front."""
    paired, waiting = list[Plan](), None
    for plan in plans:
        if plan.height == height:
            paired.append(plan)
        elif waiting is None:
            paired.append(waiting := replace(plan, height=height, pages=[], folios={}))
            _add_half(waiting, plan, 0)
        else:
            _add_half(waiting, plan, plan.height)
            waiting = None
    return paired


def _add_half(whole: Plan, half: Plan, top: float) -> None:
    dashes = Size(1, int(whole.width / _DASH / 2) - 3).cells
    line = Decoration(0, [Stamps(rectangle(3 * _DASH, 0, _DASH, _CUT_LINE), dashes, 2 * _DASH)])
    whole.pages += [Page([(0, half.height, line)], numbered=False) for _ in half.pages[len(whole.pages) :]]
    whole.folios |= half.folios
    for page, own in zip(whole.pages, half.pages):
        page.placed += [(x, top + y, box) for x, y, box in own.placed]
