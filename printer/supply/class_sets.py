"""The set file, which remembers who got which puzzle."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_lowercase
from typing import Generic, NamedTuple, TypeVar

from printer.core.arguments import File
from printer.core.chart import Chart
from printer.core.errors import InputError, altered, each_read, fault, suggest
from printer.core.messages import Message, at_most
from printer.core.options import OPTIONS, Layer, PrintOptions, layered
from printer.files.reader import Reader
from printer.files.tables import Table, read_stored, stored
from printer.files.writer import beside
from printer.formats.stored_charts import store_chart, stored_charts
from printer.genres.verdicts import Puzzle
from printer.solving.composer import SYMMETRIES, Design
from printer.supply.names import accents_agree, exact_name, plain_name
from printer.supply.pupils import Pupil

SET_VERSION = 2
"""A release that reads only version 1 may not know groups, needs or the look, and would print other sheets."""
_SET_ENDING = "-set.json"
P = TypeVar("P", Chart, Puzzle)


class Sheet(NamedTuple, Generic[P]):
    """What one pupil is handed. Read from a file, its puzzles are only charts until they are proved."""

    code: str
    pupil: Pupil
    puzzles: list[P]

    @property
    def label(self) -> str:
        return f"{self.code} {self.pupil.name}".strip()


@dataclass(frozen=True)
class ClassSet:
    title: str
    seed: str
    sheets: list[Sheet[Chart]]
    look: Layer
    """The page options that it remembers."""
    design: Design = field(default_factory=Design)
    shared: bool = False
    """Whether a group's pupils have the same puzzles."""
    avoided: Collection[str] = ()
    """The fingerprints of all that it was kept from repeating, so that the next set needs only this file."""
    prefixes: Sequence[str] = ()
    """The letters of the codes of the sets before it."""

    @property
    def prefix(self) -> str:
        """The letters that its codes start with."""
        return re.sub(r"[\W\d_]", "", self.sheets[0].code)[:8]

    def is_part_of(self, other: "ClassSet") -> bool:
        """Whether the other set could mark every sheet of this one."""
        others = {sheet.code: sheet for sheet in other.sheets}
        return all(
            (now := others.get(code))
            and now.puzzles == charts
            and (pupil.name in (now.pupil.name, now.pupil.listed_as) or pupil.listed_as == now.pupil.listed_as != "")
            for code, pupil, charts in self.sheets
        )

    def renamed(self, wanted: str, name: str, where: str) -> "ClassSet":
        """With one pupil's name mended. A class list may go on using the old spelling."""
        old = self.one(wanted, where)
        new = old._replace(pupil=replace(old.pupil, name=name, listed_as=old.pupil.listed_as or old.pupil.name))
        return replace(self, sheets=[new if sheet is old else sheet for sheet in self.sheets])

    def to_bytes(self) -> bytes:
        sheets = [
            {
                "code": code,
                **{key: value for key, value in vars(pupil).items() if (value or key == "name") and key != "where"},
                "charts": [*map(store_chart, charts)],
            }
            for code, pupil, charts in self.sheets
        ]
        look = dict(self.look)
        facts = {"title": self.title, "paper": look.pop("paper"), "seed": self.seed, "look": look}
        facts |= {"shared": self.shared, "design": self.design._asdict(), "sheets": sheets}
        return stored("class set", SET_VERSION, **facts, prefixes=[*self.prefixes], avoided=sorted(self.avoided))

    def find(self, wanted: Sequence[str], where: str) -> list[Sheet[Chart]]:
        """Sheets by code, or by a pupil's name. Pupils who share a whole name are all found by it."""

        def named(text: str) -> list[Sheet[Chart]]:
            fitting = self._fitting(text)
            # A comma parts two pupils, unless it stands in one's name.
            if not fitting and len(parts := [part for part in re.split("[,;、，]", text) if part.strip()]) > 1:
                return self.find([part.strip() for part in parts], where)
            are_namesakes = len({exact_name(sheet.pupil.name) for sheet in fitting}) == 1 and fitting[0].pupil.name
            return fitting if are_namesakes else [self.one(text, where)]

        return [*{sheet.code: sheet for sheets in each_read(wanted, named) for sheet in sheets}.values()]

    def _fitting(self, text: str) -> list[Sheet[Chart]]:
        closeness = [_closeness(text, sheet) for sheet in self.sheets]
        best = max(closeness)
        return [sheet for sheet, own in zip(self.sheets, closeness) if own == best > 0]

    def one(self, text: str, where: str) -> Sheet[Chart]:
        """The only sheet that a code or a name fits, however loosely it is typed."""
        fitting = self._fitting(text)
        if len(fitting) == 1:
            return fitting[0]
        choices = [sheet.label for sheet in fitting or self.sheets]
        if fitting:
            raise fault(
                "several_sheets", where, text=text, count=len(fitting), choices=[*at_most(choices, 24)], field="sheet"
            )
        raise fault("no_such_sheet", where, text=text, remedy=suggest(text, choices), field="sheet")


def _closeness(text: str, sheet: Sheet[Chart]) -> int:
    """The very code or name comes first; then a loosely typed one, whole words of the name, and their beginnings."""
    key, code = (re.sub(r"(?<![0-9])0+(?=[0-9])", "", plain_name(each)) for each in (text, sheet.code))
    typed, words = ([*filter(None, re.split(r"[\s,-]+", each))] for each in (text, sheet.pupil.name))
    if text.strip() and exact_name(text) in map(exact_name, (sheet.code, sheet.pupil.name)):
        return 5
    if not key:
        return 0
    if {*map(exact_name, typed)} <= {*map(exact_name, words)}:
        return 3 + (len(typed) == len(words))
    if key in (code, code.lstrip(ascii_lowercase)) or (
        key == plain_name(sheet.pupil.name) and accents_agree(text, sheet.pupil.name)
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
    try:
        table = read_stored(file, reader, "class set", SET_VERSION, "give_set_file")
    except InputError as error:
        likely = re.sub(r"(-key)?\.pdf$", _SET_ENDING, str(file))
        raise (
            error if likely == str(file) else altered(error, remedy=Message("give_this_set_file", name=likely))
        ) from None
    sheets = [Sheet(sheet.need("code", str), _pupil(sheet), stored_charts(sheet)) for sheet in table.tables("sheets")]
    if not sheets or not all(sheet.puzzles for sheet in sheets):
        raise fault("set_empty", str(file))
    look = table.table("look").options(option for option in OPTIONS.values() if option.stored)
    look["paper"] = table.options([OPTIONS["paper"]]).get("paper", PrintOptions.paper)
    design, shared = _design(table.table("design"), sheets[0].puzzles[0]), table.get("shared", bool, False)
    history = table.items("avoided", str), table.items("prefixes", str)
    return ClassSet(table.get("title", str, ""), table.get("seed", str, ""), sheets, look, design, shared, *history)


def _pupil(sheet: Table) -> Pupil:
    name, group, lang, listed_as = (sheet.get(key, str, "") for key in ("name", "group", "lang", "listed_as"))
    own = layered(sheet.options(OPTIONS[key] for key in ("type_size", "head_start")))
    return Pupil(name, group, own.type_size, lang, own.head_start, listed_as, sheet.file)


def _design(table: Table, first: Chart) -> Design:
    pattern = tuple(table.items("pattern", str))
    if pattern and [*map(len, pattern)] != [*map(len, first.givens)]:
        raise table.error("pattern", "set_pattern")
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
