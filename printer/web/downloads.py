"""The ready-made downloads, and the sample pages of the first screen."""

import datetime
import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from printer.core.chart import EXPERT, GRADES
from printer.core.options import Layer
from printer.genres import FIRST_GENRE, GENRES
from printer.operations.daily import daily
from printer.operations.guide import guide
from printer.operations.pack import pack
from printer.operations.starter import starter
from printer.production.output import Output
from printer.supply.catalogue import shelves
from printer.supply.records import Record

EDITIONS: dict[str, Record] = {
    f"{paper}{ending}": {"paper": paper, "large_print": bool(ending)}
    for ending in ("", "-large-print")
    for paper in ("a4", "letter")
}
PACK_GRADES = GRADES[:EXPERT]
_DAILY = re.compile(r"daily-([0-9]{4}-[0-9]{2}-[0-9]{2})")

Maker = Callable[[Layer], Output]


def _starter(genre: str, options: Layer) -> Output:
    return starter(genre, Layer(options, hints=True))


def ready_made() -> dict[str, Maker]:
    """The downloads that are the same every day."""
    makers: dict[str, Maker] = {}
    for genre in GENRES:
        makers |= {f"{genre}-starter": partial(_starter, genre), f"{genre}-guide": partial(guide, genre)}
        for grade in PACK_GRADES:
            stocked = [shelf.kind.size for shelf in shelves(genre, grade=grade)]
            size = GENRES[genre].usual_size if GENRES[genre].usual_size in stocked else stocked[-1]
            makers[f"{genre}-{grade}"] = partial(pack, genre, size=size, grade=grade)
    return makers


def maker_of(name: str) -> Maker | None:
    """For one of `ready_made`, or a day's puzzle named as `daily-2030-01-31`."""
    try:
        dated = _DAILY.fullmatch(name)
        return partial(daily, datetime.date.fromisoformat(dated[1])) if dated else ready_made().get(name)
    except ValueError:
        return None


def _rules_page(options: Layer) -> bytes:
    return pack(FIRST_GENRE.name, options).svg(1)


def _lesson_page(options: Layer) -> bytes:
    made = guide(FIRST_GENRE.name, options)
    ((fullest, _),) = Counter(record["page"] for record in made.records if record["step"]).most_common(1)
    return made.svg(fullest)


def _puzzles_page(options: Layer) -> bytes:
    made = pack([*GENRES][-1], options)
    return made.svg(made.records[0]["page"])


SAMPLES = {"rules": _rules_page, "lesson": _lesson_page, "puzzles": _puzzles_page}


@cache
def sample_page(name: str, lang: str) -> bytes:
    return SAMPLES[name](Layer(lang=lang))
