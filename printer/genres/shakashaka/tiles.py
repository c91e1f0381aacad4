"""An answer in the making: tilted rectangles and walls, and small random changes that keep it legal."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from printer.core.bits import Board, indexes, union
from printer.core.dice import Dice
from printer.solving.composer import Twin

_LARGEST_TILE = 9
"""The product of a tile's sides. Larger ones leave a blank that looks like a mistake."""
_WALL_MOVES = 0.3


class Tile(NamedTuple):
    """A tilted rectangle in its place."""

    cells: int
    triangles: int
    longest_side: int


class Quilt(NamedTuple):
    tiles: list[Tile]
    walls: int
    plain: int
    """White cells outside every tile."""
    triangles: int = 0

    def unlike(self, other: "Quilt") -> int:
        """The cells of the walls and tiles that only one of the two has."""
        tiles = set(self.tiles).symmetric_difference(other.tiles)
        return self.walls ^ other.walls | union(tile.cells for tile in tiles)


class Ground(NamedTuple):
    """What a quilt is laid on."""

    board: Board
    over: list[list[Tile]]
    """For each cell, the tiles that could cover it; small ones are listed several times, as they have fewer places."""
    kept: int
    """A picture's walls."""
    halo: int
    """The cells round them, where another wall would blur it."""
    twin: Twin | None


def _shapes(board: Board, longest: int) -> Iterator[tuple[int, int, Tile]]:
    for rising in range(1, longest + 1):
        for falling in range(1, min(longest, _LARGEST_TILE // rising) + 1):
            cells = triangles = 0
            for row in range(rising + falling):
                left = rising - 1 - row if row < rising else row - rising
                right = rising + row if row < falling else rising + 2 * falling - 1 - row
                cells |= board.block(row * board.stride + left, 1, right - left + 1)
                triangles |= (1 << left | 1 << right) << row * board.stride
            yield rising, falling, Tile(cells, triangles, max(rising, falling))


@lru_cache(maxsize=16)
def tiles_over(board: Board, longest: int, kept: int) -> list[list[Tile]]:
    over: list[list[Tile]] = [[] for _ in range(board.all.bit_length())]
    for rising, falling, shape in _shapes(board, longest):
        span, copies = rising + falling, min(4, max(1, 6 // (rising * falling)))
        offsets = list(indexes(shape.cells))
        for row in range(board.size.rows - span + 1):
            for shift in range(row * board.stride, row * board.stride + board.size.cols - span + 1):
                tile = Tile(shape.cells << shift, shape.triangles << shift, shape.longest_side)
                for offset in () if tile.cells & kept else offsets:
                    over[shift + offset] += [tile] * copies
    return over


def vary(quilt: Quilt, index: int, ground: Ground, dice: Dice) -> Quilt | None:
    """Drop a tile on this cell, or toggle a wall there, then fill and mend the ground around it.

    With a symmetry, walls come and go in pairs while the tiles stay free. None if that cannot be kept up.
    """
    board, over, kept, _, twin = ground
    if dice.fraction() < _WALL_MOVES or not over[index]:
        hit = 1 << index | (twin(1 << index) if twin else 0)
        tiles, walls, covered, triangles = [], quilt.walls ^ hit, 0, 0
    else:
        tiles = [dice.pick(over[index])]
        (hit, triangles, _), walls = tiles[0], quilt.walls
        covered = hit
    disturbed, lost = hit, 0
    for tile in quilt.tiles:
        if tile[0] & hit:
            lost |= tile[0]
        else:
            tiles.append(tile)
    disturbed |= lost
    if covered:
        gone = walls & (disturbed | board.beside(disturbed))
        if twin:
            disturbed |= (others := twin(gone))
            gone |= others
        walls ^= gone
    walls |= kept
    covered |= board.all ^ quilt.walls ^ quilt.plain ^ lost
    triangles |= quilt.triangles ^ quilt.triangles & lost

    down, diamond = board.stride, 3 | 3 << board.stride
    bare = board.all ^ covered ^ (walls if twin else walls & (hit | kept))
    near = disturbed | disturbed >> 1
    while room := (pairs := bare & bare >> 1) & pairs >> down & (near | near >> down):
        corner = dice.member(room)
        tile = dice.pick(over[corner])
        if tile[0] & bare != tile[0] and (tile := dice.pick(over[corner]))[0] & bare != tile[0]:
            tile = Tile(diamond << corner, diamond << corner, 1)
        tiles.append(tile)
        covered |= tile[0]
        triangles |= tile[1]
        bare ^= tile[0]

    walls ^= walls & covered
    plain = board.all ^ covered ^ walls
    while True:
        nw, ne, sw, se = plain, plain >> 1, plain >> down, plain >> down + 1
        if not (bent := nw & ne & (sw ^ se) | sw & se & (nw ^ ne)):
            return Quilt(tiles, walls, plain, triangles)
        three = diamond << dice.member(bent) & plain
        if twin and not (three := twin(twin(three) & plain)):
            return None
        wall = 1 << dice.member(three & ~board.beside(walls) or three)
        wall |= twin(wall) if twin else 0
        walls |= wall
        plain ^= wall
