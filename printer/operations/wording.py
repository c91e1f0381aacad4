"""The printed sentences, copied out to edit."""

from pathlib import Path

from printer.core.errors import fault
from printer.files.writer import identity
from printer.production.output import Output, Printout
from printer.wording.sentences import shipped_files


def wording(folder: Path) -> Printout:
    if existing := next(filter(identity, (folder / file.name for file in shipped_files())), None):
        raise fault("wording_exists", str(existing))
    return Output({file.name: file.read_bytes() for file in shipped_files()}).save(f"{folder}/")
