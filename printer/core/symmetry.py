"""Fingerprints that are the same for a grid, its turns and its mirror images."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from printer.core.chart import Chart
from printer.core.grid import Grid

T = TypeVar("T")


def images(
    rows: Sequence[Sequence[T]], transposed: Mapping[T, T], mirrored: Mapping[T, T]
) -> Iterator[Sequence[Sequence[T]]]:
    """All eight: flipping by turns about the diagonal and the upright visits each once."""
    for _ in range(4):
        rows = [[transposed.get(item, item) for item in column] for column in zip(*rows)]
        yield rows
        rows = [[mirrored.get(item, item) for item in reversed(row)] for row in rows]
        yield rows


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def chart_fingerprint(chart: Chart) -> str:
    """Ledgers store this, so its value must never change."""
    cols = chart.size.cols
    cells = list(zip("".join(chart.givens), chart.chambers or [0] * chart.size.area))
    texts = []
    for image in images([cells[start : start + cols] for start in range(0, len(cells), cols)], {}, {}):
        order: dict[int, int] = {}
        texts.append(
            "/".join(
                ",".join(f"{given}{order.setdefault(chamber, len(order))}" for given, chamber in row) for row in image
            )
        )
    return _digest(f"{chart.genre} chart {min(texts)}")


def answer_fingerprint(answer: Grid, transposed: Mapping[str, str], mirrored: Mapping[str, str]) -> str:
    """The mappings say what a mark becomes in each flip. Ledgers store this too."""
    return _digest("answer " + min("/".join(map("".join, image)) for image in images(answer, transposed, mirrored)))
