"""A finished interior, held against a vendor's rules. Each rule is one small function."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from printer.core.errors import InputError
from printer.output.measuring import PageInk, measure
from printer.output.structure import Structure, inspect
from printer.output.vendors import INCH, Vendor

_TRIM_TOLERANCE = 0.6


class Result(NamedTuple):
    rule: str
    faults: list[str]


class _Subject(NamedTuple):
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


def _page_size(subject: _Subject) -> Iterator[str]:
    first = subject.pages[0]
    if not subject.trim:
        size = f"{first.width / INCH:.3g}x{first.height / INCH:.4g}"
        yield f"the pages are {size} in; use one of {', '.join(subject.vendor.trims)}"
    if odd := subject.where(lambda page: not _has_size(page, first.width, first.height)):
        yield f"the size changes on {odd}; make all pages alike"


def _page_count(subject: _Subject) -> Iterator[str]:
    count, vendor = len(subject.pages), subject.vendor
    most = vendor.most_pages(subject.trim, subject.stock)
    if not vendor.least_pages <= count <= most:
        yield f"there are {count} pages; {vendor.name} takes from {vendor.least_pages} to {most}"
    if vendor.even_pages and count % 2:
        yield f"there are {count} pages; add a blank one to make the count even"


def _blank_pages(subject: _Subject) -> Iterator[str]:
    if subject.vendor.last_page_blank and subject.pages[-1].box:
        yield "the last page has ink on it; leave it blank for the printer's own mark"
    for blank, run in groupby(enumerate(subject.pages, 1), lambda entry: entry[1].box is None):
        numbers = [number for number, _ in run]
        if blank and len(numbers) > subject.vendor.most_blank_pages:
            yield f"pages {numbers[0]} to {numbers[-1]} are blank; {subject.vendor.most_blank_pages} in a row may be"


def _margins(subject: _Subject) -> Iterator[str]:
    outer, inside = subject.vendor.outer_margin, subject.vendor.inside_margin(len(subject.pages))
    close: dict[tuple[str, float], list[tuple[float, int]]] = {}
    for number, page in enumerate(subject.pages, 1):
        if page.box:
            left, top, right, bottom = (
                page.box[0],
                page.box[1],
                page.width - page.box[2],
                page.height - page.box[3],
            )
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
        yield f"ink comes within {gap:.2f} in of the {edge} edge on {where}; keep {least / INCH:g} in clear"


def _fonts(subject: _Subject) -> Iterator[str]:
    for font, numbers in subject.structure.unembedded.items():
        yield f"{font} is not embedded, on {_pages(numbers)}; embed every font"


def _colour(subject: _Subject) -> Iterator[str]:
    if coloured := subject.where(lambda page: page.coloured):
        yield f"there is colour on {coloured}; use black ink only"
    elif mixed := _pages(subject.structure.process_colour):
        yield f"RGB or mixed-ink black is used on {mixed}; use plain greyscale, or 100% K"
    if pale := subject.where(lambda page: page.lightest_tint < subject.vendor.least_tint - 0.003):
        yield f"a tint is under {subject.vendor.least_tint:.0%} on {pale}; make it darker or white"


def _type_size(subject: _Subject) -> Iterator[str]:
    if small := subject.where(lambda page: page.least_type < subject.vendor.least_type - 0.01):
        least = min(page.least_type for page in subject.pages)
        yield f"type is as small as {least:.1f} pt on {small}; use {subject.vendor.least_type:g} pt or more"


def _line_width(subject: _Subject) -> Iterator[str]:
    if thin := subject.where(lambda page: page.least_line < subject.vendor.least_line - 0.005):
        least = min(page.least_line for page in subject.pages)
        yield f"lines are as thin as {least:.2f} pt on {thin}; use {subject.vendor.least_line:g} pt or more"


def _features(subject: _Subject) -> Iterator[str]:
    present = subject.structure.features | ({"transparency"} if subject.where(lambda page: page.transparent) else set())
    yield from (f"the file has {name}; remove that" for name in subject.vendor.forbidden if name in present)
    if subject.vendor.pdfx and not subject.structure.pdfx:
        yield "the file does not declare PDF/X with an output intent and trim boxes; export it as PDF/X-1a or X-3"


_RULES = {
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


def preflight(data: bytes, vendor: Vendor, stock: str, name: str) -> list[Result]:
    try:
        structure = inspect(data)
        if not structure.readable:
            return [Result("features", ["the file has encryption; save it without a password"])]
        pages = list(measure(data))
    except Exception as error:  # A damaged file can make either reader raise anything.
        raise InputError(
            f"cannot read it as a PDF ({str(error)[:80]})", "Check the file, or export it again", name
        ) from None
    if len(pages) == 1 and pages[0].width > max(width for width, _ in vendor.trims.values()):
        return [Result("page-size", ["this is one wide page, like a cover; preflight is for interiors"])]
    subject = _Subject(pages, structure, vendor, stock)
    return [Result(rule, list(check(subject))) for rule, check in _RULES.items()]
