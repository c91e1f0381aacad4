"""Commands that hand over files to adapt."""

from pathlib import Path

import click

from printer.cli.options import PATH, example, one_of
from printer.core.errors import InputError


@click.command(epilog=example("wording house-style"))
@click.argument("folder", type=PATH)
def wording(folder: Path) -> None:
    """Copy out every printed sentence, to edit and use with --wording."""
    from printer.resources.wording import SHIPPED
    from printer.resources.writing import write_files

    files = {folder / file.name: file.read_bytes() for file in sorted(SHIPPED.glob("*.jinja"))}
    if existing := next((path for path in files if path.exists()), None):
        raise InputError("this file exists already", "Choose an empty folder", str(existing))
    write_files(files)
    click.echo(f"Wrote {len(files)} files in {folder}. Delete the blocks that you do not change.")


@click.command(epilog=example("completion bash >> ~/.bashrc"))
@click.argument("shell", type=one_of("bash", "zsh", "fish"), metavar="bash|zsh|fish")
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print a script that completes commands in your shell."""
    from click.shell_completion import get_completion_class

    script = get_completion_class(shell)
    assert script, "click knows all three shells"
    click.echo(script(ctx.find_root().command, {}, "puzzle-printer", "_PUZZLE_PRINTER_COMPLETE").source())


COMMANDS = (wording, completion)
