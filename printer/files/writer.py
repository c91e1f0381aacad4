"""Writing a run's files: all of them or none, and never over something else."""

import filecmp
import json
import os
import re
import shutil
import threading
import time
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from printer.core.errors import fault
from printer.core.messages import Message
from printer.files.kinds import TEXT, kind_of

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
HEAD = 1 << 16
_LONGEST_WRITE = 600
_LONGEST_NAME = 60
_SCRAP = re.compile(
    rf"\.(?:.+\.(?:pdf|json|lock|ledger|bak|txt|png|jpg|svg|url|chart|pzprv3)|.{{{_LONGEST_NAME}}})"
    r"\.([0-9]{1,9})\.[0-9]+\.(?:part|old)"
)
"""A draft, a backup or a list of moves, with the process that wrote it."""
_ONE_WRITER = threading.Lock()
"""Threads share a process's number, so one would take another's drafts for those of a killed run."""


def write_files(
    files: Mapping[Path, bytes | None], inputs: Iterable[Path] = (), kind: Callable[[bytes], str] = kind_of
) -> None:
    """Write the files beside their places, then move them in, in order. None removes a file.

    `kind` names what some bytes hold. A file is replaced only by one of its own kind.
    """
    drafts: dict[Path, Path | None] = {}
    backups: dict[Path, Path] = {}
    journals: list[Path] = []
    moved: list[Path] = []
    path = Path()
    with _ONE_WRITER:
        try:
            check_places(files, inputs)
            for path, content in files.items():
                if content is not None and path.is_file():
                    _check_kind(path, content, kind)
            for path, content in files.items():
                if content is not None and path.exists() and not path.is_file():
                    path.write_bytes(content)  # A pipe or a device must be written to, never replaced.
                    continue
                target = Path(os.path.realpath(path))
                scratch = f".{target.name[:_LONGEST_NAME]}.{os.getpid()}.{len(drafts)}"
                drafts[target] = None if content is None else target.with_name(f"{scratch}.part")
                if (draft := drafts[target]) and content is not None:
                    _write_through(draft, content)
                if len(files) > 1 and target.is_file():
                    # A copy, not a move, so that even a killed run leaves every name with a whole file.
                    backups[target] = target.with_name(f"{scratch}.old")
                    shutil.copy2(target, backups[target])
            # The last file to move is the one that the others depend on, so its folder is the first to be sure.
            for path in dict.fromkeys(each.parent for each in reversed(drafts)) if len(drafts) > 1 else ():
                moves = [[each, drafts[each], backups.get(each)] for each in drafts if each.parent == path]
                journals.append(path / f".moves.json.{os.getpid()}.0.part")
                _write_through(
                    journals[-1], json.dumps([[each and each.name for each in move] for move in moves]).encode()
                )
            for path, draft in drafts.items():
                draft.replace(path) if draft else path.unlink(missing_ok=True)
                moved.append(path)
        except BaseException as error:
            _remove(journals)
            kept = _put_back(moved, backups)
            if not isinstance(error, OSError):
                raise
            outcome = Message("earlier_kept", kept=kept) if kept else Message("nothing_changed")
            raise fault("cannot_write", str(path), reason=error.strerror or error, outcome=outcome) from None
        finally:
            _remove([*journals, *filter(None, drafts.values()), *backups.values()])


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def finish_killed_runs(folders: Iterable[Path]) -> list[Message]:
    """Complete the moves of any run that was killed among them, and clear what it left. Gives notes."""
    notes = []
    with _ONE_WRITER:
        for folder in dict.fromkeys(folders):
            with suppress(OSError, ValueError):  # A folder that is not there, or cannot be written, is refused later.
                found = [(path, _SCRAP.fullmatch(path.name)) for path in sorted(folder.glob(".*"))]
                scraps = [path for path, scrap in found if scrap and not _may_be_running(int(scrap[1]), path)]
                for journal in (path for path in scraps if path.name.startswith(".moves.json.")):
                    _finish(journal)
                _remove(scraps)
                if scraps:
                    notes.append(Message("tidied_up", str(folder)))
    return notes


def _finish(journal: Path) -> None:
    """A file that somebody has changed since is left as it is."""
    with suppress(ValueError, TypeError):  # Cut off as it was written, it shows that nothing had moved yet.
        for names in json.loads(journal.read_bytes()):
            target, draft, backup = (name and journal.with_name(name) for name in names)
            is_backed_up = backup and _SCRAP.fullmatch(backup.name) and backup.exists()
            if target.exists() and not (is_backed_up and filecmp.cmp(target, backup, shallow=False)):
                continue
            if draft is None:
                target.unlink(missing_ok=True)
            elif _SCRAP.fullmatch(draft.name) and draft.exists():
                draft.replace(target)


def _may_be_running(process: int, scrap: Path) -> bool:
    if os.name == "nt":  # There, asking after a process in this way would end it.
        return time.time() - scrap.stat().st_mtime < _LONGEST_WRITE
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return process != os.getpid()


def check_places(paths: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """What can be known before there is anything to write, so that a long run need not end in vain."""
    protected = {identity(path) for path in inputs} - {None}
    for path in paths:
        if identity(path) in protected:
            raise fault("output_is_input", str(path))
        if os.path.isdir(path):  # noqa: PTH112  # Path's own methods raise on a name that is too long.
            raise fault("output_is_folder", str(path))
        if identity(path) and not os.access(path, os.W_OK):
            raise fault("output_read_only", str(path))
        if in_the_way := next(filter(os.path.isfile, path.parents), None):
            raise fault("file_in_the_way", str(path), in_the_way=in_the_way)


def _check_kind(path: Path, content: bytes, kind: Callable[[bytes], str]) -> None:
    with path.open("rb") as file:
        head = file.read(HEAD)
    if head.strip() and (old := kind(head)) != (new := kind(content[:HEAD])):
        raise fault(
            "output_other_kind", str(path), old=Message("something_else" if old == TEXT else old), new=Message(new)
        )


def _write_through(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _put_back(moved: list[Path], backups: dict[Path, Path]) -> list[Message]:
    """Undo the moves. A backup that cannot go back is left where it is, and named."""
    kept = []
    for path in reversed(moved):
        backup = backups.pop(path, None)
        try:
            backup.replace(path) if backup else path.unlink(missing_ok=True)
        except OSError:
            if backup:
                # Under its first name, the next run would clear it away.
                with suppress(OSError):
                    backup = backup.rename(backup.with_name(f"{backup.name[1:]}{path.suffix}"))
                kept.append(Message("kept_as", name=path.name, backup=backup))
    return kept


def identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file, links and letter case included. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def file_stem(text: str, fallback: str) -> str:
    """A user's text as a harmless file name on any system."""
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", text).lower())[:60].strip("-") or fallback
    return f"{stem}-file" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def beside(path: Path, label: str, suffix: str = "") -> Path:
    """`pack.pdf` with the label `answers` gives `pack-answers.pdf`."""
    return path.parent / f"{path.stem}-{label}{suffix or path.suffix}"
