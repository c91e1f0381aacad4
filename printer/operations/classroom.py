"""Operations for a class: making or extending a set, and reprinting from one."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from printer.core.dice import fresh_seed
from printer.core.errors import InputError, quoted
from printer.core.grid import Size
from printer.core.notes import named_note
from printer.core.options import PrintOptions
from printer.documents.class_set import class_title, trial_sheets
from printer.files.reading import File, Reader, Upload
from printer.formats.rosters import MOST_PUPILS, Pupil, read_roster
from printer.genres.verifying import Blank
from printer.layout.sheets import usual_share
from printer.layout.theme_files import theme_names
from printer.layout.themes import load_theme
from printer.operations.arguments import a_file, a_genre, a_kind, several, some_options, text, whole
from printer.operations.charts import pool
from printer.operations.handouts import hints_in, printed, speaking
from printer.operations.output import Output, SetOutput
from printer.operations.picking import files_to_avoid, fingerprints_in
from printer.operations.printing import Job
from printer.solving.composing import Design
from printer.supply import dealing
from printer.supply.class_sets import LOOK, ClassSet, read_set, sets_in, sheets_beside
from printer.supply.dealing import Handout, Seat, Share
from printer.supply.generator import check_count
from printer.supply.groups import needs_of, read_groups
from printer.supply.kinds import Kind
from printer.supply.names import exact_name, plain_name
from printer.teaching.lessons import teaching_fingerprints
from printer.wording.sentences import languages

USUAL_SIZE = Size(6, 6)
USUAL_GRADE = "easy"


def saved_options(set_file: File | None, chosen: dict[str, Any], *, reprinting: bool = False) -> PrintOptions:
    """The choices given, over a set's own paper and language. A set keeps its look too, unless another is chosen."""
    usual = PrintOptions(answers="none" if reprinting else "separate")
    if set_file:
        saved = read_set(set_file, Reader(chosen.get("encoding")))
        look = {} if chosen.keys() & LOOK.keys() else _without_files(saved.look)
        look |= {"answers": "none"} if reprinting else {}
        look |= {key: value for key, value in _without_files(saved.look).items() if key == "lang"}
        usual = replace(usual, paper=saved.paper, **look)
    return replace(usual, **chosen)


def _without_files(look: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value
        for key, value in look.items()
        if key not in ("theme", "lang") or value in (*theme_names(), *languages())
    }


def _look_of(options: PrintOptions) -> dict[str, Any]:
    chosen = {key: value for key in LOOK if (value := getattr(options, key)) is not None}
    return _without_files({key: LOOK[key](value) for key, value in chosen.items()})


