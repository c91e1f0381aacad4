"""Every file of the page, by its address. `serve` makes each when asked, and the static build writes them all."""

import datetime
import json
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from printer.core.chart import GRADES
from printer.core.options import OPTIONS, Layer, Option
from printer.core.papers import papers
from printer.core.shipped import FONTS
from printer.documents.figures import answer_figure
from printer.documents.puzzles import genre_name
from printer.genres import GENRES
from printer.layout.theme_files import theme_names
from printer.operations.pack import USUAL_COUNT
from printer.solving.composer import SYMMETRIES
from printer.supply.catalogue import shelves
from printer.supply.records import Record
from printer.teaching.lessons import example_of
from printer.web.charts import LARGEST_SKETCH
from printer.web.downloads import EDITIONS, PACK_GRADES, SAMPLES, maker_of, ready_made, sample_page
from printer.web.fields import LARGEST_REQUEST, LARGEST_UPLOAD, is_on_page
from printer.web.screens import Screen
from printer.web.words import page_words
from printer.wording.sentences import FIRST_LANGUAGE, languages

_PAGE = Path(__file__).parent / "page"
_TYPE_TO_WIDTH = 36 / 595
"""The largest type at which lessons fit a page."""
_FONTS_OF = {"ja": "NotoSansJP"}
POLICY = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'"
"""The browser itself then refuses to call another host, or to run anything that a user's text might hold."""


def _plain_files() -> dict[str, Path]:
    own = {file.name: file for file in sorted(_PAGE.iterdir()) if file.suffix in (".js", ".css", ".svg")}
    return own | {f"fonts/{file.name}": file for file in sorted(FONTS.iterdir()) if file.suffix in (".ttf", ".txt")}


def _field(option: Option) -> Record:
    choices = theme_names() if option.shipped else sorted(papers()) if option.name == "paper" else option.choices
    commands = [command for command in ("pack", "guide", "practice", "course", "class-set") if option.is_for(command)]
    facts = {"name": option.name, "usual": option.default, "choices": [*map(str, choices)], "commands": commands}
    return facts | {"isSwitch": option.kind is bool}


def _language(lang: str) -> Record:
    """The page's words, and all that its forms offer."""
    screen = Screen(lang)
    genres = [
        {
            "id": name,
            "name": genre_name(screen.say, name),
            "choices": genre.scope.choices,
            "givens": genre.notation.givens,
            "example": screen.picture(answer_figure(screen.say, example_of(name)))["svg"],
            "first": shelves(name)[0].id(1),
            "techniques": [[each, screen.say.about(name)(f"{each}_name")] for each in genre.techniques],
        }
        for name, genre in GENRES.items()
    ]
    return {
        "words": page_words(lang),
        "genres": genres,
        "grades": [{"id": grade, "name": screen.say(grade), "isReady": grade in PACK_GRADES} for grade in GRADES],
        "options": [_field(option) for option in OPTIONS.values() if is_on_page(option)],
        "largestType": {name: _TYPE_TO_WIDTH * min(size) for name, size in papers().items()},
        "fonts": [font.name for font in FONTS.glob(f"{_FONTS_OF[lang]}-*.ttf")] if lang in _FONTS_OF else [],
        "symmetries": SYMMETRIES,
        "count": USUAL_COUNT,
    }


def index(hosting: Record, only: Sequence[str] = (), head: str = "") -> bytes:
    """`hosting` tells the page where its engine is, and what else this copy has. `only` limits its languages."""
    first = only[0] if only else FIRST_LANGUAGE
    names = {lang: page_words(lang)["language_name"] for lang in only or languages()}
    words, modules = page_words(first), sorted(_PAGE.glob("*.js"))
    limits = {"request": LARGEST_REQUEST, "upload": LARGEST_UPLOAD, "sketch": LARGEST_SKETCH}
    setup = hosting | {"languages": names, "fallback": first, "limits": limits}
    setup["unloaded"] = {lang: page_words(lang)["unloaded"] for lang in names}
    page = Template((_PAGE / "index.html").read_text(encoding="utf-8")).substitute(
        lang=first,
        policy=POLICY,
        title=escape(words["site_name"]),
        needs_script=escape(words["needs_script"]),
        setup=escape(json.dumps(setup)),
        unloaded=escape(words["unloaded"]),
        preloads=head + "".join(f'<link rel="modulepreload" href="{file.name}">' for file in modules),
    )
    return page.encode()


def addresses(days: Iterable[datetime.date], only: Sequence[str] = ()) -> Iterator[str]:
    names = [*ready_made(), *(f"daily-{day}" for day in days)]
    yield from _plain_files()
    for lang in only or languages():
        yield f"words/{lang}.json"
        yield from (f"samples/{lang}/{name}.svg" for name in SAMPLES)
        yield from (f"ready/{lang}/{edition}/{name}.pdf" for edition in EDITIONS for name in names)


def content(address: str) -> bytes | None:
    """An address is only ever looked up, never joined to a folder."""
    if file := _plain_files().get(address):
        return file.read_bytes()
    stem, _, ending = address.rpartition(".")
    match [*stem.split("/"), ending]:
        case [_, lang, *_] if lang not in languages():
            return None
        case ["words", lang, "json"]:
            return json.dumps(_language(lang)).encode()
        case ["samples", lang, name, "svg"] if name in SAMPLES:
            return sample_page(name, lang)
        case ["ready", lang, edition, name, "pdf"] if edition in EDITIONS:
            make = maker_of(name)
            return next(iter(make(Layer(EDITIONS[edition], lang=lang)).files.values())) if make else None
    return None
