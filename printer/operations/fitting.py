"""When something does not fit its page, the remedy that we name is one that we have tried."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from printer.core.errors import DoesNotFit, InputError, raise_all
from printer.core.options import LARGE_TYPE, PrintOptions
from printer.layout.papers import paper_named, papers

C = TypeVar("C")
R = TypeVar("R")


def fitted(lay_out: Callable[[C], R], choices: C, others: Callable[[C], Iterable[tuple[str, C]]]) -> R:
    """`others` gives the changes worth trying, mildest first, each with its words."""
    try:
        return lay_out(choices)
    except InputError as error:
        if not all(isinstance(fault, DoesNotFit) for fault in error.errors):
            raise
        remedy = "No paper or type size holds it: use 'export --to svg' for a poster"
        for words, changed in others(choices):
            with suppress(InputError):
                lay_out(changed)
                remedy = words
                break
        raise_all([InputError(fault.cause, remedy, fault.where) for fault in error.errors])
        raise


def smaller_type(options: PrintOptions) -> Iterator[int]:
    yield from range(2 * int((options.type_size or 0) / 2 - 0.01), LARGE_TYPE - 1, -2)


def other_options(options: PrintOptions) -> Iterator[tuple[str, PrintOptions]]:
    for share in (2, 1):
        if share < (options.per_page or 0):
            yield f"Use --per-page {share}", replace(options, per_page=share)
    width, height = paper_named(options.paper)
    larger = [name for name, size in papers().items() if size[0] * size[1] > width * height]
    for name in larger:
        yield f"Use --paper {name}", replace(options, paper=name)
    for size in smaller_type(options):
        yield f"Use --type-size {size}", replace(options, type_size=size)
    if options.booklet:
        yield "Leave out --booklet", replace(options, booklet=False)
    plainest = replace(options, large_print=False, type_size=None, booklet=False, per_page=None, layout=None)
    for name in (options.paper, *larger) if plainest != options else ():
        yield (
            f"Use --paper {name}, with no option that enlarges the type or divides the page",
            replace(plainest, paper=name),
        )
