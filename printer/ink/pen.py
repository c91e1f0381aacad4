"""What a genre draws with. It speaks in cells; weights and type sizes come from the style, in points."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from printer.core.grid import Cell, Direction, Size
from printer.ink import shapes
from printer.ink.display import Digits, Item, Shape, Stamps, lines
from printer.ink.shapes import SQUARE, Outline
from printer.typesetting.faces import Face


class Weights(NamedTuple):
    line: float
    frame: float
    border: float
    least_type: float
    face: Face
    """Of the digits in a grid."""
    ink_saver: bool = False
    lighten: bool = True
    """Whether small grids take lighter frames and borders."""
    clue: float = 0
    """The size that a puzzle's digits grow to, as far as their cells allow."""
    slashed_zero: bool = False

    @lru_cache(maxsize=256)  # noqa: B019  # Weights are plain values, which it is harmless to keep.
    def for_cell(self, cell: float) -> "Weights":
        """Borders grow with large cells. Small grids take lighter ones."""
        if not self.lighten or cell >= 24:
            border = max(self.border, round(min(cell / 12, 1.5 * self.border), 2))
            return self._replace(frame=max(self.frame, border), border=border)
        frame, border = (max(min(weight, 2.5 * self.line), weight * cell / 24) for weight in (self.frame, self.border))
        return self._replace(frame=round(frame, 2), border=round(border, 2))


class Pen:
    def __init__(self, size: Size, cell: float, weights: Weights, *, notes: bool = False) -> None:
        self.size = size
        self.cell = cell
        self.weights = weights.for_cell(cell)
        self.notes = notes
        """Whether a solver's dots and Xs are drawn: in teaching pictures, not in answers."""
        self.items: list[Item] = []
        grown = 0 if notes else min(weights.clue, 0.84 * cell)
        self.digit_size = max(weights.least_type, round(max(0.6 * cell, grown), 1))

    def twin(self) -> "Pen":
        """One like this that has drawn nothing."""
        other = copy(self)
        other.items = []
        return other

    def stamp(
        self,
        shape: Shape,
        cells: Sequence[Cell],
        line: float = 0,
        *,
        white: bool = False,
        square_ends: bool = False,
    ) -> None:
        if cells:
            self.items.append(Stamps(shape, cells, self.cell, line, white, square_ends))

    def shade(self, cells: Sequence[Cell], outline: Outline = SQUARE, *, parted: bool = False) -> None:
        """Black, or ruled to save ink. `parted` keeps a thin white edge round the shape."""
        line = self.weights.line
        inset = line / 2 + max(0.8, self.cell / 28) if parted else 0
        if not self.weights.ink_saver:
            self.stamp(shapes.solid(outline, self.cell, inset), cells)
            return
        inset += line if parted else 0
        self.stamp(shapes.solid(outline, self.cell, inset), cells, white=True)
        self.stamp(shapes.hatching(outline, self.cell, inset, (0, 1), 3.6 * line), cells, line)
        self.stamp(shapes.solid(outline, self.cell, inset), cells, line * (1.6 if self.cell >= 18 else 1))

    def digits(self, texts: Sequence[tuple[Cell, str]], *, on_shade: bool = False) -> None:
        if not texts:
            return
        ruled = on_shade and self.weights.ink_saver
        if ruled:
            # A white ground keeps the digit clear of the rules.
            self.stamp(shapes.disc(self.cell, 0.53 * self.digit_size), [cell for cell, _ in texts], white=True)
        for length in sorted({len(text) for _, text in texts}):
            size = max(self.weights.least_type, min(self.digit_size, round(1.25 * self.cell / length, 1)))
            alike = [entry for entry in texts if len(entry[1]) == length]
            white, slashed = on_shade and not ruled, self.weights.slashed_zero
            self.items.append(Digits(alike, self.cell, self.weights.face, size, white, slashed))

    def dots(self, cells: Sequence[Cell]) -> None:
        """A solver's note that a cell stays white. Only a teaching picture's pen takes notes."""

    def crosses(self, cells: Sequence[Cell]) -> None:
        """A solver's note that a cell stays empty."""

    def stars(self, cells: Sequence[Cell]) -> None:
        self.stamp(shapes.star(self.cell), cells, self.weights.line if self.weights.ink_saver else 0)

    def borders(self, cells: Sequence[Cell], direction: Direction) -> None:
        self.stamp(shapes.side(self.cell, direction), cells, self.weights.border, square_ends=True)

    def seams(self, cells: Sequence[Cell]) -> None:
        """A white line wherever two of these black cells touch."""
        black, line, far = set(cells), self.weights.line, self.cell
        for down, right in ((0, 1), (1, 0)):
            if touching := [at for at in cells if (at.row + down, at.col + right) in black]:
                ends = [(far, along) if right else (along, far) for along in (line / 2, far - line / 2)]
                self.stamp(lines([(ends[0], ends[1])]), touching, line, white=True)

    def rule_grid(self) -> None:
        """The cell lines, and the frame, which grows outwards so that edge cells stay square."""
        line, frame = self.weights.line, self.weights.frame
        self.items.append(Stamps(shapes.cell_lines(self.size, self.cell), line=line))
        self.items.append(Stamps(shapes.frame(self.size, self.cell, (frame - line) / 2), line=frame, square_ends=True))
