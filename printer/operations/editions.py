"""One edition of a book: its length, and its files."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from printer.core.errors import InputError, raise_all
from printer.documents.book import Book, plan_interior
from printer.documents.kit import Kit
from printer.documents.pack import placed_record
from printer.layout.cover import plan_cover, wrap_for
from printer.layout.pager import Plan
from printer.operations.fitting import fitted, smaller_type
from printer.operations.output import Output
from printer.prepress.proof_report import proof_report
from printer.publishing.manifests import Edition
from printer.publishing.vendors import BLEED
from printer.render.pdf import Finish, write_pdf


class EditionJob(NamedTuple):
    book: Book
    edition: Edition
    for_print: bool
    """The vendor's files, or else the one for the screen."""


def _other_editions(edition: Edition) -> Iterator[tuple[str, Edition]]:
    options, trims = edition.options, edition.vendor.trims
    for share in (2, 1):
        if share < (options.per_page or 0):
            yield f"Set per_page = {share}", replace(edition, options=replace(options, per_page=share))
    by_area = sorted(trims, key=lambda trim: math.prod(trims[trim]))
    for trim in by_area[by_area.index(edition.trim) + 1 :]:
        if not edition.vendor.doubt_about(trim):
            yield f'Set trim = "{trim}"', replace(edition, trim=trim)
    for size in smaller_type(options):
        yield f"Set type_size = {size}", replace(edition, options=replace(options, type_size=size))
    yield "Leave out large print", replace(edition, options=replace(options, large_print=False, type_size=None))


def check_length(book: Book, edition: Edition, *, at_least: bool = False) -> tuple[Kit, Plan]:
    """With `at_least`, the book is not whole yet, so it cannot be too short."""
    kit, plan = fitted(lambda edition: plan_interior(book, edition), edition, _other_editions)
    vendor, pages, entries = edition.vendor, len(plan.pages), book.entries
    most = vendor.most_pages(edition.trim, edition.stock)
    if (at_least or vendor.least_pages <= pages) and pages <= most:
        return kit, plan
    if pages > most:
        cause = f"the book is too long: {'at least ' * at_least}{pages} pages, where {vendor.name} takes at most {most}"
        front = plan.folios[entries[0].anchor]
        fewer = math.ceil((pages - most + 2) * len(entries) / max(1, pages - front))
        remedy = f"Lower the counts by about {fewer} puzzles, or split it into volumes"
    else:
        a_page = len(entries) / len({plan.folios[entry.anchor] for entry in entries})
        cause = f"the book is too short: {pages} pages, where {vendor.name} takes at least {vendor.least_pages}"
        more = math.ceil((vendor.least_pages - pages) * max(a_page, 1))
        remedy = f"Raise a chapter's count by about {more}, or set per_page = 1 or teaching = true"
    raise InputError(cause, remedy, edition.where("vendor"))


def page_count(book: Book, edition: Edition) -> int:
    return len(check_length(book, edition)[1].pages)


def make_edition(job: EditionJob) -> Output | InputError:
    folder = PurePosixPath(job.book.manifest.path.stem, job.edition.name)
    try:
        if job.for_print:
            return _vendor_files(job.book, job.edition, folder)
        plan, name = plan_interior(job.book, job.edition)[1], str(folder / "screen.pdf")
        return Output({name: write_pdf(plan, Finish())}, pages={name: len(plan.pages)})
    except InputError as error:
        return error.at(str(job.book.manifest.path))


def _vendor_files(book: Book, edition: Edition, folder: PurePosixPath) -> Output:
    from printer.prepress.preflight import check_interior

    vendor, (kit, plan) = edition.vendor, plan_interior(book, edition)
    pages, interior, cover = len(plan.pages), str(folder / "interior.pdf"), str(folder / "cover.pdf")
    finish = Finish(tagged=False, metadata="metadata" not in vendor.forbidden, pdfx=vendor.pdfx)
    cover_file = write_pdf(plan_cover(kit, book, edition, pages), finish._replace(bleed=BLEED))
    files = {interior: write_pdf(plan, finish), cover: cover_file}
    results, _ = check_interior(files[interior], vendor, edition.stock, interior)
    faults = [fault for result in results for fault in result.faults]
    raise_all([InputError(f"the interior fails preflight: {fault}", "", edition.where("vendor")) for fault in faults])
    records = [
        placed_record(kit, entry, {interior: plan}) | {"edition": edition.name or None} for entry in book.entries
    ]
    report = proof_report(book.manifest.text["title"], edition, pages, wrap_for(edition, pages), results, records)
    return Output(files | {str(folder / "proof.txt"): report.encode()}, records, pages={interior: pages, cover: 1})
