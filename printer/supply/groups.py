"""A mixed class: the size and grade of each group, and what each pupil's line in the roster asks for."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence

from printer.core.chart import GRADES
from printer.core.errors import InputError, placed_at, quoted, raise_all
from printer.core.grid import Size
from printer.core.options import LARGE_TYPE, LARGEST_TYPE
from printer.formats.rosters import Pupil
from printer.supply.class_sets import Needs
from printer.supply.kinds import Kind
from printer.supply.names import plain_name

_FORM = 'Write it as NAME=SIZE GRADE, such as "support=5x5 easy"'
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


def group_key(name: str) -> str:
    """A spreadsheet may write the group 1 as 1.0, and a Japanese keyboard types it full width."""
    name = unicodedata.normalize("NFKC", name)
    return " ".join(re.sub(r"(?<=^[0-9])\.0$", "", name).casefold().split())


def read_groups(specs: Iterable[str], usual: Kind) -> dict[str, Kind]:
    """By name as typed. A group that gives only a size or only a grade takes the other from `usual`."""
    groups: dict[str, Kind] = {}
    for spec in specs:
        name, _, words = (part.strip() for part in spec.rpartition("="))
        where, grades = f"--group {quoted(spec)}", re.findall("|".join(GRADES), words.lower())
        size = re.sub("|".join(GRADES), "", words.lower()).strip(" ,;")
        if not (name and words) or len(grades) > 1 or re.search(r"[^\dx×*\s]", size):
            raise InputError(
                "this is not a group with its size and grade", f"{_FORM}. The grades are {', '.join(GRADES)}", where
            )
        if group_key(name) in map(group_key, groups):
            raise InputError(f"the group {quoted(name)} is given twice", "Give each once", where)
        with placed_at(where):
            kind = usual._replace(
                size=Size.parse(size) if size else usual.size, grade=grades[0] if grades else usual.grade
            )
            if kind.design.pattern and kind.size != usual.size:
                raise InputError("a pattern suits only one size", "Give the groups only grades, or leave out --pattern")
            groups[name] = kind.checked()
    return groups


def _groups_of(pupils: Sequence[Pupil], names: Collection[str], may_be_blank: bool) -> list[str]:
    known = {group_key(name): name for name in names} | ({"": ""} if may_be_blank else {})
    columns = [
        [each.details.get(kind, "") for each in pupils] for kind in ("group", "level") if kind in pupils[0].details
    ]
    if not columns:
        remedy = "Give it a heading line, with a column called Group or Level"
        raise InputError(
            "the roster does not say which group each pupil is in", remedy, pupils[0].where.rpartition(":")[0]
        )
    # A school's own export may have both, and then one of them is the tutor group.
    values = max(columns, key=lambda column: sum(bool(known.get(group_key(value))) for value in column))
    strays = {
        group_key(value): (value, pupil)
        for value, pupil in reversed([*zip(values, pupils)])
        if group_key(value) not in known
    }
    if strays:
        listed = ", ".join(
            quoted(value) if value else "a blank" for value, _ in map(strays.__getitem__, sorted(strays))
        )
        remedy = f"The groups are {', '.join(map(quoted, names))}: mend the roster, or add a --group for each"
        remedy += ". With --size or --grade, a blank takes those" * ("" in strays)
        first = next(pupil for value, pupil in zip(values, pupils) if group_key(value) in strays)
        raise InputError(f"no group is called {listed}", remedy, first.where)
    return [known[group_key(value)] for value in values]


def _type_size(pupil: Pupil) -> float | None:
    text = pupil.details.get("large print", "").lower()
    if text in _YES or text in _NO:
        return float(LARGE_TYPE) if text in _YES else None
    number = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?) ?(?:pt|points?)?", text)
    if not (number and LARGE_TYPE <= (size := float(number[1].replace(",", "."))) <= LARGEST_TYPE):
        remedy = f"Write yes, no, or a type size from {LARGE_TYPE} to {LARGEST_TYPE}"
        raise InputError(f"{quoted(text)} cannot stand under Large print", remedy, pupil.where)
    return size


def needs_of(pupils: Sequence[Pupil], groups: Mapping[str, Kind], *, may_be_blank: bool) -> list[Needs]:
    """With no groups, the roster's own are not looked at."""
    needs, errors = [], []
    for pupil, group in zip(pupils, _groups_of(pupils, groups, may_be_blank) if groups else [""] * len(pupils)):
        language = pupil.details.get("language", "")
        try:
            needs.append(Needs(group, _type_size(pupil), _LANGUAGES.get(plain_name(language), language.lower())))
        except InputError as error:
            errors.append(error)
    raise_all(errors)
    return needs
