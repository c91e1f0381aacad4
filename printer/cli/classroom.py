"""Commands for a class."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from printer.cli import options
from printer.cli.options import GENRE, PATH, example, page_options, pdf_path, workers
from printer.cli.pages import Chosen
from printer.cli.reporting import report
from printer.core.errors import InputError, raise_all
from printer.core.grid import Size
from printer.documents.options import PrintOptions


@click.command(
    "class-set",
    epilog=example("class-set shakashaka --pupils 30", "class-set rukkuea --roster 7b.xlsx --avoid last-week-set.json"),
)
@click.argument("genre", type=GENRE)
@click.option("--pupils", type=click.IntRange(1), metavar="N", help="How many sheets, each with a line for a name.")
@click.option("--roster", type=PATH, metavar="FILE", help="The pupils' names: text, CSV or xlsx.")
@click.option("--size", type=options.SIZE, default="6x6", show_default=True, help="Rows x columns.")
@click.option("--grade", type=options.GRADE, default="easy", show_default=True, help="How hard.")
@click.option(
    "--count", type=click.IntRange(1), metavar="N", help="Puzzles for each pupil.  [default: a sheet's worth]"
)
@options.seed
@click.option(
    "--avoid",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="A set file, or charts, not to repeat. May be given again.",
)
@page_options
def class_set(
    genre: str,
    pupils: int | None,
    roster: Path | None,
    size: Size,
    grade: str,
    count: int | None,
    seed: str | None,
    avoid: Sequence[Path],
    chosen: Chosen,
    output: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """A different sheet for each pupil, a teacher's key, and a set file."""
    from printer.catalogue.class_sets import deal, fingerprints_in, set_file
    from printer.catalogue.generating import Kind
    from printer.core.dice import fresh_seed
    from printer.documents.class_set import print_class_set, puzzles_on_a_sheet
    from printer.documents.kit import Kit
    from printer.documents.teaching.lessons import teaching_fingerprints
    from printer.formats.rosters import MOST_PUPILS, read_roster
    from printer.resources.writing import beside

    if (pupils is None) == (roster is None):
        raise click.UsageError("Give either --pupils N or --roster FILE.")
    if pupils and pupils > MOST_PUPILS:
        raise InputError(f"{pupils:,} pupils is past the limit of {MOST_PUPILS:,}", "Make a set for each class")
    kit = Kit(replace(PrintOptions(answers="separate"), **chosen))
    listed, notes = read_roster(roster) if roster else ([], [])
    raise_all(kit.setter.fonts.faults(listed))
    names = [pupil.name for pupil in listed] or [""] * (pupils or 0)
    seed = fresh_seed() if seed is None else seed
    with workers(jobs) as pool:
        used = fingerprints_in(avoid, pool) + teaching_fingerprints([genre])
        handouts = deal(Kind(genre, size, grade), names, count or puzzles_on_a_sheet(size), seed, used, pool)
    title = kit.options.title.strip() or kit.say("class_title", genre=kit.genre_name(genre))
    path = pdf_path(output, f"{genre} class {seed}", kit.options)
    saved = {beside(path, "set", ".json"): set_file(title, kit.options.paper, seed, handouts)}
    printout = print_class_set(kit, handouts, path, title, [*avoid, *filter(None, [roster])], saved)
    printout.notes.extend(
        [*notes, f"Sheets: {' to '.join(dict.fromkeys((handouts[0].code, handouts[-1].code)))}. Seed: {seed}"]
    )
    report(printout, as_json, booklet=kit.options.booklet)


@click.command(epilog=example("reprint week1-set.json KM07", "reprint week1-set.json KM12 --large-print"))
@click.argument("set_file", type=PATH, metavar="SET-FILE")
@click.argument("codes", nargs=-1, required=True, metavar="CODE...")
@page_options
def reprint(
    set_file: Path, codes: Sequence[str], chosen: Chosen, output: Path | None, as_json: bool, jobs: int | None
) -> None:
    """Single sheets of a class set again, by code or by name."""
    from printer.catalogue.class_sets import find_handouts, read_set
    from printer.documents.class_set import print_class_set
    from printer.documents.kit import Kit

    saved = read_set(set_file)
    kit = Kit(replace(PrintOptions(answers="none", paper=saved.paper), **chosen))
    with workers(jobs) as pool:
        handouts = find_handouts(saved, codes, str(set_file), pool)
    path = pdf_path(output, "reprint " + " ".join(handout.code for handout in handouts), kit.options)
    printout = print_class_set(kit, handouts, path, kit.options.title.strip() or saved.title, [set_file], {})
    report(printout, as_json, booklet=kit.options.booklet)


COMMANDS = (class_set, reprint)
