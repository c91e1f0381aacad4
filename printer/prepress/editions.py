"""One edition of a book: its length, and its files."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from printer.core.errors import InputError, as_note, fault, placed_at, raise_all
from printer.core.messages import Alert, Message
from printer.documents.book import Book, interior_document, matter_anchors, sample_document
from printer.files.reader import Reader
from printer.formats.markdown import read_markdown
from printer.layout.binding import lay_out_book
from printer.layout.flow import lay_out
from printer.layout.frames import Frame, bound_frame
from printer.layout.pager import Plan
from printer.prepress.preflight import pages_of
from printer.production.output import Output
from printer.production.press import Press
from printer.production.remedies import fitted, smaller_shares, smaller_type
from printer.publishing.editions import Edition
from printer.publishing.texts import in_language
from printer.render.pdf import Finish, write_pdf


class Task(NamedTuple):
    book: Book
    edition: Edition
    for_print: bool
    """The vendor's files, or else those for the screen."""


def _other_editions(edition: Edition) -> Iterator[tuple[Message, Edition]]:
    def setting(id: str, **fix: Any) -> tuple[Message, Edition]:
        return Message(id, fix=fix, **fix), replace(edition, options=replace(edition.options, **fix))

    yield from (setting("set_per_page", per_page=share) for share in smaller_shares(edition.options))
    if edition.follows_chapters:
        yield Message("chapter_per_page"), replace(edition, follows_chapters=False)
    by_area = sorted(edition.vendor.trims, key=lambda trim: math.prod(edition.vendor.trims[trim]))
    for trim in by_area[by_area.index(edition.trim) + 1 :]:
        if trim not in edition.vendor.doubtful_trims:
            yield Message("set_trim", fix={"trim": trim}, trim=trim), replace(edition, trim=trim)
    yield from (setting("set_type_size", type_size=size) for size in smaller_type(edition.options))
    yield setting("no_large_print", large_print=False, type_size=None)


def _interior(book: Book, edition: Edition) -> Plan:
    press = Press(edition.options)
    document = interior_document(press.say, book, edition)
    with placed_at(edition.where("trim")):
        return lay_out_book(document, press.theme, edition.vendor, edition.trim)


def _sample(book: Book, edition: Edition) -> Plan:
    press, trim = Press(edition.options), edition.vendor.trims[edition.trim]
    margin = bound_frame(press.theme, trim, edition.vendor.outer_margin, 0).outer
    return lay_out(sample_document(press.say, book, edition), press.theme, Frame(*trim, margin, margin))


def _at_fault(edition: Edition, plan: Plan, part: str, finding: str) -> InputError:
    """A fault on a page that the publisher supplied is that file's."""
    for anchor, matter in matter_anchors(edition).items() if part == "interior" else ():
        first = plan.folios[anchor]
        if pages_of(finding) & set(range(first, first + len(matter.pages))):
            return fault("insert_fails_in_book", matter.where, finding=finding, first=first)
    return fault("fails_preflight", edition.where("vendor"), part=part, finding=finding)


def press_for(edition: Edition, reader: Reader | None = None) -> Press:
    """A fault in its options is placed at the manifest's key."""
    try:
        return Press(edition.options, reader=reader)
    except InputError as error:
        raise error.at(edition.where(error.field or "theme")) from None


def check_words(edition: Edition, of_orders: Sequence[tuple[str, str]], reader: Reader) -> None:
    """An edition may have its own theme, language and title, any of which may be at fault."""
    press = press_for(edition, reader)
    texts = [(text, edition.where(key)) for key, text in edition.text.items()]
    texts += [(in_language(text, edition.options.lang), where) for text, where in of_orders]
    texts.append((edition.isbn.number, edition.where("isbn")))
    for matter in (*edition.front, *edition.back):
        texts += [
            (matter.title, matter.where),
            *(
                (
                    f"{each.text} {unquote(each.target) if each.kind == 'link' else ''}",
                    f"{matter.where}, line {each.line}",
                )
                for each in read_markdown(matter.markdown).all_passages
                if each.kind != "picture"
            ),
        ]
    press.check_text(texts)


