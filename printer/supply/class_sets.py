"""The set file, which remembers who got which puzzle."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from printer.core.chart import Chart
from printer.core.errors import InputError, quoted, raise_all, suggest
from printer.core.notes import at_most
from printer.core.options import LARGE_TYPE, LARGEST_TYPE, PrintOptions
from printer.files.atomic_write import beside
from printer.files.reading import File, Reader
from printer.files.tables import Table, read_stored, stored
from printer.formats.stored_charts import store_chart, stored_charts
from printer.solving.composing import SYMMETRIES, Design
from printer.supply.names import accents_agree, exact_name, plain_name

SET_VERSION = 2
"""A release that reads only version 1 may not know groups, needs or the look, and would print other sheets."""
_SET_ENDING = "-set.json"
LOOK: dict[str, type] = {
    "answers": str,
    "theme": str,
    "lang": str,
    "type_size": float,
    "per_page": int,
} | dict.fromkeys(
    ("large_print", "rules", "hints", "booklet", "ink_saver", "qr", "coordinates", "grades", "duplex"), bool
)
"""The page options that a set remembers. None names a file, so a set file cannot make us read one."""


class Needs(NamedTuple):
    """What sets one pupil's sheet apart from the rest of the class."""

    group: str = ""
    type_size: float | None = None
    lang: str = ""

    def over(self, options: PrintOptions) -> PrintOptions:
        return replace(options, type_size=self.type_size, per_page=None) if self.type_size else options


class SavedSheet(NamedTuple):
    code: str
    name: str
    charts: list[Chart]
    needs: Needs = Needs()


@dataclass(frozen=True)
class ClassSet:
    title: str
    paper: str
    seed: str
    sheets: list[SavedSheet]
    look: dict[str, Any] = field(default_factory=dict)
    design: Design = field(default_factory=Design)
    shared: bool = False
    """Whether a group's pupils have the same puzzles."""

    @property
    def prefix(self) -> str:
        """The letters that its codes start with."""
        return re.sub(r"[\W\d_]", "", self.sheets[0].code)[:8]

    def is_part_of(self, other: "ClassSet") -> bool:
        """Whether the other set could mark every sheet of this one."""
        return all(sheet[:3] in [each[:3] for each in other.sheets] for sheet in self.sheets)

    def to_bytes(self) -> bytes:
        sheets = [
            {
                "code": code,
                "name": name,
                **{key: value for key, value in needs._asdict().items() if value},
                "charts": [*map(store_chart, own)],
            }
            for code, name, own, needs in self.sheets
        ]
        facts = {"title": self.title, "paper": self.paper, "seed": self.seed, "look": self.look, "shared": self.shared}
        return stored("class set", SET_VERSION, **facts, design=self.design._asdict(), sheets=sheets)

    def find(self, wanted: Sequence[str], where: str) -> list[SavedSheet]:
        """Sheets by code, or by a pupil's name. Pupils who share a whole name are all found by it."""
        found: dict[str, SavedSheet] = {}
        errors = []
        for text in wanted:
            fitting = self._fitting(text)
            are_namesakes = len({exact_name(sheet.name) for sheet in fitting}) == 1 and fitting[0].name
            try:
                found |= {sheet.code: sheet for sheet in (fitting if are_namesakes else [self.one(text, where)])}
            except InputError as error:
                errors.append(error)
        raise_all(errors)
        return list(found.values())

    def _fitting(self, text: str) -> list[SavedSheet]:
        closeness = [_closeness(text, sheet) for sheet in self.sheets]
        best = max(closeness)
        return [sheet for sheet, own in zip(self.sheets, closeness) if own == best > 0]

    def one(self, text: str, where: str) -> SavedSheet:
        """The only sheet that a code or a name fits, however loosely it is typed."""
        fitting = self._fitting(text)
        if len(fitting) == 1:
            return fitting[0]
        choices = [" ".join(filter(None, sheet[:2])) for sheet in fitting or self.sheets]
        if fitting:
            raise InputError(
                f"{quoted(text)} fits {len(fitting)} sheets",
                f"Give one's code: {', '.join(at_most(choices, 24))}",
                where,
            )
        raise InputError(f"no sheet has the code or name {quoted(text)}", suggest(text, choices), where)


