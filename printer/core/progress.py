"""Long work says how far it has got, to whichever front is listening."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Listener = Callable[[str, int], AbstractContextManager[Callable[[], object]]]
"""Given a label and a total, gives a function to call for each item done."""

listener: ContextVar[Listener] = ContextVar("listener", default=lambda label, total: nullcontext(lambda: None))


def progress(label: str, total: int) -> AbstractContextManager[Callable[[], object]]:
    return listener.get()(label, total)


def followed(label: str, total: int, items: Iterable[T]) -> Iterator[T]:
    """The items, each counted as it comes."""
    with progress(label, total) as advance:
        for item in items:
            advance()
            yield item
