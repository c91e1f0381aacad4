"""What an operation returns, and the one step that puts it on disk."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from printer.core.errors import InputError
from printer.core.notes import warning
from printer.core.options import Printout, Record
from printer.files.atomic_write import HEAD, beside, check_places, finish_killed_runs, identity, write_files
from printer.files.keeping import EARLIER, Writes, content_of, copies_aside, is_as_we_made_it, kept_aside
from printer.files.kinds import PDF, PNG, SVG, TEXT, kind_of
from printer.formats.finding import holds_charts
from printer.operations.arguments import a_path, whole
from printer.supply.class_sets import ClassSet, earlier_set, files_of

if TYPE_CHECKING:
    from printer.layout.pager import Plan
    from printer.publishing.volumes import Volume

DEFAULT_FOLDER = Path("out")
_FILE_FIELDS = ("file", "answer_file")
_CHARTS = "charts"


@dataclass
class Output:
    files: dict[str, bytes] = field(default_factory=dict)
    """Each file's content, by its usual name. The main one comes first."""
    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pages: dict[str, int] = field(default_factory=dict)
    """The length of each PDF."""
    _inputs: list[Path] = field(default_factory=list, repr=False)
    _plans: dict[str, "Plan"] = field(default_factory=dict, repr=False)

    def svg(self, page: int = 1, file: str | None = None) -> bytes:
        """A page of one of the PDFs, the main one by default, with its text as outlines."""
        from printer.render.svg import write_svg

        if (plan := self._plans.get(file or next(iter(self._plans), ""))) is None:
            remedy = f"Name one of: {', '.join(self._plans)}" if self._plans else "This output has no pages to draw"
            raise InputError("there is no such PDF here", remedy)
        if not 1 <= (page := whole("page", page)) <= len(plan.pages):
            raise InputError(f"there is no page {page}", f"Ask for one from 1 to {len(plan.pages)}")
        return write_svg(plan, page)

    def save(self, output: str | Path | None = None) -> Printout:
        """Write all the files or none. `output` names the main file, or a folder that exists; the default is `out`."""
        places, notes = self._places(output and a_path("output", output)), list(self.notes)
        check_places(places.values(), self._protected(places))
        notes += finish_killed_runs(path.parent for path in places.values())
        writes = self._writes(places, notes)
        write_files(writes, self._protected(places), _content_kind)
        records = [
            record | {key: str(places[record[key]]) for key in _FILE_FIELDS if record.get(key) in places}
            for record in self.records
        ]
        return Printout({path: self.pages.get(name, 0) for name, path in places.items()}, records, notes)

    def _places(self, output: str | Path | None) -> dict[str, Path]:
        if is_folder(output):
            return {name: folder_for(output) / name for name in self.files}
        main, usual = Path(output or ""), Path(next(iter(self.files), ""))
        endings = {name: name.removeprefix(usual.stem) for name in self.files}
        return {
            name: main if name == usual.name else main.with_name(main.stem + ending) for name, ending in endings.items()
        }

    def _contents(self, places: dict[str, Path]) -> dict[Path, bytes]:
        return {path: self.files[name] for name, path in places.items()}

    def _writes(self, places: dict[str, Path], notes: list[str]) -> Writes:
        for main in list(places.values())[:1]:
            stale = main.with_name(f"{main.stem}-answers.pdf")
            if self.pages and identity(stale) and stale not in places.values():
                notes.append(warning(f"{stale} is from an earlier run, and may not go with {main.name}."))
        contents = self._contents(places)
        return _irreplaceable(contents, notes) | contents

    def _protected(self, places: dict[str, Path]) -> Iterable[Path]:
        return self._inputs


@dataclass
class SetOutput(Output):
    """Sheets that are handed out can be marked only with their own key, so an earlier set is never replaced."""

    _set: ClassSet | None = field(default=None, repr=False)
    _home: Path | None = field(default=None, repr=False)
    """For a set that has been extended, where its sheets lie."""

    def _places(self, output: str | Path | None) -> dict[str, Path]:
        return super()._places(output or self._home)

    def _writes(self, places: dict[str, Path], notes: list[str]) -> Writes:
        assert self._set
        sheets = next(iter(places.values()))
        earlier, letters = earlier_set(sheets, self._set)
        if not earlier:
            return super()._writes(places, notes)

        def place(path: Path, label: str) -> Path:
            return files_of(beside(sheets, label))[files_of(sheets).index(path)]

        copies, contents = dict(copies_aside(earlier, letters or EARLIER, place).values()), self._contents(places)
        notes.append(f"A different set was there already. It is kept as {', '.join(map(str, copies))}.")
        return {**copies, **dict.fromkeys(earlier), **contents}

    def _protected(self, places: dict[str, Path]) -> Iterable[Path]:
        own = identity(list(places.values())[-1])
        return [path for path in self._inputs if identity(path) != own]


@dataclass
class BookOutput(Output):
    """Its names are paths below the output folder. The ledger and the lock have places of their own."""

    _volume: "Volume | None" = field(default=None, repr=False)
    _waiting: list[str] = field(default_factory=list, repr=False)
    """The editions that wait for a spine."""

    def save(self, output: str | Path | None = None) -> Printout:
        assert self._volume
        folder = Path(output or DEFAULT_FOLDER) / self._volume.manifest.path.stem
        before = [*folder.glob("*/listing/"), *folder.glob("*/")]
        full = [each for each in before if any(each.iterdir())]
        notes = finish_killed_runs(before)
        printout = super().save(output)
        printout.notes.extend(notes)
        for emptied in full:
            with suppress(OSError):
                emptied.rmdir()
        return printout

    def _places(self, output: str | Path | None) -> dict[str, Path]:
        return {name: Path(output or DEFAULT_FOLDER) / name for name in self.files}

    def _writes(self, places: dict[str, Path], notes: list[str]) -> Writes:
        volume = self._volume
        assert volume
        if self._waiting and volume.drops_puzzles:
            return volume.set_aside()
        before, after = volume.writes(notes)
        for name, path in list(places.items())[:1]:
            shelf = volume.shelf(path.parents[name.count("/") - 1])
            before |= shelf.writes(self._contents(places), self._waiting, notes)
        return before | after


def _irreplaceable(contents: Mapping[Path, bytes], notes: list[str]) -> Writes:
    """Copies of the files that these would replace, and that no run could make again."""
    copies: Writes = {}
    for path, new in contents.items():
        if not path.is_file() or (old := content_of(path)) == new or not old.strip():
            continue
        kind = _content_kind(old[:HEAD])
        if kind == _CHARTS:
            copies |= kept_aside(path, "other charts", notes)
        elif kind in (PDF, PNG, SVG) and not is_as_we_made_it(old):
            copies |= kept_aside(path, f"{kind} that another program made or changed", notes)
    return copies


def is_folder(output: str | Path | None) -> bool:
    """A slash at the end asks for a folder, even one that does not exist yet."""
    return not output or str(output).endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112


def folder_for(output: str | Path | None) -> Path:
    return Path(output or DEFAULT_FOLDER) if is_folder(output) else Path(output or "").parent


def check_output(output: str | Path | None, *, folder: bool = False) -> None:
    """Refuse a hopeless place before the work, not after it."""
    check_places([Path(output or DEFAULT_FOLDER) / "…" if folder or is_folder(output) else Path(output or "")])


def _content_kind(head: bytes) -> str:
    kind = kind_of(head)
    return (
        _CHARTS if kind == TEXT and holds_charts(head.replace(b"\0", b"").decode("latin-1").lstrip("ï»¿ÿþ")) else kind
    )
