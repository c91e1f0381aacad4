"""A class: its pupils, with what each one's line in the roster asks for, and the size and grade of each group."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printer.core.arguments import text
from printer.core.chart import GRADES
from printer.core.errors import InputError, altered, each_read, fault
from printer.core.grid import Size
from printer.core.messages import Message
from printer.core.options import LARGE_TYPE, LARGEST_TYPE, Layer, PrintOptions, layered
from printer.formats.rosters import RosterLine
from printer.supply.kinds import Kind
from printer.supply.names import plain_name

_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "ja", "sí", "si", "oui", "はい", "○")
_NO = ("", "no", "n", "false", "0", "-", "–", "nein", "non", "いいえ")
_LANGUAGES = {
    "english": "en",
    "spanish": "es",
    "espanol": "es",
    "german": "de",
    "deutsch": "de",
    "japanese": "ja",
    "日本語": "ja",
}


@dataclass(frozen=True)
class Pupil:
    """With what sets their sheet apart from the rest of the class."""

    name: str = ""
    group: str = ""
    type_size: float | None = None
    lang: str = ""
    where: str = field(default="", compare=False)

    def over(self, options: PrintOptions) -> PrintOptions:
        return layered(options, Layer(type_size=self.type_size)) if self.type_size else options


class PupilGroup(NamedTuple):
    """What it leaves empty, it takes from the class."""

    name: str
    size: str
    grade: str


def group_key(name: str) -> str:
    """A spreadsheet may write the group 1 as 1.0, and a Japanese keyboard types it full width."""
    name = unicodedata.normalize("NFKC", name)
    return " ".join(re.sub(r"(?<=^[0-9])\.0$", "", name).casefold().split())


def read_group(spec: str) -> PupilGroup:
    name, _, words = (part.strip() for part in text("a group", spec, "support=5x5 easy").rpartition("="))
    grades, size = re.findall("|".join(GRADES), words.lower()), re.sub("|".join(GRADES), "", words.lower()).strip(" ,;")
    if not (name and words) or len(grades) > 1 or re.search(r"[^\dx×*\s]", size):
        raise fault("not_a_group", Message("at_group", name=spec), grades=GRADES, field="groups")
    return PupilGroup(name, size, "".join(grades))


def kinds_of(groups: Iterable[PupilGroup | str], usual: Kind) -> dict[str, Kind]:
    """By name as typed."""
    kinds: dict[str, Kind] = {}
    for name, size, grade in (each if isinstance(each, PupilGroup) else read_group(each) for each in groups):
        try:
            if group_key(name) in map(group_key, kinds):
                raise fault("group_twice", name=name)
            kind = usual._replace(size=Size.parse(size) if size else usual.size, grade=grade or usual.grade)
            if kind.design.pattern and kind.size != usual.size:
                raise fault("pattern_and_groups")
            kinds[name] = kind.checked()
        except InputError as error:
            raise altered(error, where=Message("at_group", name=name), field="groups") from None
    return kinds


def _groups_of(lines: Sequence[RosterLine], names: Collection[str], may_be_blank: bool) -> list[str]:
    known = {group_key(name): name for name in names} | ({"": ""} if may_be_blank else {})
    columns = [
        [each.details.get(kind, "") for each in lines] for kind in ("group", "level") if kind in lines[0].details
    ]
    if not columns:
        raise fault("no_group_column", lines[0].where.source, field="roster")
    # A school's own export may have both, and then one of them is the tutor group.
    values = max(columns, key=lambda column: sum(bool(known.get(group_key(value))) for value in column))
    if strays := {group_key(value): value for value in reversed(values) if group_key(value) not in known}:
        listed = [Message("in_quotes", text=strays[key]) if key else Message("a_blank") for key in sorted(strays)]
        remedy = Message("mend_groups_or_blanks" if "" in strays else "mend_groups", groups=[*names])
        first = next(line for value, line in zip(values, lines) if group_key(value) in strays)
        raise fault("no_such_group", first.where, names=listed, remedy=remedy, field="groups")
    return [known[group_key(value)] for value in values]


def _type_size(line: RosterLine) -> float | None:
    words = line.details.get("large print", "").lower()
    if words in _YES or words in _NO:
        return float(LARGE_TYPE) if words in _YES else None
    number = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?) ?(?:pt|points?)?", words)
    if not (number and LARGE_TYPE <= (size := float(number[1].replace(",", "."))) <= LARGEST_TYPE):
        raise fault("not_a_type_size", line.where, text=words, least=LARGE_TYPE, most=LARGEST_TYPE)
    return size


def pupil_of(line: RosterLine, group: str = "") -> Pupil:
    language = line.details.get("language", "")
    return Pupil(line.name, group, _type_size(line), _LANGUAGES.get(plain_name(language), language.lower()), line.where)


def pupils_of(lines: Sequence[RosterLine], groups: Collection[str], *, may_be_blank: bool) -> list[Pupil]:
    """With no groups, the roster's own are not looked at."""
    names = _groups_of(lines, groups, may_be_blank) if groups else [""] * len(lines)
    return each_read(zip(lines, names), lambda pair: pupil_of(*pair))
