"""Files for a user to adapt: a manifest, and the printed sentences."""

from pathlib import Path

from printer.core.dice import fresh_seed
from printer.core.errors import InputError
from printer.files.atomic_write import identity
from printer.files.shipped import LAYOUTS
from printer.operations.output import Output
from printer.wording.sentences import shipped_files


def manifest() -> Output:
    """Each gets a seed of its own, so that two publishers never print the same puzzles."""
    text = (LAYOUTS / "manifest.toml").read_text(encoding="utf-8")
    return Output({"book.toml": text.replace("SEED", fresh_seed() + fresh_seed()).encode()})


def wording() -> Output:
    return Output({file.name: file.read_bytes() for file in shipped_files()})


def refuse_existing(paths: list[Path], remedy: str) -> None:
    if existing := next(filter(identity, paths), None):
        raise InputError("this file exists already", remedy, str(existing))
