"""Type sizes, line weights and papers, read from `layouts/` and held to their floors."""

from dataclasses import dataclass
from functools import cache

from printer.core.errors import InputError, quoted, suggest
from printer.files.reading import File, Reader
from printer.files.shipped import LAYOUTS
from printer.files.tables import Table, read_toml, shipped_toml
from printer.ink.pen import Weights

LAYOUT_VERSION = 1
LARGE_TYPE = 18
LARGEST_TYPE = 48

_RANGES = {"type": (7, 96), "lines": (0.75, 8), "page": (18, 144), "cells": (9, 100), "sheets": (0, 64)}
_FULL_MARGIN_FROM = 590
"""Paper narrower than this, in points, takes narrower margins."""


@dataclass(frozen=True)
class Style:
    type: dict[str, float]
    cells: dict[str, float]
    sheets: dict[str, float]
    weights: Weights
    margin: float
    large_print: bool

    def margin_on(self, width: float) -> float:
        return self.margin if width >= _FULL_MARGIN_FROM else max(18, min(36, self.margin * width / _FULL_MARGIN_FROM))


def _read(table: Table, known: dict[str, dict[str, float]] | None = None) -> dict[str, dict[str, float]]:
    table.check_version(LAYOUT_VERSION)
    table.only(["version", *_RANGES])
    values = {}
    for name, limits in _RANGES.items():
        section = table.table(name)
        section.only(known[name] if known else section.values)
        values[name] = {
            key: section.within(key, float, *((1.15, 2.5) if key == "leading" else limits)) for key in section.values
        }
    return values


def load_style(
    large_type: float | None = None, layout: File | None = None, ink_saver: bool = False, reader: Reader | None = None
) -> Style:
    """`large_type` is the least type size of a large-print style, or None for the standard one."""
    values = _read(shipped_toml(LAYOUTS / "standard.toml"))
    if layout:
        for name, section in _read(read_toml(layout, reader or Reader()), values).items():
            values[name] |= section
    if large_type is not None:
        if not LARGE_TYPE <= large_type <= LARGEST_TYPE:
            raise InputError(f"{large_type:g} pt is not a large-print size", f"Use from {LARGE_TYPE} to {LARGEST_TYPE}")
        for name, floors in _read(shipped_toml(LAYOUTS / "large-print.toml")).items():
            for key, floor in floors.items():
                scale = large_type / LARGE_TYPE if name in ("type", "cells") and key != "leading" else 1
                values[name][key] = max(values[name][key], round(floor * scale, 2))
        values["sheets"] = dict.fromkeys(values["sheets"], 0)
    lines, least = values["lines"], values["type"]["least"]
    for key in ("least", "least_answer"):
        values["cells"][key] = max(values["cells"][key], 1.3 * least)
    weights = Weights(lines["cell"], lines["frame"], lines["border"], least, ink_saver)
    return Style(values["type"], values["cells"], values["sheets"], weights, values["page"]["margin"], bool(large_type))


@cache
def papers() -> dict[str, tuple[float, float]]:
    table = shipped_toml(LAYOUTS / "papers.toml").table("papers")
    return {name: (float(width), float(height)) for name, (width, height) in table.values.items()}


def paper_named(name: str) -> tuple[float, float]:
    if (size := papers().get(name.strip().lower())) is None:
        raise InputError(f"{quoted(name)} is not a paper size", suggest(name, papers()))
    return size
