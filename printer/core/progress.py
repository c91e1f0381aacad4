"""Long work says how far it has got, to whichever front is listening."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

Listener = Callable[[str, int], AbstractContextManager[Callable[[], object]]]
"""Given a label and a total, gives a function to call for each item done."""

listener: ContextVar[Listener] = ContextVar("listener", default=lambda label, total: nullcontext(lambda: None))


def progress(label: str, total: int) -> AbstractContextManager[Callable[[], object]]:
    return listener.get()(label, total)
