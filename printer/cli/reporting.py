"""Saying what was done. With `--json`, standard output carries the records and nothing else."""

import json
from collections.abc import Iterable

import click

from printer.documents.options import Printout, Record

_FLIP = "Print on both sides, flipping on the short edge. Then fold and staple."


def emit(records: Iterable[Record]) -> None:
    for record in records:
        click.echo(json.dumps(record))


def report(printout: Printout, as_json: bool, *, booklet: bool = False) -> None:
    for note in printout.notes:
        click.echo(note, err=as_json)
    for path, pages in printout.files.items():
        click.echo(f"Wrote {path}" + (f" ({pages} page{'s' * (pages > 1)})" if pages else ""), err=as_json)
    if booklet:
        click.echo(_FLIP, err=as_json)
    if as_json:
        emit(printout.records)


def complain(message: str) -> None:
    click.echo("\n".join(f"Error: {line}" for line in message.splitlines()), err=True)
