"""A book's editions: the manifest's own keys, and each [[edition]] laid over them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from printer.core.errors import each_read, suggest
from printer.core.options import Layer, PrintOptions, layered, options_for
from printer.files.reader import Reader
from printer.files.tables import Table
from printer.files.writer import file_stem
from printer.publishing.covers import CoverArt, CoverStyle, cover_tables, read_art, read_style
from printer.publishing.isbns import Isbn, read_isbn
from printer.publishing.keys import EditionKeys, existing, text_or_number
from printer.publishing.matter import Matter, check_size, read_matter
from printer.publishing.texts import in_language, lacks, read_text
from printer.publishing.vendors import BINDINGS, INCH, STOCKS, Vendor, Wrap, trim_name

_PRINTING_KEYS = (
    "vendor",
    "trim",
    "stock",
    "large_print",
    "type_size",
    "per_page",
    "isbn",
    "spine",
    "spine_pages",
    "binding",
)
_TEXT_KEYS = ("title", "subtitle", "author", "publisher", "series_title", "copyright", "introduction", "back_text")
_NAMES = ("title", "author", "publisher", "series_title")
"""A translation may well keep these."""
EDITION_KEYS = (
    *(*_PRINTING_KEYS, *_TEXT_KEYS, "teaching"),
    *(option.name for option in options_for("book")),
    *("cover_image", "cover_title", "cover", "front", "back", "openers"),
)


@dataclass(frozen=True)
class Edition:
    name: str
    """Empty for the main edition."""
    text: Mapping[str, str]
    """The publisher's own words in its language, by key."""
    untranslated: Sequence[str]
    """The keys of those that were not given in its language, and perhaps should be."""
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
    _keys: EditionKeys

    def where(self, key: str) -> str:
        """A fault in the printing is this edition's own. Any other lies where its key is written."""
        if key == "tagline":
            return cover_tables(self._keys).where(key)
        return self._keys.own.where(key) if key in _PRINTING_KEYS else self._keys.where(key)

    @property
    def barcode(self) -> str:
        """The digits of the barcode that its cover must bring, if it must and can."""
        return "" if self.vendor.adds_barcode else self.isbn.ean

    def costs(self, pages: int) -> tuple[str, str] | None:
        """Of printing a copy, and the least price that covers that; if the vendor's are known."""
        if not (tariff := self.vendor.tariff):
            return None
        width, height = self.vendor.trims[self.trim]
        cost = tariff.cost((width / INCH, height / INCH), pages)
        return f"{tariff.currency}{cost}", f"{tariff.currency}{tariff.least_price(cost)}"

    def wrap(self, pages: int) -> Wrap:
        spine = self.spine or self.vendor.spine(pages, self.stock)
        assert spine is not None, "an edition with no spine waits for one"
        return self.vendor.wrap(self.trim, spine, pages)


class Shared(NamedTuple):
    """What every edition starts from."""

    manifest: Path
    introduction: str
    """From the book's file."""
    vendors: Mapping[str, Vendor]
    reader: Reader
    matter: Mapping[str, Sequence[Matter]]
    """The book's own `front` and `back`."""


def read_editions(book: Table, shared: Shared) -> list[Edition]:
    """The main one comes first."""
    main = _edition("", EditionKeys(book, Table({}, "")), shared)
    others = each_read(book.tables("edition"), lambda own: _edition(_name(own), EditionKeys(own, book), shared))
    if len({edition.name.lower() for edition in others}) < len(others):
        raise book.error("edition", "edition_twice")
    return [main, *others]


def is_folder_name(name: str) -> bool:
    is_plain = re.fullmatch(r"\w([\w .-]{0,58}\w)?", name) and not file_stem(name, "").endswith("-file")
    return bool(is_plain) and not name.endswith((".pdf", ".txt"))


def _name(table: Table) -> str:
    table.only(("name", *EDITION_KEYS))
    if not is_folder_name(name := table.need("name", str)):
        raise table.error("name", "edition_name", name=name)
    return name


def _edition(name: str, keys: EditionKeys, shared: Shared) -> Edition:
    own, holder = keys.own, keys.holder
    options, covers = _options(keys, shared), cover_tables(keys)
    holders = {key: holder(key) for key in _TEXT_KEYS} | {"tagline": covers.holder("tagline")}
    given = {key: read_text(table, key) for key, table in holders.items()}
    text = {key: in_language(words, options.lang) for key, words in given.items()}
    if not (name and "introduction" in own.values):
        text["introduction"] += shared.introduction
    is_translation = bool(name) and options.lang != keys.book.get("lang", str, "en").strip().lower()
    untranslated = [
        key
        for key, words in given.items()
        if lacks(words, options.lang, is_translation and key not in (*_NAMES, *own.values, *covers.own.values))
    ]
    if not text["title"].strip():
        raise holder("title").error("title", "no_title")
    vendor = shared.vendors[holder("vendor").choice("vendor", shared.vendors, "home")]
    if holder("binding").choice("binding", BINDINGS, BINDINGS[0]) != BINDINGS[0]:
        if not vendor.hardcover:
            others = [key for key, each in shared.vendors.items() if each.hardcover]
            raise holder("binding").error("binding", "no_hardcover", vendor=vendor.name, others=others)
        vendor = vendor.hardcover
    trim = trim_name(holder("trim").get("trim", str, "6x9"))
    if trim not in vendor.trims:
        raise holder("trim").error(
            "trim", "unknown_trim", vendor=vendor.name, trim=trim, remedy=suggest(trim, vendor.trims)
        )
    stock = holder("stock").choice("stock", STOCKS, "white")
    # Another edition's spine is no guide where this one's can be worked out.
    giver = own if stock in vendor.spine_per_page else holder("spine")
    matter = {
        key: read_matter(own, key, shared.manifest, shared.reader) if name and key in own.values else parts
        for key, parts in shared.matter.items()
    }
    matter = {
        key: [part._replace(title=in_language(part.title, options.lang)) for part in parts]
        for key, parts in matter.items()
    }
    check_size([*matter["front"], *matter["back"]], trim, vendor.trims[trim], name)
    openers = holder("openers").choice("openers", ("page", "shared")) if "openers" in holder("openers").values else None
    return Edition(
        name=name,
        text=text,
        untranslated=untranslated,
        teaching=_teaching(holder("teaching")),
        front=matter["front"],
        back=matter["back"],
        shares_openers=None if openers is None else openers == "shared",
        follows_chapters=not (name and options.large_type),
        vendor=vendor,
        trim=trim,
        stock=stock,
        isbn=read_isbn(text_or_number(holder("isbn"), "isbn")),
        spine=giver.within("spine", float, 0.01, 5, 0.0) * INCH or None,
        spine_pages=(own if "spine_pages" in own.values else giver).within("spine_pages", int, 1, 9999, 0),
        options=options,
        cover=read_style(keys),
        art=read_art(keys, shared.manifest),
        _keys=keys,
    )


def _options(keys: EditionKeys, shared: Shared) -> PrintOptions:
    book, own = (
        table.options(options_for("book"), partial(existing, manifest=shared.manifest)) for table in keys[::-1]
    )
    options = layered(Layer(encoding=shared.reader.encoding), book, own)
    if options.answers == "separate":
        raise keys.holder("answers").error("answers", "book_answers")
    return options


def _teaching(table: Table) -> str:
    if isinstance(table.values.get("teaching"), str):
        return table.choice("teaching", ("front", "chapters"))
    return "front" if table.get("teaching", bool, False) else ""
