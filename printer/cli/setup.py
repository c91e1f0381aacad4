"""Commands that set things up: the web page, and files to adapt."""

from pathlib import Path

import click

from printer.cli.options import PATH, command, one_of


@command("wording house-style")
@click.argument("folder", type=PATH)
def wording(folder: Path) -> None:
    """Copy out every printed sentence, to edit and use with --wording."""
    from printer.operations.wording import wording

    files = wording(folder).files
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


@command("serve", "serve --port 8000 --no-browser")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8642, show_default=True, metavar="N", help="0 takes any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int, no_browser: bool) -> None:
    """Run the web page, on this computer only."""
    import webbrowser
    from threading import Thread

    from printer.web.server import address_of, listen

    server = listen(port)
    address = address_of(server)
    click.echo(f"The page is at {address} until you press Ctrl-C.")
    if not no_browser:
        # A browser that runs in the terminal would wait for the page, and the page for it.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run()


COMMANDS = (serve, wording, completion)
