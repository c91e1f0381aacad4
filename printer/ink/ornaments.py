"""Rules and bands that a theme can name. Each fills a width, and gives its height and its ink."""

import math
from collections.abc import Callable

from printer.core.grid import Size
from printer.ink import shapes
from printer.ink.display import Item, Moved, Segment, Shape, Stamps, lines, polygon
from printer.ink.pen import Weights

Ornament = tuple[float, list[Item]]


def _line(start: float, end: float, y: float, weight: float) -> Stamps:
    return Stamps(lines([((start + weight / 2, y), (end - weight / 2, y))]), line=weight, square_ends=True)


def _rule(weight: Callable[[Weights], float]) -> Callable[[float, float, Weights], Ornament]:
    return lambda width, height, weights: (weight(weights), [_line(0, width, weight(weights) / 2, weight(weights))])


def _double_rule(width: float, height: float, weights: Weights) -> Ornament:
    thin = weights.line
    return 5.5 * thin, [_line(0, width, 1.25 * thin, 2.5 * thin), _line(0, width, 5 * thin, thin)]


def _repeated(width: float, pitch: float) -> tuple[float, Size]:
    count = max(1, round(width / pitch))
    return width / count, Size(1, count)


def _triangles(width: float, height: float, weights: Weights) -> Ornament:
    pitch, row = _repeated(width, 2 * height)
    return pitch / 2, [Stamps(polygon((0, pitch / 2), (pitch / 2, 0), (pitch, pitch / 2)), row.cells, pitch)]


def _diamonds(width: float, height: float, weights: Weights) -> Ornament:
    """Three in the middle of a fine rule."""
    middle, half = width / 2, height / 2
    items: list[Item] = [
        _line(0, middle - 2.2 * height, half, weights.line),
        _line(middle + 2.2 * height, width, half, weights.line),
    ]
    for x, radius in ((middle - 1.25 * height, 0.6 * half), (middle, half), (middle + 1.25 * height, 0.6 * half)):
        items.append(Stamps(polygon((x - radius, half), (x, half - radius), (x + radius, half), (x, half + radius))))
    return height, items


def _dots(width: float, height: float, weights: Weights) -> Ornament:
    radius = 1.6 * weights.line
    pitch, row = _repeated(width, 5 * radius)
    return 2 * radius, [Stamps(shapes.disc(pitch, radius, (0.5, radius / pitch)), row.cells, pitch)]


def _wave(width: float, height: float, weights: Weights) -> Ornament:
    weight = 2.6 * weights.line
    pitch, row = _repeated(width - weight, 1.5 * height)
    middle, swing = height / 2, (height - weight) * 2 / 3
    segments: list[Segment] = [("M", ((weight / 2, middle),))]
    for n in range(row.cols):
        x, y = weight / 2 + n * pitch, middle - swing * math.cos(n * math.pi)
        segments.append(("C", ((x + 0.36 * pitch, y), (x + 0.64 * pitch, y), (x + pitch, middle))))
    return height, [Stamps(Shape(segments), line=weight)]


def _stars(width: float, height: float, weights: Weights) -> Ornament:
    pitch, row = _repeated(width, 3 * height)
    solid, hollow = row.cells[::2], row.cells[1::2]
    items = [Stamps(shapes.star(pitch), solid, pitch), Stamps(shapes.star(pitch), hollow, pitch, 1.6 * weights.line)]
    return 0.64 * pitch, [Moved(0, -0.18 * pitch, items)]


ORNAMENTS: dict[str, Callable[[float, float, Weights], Ornament]] = {
    "none": lambda width, height, weights: (0, []),
    "fine-rule": _rule(lambda weights: weights.line),
    "rule": _rule(lambda weights: 2 * weights.line),
    "heavy-rule": _rule(lambda weights: weights.frame),
    "double-rule": _double_rule,
    "triangles": _triangles,
    "diamonds": _diamonds,
    "dots": _dots,
    "wave": _wave,
    "stars": _stars,
}
