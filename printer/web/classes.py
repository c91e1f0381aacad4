"""Requests about a class."""

import re

from printer.core.arguments import Upload
from printer.core.errors import InputError, as_note, fault, raise_all
from printer.core.messages import Location
from printer.core.text import encoding_name
from printer.files.reader import Reader
from printer.formats.records import Record
from printer.formats.rosters import RosterLine, read_roster
from printer.genres import GENRES
from printer.operations.class_set import USUAL_GRADE
from printer.operations.class_set import class_set as make_set
from printer.operations.reprint import reprint as print_again
from printer.supply.class_sets import read_set
from printer.supply.pupils import Pupil, PupilGroup, group_key, pupil_of
from printer.web.fields import Fields
from printer.web.packs import printed, puzzle_choices

MOST_PUPILS, MOST_IN_A_SET = 200, 1200
_MOST_EACH, _MOST_GROUPS = 24, 20
_LONGEST_LIST = 100_000
_COLUMNS = {"group": "group", "type_size": "large print", "lang": "language"}
"""The table's columns, each with the kind of heading that it has in a class list."""


def set_file(fields: Fields) -> Upload:
    if not (file := fields.upload("set")):
        raise fault("choose_set_file", field="set")
    return file


def roster(fields: Fields) -> Record:
    """A class list as rows to correct, and notes on the lines that were passed over."""
    file, typed = fields.upload("roster"), fields.text("names", _LONGEST_LIST)
    if not (file or typed.strip()):
        raise fault("give_names", field="names")
    reader = Reader(encoding_name(named) if file and (named := fields.text("encoding").strip()) else None)
    columns = [*filter(None, map(str.strip, re.split("[,、]", fields.text("name_column"))))]
    lines = read_roster(file or Upload(fields.place("names"), typed.encode()), reader, columns)
    if len(lines) > MOST_PUPILS:
        raise fault("too_many", field="roster" if file else "names", most=MOST_PUPILS)
    return {"rows": [_row(line, reader) for line in lines], "notes": fields.notes(reader.notes)}


def _row(line: RosterLine, reader: Reader) -> Record:
    try:
        pupil = pupil_of(line)
    except InputError as error:
        pupil = Pupil(line.name)
        reader.note(as_note(error))
    group, points = line.details.get("group") or line.details.get("level", ""), pupil.type_size
    return {"name": pupil.name, "group": group, "type_size": f"{points:g}" if points else "", "lang": pupil.lang}


def groups(fields: Fields) -> Record:
    """The groups that the table's rows name, each by the key that all its spellings share."""
    names = [row["group"] for row in fields.rows("rows", MOST_PUPILS, "group") if row["group"]]
    first = {group_key(name): name for name in reversed(names)}
    return {"groups": [{"key": key, "name": first[key]} for key in dict.fromkeys(map(group_key, names))]}


def class_set(fields: Fields) -> Record:
    fields.standing_for |= {"count": "each", "roster": "rows"}
    extend, source = fields.upload("extend"), fields.place("rows", "at_pupil")
    genre = read_set(extend, Reader()).sheets[0].puzzles[0].genre if extend else fields.choice("genre", GENRES)
    lines = [
        RosterLine(row["name"], Location(source, number), {kind: row[key] for key, kind in _COLUMNS.items()})
        for number, row in enumerate(fields.rows("rows", MOST_PUPILS, "name", *_COLUMNS), 1)
    ]
    if not (pupils := len(lines) or fields.whole("pupils", 1, MOST_PUPILS)):
        raise fault("give_names", field="names")
    raise_all([fault("blank_name", field="rows", number=each.where.line) for each in lines if not each.name][:1])
    each, choices = fields.whole("each", 1, _MOST_EACH), puzzle_choices(fields)
    if (each or 1) * pupils > MOST_IN_A_SET:
        raise fault("class_too_much_work", field="each", most=MOST_IN_A_SET)
    # A pupil with no group takes the class's own size and grade, which must then be named.
    choices["grade"] = choices["grade"] or (None if extend else USUAL_GRADE)
    kinds = [PupilGroup(**row) for row in fields.rows("group", _MOST_GROUPS, *PupilGroup._fields) if lines]
    made = make_set(
        genre,
        None if extend else fields.page_options("class-set"),
        pupils=None if lines else pupils,
        roster=lines or None,
        # A set that grows knows its own groups.
        groups=[group for group in kinds if group.size or group.grade or not extend],
        shared=fields.flag("shared"),
        count=each,
        extend=extend,
        **choices,
    )
    return printed(fields, made)


def reprint(fields: Fields) -> Record:
    file, sheet, options = set_file(fields), fields.text("sheet").strip(), fields.page_options("reprint")
    del options["lang"]  # The sheets keep their own language, whatever the page's.
    return printed(fields, print_again(file, [sheet] if sheet else [], options, key=fields.flag("key")))
