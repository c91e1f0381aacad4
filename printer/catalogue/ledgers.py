"""A series ledger: the fingerprints of every puzzle that each volume has ever held.

Claims are never given back, since an earlier printing with those puzzles may be on sale.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from printer.core.errors import InputError
from printer.resources.tables import read_stored, stored

LEDGER_VERSION = 1
_LONGEST_WAIT = 3600


@dataclass
class Volume:
    title: str = ""
    lock: str = ""
    """Where its lock was last seen, relative to the ledger."""
    fingerprints: list[str] = field(default_factory=list)


@dataclass
class Ledger:
    path: Path
    volumes: dict[str, Volume]

    def claimed_by_others(self, volume: str) -> dict[str, str]:
        """Each fingerprint, with the title of the volume that holds it."""
        return {mark: other.title for id, other in self.volumes.items() if id != volume for mark in other.fingerprints}

    def claim(self, id: str, title: str, lock: Path, fingerprints: Iterable[str]) -> None:
        earlier = self.volumes.get(id, Volume()).fingerprints
        try:
            place = Path(os.path.relpath(lock.resolve(), self.path.resolve().parent)).as_posix()
        except ValueError:  # On Windows, another drive has no relative path.
            place = lock.resolve().as_posix()
        self.volumes[id] = Volume(title, place, list(dict.fromkeys([*earlier, *fingerprints])))

    def to_bytes(self) -> bytes:
        return stored(
            "ledger",
            LEDGER_VERSION,
            volumes=[{"id": id, **vars(volume)} for id, volume in self.volumes.items()],
        )


def read_ledger(path: Path) -> Ledger:
    if not path.exists():
        return Ledger(path, {})
    table = read_stored(path, "ledger", LEDGER_VERSION)
    table.need("volumes", list)
    volumes = {
        entry.need("id", str): Volume(
            entry.get("title", str, ""), entry.get("lock", str, ""), entry.items("fingerprints", str)
        )
        for entry in table.tables("volumes")
    }
    return Ledger(path, volumes)


@contextmanager
def open_ledger(path: Path | None) -> Iterator[Ledger | None]:
    """Other builds of the series wait until this one has made its claims. The system frees a killed build's hold."""
    if path is None:
        yield None
        return
    from filelock import FileLock

    real = path.resolve()
    guard = FileLock(real.with_name(f".{real.name}.guard"))
    try:
        guard.acquire(timeout=_LONGEST_WAIT)
    except OSError as error:
        remedy = "Check that its folder is writable, and that no other build is stuck"
        raise InputError(
            f"cannot get hold of the ledger ({error.strerror or 'it is in use'})", remedy, str(path)
        ) from None
    try:
        yield read_ledger(path)
    finally:
        guard.release()
