"""A publisher's own front and back pages: Markdown with its pictures, or the pages of a PDF."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from printer.core.artwork import Inserted, Photo
from printer.core.errors import InputError, altered, each_read, fault, inside, placed_at, raise_all
from printer.core.messages import Alert, Location, Message, quoted
from printer.files.reader import Reader
from printer.files.tables import Table
from printer.formats.markdown import Passage, read_markdown
from printer.publishing.keys import existing, relative
from printer.publishing.texts import read_text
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
        raise holder.error(key, "too_many_parts", most=_MOST_PARTS)
    return each_read(tables, lambda table: _matter(table, manifest, reader))


def _matter(table: Table, manifest: Path, reader: Reader) -> Matter:
    table.only(("file", "title"))
    file = existing(table, "file", table.need("file", str), manifest)
    matter = Matter(table.where("file"), read_text(table, "title"))
    try:
        data = reader.data(file, _LARGEST_PDF)
        if b"%PDF-" in data[:1024] and file.suffix.lower() not in (".md", ".txt"):
            where = f"{matter.where}: {file.name}"
            with placed_at(file.name):
                return matter._replace(where=where, pages=_pages(data, where, reader))
        text = reader.text(file, _LARGEST_TEXT, "give_markdown")
        passages = _passages(text, file, matter.where, reader)
        return matter._replace(markdown=text, pictures=_pictures(passages, file, matter.where, reader))
    except InputError as error:
        raise inside(error, matter.where) from None


def _passages(text: str, file: Path, key: str, reader: Reader) -> list[Passage]:
    try:
        markdown = read_markdown(text)
    except InputError as error:
        raise altered(error, where=Location(file, getattr(error.where, "line", 0))) from None
    if all(passage.kind == "page break" for passage in markdown.passages):
        raise fault("part_empty", str(file))
    for line, what in markdown.unprinted:
        reader.note(Message("passed_over", f"{key}: {file}:{line}", what=what))
    return markdown.all_passages


def _pictures(passages: Sequence[Passage], file: Path, key: str, reader: Reader) -> dict[str, Photo]:
    pictures: dict[str, Photo] = {}
    for passage in passages:
        name, where = passage.target, f"{file}:{passage.line}"
        if passage.kind == "link" and len(name) > _LONGEST_ADDRESS:
            raise fault("link_too_long", where, most=_LONGEST_ADDRESS)
        if passage.kind != "picture" or name in pictures:
            continue
        if re.match(r"(?i)[a-z][a-z0-9+.-]+:|//", name):
            raise fault("picture_not_fetched", where, name=name)
        if len(pictures) == _MOST_PICTURES:
            raise fault("too_many_pictures", where, most=_MOST_PICTURES)
        try:
            pictures[name] = grey_picture(relative(name, file), name, f"{key}: {where}", reader)
        except InputError as error:
            raise inside(error.at(quoted(name)), where) from None
    return pictures


def grey_picture(path: Path, name: str, where: str, reader: Reader) -> Photo:
    from printer.publishing.images import grey_photo

    photo = grey_photo(path)
    reader.files.append(path)
    if (side := max(photo.width, photo.height)) < _SMALL:
        reader.note(Alert("picture_prints_small", where, name=name, inches=side / INCH))
    return photo


def _pages(data: bytes, where: str, reader: Reader) -> list[Inserted]:
    from printer.files.pdfs import trimmed_pages

    pages = [Inserted(data, number, *page) for number, page in enumerate(trimmed_pages(data, _MOST_PAGES))]
    if not pages:
        raise fault("pdf_empty")
    for page in (page for page in pages if page.annotated):
        reader.note(Alert("annotated_page", where, page=page.page + 1))
    return pages


def check_size(parts: Sequence[Matter], trim: str, size: tuple[float, float], edition: str) -> None:
    errors = []
    for part in parts:
        if odd := next(
            (page for page in part.pages if max(abs(page.width - size[0]), abs(page.height - size[1])) > _TOLERANCE),
            None,
        ):
            id, inches = "edition_insert_size" if edition else "insert_size", (odd.width / INCH, odd.height / INCH)
            errors.append(fault(id, part.where, page=odd.page + 1, inches=inches, edition=edition, trim=trim))
    raise_all(errors)
