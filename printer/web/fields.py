"""Reading a request's fields. Whatever is wrong is blamed on the field that the page should mark."""

import base64
import datetime
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from printer.core.arguments import Upload
from printer.core.errors import InputError, altered, fault
from printer.core.messages import Location
from printer.core.options import Layer, Option, options_for
from printer.layout.theme_files import theme_names
from printer.supply.records import Record
from printer.web.words import PageTeller

LARGEST_REQUEST = 8_000_000
LARGEST_UPLOAD = 2_000_000
_MOST_UPLOADS = 200
_LONGEST_OPTION = 1000
_CHOOSERS = ("sheet", "puzzle")
"""They choose from a file that is sound."""
_SHOWN_BY_THE_FORM = ("took_names", "took_a_list", "took_unheaded", "same_each_time", "nobody_new")
_FIELD_OF_ARGUMENT = {"name_columns": "name_column", "groups": "group"}


def is_on_page(option: Option) -> bool:
    return option.on_page and (option.shipped or option.kind is not Path)


class Fields:
    """A field that is missing, null or empty takes its default."""

    def __init__(self, values: Record, teller: PageTeller) -> None:
        self._values, self.teller, self.lang = values, teller, teller.lang
        self.standing_for = dict(_FIELD_OF_ARGUMENT)
        """The form's name for an operation's argument, where the two differ."""

    def blamed(self, error: InputError) -> Record:
        """An error lies in the text or file that it names, unless another field can put it right."""
        where = error.where.source if isinstance(error.where, Location) else error.where
        placed, _ = self.teller.places.get(where, ("", ""))
        field = error.field if error.fix or not placed or error.field in _CHOOSERS else placed
        fix = {self.standing_for.get(name, name): value for name, value in error.fix.items()}
        return {"field": self.standing_for.get(field, field), "message": self.teller.tell(error), "fix": fix}

    def notes(self, notes: Iterable[str]) -> list[str]:
        return [self.teller.tell(note) for note in notes if getattr(note, "id", "") not in _SHOWN_BY_THE_FORM]

    def place(self, name: str, line: str = "at_line") -> str:
        """What errors call the text of this field. `line` is the id of the words for a line in it."""
        self.teller.places[source := f"<{name}>"] = name, line
        return source

    def page_options(self, command: str) -> Layer:
        """Those that the form gives. None of them can name a file."""
        given = Layer(lang=self.lang)
        for option in filter(is_on_page, options_for(command)):
            if (value := self._get(name := option.name, bool if option.kind is bool else str | int, None)) is None:
                # "Usual" is a choice too, where a set has stored another.
                given |= {name: None} if option.default is None and self._values.get(name) == "" else {}
                continue
            if option.shipped:
                given[name] = self.choice(name, theme_names())
            else:
                given[name] = value if option.kind is bool else option.read(self.text(name, _LONGEST_OPTION))
        return given

    def _get(self, name: str, kinds: Any, default: Any) -> Any:
        if (value := self._values.get(name)) is None or value == "":
            return default
        if not isinstance(value, kinds):
            raise fault("request_unreadable", field=name)
        return value

    def flag(self, name: str, default: bool = False) -> bool:
        return bool(self._get(name, bool, default))

    def text(self, name: str, longest: int = 200) -> str:
        if len(text := str(self._get(name, str | int, ""))) > longest:
            raise fault("text_too_long", field=name, most=longest)
        # JSON can hold half of a surrogate pair, which no encoding can.
        return text.encode(errors="replace").decode().rstrip()

    def choice(self, name: str, among: Collection[str], default: str | None = None) -> str:
        if (chosen := self.text(name)) in among:
            return chosen
        if chosen or default is None:
            raise fault("choose_from_list", field=name)
        return default

    def whole(self, name: str, least: int, most: int) -> int | None:
        if not (text := str(self._get(name, str | int, "")).strip()):
            return None
        if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
            raise fault("whole_number", field=name, least=least, most=most)
        return int(text)

    def date(self, name: str) -> datetime.date:
        try:
            return datetime.date.fromisoformat(self.text(name))
        except ValueError:
            raise fault("whole_date", field=name) from None

    def items(self, name: str, kind: type, most: int) -> list[Any]:
        if len(items := self._get(name, list, [])) > most:
            raise fault("too_many", field=name, most=most)
        if not all(isinstance(item, kind) for item in items):
            raise fault("request_unreadable", field=name)
        return list(items)

    def rows(self, name: str, most: int, *keys: str) -> list[dict[str, str]]:
        """A table of short texts."""
        try:
            rows = (Fields(row, self.teller) for row in self.items(name, dict, most))
            return [{key: " ".join(row.text(key).split()) for key in keys} for row in rows]
        except InputError as error:
            raise altered(error, field=name) from None

    def grid(self, name: str, longest_side: int) -> list[str]:
        rows = self.items(name, str, longest_side)
        if not all(re.fullmatch(rf"[!-~]{{1,{longest_side}}}", row) for row in rows):
            raise fault("request_unreadable", field=name)
        return rows

    def uploads(self, name: str, most: int = _MOST_UPLOADS) -> list[Upload]:
        """A file's name is only what messages call it."""
        uploads = []
        for file in self.items(name, dict, most):
            try:
                data = base64.b64decode(file["data"], validate=True)
                called = "".join(filter(str.isprintable, file["name"]))[:120].strip() or "…"
            except (KeyError, TypeError, ValueError):
                raise fault("upload_unreadable", field=name) from None
            if len(data) > LARGEST_UPLOAD:
                raise fault("upload_too_large", field=name, most=LARGEST_UPLOAD // 1_000_000)
            self.teller.places[called] = name, "at_file_line"
            uploads.append(Upload(called, data))
        return uploads

    def upload(self, name: str) -> Upload | None:
        return next(iter(self.uploads(name, 1)), None)
