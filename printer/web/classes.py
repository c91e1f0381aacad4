"""Requests about a class. The page keeps the table of pupils, and asks here who is who."""

import re
from collections.abc import Mapping, Sequence

from printer.core.arguments import Upload
from printer.core.errors import InputError, as_note, fault, raise_all
from printer.core.messages import Location, Message
from printer.core.options import OPTIONS, Layer, layered, options_for
from printer.core.text import encoding_name
from printer.core.workers import Workers
from printer.files.reader import Reader
from printer.formats.rosters import RosterLine, read_roster
from printer.genres import GENRES
from printer.operations.class_set import USUAL_GRADE
from printer.operations.class_set import class_set as make_set
from printer.operations.reprint import reprint as print_again
from printer.production.class_sets import portable
from printer.supply import dealer
from printer.supply.class_sets import read_set
from printer.supply.names import exact_name
from printer.supply.pupils import CODE, LISTED_AS, Pupil, PupilGroup, group_columns, group_key, matched, pupil_of
from printer.supply.records import Record
from printer.web.fields import Fields, is_on_page
from printer.web.packs import printed, puzzle_choices

MOST_PUPILS, MOST_IN_A_SET = 200, 1200
_MOST_EACH, _MOST_GROUPS, _MOST_LEVELS = 24, 20, 8
_LONGEST_LIST = 100_000
_COLUMNS = {"group": "group", "type_size": "large print", "lang": "language", "head_start": "head start"}
"""The table's columns, each with the kind of heading that it has in a class list."""
_DETAILS = _COLUMNS | {"listed_as": LISTED_AS, "code": CODE}


def set_file(fields: Fields, name: str = "set") -> Upload:
    if not (file := fields.upload(name)):
        raise fault("choose_set_file", field=name)
    return file


def _row(pupil: Pupil) -> Record:
    points, begun = f"{pupil.type_size:g}" if pupil.type_size else "", "yes" if pupil.head_start else ""
    row = {"name": pupil.name, "group": pupil.group, "type_size": points, "lang": pupil.lang, "head_start": begun}
    return row | {"listed_as": pupil.listed_as or pupil.name}


def roster(fields: Fields) -> Record:
    """A class list as rows, each with its place among the `rows` that the table has already, and notes."""
    file, typed = fields.upload("roster"), fields.text("names", _LONGEST_LIST)
    if not (file or typed.strip()):
        raise fault("give_names", field="names")
    reader = Reader(encoding_name(named) if file and (named := fields.text("encoding").strip()) else None)
    columns = [*filter(None, map(str.strip, re.split("[,、]", fields.text("name_column"))))]
    lines = read_roster(file or Upload(fields.place("names"), typed.encode()), reader, columns)
    if len(lines) > MOST_PUPILS:
        raise fault("too_many", field="roster" if file else "names", most=MOST_PUPILS)
    table = fields.rows("rows", 5 * MOST_PUPILS, "name", "listed_as", "group", "origin")
    column = "" if fields.flag("skip_groups") else _group_column(lines, table, reader)
    places = _places(lines, table, fields.text("mode") == "extend", reader)
    rows = [_row(_pupil(line, column, reader)) | {"was": places.get(at)} for at, line in enumerate(lines)]
    has_groups = bool({"group", "level"} & {*lines[0].details})
    return {"rows": rows, "hasGroups": has_groups, "notes": fields.notes(reader.notes)}


def _pupil(line: RosterLine, column: str, reader: Reader) -> Pupil:
    try:
        return pupil_of(line, line.details.get(column, ""))
    except InputError as error:
        reader.note(as_note(error))
        return Pupil(line.name, line.details.get(column, ""))


def _group_column(lines: Sequence[RosterLine], table: Sequence[Mapping[str, str]], reader: Reader) -> str:
    """A gradebook's own Group or Level column may hold forms or reading ages."""
    if known := {row["group"] for row in table if row["origin"] == "set"} - {""}:
        return next(iter(group_columns(lines, known)), "")
    for kind, most in (("group", _MOST_GROUPS), ("level", _MOST_LEVELS)):
        if (count := len({group_key(line.details.get(kind, "")) for line in lines} - {""})) > most:
            reader.note(Message("not_groups", count=count))
        elif count:
            return kind
    return ""


def _places(
    lines: Sequence[RosterLine], table: Sequence[Mapping[str, str]], grows: bool, reader: Reader
) -> dict[int, int]:
    known = [Pupil(row["listed_as"] or row["name"], listed_as=row["name"]) for row in table]
    sure, places = matched(lines, known), matched(lines, known, loosely=True)
    for at in sorted(places.keys() - sure.keys()):
        row = table[places[at]]
        # A sheet that is handed out already must not pass to a child with a like name.
        if row["origin"] == "set" and grows:
            del places[at]
        elif row["origin"] == "set" and exact_name(row["name"]) != exact_name(lines[at].name):
            reader.note(Message("taken_as_respelt", lines[at].where, name=lines[at].name, other=row["name"]))
    return places


