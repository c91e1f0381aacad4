"""The one error that users see: where, why, and what to do."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager


class InputError(Exception):
    """Something is wrong with what the user gave us. The text is ready to show."""

    def __init__(self, cause: str, remedy: str = "", where: str = "") -> None:
        super().__init__(cause, remedy, where)
        self.cause = cause
        self.remedy = remedy
        self.where = where

    def __str__(self) -> str:
        text = f"{self.cause}. {self.remedy}." if self.remedy else f"{self.cause}."
        return f"{self.where}: {text}" if self.where else text

    @property
    def errors(self) -> Sequence["InputError"]:
        return [self]

    def at(self, where: str) -> "InputError":
        """The same error, placed at `where` unless it already knows its place."""
        return type(self)(self.cause, self.remedy, self.where or where)


class OtherGenre(InputError):
    """A puzzle of a kind that this program does not know, which a run may be told to pass over."""


class DoesNotFit(InputError):
    """Something is too large for its page. The operation finds the remedy, by trying other papers and type sizes."""


class Disagreement(AssertionError):
    """The witnesses differ about a chart. That is a fault in this program, so the run stops."""


class ManyErrors(InputError):
    """Several faults found in one run, a line each."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        super().__init__(errors[0].cause, errors[0].remedy, errors[0].where)
        self.args = (errors,)
        self._errors = list({str(fault): fault for error in errors for fault in error.errors}.values())

    @property
    def errors(self) -> Sequence[InputError]:
        return self._errors

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))

    def at(self, where: str) -> InputError:
        return ManyErrors([error.at(where) for error in self.errors])


@contextmanager
def placed_at(where: str) -> Iterator[None]:
    """An error that does not know its place gets this one."""
    try:
        yield
    except InputError as error:
        raise error.at(where) from None


def raise_all(errors: Sequence[InputError]) -> None:
    if different := list({str(error): error for error in errors}.values()):
        raise different[0] if len(different) == 1 else ManyErrors(different)


def suggest(word: str, choices: Iterable[str]) -> str:
    """A remedy for a name that is not among the choices."""
    from difflib import get_close_matches

    names = list(choices)
    every = f"Use one of: {', '.join(names[:24])}{', …' if len(names) > 24 else ''}"
    close = get_close_matches(word.lower(), names, n=1)
    return f"Did you mean '{close[0]}'? {every}" if close else every


def quoted(text: str) -> str:
    """A user's text, short and printable enough for an error line."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
