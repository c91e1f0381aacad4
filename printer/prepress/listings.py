"""What a shop's listing needs: its facts, the front cover, and a few pages that show what is inside."""

from printer.core.text import tidy
from printer.documents.book import Book
from printer.documents.cover import cover_document
from printer.documents.puzzles import genres_in
from printer.layout.pager import Plan
from printer.publishing.editions import Edition
from printer.publishing.vendors import Wrap
from printer.render.jpeg import page_as_jpeg
from printer.render.pdfium import opened
from printer.wording.sentences import Wording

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
        pictures = {
            "front.jpg": page_as_jpeg(
                document[0], _FRONT_PIXELS, (wrap.fold + wrap.spine, wrap.bleed, wrap.bleed, wrap.bleed)
            )
        }
    with opened(interior) as document:
        for n, page in enumerate(_telling_pages(book, plan), 1):
            pictures[f"inside-{n}.jpg"] = page_as_jpeg(document[page - 1], _INSIDE_PIXELS, grey=True)
    return pictures


def listing_details(say: Wording, book: Book, edition: Edition, pages: int) -> str:
    """What a vendor's form asks for. A line with nothing to say is left out."""
    text, vendor, costs = edition.text, edition.vendor, edition.costs(pages)
    facts = {
        "Title": text["title"],
        "Subtitle": text["subtitle"],
        "Series": text["series_title"],
        "Volume": edition.cover and edition.cover.volume,
        "Author": text["author"],
        "Publisher": text["publisher"],
        "Language": f"{say.about('web')('language_name')} ({say.language})",
        "Vendor": vendor.name,
        "Binding": vendor.binding,
        "Trim": f"{edition.trim} in",
        "Pages": pages,
        "Stock": f"{edition.stock} paper, black ink, no bleed",
        "Large print": "yes" if edition.options.large_type else "no",
        "ISBN": edition.isbn.number or "none given",
        "Least price": costs[1] if costs else f"not known; ask {vendor.name}",
    }
    parts = cover_document(say, book, edition).back
    description = "".join(f"\n{bullet} {tidy(words)}" if bullet else f"\n\n{tidy(words)}" for words, bullet in parts)
    lines = [f"{label}: {tidy(str(value))}" for label, value in facts.items() if value]
    return "\n".join([*lines, "", "Description:", description.strip(), ""])
