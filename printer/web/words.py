"""The page's own sentences, and the engine's messages in the page's language and terms."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from printer.core.chart import GRADES
from printer.core.errors import InputError, as_note
from printer.core.grid import Cell
from printer.core.messages import Alert, Location, Message, Teller, phrasebook, quoted
from printer.documents.puzzles import genre_name
from printer.genres import GENRES
from printer.wording.sentences import FIRST_LANGUAGE, Wording, shipped_files


@cache
def page_words(lang: str) -> dict[str, str]:
    file = next(file for file in shipped_files() if file.stem == "web")
    say = Wording(language=lang).about(file.stem)
    return {name: say(name) for name in re.findall(r"\{% block (\w+) %\}", file.read_text(encoding="utf-8"))}


class PageTeller(Teller):
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._say, self._labels = Wording(language=lang), page_words(lang)
        self._sentences = phrasebook(FIRST_LANGUAGE, for_page=True) | phrasebook(lang, for_page=True)
        self.places: dict[str, tuple[str, str]] = {}
        """For each text or file of the request: its field, and the id of the words for a line in it."""
        self.pupils: Sequence[str] = ()
        """The names in the table's rows."""

    def tell(self, told: str | InputError) -> str:
        text = self.format_field(as_note(told) if isinstance(told, InputError) else told, "")
        return text if text.startswith(tuple(self.places)) else text[:1].upper() + text[1:]

    def template(self, id: str) -> str:
        return self._sentences[id]

    def place(self, where: str) -> str:
        """A message stands beside its field, so only a file's name or a line's number adds anything."""
        if isinstance(where, Message):
            return self.format_field(where, "")
        source, line = (where.source, where.line) if isinstance(where, Location) else (where, 0)
        _, id = self.places.get(source, ("", ""))
        if id == "at_file_line" and not line:
            return source
        name = "".join(self.pupils[line - 1 : line])
        return self.sentence(id, {"file": source, "number": line, "name": name}) if id and line else ""

    def quoted(self, text: str) -> str:
        return self.sentence("quotation", {"text": quoted(text)[1:-1]})

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        value = self._labels[key] if str(key).startswith("field_") else super().get_value(key, args, kwargs)  # type: ignore[index]
        if key == "paper":
            return self._labels.get(f"paper_{value}", value)
        if key in ("genre", "asked") and value in GENRES:
            return genre_name(self._say, value)
        return self._say(value) if key == "grade" and value in GRADES else value

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return self.sentence(value.id, value.values, value.where, is_warning=isinstance(value, Alert))
        return (
            self._say("cell", row=value.row, col=value.col, form="")
            if isinstance(value, Cell)
            else super().format_field(value, format_spec)
        )
