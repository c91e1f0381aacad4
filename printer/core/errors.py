"""The one error that users see: where, why, and what to do."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar

from printer.core.messages import REMEDY, Message, at_most, phrasebook

T = TypeVar("T")
R = TypeVar("R")


class InputError(Exception):
    """Something is wrong with what the user gave us. The text is ready to show."""

    field = ""
    """The option or argument at fault, if one is."""

    def __init__(self, cause: str, remedy: str = "", where: str = "") -> None:
        super().__init__(cause, remedy, where)
        self.cause = cause
        self.remedy = remedy
        self.where = where

    def __str__(self) -> str:
        return str(as_note(self))

    @property
    def fix(self) -> Mapping[str, Any]:
        """The options that would carry out the remedy, if any would."""
        return self.remedy.fix if isinstance(self.remedy, Message) else {}

    @property
    def errors(self) -> Sequence["InputError"]:
        return [self]

    def at(self, where: str, field: str = "") -> "InputError":
        """The same error, with this place and field unless it knows its own."""
        return altered(self, where=self.where or where, field=self.field or field)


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
        self.args, self.field = (errors,), errors[0].field
        self._errors = list({str(fault): fault for error in errors for fault in error.errors}.values())

    @property
    def errors(self) -> Sequence[InputError]:
        return self._errors

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))

    def at(self, where: str, field: str = "") -> InputError:
        return ManyErrors([error.at(where, field) for error in self.errors])


def fault(id: str, where: str = "", /, *, remedy: Message | None = None, field: str = "", **values: Any) -> InputError:
    """The error with this id, and its own remedy unless it is given another. A `fix` goes with the remedy."""
    if remedy is None and id + REMEDY in phrasebook("en"):
        remedy = Message(id + REMEDY, **values)
    return InputError(Message(id, **values), remedy or "", where).at("", field)


def altered(error: InputError, **parts: str) -> InputError:
    vars(other := copy(error)).update(parts)
    other.args = (other.cause, other.remedy, other.where)
    return other


def as_note(error: InputError, kind: type[Message] = Message) -> Message:
    """Its whole sentence."""
    id = "error" if error.remedy else "error_without_remedy"
    return kind(id, error.where, fix=error.fix, cause=error.cause, remedy=error.remedy)


def inside(error: InputError, where: str) -> InputError:
    """A fault in a file that another file names at `where`. It tells both places."""
    return ManyErrors(
        [altered(each, cause=Message("as_it_is", each.where, what=each.cause), where=where) for each in error.errors]
    )


@contextmanager
def placed_at(where: str = "", field: str = "") -> Iterator[None]:
    """An error that does not know its place, or its field, gets these."""
    try:
        yield
    except InputError as error:
        raise error.at(where, field) from None


def raise_all(errors: Sequence[InputError]) -> None:
    if different := list({str(error): error for error in errors}.values()):
        raise different[0] if len(different) == 1 else ManyErrors(different)


def suggest(word: str, choices: Iterable[str], field: str = "") -> Message:
    """A remedy for a name that is not among the choices."""
    from difflib import get_close_matches

    names = list(choices)
    for close in get_close_matches(word.lower(), names, n=1):
        return Message("did_you_mean", fix={field: close} if field else {}, close=close, choices=at_most(names, 24))
    return Message("use_one_of", choices=at_most(names, 24))


def each_read(items: Iterable[T], read: Callable[[T], R]) -> list[R]:
    """Read them all, so that one run reports the faults of each."""
    values, errors = [], []
    for item in items:
        try:
            values.append(read(item))
        except InputError as error:
            errors.append(error)
    raise_all(errors)
    return values
