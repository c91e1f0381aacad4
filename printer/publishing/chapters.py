"""Filling a book's chapters: keep what the lock holds, and pick the rest so that nothing repeats."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from printer.core.chart import EXPERT, GRADES, MEDIUM
from printer.core.errors import fault, placed_at, raise_all
from printer.core.grid import PLAIN
from printer.core.messages import Message
from printer.core.workers import Workers
from printer.files.reader import Reader
from printer.formats.links import write_link
from printer.formats.locks import LockedChapter
from printer.genres.verdicts import Puzzle, fingerprints
from printer.publishing.orders import Order
from printer.publishing.picking import FEW_MEDIUM, Picker, unused
from printer.solving.composer import KEPT
from printer.supply.generator import generate
from printer.supply.kinds import Kind
from printer.supply.order import easier_first
from printer.supply.sources import read_sources, verify_all
from printer.supply.twins import Company

_CANDIDATES, _FEW_CANDIDATES, _SLOW_FROM = 12, 3, 150


@dataclass
class Chapter:
    order: Order
    recipe: str
    puzzles: list[Puzzle]
    changes: list[Message] = field(default_factory=list)
    is_fresh: bool = False

    @property
    def short(self) -> int:
        return (self.order.count or len(self.puzzles)) - len(self.puzzles)

    def locked(self) -> LockedChapter:
        return LockedChapter(self.recipe, str(self.order.title), [puzzle.chart for puzzle in self.puzzles])


def kept_chapters(
    orders: Sequence[Order],
    locked: Sequence[LockedChapter],
    ready: Sequence[LockedChapter],
    reader: Reader,
    workers: Workers,
) -> list[Chapter]:
    """The chapters with the puzzles that they have already: from their sources, the lock, or an unfinished build."""
    chapters = [_own_chapter(order, reader, workers) if order.sources else _empty_chapter(order) for order in orders]
    for chapter, earlier, set_aside in zip(chapters, _match(chapters, locked), _match(chapters, ready)):
        wanted = chapter.order.count or len(chapter.puzzles)
        if earlier is None:
            chapter.is_fresh, earlier = True, set_aside
            chapter.changes.append(Message("picked_afresh"))
        elif more := wanted - len(earlier.charts):
            chapter.changes.append(Message("some_added" if more > 0 else "some_dropped", count=abs(more)))
        if earlier and not chapter.order.sources:
            chapter.puzzles = verify_all(earlier.charts[: None if chapter.order.kinds[1:] else wanted], workers)
        elif earlier and not chapter.order.keep_order:
            # Efforts may be scored differently in another release, so the lock has the last word on the order.
            place = {chart: number for number, chart in enumerate(earlier.charts)}
            chapter.puzzles.sort(key=lambda puzzle: place.get(puzzle.chart, len(place)))
    return chapters


def fill_chapters(
    chapters: Sequence[Chapter], seed: str, taken: Mapping[str, str], shun: Sequence[str], workers: Workers
) -> None:
    """`taken` are other volumes' fingerprints; `shun` may not be newly picked."""
    used = _refuse_repeats(chapters, taken) | set(taken) | set(shun)
    placed, medium = [puzzle for chapter in chapters for puzzle in chapter.puzzles], GRADES[MEDIUM]
    has_few = sum(kind.grade == medium for chapter in chapters for kind in chapter.order.deal) <= FEW_MEDIUM
    earlier = [puzzle for puzzle in placed if puzzle.grade == medium][:FEW_MEDIUM] if has_few else None
    picker = Picker(used, Company(placed, taken), workers, earlier)
    # The catalogue is finite, so its chapters choose first.
    for chapter in sorted((each for each in chapters if each.short), key=lambda each: not each.order.from_catalogue):
        order, own_seed, piles = chapter.order, f"{seed} {len(chapter.puzzles)}", {}
        for kind, wanted in Counter(order.deal).items():
            kept = [puzzle for puzzle in chapter.puzzles if kind_of(puzzle, order) == kind][:wanted]
            with placed_at(order.where("count")):
                added = picker.more(kind, wanted - len(kept), own_seed, from_catalogue=order.from_catalogue)
            piles[kind] = iter(easier_first(kept + added))
        chapter.puzzles = [next(piles[kind]) for kind in order.deal]


