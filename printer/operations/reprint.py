"""Sheets of a class set again."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace

from printer.core.arguments import File, a_file, several
from printer.core.options import AnyOptions, Layer, layered
from printer.core.workers import Workers
from printer.files.reader import Reader
from printer.production.class_sets import portable, sheets_output
from printer.production.output import Output
from printer.production.press import Press
from printer.supply import dealer
from printer.supply.class_sets import read_set


def reprint(
    set_file: File | bytes,
    sheets: Iterable[str] = (),
    options: AnyOptions = None,
    *,
    key: bool = False,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> Output:
    """Sheets of a set again, by code or by name; all of them if none is named. With `key`, their key instead."""
    file, given, wanted = a_file("set file", set_file), layered(options), several("sheets", sheets)
    saved = read_set(file, reader := Reader(given.encoding))
    press = Press(portable(saved.look), Layer(answers="none"), options, reader=reader)
    with Workers(jobs, executor) as workers:
        chosen = dealer.proved(saved.find(wanted, str(file)) if wanted else saved.sheets, workers)
        if given.type_size:
            chosen = [sheet._replace(pupil=replace(sheet.pupil, type_size=None)) for sheet in chosen]
        name = "reprint " + (" ".join(sheet.code for sheet in chosen) if wanted else saved.prefix)
        return sheets_output(
            press, chosen, name, given.title.strip() or saved.title, saved.shared, workers, key_only=key
        )
