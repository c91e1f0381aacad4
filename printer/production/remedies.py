"""When something does not fit its page, the remedy that we name is one that we have tried."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from printer.core.errors import DoesNotFit, InputError, raise_all
from printer.core.messages import Message
from printer.core.options import LARGE_TYPE, OPTIONS, PrintOptions
from printer.core.papers import paper_named, papers

C = TypeVar("C")
R = TypeVar("R")


def fitted(lay_out: Callable[[C], R], choices: C, others: Callable[[C], Iterable[tuple[Message, C]]]) -> R:
    """`others` gives the changes worth trying, mildest first, each with its words."""
    try:
        return lay_out(choices)
    except InputError as error:
        if not all(isinstance(each, DoesNotFit) for each in error.errors):
            raise
        remedy = Message("nothing_holds_it")
        for words, changed in others(choices):
            with suppress(InputError):
                lay_out(changed)
                remedy = words
                break
        field = next(iter(remedy.fix), "paper")
        raise_all([InputError(each.cause, remedy, each.where).at("", field) for each in error.errors])
        raise


def smaller_shares(options: PrintOptions) -> list[int]:
    return [share for share in reversed(OPTIONS["per_page"].choices) if share < (options.per_page or 0)]


def smaller_type(options: PrintOptions) -> range:
    return range(2 * int((options.type_size or 0) / 2 - 0.01), LARGE_TYPE - 1, -2)


def changed(options: PrintOptions, id: str, **fix: Any) -> tuple[Message, PrintOptions]:
    return Message(id, fix=fix, **fix), replace(options, **fix)


def other_options(options: PrintOptions) -> Iterator[tuple[Message, PrintOptions]]:
    larger = [name for name, size in papers().items() if math.prod(size) > math.prod(paper_named(options.paper))]
    yield from (changed(options, "use_per_page", per_page=share) for share in smaller_shares(options))
    yield from (changed(options, "use_paper", paper=name) for name in larger)
    yield from (changed(options, "use_type_size", type_size=size) for size in smaller_type(options))
    if options.half_sheets:
        yield changed(options, "no_halves", half_sheets=False)
    if options.booklet:
        yield changed(options, "no_booklet", booklet=False)
    plain = {name: OPTIONS[name].default for name in ("large_print", "type_size", "booklet", "per_page", "layout")}
    for name in (options.paper, *larger) if replace(options, **plain) != options else ():
        yield changed(options, "use_plain_paper", paper=name, **plain)
