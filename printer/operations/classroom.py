"""Operations for a class: making or extending a set, and reprinting from one."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from printer.core.dice import fresh_seed
from printer.core.errors import InputError
from printer.core.grid import Size
from printer.core.options import PrintOptions
from printer.core.workers import Workers
from printer.documents.class_set import blank_sheet, class_documents, entries_of, key_document
from printer.documents.puzzles import genre_name
from printer.files.reading import File, Reader, Upload
from printer.formats.rosters import MOST_PUPILS, read_roster
from printer.genres.verifying import Blank, fingerprints
from printer.layout.sheets import usual_share
from printer.layout.theme_files import theme_names
from printer.layout.themes import load_theme
from printer.operations.arguments import a_file, a_genre, a_kind, several, some_options, whole
from printer.operations.charts import pool, read_sources
from printer.operations.output import Output, SetOutput
from printer.operations.printing import Job
from printer.supply import dealing
from printer.supply.class_sets import LOOK, ClassSet, read_set, sets_in, sheets_beside
from printer.supply.dealing import Handout
from printer.supply.generator import check_count
from printer.supply.kinds import Kind
from printer.supply.sources import verify_all
from printer.teaching.lessons import teaching_fingerprints

USUAL_SIZE = Size(6, 6)
USUAL_GRADE = "easy"


def saved_options(set_file: File | None, chosen: dict[str, Any], *, reprinting: bool = False) -> PrintOptions:
    """The choices given, over a set's own paper. A set that grows keeps its look, unless another is chosen."""
    usual = PrintOptions(answers="none" if reprinting else "separate")
    if set_file:
        saved = read_set(set_file, Reader(chosen.get("encoding")))
        look = {} if reprinting or chosen.keys() & LOOK.keys() else _without_files(saved.look)
        usual = replace(usual, paper=saved.paper, **look)
    return replace(usual, **chosen)


def _without_files(look: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in look.items() if key != "theme" or value in theme_names()}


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
    names = _names(job, pupils, roster, several("name_columns", name_columns))
    old = read_set(extend, job.reader) if extend else None
    avoided = [a_file("file to avoid", file) for file in several("avoid", avoid)]
    seed = str(seed) if seed is not None else old.seed if old else fresh_seed()
    with pool(jobs, executor) as workers:
        usual, each = _kind_of(old, genre, str(extend), workers) if old else (Kind(genre, USUAL_SIZE, USUAL_GRADE), 0)
        kind = a_kind(usual, size or None, grade or None, symmetry, pattern, stars, job.reader).checked()
        each = (each or _a_sheets_worth(kind.size)) if count is None else whole("count", count)
        check_count(each * len(names))
        job.plans("", lambda options: [blank_sheet(job.say, options, Blank.of(*kind.plain), each)])
        earlier = verify_all(read_sources(avoided, job.reader), workers, always_sat=False)
        used = {mark for puzzle in earlier for mark in fingerprints(puzzle)} | {*teaching_fingerprints([genre])}
        if old:
            new = _newcomers(old, names, str(extend), job.reader)
            handouts = dealing.extend(old, kind, new, each, seed, used, workers)
        else:
            handouts = dealing.deal(kind, names, each, seed, used, _other_sets(avoided, beside), workers)
    title = job.options.title.strip() or (
        old.title if old else job.say("class_title", genre=genre_name(job.say, genre))
    )
    design = old.design if old else kind.design
    saved = ClassSet(
        title, job.options.paper, seed, [handout.saved() for handout in handouts], _look_of(job.options), design
    )
    name = f"{genre} class {seed}"
    made = _printed(job, handouts, name, title)
    made.files[f"{job.stem(name)}-set.json"] = saved.to_bytes()
    for handout in handouts[len(old.sheets) :] if old else ():
        page = next(record["page"] for record in made.records if record["sheet"] == handout.code)
        made.notes.append(f"New: sheet {' for '.join(filter(None, handout[:2]))}, from page {page}.")
    made.notes.append(f"Sheets: {' to '.join(dict.fromkeys((handouts[0].code, handouts[-1].code)))}. Seed: {seed}")
    home = sheets_beside(Path(extend)) if extend and not isinstance(extend, Upload) else None
    return SetOutput(**vars(made), _set=saved, _home=home)


def _names(job: Job, pupils: int | None, roster: File | bytes | None, columns: Sequence[str]) -> list[str]:
    if (pupils is None) == (roster is None):
        raise TypeError("pass either pupils, a number, or roster, a file or its bytes")
    if roster is None:
        if not 1 <= (pupils := whole("pupils", pupils)) <= MOST_PUPILS:
            raise InputError(
                f"{pupils:,} pupils is past the limit of 1 to {MOST_PUPILS:,}", "Make a set for each class"
            )
        return [""] * pupils
    listed = read_roster(a_file("roster", roster), job.reader, columns)
    job.check_text((pupil.name, pupil.where) for pupil in listed)
    return [pupil.name for pupil in listed]


def _kind_of(old: ClassSet, genre: str, where: str, workers: Workers) -> tuple[Kind, int]:
    """What its first sheet holds, and how many."""
    puzzles = dealing.handouts_of(old.sheets[:1], workers)[0].puzzles
    chart = puzzles[0].chart
    if chart.genre != genre:
        raise InputError(f"this set is of {chart.genre}, not {genre}", f"Use class-set {chart.genre}", where)
    return Kind(genre, chart.size, puzzles[0].grade or USUAL_GRADE, old.design), len(puzzles)


def _newcomers(old: ClassSet, names: list[str], where: str, reader: Reader) -> list[str]:
    have = len(old.sheets)
    if not any(names) and len(names) < have:
        raise InputError(f"this set has {have} sheets already", f"For one more, use --pupils {have + 1}", where)
    new = dealing.newcomers(old, names) if any(names) else names[have:]
    if not new:
        reader.note(f"{where}: every pupil has a sheet already, so none was added.")
    return new


def _other_sets(files: Iterable[File], folder: str | Path | None) -> list[ClassSet]:
    sets = list(sets_in(Path(folder))) if folder else []
    for file in files:
        with suppress(InputError):  # A file of charts has no codes.
            sets.append(read_set(file, Reader()))
    return sets


def _a_sheets_worth(size: Size) -> int:
    """By the default theme, whatever is printed, so that a large-print set has the same puzzles."""
    return usual_share(load_theme(PrintOptions(), Reader()), size)


def _printed(job: Job, handouts: Sequence[Handout], name: str, title: str, *, key_only: bool = False) -> Output:
    if key_only:
        plans = job.plans(name, lambda options: [key_document(job.say, handouts, title)], ["-key"])
    else:
        plans = job.plans(name, lambda options: class_documents(job.say, options, handouts, title), ["", "-key"])
    records = [
        job.record(entry, plans) | {"sheet": handout.code, "name": handout.name or None}
        for handout in handouts
        for entry in entries_of(handout)
    ]
    return job.output(plans, records)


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
    name = "reprint " + (" ".join(handout.code for handout in handouts) if wanted else saved.prefix)
    return _printed(job, handouts, name, job.options.title.strip() or saved.title, key_only=key)
