"""A book's output folder, and the record in it of whose files it holds."""

import hashlib
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from printer.core.errors import InputError
from printer.core.messages import Message
from printer.files.copies import Writes, content_of, copies_aside, is_as_we_made_it, kept_aside
from printer.files.reader import Reader
from printer.files.tables import read_stored, stored

RECORD_VERSION = 1
_RECORD = ".built.json"
_EDITION_FILES = (
    *("interior.pdf", "cover.pdf", "screen.pdf", "sample.pdf", "proof.txt"),
    *("listing/front.jpg", "listing/details.txt", "listing/inside-[1-5].jpg"),
)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@dataclass(frozen=True)
class BookFolder:
    folder: Path
    manifest: Path
    volume: str
    last_link: str
    """Of a puzzle that its last build had, if it has had one."""

    def writes(self, files: Mapping[Path, bytes], waiting: Collection[str], notes: list[str]) -> Writes:
        """Replace this book's own files, clear those that it no longer has, and keep every other.

        The editions that are `waiting` have no new files, and keep their old ones.
        """
        is_own, intact = self._recorded()
        writes: Writes = {}
        if intact and not is_own:
            writes = self._moved_away([*intact, *self.folder.glob(_RECORD)], notes)
        for path, content in files.items():
            if path not in intact and path.is_file() and content_of(path) not in (content, b""):
                writes |= kept_aside(path, Message("not_this_books"), notes)
        stay = {path: digest for path, digest in intact.items() if is_own and self._edition(path) in waiting}
        stale = [path for path in intact if path not in files and path not in stay]
        if stale and is_own:
            notes.append(Message("cleared", count=len(stale)))
        digests = stay | {path: _digest(content) for path, content in files.items()}
        listed = {path.relative_to(self.folder).as_posix(): digest for path, digest in digests.items()}
        record = stored("build", RECORD_VERSION, volume=self.volume, manifest=self._way_to_manifest(), files=listed)
        return writes | dict(files) | dict.fromkeys(stale) | {self.folder / _RECORD: record}

    def _edition(self, path: Path) -> str:
        return next((part for part in path.relative_to(self.folder).parent.parts if part != "listing"), "")

    def _way_to_manifest(self) -> str:
        try:
            return Path(os.path.relpath(self.manifest.resolve(), self.folder.resolve())).as_posix()
        except ValueError:  # On Windows, another drive has no relative path.
            return self.manifest.resolve().as_posix()

    def _recorded(self) -> tuple[bool, dict[Path, str]]:
        """Whether the last build here was of this book, and those of its files that are as it left them."""
        with suppress(InputError, OSError, ValueError):
            record = read_stored(self.folder / _RECORD, Reader(), "build", RECORD_VERSION)
            listed, manifest = record.table("files").values, self.folder / record.need("manifest", str)
            # Two books may start with one title and seed, and so one id. A manifest that is gone has moved.
            is_own = record.need("volume", str) == self.volume
            is_own = is_own and (not manifest.exists() or manifest.samefile(self.manifest))
            inside = {self.folder / name: digest for name, digest in listed.items() if _stays_inside(name)}
            return is_own, {
                path: digest
                for path, digest in inside.items()
                if path.is_file() and _digest(content_of(path)) == digest
            }
        return self._unrecorded()

    def _unrecorded(self) -> tuple[bool, dict[Path, str]]:
        """The same for a folder from a release that kept no record, told from its proof reports."""
        reports = {path: content_of(path) for each in ("proof.txt", "*/proof.txt") for path in self.folder.glob(each)}
        reports = {path: report for path, report in reports.items() if report.startswith(b"Proof report: ")}
        files = [path for report in reports for each in _EDITION_FILES for path in report.parent.glob(each)]
        contents = {path: content_of(path) for path in files}
        is_own = bool(self.last_link) and any(self.last_link.encode() in report for report in reports.values())
        return is_own, {
            path: _digest(data) for path, data in contents.items() if path.suffix != ".pdf" or is_as_we_made_it(data)
        }

    def _moved_away(self, paths: list[Path], notes: list[str]) -> Writes:
        def place(path: Path, label: str) -> Path:
            return self.folder.with_name(f"{self.folder.name}-{label}") / path.relative_to(self.folder)

        copies = copies_aside(paths, place=place)
        there = copies[paths[0]][0].parents[len(paths[0].relative_to(self.folder).parts) - 1]
        notes.append(Message("other_book_kept", folder=self.folder, there=there))
        return dict(copies.values())


def _stays_inside(name: str) -> bool:
    return not (Path(name).anchor or ".." in PurePosixPath(name.replace("\\", "/")).parts)
