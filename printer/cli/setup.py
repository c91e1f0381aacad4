"""Commands that hand over files to adapt."""

from pathlib import Path

import click

from printer.cli.options import PATH, command, one_of


@command("wording house-style")
@click.argument("folder", type=PATH)
def wording(folder: Path) -> None:
    """Copy out every printed sentence, to edit and use with --wording."""
    from printer.operations import starting_points

    made = starting_points.wording()
    starting_points.refuse_existing([folder / name for name in made.files], "Choose an empty folder")
    files = made.save(f"{folder}/").files
    click.echo(f"Wrote {len(files)} files in {folder}. Delete the blocks that you do not change.")


@command("completion bash >> ~/.bashrc")
@click.argument("shell", type=one_of("bash", "zsh", "fish"), metavar="bash|zsh|fish")
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print a script that completes commands in your shell."""
    from click.shell_completion import get_completion_class

    script = get_completion_class(shell)
    assert script, "click knows all three shells"
    click.echo(script(ctx.find_root().command, {}, "puzzle-printer", "_PUZZLE_PRINTER_COMPLETE").source())


COMMANDS = (wording, completion)