def _closeness(text: str, sheet: SavedSheet) -> int:
    """The very code or name comes first; then a loosely typed one, whole words of the name, and their beginnings."""
    key, code = (re.sub(r"(?<![0-9])0+(?=[0-9])", "", plain_name(each)) for each in (text, sheet.code))
    typed, words = ([*filter(None, re.split(r"[\s,-]+", each))] for each in (text, sheet.name))
    if text.strip() and exact_name(text) in map(exact_name, sheet[:2]):
        return 5
    if not key:
        return 0
    if {*map(exact_name, typed)} <= {*map(exact_name, words)}:
        return 3 + (len(typed) == len(words))
    if key in (code, code.lstrip(ascii_lowercase)) or (
        key == plain_name(sheet.name) and accents_agree(text, sheet.name)
    ):
        return 4
    starts = [
        [plain_name(word) == plain_name(part) for word in words if _starts(word, part)]
        for part in typed
        if plain_name(part)
    ]
    return 2 if all(map(any, starts)) else int(all(starts))


def _starts(word: str, typed: str) -> bool:
    whole, part = plain_name(word), plain_name(typed)
    # Cut off before its vowel sign, a syllable is another syllable.
    is_cut = any(unicodedata.category(each)[0] == "M" for each in whole[len(part) :][:1])
    return whole.startswith(part) and not is_cut and accents_agree(typed, word)


def read_set(file: File, reader: Reader) -> ClassSet:
    likely = re.sub(r"(-key)?\.pdf$", _SET_ENDING, str(file))
    wanted = "Give the set file that class-set wrote" + (f": {likely}" if likely != str(file) else " beside the sheets")
    table = read_stored(file, reader, "class set", SET_VERSION, wanted)
    sheets = [
        SavedSheet(sheet.need("code", str), sheet.get("name", str, ""), stored_charts(sheet), _needs(sheet))
        for sheet in table.tables("sheets")
    ]
    if not sheets or not all(sheet.charts for sheet in sheets):
        raise InputError("this class set has an empty sheet, or none", "Restore it from a backup", str(file))
    saved = table.table("look")
    look: dict[str, Any] = {key: saved.need(key, kind) for key, kind in LOOK.items() if key in saved.values}
    title, paper, seed = table.get("title", str, ""), table.get("paper", str, "a4"), table.get("seed", str, "")
    design = _design(table.table("design"), sheets[0].charts[0])
    return ClassSet(title, paper, seed, sheets, look, design, table.get("shared", bool, False))


def _needs(sheet: Table) -> Needs:
    size = sheet.within("type_size", float, LARGE_TYPE, LARGEST_TYPE, 0.0)
    return Needs(sheet.get("group", str, ""), size or None, sheet.get("lang", str, ""))


def _design(table: Table, first: Chart) -> Design:
    pattern = tuple(table.items("pattern", str))
    if pattern and [*map(len, pattern)] != [*map(len, first.givens)]:
        raise table.error("pattern", "it is not the size of the set's charts", "Restore the file from a backup")
    return Design(table.choice("symmetry", SYMMETRIES, "none"), pattern, table.get("stars", bool, True))


def files_of(sheets: Path) -> tuple[Path, Path, Path]:
    """A set's three files: the sheets, the key and the set file."""
    return sheets, beside(sheets, "key"), beside(sheets, "set", ".json")


def sheets_beside(set_file: Path) -> Path | None:
    return (
        set_file.with_name(f"{stem}.pdf")
        if (stem := set_file.name.removesuffix(_SET_ENDING)) != set_file.name
        else None
    )


def sets_in(folder: Path) -> Iterator[ClassSet]:
    for path in sorted(folder.glob(f"*{_SET_ENDING}")):
        with suppress(InputError):
            yield read_set(path, Reader())


def earlier_set(sheets: Path, new: ClassSet) -> tuple[list[Path], str]:
    """The files of a different set that lies where this one is to go, and a label for them."""
    files = files_of(sheets)
    if not files[2].is_file():
        return [], ""
    try:
        old = read_set(files[2], Reader())
    except InputError:
        old = None  # Damaged, or from a later release: all the more reason to keep it.
    if old and old.is_part_of(new):
        return [], ""
    return [path for path in files if path.is_file()], old.prefix if old else ""
