"""A manifest to start a book from."""

from pathlib import Path

from printer.core.dice import fresh_seed
from printer.core.errors import fault
from printer.core.shipped import LAYOUTS
from printer.files.writer import identity
from printer.production.output import Output, Printout


def init(file: Path) -> Printout:
    """Each gets a seed of its own, so that two publishers never print the same puzzles."""
    if identity(file):
        raise fault("manifest_exists", str(file))
    text = (LAYOUTS / "manifest.toml").read_text(encoding="utf-8")
    return Output({"book.toml": text.replace("SEED", fresh_seed() + fresh_seed()).encode()}).save(file)
