"""A finished interior, held against a vendor's rules. Each rule is one small function."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from printer.core.messages import Message, at_most
from printer.files.pdfs import reading_pdf
from printer.prepress.measurements import PageInk, is_encrypted, measure, page_sizes
from printer.prepress.structure import Structure, inspect
from printer.publishing.vendors import BLEED, INCH, STOCKS, Vendor

_TRIM_TOLERANCE = 0.6


class Result(NamedTuple):
    rule: str
    faults: list[str]


class Subject(NamedTuple):
    pages: list[PageInk]
    structure: Structure
    vendor: Vendor
    stock: str

    @property
    def trim(self) -> str:
        return next((name for name, size in self.vendor.trims.items() if _has_size(self.pages[0], *size)), "")

    def where(self, test: Callable[[PageInk], object]) -> str:
        return _pages(number for number, page in enumerate(self.pages, 1) if test(page))


def _has_size(page: PageInk, width: float, height: float) -> bool:
    return max(abs(page.width - width), abs(page.height - height)) <= _TRIM_TOLERANCE


def _pages(numbers: Iterable[int]) -> str:
    every = list(dict.fromkeys(numbers))
    return Message("page_list", numbers=at_most(every, 6), all=every) if every else ""


def pages_of(finding: str) -> set[int]:
    """Those that a finding lies on."""
    values = finding.values if isinstance(finding, Message) else {}
    return {*values["pages"].values["all"]} if "pages" in values else set()


def short(value: float) -> str:
    """A figure that falls short, rounded down so that it never reads as the limit itself."""
    return f"{math.floor(100 * value + 1e-3) / 100:g}"


def _readable(subject: Subject) -> Iterator[str]:
    images = [number for number, page in enumerate(subject.pages, 1) if page.broken_image]
    if broken := _pages(sorted(subject.structure.undecodable + images)):
        yield Message("content_damaged", pages=broken)


def _page_size(subject: Subject) -> Iterator[str]:
    first, vendor = subject.pages[0], subject.vendor
    if not subject.trim:
        size = f"{round(first.width / INCH, 3):g}x{round(first.height / INCH, 3):g}"
        bled = (
            name
            for name, (x, y) in vendor.trims.items()
            for n in (1, 2)
            if _has_size(first, x + n * BLEED, y + 2 * BLEED)
        )
        offered, trim = [trim for trim in vendor.trims if trim not in vendor.doubtful_trims], next(bled, "")
        yield Message("size_with_bleed" if trim else "size_not_offered", size=size, trim=trim, offered=offered)
    if odd := subject.where(lambda page: not _has_size(page, first.width, first.height)):
        yield Message("size_changes", pages=odd)
    # The edge in the binding is not cut.
    cut = {
        n: min(page.bleed[1], page.bleed[3], page.bleed[2 * (n % 2)])
        for n, page in enumerate(subject.pages, 1)
        if page.runs_off
    }
    if thin := _pages(number for number, bleed in cut.items() if bleed < BLEED - 0.1):
        yield Message("thin_bleed", inches=short(min(cut.values()) / INCH), pages=thin, least=BLEED / INCH)


def _page_count(subject: Subject) -> Iterator[str]:
    count, vendor = len(subject.pages), subject.vendor
    most = vendor.most_pages(subject.trim, subject.stock)
    if not vendor.least_pages <= count <= most:
        yield Message("page_limits", count=count, vendor=vendor.name, least=vendor.least_pages, most=most)
    if vendor.even_pages and count % 2:
        yield Message("odd_pages", count=count)


def _is_blank(page: PageInk) -> bool:
    return page.box is None and not page.runs_off


def _blank_pages(subject: Subject) -> Iterator[str]:
    if subject.vendor.last_page_blank and not _is_blank(subject.pages[-1]):
        yield Message("last_page_inked")
    for blank, run in groupby(enumerate(subject.pages, 1), lambda entry: _is_blank(entry[1])):
        numbers = [number for number, _ in run]
        if blank and len(numbers) > subject.vendor.most_blank_pages:
            yield Message("blank_run", first=numbers[0], last=numbers[-1], most=subject.vendor.most_blank_pages)


def _is_covered(page: PageInk) -> bool:
    return page.box is not None and math.dist(page.box, (0, 0, page.width, page.height)) < 1


def _margins(subject: Subject) -> Iterator[str]:
    outer, inside = subject.vendor.outer_margin, subject.vendor.inside_margin(len(subject.pages))
    close: dict[tuple[str, float], list[tuple[float, int]]] = {}
    if covered := subject.where(_is_covered):
        yield Message("page_covered", pages=covered)
    for number, page in enumerate(subject.pages, 1):
        if page.box and not _is_covered(page):
            left = page.box[0]
            top = page.box[1]
            right = page.width - page.box[2]
            bottom = page.height - page.box[3]
            spine_side, free_side = (left, right) if number % 2 else (right, left)
            for edge, gap, least in (
                ("inside", spine_side, inside),
                ("outer", free_side, outer),
                ("top", top, outer),
                ("bottom", bottom, outer),
            ):
                if gap < least - page.pixel:
                    close.setdefault((edge, least), []).append((gap, number))
    for (edge, least), found in close.items():
        where, gap = _pages(number for _, number in found), min(found)[0] / INCH
        yield Message("near_the_edge", gap=short(gap), edge=edge, pages=where, least=least / INCH)


def _fonts(subject: Subject) -> Iterator[str]:
    for font, numbers in subject.structure.unembedded.items():
        yield Message("font_not_embedded", font=font, pages=_pages(numbers))


def _colour(subject: Subject) -> Iterator[str]:
    if coloured := subject.where(lambda page: page.coloured):
        yield Message("coloured", pages=coloured)
    elif mixed := _pages(subject.structure.process_colour):
        yield Message("mixed_black", pages=mixed)
    if pale := subject.where(lambda page: page.lightest_tint < subject.vendor.least_tint - 0.003):
        yield Message("pale_tint", least=subject.vendor.least_tint, pages=pale)


def _type_size(subject: Subject) -> Iterator[str]:
    if small := subject.where(lambda page: page.least_type < subject.vendor.least_type - 0.01):
        least = min(page.least_type for page in subject.pages)
        yield Message("small_type", points=short(least), pages=small, least=subject.vendor.least_type)


def _line_width(subject: Subject) -> Iterator[str]:
    if thin := subject.where(lambda page: page.least_line < subject.vendor.least_line - 0.005):
        least = min(page.least_line for page in subject.pages)
        yield Message("thin_lines", points=short(least), pages=thin, least=subject.vendor.least_line)


def _features(subject: Subject) -> Iterator[str]:
    present = subject.structure.features | ({"transparency"} if subject.where(lambda page: page.transparent) else set())
    for name in (name for name in subject.vendor.forbidden if name in present):
        if name == "metadata":
            yield Message("has_metadata", keys=subject.structure.metadata)
        else:
            yield Message("has_feature", name=name)
    if subject.vendor.pdfx and not subject.structure.pdfx:
        yield Message("not_pdfx")


_RULES = {
    "readable": _readable,
    "page-size": _page_size,
    "page-count": _page_count,
    "blank-pages": _blank_pages,
    "margins": _margins,
    "fonts": _fonts,
    "colour": _colour,
    "type-size": _type_size,
    "line-width": _line_width,
    "features": _features,
}


_OF_ANY_PAGE = ("readable", "margins", "fonts", "type-size", "line-width")
SHARED_RULES = {rule: _RULES[rule] for rule in ("readable", "fonts", "type-size", "line-width", "features")}
"""Those that hold for a cover too."""


def is_cover(data: bytes, name: str) -> bool:
    """One page, wider than it is high."""
    if is_encrypted(data):
        return False
    with reading_pdf(name):
        (width, height), *more = page_sizes(data)
    return not more and width > height


def check_interior(data: bytes, vendor: Vendor, stock: str, name: str) -> tuple[list[Result], list[str]]:
    """Each rule's faults, and any doubts that are no faults."""
    if is_encrypted(data):
        return [Result("features", [Message("is_encrypted")])], []
    with reading_pdf(name):
        structure, pages = inspect(data), measure(data)
    subjects = [Subject(pages, structure, each, stock) for each in vendor.bindings]
    subject = next((each for each in subjects if each.trim), subjects[0])
    results, doubts = with_warnings_apart(
        [Result(rule, list(check(subject))) for rule, check in _RULES.items()], vendor
    )
    return results, [*vendor.doubts_about(subject.trim), *doubts]


def with_warnings_apart(results: Iterable[Result], vendor: Vendor) -> tuple[list[Result], list[str]]:
    """The faults that would stop this vendor, and those that it only warns of."""
    results = list(results)
    doubts: list[str] = [
        Message("error_without_remedy", cause=fault)
        for rule, faults in results
        if rule in vendor.only_warn
        for fault in faults
    ]
    return [Result(rule, [] if rule in vendor.only_warn else faults) for rule, faults in results], doubts


def check_pages(data: bytes, vendor: Vendor, name: str) -> tuple[list[Result], list[str]]:
    """As `check_interior`, by the rules that a few pages can break wherever they stand in a book."""
    with reading_pdf(name):
        subject = Subject(measure(data), inspect(data), vendor, STOCKS[0])
    return with_warnings_apart((Result(rule, list(_RULES[rule](subject))) for rule in _OF_ANY_PAGE), vendor)
