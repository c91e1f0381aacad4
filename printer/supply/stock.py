"""Composes the catalogue's missing shelves: `python -m printer.supply.stock`.

A shelf that exists is never touched, since its ids are promised to stay.
"""

from printer.core.shipped import CHARTS
from printer.core.workers import Workers
from printer.files.writer import write_files
from printer.formats.typed import write_typed
from printer.genres.verdicts import all_fingerprints, verify
from printer.supply.catalogue import all_shelves, charts_on
from printer.supply.generator import generate

BEST_OF = 4


def stock() -> None:
    stocked = [shelf for shelf in all_shelves() if (CHARTS / shelf.file).exists()]
    used = set(all_fingerprints(verify(chart) for shelf in stocked for chart in charts_on(shelf)))
    with Workers(None) as workers:
        for shelf in all_shelves():
            if shelf in stocked:
                continue
            # A 5x5 has too few answers to be so choosy.
            best_of = BEST_OF if shelf.kind.size.area != 25 else 2
            puzzles = generate(shelf.kind, shelf.length, f"catalogue {shelf.name}", workers, used, best_of)
            used.update(all_fingerprints(puzzles))
            if not shelf.daily:
                puzzles.sort(key=lambda puzzle: puzzle.difficulty)
            charts = [(puzzle.named(shelf.id(number)).chart, None) for number, puzzle in enumerate(puzzles, 1)]
            write_files({CHARTS / shelf.file: write_typed(charts).encode()})
            print(f"Wrote {shelf.file}: {len(charts)} charts", flush=True)


if __name__ == "__main__":
    stock()
