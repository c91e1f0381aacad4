"""Arguments and options that several commands share."""

from collections.abc import Callable, Collection
from dataclasses import fields
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click
from click.shell_completion import CompletionItem

from printer.cli.reporting import report, tell
from printer.core.errors import InputError, quoted, suggest
from printer.core.grid import Size
from printer.core.notes import warning
from printer.core.options import PrintOptions

if TYPE_CHECKING:
    from printer.operations.output import Output

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)
OUTPUT = click.Path(readable=False)
"""Left as text, since a slash at the end asks for a folder and a `Path` would forget it."""


class _Grouped(click.Option):
    def __init__(self, *arguments: Any, group: str, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.group = group


class _Command(click.Command):
    """Its help lists its own options first, then the shared ones under their headings."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """An option that takes one value keeps its last, which must not pass in silence."""
        given, _, order = self.make_parser(ctx).parse_args(list(args))
        for option in dict.fromkeys(order):
            takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if takes_one and order.count(option) > 1 and not ctx.resilient_parsing:
                last = quoted(str(given[str(option.name)]))
                tell([warning(f"{option.opts[-1]} takes one value, so only the last, {last}, is used.")], aside=True)
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                groups.setdefault(getattr(parameter, "group", "Options"), []).append(row)
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def command(*examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A command, named by the first word of its examples."""
    epilog = "\b\nExample:\n" + "\n".join(f"  puzzle-printer {line}" for line in examples)
    return click.command(examples[0].split()[0], cls=_Command, epilog=epilog)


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
    from printer.operations.arguments import a_genre

    return a_genre(name)


def _genre_names() -> list[str]:
    from printer.operations.charts import genre_names

    return genre_names()


def _encoding(name: str) -> str:
    from printer.operations.arguments import an_encoding

    return an_encoding(name)


def _paper(name: str) -> str:
    from printer.operations.arguments import a_paper

    return a_paper(name)


def one_of(*names: str) -> _Parsed:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise InputError(f"{text!r} is not known", suggest(text, names))
        return text.lower()

    return _Parsed("|".join(names), parse, lambda: list(names))


GENRE = _Parsed("genre", _genre, _genre_names)
SIZE = _Parsed("size", Size.parse)
GRADE = one_of("easy", "medium", "hard", "expert")

sources = click.argument(
    "sources", nargs=-1, required=True, metavar="SOURCE...", type=click.Path(readable=False, allow_dash=True)
)
size = click.option("--size", type=SIZE, help="Rows x columns, such as 7x7 or 6x8.")
sizes = click.option(
    "--size",
    type=_Parsed("size", lambda text: ",".join(str(Size.parse(part)) for part in text.split(","))),
    multiple=True,
    help="Rows x columns, such as 7x7 or 6x8; or several, such as 5,7,10.",
)
avoid = click.option(
    "--avoid",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="A set file, a lock, charts or a folder of sets, not to repeat. May be given again.",
)
grade = click.option("--grade", type=GRADE, help="How hard.")
seed = click.option("--seed", metavar="TEXT", help="The same seed gives the same puzzles.")
skip_other_genres = click.option("--skip-other-genres", is_flag=True, help="Pass over puzzles of other kinds.")


def on_paper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options that pick a puzzle by what is printed beside it."""
    number = click.option(
        "--puzzle", type=click.IntRange(1), metavar="N", help="The puzzle with this number, in a set file or a lock."
    )
    return click.option("--sheet", metavar="CODE-OR-NAME", help="A pupil's sheet, in a set file.")(number(function))


def design(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options that shape a composed chart."""
    option = partial(click.option, cls=_Grouped, group="The design")
    for decorator in (
        option("--no-stars", "stars", flag_value=False, default=True, help="Putteria with no starred cell."),
        option(
            "--pattern",
            metavar="NAME|FILE",
            help="Shakashaka's black cells draw a motif (heart, star, tree...), letters and digits, or your file.",
        ),
        option("--symmetry", type=one_of("half-turn", "mirror", "none"), help="Of black cells, clues or borders."),
    ):
        function = decorator(function)
    return function


_page = partial(click.option, cls=_Grouped, group="The pages")
_look = partial(click.option, cls=_Grouped, group="The look")
_run = partial(click.option, cls=_Grouped, group="The run")

as_json = _run("--json", "as_json", is_flag=True, help="Print JSON Lines, and nothing else, on standard output.")
jobs = _run("--jobs", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]")
encoding = _run(
    "--encoding", type=_Parsed("name", _encoding), help="For text that is neither Unicode nor Windows-1252."
)
theme = _look("--theme", default="default", metavar="NAME|FILE", help="default, classic, friendly, or your own file.")
lang = _look("--lang", default="en", metavar="CODE", help="The language of the pages: en, es, de or ja.  [default: en]")
wording = _look("--wording", type=PATH, metavar="FOLDER", help="Replace any printed sentences.")
ink_saver = _look("--ink-saver", is_flag=True, help="Ruled shading in place of solid black.")

_PAGE_OPTIONS: dict[str, Decorator] = {
    "output": click.option(
        "-o", "--output", type=OUTPUT, metavar="FILE", help="Where to write.  [default: a telling name in out/]"
    ),
    "title": _page("--title", default="", help="The title, printed as typed."),
    "paper": _page(
        "--paper",
        type=_Parsed("name", _paper, lambda: ["a4", "letter", "a5", "legal", "a3", "tabloid"]),
        metavar="NAME",
        envvar="PUZZLE_PRINTER_PAPER",
        help="a4, letter, a5, legal, a3, tabloid, or a size such as 157x210mm.  [default: PUZZLE_PRINTER_PAPER, or a4]",
    ),
    "per_page": _page("--per-page", type=click.Choice([1, 2, 4]), help="Puzzles on a page.  [default: by size]"),
    "answers": _page(
        "--answers", type=one_of("back", "separate", "none"), help="At the back, in their own file, or left out."
    ),
    "rules": _page("--rules/--no-rules", default=True, help="Whether to print the rules first."),
    "hints": _page("--hints", is_flag=True, help="Add two stages of hints, and the lessons that they name."),
    "coordinates": _page(
        "--coordinates/--no-coordinates", default=None, help="Number rows and columns.  [default: with hints]"
    ),
    "grades": _page(
        "--no-grades", "grades", flag_value=False, default=True, help="No grade or rating beside a puzzle."
    ),
    "qr": _page("--qr", is_flag=True, help="A code by each puzzle that opens it on puzz.link."),
    "qr_site": _page("--qr-site", default="", metavar="URL", help="The same, opening it on your copy of the web page."),
    "duplex": _page(
        "--duplex", is_flag=True, help="For two-sided copies: each handout, and the answers, on a fresh leaf."
    ),
    "booklet": _page("--booklet", is_flag=True, help="Sheets to print on both sides, fold and staple."),
    "theme": theme,
    "lang": lang,
    "large_print": _look("--large-print", is_flag=True, help="Every word at 18 pt or more, and one puzzle to a page."),
    "type_size": _look(
        "--type-size", type=click.FloatRange(18, 48), metavar="PT", help="Large print at a larger size."
    ),
    "ink_saver": ink_saver,
    "layout": _look("--layout", type=PATH, metavar="FILE", help="Values to lay over the theme's."),
    "wording": wording,
    "font": _look(
        "--font", type=PATH, multiple=True, metavar="FILE", help="A font to try before the theme's. May be given again."
    ),
    "encoding": encoding,
    "as_json": as_json,
    "jobs": jobs,
}
FOR_SHEETS = ("answers", "hints", "coordinates", "grades", "qr", "qr_site", "booklet")
"""The page options that mean nothing where no puzzles are set to be solved."""


class Pages(NamedTuple):
    """What every command that makes pages is told."""

    chosen: dict[str, Any]
    output: str | None
    as_json: bool
    jobs: int | None

    @property
    def options(self) -> PrintOptions:
        return PrintOptions(**self.chosen)

    def save(self, made: "Output") -> None:
        report(made.save(self.output), self.as_json)


def page_options_but(*left_out: str, unlisted: Collection[str] = (), output: str = "") -> Decorator:
    """Adds the options of commands that make pages, and hands them over as `pages`.

    The `unlisted` do nothing there, but were released. `output` is the help for -o, where the usual would be wrong.
    """

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(output: str | None, as_json: bool, jobs: int | None, **values: Any) -> Any:
            if output:
                from printer.operations.output import check_output

                check_output(output)
            given = {field.name: values.pop(field.name) for field in fields(PrintOptions) if field.name in values}
            source = click.get_current_context().get_parameter_source
            chosen = {
                name: value for name, value in given.items() if source(name) != click.core.ParameterSource.DEFAULT
            }
            return function(pages=Pages(chosen, output, as_json, jobs), **values)

        decorated: Callable[..., Any] = gather
        for name, option in reversed(_PAGE_OPTIONS.items()):
            decorated = decorated if name in left_out else option(decorated)
        for parameter in vars(decorated)["__click_params__"]:
            parameter.hidden = parameter.name in unlisted
            parameter.help = output if output and parameter.name == "output" else parameter.help
        return decorated

    return decorate


page_options = page_options_but()
