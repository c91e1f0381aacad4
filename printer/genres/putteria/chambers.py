"""Putteria's characters, and its chambers as lists of cells."""

from collections.abc import Hashable, Iterable

from printer.core.chart import Chart
from printer.core.grid import Cell

NAME = "putteria"
EMPTY = "."
RUNE = "*"
"""In an answer."""
STAR = "x"
GIVEN_RUNE = "o"
"""Among the givens. Its number is always its chamber's area."""


def chambers_of(chart: Chart) -> list[list[Cell]]:
    chambers: list[list[Cell]] = [[] for _ in range(max(chart.chambers) + 1)]
    for cell, chamber in zip(chart.size.cells, chart.chambers):
        chambers[chamber].append(cell)
    return chambers


def areas_of(chart: Chart) -> dict[Cell, int]:
    """The number that a rune would have in each cell."""
    return {cell: len(chamber) for chamber in chambers_of(chart) for cell in chamber}


def numbered(labels: Iterable[Hashable]) -> tuple[int, ...]:
    """Turn any labels into 0, 1, 2… in order of first appearance."""
    order: dict[Hashable, int] = {}
    return tuple(order.setdefault(label, len(order)) for label in labels)
