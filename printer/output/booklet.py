"""Imposition: half-size pages paired on sheets, to be printed on both sides, folded and stapled."""

from dataclasses import replace

from printer.pages.flow import Page, Plan


def sides(page_count: int) -> list[tuple[int, int]]:
    """The left and right page of each side of paper. Numbers past the last page are blanks."""
    total = -(-page_count // 4) * 4
    return [(total - n, n + 1) if n % 2 == 0 else (n + 1, total - n) for n in range(total // 2)]


def impose(plan: Plan) -> Plan:
    pages = [*plan.pages, Page(), Page(), Page()]
    paired = [
        Page([*pages[left - 1].placed, *((x + plan.width, y, box) for x, y, box in pages[right - 1].placed)])
        for left, right in sides(len(plan.pages))
    ]
    return replace(plan, width=2 * plan.width, pages=paired)
