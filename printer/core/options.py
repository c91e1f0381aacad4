"""The page options. Each is declared here once, and flags, manifest keys, web fields and a set's look follow."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import Field, InitVar, dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self, get_args, get_origin

from printer.core.arguments import Upload, misuse
from printer.core.errors import fault, placed_at, suggest
from printer.core.papers import paper_name
from printer.core.text import encoding_name

LARGE_TYPE = 18
LARGEST_TYPE = 48

_SHEETS = frozenset({"starter", "pack", "daily", "print", "class-set", "reprint"})
"""The commands that set puzzles to be solved, and so take every option."""
_ANY_PAGES = "guide explain blank verify practice course"
_WANTED = {bool: "True or False", int: "a number", float: "a number", str: "text", Path: "a path"}


class Option(NamedTuple):
    help: str
    also: str = "book"
    """The commands that take it, beside those that print sheets. For `book`, it is a key of the manifest."""
    metavar: str = ""
    heading: str = "The pages"
    choices: Sequence[Any] = ()
    """All that it takes; or with `limits`, those that the web page offers."""
    limits: tuple[int, int] | None = None
    parse: Callable[[str], str] | None = None
    shipped: bool = False
    """Whether a bare word names one of our own files."""
    stored: bool = True
    """Whether a set file remembers it. It never remembers a path, so it cannot make us read one."""
    on_page: bool = True
    only: bool = False
    """Whether only the commands of `also` take it."""
    # The rest come from its field.
    name: str = ""
    default: Any = None
    kind: type = str
    many: bool = False

    def is_for(self, command: str) -> bool:
        return (command in _SHEETS and not self.only) or command in self.also.split()

    def read(self, text: str) -> Any:
        """Its value, from what was typed on a command line or in a form."""
        plain = unicodedata.normalize("NFKC", text).strip().lower()
        if self.kind in (int, float) and re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", plain):
            return self.checked(float(plain))
        return self.checked(plain if self.choices else text)

    def checked(self, value: Any) -> Any:
        """In its usual form. Its type is known to be right, unless it was typed."""
        with placed_at(field=self.name):
            if value is None or value == self.default:
                return value
            word = f"{value:g}" if isinstance(value, float) else str(value)
            if self.limits:
                if isinstance(value, str) or not self.limits[0] <= value <= self.limits[1]:
                    raise fault("out_of_range", value=word, least=self.limits[0], most=self.limits[1])
            elif self.choices and value not in self.choices:
                raise fault("unknown_choice", word=word, remedy=suggest(word, map(str, self.choices), self.name))
            return self.parse(value) if self.parse else int(value) if self.kind is int else value

    def check_type(self, value: Any) -> None:
        kinds: Any = {Path: (str, PathLike, Upload, type(None)), int: (int, float), float: (int, float)}
        if self.kind is bool and self.default is not None:
            is_right = not (isinstance(value, str) and value.lower() in ("no", "false", "off"))
        else:
            is_right = self.default is None if value is None else isinstance(value, kinds.get(self.kind, self.kind))
        if not is_right:
            raise misuse(
                self.name, value, f"pass {_WANTED[self.kind]}{' or a list' if self.many else ''}, or leave it out"
            )


def _page(default: Any, *details: Any, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(*details, **more)})


def _look(default: Any, help: str, metavar: str = "", also: str = "slides", **more: Any) -> Any:
    return _page(default, help, f"{_ANY_PAGES} book {also}", metavar, "The look", **more)


def _title(text: str, longest: int = 300) -> str:
    if len(text) > longest:
        raise fault("title_too_long", most=longest)
    return text


def _site(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s#]{1,200}", address):
        raise fault("not_a_site", address=address)
    return address


class _Given:
    """Remembers which keywords were given, since a default must not hide what a set has stored."""

    def __new__(cls, *_: Any, **given: Any) -> Self:
        # `dataclasses.replace` passes every field, but carries the earlier record along.
        if (before := given.pop("_given", None)) is not None:
            given = {name: value for name, value in given.items() if name in before or value != getattr(cls, name, 0)}
        vars(options := super().__new__(cls))["_given"] = frozenset(given)
        return options


@dataclass(frozen=True, kw_only=True)
class PrintOptions(_Given):
    """Each field does what the command's option of the same name does."""

    title: str = _page("", "The title, printed as typed.", f"{_ANY_PAGES} slides", parse=_title, stored=False)
    paper: str = _page(
        "a4", "a4, letter, a5, legal, a3, tabloid, or a size such as 157x210mm.", _ANY_PAGES, "NAME", parse=paper_name
    )
    per_page: int | None = _page(None, "Puzzles on a page.  [default: by size]", "blank book", choices=(1, 2, 4, 6))
    answers: str = _page("back", "Where the answers go.", "guide practice book", choices=("back", "separate", "none"))
    rules: bool = _page(True, "Leave out the rules.", "explain blank practice book")
    hints: bool = _page(False, "Add two stages of hints, and the lessons that they name.")
    head_start: bool = _page(False, "Draw the opening moves, up to about half of the marks.")
    coordinates: bool | None = _page(None, "Number rows and columns.  [default: with hints]")
    codes: bool | None = _page(
        None, "A code under each puzzle, to open it.  [default: not in class sets, books or large print]"
    )
    grades: bool = _page(True, "No grade or rating beside a puzzle.", "explain book")
    duplex: bool = _page(
        False, "Start each handout, and the answers, on a fresh leaf.", "guide explain verify practice"
    )
    half_sheets: bool = _page(False, "Two pupils to a sheet, with a line to cut along.", "class-set reprint", only=True)
    booklet: bool = _page(False, "Sheets to print on both sides, fold and staple.", "guide explain")
    qr: bool = _page(False, "A QR code by each puzzle that opens it on puzz.link.")
    qr_site: str = _page("", "The same, opening it on your copy of the web page.", metavar="URL", parse=_site)
    theme: str | Path = _look(
        "default", "default, classic, friendly, or your own file.", "NAME|FILE", "slides export", shipped=True
    )
    lang: str = _look("en", "The language of the pages: en, es, de or ja.", "CODE", "slides check", on_page=False)
    large_print: bool = _look(False, "Every word at 18 pt or more, and one puzzle to a page.", also="", on_page=False)
    type_size: float | None = _look(
        None,
        "Large print, from 18 to 48.",
        "PT",
        limits=(LARGE_TYPE, LARGEST_TYPE),
        choices=(18, 20, 24, 28, 32, 36, 48),
    )
    ink_saver: bool = _look(False, "Ruled shading in place of solid black.", also="slides export")
    layout: str | Path | None = _look(None, "Values to lay over the theme's.", "FILE")
    wording: str | Path | None = _look(None, "Replace any printed sentences.", "FOLDER", "slides check")
    font: str | Path | Sequence[str | Path] | None = _look(None, "A font to try first. May be given again.", "FILE")
    encoding: str | None = _page(
        None,
        "For text that is neither Unicode nor Windows-1252.",
        f"{_ANY_PAGES} slides check export",
        "NAME",
        "The run",
        parse=encoding_name,
        stored=False,
        on_page=False,
    )
    _given: InitVar[Collection[str] | None] = None

    def __post_init__(self, _given: object) -> None:
        for name, value in vars(self).items():
            if isinstance(value, list):
                vars(self)[name] = tuple(value)  # Options are keys of caches.

    @property
    def large_type(self) -> float | None:
        """The size of large print, however it was asked for."""
        return self.type_size or (LARGE_TYPE if self.large_print else None)