def class_set(
    genre: str,
    options: PrintOptions | None = None,
    *,
    pupils: int | None = None,
    roster: File | bytes | None = None,
    name_columns: Sequence[str] = (),
    groups: Iterable[str] = (),
    shared: bool = False,
    size: str | int | Size | None = None,
    grade: str | None = None,
    count: int | None = None,
    seed: str | None = None,
    symmetry: str | None = None,
    pattern: File | bytes | None = None,
    stars: bool = True,
    avoid: Iterable[File | bytes] = (),
    extend: File | bytes | None = None,
    beside: str | Path | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """A different sheet for each pupil, a key and a set file. Its codes differ from those of the sets in `beside`."""
    genre, extend = a_genre(genre), None if extend is None else a_file("set file", extend)
    job = Job(saved_options(extend, {}) if options is None else options)
    listed = _pupils(job, pupils, roster, several("name_columns", name_columns))
    old, avoided = read_set(extend, job.reader) if extend else None, files_to_avoid(avoid)
    seed = str(seed) if seed is not None else old.seed if old else fresh_seed()
    shared = old.shared if old else bool(shared)
    with pool(jobs, executor) as workers:
        earlier = dealing.handouts_of(old.sheets, workers) if old else []
        shares = _shares_of(earlier, genre, old.design, str(extend)) if old else {}
        usual = (shares.get("") or next(iter(shares.values()))).kind if old else Kind(genre, USUAL_SIZE, USUAL_GRADE)
        kind = a_kind(usual, size or None, grade or None, symmetry, pattern, stars, job.reader)
        specs = [text("a group", each, "support=5x5 easy") for each in several("groups", groups)]
        kinds = {name: share.kind for name, share in shares.items() if name} | read_groups(specs, kind)
        needs = needs_of(listed, kinds, may_be_blank=bool(size or grade or "" in shares))
        seats = [Seat(pupil.name, own) for pupil, own in zip(listed, needs)]
        shares = _shares(job, seats, kinds | {"": kind}, shares, count)
        speak = speaking(job, [(own.lang, pupil.where) for pupil, own in zip(listed, needs)])
        used = fingerprints_in(avoided, job.reader, workers) | {*teaching_fingerprints([genre])}
        if old:
            new = _newcomers(old, seats, str(extend), job.reader)
            handouts = dealing.extend(old, earlier, new, shares, seed, used, workers)
        else:
            handouts = dealing.deal(seats, shares, shared, seed, used, _other_sets(avoided, beside), workers)
        hints = hints_in(job, handouts, workers)
    if len({(each.puzzles[0].chart.size, each.puzzles[0].grade) for each in handouts}) > 1 and kinds:
        job.options = replace(job.options, grades=False)
    title = job.options.title.strip() or (old.title if old else class_title(job.say, genre))
    sheets, design = [handout.saved() for handout in handouts], old.design if old else kind.design
    saved = ClassSet(title, job.options.paper, seed, sheets, _look_of(job.options), design, shared)
    name = f"{genre} class {seed}"
    made = printed(job, speak, handouts, name, title, shared, hints)
    made.files[f"{job.stem(name)}-set.json"] = saved.to_bytes()
    for handout in handouts[len(old.sheets) :] if old else ():
        page = next(record["page"] for record in made.records if record["sheet"] == handout.code)
        said = f"New: sheet {' for '.join(filter(None, handout[:2]))}, from page {page}."
        made.notes.append(named_note("new_sheet", said, sheet=" ".join(filter(None, handout[:2])), page=page))
    codes = dict.fromkeys((handouts[0].code, handouts[-1].code))
    made.notes.append(
        named_note("sheets", f"Sheets: {' to '.join(codes)}. Seed: {seed}", codes="–".join(codes), seed=seed)
    )
    home = sheets_beside(Path(extend)) if extend and not isinstance(extend, Upload) else None
    return SetOutput(**vars(made), _set=saved, _home=home)


def _pupils(job: Job, pupils: int | None, roster: File | bytes | None, columns: Sequence[str]) -> list[Pupil]:
    if (pupils is None) == (roster is None):
        raise TypeError("pass either pupils, a number, or roster, a file or its bytes")
    if roster is None:
        if not 1 <= (pupils := whole("pupils", pupils)) <= MOST_PUPILS:
            raise InputError(
                f"{pupils:,} pupils is past the limit of 1 to {MOST_PUPILS:,}", "Make a set for each class"
            )
        return [Pupil("", "")] * pupils
    listed = read_roster(a_file("roster", roster), job.reader, columns)
    job.check_text((pupil.name, pupil.where) for pupil in listed)
    return listed


def _shares_of(handouts: Sequence[Handout], genre: str, design: Design, where: str) -> dict[str, Share]:
    """What the first sheet of each of a set's groups holds."""
    shares: dict[str, Share] = {}
    for handout in handouts:
        chart, grade = handout.puzzles[0].chart, handout.puzzles[0].grade
        if chart.genre != genre:
            raise InputError(f"this set is of {chart.genre}, not {genre}", f"Use class-set {chart.genre}", where)
        kind = Kind(genre, chart.size, grade or USUAL_GRADE, design)
        shares.setdefault(handout.needs.group, Share(kind, len(handout.puzzles)))
    return shares


def _shares(
    job: Job, seats: Sequence[Seat], kinds: Mapping[str, Kind], earlier: Mapping[str, Share], count: int | None
) -> dict[str, Share]:
    """For each group that has pupils. What cannot be composed, or will not fit, is refused before the work."""
    shares = {}
    job.check_text((name, "--group") for name in kinds)
    for name, kind in kinds.items():
        if not (own := [seat for seat in seats if seat.needs.group == name]):
            job.reader.notes += [f"No pupil is in the group {quoted(name)}."] * bool(name)
            continue
        usual = earlier[name].each if name in earlier else a_sheets_worth(kind.size)
        shares[name] = share = Share(kind.checked(), usual if count is None else whole("count", count))
        check_count(share.each * len(own))
        job.plans(
            "",
            partial(trial_sheets, job.say, Blank.of(*kind.plain), share.each, [seat.needs for seat in own]),
        )
    return shares


def _newcomers(old: ClassSet, seats: list[Seat], where: str, reader: Reader) -> list[Seat]:
    have, are_named = len(old.sheets), any(seat.name for seat in seats)
    if not are_named and len(seats) < have:
        raise InputError(f"this set has {have} sheets already", f"For one more, use --pupils {have + 1}", where)
    new = dealing.newcomers(old, seats) if are_named else seats[have:]
    if not new:
        reader.note(f"{where}: every pupil has a sheet already, so none was added.")
    listed = {exact_name(seat.name) for seat in seats}
    absent = {plain_name(sheet.name): sheet for sheet in old.sheets if exact_name(sheet.name) not in listed}
    for seat in new:
        if seat.name and (like := absent.get(plain_name(seat.name))):
            cause = f"{quoted(seat.name)} is spelt unlike {quoted(like.name)} on sheet {like.code}"
            reader.note(f"{where}: {cause}, and so gets a sheet of their own.")
    return new


def _other_sets(files: Iterable[File], folder: str | Path | None) -> list[ClassSet]:
    sets = list(sets_in(Path(folder))) if folder else []
    for file in files:
        with suppress(InputError):  # A file of charts has no codes.
            sets.append(read_set(file, Reader()))
    return sets


def a_sheets_worth(size: Size) -> int:
    """By the default theme, whatever is printed, so that a large-print set has the same puzzles."""
    return usual_share(load_theme(PrintOptions(), Reader()), size)


def reprint(
    set_file: File | bytes,
    sheets: Iterable[str] = (),
    options: PrintOptions | None = None,
    *,
    key: bool = False,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Sheets of a set again, by code or by name; all of them if none is named. With `key`, their key instead."""
    file = a_file("set file", set_file)
    job = Job(saved_options(file, {}, reprinting=True) if options is None else some_options(options))
    saved, wanted = read_set(file, job.reader), several("sheets", sheets)
    with pool(jobs, executor) as workers:
        handouts = dealing.handouts_of(saved.find(wanted, str(file)) if wanted else saved.sheets, workers)
        hints = {} if key else hints_in(job, handouts, workers)
    name = "reprint " + (" ".join(handout.code for handout in handouts) if wanted else saved.prefix)
    if job.options.large_print or job.options.type_size:
        handouts = [
            each._replace(needs=each.needs._replace(type_size=job.options.type_size or each.needs.type_size))
            for each in handouts
        ]
    # What pupils may not see on their sheets, they may not see on a second copy.
    job.options = replace(job.options, grades=job.options.grades and saved.look.get("grades", True))
    speak = speaking(job, [(each.needs.lang, str(file)) for each in handouts])
    title = job.options.title.strip() or saved.title
    return printed(job, speak, handouts, name, title, saved.shared, hints, key_only=key)
