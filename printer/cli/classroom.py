"""Commands for a class."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from printer.cli import options
from printer.cli.options import FOR_SHEETS, GENRE, PATH, Pages, command, page_options, page_options_but


@command(
    "class-set shakashaka --pupils 30",
    "class-set rukkuea --roster 7b.xlsx --avoid last-week-set.json",
    'class-set putteria --roster 7b.csv --group "red=5x5 easy" --group "blue=7x7 hard" --duplex',
)
@click.argument("genre", type=GENRE)
@click.option("--pupils", type=click.IntRange(1), metavar="N", help="How many sheets, each with a line for a name.")
@click.option("--roster", type=PATH, metavar="FILE", help="The pupils' names: text, CSV or xlsx.")
@click.option(
    "--name-column",
    "name_columns",
    multiple=True,
    metavar="HEADING",
    help="The roster's column of names, by heading or letter. Give it again for each part of the name.",
)
@click.option(
    "--group",
    "groups",
    multiple=True,
    metavar='"NAME=SIZE GRADE"',
    help="For the pupils whose Group or Level column says NAME. Give it again for each group.",
)
@click.option("--shared", is_flag=True, help="A group's pupils all get the same puzzles.")
@click.option("--size", type=options.SIZE, help="Rows x columns.  [default: 6x6]")
@click.option("--grade", type=options.GRADE, help="How hard.  [default: easy]")
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help="Puzzles for each pupil.  [default: a sheet's worth]"
)
@options.seed
@options.design
@options.avoid
@click.option("--extend", type=PATH, metavar="SET-FILE", help="Keep that set's sheets, and add some for new pupils.")
@page_options
def class_set(genre: str, pages: Pages, **choices: Any) -> None:
    """A different sheet for each pupil, a teacher's key, and a set file."""
    from printer.operations import classroom
    from printer.operations.output import folder_for

    if (choices["pupils"] is None) == (choices["roster"] is None):
        raise click.UsageError("Give either --pupils N or --roster FILE.")
    if (choices["name_columns"] or choices["groups"]) and not choices["roster"]:
        raise click.UsageError("--name-column and --group go with --roster FILE.")
    chosen = classroom.saved_options(choices["extend"], pages.chosen)
    pages.save(classroom.class_set(genre, chosen, beside=folder_for(pages.output), jobs=pages.jobs, **choices))


@command("reprint week1-set.json KM07", "reprint week1-set.json KM12 --large-print", "reprint week1-set.json --key")
@click.argument("set_file", type=PATH, metavar="SET-FILE")
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@click.option("--key", is_flag=True, help="The teacher's key instead, for those sheets or for all.")
@page_options
def reprint(set_file: Path, codes: Sequence[str], key: bool, pages: Pages) -> None:
    """Sheets of a class set again, by code or by name; or its key."""
    from printer.operations import classroom

    chosen = classroom.saved_options(set_file, pages.chosen, reprinting=True)
    if not (codes or key):
        raise click.UsageError("Give a sheet's code or a pupil's name, or --key.")
    pages.save(classroom.reprint(set_file, codes, chosen, key=key, jobs=pages.jobs))


@command("slides shakashaka", "slides week1-set.json --sheet KM07 --puzzle 2")
@click.argument("source", metavar="GENRE-OR-SOURCE", type=click.Path(readable=False, allow_dash=True))
@options.on_paper
@page_options_but(*FOR_SHEETS, "paper", "per_page", "rules", "duplex", "large_print")
def slides(source: str, pages: Pages, **pick: Any) -> None:
    """For a projector: a genre's first lesson, or one puzzle an idea at a time."""
    from printer.operations import projecting

    pages.save(projecting.slides(source, pages.options, **pick))


@command("blank shakashaka", "blank rukkuea --size 4 --count 8")
@click.argument("genre", type=GENRE)
@click.option("--size", type=options.SIZE, help="Rows x columns.  [default: 5x5]")
@click.option("--count", type=click.IntRange(1, 100), metavar="N", help="How many grids.  [default: a sheet's worth]")
@page_options_but(*FOR_SHEETS, "duplex")
def blank(genre: str, pages: Pages, **choices: Any) -> None:
    """Empty grids, with instructions for setting a puzzle by hand."""
    from printer.operations import setting

    pages.save(setting.blank(genre, pages.options, **choices))


COMMANDS = (class_set, reprint, slides, blank)
