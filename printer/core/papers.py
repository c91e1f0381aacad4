"""Paper sizes, in points."""

import re
from functools import cache

from printer.core.errors import fault, suggest
from printer.core.shipped import LAYOUTS

_UNITS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
_MEASURED = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,4})?) *[x×] *([0-9]{1,5}(?:\.[0-9]{1,4})?) *(mm|cm|in)")
_SHORTEST_SIDE, _LONGEST_SIDE = 90, 1200


@cache
def papers() -> dict[str, tuple[float, float]]:
    import tomllib

    sizes = tomllib.loads((LAYOUTS / "papers.toml").read_text(encoding="utf-8"))["papers"]
    return {name: (float(width), float(height)) for name, (width, height) in sizes.items()}


def paper_named(name: str) -> tuple[float, float]:
    """By its name, or as width x height with a unit."""
    if size := papers().get(text := name.strip().lower()):
        return size
    if not (measured := _MEASURED.fullmatch(text.replace(",", "."))):
        raise fault("not_a_paper", name=name, suggestion=suggest(name, papers()))
    width, height = (round(float(side) * _UNITS[measured[3]], 2) for side in measured.group(1, 2))
    if not all(_SHORTEST_SIDE <= side / _UNITS["mm"] <= _LONGEST_SIDE for side in (width, height)):
        raise fault("paper_limits", text=text, least=_SHORTEST_SIDE, most=_LONGEST_SIDE)
    return width, height


def paper_name(text: str) -> str:
    paper_named(text)
    return text.strip().lower()
