"""What an operation returns, and the one step that puts it on disk."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from printer.core.arguments import a_path, whole
from printer.core.errors import fault
from printer.core.messages import Alert, Message
from printer.files.copies import Writes, content_of, is_as_we_made_it, kept_aside
from printer.files.kinds import PDF, PNG, SVG, TEXT, kind_of
from printer.files.writer import HEAD, check_places, finish_killed_runs, identity, write_files
from printer.formats.detection import holds_charts
from printer.supply.records import Record

if TYPE_CHECKING:
    from printer.layout.pager import Plan

DEFAULT_FOLDER = Path("out")
_FILE_FIELDS = ("file", "answer_file")
_CHARTS = "some_charts"


@dataclass(frozen=True)
class Printout:
    files: dict[Path, int]
    """Each file written, with its number of pages; 0 if it is not a PDF."""
    records: list[Record]
    notes: list[str] = field(default_factory=list)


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
            raise fault("no_such_pdf" if self._plans else "no_pages_to_draw", names=[*self._plans])
        if not 1 <= (page := whole("page", page)) <= len(plan.pages):
            raise fault("no_such_page", page=page, count=len(plan.pages))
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
                notes.append(Alert("stale_answers", stale=stale, name=main.name))
        contents = self._contents(places)
        return _irreplaceable(contents, notes) | contents

    def _protected(self, places: dict[str, Path]) -> Iterable[Path]:
        return self._inputs


def _irreplaceable(contents: Mapping[Path, bytes], notes: list[str]) -> Writes:
    """Copies of the files that these would replace, and that no run could make again."""
    copies: Writes = {}
    for path, new in contents.items():
        if not path.is_file() or (old := content_of(path)) == new or not old.strip():
            continue
        kind = _content_kind(old[:HEAD])
        if kind == _CHARTS:
            copies |= kept_aside(path, Message("other_charts"), notes)
        elif kind in (PDF, PNG, SVG) and not is_as_we_made_it(old):
            copies |= kept_aside(path, Message("not_ours", kind=Message(kind)), notes)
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
