"""A different sheet for each pupil: a new set, more sheets for one, or the next week's."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from printer.core.arguments import File, Upload, a_file, several, text, whole
from printer.core.dice import fresh_seed
from printer.core.errors import fault
from printer.core.grid import Size
from printer.core.messages import Location, Message
from printer.core.options import AnyOptions, Layer, layered
from printer.core.text import tidy
from printer.core.workers import Workers
from printer.documents.class_set import class_title, trial_sheets
from printer.files.reader import Reader
from printer.formats.rosters import MOST_PUPILS, RosterLine, read_roster
from printer.genres import a_genre
from printer.genres.verdicts import Blank, Puzzle, all_fingerprints
from printer.production.class_sets import SetOutput, a_sheets_worth, portable, sheets_output, speaking
from printer.production.output import Output
from printer.production.press import Press
from printer.solving.composer import Design
from printer.supply import dealer
from printer.supply.class_sets import ClassSet, Sheet, read_set, sets_in, sheets_beside
from printer.supply.dealer import Share
from printer.supply.generator import check_count
from printer.supply.kinds import Kind, a_kind
from printer.supply.lookup import files_to_avoid, fingerprints_in, sets_among
from printer.supply.names import plain_name
from printer.supply.pupils import CODE, Pupil, PupilGroup, kinds_of, matched, pupils_of, remembered
from printer.supply.twins import twins_among
from printer.teaching.lessons import teaching_fingerprints
from printer.wording.sentences import Wording, languages

USUAL_SIZE = Size(6, 6)
USUAL_GRADE = "easy"


def class_set(
    genre: str | None,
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
    after: File | bytes | None = None,
    rename: Iterable[str] = (),
    beside: str | Path | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """A different sheet for each pupil, a key and a set file. Its codes differ from those of the sets in `beside`."""
    if extend is not None and after is not None:
        raise fault("extend_and_after", field="after")
    file = None if (given := after if extend is None else extend) is None else a_file("set file", given)
    reader = Reader(layered(options).encoding)
    old, grows = _earlier_set(file, several("rename", rename), reader), extend is not None
    genre = old.sheets[0].puzzles[0].genre if old and genre is None else a_genre(genre)
    press = Press(Layer(answers="separate"), portable(old.look if old else {}), options, reader=reader)
    avoided, shared = files_to_avoid(avoid, reader), bool(shared and not grows) or bool(old and old.shared)
    is_seeded, seed = seed is not None, str(seed) if seed is not None else old.seed if old and grows else fresh_seed()
    with Workers(jobs, executor) as workers:
        earlier = dealer.proved(old.sheets, workers) if old else []
        shares = _shares_of(earlier, genre, old.design, str(file), grows) if old else {}
        usual = (shares.get("") or next(iter(shares.values()))).kind if old else Kind(genre, USUAL_SIZE, USUAL_GRADE)
        kind = a_kind(usual, size or None, grade or None, symmetry, pattern, stars, reader)
        before = {name: share.kind._replace(design=kind.design) for name, share in shares.items() if name}
        kinds, may_be_blank = kinds_of(several("groups", groups), kind, before), bool(size or grade or "" in shares)
        lines = _lines(press, pupils, roster, several("name_columns", name_columns), old)
        if old and roster is not None and CODE not in lines[0].details:
            names = [*kinds, ""] if may_be_blank else [*kinds]
            lines = remembered(lines, [sheet.pupil for sheet in old.sheets], names, reader, loosely=not grows)
        listed = pupils_of(lines, kinds, may_be_blank=may_be_blank)
        press.check_text(((pupil.name, pupil.where) for pupil in listed), "roster")
        if old and grows:
            earlier, listed = _mended(earlier, lines, listed, str(file), reader)
        shares = _shares(press, listed, kinds | {"": kind}, shares, count)
        speaking(press, listed)
        past = fingerprints_in(avoided, reader, workers) | {*(old.avoided if old else ())}
        if not grows:
            past.update(all_fingerprints(puzzle for sheet in earlier for puzzle in sheet.puzzles))
        used, prefixes = past | {*teaching_fingerprints([genre])}, [*old.prefixes] if old else []
        if old and grows:
            sheets = dealer.extend(old, earlier, listed, shares, seed, used, workers)
        else:
            prefixes += [old.prefix] if old else []
            others = [*(sets_in(Path(beside)) if beside else ()), *sets_among(avoided, reader.encoding)]
            sheets = dealer.deal(listed, shares, shared, seed, used, others, prefixes, workers)
        if len({(each.puzzles[0].chart.size, each.puzzles[0].grade) for each in sheets}) > 1 and kinds:
            press.options = replace(press.options, grades=False)
        title = press.options.title.strip() or _title(press, genre, old)
        # The letters of its codes tell apart the sets of one day.
        name = f"{genre} class " + (seed if is_seeded else f"{datetime.date.today()} {sheets[0].code[:2]}")
        made = sheets_output(press, sheets, name, title, shared, workers)
    kept = [Sheet(code, pupil, [puzzle.chart for puzzle in puzzles]) for code, pupil, puzzles in sheets]
    design = old.design if old and grows else kind.design
    saved = ClassSet(title, seed, kept, portable(vars(press.options)), design, shared, past, prefixes)
    made.files[f"{press.stem(name)}-set.json"] = saved.to_bytes()
    for sheet in sheets[len(earlier) :] if grows else ():
        page = next(record["page"] for record in made.records if record["sheet"] == sheet.code)
        id = "new_sheet_for" if sheet.pupil.name else "new_sheet"
        made.notes.append(Message(id, code=sheet.code, name=sheet.pupil.name, page=page))
    if alike := [sheet.code for sheet in sheets if twins_among(sheet.puzzles)]:
        made.notes.append(Message("twins_on_sheets", codes=alike))
    made.notes.append(Message("sheet_codes", codes=[*dict.fromkeys((sheets[0].code, sheets[-1].code))], seed=seed))
    home = sheets_beside(Path(file)) if file and grows and not isinstance(file, Upload) else None
    return SetOutput(**vars(made), _set=saved, _home=home)


def _earlier_set(file: File | None, renamings: Sequence[str], reader: Reader) -> ClassSet | None:
    old = read_set(file, reader) if file else None
    for spec in renamings:
        wanted, _, name = map(tidy, text("rename", spec, "Jon=John").partition("="))
        if not (old and wanted and name):
            raise fault("not_a_renaming", spec=spec, field="rename")
        old = old.renamed(wanted, name, str(file))
    return old


def _title(press: Press, genre: str, old: ClassSet | None) -> str:
    """A title of the teacher's own lasts. The usual one follows the genre and the language."""
    if old and old.title not in (
        class_title(Wording(language=each), old.sheets[0].puzzles[0].genre) for each in languages()
    ):
        return old.title
    return class_title(press.say, genre)


