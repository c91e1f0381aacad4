"""Saving a book: its files go in its folder, and its ledger and lock in places of their own."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from printer.core.errors import raise_all
from printer.files.copies import Writes
from printer.files.writer import finish_killed_runs
from printer.production.output import DEFAULT_FOLDER, Output, Printout
from printer.publishing.ledgers import holding
from printer.publishing.volumes import Volume


@dataclass
class BookOutput(Output):
    """Its names are paths below the output folder."""

    _volume: Volume | None = field(default=None, repr=False)
    _waiting: list[str] = field(default_factory=list, repr=False)
    """The editions that wait for a spine."""

    def save(self, output: str | Path | None = None) -> Printout:
        assert self._volume
        folder = Path(output or DEFAULT_FOLDER) / self._volume.manifest.path.stem
        before = [*folder.glob("*/listing/"), *folder.glob("*/")]
        full = [each for each in before if any(each.iterdir())]
        notes = finish_killed_runs(before)
        with holding([self._volume.manifest.series]) as unheld:
            raise_all([*unheld.values()])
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
            folder = volume.folder(path.parents[name.count("/") - 1])
            before |= folder.writes(self._contents(places), self._waiting, notes)
        return before | after
