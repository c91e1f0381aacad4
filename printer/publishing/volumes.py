"""Settling a book's puzzles against its lock and its series' ledger. Nothing here writes a file."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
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
from printer.genres.verdicts import Puzzle, all_fingerprints, fingerprints
from printer.publishing.chapters import Chapter, fill_chapters, kept_chapters, replace_puzzle
from printer.publishing.folders import BookFolder
from printer.publishing.ledgers import Ledger, read_ledger
from printer.publishing.manifests import Manifest
from printer.publishing.seeds import is_common
from printer.supply.order import daily_order
from printer.supply.sources import verify_all
from printer.supply.twins import DRAWN, Company, drawn_fingerprint, pairs_named, twins_among


@dataclass
class Volume:
    manifest: Manifest
    old: Lock | None
    lock: Lock
    """The new lock. It starts with the old one's page counts and spines."""
    chapters: list[Chapter]
    pins: dict[int, Chapter]
    """By day, from 0."""
    draw: str
    """All that decides which puzzles are generated."""
    notes: list[str]

    @property
    def drops_puzzles(self) -> bool:
        return bool(self.old and {*self.old.charts, *self.old.printed} - {*self.lock.charts, *self.lock.printed})

    @property
    def printed(self) -> list[tuple[Chapter, int]]:
        """For each number in turn, the chapter or pin that holds its puzzle, and its place there."""
        spots = [(chapter, place) for chapter in self.chapters for place in range(len(chapter.puzzles))]
        return [(self.pins[day], 0) if day in self.pins else spots[at] for day, at in enumerate(self.lock.places)]

    @property
    def puzzles(self) -> list[Puzzle]:
        return [chapter.puzzles[place] for chapter, place in self.printed]

    @property
    def held(self) -> list[Puzzle]:
        """With those that pins stand in for."""
        return [puzzle for chapter in (*self.chapters, *self.pins.values()) for puzzle in chapter.puzzles]

    def lock_puzzles(self) -> None:
        self.lock.chapters = [chapter.locked() for chapter in self.chapters]
        self.lock.pins = {day: pin.locked() for day, pin in self.pins.items()}

    def drop_former_editions(self) -> None:
        current = {edition.name.lower() for edition in self.manifest.editions}
        for name in [name for name in self.lock.pages if name.lower() not in current]:
            del self.lock.pages[name]
            self.lock.spines.pop(name, None)

    def _charts_marks(self) -> list[str]:
        return [fingerprints(puzzle)[0] for puzzle in self.held]

    def claim_in(self, ledger: Ledger) -> Ledger:
        marks, known = all_fingerprints(self.held), ledger.volumes.get(self.lock.volume)
        # A rebuild with the same puzzles leaves an earlier release's ledger as it is.
        if not (known and {*marks} <= {*known.fingerprints}):
            marks += map(drawn_fingerprint, self.held)
        ledger.claim(self.lock.volume, self.manifest.title, self.manifest.lock, marks)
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
        return {
            _waiting(self.manifest.lock): replace(
                self.lock, seed=self.draw, chapters=fresh, order=[], pins={}
            ).to_bytes()
        }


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
    taken |= _drawn_in_older_volumes(ledger, id, workers) if ledger else {}
    with suppress(InputError):
        waiting = read_lock(_waiting(manifest.lock), Reader())
        if waiting.volume == id:
            lock.spines |= waiting.spines
            ready = waiting.chapters if waiting.seed == draw else []
    locked = kept.chapters if kept else []
    chapters = kept_chapters(manifest.orders, locked, ready, reader, workers)
    days = sum(chapter.order.count or len(chapter.puzzles) for chapter in chapters)
    pinned = kept_chapters(manifest.pins, [*kept.pins.values()] if kept else [], [], reader, workers)
    volume = Volume(manifest, old, lock, chapters, {_day_of(pin, manifest, days): pin for pin in pinned}, draw, [])
    if any(chapter.short for chapter in chapters):
        before_generating()
    lock.replaced = list(old.replaced) if old else []
    fill_chapters([*chapters, *pinned], draw, taken, [*shun, *lock.replaced], workers)
    volume.lock_puzzles()
    _put_in_order(lock, chapters, kept, manifest)
    if unwanted:
        _replace(unwanted, volume, kept, {*taken, *shun}, workers)
    notes = volume.notes
    notes += [_changes(volume), *_twins(volume, taken), *(_ledger_warnings(manifest, ledger, id) if ledger else ())]
    if manifest.seed not in ("", seed):
        notes.append(Message("seed_waits", str(manifest.path)))
    if not kept and is_common(seed) and any(order.kinds and not order.from_catalogue for order in manifest.orders):
        notes.append(Alert("common_seed", manifest.where("seed"), seed=seed, fresh=fresh_seed() + fresh_seed()))
    return volume


