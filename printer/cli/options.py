"""Arguments and options that several commands share."""

import os
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.shell_completion import CompletionItem

from printer.core.errors import InputError, suggest
from printer.core.grid import Size
from printer.documents.options import PrintOptions

if TYPE_CHECKING:
    from printer.catalogue.workers import Workers

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)


class _Parsed(click.ParamType):  # type: ignore[type-arg]
    """A value that the library parses, whose faults are the command line's."""

    def __init__(self, name: str, parse: Callable[[str], object], names: Callable[[], list[str]] = list) -> None:
        self.name, self._parse, self._names = name, parse, names

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except InputError as error:
            self.fail(str(error), param, ctx)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        return [CompletionItem(name) for name in self._names() if name.startswith(incomplete)]


def _genre(name: str) -> str:
    from printer.genres import genre_named

    return genre_named(name).name


def _genre_names() -> list[str]:
    from printer.genres import GENRES

    return list(GENRES)


def one_of(*names: str) -> _Parsed:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise InputError(f"{text!r} is not known", suggest(text, names))
        return text.lower()

    return _Parsed("|".join(names), parse, lambda: list(names))


def _output(text: str) -> Path:
    """A slash at the end asks for a folder, which a `Path` would forget."""
    if text.endswith(("/", os.sep)):
        Path(text).mkdir(parents=True, exist_ok=True)
    return Path(text)


OUTPUT = _Parsed("path", _output)
GENRE = _Parsed("genre", _genre, _genre_names)
SIZE = _Parsed("size", Size.parse)
GRADE = one_of("easy", "medium", "hard")

sources = click.argument(
    "sources", nargs=-1, required=True, metavar="SOURCE...", type=click.Path(readable=False, allow_dash=True)
)
as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON Lines, and nothing else, on standard output."
)
jobs = click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]")
wording = click.option("--wording", type=PATH, metavar="FOLDER", help="Replace any printed sentences.")
size = click.option("--size", type=SIZE, help="Rows x columns, such as 7x7 or 6x8.")
grade = click.option("--grade", type=GRADE, help="How hard.")
seed = click.option("--seed", metavar="TEXT", help="The same seed gives the same puzzles.")

_PAGE_OPTIONS: tuple[Decorator, ...] = (
    click.option(
        "-o",
        "--output",
        type=OUTPUT,
        metavar="FILE",
        help="Where to write.  [default: a telling name in out/]",
    ),
    click.option(
        "--paper",
        type=one_of("a4", "letter", "a5", "legal", "a3", "tabloid"),
        metavar="NAME",
        envvar="PUZZLE_PRINTER_PAPER",
        help="a4, letter, a5, legal, a3 or tabloid.  [default: PUZZLE_PRINTER_PAPER, or a4]",
    ),
    click.option("--large-print", is_flag=True, help="Every word at 18 pt or more, and one puzzle to a page."),
    click.option("--type-size", type=click.FloatRange(18, 48), metavar="PT", help="Large print at a larger size."),
    click.option("--per-page", type=click.Choice([1, 2, 4]), help="Puzzles on a page.  [default: by size]"),
    click.option(
        "--answers",
        type=one_of("back", "separate", "none"),
        help="At the back, in their own file, or left out.",
    ),
    click.option("--title", default="", help="The title, printed as typed."),
    click.option("--rules/--no-rules", default=True, help="Whether to print the rules first."),
    click.option("--hints", is_flag=True, help="Add three stages of hints before the answers."),
    click.option("--booklet", is_flag=True, help="Sheets to print on both sides, fold and staple."),
    click.option("--ink-saver", is_flag=True, help="Ruled shading in place of solid black."),
    click.option("--qr", is_flag=True, help="A code by each puzzle that opens it on puzz.link."),
    click.option("--layout", type=PATH, metavar="FILE", help="Replace type sizes, line widths or margins."),
    wording,
    click.option("--font", type=PATH, metavar="FILE", help="A TrueType font to use before the built-in ones."),
    as_json,
    jobs,
)


def page_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options of every command that makes pages, and hands over those given as `chosen`."""

    @wraps(function)
    def gather(**values: Any) -> Any:
        chosen = {field.name: values.pop(field.name) for field in fields(PrintOptions)}
        return function(chosen={name: value for name, value in chosen.items() if value is not None}, **values)

    decorated: Callable[..., Any] = gather
    for option in reversed(_PAGE_OPTIONS):
        decorated = option(decorated)
    return decorated


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  puzzle-printer {line}" for line in lines)


def workers(count: int | None) -> "Workers":
    from printer.catalogue.workers import Workers

    return Workers(count, show_progress=True)


def pdf_path(output: Path | None, name: str, options: PrintOptions) -> Path:
    """The file asked for; or a telling name, in the folder asked for or in `out`."""
    from printer.resources.writing import file_stem

    if output and not output.is_dir():
        return output
    labels = {
        options.paper: options.paper != "a4",
        "large-print": options.large_print or options.type_size,
        "booklet": options.booklet,
        f"{options.per_page}-up": options.per_page,
    }
    stem = "-".join(
        [
            file_stem(options.title or name, file_stem(name, "puzzles")),
            *(label for label, on in labels.items() if on),
        ]
    )
    return (output or Path("out")) / f"{stem}.pdf"
