"""Saying what was done. With `--json`, standard output carries the records and nothing else."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from printer.core.notes import WARNING, counted
from printer.core.options import Printout, Record


def emit(records: Iterable[Record]) -> None:
    for record in records:
        click.echo(json.dumps(record))


def tell(notes: Iterable[str], *, aside: bool) -> None:
    """`aside` is for when standard output carries the result itself."""
    for note in notes:
        click.echo(note, err=aside or note.startswith(WARNING))


def report(printout: Printout, as_json: bool) -> None:
    tell(printout.notes, aside=as_json)
    for path, pages in printout.files.items():
        click.echo(f"Wrote {path}" + (f" ({counted(pages, 'page')})" if pages else ""), err=as_json)
    if as_json:
        emit(printout.records)


def complain(message: str) -> None:
    click.echo("\n".join(f"Error: {line}" for line in message.splitlines()), err=True)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], object]]:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its watcher thread would not survive a fork.
    with tqdm(desc=label, total=total, leave=False, delay=0.3, unit="") as bar:
        yield bar.update
