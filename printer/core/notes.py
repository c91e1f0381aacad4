"""What a run says when nothing is wrong."""

WARNING = "Warning: "


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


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
