"""Commands for publishers."""

from collections.abc import Sequence
from pathlib import Path

import click

from printer.cli import options
from printer.cli.options import PATH, example, one_of, workers
from printer.cli.reporting import complain, emit, report
from printer.core.errors import InputError, raise_all, suggest


@click.command(epilog=example("init vol1.toml"))
@click.argument("file", type=PATH, default="book.toml")
def init(file: Path) -> None:
    """Write a commented manifest to start a book from."""
    from printer.resources.folders import LAYOUTS
    from printer.resources.writing import write_files

    if file.exists():
        raise InputError("this file exists already", "Choose another name, or delete it first", str(file))
    write_files({file: (LAYOUTS / "manifest.toml").read_bytes()})
    click.echo(f"Wrote {file}. Edit it, then run: puzzle-printer book {file}")


@click.command(epilog=example("book vol1.toml vol2.toml -o out"))
@click.argument("manifests", nargs=-1, required=True, type=PATH, metavar="MANIFEST...")
@click.option(
    "-o",
    "--output",
    type=PATH,
    default="out",
    show_default=True,
    metavar="FOLDER",
    help="Each book gets a folder here.",
)
@click.option("--relock", is_flag=True, help="Pick every puzzle afresh, from the manifest's seed.")
@options.as_json
@options.jobs
def book(manifests: Sequence[Path], output: Path, relock: bool, as_json: bool, jobs: int | None) -> int:
    """Build books: interior, cover, screen edition and proof report."""
    from printer.documents.books.building import build_books

    built, failed = 0, []
    with workers(jobs) as pool:
        for manifest, result in build_books(manifests, output, pool, relock=relock):
            if isinstance(result, InputError):
                failed.append(str(manifest))
                complain(str(result))
            else:
                built += 1
                report(result, as_json)
    if len(manifests) > 1:
        summary = f"Built {built} of {built + len(failed)} books." + (f" Failed: {', '.join(failed)}" if failed else "")
        click.echo(summary, err=as_json or bool(failed))
    return 1 if failed else 0


@click.command(epilog=example("preflight out/vol1/interior.pdf --vendor kdp"))
@click.argument("pdf", type=PATH)
@click.option("--vendor", required=True, metavar="NAME", help="kdp, ingram, lulu or home.")
@click.option(
    "--stock",
    type=one_of("white", "cream"),
    default="white",
    show_default=True,
    help="The paper, which sets the most pages.",
)
@click.option("--vendors", type=PATH, metavar="FILE", help="Your own figures for a vendor.")
@options.as_json
def preflight(pdf: Path, vendor: str, stock: str, vendors: Path | None, as_json: bool) -> None:
    """Check any PDF interior against a vendor's rules."""
    from printer.output.preflight import preflight
    from printer.output.vendors import load_vendors
    from printer.resources.reading import read_bytes

    known = load_vendors(vendors)
    if vendor.lower() not in known:
        raise click.BadParameter(f"{vendor!r} is not known. {suggest(vendor, known)}.", param_hint="--vendor")
    results = preflight(read_bytes(pdf, 650_000_000), known[vendor.lower()], stock, str(pdf))
    if as_json:
        emit({"file": str(pdf), "rule": rule, "passed": not faults, "faults": faults} for rule, faults in results)
    raise_all([InputError(fault, "", f"{pdf}: {rule}") for rule, faults in results for fault in faults])
    click.echo(f"{pdf} passes all {len(results)} checks for {known[vendor.lower()].name}.", err=as_json)


COMMANDS = (init, book, preflight)
