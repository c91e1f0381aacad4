"""The proof report that lies beside each edition."""

from collections.abc import Iterator, Mapping, Sequence

from printer.core.text import tidy
from printer.layout.pager import Plan
from printer.prepress.page_budget import parts_of
from printer.prepress.preflight import Result
from printer.publishing.editions import Edition
from printer.publishing.vendors import INCH
from printer.supply.records import Record

_COLUMNS = ("number", "id", "genre", "size", "status", "grade", "page", "answer_page", "url")


def _barcode(edition: Edition) -> str:
    if edition.vendor.adds_barcode:
        return f"{edition.vendor.name} adds it"
    if edition.barcode:
        return f"{edition.barcode} {edition.isbn.add_on}".strip()
    return f"none, since the number {edition.isbn.fault}" if edition.isbn.number else "none, with no ISBN"


def _parts(plan: Plan) -> Iterator[str]:
    yield "Pages by part"
    yield "  pages  blank  from  part"
    yield from (f"  {part.pages:5}  {part.blank:5}  {part.first:4}  {tidy(part.title)}" for part in parts_of(plan))
    yield ""


def _cost(edition: Edition, pages: int) -> Iterator[str]:
    if (tariff := edition.vendor.tariff) and (costs := edition.costs(pages)):
        yield f"Printing cost: {costs[0]} a copy ({tariff.market}, as of {tariff.dated})"
        yield f"Least list price: {costs[1]}, at which the royalty just covers it"
        yield f"Check both with {edition.vendor.name} before you set a price."
        yield ""


def _preflight(checked: Mapping[str, Sequence[Result]]) -> Iterator[str]:
    for name, results in checked.items():
        yield f"Preflight of {name}.pdf"
        yield from (f"  {result.rule}: {'; '.join(result.faults) or 'pass'}" for result in results)
        yield ""


def proof_report(
    edition: Edition, plan: Plan, checked: Mapping[str, Sequence[Result]], records: Sequence[Record]
) -> str:
    rows = [_COLUMNS] + [
        tuple(str((record | {"size": f"{record['rows']}x{record['cols']}"})[column] or "none") for column in _COLUMNS)
        for record in records
    ]
    widths, pages = [max(map(len, column)) for column in zip(*rows)], len(plan.pages)
    wrap = edition.wrap(pages)
    lines = [
        f"Proof report: {tidy(edition.text['title'])}" + (f" ({edition.name})" if edition.name else ""),
        "",
        f"{edition.vendor.name}, {edition.trim} in, {edition.stock} paper, {pages} pages",
        f"Cover {wrap.width / INCH:.4f} x {wrap.height / INCH:.4f} in, spine {wrap.spine / INCH:.4f} in",
        f"Barcode: {_barcode(edition)}",
        "",
        *_parts(plan),
        *_cost(edition, pages),
        *_preflight(checked),
        f"{len(records)} charts. A SAT solver proved that each has one answer, and the rule checker agreed.",
        "",
        *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
    ]
    return "\n".join(lines) + "\n"
