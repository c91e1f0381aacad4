"""An answer in the making: tilted rectangles and walls, and small random changes that keep it legal."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from printer.core.bits import Board, board_of, indexes
from printer.core.dice import Dice
from printer.core.grid import Size

_LARGEST_TILE = 9
"""The product of a tile's sides. Larger ones leave a blank that looks like a mistake."""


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
def tiles_over(size: Size, longest: int) -> list[list[Tile]]:
    """For each cell, the tiles that could cover it; small ones are listed several times, as they have fewer places."""
    board = board_of(size)
    over: list[list[Tile]] = [[] for _ in range(board.all.bit_length())]
    for rising, falling, shape in _shapes(board, longest):
        span = rising + falling
        for row in range(size.rows - span + 1):
            for col in range(size.cols - span + 1):
                shift = row * board.stride + col
                tile = Tile(shape.cells << shift, shape.triangles << shift, shape.longest_side)
                for index in indexes(tile.cells):
                    over[index] += [tile] * min(4, max(1, 6 // (rising * falling)))
    return over


def vary(quilt: Quilt, index: int, board: Board, over: list[list[Tile]], dice: Dice) -> Quilt:
    """Drop a tile on this cell, or toggle a wall there, then fill and mend the ground around it."""
    if dice.fraction() < 0.3:
        hit = 1 << index
        tiles, walls = [], quilt.walls ^ hit
    else:
        tiles = [dice.pick(over[index])]
        hit, walls = tiles[0].cells, quilt.walls
    disturbed = hit
    covered = hit if tiles else 0
    for tile in quilt.tiles:
        if tile.cells & hit:
            disturbed |= tile.cells
        else:
            tiles.append(tile)
            covered |= tile.cells
    if hit & covered:
        walls &= ~(disturbed | board.beside(disturbed))

    down, diamond = board.stride, 3 | 3 << board.stride
    bare = board.all ^ covered ^ walls & hit
    near = disturbed | disturbed >> 1
    while room := (pairs := bare & bare >> 1) & pairs >> down & (near | near >> down):
        corner = dice.member(room)
        for tile in (
            dice.pick(over[corner]),
            dice.pick(over[corner]),
            Tile(diamond << corner, diamond << corner, 1),
        ):
            if tile.cells & bare == tile.cells:
                break
        tiles.append(tile)
        covered |= tile.cells
        bare ^= tile.cells

    walls &= ~covered
    plain = board.all ^ covered ^ walls
    while True:
        nw, ne, sw, se = plain, plain >> 1, plain >> down, plain >> down + 1
        bent = nw & ne & (sw ^ se) | sw & se & (nw ^ ne)
        if not bent:
            return Quilt(tiles, walls, plain)
        three = diamond << dice.member(bent) & plain
        wall = 1 << dice.member(three & ~board.beside(walls) or three)
        walls |= wall
        plain ^= wall
