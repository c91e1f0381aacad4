"""Commands that make, check, list and convert charts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from printer.cli import options
from printer.cli.options import GENRE, command, one_of
from printer.cli.reports import complain, emit, report, tell
from printer.core.dice import fresh_seed
from printer.core.messages import Message
from printer.core.options import Layer


@command("verify my-charts/ --json", "verify drafts.txt -o drafts.pdf")
@options.sources
@options.skip_other_genres
@options.pages("verify", output="Also write a PDF, with pages for each draft.")
def verify(sources: Sequence[str], skip_other_genres: bool, pages: options.Pages) -> int:
    """Each chart's verdict and grade.

    With -o, also a page for each draft's author: its rival answers or its clash, and a clue that would mend it.
    """
    from printer.files.reader import Reader
    from printer.operations.verify import draft_report, verdict_record, verdicts_on

    as_json, reader = pages.as_json, Reader(pages.options.get("encoding"))
    verdicts: Iterable[Any] = verdicts_on(sources, reader, skip_other_genres, pages.jobs)
    tell(reader.notes, aside=True)
    if pages.output:
        pages.save(replace(draft_report(verdicts := list(verdicts), pages.options, reader), records=[], notes=[]))
    failed = False
    for verdict in verdicts:
        if as_json:
            emit([verdict_record(verdict)])
        elif (chart := verdict.chart) is None:
            click.echo(f"{verdict.error and verdict.error.where}: {verdict.status}")
        else:
            grade = f", {verdict.puzzle.grade or 'no grade'}" if verdict.puzzle else ""
            click.echo(f"{chart.id or chart.origin}: {verdict.status}{grade} ({chart.genre} {chart.size})")
        if verdict.error:
            failed = True
            complain(str(verdict.error))
    return int(failed)


@command("check shakashaka-5x5-easy-01 --marks so-far.txt")
@click.argument("source", type=options.SOURCE)
@options.file(
    "--marks",
    "The half-done grid: a pzprv3 file, or typed rows with ? for an open cell.  [default: any in SOURCE]",
    type=options.SOURCE,
)
@options.on_paper
@options.page_options("check")
@options.as_json
def check(source: str, marks: str | None, sheet: str | None, puzzle: int | None, as_json: bool, given: Layer) -> None:
    """Check a half-done grid, and offer the next move."""
    from printer.operations.check import check

    checked = check(source, marks, given, sheet=sheet, puzzle=puzzle)
    tell(checked.notes, aside=True)
    if as_json:
        emit(checked.records)
    else:
        click.echo("\n".join(checked.records[0]["report"]))


@command("generate rukkuea --size 8 --grade medium --count 20 --seed spring -o charts.txt")
@click.argument("genre", type=GENRE)
@options.size
@click.option("--grade", type=options.GRADE, default="easy", show_default=True, help="How hard.")
@options.number("--count", "How many charts.", default=1, show_default=True)
@options.seed
@options.design
@options.number("--best-of", "Keep the best-looking of every N candidates.", 100, default=1)
@options.file("-o --output", "Where to write.  [default: standard output]")
@options.as_json
@options.jobs
def generate(seed: str | None, output: Path | None, as_json: bool, **choices: Any) -> None:
    """Compose new charts, each proved and graded."""
    from printer.operations.generate import chart_file
    from printer.production.output import check_output

    if output:
        check_output(output)
    if seed is None:
        click.echo(f"Seed: {(seed := fresh_seed())}", err=True)
    made = chart_file(seed=seed, **choices)
    if output:
        saved = made.save(output)
        (path,), count = saved.files, len(made.records)
        tell(saved.notes, aside=as_json)
        click.echo(Message("wrote_charts", path=path, count=count), err=as_json)
    if as_json:
        emit(made.records)
    elif not output:
        click.echo(b"".join(made.files.values()).decode(), nl=False)


@command("list", "list putteria --size 8 --grade hard")
@click.argument("genre", type=GENRE, required=False)
@options.size
@options.grade
@click.option("--daily", is_flag=True, help="List the year of daily puzzles instead.")
@options.as_json
@options.jobs
def list_(as_json: bool, **choices: Any) -> None:
    """The catalogue. Any id listed is a SOURCE."""
    from printer.operations.list import catalogue

    records = catalogue(solved=as_json, **choices)
    if not records:
        click.echo("The catalogue has no such charts. 'generate' or 'pack' can compose some.", err=True)
    elif as_json:
        emit(records)
    else:
        click.echo("\n".join("{id:30}{genre:12}{size!s:7}{grade}".format(**record) for record in records))


@command("export shakashaka-7x7-easy-01 --to svg", "export my-charts.txt --to url")
@options.sources
@click.option("--to", required=True, type=one_of("svg", "png", "pdf", "url", "pzprv3", "chart"), help="The format.")
@click.option("--answer", is_flag=True, help="Draw the answer, or include it.")
@options.file(
    "-o --output",
    "A file or a folder.  [default: out/ for pictures, else standard output]",
    "PATH",
    type=options.OUTPUT,
)
@options.on_paper
@options.skip_other_genres
@options.page_options("export")
@options.as_json
@options.jobs
def export(sources: Sequence[str], to: str, output: str | None, as_json: bool, given: Layer, **choices: Any) -> None:
    """Single pictures, and other programs' formats.

    A draft with no single answer can still be converted to url, pzprv3 or chart.
    """
    from printer.operations.export import export_all

    if choices["answer"] and to == "url":
        raise click.UsageError("A link cannot hold an answer. Use --to pzprv3.")
    if (suffix := Path(output or "").suffix.lower()) in (".svg", ".png", ".pdf") and suffix != f".{to}":
        raise click.UsageError(f"{output} is no name for --to {to}.")
    made = export_all(sources, to, options=given, with_records=as_json, **choices)
    if output or not made.text:
        report(made.save(output), as_json)
        return
    tell(made.notes, aside=True)
    emit(made.records) if as_json else click.echo(made.text.decode(), nl=False)


COMMANDS = (verify, check, generate, list_, export)
