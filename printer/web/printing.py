"""Requests that make PDFs."""

import base64
import re
from collections.abc import Sequence

from printer.core.chart import GRADES
from printer.core.options import LARGE_TYPE, LARGEST_TYPE, PrintOptions, Record
from printer.operations import classroom, packs, showcase, teaching, untrusted
from printer.operations.arguments import a_paper, a_size, an_encoding
from printer.operations.charts import genre_names
from printer.operations.output import Output
from printer.web.fields import Fields
from printer.web.solving import judged

MOST_PUZZLES, MOST_PUPILS, MOST_IN_A_SET = 100, 200, 1200
_MOST_EACH, _MOST_GROUPS, _MOST_DAYS = 24, 20, 62
_LONGEST_LIST = 100_000
_PAGES_SHOWN = 6
_SWITCHES = ("rules", "hints", "booklet", "ink_saver", "qr", "grades", "duplex")


def _type_size(fields: Fields) -> float | None:
    points = fields.whole("type_size", LARGE_TYPE, LARGEST_TYPE)
    return points and float(points)


def _options(fields: Fields, answers: str = "") -> PrintOptions:
    """Only the choices that name no file."""
    with fields.blaming("paper"):
        paper = a_paper(fields.text("paper") or "a4")
    switches: Record = {name: fields.flag(name, getattr(PrintOptions, name)) for name in _SWITCHES}
    site = fields.text("qr_site") if switches["qr"] else ""
    with fields.blaming("qr_site"):
        untrusted.check_qr_site(site)
    return PrintOptions(
        paper=paper,
        type_size=_type_size(fields),
        per_page=int(fields.choice("per_page", ("1", "2", "4"), "0")) or None,
        answers=answers or fields.choice("answers", ("back", "separate", "none"), "back"),
        title=fields.text("title"),
        theme=fields.choice("theme", showcase.theme_names(), "default"),
        lang=fields.lang,
        coordinates=fields.flag("coordinates") or None,
        qr_site=site,
        **switches,
    )


def _reply(fields: Fields, made: Output, notes: Sequence[str] = ()) -> Record:
    files = [
        {"name": name, "data": base64.b64encode(data).decode(), "pages": made.pages.get(name, 0)}
        for name, data in made.files.items()
    ]
    shown = min(_PAGES_SHOWN, next(iter(made.pages.values())))
    return {
        "files": files,
        "pages": [made.svg(page).decode() for page in range(1, shown + 1)],
        "notes": [*map(fields.in_page_terms, notes)],
    }


def _kind(fields: Fields, genre: str) -> Record:
    """Which puzzles, as the arguments that a pack and a class set share."""
    size, grade = fields.text("size").strip(), fields.choice("grade", GRADES, "")
    word, symmetry = fields.text("pattern").strip(), fields.choice("symmetry", showcase.SYMMETRIES, "none")
    design: Record = {"symmetry": None if symmetry == "none" else symmetry, "stars": fields.flag("stars", True)}
    # A pattern brings a size of its own.
    if size or not word:
        with fields.blaming("size" if size else "grade"):
            untrusted.check_kinds(genre, size, grade)
    with fields.blaming("pattern" if word else "symmetry" if design["symmetry"] else "stars"):
        design["pattern"] = untrusted.named_pattern(word) if word else None
        untrusted.check_kinds(genre, size, grade, **design)
    seed, avoid = fields.text("seed").strip(), fields.uploads("avoid")
    return design | {"size": size or None, "grade": grade or None, "seed": seed or None, "avoid": avoid}


def pack(fields: Fields) -> Record:
    kind, options = fields.choice("kind", ("pack", "starter", "guide", "daily"), "pack"), _options(fields)
    if kind == "daily":
        made = packs.daily(fields.date("date"), options, days=fields.whole("days", 1, _MOST_DAYS) or 1)
    elif kind == "pack":
        genre, count = fields.choice("genre", genre_names()), fields.whole("count", 1, MOST_PUZZLES) or 8
        made = packs.pack(genre, options, count=count, **_kind(fields, genre))
    else:
        made = (teaching.guide if kind == "guide" else packs.starter)(fields.choice("genre", genre_names()), options)
    # The form says itself how to get different puzzles.
    return _reply(fields, made, [note for note in made.notes if "--seed" not in note])