def _declared(own: Field[Any]) -> Option:
    kinds = get_args(own.type) or [own.type]
    kind = next(each for each in (Path, bool, int, float, str) if each in kinds)
    option: Option = own.metadata["option"]
    return option._replace(name=own.name, default=own.default, kind=kind, many=Sequence in map(get_origin, kinds))


OPTIONS = {each.name: _declared(each) for each in fields(PrintOptions)}


class Layer(dict[str, Any]):
    """Some options by name, which leave the others as they are."""


AnyOptions = PrintOptions | Layer | None


def options_for(command: str) -> list[Option]:
    return [option for option in OPTIONS.values() if option.is_for(command)]


def each_of(value: Any) -> tuple[Any, ...]:
    """Of an option that may be given again. A named tuple is one uploaded file."""
    return value if type(value) is tuple else (value,) if value else ()


def given_in(options: AnyOptions) -> Mapping[str, Any]:
    """A `PrintOptions` always says where the answers go, as the manual has promised."""
    if isinstance(options, Layer | None):
        return options or {}
    if not isinstance(options, PrintOptions):
        raise misuse("options", options, "pass PrintOptions(...), with the choices as keywords")
    given = {name: getattr(options, name) for name in OPTIONS if name in (*vars(options)["_given"], "answers")}
    for name, value in given.items():
        for each in each_of(value) if OPTIONS[name].many else [value]:
            OPTIONS[name].check_type(each)
    return given


def layered(*layers: AnyOptions) -> PrintOptions:
    """Each layer over those before it: a command's defaults, then what is stored, then what was given."""
    values: dict[str, Any] = {}
    for given in map(given_in, layers):
        # What suited small type would not suit large, and the other way round.
        if given.get("large_print") or given.get("type_size"):
            values.pop("per_page", None)
        elif given.get("large_print") is False:
            values.pop("type_size", None)
        for one, other in (("booklet", "half_sheets"), ("half_sheets", "booklet")):
            if given.get(one) and given.get(other):
                raise fault("halves_and_booklet", field="booklet", fix={"booklet": False})
            if given.get(one):
                values.pop(other, None)
        for name, value in given.items():
            with placed_at(name):
                values[name] = OPTIONS[name].checked(value)
    return PrintOptions(**values)
