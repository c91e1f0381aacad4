"""Building books: settle each one's puzzles in turn, then make all their files side by side."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, partial
from itertools import count, groupby, islice
from pathlib import Path
from typing import NamedTuple

from printer.core.arguments import a_path, several, whole
from printer.core.artwork import Photo
from printer.core.errors import InputError, ManyErrors, fault
from printer.core.messages import Alert, Message
from printer.core.progress import followed
from printer.core.workers import Workers
from printer.documents.book import Book, BookChapter
from printer.documents.puzzles import Entry
from printer.files.reader import Reader
from printer.files.writer import finish_killed_runs
from printer.genres.verdicts import Blank
from printer.prepress.editions import Task, check_words, make_edition, page_count, press_for
from printer.prepress.output import BookOutput
from printer.production.output import Output
from printer.publishing.chapters import kind_of
from printer.publishing.editions import Edition
from printer.publishing.ledgers import Ledger, holding, read_ledger
from printer.publishing.manifests import Manifest, read_manifest
from printer.publishing.spines import spine_fault
from printer.publishing.volumes import Volume, settle
from printer.publishing.warnings import isbn_warnings, text_warnings, texts_of_orders
from printer.teaching.hints import hints_for
from printer.teaching.lessons import teaching_fingerprints


class Built(NamedTuple):
    """A book that waits for a spine has both an error and the output that need not wait."""

    manifest: Path
    output: Output | None
    error: InputError | None


@dataclass
class _Settled:
    volume: Volume
    reader: Reader
    tasks: list[Task]
    waiting: dict[str, InputError]
    """By edition."""


def book(
    manifest: str | Path,
    *,
    relock: bool = False,
    replace: Iterable[int] = (),
    encoding: str | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Every edition's files. Saving them writes the lock and the ledger too."""
    paths = [Path(a_path("manifest", manifest))]
    ((_, made, error),) = books(paths, relock, replace, encoding, jobs, executor)
    if error or not made:
        raise error or AssertionError("a book that is not made has its reason")
    return made


def books(
    paths: Sequence[Path],
    relock: bool,
    replace: Iterable[int],
    encoding: str | None,
    jobs: int | None,
    executor: Executor | None = None,
) -> Generator[Built]:
    """Save each book before asking for the next: its series' ledger is held until the last is done.

    One that fails does not stop the others, and changes no locked puzzle.
    """
    manifests: list[tuple[Manifest, Reader]] = []
    replace = [whole("replace", number) for number in several("replace", replace, int)]
    for path in dict.fromkeys(paths):
        try:
            if twin := next((other for other, _ in manifests if other.path.stem.lower() == path.stem.lower()), None):
                raise fault("book_name_taken", path=twin.path)
            manifests.append((read_manifest(path, reader := Reader(encoding)), reader))
        except InputError as error:
            yield Built(path, None, error.at(str(path)))
    with Workers(jobs, executor) as workers, holding([manifest.series for manifest, _ in manifests]) as unheld:
        ledgers: dict[Path, Ledger] = {}
        settled = []
        for manifest, reader in manifests:
            try:
                reader.notes += finish_killed_runs(path.parent for path in (manifest.series, manifest.lock) if path)
                ledger = _ledger(manifest, ledgers, unheld, reader)
                reader.notes += [*dict.fromkeys(text_warnings(manifest)), *isbn_warnings(manifest, paths, ledger)]
                settled.append(_settle(manifest, ledger, relock, replace, reader, workers))
            except InputError as error:
                yield Built(manifest.path, None, error.at(str(manifest.path)))
        results = workers.map(make_edition, (task for book in settled for task in book.tasks), slow=True)
        results = followed("making files", sum(len(book.tasks) for book in settled), results)
        for book in settled:
            yield _gathered(book, list(islice(results, len(book.tasks))))


def _ledger(
    manifest: Manifest, ledgers: dict[Path, Ledger], unheld: Mapping[Path, InputError], reader: Reader
) -> Ledger | None:
    if manifest.series is None:
        return None
    if (real := manifest.series.resolve()) in unheld:
        raise unheld[real]
    if real not in ledgers:
        ledgers[real] = read_ledger(manifest.series, Reader(reader.encoding, [], reader.notes))
    return ledgers[real]