def earlier(fields: Fields) -> Record:
    """All that a set file remembers, as the form's rows and values."""
    saved, firsts = read_set(set_file(fields, "earlier"), Reader()), {}
    for sheet in reversed(saved.sheets):
        firsts[sheet.pupil.group] = sheet
    kinds = {
        pupil.group: {"size": str(puzzles[0].chart.size), "grade": puzzles[0].grade or USUAL_GRADE}
        for _, pupil, puzzles in dealer.proved([*firsts.values()], Workers())
    }
    named = [_row(sheet.pupil) | {"code": sheet.code} for sheet in saved.sheets if sheet.pupil.name]
    look = layered(portable(saved.look))
    shown = {option.name: getattr(look, option.name) for option in options_for("class-set") if is_on_page(option)}
    shown |= {"type_size": f"{look.large_type:g}" if look.large_type else "", "per_page": str(look.per_page or "")}
    values = {name: value for name, value in shown.items() if OPTIONS[name].stored and value not in (None, "")}
    values |= {name: shown[name] for name in ("type_size", "per_page")}
    values |= kinds.get("") or kinds[saved.sheets[0].pupil.group]
    values |= {"genre": saved.sheets[0].puzzles[0].genre, "each": "", "seed": "", "shared": saved.shared}
    values |= {"symmetry": saved.design.symmetry, "stars": saved.design.stars}
    groups = [{"key": group_key(name), "name": name, **kind} for name, kind in kinds.items() if name]
    return {"rows": named, "groups": groups, "values": values | {"pupils": "" if named else str(len(saved.sheets))}}


def groups(fields: Fields) -> Record:
    """The groups that the table's rows name, each by the key that all its spellings share."""
    names = [row["group"] for row in fields.rows("rows", MOST_PUPILS, "group") if row["group"]]
    first = {group_key(name): name for name in reversed(names)}
    return {"groups": [{"key": key, "name": first[key]} for key in dict.fromkeys(map(group_key, names))]}


def class_set(fields: Fields) -> Record:
    """A new set; the one `after` a set; a set to `extend`; or the one just `made`, mended."""
    fields.standing_for |= {"count": "each", "roster": "rows", "extend": "earlier", "after": "earlier"}
    made, extend, after = (fields.upload(name) for name in ("made", "extend", "after"))
    grown, source = made or extend, fields.place("rows", "at_pupil")
    rows = fields.rows("rows", MOST_PUPILS, "name", *_DETAILS)
    fields.teller.pupils = [row["name"] for row in rows]
    lines = [
        RosterLine(row["name"], Location(source, number), {kind: row[key] for key, kind in _DETAILS.items()})
        for number, row in enumerate(rows, 1)
    ]
    if not (pupils := len(lines) or fields.whole("pupils", 1, MOST_PUPILS)):
        raise fault("give_names", field="names")
    raise_all([fault("blank_name", field="rows", number=each.where.line) for each in lines if not each.name][:1])
    each, choices = fields.whole("each", 1, _MOST_EACH), puzzle_choices(fields)
    if (each or 1) * pupils > MOST_IN_A_SET:
        raise fault("class_too_much_work", field="each", most=MOST_IN_A_SET)
    # A pupil with no group takes the class's own size and grade, which must then be named.
    choices["grade"] = choices["grade"] or (None if grown else USUAL_GRADE)
    kinds = [PupilGroup(**row) for row in fields.rows("group", _MOST_GROUPS, *PupilGroup._fields) if lines]
    options = fields.page_options("class-set")
    options.pop("answers", None)  # The page always gives a key.
    if extend or after:
        del options["lang"]
    # The form says large print by its size alone.
    options = Layer(large_print=False, **options) if "type_size" in options else options
    output = make_set(
        None if grown else fields.choice("genre", GENRES),
        options,
        pupils=None if lines else pupils,
        roster=lines or None,
        groups=kinds,
        shared=fields.flag("shared"),
        count=each,
        extend=grown,
        after=None if grown else after,
        **choices,
    )
    had = {sheet.code for sheet in read_set(grown, Reader()).sheets} if grown else set()
    fresh = (code for code in dict.fromkeys(record["sheet"] for record in output.records) if code not in had)
    codes = [row["code"] if row["code"] in had else next(fresh) for row in rows]
    return printed(fields, output) | {"codes": codes}


def reprint(fields: Fields) -> Record:
    file, sheet, options = set_file(fields), fields.text("sheet").strip(), fields.page_options("reprint")
    del options["lang"]  # The sheets keep their own language, whatever the page's.
    options = Layer({name: value for name, value in options.items() if value is not None})
    return printed(fields, print_again(file, [sheet] if sheet else [], options, key=fields.flag("key")))
