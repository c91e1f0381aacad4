"""Commands for a class."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from printer.cli import options
from printer.cli.options import GENRE, PATH, Pages, command


@command(
    "class-set shakashaka --pupils 30",
    "class-set rukkuea --roster 7b.xlsx --avoid last-week-set.json",
    'class-set putteria --roster 7b.csv --group "red=5x5 easy" --group "blue=7x7 hard" --duplex',
)
@click.argument("genre", type=GENRE)
@options.number("--pupils", "How many sheets, each with a line for a name.")
@options.file("--roster", "The pupils' names: text, CSV or xlsx.")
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
@options.number("--count", "Puzzles for each pupil.  [default: a sheet's worth]")
@options.seed
@options.design
@options.avoid
@options.file("--extend", "Keep that set's sheets, and add some for new pupils.", "SET-FILE")
@options.pages("class-set")
def class_set(genre: str, pages: Pages, **choices: Any) -> None:
    """A different sheet for each pupil, a teacher's key, and a set file."""
    from printer.operations.class_set import class_set
    from printer.production.output import folder_for

    if (choices["pupils"] is None) == (choices["roster"] is None):
        raise click.UsageError("Give either --pupils N or --roster FILE.")
    if (choices["name_columns"] or choices["groups"]) and not choices["roster"]:
        raise click.UsageError("--name-column and --group go with --roster FILE.")
    pages.save(class_set(genre, pages.options, beside=folder_for(pages.output), jobs=pages.jobs, **choices))


@command("reprint week1-set.json KM07", "reprint week1-set.json KM12 --large-print", "reprint week1-set.json --key")
@click.argument("set_file", type=PATH, metavar="SET-FILE")
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@click.option("--key", is_flag=True, help="The teacher's key instead, for those sheets or for all.")
@options.pages("reprint")
def reprint(set_file: Path, codes: Sequence[str], key: bool, pages: Pages) -> None:
    """Sheets of a class set again, by code or by name; or its key.

    They keep the set's look, but for the options that you give. Every switch has a --no- form.
    """
    from printer.operations.reprint import reprint

    if not (codes or key):
        raise click.UsageError("Give a sheet's code or a pupil's name, or --key.")
    pages.save(reprint(set_file, codes, pages.options, key=key, jobs=pages.jobs))


@command("slides shakashaka", "slides week1-set.json --sheet KM07 --puzzle 2")
@click.argument("source", metavar="GENRE-OR-SOURCE", type=options.SOURCE)
@options.on_paper
@options.pages("slides")
def slides(source: str, pages: Pages, **pick: Any) -> None:
    """For a projector: a genre's first lesson, or one puzzle an idea at a time."""
    from printer.operations.slides import slides

    pages.save(slides(source, pages.options, **pick))


@command("blank shakashaka", "blank rukkuea --size 4 --count 8")
@click.argument("genre", type=GENRE)
@click.option("--size", type=options.SIZE, help="Rows x columns.  [default: 5x5]")
@options.number("--count", "How many grids.  [default: a sheet's worth]", 100)
@options.pages("blank")
def blank(genre: str, pages: Pages, **choices: Any) -> None:
    """Empty grids, with instructions for setting a puzzle by hand."""
    from printer.operations.blank import blank

    pages.save(blank(genre, pages.options, **choices))


COMMANDS = (class_set, reprint, slides, blank)
