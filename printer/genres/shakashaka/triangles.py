"""The four triangles, each named for the corner of its black right angle."""

from printer.core.grid import EAST, NORTH, SOUTH, WEST, Direction

NAME = "shakashaka"
WALL = "#"
NUMBERS = "01234"
DOT = "."
TRIANGLES = "QEZC"

WHITE_SIDES: dict[str, tuple[Direction, Direction]] = {
    "Q": (EAST, SOUTH),
    "E": (SOUTH, WEST),
    "Z": (NORTH, EAST),
    "C": (NORTH, WEST),
}

TURNS: dict[str, dict[Direction, tuple[str, Direction]]] = {
    "Q": {EAST: ("E", (-1, 1)), SOUTH: ("Z", (1, -1))},
    "E": {SOUTH: ("C", (1, 1)), WEST: ("Q", (-1, -1))},
    "Z": {NORTH: ("Q", (-1, -1)), EAST: ("C", (1, 1))},
    "C": {NORTH: ("E", (-1, 1)), WEST: ("Z", (1, -1))},
}
"""For each white side: the partner that turns the corner there, and the way the slope would run on."""

WHITE_CORNER: dict[str, Direction] = {"Q": (1, 1), "E": (1, -1), "Z": (-1, 1), "C": (-1, -1)}

TRANSPOSED = {"E": "Z", "Z": "E"}
MIRRORED = {"Q": "E", "E": "Q", "Z": "C", "C": "Z"}
