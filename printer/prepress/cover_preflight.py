"""A finished cover, held against a vendor's rules. Each rule is one small function."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from printer.core.messages import Message
from printer.files.pdfs import reading_pdf
from printer.prepress.cover_measurements import CoverInk, Letter, bare_edges, heaviest_picture, measure_cover
from printer.prepress.preflight import SHARED_RULES, Result, Subject, short
from printer.prepress.structure import inspect
from printer.publishing.vendors import BLEED, INCH, LEAST_DPI, Vendor, Wrap

_TOLERANCE = 0.75
_TEXT_FROM_FOLD = 0.0625 * INCH
_THICKEST_PAGE = 0.003 * INCH
"""A bound on the spine, for a vendor with no formula."""
_SLACK = 0.1


class _Cover(NamedTuple):
    ink: CoverInk
    vendor: Vendor
    trim: str
    wrap: Wrap


def _words(letters: Iterable[Letter]) -> str:
    return "".join(letter.text for letter in letters)


def _spine(cover: _Cover) -> Iterator[str]:
    wrap, vendor = cover.wrap, cover.vendor
    fold, far, clear = wrap.fold, wrap.fold + wrap.spine, vendor.spine_text_clearance - _SLACK
    on_spine = [each for each in cover.ink.letters if fold < (each.left + each.right) / 2 < far]
    if on_spine and wrap.room_on_spine <= 0:
        yield Message("spine_has_text", words=_words(on_spine), vendor=vendor.name, least=vendor.spine_text_from)
    elif close := _words(each for each in on_spine if each.left < fold + clear or each.right > far - clear):
        yield Message("spine_near_fold", words=close, least=vendor.spine_text_clearance / INCH)


def _margins(cover: _Cover) -> Iterator[str]:
    wrap, letters = cover.wrap, cover.ink.letters
    fold, far, edge = wrap.fold, wrap.fold + wrap.spine, wrap.bleed + wrap.margin - _SLACK
    clear = max(_TEXT_FROM_FOLD, wrap.hinge) - _SLACK
    if cut := _words(
        each for each in letters if min(each.left, each.top, wrap.width - each.right, wrap.height - each.bottom) < edge
    ):
        yield Message("text_trimmed", words=cut, least=wrap.margin / INCH)
    off_spine = [each for each in letters if not fold < (each.left + each.right) / 2 < far]
    if bent := _words(each for each in off_spine if each.right > fold - clear and each.left < far + clear):
        yield Message("text_on_fold", words=bent, least=round((clear + _SLACK) / INCH, 4))


def _bleed(cover: _Cover) -> Iterator[str]:
    if edges := ", ".join(bare_edges(cover.ink, cover.wrap.bleed)):
        yield Message("art_stops", edges=edges, bleed=round(cover.wrap.bleed / INCH, 3))


def _barcode(cover: _Cover) -> Iterator[str]:
    wrap, (width, height) = cover.wrap, cover.wrap.barcode
    right, foot = wrap.bleed + wrap.trim_width - wrap.barcode_clearance, wrap.height - wrap.bleed - wrap.barcode_rise
    letters = cover.ink.letters if width else []
    inside = {
        at: each
        for at, each in enumerate(letters)
        if right - width < each.right and each.left < right and foot - height < each.bottom and each.top < foot
    }
    # A cover may bring its own barcode, whose digits belong there.
    numbers = re.finditer(r"\d{13,}", "".join(each.text for each in letters))
    if inside and not any(at in inside for number in numbers for at in range(*number.span())):
        yield Message("text_on_barcode", words=_words(inside.values()), width=width / INCH, height=height / INCH)


def _resolution(cover: _Cover) -> Iterator[str]:
    if (dpi := cover.ink.least_dpi) < LEAST_DPI - 1:
        yield Message("coarse_picture", dpi=int(dpi), least=LEAST_DPI)


_RULES = {"spine": _spine, "margins": _margins, "bleed": _bleed, "barcode": _barcode, "resolution": _resolution}


def _colour(subject: Subject, picture_ink: float) -> Iterator[str]:
    vendor = subject.vendor
    if vendor.takes_cmyk and subject.structure.rgb:
        yield Message("has_rgb", vendor=vendor.name)
    if (most := max(picture_ink, subject.structure.most_ink)) > vendor.most_ink + 0.005:
        yield Message("heavy_ink", ink=most, most=vendor.most_ink)


def _readings(ink: CoverInk, vendor: Vendor, stock: str, pages: int | None) -> Iterator[_Cover]:
    """Each trim that the page could be for. Its width then gives the spine, and the spine the length."""
    for trim in vendor.trims:
        spineless = vendor.wrap(trim, 0, 0)
        spine, most = ink.page.width - spineless.width, vendor.most_pages(trim, stock)
        counts = [pages] if pages else [vendor.least_pages, most]
        spines = [vendor.spine(count, stock) for count in counts]
        thinnest, thickest = spines[0] or 0, spines[-1] or (counts[-1] * _THICKEST_PAGE + 0.1 * INCH)
        if (
            abs(ink.page.height - spineless.height) <= _TOLERANCE
            and thinnest - _TOLERANCE <= spine <= thickest + _TOLERANCE
        ):
            a_page = vendor.spine_per_page.get(stock)
            length = pages or (round((spine - vendor.spine_extra) / a_page) if a_page else most)
            yield _Cover(ink, vendor, trim, vendor.wrap(trim, spine, length))


def _wrong_size(ink: CoverInk, vendor: Vendor, stock: str, pages: int | None) -> str:
    width, height = ink.page.width, ink.page.height

    def misfit(choice: tuple[Vendor, str]) -> float:
        """A cover is more often the wrong width, or without its bleed, than the wrong height."""
        (across, down), wrap = choice[0].trims[choice[1]], choice[0].wrap(choice[1], 0, 0)
        return min(abs(down - height), abs(wrap.height - height)) + abs(2 * across - width) / 30

    remedy = Message("cover_at_a_trim", vendor=vendor.name, bleed=BLEED / INCH)
    vendor, trim = min(((each, trim) for each in vendor.bindings for trim in each.trims), key=misfit)
    if pages and (spine := vendor.spine(pages, stock)):
        wrap = vendor.wrap(trim, spine, pages)
        remedy = Message("cover_for", pages=pages, stock=stock, trim=trim, size=(wrap.width / INCH, wrap.height / INCH))
    return Message("cover_size", size=(width / INCH, height / INCH), advice=remedy)


def check_cover(
    data: bytes, vendor: Vendor, stock: str, name: str, pages: int | None = None, wrap: Wrap | None = None
) -> tuple[list[Result], list[str]]:
    """Each rule's faults, and what had to be assumed. A build knows the `wrap` that it meant."""
    with reading_pdf(name):
        structure, ink = inspect(data), measure_cover(data)
        picture_ink = heaviest_picture(data) if vendor.most_ink < 4 and not ink.page.broken_image else 0
    subject = Subject([ink.page], structure, vendor, stock)
    covers = (
        [_Cover(ink, vendor, "", wrap)]
        if wrap
        else [cover for each in vendor.bindings for cover in _readings(ink, each, stock, pages)]
    )
    general = [Result(rule, list(check(subject))) for rule, check in SHARED_RULES.items()]
    general.append(Result("colour", list(_colour(subject, picture_ink))))
    if not covers:
        return [Result("page-size", [_wrong_size(ink, vendor, stock, pages)]), *general], []
    # Two trims of one height can both explain a width, so the kinder reading stands.
    cover = min(covers, key=lambda each: sum(len(list(check(each))) for check in _RULES.values()))
    results = [Result("page-size", []), *(Result(rule, list(check(cover))) for rule, check in _RULES.items()), *general]
    id = "read_as_unknown_spine" if stock not in vendor.spine_per_page else "" if pages else "read_as_any_length"
    return results, [
        Message(
            id,
            trim=f"{cover.trim} hardcover" if cover.wrap.hinge else cover.trim,
            spine=short(cover.wrap.spine / INCH),
            vendor=vendor.name,
        )
    ] if id else []