def _day_of(pin: Chapter, manifest: Manifest, days: int) -> int:
    assert pin.order.date and manifest.start_date
    if not 0 <= (day := (pin.order.date - manifest.start_date).days) < days:
        raise fault("pin_outside", pin.order.where("date"), date=pin.order.date, start=manifest.start_date, days=days)
    return day


def _drawn_in_older_volumes(ledger: Ledger, id: str, workers: Workers) -> dict[str, str]:
    """An earlier release claimed only charts and whole answers, so the rest is worked out from the locks."""
    drawn: dict[str, str] = {}
    for other, claims in ledger.volumes.items():
        if other != id and not any(mark.startswith(DRAWN) for mark in claims.fingerprints):
            # A lock that is missing gets a warning of its own.
            with suppress(InputError):
                charts = read_lock(ledger.path.resolve().parent / claims.lock, Reader()).charts
                drawn |= dict.fromkeys(
                    map(drawn_fingerprint, verify_all(charts, workers, always_sat=False)), claims.title
                )
    return drawn


def _twins(volume: Volume, taken: Mapping[str, str]) -> Iterator[Message]:
    puzzles, where, series = volume.puzzles, str(volume.manifest.lock), Company((), taken)
    if pairs := twins_among(puzzles):
        chapter, _ = volume.printed[pairs[0][1] - 1]
        remedy = "remove_twin" if chapter.order.sources else "too_few_unlike" if chapter.is_fresh else "replace_twin"
        yield Message("twins", where, pairs=pairs_named(pairs), advice=Message(remedy, number=pairs[0][1]))
    if numbers := [number for number, puzzle in enumerate(puzzles, 1) if series.in_series(puzzle)]:
        yield Message("twins_in_series", where, numbers=numbers)


def _put_in_order(lock: Lock, chapters: Sequence[Chapter], kept: Lock | None, manifest: Manifest) -> None:
    """A dated book keeps its days while it keeps its puzzles, however a later release may rate them."""
    if start := manifest.start_date:
        if (datetime.date.max - start).days < len(lock.charts):
            raise fault("book_calendar_ends", manifest.where("start_date"))
        lock.weekday = start.weekday()
        order = kept.order if kept and (kept.charts, kept.weekday) == (lock.charts, lock.weekday) else []
        lock.order = order or daily_order([each for chapter in chapters for each in chapter.puzzles], lock.weekday)


def _replace(numbers: Sequence[int], volume: Volume, kept: Lock | None, barred: set[str], workers: Workers) -> None:
    lock, where, spots = volume.lock, str(volume.manifest.lock), volume.printed
    if not kept or (kept.charts, kept.printed) != (lock.charts, lock.printed):
        raise fault("replace_after_change", where)
    if strays := [number for number in numbers if not 1 <= number <= len(spots)]:
        raise fault("no_puzzle_to_replace", where, number=strays[0], count=len(spots))
    for number in sorted(set(numbers)):
        used, (chapter, place) = {*barred, *lock.replaced, *all_fingerprints(volume.held)}, spots[number - 1]
        lock.replaced += fingerprints(chapter.puzzles[place])
        seed = f"{lock.seed} replace {len(lock.replaced)}"
        replace_puzzle(chapter, place, seed, used, Company(volume.held, barred), workers)
        chapter.changes.append(Message("puzzle_replaced", number=number))
    volume.lock_puzzles()


def _changes(volume: Volume) -> Message:
    chapters, old = volume.chapters, volume.old
    changed = [
        Message("in_chapter", number=n, changes=each.changes) for n, each in enumerate(chapters, 1) if each.changes
    ]
    if len(changed) > 1 and not old:
        changed = [Message("all_picked")]
    else:
        changed += [
            Message("in_pin", date=pin.order.date, changes=pin.changes) for pin in volume.pins.values() if pin.changes
        ]
    if old and len(old.chapters) > len(chapters):
        changed.append(Message("chapters_removed", count=len(old.chapters) - len(chapters)))
    if old and (moved := old.pins.keys() - volume.pins.keys()):
        changed.append(Message("pins_removed", count=len(moved)))
    return Message(
        "locked", str(volume.manifest.lock), count=len(volume.lock.charts), changes=changed or [Message("no_change")]
    )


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
    dice = Dice(manifest.path.name, manifest.title, manifest.seed)
    ids = (f"{dice.below(1 << 48):012x}" for _ in count())
    return next(id for id in ids if not ledger or id not in ledger.volumes)
