"""Commands that make, check, list and convert charts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from printer.cli import options
from printer.cli.options import GENRE, PATH, example, one_of, workers
from printer.cli.reporting import complain, emit, report
from printer.core.errors import InputError, raise_all
from printer.core.grid import Size
from printer.documents.options import PrintOptions, Printout


@click.command(epilog=example("verify my-charts/ --json"))
@options.sources
@options.as_json
@options.jobs
def verify(sources: Sequence[str], as_json: bool, jobs: int | None) -> int:
    """Each chart's verdict and grade."""
    from printer.catalogue.sources import judge_all, load
    from printer.documents.records import verdict_record

    failed = False
    with workers(jobs) as pool:
        for verdict in judge_all(load(sources).found, pool):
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


@click.command(epilog=example("check shakashaka-5x5-easy-01 --marks so-far.txt"))
@click.argument("source")
@click.option(
    "--marks",
    type=click.Path(readable=False, allow_dash=True),
    metavar="FILE",
    help="The half-done grid: a pzprv3 file, or typed rows with ? for an open cell.  [default: SOURCE itself]",
)
@options.wording
@options.as_json
def check(source: str, marks: str | None, wording: Path | None, as_json: bool) -> None:
    """Check a half-done grid, and offer the next move."""
    from printer.catalogue.sources import load, source_text, verify_all
    from printer.documents.teaching import checking
    from printer.formats.finding import find_marks
    from printer.resources.wording import Wording

    # The source may be the very file that holds the marks, wrong ones included.
    found = [item if isinstance(item, InputError) else replace(item, marks=None) for item in load([source]).found]
    puzzle, *others = verify_all(found, workers(1))
    if others:
        raise InputError(f"it holds {len(others) + 1} charts, but marks belong to one", "Give just that chart", source)
    result, say = checking.check(puzzle, find_marks(*source_text(marks or source), puzzle.chart)), Wording(wording)
    if as_json:
        emit([checking.check_record(say, result)])
    else:
        click.echo("\n".join(checking.report(say, result)))


@click.command(epilog=example("generate rukkuea --size 8 --grade medium --count 20 --seed spring -o charts.txt"))
@click.argument("genre", type=GENRE)
@options.size
@click.option("--grade", type=options.GRADE, default="easy", show_default=True, help="How hard.")
@click.option("--count", type=click.IntRange(1), default=1, show_default=True, metavar="N", help="How many charts.")
@options.seed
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
def generate(
    genre: str,
    size: Size | None,
    grade: str,
    count: int,
    seed: str | None,
    best_of: int,
    output: Path | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Compose new charts, each proved and graded."""
    from printer.catalogue import generating
    from printer.core.dice import fresh_seed
    from printer.documents.records import puzzle_record
    from printer.formats.typed import write_typed
    from printer.genres import GENRES
    from printer.resources.writing import write_files

    if seed is None:
        click.echo(f"Seed: {(seed := fresh_seed())}", err=True)
    with workers(jobs) as pool:
        kind = generating.Kind(genre, size or GENRES[genre].usual_size, grade)
        puzzles = generating.generate(kind, count, seed, pool, best_of=best_of)
    text = write_typed((puzzle.chart, None) for puzzle in puzzles)
    if output:
        write_files({output: text.encode()})
        click.echo(f"Wrote {output} ({count} chart{'s' * (count > 1)})", err=as_json)
    if as_json:
        emit(map(puzzle_record, puzzles))
    elif not output:
        click.echo(text, nl=False)


@click.command("list", epilog=example("list", "list putteria --size 8 --grade hard"))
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
    from printer.catalogue.shelves import charts_on, shelves
    from printer.catalogue.sources import verify_all
    from printer.documents.records import puzzle_record

    stock = [(chart, shelf.kind) for shelf in shelves(genre, size, grade, daily=daily) for chart in charts_on(shelf)]
    if not stock:
        click.echo("The catalogue has no such charts. 'generate' or 'pack' can compose some.", err=True)
    elif as_json:
        with workers(jobs) as pool:
            emit(map(puzzle_record, verify_all([chart for chart, _ in stock], pool, always_sat=False)))
    else:
        click.echo("\n".join(f"{chart.id:30}{kind.genre:12}{kind.size!s:7}{kind.grade}" for chart, kind in stock))


@click.command(epilog=example("export shakashaka-7x7-easy-01 --to svg", "export my-charts.txt --to url"))
@options.sources
@click.option("--to", required=True, type=one_of("svg", "png", "url", "pzprv3", "chart"), help="The format.")
@click.option("--answer", is_flag=True, help="Draw the answer, or include it.")
@click.option(
    "-o",
    "--output",
    type=options.OUTPUT,
    metavar="PATH",
    help="A file or a folder.  [default: out/ for pictures, else standard output]",
)
@click.option("--ink-saver", is_flag=True, help="Ruled shading in place of solid black.")
@options.as_json
@options.jobs
def export(
    sources: Sequence[str],
    to: str,
    answer: bool,
    output: Path | None,
    ink_saver: bool,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Single pictures, and other programs' formats.

    A draft with no single answer can still be converted to url, pzprv3 or chart.
    """
    from printer.catalogue.sources import judge_all, load
    from printer.documents.exporting import PICTURES, as_picture, as_text, export_paths
    from printer.documents.kit import Kit
    from printer.documents.records import verdict_record
    from printer.resources.writing import write_files

    if answer and to == "url":
        raise click.UsageError("A link cannot hold an answer. Use --to pzprv3.")
    if output and output.suffix.lower() in (".svg", ".png", ".pdf") and output.suffix.lower() != f".{to}":
        raise click.UsageError(f"{output.name} is no name for --to {to}.")
    loaded = load(sources)
    with workers(jobs) as pool:
        verdicts = list(judge_all(loaded.found, pool, always_sat=False))
    needs_proof = answer or as_json or to in PICTURES
    raise_all([verdict.error for verdict in verdicts if verdict.error and (needs_proof or not verdict.chart)])
    for verdict in verdicts:
        if verdict.error:
            click.echo(f"Warning: {verdict.error}", err=True)
    pairs = [
        (verdict.chart, verdict.puzzle.answer if answer and verdict.puzzle else None)
        for verdict in verdicts
        if verdict.chart
    ]
    paths = export_paths([chart for chart, _ in pairs], to, answer, output or Path("out"))
    if to in PICTURES:
        kit = Kit(PrintOptions(ink_saver=ink_saver))
        files = {
            path: as_picture(kit, verdict.puzzle, to, answer)
            for path, verdict in zip(paths, verdicts)
            if verdict.puzzle
        }
    elif output and (output.is_dir() or (to == "pzprv3" and len(pairs) > 1)):
        files = {path: as_text([pair], to).encode() for path, pair in zip(paths, pairs)}
    else:
        files = {output: as_text(pairs, to).encode()} if output else {}
    if not files and not as_json:
        click.echo(as_text(pairs, to), nl=False)
    write_files(files, loaded.files)
    report(
        Printout(dict.fromkeys(files, 0), [verdict_record(verdict) for verdict in verdicts if as_json]),
        as_json,
    )


COMMANDS = (verify, check, generate, list_, export)
