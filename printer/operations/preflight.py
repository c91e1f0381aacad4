"""Checking any PDF interior or cover against a vendor's rules."""

from printer.core.arguments import File, a_file, text, whole
from printer.core.errors import fault, suggest
from printer.core.messages import Alert, Message
from printer.files.reader import Reader
from printer.prepress.cover_preflight import check_cover
from printer.prepress.preflight import check_interior, is_cover
from printer.production.output import Output
from printer.publishing.vendors import STOCKS, load_vendors

_LARGEST_PDF = 650_000_000


def preflight(
    pdf: File | bytes,
    vendor: str,
    *,
    stock: str = "white",
    vendors: File | bytes | None = None,
    encoding: str | None = None,
    pages: int | None = None,
) -> Output:
    """A record for each rule. A file that fails is no error: look at each record's `passed`.

    For a cover, `pages` is the length of its interior, which the spine must suit.
    """
    reader, file = Reader(encoding), a_file("PDF", pdf)
    known = load_vendors(None if vendors is None else a_file("vendor file", vendors), reader)
    if (rules := known.get(text("vendor", vendor, "kdp").lower())) is None:
        raise fault("unknown_choice", word=vendor, remedy=suggest(vendor, known, "vendor"), field="vendor")
    if stock not in STOCKS:
        raise fault("unknown_stock", stock=stock, remedy=suggest(str(stock), STOCKS), field="stock")
    if pages is not None and (pages := whole("pages", pages)) < 1:
        raise fault("book_pages", pages=pages, field="pages")
    data = reader.data(file, _LARGEST_PDF, "lighter_pdf")
    if is_cover(data, str(file)):
        results, assumed = check_cover(data, rules, stock, str(file), pages)
        notes = [Message("as_it_is", str(file), what=each) for each in assumed]
    else:
        results, doubts = check_interior(data, rules, stock, str(file))
        notes = [Alert("as_it_is", str(file), what=doubt) for doubt in doubts]
    records = [{"file": str(file), "rule": rule, "passed": not faults, "faults": faults} for rule, faults in results]
    if all(record["passed"] for record in records):
        notes.append(Message("passes", file=file, count=len(results), vendor=rules.name))
    return Output({}, records, [*reader.notes, *notes])
