"""Arguments and options that several commands share."""

import re
from collections.abc import Callable, Collection
from functools import partial, wraps
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click
from click.shell_completion import CompletionItem

from printer.cli.reports import report, tell
from printer.core.chart import GRADES
from printer.core.errors import InputError, fault, suggest
from printer.core.grid import Size
from printer.core.messages import Alert, Message
from printer.core.options import OPTIONS, Layer, Option
from printer.core.papers import papers

if TYPE_CHECKING:
    from printer.production.output import Output

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)
SOURCE = click.Path(readable=False, allow_dash=True)
OUTPUT = click.Path(readable=False)
"""Left as text, since a slash at the end asks for a folder and a `Path` would forget it."""


class _Grouped(click.Option):
    def __init__(self, *arguments: Any, group: str, shown: str = "", **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.group, self._shown = group, shown

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        return record and (self._shown or record[0], record[1])


def _with_codes_whole(arguments: list[str]) -> list[str]:
    """A code that is typed with no quotes comes as several arguments."""
    if not any(re.fullmatch(r"(?i)[CDFH]\w{3}", each) for each in arguments):
        return arguments
    from printer.formats.codes import GROUP, is_sound, looks_like_code

    whole, left = [], list(arguments)
    while left:
        run = [*takewhile(lambda each: len(each) <= GROUP and each.isalnum() and not Path(each).exists(), left)]
        spans = [" ".join(run[:end]) for end in range(2, len(run) + 1) if len(run[0]) == GROUP]
        code = next(filter(is_sound, spans), "") or next(filter(looks_like_code, spans[:0:-1]), "")
        whole.append(code or left[0])
        del left[: code.count(" ") + 1]
    return whole


class _Command(click.Command):
    """Its help lists its own options first, then the shared ones under their headings."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """An option that takes one value keeps its last, which must not pass in silence."""
        if any(parameter.type is SOURCE for parameter in self.params if isinstance(parameter, click.Argument)):
            args = _with_codes_whole(args)
        given, _, order = self.make_parser(ctx).parse_args(list(args))
        for option in dict.fromkeys(order):
            takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if takes_one and order.count(option) > 1 and not ctx.resilient_parsing:
                tell([Alert("last_value_used", flag=option.opts[-1], last=given[str(option.name)])], aside=True)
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


def _genres() -> Any:
    """Imported late, which keeps `--help` quick."""
    return import_module("printer.genres")


def one_of(*names: str) -> _Parsed:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise fault("unknown_choice", word=text, remedy=suggest(text, names))
        return text.lower()

    return _Parsed("|".join(names), parse, lambda: list(names))


def number(name: str, help: str, most: int | None = None, **more: Any) -> Decorator:
    return click.option(name, type=click.IntRange(1, most), metavar="N", help=help, **more)


def file(name: str, help: str, metavar: str = "FILE", type: Any = PATH, **more: Any) -> Decorator:
    return click.option(*name.split(), type=type, metavar=metavar, help=help, **more)


GENRE = _Parsed("genre", lambda name: _genres().a_genre(name), lambda: list(_genres().GENRES))
SIZE = _Parsed("size", Size.parse)
GRADE = one_of(*GRADES)

sources = click.argument("sources", nargs=-1, required=True, metavar="SOURCE...", type=SOURCE)
size = click.option("--size", type=SIZE, help="Rows x columns, such as 7x7 or 6x8.")
sizes = click.option(
    "--size",
    type=_Parsed("size", lambda text: ",".join(str(Size.parse(part)) for part in text.split(","))),
    multiple=True,
    help="Rows x columns, such as 7x7 or 6x8; or several, such as 5,7,10.",
)
avoid = file("--avoid", "A set file, a lock, charts or a folder of sets, not to repeat. Repeatable.", multiple=True)
grade = click.option("--grade", type=GRADE, help="How hard.")
seed = click.option("--seed", metavar="TEXT", help="The same seed gives the same puzzles.")
skip_other_genres = click.option("--skip-other-genres", is_flag=True, help="Pass over puzzles of other kinds.")


def on_paper(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options that pick a puzzle by what is printed beside it."""
    puzzle = number("--puzzle", "The puzzle with this number, in a set file or a lock.")
    return click.option("--sheet", metavar="CODE-OR-NAME", help="A pupil's sheet, in a set file.")(puzzle(function))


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


_run = partial(click.option, cls=_Grouped, group="The run")

as_json = _run("--json", "as_json", is_flag=True, help="Print JSON Lines, and nothing else, on standard output.")
jobs = _run("--jobs", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]")


def flag(option: Option, *, hidden: bool = False) -> Decorator:
    """A switch has a `--no-` form too, to undo what a set has stored. Help lists the one that is not the default."""
    name, details = option.name.replace("_", "-"), dict[str, Any](metavar=option.metavar or None, multiple=option.many)
    if option.kind is bool:
        details = {"default": None, "shown": {True: f"--no-{name}", False: f"--{name}"}.get(option.default, "")}
        name += f"/--no-{name}"
    elif option.kind is Path and not option.shipped:
        details["type"] = PATH
    elif option.choices or option.metavar == "NAME":
        names = [*map(str, () if option.limits else option.choices)]
        details |= {
            "type": _Parsed("", option.read, lambda: [*papers()] if option.name == "paper" else names),
            "metavar": option.metavar or "|".join(names),
        }
    if option.name == "paper":
        details |= {"envvar": "PUZZLE_PRINTER_PAPER", "show_envvar": True}
    return click.option(f"--{name}", cls=_Grouped, group=option.heading, help=option.help, hidden=hidden, **details)


encoding = flag(OPTIONS["encoding"])


def page_options(command: str, unlisted: Collection[str] = ()) -> Decorator:
    """Adds the command's page options, and hands over those that were given as `given`.

    The `unlisted` do nothing there, but were released.
    """

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(**values: Any) -> Any:
            given = Layer({name: value for name in OPTIONS if (value := values.pop(name, None)) not in (None, ())})
            tell([Message("idle_flag", name=name.replace("_", "-")) for name in unlisted if name in given], aside=True)
            return function(given=given, **values)

        decorated: Callable[..., Any] = gather
        for option in reversed(OPTIONS.values()):
            if option.is_for(command) or option.name in unlisted:
                decorated = flag(option, hidden=option.name in unlisted)(decorated)
        return decorated

    return decorate


class Pages(NamedTuple):
    """What every command that makes pages is told."""

    options: Layer
    output: str | None
    as_json: bool
    jobs: int | None

    def save(self, made: "Output") -> None:
        report(made.save(self.output), self.as_json)


def pages(
    command: str, unlisted: Collection[str] = (), output: str = "Where to write.  [default: a telling name in out/]"
) -> Decorator:
    """Adds all the options of a command that makes pages, and hands them over as `pages`. `output` is -o's help."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(given: Layer, output: str | None, as_json: bool, jobs: int | None, **values: Any) -> Any:
            if output:
                from printer.production.output import check_output

                check_output(output)
            return function(pages=Pages(given, output, as_json, jobs), **values)

        return file("-o --output", output, type=OUTPUT)(page_options(command, unlisted)(as_json(jobs(gather))))

    return decorate
