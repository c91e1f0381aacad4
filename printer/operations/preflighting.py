"""Checking any PDF interior against a vendor's rules."""

from printer.core.errors import InputError, quoted, suggest, warning
from printer.files.reading import File, Reader
from printer.operations.arguments import a_file, text
from printer.operations.output import Output
from printer.prepress.preflight import check_interior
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
) -> Output:
    """A record for each rule. A file that fails is no error: look at each record's `passed`."""
    reader, file = Reader(encoding), a_file("PDF", pdf)
    known = load_vendors(None if vendors is None else a_file("vendor file", vendors), reader)
    if (rules := known.get(text("vendor", vendor, "kdp").lower())) is None:
        raise UnknownVendor(f"{quoted(vendor)} is not known", suggest(vendor, known))
    if stock not in STOCKS:
        raise InputError(f"{quoted(str(stock))} is not a paper stock", suggest(str(stock), STOCKS))
    data = reader.data(file, _LARGEST_PDF, "Export it with its images at 300 dpi")
    results, doubts = check_interior(data, rules, stock, str(file))
    records = [{"file": str(file), "rule": rule, "passed": not faults, "faults": faults} for rule, faults in results]
    notes = reader.notes + [warning(f"{file}: {doubt}") for doubt in doubts]
    if all(record["passed"] for record in records):
        notes.append(f"{file} passes all {len(results)} checks for {rules.name}.")
    return Output({}, records, notes)
