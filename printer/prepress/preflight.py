"""A finished interior, held against a vendor's rules. Each rule is one small function."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from printer.files.pdfs import reading_pdf
from printer.prepress.measuring import PageInk, is_encrypted, measure, page_sizes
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
    more = f" and {len(every) - 6} more" if len(every) > 6 else ""
    return f"page{'s' * (len(every) > 1)} {', '.join(map(str, every[:6]))}{more}" if every else ""


def short(value: float) -> str:
    """A figure that falls short, rounded down so that it never reads as the limit itself."""
    return f"{math.floor(100 * value + 1e-3) / 100:g}"


def _readable(subject: Subject) -> Iterator[str]:
    images = [number for number, page in enumerate(subject.pages, 1) if page.broken_image]
    if broken := _pages(sorted(subject.structure.undecodable + images)):
        yield f"the content of {broken} is damaged and does not decode; export the file again"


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
        offered = ", ".join(trim for trim in vendor.trims if not vendor.doubt_about(trim))
        remedy = (
            f"if that is {trim} with bleed, say so in a TrimBox"
            if (trim := next(bled, ""))
            else f"use one of {offered}"
        )
        yield f"the pages are {size} in; {remedy}"
    if odd := subject.where(lambda page: not _has_size(page, first.width, first.height)):
        yield f"the size changes on {odd}; make all pages alike"
    # The edge in the binding is not cut.
    cut = {
        n: min(page.bleed[1], page.bleed[3], page.bleed[2 * (n % 2)])
        for n, page in enumerate(subject.pages, 1)
        if page.runs_off
    }
    if thin := _pages(number for number, bleed in cut.items() if bleed < BLEED - 0.1):
        yield f"the bleed is only {short(min(cut.values()) / INCH)} in on {thin}; make it {BLEED / INCH:g} in"


def _page_count(subject: Subject) -> Iterator[str]:
    count, vendor = len(subject.pages), subject.vendor
    most = vendor.most_pages(subject.trim, subject.stock)
    if not vendor.least_pages <= count <= most:
        yield f"there are {count} pages; {vendor.name} takes from {vendor.least_pages} to {most}"
    if vendor.even_pages and count % 2:
        yield f"there are {count} pages; add a blank one to make the count even"


def _is_blank(page: PageInk) -> bool:
    return page.box is None and not page.runs_off


def _blank_pages(subject: Subject) -> Iterator[str]:
    if subject.vendor.last_page_blank and not _is_blank(subject.pages[-1]):
        yield "the last page has ink on it; leave it blank for the printer's own mark"
    for blank, run in groupby(enumerate(subject.pages, 1), lambda entry: _is_blank(entry[1])):
        numbers = [number for number, _ in run]
        if blank and len(numbers) > subject.vendor.most_blank_pages:
            yield f"pages {numbers[0]} to {numbers[-1]} are blank; {subject.vendor.most_blank_pages} in a row may be"


def _is_covered(page: PageInk) -> bool:
    return page.box is not None and math.dist(page.box, (0, 0, page.width, page.height)) < 1


def _margins(subject: Subject) -> Iterator[str]:
    outer, inside = subject.vendor.outer_margin, subject.vendor.inside_margin(len(subject.pages))
    close: dict[tuple[str, float], list[tuple[float, int]]] = {}
    if covered := subject.where(_is_covered):
        yield f"ink covers all of {covered}; make the background, or a scan's paper, pure white"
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
        yield f"ink comes within {short(gap)} in of the {edge} edge on {where}; keep {least / INCH:g} in clear"


def _fonts(subject: Subject) -> Iterator[str]:
    for font, numbers in subject.structure.unembedded.items():
        yield f"{font} is not embedded, on {_pages(numbers)}; embed every font"


def _colour(subject: Subject) -> Iterator[str]:
    if coloured := subject.where(lambda page: page.coloured):
        yield f"there is colour on {coloured}; use black ink only"
    elif mixed := _pages(subject.structure.process_colour):
        yield f"RGB or mixed-ink black is used on {mixed}; use plain greyscale, or 100% K"
    if pale := subject.where(lambda page: page.lightest_tint < subject.vendor.least_tint - 0.003):
        yield f"a tint is under {subject.vendor.least_tint:.0%} on {pale}; make it darker or white"


def _type_size(subject: Subject) -> Iterator[str]:
    if small := subject.where(lambda page: page.least_type < subject.vendor.least_type - 0.01):
        least = min(page.least_type for page in subject.pages)
        yield f"type is as small as {short(least)} pt on {small}; use {subject.vendor.least_type:g} pt or more"


def _line_width(subject: Subject) -> Iterator[str]:
    if thin := subject.where(lambda page: page.least_line < subject.vendor.least_line - 0.005):
        least = min(page.least_line for page in subject.pages)
        yield f"lines are as thin as {short(least)} pt on {thin}; use {subject.vendor.least_line:g} pt or more"


def _features(subject: Subject) -> Iterator[str]:
    present = subject.structure.features | ({"transparency"} if subject.where(lambda page: page.transparent) else set())
    for name in (name for name in subject.vendor.forbidden if name in present):
        if name == "metadata":
            remedy = "clear its document properties, or run qpdf --empty --pages IN.pdf -- OUT.pdf"
            yield f"the file has metadata ({', '.join(subject.structure.metadata)}); {remedy}"
        else:
            yield f"the file has {name}; remove that"
    if subject.vendor.pdfx and not subject.structure.pdfx:
        yield "the file does not declare PDF/X with an output intent and trim boxes; export it as PDF/X-1a or X-3"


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
        return [Result("features", ["the file is encrypted; save it with no password and no restrictions"])], []
    with reading_pdf(name):
        structure, pages = inspect(data), measure(data)
    subject = Subject(pages, structure, vendor, stock)
    results, doubts = with_warnings_apart(
        [Result(rule, list(check(subject))) for rule, check in _RULES.items()], vendor
    )
    return results, [*filter(None, [vendor.doubt_about(subject.trim)]), *doubts]


def with_warnings_apart(results: Iterable[Result], vendor: Vendor) -> tuple[list[Result], list[str]]:
    """The faults that would stop this vendor, and those that it only warns of."""
    results = list(results)
    doubts = [f"{fault}." for rule, faults in results if rule in vendor.only_warn for fault in faults]
    return [Result(rule, [] if rule in vendor.only_warn else faults) for rule, faults in results], doubts


def check_pages(data: bytes, vendor: Vendor, name: str) -> tuple[list[Result], list[str]]:
    """As `check_interior`, by the rules that a few pages can break wherever they stand in a book."""
    with reading_pdf(name):
        subject = Subject(measure(data), inspect(data), vendor, STOCKS[0])
    return with_warnings_apart((Result(rule, list(_RULES[rule](subject))) for rule in _OF_ANY_PAGE), vendor)
