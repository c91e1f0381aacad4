"""Commands that print puzzles and teaching pages."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import click

from printer.cli import options
from printer.cli.options import GENRE, Pages, command, page_options, page_options_but
from printer.cli.reporting import emit, tell
from printer.core.errors import InputError, raise_all


@command("starter", "starter rukkuea --paper letter --large-print")
@click.argument("genre", type=GENRE, required=False)
@options.sizes
@options.grade
@page_options
def starter(genre: str | None, pages: Pages, **choices: Any) -> None:
    """The starter pack: rules, lessons, puzzles and answers."""
    from printer.operations import packs

    pages.save(packs.starter(genre, pages.options, **choices))


@command("pack shakashaka --size 7x7 --grade easy --count 8")
@click.argument("genre", type=GENRE)
@options.sizes
@options.grade
@click.option("--count", type=click.IntRange(1), default=8, show_default=True, metavar="N", help="How many puzzles.")
@options.seed
@options.avoid
@options.design
@page_options
def pack(genre: str, pages: Pages, **choices: Any) -> None:
    """A pack of puzzles, from easier to harder.

    They come from the catalogue, or are generated with --seed or when it has too few.
    Without --grade, the pack runs through easy, medium and hard.
    """
    from printer.operations import packs

    pages.save(packs.pack(genre, pages.options, jobs=pages.jobs, **choices))


@command("daily", "daily --date 2027-01-31 --days 7")
@click.option("--date", "first", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="[default: today]")
@click.option("--days", type=click.IntRange(1, 366), default=1, metavar="N", help="How many days, from that date on.")
@page_options
def daily(first: datetime | None, days: int, pages: Pages) -> None:
    """The day's easy 7x7 puzzle, the same for everyone."""
    from printer.operations import packs

    pages.save(packs.daily(first, pages.options, days=days))


@command("print my-charts.txt --title 'Friday puzzles'", "print 'https://puzz.link/p?shakashaka/3/2/b.h'")
@options.sources
@options.skip_other_genres
@page_options
def print_(sources: Sequence[str], skip_other_genres: bool, pages: Pages) -> None:
    """Prove your own charts and print them, in the order given."""
    from printer.operations import packs

    try:
        made = packs.print_sources(
            sources, pages.options, skip_other_genres=skip_other_genres, with_records=pages.as_json, jobs=pages.jobs
        )
    except packs.BadCharts as refusal:
        emit(refusal.records if pages.as_json else ())
        raise
    pages.save(made)


@command("guide shakashaka", "guide putteria --paper a5")
@click.argument("genre", type=GENRE)
@page_options_but(unlisted=("per_page", "rules", "hints", "coordinates", "grades", "qr", "qr_site"))
def guide(genre: str, pages: Pages) -> None:
    """The teaching pages: every technique, in worked pictures."""
    from printer.operations import teaching

    pages.save(teaching.guide(genre, pages.options))


@command("explain shakashaka-5x5-easy-01", "explain week1-set.json --sheet Ben --puzzle 2 -o walkthrough.pdf")
@options.sources
@options.on_paper
@page_options_but(
    unlisted=("per_page", "answers", "hints", "coordinates", "qr", "qr_site"),
    output="Write a PDF with pictures.  [default: print text]",
)
@click.option("--steps", is_flag=True, help="Make the text the full proof, a cell at a time.")
def explain(sources: Sequence[str], pages: Pages, steps: bool, **pick: Any) -> None:
    """A chart's whole solution, idea by idea: as text, or as pictures with -o."""
    from printer.operations import teaching

    if pages.output and steps:
        raise InputError("--steps is for the text, and a PDF goes by ideas", "Leave out --steps, or leave out -o")
    if pages.output:
        pages.save(teaching.walkthrough(sources, pages.options, jobs=pages.jobs, **pick))
        return
    solutions, notes = teaching.solutions(
        sources, pages.options, pages.jobs, **pick, as_json=pages.as_json, steps=steps
    )
    tell(notes, aside=True)
    errors = []
    for record, text, error in solutions:
        errors += [error] if error else []
        if pages.as_json:
            emit([record])
        elif text:
            click.echo(text)
    raise_all(errors)


COMMANDS = (starter, pack, daily, print_, guide, explain)
