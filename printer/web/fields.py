"""Reading a request's fields. Whatever is wrong is blamed on the field that the page should mark."""

import base64
import datetime
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from printer.core.errors import InputError
from printer.core.notes import Note
from printer.core.options import Record
from printer.operations.showcase import page_words
from printer.operations.untrusted import Upload

LARGEST_REQUEST = 8_000_000
LARGEST_UPLOAD = 2_000_000
_MOST_UPLOADS = 200
_FLAG = re.compile(r"(?<![\w'-])--(?:no-)?([a-z]+(?:-[a-z]+)*)(?: (?:N|FILE)\b)?")
_OWN_FILES = re.compile(r"[,;] or [^,.;]*--(?:font|wording|layout)\b[^,.;]*")
"""Remedies that only the command offers."""
_FIELD_OF_FLAG = {"large_print": "type_size"}


class Refusal(Exception):
    def __init__(self, *errors: tuple[str, str]) -> None:
        """Each is a field's name, or nothing, with what to tell the user."""
        super().__init__(*errors)
        self.errors = errors


class Fields:
    """A field that is missing, null or empty takes its default."""

    def __init__(self, values: Record, lang: str) -> None:
        self._values, self.lang, self.words = values, lang, page_words(lang)
        self._places = {"the title": "title", "--group": "group"}
        """The field for each place that the engine may name in an error."""
        self._typed = {"title": "the title"}
        self._culprit = ""

    def _say(self, sentence: str, **values: object) -> str:
        return re.sub(r"\{(\w+)\}", lambda gap: str(values.get(gap[1], gap[0])), self.words[sentence])

    def refusal(self, name: str, sentence: str, **values: object) -> Refusal:
        return Refusal((name, self._say(sentence, **values)))

    def in_page_terms(self, message: str) -> str:
        """The engine names the command's options, which the page calls by their labels."""
        if isinstance(message, Note):
            return self._say(f"note_{message.name}", **message.values)

        def label(flag: re.Match[str]) -> str:
            name = flag[1].replace("-", "_")
            words = self.words.get(f"field_{_FIELD_OF_FLAG.get(name, name)}")
            return f"“{words}”" if words else flag[0]

        return _FLAG.sub(label, _OWN_FILES.sub("", self._placed(message)))

    def _placed(self, message: str) -> str:
        """Text that was typed has no file name, and the message will stand beside it, so its line is enough."""
        for name, label in self._typed.items():
            if found := re.match(rf"{re.escape(label)}(?::([0-9]+))?: (.)", message):
                # The table of pupils is read as a list with a heading.
                sentence, headings = ("at_pupil", 1) if name == "rows" else ("at_line", 0)
                is_numbered = found[1] and name != "source"
                start = f"{self._say(sentence, number=int(found[1]) - headings)}: " if is_numbered else ""
                return start + (found[2] if start else found[2].upper()) + message[found.end() :]
        return message if message.startswith(tuple(self._places)) else message[:1].upper() + message[1:]

    def blamed(self, error: InputError, name: str = "") -> Refusal:
        """`name` is for an error whose place is no field's."""

        def field(each: InputError) -> str:
            placed = (own for place, own in self._places.items() if each.where.startswith(place))
            return self._culprit or next(placed, name)

        return Refusal(*((field(each), self.in_page_terms(str(each))) for each in error.errors))

    @contextmanager
    def blaming(self, name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.blamed(error, name) from None

    def blame_only(self, name: str) -> None:
        """From here on the other fields are known to be sound, whatever place an error names."""
        self._culprit = name

    def place(self, name: str) -> str:
        """What errors call the text of this field."""
        self._typed[name] = label = self.words[f"field_{name}"]
        self._places[label] = name
        return label

    def _get(self, name: str, kinds: Any, default: Any) -> Any:
        if (value := self._values.get(name)) is None or value == "":
            return default
        if not isinstance(value, kinds):
            raise self.refusal(name, "error_request")
        return value

    def flag(self, name: str, default: bool = False) -> bool:
        return bool(self._get(name, bool, default))

    def text(self, name: str, longest: int = 200) -> str:
        if len(text := str(self._get(name, str, ""))) > longest:
            raise self.refusal(name, "error_long", most=longest)
        # JSON can hold half of a surrogate pair, which no encoding can.
        return text.encode(errors="replace").decode().rstrip()

    def choice(self, name: str, among: Collection[str], default: str | None = None) -> str:
        if (chosen := self.text(name)) in among:
            return chosen
        if chosen or default is None:
            raise self.refusal(name, "error_choice")
        return default

    def whole(self, name: str, least: int, most: int) -> int | None:
        if not (text := str(self._get(name, str | int, "")).strip()):
            return None
        if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
            raise self.refusal(name, "error_whole", least=least, most=most)
        return int(text)

    def date(self, name: str) -> datetime.date:
        try:
            return datetime.date.fromisoformat(self.text(name))
        except ValueError:
            raise self.refusal(name, "error_date") from None

    def items(self, name: str, kind: type, most: int) -> list[Any]:
        if len(items := self._get(name, list, [])) > most:
            raise self.refusal(name, "error_many", most=most)
        if not all(isinstance(item, kind) for item in items):
            raise self.refusal(name, "error_request")
        return list(items)

    def rows(self, name: str, most: int, *keys: str) -> list[dict[str, str]]:
        """A table of short texts."""
        rows = [Fields(row, self.lang) for row in self.items(name, dict, most)]
        try:
            return [{key: " ".join(row.text(key).split()) for key in keys} for row in rows]
        except Refusal as refusal:
            raise Refusal((name, refusal.errors[0][1])) from None

    def grid(self, name: str, longest_side: int) -> list[str]:
        rows = self.items(name, str, longest_side)
        if not all(re.fullmatch(rf"[!-~]{{1,{longest_side}}}", row) for row in rows):
            raise self.refusal(name, "error_request")
        return rows

    def uploads(self, name: str, most: int = _MOST_UPLOADS) -> list[Upload]:
        """A file's name is only what messages call it."""
        uploads = []
        for file in self.items(name, dict, most):
            try:
                data = base64.b64decode(file["data"], validate=True)
                called = "".join(filter(str.isprintable, file["name"]))[:120].strip() or self.place(name)
            except (KeyError, TypeError, ValueError):
                raise self.refusal(name, "error_file") from None
            if len(data) > LARGEST_UPLOAD:
                raise self.refusal(name, "error_large", most=LARGEST_UPLOAD // 1_000_000)
            self._places[called] = name
            uploads.append(Upload(called, data))
        return uploads

    def upload(self, name: str) -> Upload | None:
        return next(iter(self.uploads(name, 1)), None)
