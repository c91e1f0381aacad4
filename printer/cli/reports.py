"""Saying what was done. With `--json`, standard output carries the records and nothing else."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from printer.core.messages import Alert, Message

if TYPE_CHECKING:
    from printer.production.output import Printout


def emit(records: Iterable[Mapping[str, object]]) -> None:
    for record in records:
        click.echo(json.dumps(record))


def tell(notes: Iterable[str], *, aside: bool) -> None:
    """`aside` is for when standard output carries the result itself."""
    for note in notes:
        click.echo(note, err=aside or isinstance(note, Alert))


def report(printout: "Printout", as_json: bool, *, by_edition: bool = False) -> None:
    tell(printout.notes, aside=as_json)
    for path, pages in printout.files.items():
        if not by_edition:
            click.echo(Message("wrote_pages" if pages else "wrote", path=path, count=pages), err=as_json)
        elif path.name == "interior.pdf":
            count = sum(each.parent in (path.parent, path.parent / "listing") for each in printout.files)
            click.echo(Message("wrote_edition", folder=path.parent, pages=pages, count=count), err=as_json)
    if as_json:
        emit(printout.records)


def complain(message: str) -> None:
    click.echo("\n".join(f"Error: {line}" for line in message.splitlines()), err=True)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], object]]:
    with click.progressbar(length=total, label=label, file=sys.stderr, show_pos=True, width=0) as bar:
        # A finished bar is wiped, so that only the run's own report stays on the screen.
        try:
            yield partial(bar.update, 1)
        finally:
            bar.hidden = True
            click.echo("\r\x1b[K\x1b[?25h", nl=False, err=True)
