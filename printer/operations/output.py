"""What an operation returns, and the one step that puts it on disk."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from printer.core.errors import InputError
from printer.core.notes import counted, warning
from printer.core.options import Printout, Record
from printer.files.atomic_write import abandoned, check_places, identity, write_files
from printer.files.kinds import TEXT, kind_of
from printer.formats.finding import holds_charts
from printer.operations.arguments import a_path, whole
from printer.supply.class_sets import ClassSet, keeping_earlier

if TYPE_CHECKING:
    from printer.layout.pager import Plan

DEFAULT_FOLDER = Path("out")
_EDITION_FILES = (
    *("interior.pdf", "cover.pdf", "screen.pdf", "sample.pdf", "proof.txt", "listing/front.jpg"),
    *(f"listing/inside-{number}.jpg" for number in range(1, 6)),
)
_FILE_FIELDS = ("file", "answer_file")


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

    def _writes(self, places: dict[str, Path], notes: list[str]) -> dict[Path, bytes | None]:
        for main in list(places.values())[:1]:
            stale = main.with_name(f"{main.stem}-answers.pdf")
            if self.pages and identity(stale) and stale not in places.values():
                notes.append(warning(f"{stale} is from an earlier run, and may not go with {main.name}."))
        return {path: self.files[name] for name, path in places.items()}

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

    def _writes(self, places: dict[str, Path], notes: list[str]) -> dict[Path, bytes | None]:
        assert self._set
        moves, note = keeping_earlier(next(iter(places.values())), self._set)
        notes += [note] * bool(note)
        return moves | super()._writes(places, notes)

    def _protected(self, places: dict[str, Path]) -> Iterable[Path]:
        own = identity(list(places.values())[-1])
        return [path for path in self._inputs if identity(path) != own]


@dataclass
class BookOutput(Output):
    """Its names are paths below the output folder. The ledger and the lock have places of their own."""

    _before: dict[Path, bytes | None] = field(default_factory=dict, repr=False)
    _after: dict[Path, bytes | None] = field(default_factory=dict, repr=False)
    _folders: list[PurePosixPath] = field(default_factory=list, repr=False)
    """Those of editions that the book no longer has."""

    def save(self, output: str | Path | None = None) -> Printout:
        """Once all is written, clear what former editions and killed runs have left: our own files, and no others."""
        printout, root = super().save(output), Path(output or DEFAULT_FOLDER)
        former = [root / folder for folder in self._folders]
        folders = [*former, *(path.parent for path in printout.files if path.name == _EDITION_FILES[0])]
        ours = [folder / name for folder in folders for name in _EDITION_FILES]
        stale = [path for path in ours if path not in printout.files and path.is_file()]
        protected = {*map(identity, (*self._inputs, *printout.files))}
        stale = [path for path in stale if identity(path) not in protected] + abandoned(
            [*ours, *self._before, *self._after]
        )
        for path in stale:
            with suppress(OSError):
                path.unlink()
        for folder in (*(each / "listing" for each in former), *former):
            with suppress(OSError):
                folder.rmdir()
        cleared = sum(not path.exists() for path in stale)
        printout.notes.extend([f"Cleared {counted(cleared, 'file')} that earlier builds left."] * bool(cleared))
        return printout

    def _places(self, output: str | Path | None) -> dict[str, Path]:
        return {name: Path(output or DEFAULT_FOLDER) / name for name in self.files}

    def _writes(self, places: dict[str, Path], notes: list[str]) -> dict[Path, bytes | None]:
        return self._before | {path: self.files[name] for name, path in places.items()} | self._after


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
        "charts" if kind == TEXT and holds_charts(head.replace(b"\0", b"").decode("latin-1").lstrip("ï»¿ÿþ")) else kind
    )
