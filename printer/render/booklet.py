"""Imposition: half-size pages paired on sheets, to be printed on both sides, folded and stapled."""

from dataclasses import replace
from itertools import pairwise

from printer.layout.pager import Page, Plan


def sides(plan: Plan) -> list[tuple[int, int]]:
    """The left and right page of each side of paper, with 0 for a blank. Each handout is a booklet of its own."""
    pairs = []
    for start, end in pairwise(sorted({0, *plan.handouts, len(plan.pages)})):
        numbers = [*range(start + 1, end + 1), *[0] * ((start - end) % 4)]
        for side in range(len(numbers) // 2):
            early, late = numbers[side], numbers[-1 - side]
            pairs.append((early, late) if side % 2 else (late, early))
    return pairs


def impose(plan: Plan) -> Plan:
    pages = [Page(), *plan.pages]
    paired = [
        Page([*pages[left].placed, *((x + plan.width, y, box) for x, y, box in pages[right].placed)])
        for left, right in sides(plan)
    ]
    return replace(plan, width=2 * plan.width, pages=paired)
