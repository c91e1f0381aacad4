"""Checking any PDF interior or cover against a vendor's rules."""

from printer.core.errors import InputError, quoted, suggest
from printer.core.notes import warning
from printer.files.reading import File, Reader
from printer.operations.arguments import a_file, text, whole
from printer.operations.output import Output
from printer.prepress.cover_preflight import check_cover
from printer.prepress.preflight import check_interior, is_cover
from printer.publishing.vendors import STOCKS, load_vendors

_LARGEST_PDF = 650_000_000


class UnknownVendor(InputError):
    pass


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
        raise UnknownVendor(f"{quoted(vendor)} is not known", suggest(vendor, known))
    if stock not in STOCKS:
        raise InputError(f"{quoted(str(stock))} is not a paper stock", suggest(str(stock), STOCKS))
    if pages is not None and (pages := whole("pages", pages)) < 1:
        raise InputError(f"a book cannot have {pages} pages", "Give the interior's page count")
    data = reader.data(file, _LARGEST_PDF, "Export it with its images at 300 dpi")
    if is_cover(data, str(file)):
        results, assumed = check_cover(data, rules, stock, str(file), pages)
        notes = [f"{file}: {each}" for each in assumed]
    else:
        results, doubts = check_interior(data, rules, stock, str(file))
        notes = [warning(f"{file}: {doubt}") for doubt in doubts]
    records = [{"file": str(file), "rule": rule, "passed": not faults, "faults": faults} for rule, faults in results]
    if all(record["passed"] for record in records):
        notes.append(f"{file} passes all {len(results)} checks for {rules.name}.")
    return Output({}, records, reader.notes + notes)
