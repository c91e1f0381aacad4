"""What a publisher brings ready drawn. Lengths are in points."""

from typing import NamedTuple


class Photo(NamedTuple):
    """A JPEG stretched over a box at the origin."""

    jpeg: bytes
    pixels: tuple[int, int]
    mode: str
    width: float
    height: float


class Inserted(NamedTuple):
    """A page of somebody else's PDF, cut to its trim, at the origin."""

    pdf: bytes
    page: int
    """From 0."""
    width: float
    height: float
    text: str
    annotated: bool = False
    """Whether it has form fields or comments that show in print."""
    picture: tuple[tuple[int, int], bytes] | None = None
    """The size and the packed pixels of a page that cannot be copied, once it has been drawn."""
