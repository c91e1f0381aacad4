"""A publisher's own front and back pages: Markdown with its pictures, or the pages of a PDF."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from printer.core.artwork import Inserted, Photo
from printer.core.errors import InputError, placed_at, quoted, raise_all
from printer.core.notes import warning
from printer.files.reading import Reader
from printer.files.tables import Table
from printer.formats.markdown import Passage, read_markdown
from printer.publishing.keys import each, existing, relative
from printer.publishing.vendors import INCH

_LARGEST_TEXT, _LARGEST_PDF = 1_000_000, 100_000_000
_MOST_PARTS, _MOST_PAGES, _MOST_PICTURES = 50, 200, 100
_LONGEST_ADDRESS = 500
_TOLERANCE = 1.0
"""In points. Programs round a page's size."""
_SMALL = 2 * INCH


class Matter(NamedTuple):
    where: str
    title: str
    """For the contents, if the manifest gives one."""
    markdown: str = ""
    """As typed, since each language makes its own quotation marks of it."""
    pictures: Mapping[str, Photo] = {}
    pages: Sequence[Inserted] = ()


def read_matter(holder: Table, key: str, manifest: Path, reader: Reader) -> list[Matter]:
    if len(tables := holder.tables(key)) > _MOST_PARTS:
        raise holder.error(key, f"there are more than {_MOST_PARTS} parts", "Join some of the files")
    return each(tables, lambda table: _matter(table, manifest, reader))


def _matter(table: Table, manifest: Path, reader: Reader) -> Matter:
    table.only(("file", "title"))
    file = existing(table, "file", table.need("file", str), manifest)
    matter = Matter(table.where("file"), table.get("title", str, ""))
    try:
        data = reader.data(file, _LARGEST_PDF)
        if b"%PDF-" in data[:1024] and file.suffix.lower() not in (".md", ".txt"):
            where = f"{matter.where}: {file.name}"
            with placed_at(file.name):
                return matter._replace(where=where, pages=_pages(data, where, reader))
        text = reader.text(file, _LARGEST_TEXT, "Give Markdown, plain text or a PDF")
        passages = _passages(text, file, matter.where, reader)
        return matter._replace(markdown=text, pictures=_pictures(passages, file, matter.where, reader))
    except InputError as error:
        faults = [
            InputError(": ".join(filter(None, (fault.where, fault.cause))), fault.remedy, matter.where)
            for fault in error.errors
        ]
        raise_all(faults)
        raise


def _passages(text: str, file: Path, key: str, reader: Reader) -> list[Passage]:
    try:
        markdown = read_markdown(text)
    except InputError as error:
        raise InputError(error.cause, error.remedy, f"{file}:{error.where}") from None
    if all(passage.kind == "page break" for passage in markdown.passages):
        raise InputError("it is empty, or has nothing to print", "Write the page, or remove this part", str(file))
    for line, what in markdown.unprinted:
        reader.note(f"{key}: {file}:{line}: passed over {what}.")
    return markdown.all_passages


def _pictures(passages: Sequence[Passage], file: Path, key: str, reader: Reader) -> dict[str, Photo]:
    from printer.publishing.images import grey_photo

    pictures: dict[str, Photo] = {}
    for passage in passages:
        name, where = passage.target, f"{file}:{passage.line}"
        if passage.kind == "link" and len(name) > _LONGEST_ADDRESS:
            raise InputError("this link is too long for a QR code", f"Keep it to {_LONGEST_ADDRESS} characters", where)
        if passage.kind != "picture" or name in pictures:
            continue
        if re.match(r"(?i)[a-z][a-z0-9+.-]+:|//", name):
            raise InputError(
                f"the picture {quoted(name)} is not fetched", "Save it beside this file, and give its name", where
            )
        if len(pictures) == _MOST_PICTURES:
            raise InputError(f"there are more than {_MOST_PICTURES} pictures", "Split the file", where)
        try:
            pictures[name] = photo = grey_photo(path := relative(name, file))
        except InputError as error:
            raise InputError(f"{quoted(name)}: {error.cause}", error.remedy, where) from None
        reader.files.append(path)
        if (side := max(photo.width, photo.height)) < _SMALL:
            cause = f"{quoted(name)} has so few pixels that it prints only {side / INCH:.1f} in across"
            reader.note(warning(f"{key}: {where}: {cause}."))
    return pictures


def _pages(data: bytes, where: str, reader: Reader) -> list[Inserted]:
    from printer.files.pdfs import trimmed_pages

    pages = [Inserted(data, number, *page) for number, page in enumerate(trimmed_pages(data, _MOST_PAGES))]
    if not pages:
        raise InputError("this PDF has no pages", "Export it again")
    for page in (page for page in pages if page.annotated):
        cause = f"page {page.page + 1} has form fields or comments, which become part of the print"
        reader.note(warning(f"{where}: {cause}. Check that page of the book."))
    return pages


def check_size(parts: Sequence[Matter], trim: str, size: tuple[float, float], edition: str) -> None:
    errors = []
    for part in parts:
        if odd := next(
            (page for page in part.pages if max(abs(page.width - size[0]), abs(page.height - size[1])) > _TOLERANCE),
            None,
        ):
            book = f"the edition {quoted(edition)}" if edition else "the book"
            found = f"{odd.width / INCH:.4g}x{odd.height / INCH:.4g}"
            cause = f"page {odd.page + 1} of this PDF is {found} in, but {book} is {trim}"
            remedy = "Export it at that size" + ", and name it in that edition's own front or back" * bool(edition)
            errors.append(InputError(cause, remedy, part.where))
    raise_all(errors)
