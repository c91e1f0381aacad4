"""The command. Each subcommand parses, calls and reports, and imports what it needs only when it runs."""

import atexit
import gc
import os
import signal
import sys
from concurrent.futures import BrokenExecutor
from difflib import get_close_matches
from typing import NoReturn

import click

from printer.cli import books, charts, classroom, pages, setup
from printer.cli.reports import complain, progress_bar
from printer.core.errors import Disagreement, InputError
from printer.core.progress import listener

_PROGRAM = "puzzle-printer"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not args[0].startswith("-") and not ctx.resilient_parsing:
            close = get_close_matches(args[0].lower(), self.commands, n=1, cutoff=0.5)
            ctx.fail(f"No such command {args[0]!r}." + (f" Did you mean '{close[0]}'?" if close else ""))
        return super().resolve_command(ctx, args)


@click.group(
    _PROGRAM,
    cls=_Commands,
    commands=[*pages.COMMANDS, *classroom.COMMANDS, *books.COMMANDS, *charts.COMMANDS, *setup.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=f"Example: {_PROGRAM} starter",
    invoke_without_command=True,
)
@click.version_option(package_name=_PROGRAM, prog_name=_PROGRAM, message="%(prog)s %(version)s")
@click.pass_context
def command(ctx: click.Context) -> None:
    """Prove, explain and print Shakashaka, Rukkuea and Putteria puzzles.

    A SOURCE is a file, a folder, a puzzle's code, a puzz.link link, a catalogue id, or - for standard input.
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def _fail(message: str, status: int) -> NoReturn:
    complain(message)
    sys.exit(status)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Long runs keep many small objects and make few cycles, so the collector can look far less often.
    gc.set_threshold(500_000, 20, 100)
    # Its last look, on the way out, would free only what the system is about to take back.
    atexit.register(gc.freeze)
    # An exit, unlike the default, lets half-written files and workers be cleared away.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if sys.stderr.isatty():
        listener.set(progress_bar)
    try:
        sys.exit(command.main(prog_name=_PROGRAM, standalone_mode=False))
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else _PROGRAM
        _fail(f"{' '.join(error.format_message().split())} See '{path} --help'.", 2)
    except (InputError, Disagreement) as error:
        _fail(str(error), 1)
    except (click.Abort, KeyboardInterrupt):
        _fail("interrupted. No file was left half written.", 130)
    except (MemoryError, BrokenExecutor):
        _fail("ran out of memory, or a worker was killed. Try fewer puzzles at a time, or --jobs 1.", 1)
    except OSError as error:
        # Standard output may be what failed, and Python would try it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _fail(f"{error.filename or 'output'}: {error.strerror}. Check the disk and the path.", 1)