def ready(fields: Fields) -> Record:
    """A download that a static copy was built too long ago to have."""
    if not (make := showcase.maker_of(fields.text("ready"))):
        raise fields.refusal("ready", "error_choice")
    return _reply(fields, make(showcase.edition(fields.choice("edition", showcase.EDITIONS), fields.lang)))


def own(fields: Fields) -> Record:
    options, (verdicts, notes) = _options(fields), judged(fields)
    puzzles = [verdict.puzzle for verdict in verdicts if verdict.puzzle]
    if len(puzzles) < len(verdicts) and not (puzzles and fields.flag("skip_faulty")):
        raise fields.refusal("skip_faulty" if puzzles else "charts", "error_not_ready")
    made = packs.print_puzzles(puzzles, options)
    return _reply(fields, made, notes + made.notes)


def roster(fields: Fields) -> Record:
    file, text = fields.upload("roster"), fields.text("names", _LONGEST_LIST)
    if not (file or text.strip()):
        raise fields.refusal("names", "error_no_names")
    with fields.blaming("encoding"):
        encoding = an_encoding(named) if (named := fields.text("encoding").strip()) else None
    columns = [*filter(None, map(str.strip, re.split("[,、]", fields.text("name_column"))))]
    listed = file or untrusted.Upload(fields.place("names"), text.encode())
    rows, notes = untrusted.listed_pupils(listed, columns, encoding if file else None)
    if len(rows) > MOST_PUPILS:
        raise fields.refusal("roster" if file else "names", "error_many", most=MOST_PUPILS)
    return {"rows": rows, "notes": [*map(fields.in_page_terms, notes)]}


def class_set(fields: Fields) -> Record:
    extend = fields.upload("extend")
    genre = untrusted.genre_of_set(extend) if extend else fields.choice("genre", genre_names())
    rows = fields.rows("rows", MOST_PUPILS, "name", "group", "type_size", "lang")
    pupils = None if rows else fields.whole("pupils", 1, MOST_PUPILS)
    if not (rows or pupils):
        raise fields.refusal("names", "error_no_names")
    if nameless := next((number for number, row in enumerate(rows, 1) if not any(map(str.isalpha, row["name"]))), 0):
        raise fields.refusal("rows", "error_blank_name", number=nameless)
    each, kind = fields.whole("each", 1, _MOST_EACH), _kind(fields, genre)
    with fields.blaming("size"):
        kind["size"] = kind["size"] and a_size(kind["size"])
    if (each or 1) * (pupils or len(rows)) > MOST_IN_A_SET:
        raise fields.refusal("each", "error_class_work", most=MOST_IN_A_SET)
    # A pupil with no group takes the class's own size and grade, which must then be named.
    kind["grade"] = kind["grade"] or (None if extend else classroom.USUAL_GRADE)
    groups = [
        f"{group['name']}={group['size']} {group['grade'] or kind['grade'] or classroom.USUAL_GRADE}"
        for group in fields.rows("group", _MOST_GROUPS, "name", "size", "grade")
        # A set that grows knows its own groups.
        if group["size"] or group["grade"] or not extend
    ]
    made = classroom.class_set(
        genre,
        None if extend else _options(fields, "separate"),
        pupils=pupils,
        roster=untrusted.roster_of(rows, fields.place("rows")) if rows else None,
        name_columns=["Name"] * bool(rows),
        groups=groups if rows else (),
        shared=fields.flag("shared"),
        count=each,
        extend=extend,
        **kind,
    )
    # The table on the page already shows which names were taken.
    return _reply(fields, made, [note for note in made.notes if not re.search(r":1: took \d+ name", note)])


def reprint(fields: Fields) -> Record:
    if not (file := fields.upload("set")):
        raise fields.refusal("set", "error_no_set")
    sheet, points = fields.text("sheet").strip(), _type_size(fields)
    options = classroom.saved_options(file, {"type_size": points} if points else {}, reprinting=True)
    fields.blame_only("sheet" if sheet else "set")
    made = classroom.reprint(file, [sheet] * bool(sheet), options, key=fields.flag("key"))
    return _reply(fields, made, made.notes)