def _lines(
    press: Press, pupils: int | None, roster: Any, columns: Sequence[str], old: ClassSet | None
) -> list[RosterLine]:
    if old and pupils is None and roster is None:
        return [sheet.pupil.as_line() for sheet in old.sheets]
    if (pupils is None) == (roster is None):
        raise TypeError("pass either pupils, a number, or roster, a file or its bytes")
    if roster is None:
        if not 1 <= (pupils := whole("pupils", pupils)) <= MOST_PUPILS:
            raise fault("pupil_limits", pupils=pupils, most=MOST_PUPILS, field="pupils")
        return [RosterLine("", Location(""))] * pupils
    is_read = isinstance(roster, list) and roster and isinstance(roster[0], RosterLine)
    return roster if is_read else read_roster(a_file("roster", roster), press.reader, columns)


def _shares_of(
    sheets: Sequence[Sheet[Puzzle]], genre: str, design: Design, where: str, grows: bool
) -> dict[str, Share]:
    """What the first sheet of each of a set's groups holds. The next week may be of another genre."""
    shares: dict[str, Share] = {}
    for _, pupil, puzzles in sheets:
        if (chart := puzzles[0].chart).genre != genre and grows:
            raise fault(
                "set_of_other_genre", where, genre=chart.genre, asked=genre, field="genre", fix={"genre": chart.genre}
            )
        kind = Kind(genre, chart.size, puzzles[0].grade or USUAL_GRADE, design if chart.genre == genre else Design())
        shares.setdefault(pupil.group, Share(kind, len(puzzles)))
    return shares


def _shares(
    press: Press, pupils: Sequence[Pupil], kinds: Mapping[str, Kind], earlier: Mapping[str, Share], count: int | None
) -> dict[str, Share]:
    """For each group that has pupils. What cannot be composed, or will not fit, is refused before the work."""
    shares = {}
    press.check_text(((name, Message("at_group", name=name)) for name in kinds), "groups")
    for name, kind in kinds.items():
        if own := [pupil for pupil in pupils if pupil.group == name]:
            usual = earlier[name].each if name in earlier else a_sheets_worth(kind.size, press.options)
            shares[name] = share = Share(kind.checked(), usual if count is None else whole("count", count))
            check_count(share.each * len(own))
            press.plans("", partial(trial_sheets, press.say, Blank.of(*kind.plain), share.each, own))
        elif name and name not in earlier:
            press.reader.note(Message("empty_group", name=name))
    return shares


def _mended(
    sheets: Sequence[Sheet[Puzzle]], lines: Sequence[RosterLine], pupils: Sequence[Pupil], where: str, reader: Reader
) -> tuple[list[Sheet[Puzzle]], list[Pupil]]:
    """The sheets with their pupils' names and needs as they are now listed, and the pupils who have none."""
    have, codes = len(sheets), {sheet.code: at for at, sheet in enumerate(sheets)}
    if not any(pupil.name for pupil in pupils):
        if len(pupils) < have:
            raise fault("sheets_already", where, have=have, more=have + 1, field="pupils", fix={"pupils": have + 1})
        pairs, pupils = {at: at for at in range(have)}, [*(sheet.pupil for sheet in sheets), *pupils[have:]]
    elif CODE in lines[0].details:
        pairs = {at: codes[code] for at, line in enumerate(lines) if (code := line.details[CODE]) in codes}
    else:
        pairs = matched(lines, [sheet.pupil for sheet in sheets])
    now, new = list(sheets), [pupil for at, pupil in enumerate(pupils) if at not in pairs]
    for at, place in pairs.items():
        now[place] = sheets[place]._replace(pupil=replace(pupils[at], group=sheets[place].pupil.group))
        if pupils[at].group != sheets[place].pupil.group:
            reader.note(Message("keeps_group", pupils[at].where, name=pupils[at].name, code=sheets[place].code))
    if not new:
        reader.note(Message("nobody_new", where))
    absent = {plain_name(sheet.pupil.name): sheet for at, sheet in enumerate(sheets) if at not in pairs.values()}
    for pupil in new:
        if pupil.name and (like := absent.get(plain_name(pupil.name))):
            reader.note(Message("spelt_otherwise", where, name=pupil.name, other=like.pupil.name, code=like.code))
    return now, new
