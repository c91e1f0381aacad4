"""Requests that make packs."""

import base64
from collections.abc import Sequence
from io import BytesIO
from zipfile import ZipFile

from printer.core.arguments import some_sizes
from printer.core.chart import GRADES
from printer.core.errors import fault
from printer.core.grid import Size
from printer.core.options import Layer
from printer.files.reader import Reader
from printer.genres import GENRES
from printer.operations.course import course
from printer.operations.daily import daily
from printer.operations.guide import guide
from printer.operations.pack import USUAL_COUNT
from printer.operations.pack import pack as genre_pack
from printer.operations.practice import USUAL_POSITIONS, practice
from printer.operations.print import pack_of
from printer.operations.starter import starter
from printer.production.output import Output
from printer.solving.composer import SYMMETRIES
from printer.supply.kinds import a_kind, usual_kind
from printer.supply.patterns import named_pattern
from printer.supply.records import Record
from printer.web.charts import judged
from printer.web.downloads import EDITIONS, maker_of
from printer.web.fields import Fields

MOST_PUZZLES = 100
_MOST_DAYS = 62
_PAGES_SHOWN, _MOST_POSITIONS = 6, 30
_KINDS = ("pack", "starter", "guide", "daily", "practice", "course")


def printed(fields: Fields, made: Output, notes: Sequence[str] = ()) -> Record:
    files = [
        {"name": name, "data": base64.b64encode(data).decode(), "pages": made.pages.get(name, 0)}
        for name, data in made.files.items()
    ]
    shown = min(_PAGES_SHOWN, next(iter(made.pages.values())))
    pages = [made.svg(page).decode() for page in range(1, shown + 1)]
    return {"files": files, "pages": pages, "notes": fields.notes([*notes, *made.notes])}


def _zipped(made: Output, folder: str) -> Record:
    with ZipFile(archive := BytesIO(), "w") as zipped:
        for name, data in made.files.items():
            zipped.writestr(f"{folder}/{name}", data)
    pages = next(iter(made.pages.values()))
    return {"name": f"{folder}.zip", "data": base64.b64encode(archive.getvalue()).decode(), "pages": pages}


def puzzle_choices(fields: Fields) -> Record:
    """The arguments that a pack and a class set share."""
    word, symmetry = fields.text("pattern").strip(), fields.choice("symmetry", SYMMETRIES, "none")
    return {
        "size": fields.text("size").strip() or None,
        "grade": fields.choice("grade", GRADES, "") or None,
        "symmetry": None if symmetry == "none" else symmetry,
        "pattern": named_pattern(word) if word else None,
        "stars": fields.flag("stars", True),
        "seed": fields.text("seed").strip() or None,
        "avoid": fields.uploads("avoid"),
    }


def pack(fields: Fields) -> Record:
    options = fields.page_options(kind := fields.choice("kind", _KINDS, "pack"))
    if kind == "daily":
        return printed(fields, daily(fields.date("date"), options, days=fields.whole("days", 1, _MOST_DAYS) or 1))
    genre = fields.choice("genre", GENRES)
    if kind == "pack":
        count = fields.whole("count", 1, MOST_PUZZLES) or USUAL_COUNT
        return printed(fields, genre_pack(genre, options, count=count, **puzzle_choices(fields)))
    if kind == "course":
        made = course(genre, options)
        return printed(fields, made) | {"files": [_zipped(made, f"{genre}-course")]}
    if kind == "practice":
        technique = fields.choice("technique", GENRES[genre].techniques, "")
        made = practice(
            genre,
            options,
            techniques=[technique] if technique else [],
            grade=None if technique else fields.choice("level", GRADES, "") or None,
            count=fields.whole("positions", 1, _MOST_POSITIONS) or USUAL_POSITIONS,
            seed=fields.text("seed").strip() or None,
        )
        return printed(fields, made)
    return printed(fields, (guide if kind == "guide" else starter)(genre, options))


def ready(fields: Fields) -> Record:
    """A download that a static copy was built too long ago to have."""
    if not (make := maker_of(fields.text("ready"))):
        raise fault("choose_from_list", field="ready")
    return printed(fields, make(Layer(EDITIONS[fields.choice("edition", EDITIONS)], lang=fields.lang)))


def own(fields: Fields) -> Record:
    options, (verdicts, notes) = fields.page_options("print"), judged(fields)
    puzzles = [verdict.puzzle for verdict in verdicts if verdict.puzzle]
    if not puzzles:
        raise fault("not_all_ready", field="charts")
    if len(puzzles) < len(verdicts) and not fields.flag("skip_faulty"):
        raise fault("not_all_ready", field="skip_faulty", fix={"skip_faulty": True})
    return printed(fields, pack_of(puzzles, options), notes)


def grades(fields: Fields) -> Record:
    """Those that can be made with the form's other choices. If none can, making it will say why."""
    genre, choices, possible = fields.choice("genre", GENRES), puzzle_choices(fields), []
    sizes: Sequence[Size | None] = some_sizes(choices["size"])
    design = choices["symmetry"], choices["pattern"], choices["stars"]
    for grade in GRADES:
        if all(a_kind(usual_kind(genre), size, grade, *design, Reader()).can_be_made for size in sizes or [None]):
            possible.append(grade)
    return {"grades": possible or [*GRADES]}