def kind_of(puzzle: Puzzle, order: Order) -> Kind:
    """The one that it was made for. A later release may grade it otherwise."""
    chart = puzzle.chart

    def misfit(kind: Kind) -> tuple[bool, int, bool, int]:
        picture = [given for kept, given in zip("".join(kind.design.pattern), "".join(chart.givens)) if kept == KEPT]
        return (
            kind.plain[:2] != (chart.genre, chart.size),
            picture.count(PLAIN),
            kind.grade != puzzle.grade,
            -len(picture),
        )

    return min(order.kinds, key=misfit)


def replace_puzzle(chapter: Chapter, place: int, seed: str, used: set[str], company: Company, workers: Workers) -> None:
    """Put in the likest of a few others that has no twin: of the same rating if one is, and nearest in effort."""
    order, old = chapter.order, chapter.puzzles[place]
    if order.sources:
        raise fault("replace_own_puzzle", order.where("sources"))
    kind = kind_of(old, order)
    wanted = _FEW_CANDIDATES if kind.size.area > _SLOW_FROM or kind.grade == GRADES[EXPERT] else _CANDIDATES
    with placed_at(order.where("count")):
        others = (
            unused(kind, used, workers, 1)
            if order.from_catalogue
            else generate(kind, wanted, seed, workers, used, company=company.copy())
        )
    chapter.puzzles[place] = min(
        others,
        key=lambda new: (
            company.objection(new),
            new.rating != old.rating,
            abs(new.difficulty[-1] - old.difficulty[-1]),
        ),
    )


def _empty_chapter(order: Order) -> Chapter:
    kinds = "; ".join(map(str, order.kinds))
    return Chapter(order, f"{'catalogue' if order.from_catalogue else 'generated'} {kinds}", [])


def _own_chapter(order: Order, reader: Reader, workers: Workers) -> Chapter:
    with placed_at(order.where("source" if order.date else "sources")):
        puzzles = verify_all(read_sources(order.sources, reader), workers)
    if order.date and len(puzzles) != 1:
        raise fault("pin_of_several", order.where("source"), count=len(puzzles))
    if order.count and order.count > len(puzzles):
        raise fault("sources_too_few", order.where("count"), count=len(puzzles))
    digest = hashlib.sha256(" ".join(write_link(puzzle.chart) for puzzle in puzzles).encode()).hexdigest()[:16]
    chosen = puzzles[: order.count]
    return Chapter(order, f"sources {digest}", chosen if order.keep_order else easier_first(chosen))


def _match(chapters: Sequence[Chapter], locked: Sequence[LockedChapter]) -> list[LockedChapter | None]:
    """Pair chapters with locked ones of the same recipe, the most alike first, so that moving one changes nothing."""
    pairs = sorted(
        (old.title != new.order.title, len(old.charts) != new.order.count, abs(here - there), here, there)
        for here, new in enumerate(chapters)
        for there, old in enumerate(locked)
        if old.recipe == new.recipe
    )
    matched: dict[int, int] = {}
    for *_, here, there in pairs:
        if here not in matched and there not in matched.values():
            matched[here] = there
    return [locked[matched[here]] if here in matched else None for here in range(len(chapters))]


def _refuse_repeats(chapters: Sequence[Chapter], taken: Mapping[str, str]) -> set[str]:
    """The fingerprints of the puzzles placed so far, whose charts must all be new to the book and the series."""
    seen: dict[str, str] = {}
    errors = []
    for chapter in chapters:
        remedy = Message("remove_from_sources" if chapter.order.sources else "relock")
        for puzzle in chapter.puzzles:
            marks, origin = fingerprints(puzzle), puzzle.chart.origin or puzzle.chart.id
            if earlier := seen.get(marks[0]) or (marks[0] in taken and Message("in_volume", title=taken[marks[0]])):
                errors.append(fault("repeated_puzzle", origin, earlier=earlier, remedy=remedy))
            seen |= dict.fromkeys(marks, origin)
    raise_all(errors)
    return set(seen)
