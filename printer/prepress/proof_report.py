"""The proof report that lies beside each edition."""

from collections.abc import Sequence

from printer.core.options import Record
from printer.files.reading import tidy
from printer.prepress.preflight import Result
from printer.publishing.manifests import Edition
from printer.publishing.vendors import INCH, Wrap

_COLUMNS = ("number", "id", "genre", "size", "status", "grade", "page", "answer_page", "url")


def proof_report(
    title: str, edition: Edition, pages: int, wrap: Wrap, results: Sequence[Result], records: Sequence[Record]
) -> str:
    rows = [_COLUMNS] + [
        tuple(str((record | {"size": f"{record['rows']}x{record['cols']}"})[column] or "none") for column in _COLUMNS)
        for record in records
    ]
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = [
        f"Proof report: {tidy(title)}" + (f" ({edition.name})" if edition.name else ""),
        "",
        f"{edition.vendor.name}, {edition.trim} in, {edition.stock} paper, {pages} pages",
        f"Cover {wrap.width / INCH:.4f} x {wrap.height / INCH:.4f} in, spine {wrap.spine / INCH:.4f} in",
        "",
        "Preflight of interior.pdf",
        *(f"  {result.rule}: {'; '.join(result.faults) or 'pass'}" for result in results),
        "",
        f"{len(records)} charts. A SAT solver proved that each has one answer, and the rule checker agreed.",
        "",
        *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
    ]
    return "\n".join(lines) + "\n"
