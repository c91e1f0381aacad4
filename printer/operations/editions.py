"""One edition of a book: its length, and its files."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from printer.core.errors import InputError, placed_at, raise_all
from printer.core.notes import warning
from printer.documents.book import Book, interior_document, matter_anchors, sample_document
from printer.files.reading import Reader
from printer.formats.markdown import read_markdown
from printer.layout.binding import lay_out_book
from printer.layout.flow import lay_out
from printer.layout.pager import Plan
from printer.layout.papers import Frame, bound_frame
from printer.operations.fitting import fitted, smaller_type
from printer.operations.output import Output
from printer.operations.printing import Job
from printer.publishing.editions import Edition
from printer.publishing.vendors import BLEED
from printer.render.pdf import Finish, write_pdf


class EditionJob(NamedTuple):
    book: Book
    edition: Edition
    for_print: bool
    """The vendor's files, or else those for the screen."""


def _other_editions(edition: Edition) -> Iterator[tuple[str, Edition]]:
    options, trims = edition.options, edition.vendor.trims
    for share in (2, 1):
        if share < (options.per_page or 0):
            yield f"Set per_page = {share}", replace(edition, options=replace(options, per_page=share))
    if edition.follows_chapters:
        yield "Lower or remove the chapter's per_page", replace(edition, follows_chapters=False)
    by_area = sorted(trims, key=lambda trim: math.prod(trims[trim]))
    for trim in by_area[by_area.index(edition.trim) + 1 :]:
        if not edition.vendor.doubt_about(trim):
            yield f'Set trim = "{trim}"', replace(edition, trim=trim)
    for size in smaller_type(options):
        yield f"Set type_size = {size}", replace(edition, options=replace(options, type_size=size))
    yield "Leave out large print", replace(edition, options=replace(options, large_print=False, type_size=None))


def _interior(book: Book, edition: Edition) -> Plan:
    job = Job(edition.options)
    document = interior_document(job.say, book, edition)
    with placed_at(edition.where("trim")):
        return lay_out_book(document, job.theme, edition.vendor, edition.trim)


def _sample(book: Book, edition: Edition) -> Plan:
    job, trim = Job(edition.options), edition.vendor.trims[edition.trim]
    margin = bound_frame(job.theme, trim, edition.vendor.outer_margin, 0).outer
    return lay_out(sample_document(job.say, book, edition), job.theme, Frame(*trim, margin, margin))


def _at_fault(edition: Edition, plan: Plan, part: str, fault: str) -> InputError:
    """A fault on a page that the publisher supplied is that file's."""
    named = {int(page) for pages in re.findall(r"pages? (\d+(?:, \d+)*)", fault) for page in pages.split(", ")}
    for anchor, matter in matter_anchors(edition).items() if part == "interior" else ():
        first = plan.folios[anchor]
        if named & set(range(first, first + len(matter.pages))):
            return InputError(
                f"this PDF fails preflight: {fault}", f"Its first page is page {first} of the book", matter.where
            )
    return InputError(f"the {part} fails preflight: {fault}", "", edition.where("vendor"))


def job_for(edition: Edition, reader: Reader | None = None) -> Job:
    """A fault in its options is placed at the manifest's key."""
    try:
        return Job(edition.options, reader)
    except InputError as error:
        key = "lang" if "language" in error.cause else "qr_site" if "QR" in error.cause else "theme"
        raise error.at(edition.where(key)) from None


def check_words(edition: Edition, reader: Reader) -> None:
    """An edition may have its own theme, language and title, any of which may be at fault."""
    job = job_for(edition, reader)
    texts = [(text, edition.where(key)) for key, text in edition.text.items()]
    for matter in (*edition.front, *edition.back):
        texts += [
            (matter.title, matter.where),
            *(
                (f"{each.text} {unquote(each.target) * (each.kind == 'link')}", f"{matter.where}, line {each.line}")
                for each in read_markdown(matter.markdown).all_passages
                if each.kind != "picture"
            ),
        ]
    job.check_text(texts)


def page_count(book: Book, edition: Edition, *, at_least: bool = False) -> int:
    """With `at_least`, the book is not whole yet, so it cannot be too short."""
    plan = fitted(partial(_interior, book), edition, _other_editions)
    vendor, pages, entries = edition.vendor, len(plan.pages), book.entries
    most = vendor.most_pages(edition.trim, edition.stock)
    if (at_least or vendor.least_pages <= pages) and pages <= most:
        return pages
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


def make_edition(job: EditionJob) -> Output | InputError:
    folder = PurePosixPath(job.book.manifest.path.stem, job.edition.name)
    try:
        if job.for_print:
            return _vendor_files(job.book, job.edition, folder)
        plans = {"screen.pdf": _interior(job.book, job.edition), "sample.pdf": _sample(job.book, job.edition)}
        files = {str(folder / name): write_pdf(plan, Finish()) for name, plan in plans.items()}
        return Output(files, pages={str(folder / name): len(plan.pages) for name, plan in plans.items()})
    except InputError as error:
        return error.at(str(job.book.manifest.path))


def _vendor_files(book: Book, edition: Edition, folder: PurePosixPath) -> Output:
    from printer.operations.covers import lay_out_cover
    from printer.operations.listings import listing_pictures
    from printer.prepress.cover_preflight import check_cover
    from printer.prepress.preflight import check_interior
    from printer.prepress.proof_report import proof_report

    vendor, job, plan = edition.vendor, Job(edition.options), _interior(book, edition)
    pages, interior, cover = len(plan.pages), str(folder / "interior.pdf"), str(folder / "cover.pdf")
    wrap = edition.wrap(pages)
    finish = Finish(tagged=False, metadata="metadata" not in vendor.forbidden, pdfx=vendor.pdfx)
    cover_finish = finish._replace(bleed=BLEED, most_ink=vendor.most_ink if vendor.takes_cmyk else None)
    cover_file = write_pdf(lay_out_cover(job, book, edition, wrap), cover_finish)
    files = {interior: write_pdf(plan, finish), cover: cover_file}
    checked = {
        "interior": check_interior(files[interior], vendor, edition.stock, interior)[0],
        "cover": check_cover(cover_file, vendor, edition.stock, cover, pages, wrap)[0],
    }
    faults = {
        part: [_at_fault(edition, plan, part, fault) for result in results for fault in result.faults]
        for part, results in checked.items()
    }
    # A manifest with the plain cover may be older than the checks on covers, and must go on building.
    raise_all(faults["interior"] + (faults["cover"] if edition.cover else []))
    records = [
        job.record(entry, {interior: plan})
        | {"edition": edition.name or None}
        | ({"date": str(entry.date)} if entry.date else {})
        for entry in book.entries
    ]
    files[str(folder / "proof.txt")] = proof_report(edition, plan, checked, records).encode()
    for name, picture in listing_pictures(book, plan, files[interior], wrap, cover_file).items():
        files[str(folder / "listing" / name)] = picture
    return Output(files, records, [warning(str(fault)) for fault in faults["cover"]], {interior: pages, cover: 1})
