"""Settling a book's puzzles against its lock and its series' ledger. Nothing here writes a file."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from printer.core.dice import Dice, fresh_seed
from printer.core.errors import InputError, altered, fault
from printer.core.messages import Alert, Message
from printer.core.workers import Workers
from printer.files.copies import Writes, kept_aside
from printer.files.reader import Reader
from printer.files.writer import beside
from printer.formats.links import write_link
from printer.formats.locks import Lock, LockedChapter, read_lock
from printer.genres.verdicts import all_fingerprints, fingerprints
from printer.publishing.chapters import Chapter, fill_chapters, kept_chapters, replace_puzzle
from printer.publishing.folders import BookFolder
from printer.publishing.ledgers import Ledger, read_ledger
from printer.publishing.manifests import Manifest
from printer.publishing.seeds import is_common
from printer.supply.order import daily_order


@dataclass
class Volume:
    manifest: Manifest
    old: Lock | None
    lock: Lock
    """The new lock. It starts with the old one's page counts and spines."""
    chapters: list[Chapter]
    draw: str
    """All that decides which puzzles are generated."""
    notes: list[str]

    @property
    def drops_puzzles(self) -> bool:
        return bool(self.old and {*self.old.charts} - {*self.lock.charts})

    def drop_former_editions(self) -> None:
        current = {edition.name.lower() for edition in self.manifest.editions}
        for name in [name for name in self.lock.pages if name.lower() not in current]:
            del self.lock.pages[name]
            self.lock.spines.pop(name, None)

    def _charts_marks(self) -> list[str]:
        return [fingerprints(puzzle)[0] for chapter in self.chapters for puzzle in chapter.puzzles]

    def claim_in(self, ledger: Ledger) -> Ledger:
        marks = all_fingerprints(puzzle for chapter in self.chapters for puzzle in chapter.puzzles)
        ledger.claim(self.lock.volume, self.manifest.text["title"], self.manifest.lock, marks)
        return ledger

    def writes(self, notes: list[str]) -> tuple[Writes, Writes]:
        """What goes before the book's files, and what after.

        A build that is killed among them then leaves a spare claim, never a missing one, and an unchanged lock.
        """
        series, lock = self.manifest.series, self.manifest.lock
        claim: Writes = {}
        if series:
            ledger = read_ledger(series, Reader())
            if not ledger.claimed_by_others(self.lock.volume).keys().isdisjoint(self._charts_marks()):
                raise fault("series_moved_on", str(series))
            claim[series] = self.claim_in(ledger).to_bytes()
        if self.old and self.drops_puzzles and self.old.replaced == self.lock.replaced:
            # A slip in the manifest must not cost the puzzles of a book that is on sale.
            claim |= kept_aside(
                lock, Message("other_puzzles"), notes, lambda path, label: beside(path, label, ".lock.bak")
            )
        done_waiting: Writes = {_waiting(lock): None} if _waiting(lock).exists() else {}
        return claim, {lock: self.lock.to_bytes()} | done_waiting

    def folder(self, path: Path) -> BookFolder:
        last_link = write_link(self.old.charts[0]) if self.old and self.old.charts else ""
        return BookFolder(path, self.manifest.path, self.lock.volume, last_link)

    def set_aside(self) -> Writes:
        """The new chapters, kept for the next run while the lock stays as it is."""
        fresh = [chapter.locked() for chapter in self.chapters if chapter.is_fresh]
        return {_waiting(self.manifest.lock): replace(self.lock, seed=self.draw, chapters=fresh).to_bytes()}


def _waiting(lock: Path) -> Path:
    return lock.with_suffix(".waiting.lock")


def settle(
    manifest: Manifest,
    ledger: Ledger | None,
    shun: Sequence[str],
    relock: bool,
    unwanted: Sequence[int],
    before_generating: Callable[[], None],
    reader: Reader,
    workers: Workers,
) -> Volume:
    """`unwanted` are the numbers of puzzles to replace."""
    old = _old_lock(manifest, ledger, relock, reader)
    id = old.volume if old else _new_id(manifest, ledger)
    kept = None if relock else old
    seed = kept.seed if kept else manifest.seed or manifest.path.stem
    taken = ledger.claimed_by_others(id) if ledger else {}
    lock = Lock(id, seed, [], dict(old.pages) if old else {}, dict(old.spines) if old else {})
    draw, ready = f"{seed} {len(taken)}", list[LockedChapter]()
    with suppress(InputError):
        waiting = read_lock(_waiting(manifest.lock), Reader())
        if waiting.volume == id:
            lock.spines |= waiting.spines
            ready = waiting.chapters if waiting.seed == draw else []
    locked = kept.chapters if kept else []
    chapters = kept_chapters(manifest.orders, locked, ready, reader, workers)
    if any(chapter.short for chapter in chapters):
        before_generating()
    lock.replaced = list(old.replaced) if old else []
    fill_chapters(chapters, draw, taken, [*shun, *lock.replaced], workers)
    _put_in_order(lock, chapters, kept, manifest)
    if unwanted:
        _replace(unwanted, lock, kept, chapters, manifest, {*taken, *shun}, workers)
    notes = [_changes(manifest, chapters, old), *(_ledger_warnings(manifest, ledger, id) if ledger else ())]
    if manifest.seed not in ("", seed):
        notes.append(Message("seed_waits", str(manifest.path)))
    if not kept and is_common(seed) and any(order.kind and not order.from_catalogue for order in manifest.orders):
        notes.append(Alert("common_seed", manifest.where("seed"), seed=seed, fresh=fresh_seed() + fresh_seed()))
    return Volume(manifest, old, lock, chapters, draw, notes)


