"""Commands for publishers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from printer.cli import options
from printer.cli.options import PATH, command, one_of
from printer.cli.reports import complain, emit, report, tell
from printer.core.errors import InputError, raise_all


@command("init vol1.toml")
@click.argument("file", type=PATH, default="book.toml")
def init(file: Path) -> None:
    """Write a commented manifest to start a book from."""
    from printer.operations.init import init

    init(file)
    click.echo(f"Wrote {file}. Edit it, then run: puzzle-printer book {file}")


@command("book vol1.toml vol2.toml -o out")
@click.argument("manifests", nargs=-1, required=True, type=PATH, metavar="MANIFEST...")
@options.file("-o --output", "Each book gets a folder here.", "FOLDER", default="out", show_default=True)
@click.option("--relock", is_flag=True, help="Pick every puzzle afresh, from the manifest's seed.")
@options.number(
    "--replace", "Another puzzle for this number; every other keeps its own. May be given again.", multiple=True
)
@options.encoding
@options.as_json
@options.jobs
def book(manifests: Sequence[Path], output: Path, as_json: bool, **choices: Any) -> int:
    """Build books: interior, cover, screen edition, sample, proof report and shop listing."""
    from printer.operations.book import books
    from printer.production.output import check_output

    if choices["replace"] and (choices["relock"] or len(set(manifests)) > 1):
        raise click.UsageError("--replace goes with one manifest, and without --relock.")
    check_output(output, folder=True)
    failed = []
    for manifest, made, error in books(manifests, **choices):
        try:
            if made:
                report(made.save(output), as_json, by_edition=True)
            raise_all([error] if error else [])
        except InputError as fault:
            failed.append(str(manifest))
            complain(str(fault))
    if (total := len(set(manifests))) > 1:
        summary = f"Built {total - len(failed)} of {total} books." + (f" Failed: {', '.join(failed)}" if failed else "")
        click.echo(summary, err=as_json or bool(failed))
    return 1 if failed else 0


@command("preflight out/vol1/interior.pdf --vendor kdp")
@click.argument("pdf", type=PATH)
@click.option("--vendor", required=True, metavar="NAME", help="kdp, ingram, lulu or home.")
@click.option("--stock", type=one_of("white", "cream"), default="white", help="The paper.  [default: white]")
@options.file("--vendors", "Your own figures for a vendor.")
@options.number("--pages", "For a cover: the interior's page count.", 9999)
@options.encoding
@options.as_json
def preflight(pdf: Path, vendor: str, as_json: bool, **choices: Any) -> None:
    """Check any PDF interior or cover against a vendor's rules."""
    from printer.operations.preflight import preflight

    try:
        checked = preflight(pdf, vendor, **choices)
    except InputError as error:
        raise click.BadParameter(str(error), param_hint="--vendor") if error.field == "vendor" else error from None
    tell(checked.notes, aside=as_json)
    emit(checked.records if as_json else ())
    raise_all([InputError(fault, "", f"{pdf}: {each['rule']}") for each in checked.records for fault in each["faults"]])


COMMANDS = (init, book, preflight)
