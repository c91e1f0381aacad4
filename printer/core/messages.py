"""What a run has to tell, as data. Each message is an id and its values, and `layouts/messages/` has the sentences."""

from collections.abc import Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any, Self

from printer.core.shipped import LAYOUTS

REMEDY = ".remedy"
"""Added to an error's id, it gives that of its remedy."""


class Location(str):
    """Where something lies, as the terminal writes it. It keeps its parts, for the page to write in its own way."""

    __slots__ = ("line", "source")
    source: str
    line: int

    def __new__(cls, source: object, line: int = 0, detail: str = "") -> Self:
        text = f"{source}:{line}" if line else str(source)
        place = super().__new__(cls, f"{text}: {detail}" if detail else text)
        place.source, place.line = str(source), line
        return place


class Message(str):
    """It reads as its English, so a program may treat it as text."""

    id: str
    where: str
    values: Mapping[str, Any]
    fix: Mapping[str, Any]
    """The options that would do what it advises."""

    def __new__(cls, id: str, where: str = "", /, *, fix: Mapping[str, Any] | None = None, **values: Any) -> Self:
        message = super().__new__(cls, _TERMINAL.sentence(id, values, where, is_warning=cls is Alert))
        message.id, message.where, message.values, message.fix = id, where, values, fix or {}
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (type(self), str(self)), vars(self)


class Alert(Message):
    """A note that must not be missed. The command sends these to standard error."""


@cache
def phrasebook(language: str, *, for_page: bool = False) -> dict[str, str]:
    """Each id's sentence. The English file has a table of those that the page puts in other terms."""
    import tomllib

    entries = tomllib.loads((LAYOUTS / "messages" / f"{language}.toml").read_text(encoding="utf-8"))
    own_terms, sentences = entries.pop("page", {}), dict[str, str]()
    for id, entry in (*entries.items(), *(own_terms.items() if for_page else ())):
        sentences |= {id: entry} if isinstance(entry, str) else dict(zip((id, id + REMEDY), entry))
    return sentences


class Teller(Formatter):
    """Makes sentences of messages, as the terminal says them. The English file describes the gaps."""

    def template(self, id: str) -> str:
        return phrasebook("en")[id]

    def sentence(self, id: str, values: Mapping[str, Any], where: str = "", *, is_warning: bool = False) -> str:
        text = self.vformat(self.template(id), (), values)
        if place := where and self.place(where):
            text = self.sentence("placed", {"where": place, "what": text})
        return self.sentence("warning", {"what": text}) if is_warning else text

    def place(self, where: str) -> str:
        return where

    def quoted(self, text: str) -> str:
        return quoted(text)

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return self.sentence(key[1:], kwargs) if (key := str(key)).startswith("@") else kwargs[key]

    def format_field(self, value: Any, format_spec: str) -> str:
        is_list = type(value) in (list, tuple)
        if "|" in format_spec:
            return format_spec.split("|")[(len(value) if is_list else value) != 1]
        if is_list:
            each, _, joint = format_spec.partition(" ")
            return self.template(joint or "comma").join(self.format_field(item, each) for item in value)
        return self.quoted(str(value)) if format_spec == "q" else format(value, format_spec)


_TERMINAL = Teller()


def quoted(text: str) -> str:
    """A user's text, short and printable enough for one line."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def at_most(items: Sequence[Any], most: int) -> list[Any]:
    """The first few, and how many more there are."""
    return [*items[:most], Message("and_more", count=len(items) - most)] if len(items) > most else list(items)
