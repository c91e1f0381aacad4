"""The pictures that a shop's listing needs: the front cover, and a few pages that show what is inside."""

from printer.documents.book import Book
from printer.documents.puzzles import genres_in
from printer.layout.pager import Plan
from printer.publishing.vendors import BLEED, Wrap
from printer.render.jpeg import page_as_jpeg
from printer.render.pdfium import opened

_FRONT_PIXELS, _INSIDE_PIXELS = 2560, 1600
"""High. The first is the height that Amazon asks of a cover."""
_INSIDE_PAGES = 5


def _telling_pages(book: Book, plan: Plan) -> list[int]:
    """The rules, the easiest and the hardest puzzles, answers, and a lesson or hints if there are any."""
    entries, genre = book.entries, genres_in(book.puzzles)[0]
    anchors = [f"rules {genre}", entries[0].anchor, entries[-1].anchor, entries[0].answer_anchor]
    anchors += ["hints", entries[len(entries) // 2].anchor, "contents"]
    pages = [plan.folios[anchor] for anchor in anchors if anchor in plan.folios]
    if lessons := [page for anchor, page in plan.folios.items() if anchor.startswith(("techniques ", "lessons "))]:
        pages.insert(_INSIDE_PAGES - 1, lessons[0])
    return sorted(list(dict.fromkeys(pages))[:_INSIDE_PAGES])


def listing_pictures(book: Book, plan: Plan, interior: bytes, wrap: Wrap, cover: bytes) -> dict[str, bytes]:
    """By file name. They are rendered from the vendor's own files, so they show what is printed."""
    with opened(cover) as document:
        pictures = {"front.jpg": page_as_jpeg(document[0], _FRONT_PIXELS, (wrap.front, BLEED, BLEED, BLEED))}
    with opened(interior) as document:
        for n, page in enumerate(_telling_pages(book, plan), 1):
            pictures[f"inside-{n}.jpg"] = page_as_jpeg(document[page - 1], _INSIDE_PIXELS)
    return pictures
