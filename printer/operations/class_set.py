"""A different sheet for each pupil: a new set, or more sheets for one."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from printer.core.arguments import File, Upload, a_file, several, whole
from printer.core.dice import fresh_seed
from printer.core.errors import InputError, fault
from printer.core.grid import Size
from printer.core.messages import Location, Message
from printer.core.options import AnyOptions, Layer, layered
from printer.core.workers import Workers
from printer.documents.class_set import class_title, trial_sheets
from printer.files.reader import Reader
from printer.formats.rosters import MOST_PUPILS, RosterLine, read_roster
from printer.genres import a_genre
from printer.genres.verdicts import Blank, Puzzle
from printer.production.class_sets import SetOutput, a_sheets_worth, portable, sheets_output, speaking
from printer.production.output import Output
from printer.production.press import Press
from printer.solving.composer import Design
from printer.supply import dealer
from printer.supply.class_sets import ClassSet, Sheet, read_set, sets_in, sheets_beside
from printer.supply.dealer import Share
from printer.supply.generator import check_count
from printer.supply.kinds import Kind, a_kind
from printer.supply.lookup import files_to_avoid, fingerprints_in
from printer.supply.names import exact_name, plain_name
from printer.supply.pupils import Pupil, PupilGroup, kinds_of, pupils_of
from printer.teaching.lessons import teaching_fingerprints

USUAL_SIZE = Size(6, 6)
USUAL_GRADE = "easy"


def class_set(
    genre: str,
    options: AnyOptions = None,
    *,
    pupils: int | None = None,
    roster: File | bytes | list[RosterLine] | None = None,
    name_columns: Sequence[str] = (),
    groups: Iterable[str | PupilGroup] = (),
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
    reader, avoided = Reader(layered(options).encoding), files_to_avoid(avoid)
    old = read_set(extend, reader) if extend else None
    press = Press(Layer(answers="separate"), portable(old.look if old else {}), options, reader=reader)
    lines = _lines(press, pupils, roster, several("name_columns", name_columns))
    seed = str(seed) if seed is not None else old.seed if old else fresh_seed()
    shared = old.shared if old else bool(shared)
    with Workers(jobs, executor) as workers:
        earlier = dealer.proved(old.sheets, workers) if old else []
        shares = _shares_of(earlier, genre, old.design, str(extend)) if old else {}
        usual = (shares.get("") or next(iter(shares.values()))).kind if old else Kind(genre, USUAL_SIZE, USUAL_GRADE)
        kind = a_kind(usual, size or None, grade or None, symmetry, pattern, stars, reader)
        kinds = {name: share.kind for name, share in shares.items() if name} | kinds_of(several("groups", groups), kind)
        listed = pupils_of(lines, kinds, may_be_blank=bool(size or grade or "" in shares))
        shares = _shares(press, listed, kinds | {"": kind}, shares, count)
        speaking(press, listed)
        used = fingerprints_in(avoided, reader, workers) | {*teaching_fingerprints([genre])}
        if old:
            sheets = dealer.extend(
                old, earlier, _newcomers(old, listed, str(extend), reader), shares, seed, used, workers
            )
        else:
            sheets = dealer.deal(listed, shares, shared, seed, used, _other_sets(avoided, beside), workers)
        if len({(each.puzzles[0].chart.size, each.puzzles[0].grade) for each in sheets}) > 1 and kinds:
            press.options = replace(press.options, grades=False)
        name, title = (
            f"{genre} class {seed}",
            press.options.title.strip() or (old.title if old else class_title(press.say, genre)),
        )
        made = sheets_output(press, sheets, name, title, shared, workers)
    kept = [Sheet(code, pupil, [puzzle.chart for puzzle in puzzles]) for code, pupil, puzzles in sheets]
    saved = ClassSet(title, seed, kept, portable(vars(press.options)), old.design if old else kind.design, shared)
    made.files[f"{press.stem(name)}-set.json"] = saved.to_bytes()
    for sheet in sheets[len(old.sheets) :] if old else ():
        page = next(record["page"] for record in made.records if record["sheet"] == sheet.code)
        made.notes.append(
            Message(
                "new_sheet_for" if sheet.pupil.name else "new_sheet", code=sheet.code, name=sheet.pupil.name, page=page
            )
        )
    made.notes.append(Message("sheet_codes", codes=[*dict.fromkeys((sheets[0].code, sheets[-1].code))], seed=seed))
    home = sheets_beside(Path(extend)) if extend and not isinstance(extend, Upload) else None
    return SetOutput(**vars(made), _set=saved, _home=home)


def _lines(press: Press, pupils: int | None, roster: Any, columns: Sequence[str]) -> list[RosterLine]:
    if (pupils is None) == (roster is None):
        raise TypeError("pass either pupils, a number, or roster, a file or its bytes")
    if roster is None:
        if not 1 <= (pupils := whole("pupils", pupils)) <= MOST_PUPILS:
            raise fault("pupil_limits", pupils=pupils, most=MOST_PUPILS, field="pupils")
        return [RosterLine("", Location(""))] * pupils
    is_read = isinstance(roster, list) and roster and isinstance(roster[0], RosterLine)
    lines = roster if is_read else read_roster(a_file("roster", roster), press.reader, columns)
    press.check_text(((line.name, line.where) for line in lines), "roster")
    return lines


def _shares_of(sheets: Sequence[Sheet[Puzzle]], genre: str, design: Design, where: str) -> dict[str, Share]:
    """What the first sheet of each of a set's groups holds."""
    shares: dict[str, Share] = {}
    for _, pupil, puzzles in sheets:
        if (chart := puzzles[0].chart).genre != genre:
            raise fault(
                "set_of_other_genre", where, genre=chart.genre, asked=genre, field="genre", fix={"genre": chart.genre}
            )
        shares.setdefault(
            pupil.group, Share(Kind(genre, chart.size, puzzles[0].grade or USUAL_GRADE, design), len(puzzles))
        )
    return shares


