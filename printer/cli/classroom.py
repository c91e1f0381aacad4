"""Commands for a class."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from printer.cli import options
from printer.cli.options import GENRE, PATH, Pages, command


@command(
    "class-set shakashaka --pupils 30",
    "class-set --after last-week-set.json",
    'class-set putteria --roster 7b.csv --group "red=5x5 easy" --group "blue=7x7 hard" --duplex',
)
@click.argument("genre", type=GENRE, required=False)
@options.number("--pupils", "How many sheets, each with a line for a name.")
@options.file("--roster", "The pupils' names: text, CSV, xlsx, xls or ods.")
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
@options.file("--after", "The next set for that class: the same pupils, groups and look, and new puzzles.", "SET-FILE")
@click.option("--rename", multiple=True, metavar='"OLD=NEW"', help="With --extend or --after: mend a name. Repeatable.")
@options.pages("class-set")
def class_set(genre: str | None, pages: Pages, **choices: Any) -> None:
    """A different sheet for each pupil, a teacher's key, and a set file."""
    from printer.operations.class_set import class_set
    from printer.production.output import folder_for

    is_known, ways = (
        choices["after"] or choices["extend"],
        sum(choices[key] is not None for key in ("pupils", "roster")),
    )
    if not (genre or is_known):
        raise click.UsageError("Give a GENRE, or --after SET-FILE.")
    if ways > 1 or not (ways or is_known):
        raise click.UsageError("Give either --pupils N or --roster FILE.")
    if not choices["roster"] and (choices["name_columns"] or (choices["groups"] and (ways or not is_known))):
        raise click.UsageError("--name-column and --group go with --roster FILE.")
    pages.save(class_set(genre, pages.options, beside=folder_for(pages.output), jobs=pages.jobs, **choices))


@command("reprint week1-set.json KM07", "reprint week1-set.json KM12 --large-print", "reprint week1-set.json --key")
@click.argument("set_file", type=PATH, metavar="SET-FILE")
@click.argument("sheets", nargs=-1, metavar="[CODE]...")
@click.option("--key", is_flag=True, help="The teacher's key instead, for those sheets or for all.")
@options.pages("reprint")
def reprint(set_file: Path, sheets: Sequence[str], key: bool, pages: Pages) -> None:
    """Sheets of a class set again, by code or by name; or its key.

    They keep the set's look, but for the options that you give. Every switch has a --no- form.
    """
    from printer.operations.reprint import reprint

    if not (sheets or key):
        raise click.UsageError("Give a sheet's code or a pupil's name, or --key.")
    pages.save(reprint(set_file, sheets, pages.options, key=key, jobs=pages.jobs))


@command("slides shakashaka --grade medium", "slides week1-set.json --sheet KM07 --puzzle 2")
@click.argument("source", metavar="GENRE-OR-SOURCE", type=options.SOURCE)
@options.on_paper
@click.option("--grade", type=options.GRADE, help="For a GENRE: which lesson.  [default: easy]")
@options.pages("slides")
def slides(source: str, pages: Pages, **pick: Any) -> None:
    """For a projector: a genre's lesson, or one puzzle an idea at a time."""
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


@command("practice shakashaka", "practice rukkuea --technique fence --count 9")
@click.argument("genre", type=GENRE)
@click.option("--technique", "techniques", multiple=True, metavar="ID", help="As 'explain' names it. Repeatable.")
@click.option("--grade", type=options.GRADE, help="That grade's techniques.  [default: easy]")
@options.number("--count", "How many positions.", default=6, show_default=True)
@options.seed
@options.pages("practice")
def practice(genre: str, pages: Pages, **choices: Any) -> None:
    """Small positions with one move to find, and their answers."""
    from printer.operations.practice import practice

    pages.save(practice(genre, pages.options, jobs=pages.jobs, **choices))


@command("course shakashaka", "course putteria -o term-1 --paper letter")
@click.argument("genre", type=GENRE)
@options.pages("course", output="The folder to write in.  [default: out/GENRE-course]")
def course(genre: str, pages: Pages) -> None:
    """Six lessons of 30 minutes: slides, sheets, keys and a plan."""
    from printer.operations.course import course

    pages.save(course(genre, pages.options, jobs=pages.jobs))


COMMANDS = (class_set, reprint, course, practice, slides, blank)
