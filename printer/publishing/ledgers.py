"""A series ledger: the fingerprints of every puzzle that each volume has ever held.

Claims are never given back, since an earlier printing with those puzzles may be on sale.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from printer.core.errors import InputError, fault
from printer.core.messages import Message
from printer.files.reader import Reader
from printer.files.tables import read_stored, stored

LEDGER_VERSION = 1
_LONGEST_WAIT = 3600


@dataclass
class Claims:
    title: str = ""
    lock: str = ""
    """Where its lock was last seen, relative to the ledger."""
    fingerprints: list[str] = field(default_factory=list)


@dataclass
class Ledger:
    path: Path
    volumes: dict[str, Claims]
    unsaved: set[str] = field(default_factory=set)
    """Volumes of this run, whose locks are not written yet."""

    def claimed_by_others(self, volume: str) -> dict[str, str]:
        """Each fingerprint, with the title of the volume that holds it."""
        return {mark: other.title for id, other in self.volumes.items() if id != volume for mark in other.fingerprints}

    def claim(self, id: str, title: str, lock: Path, fingerprints: Iterable[str]) -> None:
        earlier = self.volumes.get(id, Claims()).fingerprints
        try:
            place = Path(os.path.relpath(lock.resolve(), self.path.resolve().parent)).as_posix()
        except ValueError:  # On Windows, another drive has no relative path.
            place = lock.resolve().as_posix()
        self.volumes[id] = Claims(title, place, list(dict.fromkeys([*earlier, *fingerprints])))

    def to_bytes(self) -> bytes:
        return stored(
            "ledger",
            LEDGER_VERSION,
            volumes=[{"id": id, **vars(volume)} for id, volume in self.volumes.items()],
        )


def read_ledger(path: Path, reader: Reader) -> Ledger:
    if not path.exists():
        return Ledger(path, {})
    table = read_stored(path, reader, "ledger", LEDGER_VERSION)
    table.need("volumes", list)
    volumes = {
        entry.need("id", str): Claims(
            entry.get("title", str, ""), entry.get("lock", str, ""), entry.items("fingerprints", str)
        )
        for entry in table.tables("volumes")
    }
    return Ledger(path, volumes)


@contextmanager
def holding(paths: Iterable[Path | None]) -> Iterator[dict[Path, InputError]]:
    """Other builds of these series wait meanwhile. Gives the reason for each ledger that cannot be held.

    They are taken in one order, so that two batches cannot wait for each other. The system frees a killed build's hold.
    """
    unheld = {}
    with ExitStack() as held:
        for real in sorted({path.resolve() for path in paths if path}):
            from filelock import FileLock

            try:
                held.enter_context(
                    FileLock(real.with_name(f".{real.name}.guard"), timeout=_LONGEST_WAIT, is_singleton=True)
                )
            except OSError as error:
                unheld[real] = fault("ledger_held", str(real), reason=error.strerror or Message("in_use"))
        yield unheld
