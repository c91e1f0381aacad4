"""An edition's cover, from its manifest's choices and pictures."""

from printer.core.errors import InputError, placed_at
from printer.documents.book import Book
from printer.documents.cover import cover_document
from printer.layout.cover.art import Art
from printer.layout.cover.designed import designed_cover
from printer.layout.cover.plain import plain_cover
from printer.layout.pager import Plan
from printer.prepress.photos import cover_photo, logo_photo
from printer.production.press import Press
from printer.publishing.editions import Edition
from printer.publishing.vendors import Wrap


def _art(edition: Edition, wrap: Wrap) -> Art | None:
    if not (art := edition.art):
        return None
    width = wrap.width if art.wraps else wrap.fold
    with placed_at(art.where):
        return Art(cover_photo(art.file, width, wrap.height, edition.vendor), art.wraps, art.lettered)


def lay_out_cover(press: Press, book: Book, edition: Edition, wrap: Wrap) -> Plan:
    cover, art, logo = cover_document(press.say, book, edition), _art(edition, wrap), None
    if edition.cover and book.manifest.logo:
        with placed_at(edition.where("logo")):
            logo = logo_photo(book.manifest.logo, edition.vendor)
    try:
        if edition.cover:
            return designed_cover(cover, press.theme, wrap, edition.cover, art, logo)
        return plain_cover(cover, press.theme, wrap, art)
    except InputError as error:
        raise error.at(edition.where(error.field)) from None