def _shares(
    press: Press, pupils: Sequence[Pupil], kinds: Mapping[str, Kind], earlier: Mapping[str, Share], count: int | None
) -> dict[str, Share]:
    """For each group that has pupils. What cannot be composed, or will not fit, is refused before the work."""
    shares = {}
    press.check_text(((name, Message("at_group", name=name)) for name in kinds), "groups")
    for name, kind in kinds.items():
        if own := [pupil for pupil in pupils if pupil.group == name]:
            usual = earlier[name].each if name in earlier else a_sheets_worth(kind.size)
            shares[name] = share = Share(kind.checked(), usual if count is None else whole("count", count))
            check_count(share.each * len(own))
            press.plans("", partial(trial_sheets, press.say, Blank.of(*kind.plain), share.each, own))
        elif name and name not in earlier:
            press.reader.note(Message("empty_group", name=name))
    return shares


def _newcomers(old: ClassSet, pupils: list[Pupil], where: str, reader: Reader) -> list[Pupil]:
    have, are_named = len(old.sheets), any(pupil.name for pupil in pupils)
    if not are_named and len(pupils) < have:
        raise fault("sheets_already", where, have=have, more=have + 1, field="pupils", fix={"pupils": have + 1})
    new = dealer.newcomers(old, pupils) if are_named else pupils[have:]
    if not new:
        reader.note(Message("nobody_new", where))
    listed = {exact_name(pupil.name) for pupil in pupils}
    absent = {plain_name(sheet.pupil.name): sheet for sheet in old.sheets if exact_name(sheet.pupil.name) not in listed}
    for pupil in new:
        if pupil.name and (like := absent.get(plain_name(pupil.name))):
            reader.note(Message("spelt_otherwise", where, name=pupil.name, other=like.pupil.name, code=like.code))
    return new


def _other_sets(files: Iterable[File], folder: str | Path | None) -> list[ClassSet]:
    sets = list(sets_in(Path(folder))) if folder else []
    for file in files:
        with suppress(InputError):  # A file of charts has no codes.
            sets.append(read_set(file, Reader()))
    return sets
