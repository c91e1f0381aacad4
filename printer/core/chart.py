"""A chart: one puzzle's givens, before anything is known about its answers."""

from dataclasses import dataclass, field

from printer.core.grid import Cell, Grid, Size, cells_holding, size_of

GRADES = ("easy", "medium", "hard", "expert")
EASY, MEDIUM, HARD, EXPERT = range(4)


@dataclass(frozen=True, slots=True)
class Chart:
    """Two charts are equal when their givens are, whatever they are called."""

    genre: str
    givens: Grid
    chambers: tuple[int, ...] = ()
    """Each cell's chamber in reading order, numbered from 0 as they first appear. Empty without chambers."""
    id: str = field(default="", compare=False)
    title: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    origin: str = field(default="", compare=False)
    """The file and line that it came from, for error messages."""
    marks: Grid | None = field(default=None, compare=False)
    """An answer that the file carried, whole or partial. It is checked, never trusted."""

    @property
    def size(self) -> Size:
        return size_of(self.givens)

    def showing(self, characters: str) -> list[tuple[Cell, str]]:
        """The cells whose given is one of these, each with its given."""
        return [(cell, self.givens[cell.row - 1][cell.col - 1]) for cell in cells_holding(self.givens, characters)]
