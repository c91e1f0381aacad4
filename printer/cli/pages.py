"""Commands that print puzzles and teaching pages."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import click

from printer.cli import options
from printer.cli.options import GENRE, example, page_options, pdf_path, workers
from printer.cli.reporting import emit, report
from printer.core.errors import InputError
from printer.core.grid import Size
from printer.documents.options import PrintOptions

Chosen = dict[str, Any]


@click.command(epilog=example("starter", "starter rukkuea --paper letter --large-print"))
@click.argument("genre", type=GENRE, required=False)
@page_options
def starter(genre: str | None, chosen: Chosen, output: Path | None, as_json: bool, jobs: int | None) -> None:
    """The starter pack: rules, lessons, puzzles and answers."""
    from printer.catalogue.selecting import easier_first
    from printer.catalogue.shelves import starter_charts
    from printer.documents.kit import Kit
    from printer.documents.pack import print_pack
    from printer.genres import FIRST_GENRE
    from printer.genres.verifying import verify

    kit, genre = Kit(PrintOptions(**chosen)), genre or FIRST_GENRE.name
    puzzles = easier_first(verify(chart, always_sat=False) for chart in starter_charts(genre))
    path, title = (
        pdf_path(output, f"{genre} starter", kit.options),
        kit.say("starter_title", genre=kit.genre_name(genre)),
    )
    report(print_pack(kit, puzzles, path, title, teach=kit.options.rules), as_json, booklet=kit.options.booklet)


@click.command(epilog=example("pack shakashaka --size 7x7 --grade easy --count 8"))
@click.argument("genre", type=GENRE)
@options.size
@options.grade
@click.option("--count", type=click.IntRange(1), default=8, show_default=True, metavar="N", help="How many puzzles.")
@options.seed
@page_options
def pack(
    genre: str,
    size: Size | None,
    grade: str | None,
    count: int,
    seed: str | None,
    chosen: Chosen,
    output: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """A pack of puzzles, from easier to harder.

    They come from the catalogue, or are generated with --seed or when it has too few.
    Without --grade, the pack runs through all three.
    """
    from printer.catalogue.selecting import select
    from printer.documents.kit import Kit
    from printer.documents.pack import print_pack
    from printer.documents.teaching.lessons import teaching_fingerprints

    kit = Kit(PrintOptions(**chosen))
    with workers(jobs) as pool:
        puzzles = select(genre, size, grade, count, seed, pool, teaching_fingerprints([genre]))
    path = pdf_path(output, f"{genre} {puzzles[0].chart.size} {grade or 'pack'} {seed or ''}", kit.options)
    report(print_pack(kit, puzzles, path, with_records=as_json), as_json, booklet=kit.options.booklet)


@click.command(epilog=example("daily", "daily --date 2027-01-31 --days 7"))
@click.option("--date", "first", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="[default: today]")
@click.option("--days", type=click.IntRange(1, 366), default=1, metavar="N", help="How many days, from that date on.")
@page_options
def daily(
    first: datetime | None, days: int, chosen: Chosen, output: Path | None, as_json: bool, jobs: int | None
) -> None:
    """The day's easy 7x7 puzzle, the same for everyone."""
    from printer.catalogue.shelves import daily_chart
    from printer.documents.kit import Kit
    from printer.documents.pack import print_pack
    from printer.genres.verifying import verify

    kit, start = Kit(PrintOptions(**chosen)), first.date() if first else date.today()
    if (date.max - start).days < days - 1:
        raise InputError("the calendar ends before the last day", "Choose an earlier --date")
    dates = [start + timedelta(n) for n in range(days)]
    charts = [
        replace(daily_chart(day), title=kit.say("date", year=day.year, month=day.month, day=day.day)) for day in dates
    ]
    title = kit.say("daily_title", genre=kit.genre_name(charts[0].genre))
    puzzles = [verify(chart, always_sat=False) for chart in charts]
    printout = print_pack(kit, puzzles, pdf_path(output, f"daily {start}", kit.options), title)
    for record, day in zip(printout.records, dates):
        record["date"] = day.isoformat()
    report(printout, as_json, booklet=kit.options.booklet)


@click.command(
    "print",
    epilog=example("print my-charts.txt --title 'Friday puzzles'", "print 'https://puzz.link/p?shakashaka/3/2/b.h'"),
)
@options.sources
@page_options
def print_(sources: Sequence[str], chosen: Chosen, output: Path | None, as_json: bool, jobs: int | None) -> None:
    """Prove your own charts and print them, in the order given."""
    from printer.catalogue.sources import judge_all, load
    from printer.core.errors import raise_all
    from printer.documents.kit import Kit
    from printer.documents.pack import print_pack
    from printer.documents.records import verdict_record

    kit, loaded = Kit(PrintOptions(**chosen)), load(sources)
    with workers(jobs) as pool:
        verdicts = list(judge_all(loaded.found, pool, always_sat=False))
    emit(verdict_record(verdict) for verdict in verdicts if as_json and verdict.error)
    raise_all([verdict.error for verdict in verdicts if verdict.error])
    puzzles = [verdict.puzzle for verdict in verdicts if verdict.puzzle]
    name = Path(sources[0]).stem if len(sources) == 1 and loaded.files else f"{puzzles[0].chart.genre} puzzles"
    printout = print_pack(kit, puzzles, pdf_path(output, name, kit.options), inputs=loaded.files, with_records=as_json)
    report(printout, as_json, booklet=kit.options.booklet)


@click.command(epilog=example("guide shakashaka", "guide putteria --paper a5"))
@click.argument("genre", type=GENRE)
@page_options
def guide(genre: str, chosen: Chosen, output: Path | None, as_json: bool, jobs: int | None) -> None:
    """The teaching pages: every technique, in worked pictures."""
    from printer.documents.kit import Kit
    from printer.documents.teaching.guide import print_guide

    kit = Kit(PrintOptions(**chosen))
    report(
        print_guide(kit, genre, pdf_path(output, f"{genre} guide", kit.options)),
        as_json,
        booklet=kit.options.booklet,
    )


@click.command(epilog=example("explain shakashaka-5x5-easy-01", "explain shakashaka-10x10-hard-01 -o walkthrough.pdf"))
@options.sources
@page_options
def explain(sources: Sequence[str], chosen: Chosen, output: Path | None, as_json: bool, jobs: int | None) -> None:
    """A chart's whole solution, step by step: as text, or as pictures with -o."""
    from printer.catalogue.sources import judge_all, load, verify_all
    from printer.core.errors import raise_all
    from printer.documents.kit import Kit
    from printer.documents.records import verdict_record
    from printer.documents.teaching.transcript import explained_record, transcript
    from printer.documents.teaching.walkthrough import print_walkthroughs
    from printer.genres.verifying import steps_of

    kit, loaded = Kit(PrintOptions(**chosen)), load(sources)
    with workers(jobs) as pool:
        if output:
            path = pdf_path(output, "walkthrough", kit.options)
            report(
                print_walkthroughs(kit, verify_all(loaded.found, pool), path, loaded.files),
                as_json,
                booklet=kit.options.booklet,
            )
            return
        verdicts = list(judge_all(loaded.found, pool))
    for verdict in verdicts:
        if puzzle := verdict.puzzle:
            steps = list(steps_of(puzzle))
            emit([explained_record(kit.say, puzzle, steps)]) if as_json else click.echo(
                transcript(kit.say, puzzle, steps)
            )
        elif as_json:
            emit([verdict_record(verdict)])
    raise_all([verdict.error for verdict in verdicts if verdict.error])


COMMANDS = (starter, pack, daily, print_, guide, explain)
