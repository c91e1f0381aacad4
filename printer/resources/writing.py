"""Writing files so that a failure leaves no partial file and harms no earlier one."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from printer.core.errors import InputError

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def write_files(files: Mapping[Path, bytes], inputs: Iterable[Path] = ()) -> None:
    """Write all the files beside their places first, and only then move them in."""
    protected = {_identity(path) for path in inputs} - {None}
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path in files:
            if _identity(path) in protected:
                raise InputError("this is one of the inputs", "Choose another name for the output", str(path))
            if path.is_dir():
                raise InputError("this is a folder", "Give the output a file name", str(path))
            if path.exists() and not os.access(path, os.W_OK):
                raise InputError("this file is read-only", "Choose another name for the output", str(path))
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # A pipe or a device must be written to, never replaced.
                continue
            target = Path(os.path.realpath(path))
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = target.with_name(f".{target.name[:60]}.{os.getpid()}.{len(drafts)}.part")
            with drafts[target].open("wb") as draft:
                draft.write(content)
                draft.flush()
                os.fsync(draft.fileno())
        for path, draft_path in drafts.items():
            draft_path.replace(path)
    except OSError as error:
        raise InputError(
            f"cannot write it ({error.strerror or error})",
            "Check that the folder is writable, the disk has room and no other program has the file open",
            str(path),
        ) from None
    finally:
        for draft_path in drafts.values():
            with suppress(OSError):
                draft_path.unlink()


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file, links and letter case included."""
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
