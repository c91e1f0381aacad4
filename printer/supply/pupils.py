"""A class: its pupils, with what each one's line in the roster asks for, and the size and grade of each group."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from printer.core.arguments import text
from printer.core.chart import GRADES
from printer.core.errors import InputError, altered, each_read, fault
from printer.core.grid import Size
from printer.core.messages import Alert, Location, Message
from printer.core.options import LARGE_TYPE, LARGEST_TYPE, Layer, PrintOptions, layered
from printer.files.reader import Reader
from printer.formats.rosters import RosterLine
from printer.supply.kinds import Kind
from printer.supply.names import exact_name, plain_name

LISTED_AS, CODE = "listed as", "code"
"""Details of a line that no class list has, but that a set file or the web page's table knows."""
_ALIKE = 0.8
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
    head_start: bool = False
    listed_as: str = ""
    """The name in the class list, where it has been mended since."""
    where: str = field(default="", compare=False)

    def over(self, options: PrintOptions) -> PrintOptions:
        own = Layer({name: value for name in ("type_size", "head_start") if (value := getattr(self, name))})
        return layered(options, own) if own else options

    def as_line(self) -> RosterLine:
        details = {"group": self.group, "large print": f"{self.type_size or 0:g}", "language": self.lang}
        details |= {"head start": "yes" if self.head_start else "no", LISTED_AS: self.listed_as}
        return RosterLine(self.name, Location(self.where), details)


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


def kinds_of(groups: Iterable[PupilGroup | str], usual: Kind, earlier: Mapping[str, Kind] = {}) -> dict[str, Kind]:
    """By name. What a group leaves out stays as it was `earlier`, or else is as `usual`."""
    kinds, spelt = dict[str, Kind](), {group_key(name): name for name in earlier}
    for name, size, grade in (each if isinstance(each, PupilGroup) else read_group(each) for each in groups):
        try:
            if group_key(name) in map(group_key, kinds):
                raise fault("group_twice", name=name)
            kind = earlier.get(name := spelt.get(group_key(name), name), usual)
            kind = kind.at(grade or kind.grade)
            kind = kind._replace(size=Size.parse(size)) if size else kind
            if kind.design.pattern and kind.size != usual.size:
                raise fault("pattern_and_groups")
            kinds[name] = kind.checked()
        except InputError as error:
            raise altered(error, where=Message("at_group", name=name), field="groups") from None
    return {**earlier, **kinds}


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
    language, begun = line.details.get("language", ""), line.details.get("head start", "").lower()
    if begun not in (*_YES, *_NO):
        raise fault("not_yes_or_no", line.where, text=begun)
    lang, listed_as = _LANGUAGES.get(plain_name(language), language.lower()), line.details.get(LISTED_AS, "")
    return Pupil(
        line.name, group, _type_size(line), lang, begun in _YES, "" if listed_as == line.name else listed_as, line.where
    )


def matched(lines: Sequence[RosterLine], known: Sequence[Pupil], *, loosely: bool = False) -> dict[int, int]:
    """For each line that is a known pupil's, that pupil's place. If `loosely`, a name may have been respelt."""
    pairs: dict[int, int] = {}

    def pair(are_one: Callable[[str, Pupil], bool], *, only_if_sure: bool = False) -> None:
        for at, line in enumerate(lines):
            free = () if at in pairs else (n for n in range(len(known)) if n not in taken)
            fitting = [n for n in free if are_one(line.name, known[n])]
            if fitting and not (only_if_sure and fitting[1:]):
                pairs[at] = fitting[0]
                taken.add(fitting[0])

    taken, exact = set[int](), cache(exact_name)
    pair(lambda name, pupil: exact(name) == exact(pupil.name))
    pair(lambda name, pupil: bool(name) and exact(name) == exact(pupil.listed_as))
    if loosely:
        pair(
            lambda name, pupil: SequenceMatcher(None, plain_name(name), plain_name(pupil.name)).ratio() >= _ALIKE,
            only_if_sure=True,
        )
    return pairs


def group_columns(lines: Sequence[RosterLine], groups: Collection[str]) -> list[str]:
    """Those that name any of these groups. A gradebook's own Group or Level may mean something else altogether."""
    keys = {*map(group_key, groups)} - {""}
    return [kind for kind in ("group", "level") if keys & {group_key(line.details.get(kind, "")) for line in lines}]


def remembered(
    lines: Sequence[RosterLine], known: Sequence[Pupil], groups: Collection[str], reader: Reader, *, loosely: bool
) -> list[RosterLine]:
    """A class list with its gaps filled from what an earlier set knows. `groups` has "" if a pupil may be in none."""
    pairs, columns, filled = matched(lines, known, loosely=loosely), group_columns(lines, groups), []
    ((largest, _),) = Counter(pupil.group for pupil in known).most_common(1)
    for at, line in enumerate(lines):
        said = {kind: value for kind, value in line.details.items() if value and kind not in ("group", "level")}
        before = known[pairs[at]].as_line() if at in pairs else line._replace(details={})
        group = next(filter(None, map(line.details.get, columns)), before.details.get("group", ""))
        if not group and "" not in groups:
            reader.note(Alert("joins_group", line.where, name=line.name, group=(group := largest)))
        is_known = exact_name(line.name) in map(exact_name, (before.name, before.details.get(LISTED_AS, "")))
        if not is_known:
            reader.note(Message("taken_as_respelt", line.where, name=line.name, other=before.name))
        filled.append(
            RosterLine(before.name if is_known else line.name, line.where, {**before.details, **said, "group": group})
        )
    return filled


def pupils_of(lines: Sequence[RosterLine], groups: Collection[str], *, may_be_blank: bool) -> list[Pupil]:
    """With no groups, the roster's own are not looked at."""
    names = _groups_of(lines, groups, may_be_blank) if groups else [""] * len(lines)
    return each_read(zip(lines, names), lambda pair: pupil_of(*pair))
