"""Finds the modules that a first pack does not need. Their archive is fetched when one of them is first imported."""

import json
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from zipfile import ZipFile

_HERE = Path(__file__).parent
_FOLDER = _HERE.with_name("deferred")


class Finder:
    names = frozenset(json.loads((_HERE / "deferred.json").read_bytes()))

    @classmethod
    def find_spec(cls, name: str, *_: object) -> object:
        if name not in cls.names:
            return None
        if not _FOLDER.exists():
            with ZipFile(_HERE / "deferred.zip") as archive:
                archive.extractall(_FOLDER)
        return PathFinder.find_spec(name, [str(_FOLDER.joinpath(*name.split(".")[:-1]))])


def install() -> None:
    # First, since a folder that holds only a package's data would else pass for the package.
    sys.meta_path.insert(0, Finder)  # type: ignore[arg-type]
