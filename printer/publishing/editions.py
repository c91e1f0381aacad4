"""A book's editions: the manifest's own keys, and each [[edition]] laid over them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from printer.core.errors import quoted, suggest
from printer.core.options import LARGE_TYPE, LARGEST_TYPE, PrintOptions
from printer.files.atomic_write import file_stem
from printer.files.reading import Reader
from printer.files.tables import Table
from printer.publishing.covers import CoverArt, CoverStyle, read_art, read_style
from printer.publishing.isbns import Isbn, read_isbn
from printer.publishing.keys import Layers, each, existing, file_at, per_page_in, text_or_number
from printer.publishing.matter import Matter, check_size, read_matter
from printer.publishing.vendors import INCH, STOCKS, Vendor, Wrap, trim_name

_PRINTING_KEYS = ("vendor", "trim", "stock", "large_print", "type_size", "per_page", "isbn", "spine", "spine_pages")
_OWN_TEXT_KEYS = ("title", "subtitle", "back_text")
EDITION_KEYS = (
    *(*_PRINTING_KEYS, *_OWN_TEXT_KEYS, "introduction", "theme", "lang", "wording", "hints", "teaching"),
    *("cover_image", "cover_title", "cover", "front", "back", "openers"),
)


@dataclass(frozen=True)
class Edition:
    name: str
    """Empty for the main edition."""
    text: Mapping[str, str]
    """The publisher's own words, by key."""
    teaching: str
    """Where the lessons go: `front`, `chapters`, or empty for none."""
    front: Sequence[Matter]
    back: Sequence[Matter]
    shares_openers: bool | None
    """Whether a chapter's puzzles start on its opening page. None leaves that to the kind of book."""
    follows_chapters: bool
    """Whether a chapter's own `per_page` holds. It would not suit another edition's large print."""
    vendor: Vendor
    trim: str
    stock: str
    isbn: Isbn
    spine: float | None
    spine_pages: int
    """The page count that the publisher says `spine` is for, or 0."""
    options: PrintOptions
    cover: CoverStyle | None
    """None for the plain black cover."""
    art: CoverArt | None
    _layers: Layers

    def where(self, key: str) -> str:
        """A fault in the printing is this edition's own. Any other lies where its key is written."""
        return self._layers.own.where(key) if key in _PRINTING_KEYS else self._layers.where(key)

    @property
    def barcode(self) -> str:
        """The digits of the barcode that its cover must bring, if it must and can."""
        return "" if self.vendor.adds_barcode else self.isbn.ean

    def wrap(self, pages: int) -> Wrap:
        spine = self.spine or self.vendor.spine(pages, self.stock)
        assert spine is not None, "an edition with no spine waits for one"
        return self.vendor.wrap(self.trim, spine, pages)


class Shared(NamedTuple):
    """What every edition starts from."""

    manifest: Path
    text: Mapping[str, str]
    options: PrintOptions
    vendors: Mapping[str, Vendor]
    reader: Reader
    matter: Mapping[str, Sequence[Matter]]
    """The book's own `front` and `back`."""


def read_editions(book: Table, shared: Shared) -> list[Edition]:
    """The main one comes first."""
    main = _edition("", Layers(book, Table({}, "")), shared)
    others = each(book.tables("edition"), lambda own: _edition(_name(own), Layers(own, book), shared))
    if len({edition.name.lower() for edition in others}) < len(others):
        raise book.error("edition", "two editions have one name", "Give each its own")
    return [main, *others]


def is_folder_name(name: str) -> bool:
    is_plain = re.fullmatch(r"\w([\w .-]{0,58}\w)?", name) and not file_stem(name, "").endswith("-file")
    return bool(is_plain) and not name.endswith((".pdf", ".txt"))


def _name(table: Table) -> str:
    table.only(("name", *EDITION_KEYS))
    if not is_folder_name(name := table.need("name", str)):
        raise table.error("name", f"{quoted(name)} cannot be a folder's name", "Use letters, digits and hyphens")
    return name


def _edition(name: str, layers: Layers, shared: Shared) -> Edition:
    own, holder = layers.own, layers.holder
    text = {**shared.text, **{key: holder(key).get(key, str, "") for key in _OWN_TEXT_KEYS}}
    if name and "introduction" in own.values:
        text["introduction"] = own.need("introduction", str)
    if not text["title"].strip():
        raise holder("title").error("title", "it is empty", "Give the book a title")
    vendor = shared.vendors[holder("vendor").choice("vendor", shared.vendors, "home")]
    trim = trim_name(holder("trim").get("trim", str, "6x9"))
    if trim not in vendor.trims:
        raise holder("trim").error("trim", f"{vendor.name} has no trim {quoted(trim)}", suggest(trim, vendor.trims))
    stock = holder("stock").choice("stock", STOCKS, "white")
    # Another edition's spine is no guide where this one's can be worked out.
    giver = own if stock in vendor.spine_per_page else holder("spine")
    matter = {
        key: read_matter(own, key, shared.manifest, shared.reader) if name and key in own.values else parts
        for key, parts in shared.matter.items()
    }
    check_size([*matter["front"], *matter["back"]], trim, vendor.trims[trim], name)
    openers = holder("openers").choice("openers", ("page", "shared")) if "openers" in holder("openers").values else None
    options = _options(layers, shared)
    return Edition(
        name=name,
        text=text,
        teaching=_teaching(holder("teaching")),
        front=matter["front"],
        back=matter["back"],
        shares_openers=None if openers is None else openers == "shared",
        follows_chapters=not (name and options.large_print),
        vendor=vendor,
        trim=trim,
        stock=stock,
        isbn=read_isbn(text_or_number(holder("isbn"), "isbn")),
        spine=giver.within("spine", float, 0.01, 5, 0.0) * INCH or None,
        spine_pages=(own if "spine_pages" in own.values else giver).within("spine_pages", int, 1, 9999, 0),
        options=options,
        cover=read_style(layers),
        art=read_art(layers, shared.manifest),
        _layers=layers,
    )


def _options(layers: Layers, shared: Shared) -> PrintOptions:
    own, holder = layers.own, layers.holder
    per_page = per_page_in(holder("per_page"))
    type_size = holder("type_size").within("type_size", float, LARGE_TYPE, LARGEST_TYPE, 0.0)
    large_print = holder("large_print").get("large_print", bool, bool(type_size)) or "type_size" in own.values
    if large_print and "per_page" not in own.values:
        per_page = 0
    return replace(
        shared.options,
        large_print=large_print,
        type_size=type_size if large_print and type_size else None,
        per_page=per_page or None,
        hints=holder("hints").get("hints", bool, False),
        wording=file_at(holder("wording"), "wording", shared.manifest),
        theme=_theme(holder("theme"), shared.manifest),
        lang=holder("lang").get("lang", str, PrintOptions.lang),
    )


def _theme(table: Table, manifest: Path) -> str | Path:
    """A bare word names a shipped theme."""
    name = table.get("theme", str, str(PrintOptions.theme))
    return name if re.fullmatch(r"[\w -]+", name) else existing(table, "theme", name, manifest)


def _teaching(table: Table) -> str:
    if isinstance(table.values.get("teaching"), str):
        return table.choice("teaching", ("front", "chapters"))
    return "front" if table.get("teaching", bool, False) else ""