def _put_in_order(lock: Lock, chapters: Sequence[Chapter], kept: Lock | None, manifest: Manifest) -> None:
    """A dated book keeps its days while it keeps its puzzles, however a later release may rate them."""
    lock.chapters = [chapter.locked() for chapter in chapters]
    if start := manifest.start_date:
        if (datetime.date.max - start).days < len(lock.charts):
            raise fault("book_calendar_ends", manifest.where("start_date"))
        lock.weekday = start.weekday()
        order = kept.order if kept and (kept.charts, kept.weekday) == (lock.charts, lock.weekday) else []
        lock.order = order or daily_order([each for chapter in chapters for each in chapter.puzzles], lock.weekday)


def _replace(
    numbers: Sequence[int],
    lock: Lock,
    kept: Lock | None,
    chapters: Sequence[Chapter],
    manifest: Manifest,
    barred: set[str],
    workers: Workers,
) -> None:
    if not kept or (kept.charts, kept.order) != (lock.charts, lock.order):
        raise fault("replace_after_change", str(manifest.lock))
    spots = [(chapter, place) for chapter in chapters for place in range(len(chapter.puzzles))]
    if strays := [number for number in numbers if not 1 <= number <= len(spots)]:
        raise fault("no_puzzle_to_replace", str(manifest.lock), number=strays[0], count=len(spots))
    for number in sorted(set(numbers)):
        used = {*barred, *lock.replaced, *all_fingerprints(chapter.puzzles[place] for chapter, place in spots)}
        chapter, place = spots[lock.places[number - 1]]
        lock.replaced += fingerprints(chapter.puzzles[place])
        replace_puzzle(chapter, place, f"{lock.seed} replace {len(lock.replaced)}", used, workers)
        chapter.changes.append(Message("puzzle_replaced", number=number))
    lock.chapters = [chapter.locked() for chapter in chapters]


def _changes(manifest: Manifest, chapters: Sequence[Chapter], old: Lock | None) -> Message:
    changed = [
        Message("in_chapter", number=n, changes=each.changes) for n, each in enumerate(chapters, 1) if each.changes
    ]
    if old and len(old.chapters) > len(chapters):
        changed.append(Message("chapters_removed", count=len(old.chapters) - len(chapters)))
    total = sum(len(chapter.puzzles) for chapter in chapters)
    return Message("locked", str(manifest.lock), count=total, changes=changed or [Message("no_change")])


def _ledger_warnings(manifest: Manifest, ledger: Ledger, id: str) -> Iterator[Alert]:
    if not ledger.volumes:
        yield Alert("new_ledger", str(ledger.path))
    for other, volume in ledger.volumes.items():
        lock = ledger.path.resolve().parent / volume.lock
        if other != id and other not in ledger.unsaved and not lock.is_file():
            outcome = Message("picks_others" if lock.resolve() == manifest.lock.resolve() else "stay_claimed")
            yield Alert("lock_missing", str(ledger.path), title=volume.title, lock=volume.lock, outcome=outcome)


def _old_lock(manifest: Manifest, ledger: Ledger | None, relock: bool, reader: Reader) -> Lock | None:
    if not manifest.lock.exists():
        return None
    try:
        lock = read_lock(manifest.lock, Reader(reader.encoding, [], reader.notes))
    except InputError as error:
        raise altered(error, remedy=Message("or_delete_lock", advice=error.remedy)) from None
    if not (ledger and (known := ledger.volumes.get(lock.volume))):
        return lock
    original, is_copy = ledger.path.resolve().parent / known.lock, False
    with suppress(OSError, InputError):
        is_copy = (
            original.with_suffix(".toml").exists()
            and not original.samefile(manifest.lock)
            and read_lock(original, Reader()).volume == lock.volume
        )
    if is_copy and not relock:
        raise fault("lock_is_copy", str(manifest.lock), lock=known.lock)
    return None if is_copy else lock


def _new_id(manifest: Manifest, ledger: Ledger | None) -> str:
    dice = Dice(manifest.path.name, manifest.text["title"], manifest.seed)
    ids = (f"{dice.below(1 << 48):012x}" for _ in count())
    return next(id for id in ids if not ledger or id not in ledger.volumes)
