"""What would embarrass a publisher in print: placeholders, texts in the wrong language, and an ISBN used twice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from printer.core.errors import InputError
from printer.core.messages import Alert, Message
from printer.files.reader import Reader
from printer.files.tables import read_toml
from printer.publishing.editions import Edition
from printer.publishing.isbns import Isbn, read_isbn
from printer.publishing.keys import text_or_number
from printer.publishing.ledgers import Ledger
from printer.publishing.manifests import Manifest
from printer.publishing.texts import in_language, lacks, placeholder_in


def texts_of_orders(manifest: Manifest) -> list[tuple[str, str]]:
    """Those that print, each with its place."""
    orders = manifest.pins if manifest.start_date else manifest.orders
    return [(text, order.where(key)) for order in orders for key in ("title", "text") if (text := getattr(order, key))]


def text_warnings(manifest: Manifest) -> Iterator[Alert]:
    orders, main = texts_of_orders(manifest), manifest.editions[0]
    for edition in manifest.editions:
        language = edition.options.lang
        texts = [(text, edition.where(key)) for key, text in edition.text.items()]
        texts += [(in_language(text, language), where) for text, where in orders]
        texts += [(matter.markdown, matter.where) for matter in (*edition.front, *edition.back)]
        yield from (
            Alert("placeholder", where, words=words) for text, where in texts if (words := placeholder_in(text))
        )
        count = sum(lacks(text, language, language != main.options.lang) for text, _ in orders)
        if keys := [*edition.untranslated, *([Message("chapter_texts", count=count)] if count else [])]:
            yield Alert("untranslated", edition.where("lang"), keys=keys, language=language)


def _same(one: Isbn, other: Isbn) -> bool:
    return bool(one.number) and (one.ean or one.number) == (other.ean or other.number)


def _format(edition: Edition) -> tuple[object, ...]:
    """One book may keep its ISBN from vendor to vendor."""
    return edition.text["title"], edition.vendor.binding, edition.trim, edition.options


def _isbns_in(path: Path) -> list[Isbn]:
    with suppress(InputError):
        table = read_toml(path, Reader())
        return [read_isbn(text_or_number(each, "isbn")) for each in (table, *table.tables("edition"))]
    return []


def isbn_warnings(manifest: Manifest, batch: Sequence[Path], ledger: Ledger | None) -> Iterator[Alert]:
    """Other books are looked for beside the manifest, in the same run, and in its series."""
    if not (editions := [edition for edition in manifest.editions if edition.isbn.number]):
        return
    series = (
        [(ledger.path.parent / each.lock).with_suffix(".toml") for each in ledger.volumes.values()] if ledger else []
    )
    paths = {path.resolve(): path for path in (*series, *sorted(manifest.path.parent.glob("*.toml")), *batch)}
    others = {path: _isbns_in(path) for real, path in paths.items() if real != manifest.path.resolve()}
    for at, edition in enumerate(editions):
        sharing = [each for each in editions[:at] if _same(edition.isbn, each.isbn)]
        if other := next((each for each in sharing if _format(each) != _format(edition)), None):
            yield Alert(
                "isbn_shared", edition.where("isbn"), other=repr(other.name) if other.name else Message("main_edition")
            )
        for path in (path for path, isbns in others.items() if any(_same(edition.isbn, each) for each in isbns)):
            if not sharing:
                yield Alert("isbn_of_other_book", edition.where("isbn"), other=path)
