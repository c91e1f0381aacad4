"""Building books: settle each one's puzzles in turn, then make all their files side by side."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from printer.catalogue.ledgers import Ledger, open_ledger
from printer.catalogue.locks import Lock, read_lock
from printer.catalogue.picking import Chapter, pick_chapters
from printer.catalogue.workers import Workers
from printer.core.dice import Dice
from printer.core.errors import InputError, raise_all
from printer.documents.books.cover import BLEED, plan_cover, wrap_for
from printer.documents.books.interior import Book, BookChapter, plan_interior
from printer.documents.books.manifest import Edition, Manifest, isbn_is_sound, read_manifest
from printer.documents.books.report import proof_report
from printer.documents.kit import Kit
from printer.documents.options import Printout, Record
from printer.documents.pack import placed_record
from printer.documents.sheets import Entry, check_credits
from printer.documents.teaching.hints import hints_for
from printer.documents.teaching.lessons import teaching_fingerprints
from printer.genres.verifying import Puzzle, fingerprints
from printer.output.pdf import Finish, write_pdf
from printer.resources.wording import Wording
from printer.resources.writing import write_files


@dataclass
class _Settled:
    book: Book
    folder: Path
    inputs: list[Path]
    notes: list[str]


@dataclass
class _Made:
    files: dict[Path, bytes] = field(default_factory=dict)
    pages: dict[Path, int] = field(default_factory=dict)
    records: list[Record] = field(default_factory=list)


class _Job(NamedTuple):
    book: Book
    edition: Edition
    folder: Path
    for_print: bool


def build_books(
    paths: Sequence[Path], output: Path, workers: Workers, *, relock: bool = False
) -> Iterator[tuple[Path, Printout | InputError]]:
    """Each manifest with its result. One that fails does not stop the others."""
    books: list[_Settled] = []
    for path in dict.fromkeys(paths):
        try:
            if twin := next((other for other in books if other.folder.name.lower() == path.stem.lower()), None):
                raise InputError(f"its files would overwrite those of {twin.book.manifest.path}", "Rename one of them")
            books.append(_settle(read_manifest(path), output / path.stem, workers, relock))
        except InputError as error:
            yield path, error.at(str(path))
    jobs = [
        [
            _Job(each.book, edition, each.folder / edition.name, for_print)
            for edition in each.book.manifest.editions
            for for_print in (True, False)
        ]
        for each in books
    ]
    results = workers.map(_make, (job for own in jobs for job in own), slow=True)
    with workers.progress("making files", sum(map(len, jobs))) as advance:
        for settled, own in zip(books, jobs):
            made = []
            for _ in own:
                made.append(next(results))
                advance()
            try:
                yield settled.book.manifest.path, _deliver(settled, made)
            except InputError as error:
                yield settled.book.manifest.path, error


def _deliver(settled: _Settled, made: Sequence[_Made | InputError]) -> Printout:
    raise_all([each for each in made if isinstance(each, InputError)])
    good = [each for each in made if isinstance(each, _Made)]
    write_files({path: data for each in good for path, data in each.files.items()}, settled.inputs)
    pages = {path: each.pages.get(path, 0) for each in good for path in each.files}
    return Printout(pages, [record for each in good for record in each.records], settled.notes)


def _check_text(kit: Kit, manifest: Manifest) -> None:
    texts = [(text, manifest.where(key)) for key, text in manifest.text.items()]
    texts += [(order.title, order.where("title")) for order in manifest.orders]
    texts += [(edition.isbn, edition.where("isbn")) for edition in manifest.editions]
    raise_all(kit.setter.fonts.faults(texts))


def _settle(manifest: Manifest, folder: Path, workers: Workers, relock: bool) -> _Settled:
    """Pick the puzzles and check that every edition can be set. Only then do the ledger and the lock change."""
    kit = Kit(manifest.editions[0].options)
    _check_text(kit, manifest)
    with open_ledger(manifest.series) as ledger:
        old = _old_lock(manifest, ledger, relock)
        volume = old.volume if old else _new_volume(manifest, ledger)
        kept = None if relock else old
        seed = kept.seed if kept else manifest.seed or manifest.path.stem
        taken = ledger.claimed_by_others(volume) if ledger else {}
        shun = teaching_fingerprints({order.kind.genre for order in manifest.orders if order.kind})
        chapters, sources = pick_chapters(manifest.orders, kept.chapters if kept else (), seed, taken, shun, workers)
        book = _book(manifest, chapters, workers)
        check_credits(kit, book.puzzles)
        lock = Lock(volume, seed, [chapter.locked() for chapter in chapters])
        for edition in manifest.editions:
            edition_kit, plan = plan_interior(book, edition)
            plan_cover(edition_kit, book, edition, len(plan.pages))
            lock.pages[edition.name] = len(plan.pages)
        files = {}
        if ledger:
            # The ledger goes first: a build killed between the two then leaves a spare claim, never a missing one.
            marks = [mark for puzzle in book.puzzles for mark in fingerprints(puzzle)]
            ledger.claim(volume, manifest.text["title"], manifest.lock, marks)
            files[ledger.path] = ledger.to_bytes()
        write_files(files | {manifest.lock: lock.to_bytes()}, manifest.inputs + sources)
    return _Settled(book, folder, manifest.inputs + sources, list(_changes(manifest, chapters, old, lock)))


def _old_lock(manifest: Manifest, ledger: Ledger | None, relock: bool) -> Lock | None:
    if not manifest.lock.exists():
        return None
    try:
        lock = read_lock(manifest.lock)
    except InputError as error:
        raise InputError(
            error.cause, f"{error.remedy}, or delete it to pick every puzzle afresh", error.where
        ) from None
    if ledger and (known := ledger.volumes.get(lock.volume)):
        original, is_copy = ledger.path.resolve().parent / known.lock, False
        with suppress(OSError, InputError):
            is_copy = (
                original.with_suffix(".toml").exists()
                and not original.samefile(manifest.lock)
                and read_lock(original).volume == lock.volume
            )
        if is_copy and not relock:
            remedy = "Build with --relock to give this book puzzles of its own"
            raise InputError(
                f"this lock is a copy of {known.lock}, so the two books would repeat each other",
                remedy,
                str(manifest.lock),
            )
        return None if is_copy else lock
    return lock


def _new_volume(manifest: Manifest, ledger: Ledger | None) -> str:
    dice = Dice(manifest.path.name, manifest.text["title"], manifest.seed)
    ids = (f"{dice.below(1 << 48):012x}" for _ in count())
    return next(id for id in ids if not ledger or id not in ledger.volumes)


def _hints(wording: str | Path | None, puzzles: Sequence[Puzzle]) -> list[tuple[str, str, str]]:
    say = Wording(Path(wording) if wording else None)
    return [hints_for(say, puzzle) for puzzle in puzzles]


def _book(manifest: Manifest, chapters: Sequence[Chapter], workers: Workers) -> Book:
    numbers, options = count(1), manifest.editions[0].options
    parts = [
        BookChapter(chapter.order.title, [Entry(next(numbers), puzzle) for puzzle in chapter.puzzles])
        for chapter in chapters
    ]
    puzzles = [puzzle for chapter in chapters for puzzle in chapter.puzzles if options.hints]
    batches = workers.map(
        partial(_hints, options.wording), (puzzles[at : at + 10] for at in range(0, len(puzzles), 10))
    )
    return Book(manifest, parts, [hints for batch in batches for hints in batch])


def _changes(manifest: Manifest, chapters: Sequence[Chapter], old: Lock | None, new: Lock) -> Iterator[str]:
    changed = [f"chapter {number}: {chapter.change}" for number, chapter in enumerate(chapters, 1) if chapter.change]
    if old and len(old.chapters) > len(chapters):
        changed.append(f"{len(old.chapters) - len(chapters)} of the locked chapters removed")
    total = sum(len(chapter.puzzles) for chapter in chapters)
    yield f"{manifest.lock}: {total} puzzles locked; {'; '.join(changed) or 'no puzzle changed'}."
    if manifest.seed not in ("", new.seed):
        yield f"{manifest.path}: the new seed waits for --relock."
    main = manifest.editions[0]
    for edition in manifest.editions:
        before, now = old.pages.get(edition.name) if old else None, new.pages[edition.name]
        if before not in (None, now):
            yield f"{edition.where('trim')}: the page count went from {before} to {now}, so the spine has changed."
        if (
            edition.name
            and edition.isbn
            and edition.isbn == main.isbn
            and (edition.trim, edition.options) != (main.trim, main.options)
        ):
            yield f"{edition.where('isbn')}: this edition shares the main one's ISBN. Another format needs its own."
        if edition.isbn and not isbn_is_sound(edition.isbn):
            yield f"{edition.where('isbn')}: this ISBN fails its check digit. Look for a typing mistake."


def _make(job: _Job) -> _Made | InputError:
    try:
        return _print_files(job) if job.for_print else _screen_file(job)
    except InputError as error:
        return error.at(str(job.book.manifest.path))


def _screen_file(job: _Job) -> _Made:
    plan, path = plan_interior(job.book, job.edition)[1], job.folder / "screen.pdf"
    return _Made({path: write_pdf(plan, Finish())}, {path: len(plan.pages)})


def _print_files(job: _Job) -> _Made:
    from printer.output.preflight import preflight

    book, edition, folder, _ = job
    vendor, (kit, plan) = edition.vendor, plan_interior(book, edition)
    pages, interior, cover = len(plan.pages), folder / "interior.pdf", folder / "cover.pdf"
    finish = Finish(tagged=False, metadata="metadata" not in vendor.forbidden, pdfx=vendor.pdfx)
    files = {
        interior: write_pdf(plan, finish),
        cover: write_pdf(plan_cover(kit, book, edition, pages), finish._replace(bleed=BLEED)),
    }
    results = preflight(files[interior], vendor, edition.stock, str(interior))
    where = edition.where("vendor")
    raise_all(
        [
            InputError(f"the interior fails preflight: {fault}", "", where)
            for result in results
            for fault in result.faults
        ]
    )
    records = [
        placed_record(kit, entry, {interior: plan}) | {"edition": edition.name or None} for entry in book.entries
    ]
    report = proof_report(book.manifest.text["title"], edition, pages, wrap_for(edition, pages), results, records)
    return _Made(files | {folder / "proof.txt": report.encode()}, {interior: pages, cover: 1}, records)
