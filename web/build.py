"""Build the static folder: `python web/build.py [FOLDER]`. It needs this package installed, Node, npm and pip."""

import datetime
import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import offline
from bundling import WEB, bundle_engine
from notices import licences

from printer.web import site
from printer.wording.sentences import FIRST_LANGUAGE, languages

_MARK = "engine/on-need.json"
"""Only a folder that has this file is ours to replace."""
_LIST = "built.txt"


def _write(folder: Path, address: str) -> None:
    content = site.content(address)
    assert content is not None, address
    (file := folder / address).parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _install_packages() -> None:
    for name, wanted in json.loads((WEB / "package.json").read_bytes())["dependencies"].items():
        installed = WEB / "node_modules" / name / "package.json"
        if not installed.exists() or json.loads(installed.read_bytes())["version"] != wanted:
            subprocess.run([shutil.which("npm") or "npm", "ci", "--ignore-scripts"], cwd=WEB, check=True)


def _replace(folder: Path, made: Path) -> None:
    """Of what is there, only an earlier build's own files go. A host's CNAME or .git stays."""
    names = sorted(file.relative_to(made).as_posix() for file in made.rglob("*") if file.is_file())
    earlier = {*(folder / _LIST).read_text(encoding="utf-8").splitlines()} if (folder / _LIST).exists() else set()
    for file in list(folder.rglob("*")):
        if file.relative_to(folder).as_posix() in earlier:
            file.unlink()
    shutil.copytree(made, folder, dirs_exist_ok=True)
    (folder / _LIST).write_text("\n".join(names), encoding="utf-8")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="site")
@click.option("--days", type=click.IntRange(1, 366), default=45, show_default=True, help="Daily puzzles to make ahead.")
@click.option("--lang", "only", type=click.Choice(languages()), multiple=True, help="Only this language. Repeatable.")
def build(folder: Path, days: int, only: tuple[str, ...]) -> None:
    """Write the web page to FOLDER, for any plain web host."""
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
        sys.exit(f"{folder} holds other files. Choose an empty folder, or one that this command made.")
    if not shutil.which("node"):
        sys.exit("The build needs Node.js 20 or later, with npm.")
    _install_packages()
    # West of the builder it may still be yesterday.
    dates = [datetime.date.today() + datetime.timedelta(ahead) for ahead in range(-1, days)]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        made, work = Path(scratch, "site"), Path(scratch, "work")
        engine = pool.submit(bundle_engine, work, made / "engine")
        for written in [pool.submit(_write, made, address) for address in site.addresses(dates, only)]:
            written.result()
        (made / "licences.txt").write_text(licences(engine.result()), encoding="utf-8")
        hosting = {"worker": "engine/worker.js", "licences": "licences.txt"}
        (made / "index.html").write_bytes(site.index(hosting, only, offline.HEAD))
        offline.make_installable(made, only[0] if only else FIRST_LANGUAGE)
        _replace(folder, made)
    click.echo(f"Wrote {folder}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    build()