def page_count(book: Book, edition: Edition, *, at_least: bool = False) -> int:
    """With `at_least`, the book is not whole yet, so it cannot be too short."""
    plan = fitted(partial(_interior, book), edition, _other_editions)
    vendor, pages, entries = edition.vendor, len(plan.pages), book.entries
    most = vendor.most_pages(edition.trim, edition.stock)
    if (at_least or vendor.least_pages <= pages) and pages <= most:
        return pages
    values: dict[str, Any] = {"pages": pages, "vendor": vendor.name}
    if pages > most:
        fewer = math.ceil((pages - most + 2) * len(entries) / max(1, pages - plan.folios[entries[0].anchor]))
        id = "book_too_long_already" if at_least else "book_too_long"
        raise fault(id, edition.where("vendor"), most=most, fewer=fewer, **values)
    a_page = len(entries) / len({plan.folios[entry.anchor] for entry in entries})
    more = math.ceil((vendor.least_pages - pages) * max(a_page, 1))
    raise fault("book_too_short", edition.where("vendor"), least=vendor.least_pages, more=more, **values)


def make_edition(task: Task) -> Output | InputError:
    folder = PurePosixPath(task.book.manifest.path.stem, task.edition.name)
    try:
        if task.for_print:
            return _vendor_files(task.book, task.edition, folder)
        plans = {"screen.pdf": _interior(task.book, task.edition), "sample.pdf": _sample(task.book, task.edition)}
        files = {str(folder / name): write_pdf(plan, Finish()) for name, plan in plans.items()}
        return Output(files, pages={str(folder / name): len(plan.pages) for name, plan in plans.items()})
    except InputError as error:
        return error.at(str(task.book.manifest.path))


def _vendor_files(book: Book, edition: Edition, folder: PurePosixPath) -> Output:
    from printer.prepress.cover_preflight import check_cover
    from printer.prepress.covers import lay_out_cover
    from printer.prepress.listings import listing_details, listing_pictures
    from printer.prepress.preflight import check_interior
    from printer.prepress.proof_report import proof_report

    vendor, press, plan = edition.vendor, Press(edition.options), _interior(book, edition)
    pages, interior, cover = len(plan.pages), str(folder / "interior.pdf"), str(folder / "cover.pdf")
    wrap = edition.wrap(pages)
    finish = Finish(tagged=False, metadata="metadata" not in vendor.forbidden, pdfx=vendor.pdfx)
    cover_finish = finish._replace(bleed=wrap.bleed, most_ink=vendor.most_ink if vendor.takes_cmyk else None)
    cover_file = write_pdf(lay_out_cover(press, book, edition, wrap), cover_finish)
    files = {interior: write_pdf(plan, finish), cover: cover_file}
    checked = {
        "interior": check_interior(files[interior], vendor, edition.stock, interior)[0],
        "cover": check_cover(cover_file, vendor, edition.stock, cover, pages, wrap)[0],
    }
    faults = {
        part: [_at_fault(edition, plan, part, each) for result in results for each in result.faults]
        for part, results in checked.items()
    }
    # A manifest with the plain cover may be older than the checks on covers, and must go on building.
    raise_all(faults["interior"] + (faults["cover"] if edition.cover else []))
    records = [
        press.record(entry, {interior: plan})
        | {"edition": edition.name or None}
        | ({"date": str(entry.date)} if entry.date else {})
        for entry in book.entries
    ]
    files[str(folder / "proof.txt")] = proof_report(edition, plan, checked, records).encode()
    files[str(folder / "listing/details.txt")] = listing_details(press.say, book, edition, pages).encode()
    for name, picture in listing_pictures(book, plan, files[interior], wrap, cover_file).items():
        files[str(folder / "listing" / name)] = picture
    return Output(files, records, [as_note(each, Alert) for each in faults["cover"]], {interior: pages, cover: 1})