def _settle(
    manifest: Manifest, ledger: Ledger | None, relock: bool, replace: Sequence[int], reader: Reader, workers: Workers
) -> _Settled:
    from printer.prepress.inserts import check_inserts, with_inserts_ready

    press = press_for(manifest.editions[0], reader)
    for edition in manifest.editions:
        check_words(edition, texts_of_orders(manifest), reader)
    for note in check_inserts(manifest.editions):
        reader.note(note)
    shun = teaching_fingerprints({kind.genre for order in (*manifest.orders, *manifest.pins) for kind in order.kinds})
    volume = settle(manifest, ledger, shun, relock, replace, partial(_refuse_if_hopeless, manifest), reader, workers)
    book = _book(volume, workers)
    press.check_credits(book.puzzles)
    pages = {edition.name: page_count(book, edition) for edition in manifest.editions}
    faults = {edition.name: spine_fault(edition, pages[edition.name], volume.lock) for edition in manifest.editions}
    waiting = {name: fault for name, fault in faults.items() if fault}
    if waiting and volume.drops_puzzles:
        return _Settled(volume, reader, [], waiting)
    ready = [edition for edition in manifest.editions if not faults[edition.name]]
    for edition in ready:
        volume.notes += _edition_notes(edition, volume.lock.pages.get(edition.name), pages[edition.name])
        volume.lock.pages[edition.name] = pages[edition.name]
    if ledger:
        volume.claim_in(ledger).unsaved.add(volume.lock.volume)
    tasks = [Task(book, edition, for_print) for edition in with_inserts_ready(ready) for for_print in (True, False)]
    return _Settled(volume, reader, tasks, waiting)


def _refuse_if_hopeless(manifest: Manifest) -> None:
    """Lay the book out with blanks for puzzles. The real one can only be longer."""
    numbers = count(1)
    blank = cache(Blank.of)
    chapters = [
        BookChapter(
            order.title,
            [Entry(next(numbers), blank(*kind.plain)) for kind in order.deal],
            order.text,
            order.per_page,
        )
        for order in manifest.orders
        if order.deal
    ]
    if manifest.start_date:
        chapters = [chapter._replace(text="", per_page=0) for chapter in chapters]
    for edition in manifest.editions if chapters else ():
        page_count(Book(manifest, chapters), edition, at_least=True)


def _book(volume: Volume, workers: Workers) -> Book:
    manifest, start = volume.manifest, volume.manifest.start_date
    puzzles = volume.puzzles
    hinted = puzzles if any(edition.options.hints for edition in manifest.editions) else []
    hints = iter(hints_for(hinted, workers))
    entries = (
        Entry(
            day + 1,
            puzzle,
            hint=next(hints, None),
            date=start and start + timedelta(day),
            picture=order.pictures.get(kind_of(puzzle, order).design.pattern, "") if order.pictures else "",
            pin=order.title if order.date else None,
        )
        for day, (puzzle, order) in enumerate(zip(puzzles, (chapter.order for chapter, _ in volume.printed)))
    )
    if start:
        parts = [
            BookChapter("", list(month)) for _, month in groupby(entries, lambda entry: entry.date and entry.date.month)
        ]
    else:
        parts = [
            BookChapter(
                each.order.title,
                list(islice(entries, len(each.puzzles))),
                each.order.text,
                each.order.per_page,
                each.order.image,
            )
            for each in volume.chapters
        ]
    return Book(manifest, parts, _grey_logo(manifest.logo) if manifest.logo else None)


def _grey_logo(file: Path) -> Photo:
    from printer.publishing.images import in_grey, read_logo

    return in_grey(read_logo(file))


def _edition_notes(edition: Edition, before: int | None, now: int) -> Iterator[Message]:
    isbn, where = edition.isbn, edition.where
    if before not in (None, now):
        yield Message("spine_changed", where("trim"), before=before, now=now)
    yield from (Alert("as_it_is", where("trim"), what=doubt) for doubt in edition.vendor.doubts_about(edition.trim))
    if not isbn.number:
        return
    if isbn.fault:
        yield Alert("isbn_mistyped", where("isbn"), number=isbn.number, reason=isbn.fault)
    elif isbn.add_on and edition.vendor.adds_barcode:
        yield Message("add_on_unprinted", where("isbn"), vendor=edition.vendor.name, add_on=isbn.add_on)


def _gathered(book: _Settled, made: Sequence[Output | InputError]) -> Built:
    volume, path = book.volume, book.volume.manifest.path
    if errors := [each for each in made if isinstance(each, InputError)]:
        return Built(path, None, ManyErrors(errors))
    error = ManyErrors([*book.waiting.values()]) if book.waiting else None
    output = BookOutput(
        notes=list(book.reader.notes), _inputs=book.reader.files, _volume=volume, _waiting=list(book.waiting)
    )
    if error and volume.drops_puzzles:
        output.notes.append(Message("puzzles_set_aside", lock=volume.manifest.lock))
        return Built(path, output, error)
    output.notes += volume.notes
    volume.drop_former_editions()
    for each in made:
        assert isinstance(each, Output)
        output.files |= each.files
        output.pages |= each.pages
        output.records += each.records
    return Built(path, output, error)
