"""Commands that make, check, list and convert charts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from printer.cli import options
from printer.cli.options import GENRE, PATH, command, one_of
from printer.cli.reporting import complain, emit, report, tell
from printer.core.dice import fresh_seed
from printer.core.grid import Size
from printer.core.notes import counted
from printer.core.options import PrintOptions


@command("verify my-charts/ --json", "verify drafts.txt -o drafts.pdf")
@options.sources
@options.skip_other_genres
@options.page_options_but(
    *options.FOR_SHEETS, "per_page", "rules", output="Also write a PDF, with pages for each draft."
)
def verify(sources: Sequence[str], skip_other_genres: bool, pages: options.Pages) -> int:
    """Each chart's verdict and grade.

    With -o, also a page for each draft's author: its rival answers or its clash, and a clue that would mend it.
    """
    from printer.operations import charts

    as_json = pages.as_json
    judged = charts.judge_sources(
        sources, encoding=pages.options.encoding, skip_other_genres=skip_other_genres, jobs=pages.jobs
    )
    tell(judged.reader.notes, aside=True)
    verdicts: Iterable[Any] = judged.verdicts
    if pages.output:
        from printer.operations.setting import draft_report

        made = draft_report(verdicts := list(verdicts), pages.options, judged.reader)
        report(replace(made, records=[], notes=[]).save(pages.output), as_json)
    failed = False
    for verdict in verdicts:
        if as_json:
            emit([charts.record_of(verdict)])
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
@click.argument("source")
@click.option(
    "--marks",
    type=click.Path(readable=False, allow_dash=True),
    metavar="FILE",
    help="The half-done grid: a pzprv3 file, or typed rows with ? for an open cell.  [default: any in SOURCE]",
)
@options.on_paper
@options.lang
@options.wording
@options.encoding
@options.as_json
def check(source: str, marks: str | None, sheet: str | None, puzzle: int | None, as_json: bool, **chosen: Any) -> None:
    """Check a half-done grid, and offer the next move."""
    from printer.operations import teaching

    checked = teaching.check(source, marks, PrintOptions(**chosen), sheet=sheet, puzzle=puzzle)
    tell(checked.notes, aside=True)
    if as_json:
        emit(checked.records)
    else:
        click.echo("\n".join(checked.records[0]["report"]))


@command("generate rukkuea --size 8 --grade medium --count 20 --seed spring -o charts.txt")
@click.argument("genre", type=GENRE)
@options.size
@click.option("--grade", type=options.GRADE, default="easy", show_default=True, help="How hard.")
@click.option("--count", type=click.IntRange(1), default=1, show_default=True, metavar="N", help="How many charts.")
@options.seed
@options.design
@click.option(
    "--best-of",
    type=click.IntRange(1, 100),
    default=1,
    metavar="N",
    help="Keep the best-looking of every N candidates.",
)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Where to write.  [default: standard output]")
@options.as_json
@options.jobs
def generate(seed: str | None, output: Path | None, as_json: bool, **choices: Any) -> None:
    """Compose new charts, each proved and graded."""
    from printer.operations import charts
    from printer.operations.output import check_output

    if output:
        check_output(output)
    if seed is None:
        click.echo(f"Seed: {(seed := fresh_seed())}", err=True)
    made = charts.chart_file(seed=seed, **choices)
    if output:
        saved = made.save(output)
        (path,), count = saved.files, len(made.records)
        tell(saved.notes, aside=as_json)
        click.echo(f"Wrote {path} ({counted(count, 'chart')})", err=as_json)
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
def list_(
    genre: str | None, size: Size | None, grade: str | None, daily: bool, as_json: bool, jobs: int | None
) -> None:
    """The catalogue. Any id listed is a SOURCE."""
    from printer.operations import charts

    records = charts.catalogue(genre, size, grade, daily=daily, solved=as_json, jobs=jobs)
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
@click.option(
    "-o",
    "--output",
    type=options.OUTPUT,
    metavar="PATH",
    help="A file or a folder.  [default: out/ for pictures, else standard output]",
)
@options.on_paper
@options.theme
@options.ink_saver
@options.skip_other_genres
@options.encoding
@options.as_json
@options.jobs
def export(
    sources: Sequence[str],
    to: str,
    answer: bool,
    output: str | None,
    sheet: str | None,
    puzzle: int | None,
    skip_other_genres: bool,
    as_json: bool,
    jobs: int | None,
    **chosen: Any,
) -> None:
    """Single pictures, and other programs' formats.

    A draft with no single answer can still be converted to url, pzprv3 or chart.
    """
    from printer.operations import charts

    if answer and to == "url":
        raise click.UsageError("A link cannot hold an answer. Use --to pzprv3.")
    if (suffix := Path(output or "").suffix.lower()) in (".svg", ".png", ".pdf") and suffix != f".{to}":
        raise click.UsageError(f"{output} is no name for --to {to}.")
    made = charts.export(
        sources,
        to,
        answer=answer,
        with_records=as_json,
        sheet=sheet,
        puzzle=puzzle,
        options=PrintOptions(**chosen),
        skip_other_genres=skip_other_genres,
        jobs=jobs,
    )
    if output or not made.text:
        report(made.save(output), as_json)
        return
    tell(made.notes, aside=True)
    emit(made.records) if as_json else click.echo(made.text.decode(), nl=False)


COMMANDS = (verify, check, generate, list_, export)
