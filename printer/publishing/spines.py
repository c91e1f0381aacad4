"""A spine width that the publisher looked up holds for one page count. The lock remembers which."""

from typing import Any

from printer.core.errors import InputError, fault
from printer.core.messages import Message
from printer.formats.locks import Lock, Spine
from printer.publishing.editions import Edition
from printer.publishing.vendors import INCH


def spine_fault(edition: Edition, pages: int, lock: Lock) -> InputError | None:
    """Why this edition's cover cannot be made yet, if it cannot. The lock is told what the spine is for."""
    vendor, given = edition.vendor, round((edition.spine or 0) / INCH, 6)
    values: dict[str, Any] = {"pages": pages, "stock": edition.stock, "vendor": vendor.name, "field": "spine"}
    if not given:
        if vendor.spine(pages, edition.stock) is not None:
            lock.spines[edition.name] = Spine(0, 0)
            return None
        lock.spines[edition.name] = Spine(0, pages)
        return fault("no_spine_formula", edition.where("spine"), **values)
    # A lock that records no spine knows at least the page count that the last cover had.
    known = lock.spines.get(edition.name, Spine(given, lock.pages.get(edition.name, 0)))
    meant_for = edition.spine_pages or (known.pages if known.inches in (0, given) else 0) or pages
    lock.spines[edition.name] = Spine(given, meant_for)
    if meant_for == pages:
        return None
    remedy = Message("set_spine_pages" if edition.spine_pages else "confirm_spine", **values)
    return fault("spine_outdated", edition.where("spine"), inches=given, meant_for=meant_for, remedy=remedy, **values)
