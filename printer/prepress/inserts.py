"""A publisher's PDF pages: checked before any other work, and made ready once for every file that has them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from printer.core.artwork import Inserted
from printer.core.errors import fault, raise_all
from printer.core.messages import Alert, Message
from printer.core.progress import followed
from printer.layout.boxes import Decoration
from printer.layout.pager import Page, Plan
from printer.prepress.preflight import check_pages
from printer.publishing.editions import Edition
from printer.publishing.matter import Matter
from printer.render.inserts import prepared
from printer.render.pdf import Finish, write_pdf

_ROUGH_DPI = 108


def _rough_copy(matter: Matter) -> bytes:
    items = [prepared(page, _ROUGH_DPI) for page in followed("reading inserted pages", len(matter.pages), matter.pages)]
    pages = [Page([(0, 0, Decoration(0, [item]))]) for item in items]
    return write_pdf(Plan(items[0].width, items[0].height, pages, "", "en"), Finish(tagged=False))


def check_inserts(editions: Sequence[Edition]) -> Iterator[Alert]:
    """Refuse what would fail preflight wherever it stood, and give the warnings. Pages count from the PDF's first."""
    copies, errors = dict[str, bytes](), []
    for edition in editions:
        # Which side is bound is not known yet, so both are held to the narrower margin.
        margin = min(edition.vendor.outer_margin, edition.vendor.inside_margin(1))
        vendor = replace(edition.vendor, inside_margins=[(1, margin)])
        for matter in (each for each in (*edition.front, *edition.back) if each.pages):
            copy = copies[matter.where] = copies.get(matter.where) or _rough_copy(matter)
            results, doubts = check_pages(copy, vendor, matter.where)
            errors += [
                fault("insert_fails", matter.where, finding=each) for result in results for each in result.faults
            ]
            if size := edition.options.large_type:
                large = replace(vendor, least_type=size, only_warn=["type-size"])
                doubts += [
                    Message("for_large_print", doubt=doubt) for doubt in check_pages(copy, large, matter.where)[1]
                ]
            yield from (Alert("as_it_is", matter.where, what=doubt) for doubt in doubts)
    raise_all(errors)


def with_inserts_ready(editions: Sequence[Edition]) -> list[Edition]:
    pages = {page: None for each in editions for matter in (*each.front, *each.back) for page in matter.pages}
    ready: dict[Inserted, Inserted] = dict(
        zip(pages, list(followed("turning inserted pages grey", len(pages), map(prepared, pages))))
    )

    def parts(side: Sequence[Matter]) -> list[Matter]:
        return [matter._replace(pages=[ready[page] for page in matter.pages]) for matter in side]

    return [replace(each, front=parts(each.front), back=parts(each.back)) for each in editions]
