"""What a run says when nothing is wrong."""

from collections.abc import Sequence

WARNING = "Warning: "


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def at_most(items: Sequence[str], most: int) -> list[str]:
    """The first few, and how many more there are."""
    return [*items[:most], f"and {len(items) - most:,} more"] if len(items) > most else list(items)


def warning(text: str) -> str:
    """A note that must not be missed. The command sends these to standard error."""
    return WARNING + text


class Note(str):
    """A note that an ordinary run ends with. The web page says it in its own language, by its name."""

    name: str
    values: dict[str, object]


def named_note(name: str, text: str, **values: object) -> Note:
    note = Note(text)
    note.name, note.values = name, values
    return note
