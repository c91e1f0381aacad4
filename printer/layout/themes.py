"""A theme, ready to set pages with. Nothing that uses one asks whether it is large print: its values say what to do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from printer.core.options import PrintOptions, each_of
from printer.files.reader import Reader
from printer.ink.pen import Weights
from printer.layout.theme_files import Values, theme_values
from printer.typesetting.faces import EM, Family, own_family
from printer.typesetting.fallback import Voice

_FULL_MARGIN_FROM = 590
"""Paper narrower than this, in points, takes narrower margins."""
_DISPLAY_FROM = 16
_CELL_TO_TYPE = {"least": 1.0, "least_answer": 1.3, "least_hint": 1.3}
"""A cell is never smaller than its digit's type size, and grids are packed no tighter than the others."""


class Style(NamedTuple):
    voice: Voice
    size: float
    align: str
    frame: str
    before: float
    hidden: bool


@dataclass(frozen=True)
class Theme:
    styles: Mapping[str, Style]
    type: Mapping[str, float]
    cells: Mapping[str, float]
    sheets: Mapping[str, float]
    ornaments: Mapping[str, str]
    weights: Weights
    margin: float
    gap: float
    """The space between paragraphs, and the unit of other spaces."""
    italics: bool
    columns: bool
    centred: bool
    head_at_top: bool
    captions_below: bool
    opener: str
    sink: float

    def margin_on(self, width: float) -> float:
        return self.margin if width >= _FULL_MARGIN_FROM else max(18, min(36, self.margin * width / _FULL_MARGIN_FROM))

    def line_height(self, size: float) -> float:
        leading = self.type["leading"]
        return size * (leading if size < _DISPLAY_FROM else min(leading, self.type["display_leading"]))

    def shift(self, share: float = 0.5) -> float:
        """The share of spare room that goes before something: none where the theme sets all flush left."""
        return share if self.centred else 0


def _style(own: Mapping[str, Any], values: Values, first: tuple[Family, ...], gap: float) -> Style:
    size = own.get("size", "body")
    voice = Voice(
        (*first, values["fonts"][own.get("font", "text")]),
        own.get("bold", False),
        own.get("italic", False),
        small_capitals=own.get("small_capitals", False),
        tracking=round(own.get("tracking", 0) * EM),
    )
    points = max(values["type"]["least"], round(values["type"].get(size, size) * own.get("scale", 1), 2))
    before = own.get("before", 1) * gap
    return Style(voice, points, own.get("align", "left"), own.get("frame", "none"), before, own.get("hidden", False))


def load_theme(options: PrintOptions, reader: Reader, *, own_faces: bool = False, for_children: bool = False) -> Theme:
    """With `own_faces`, large type keeps the theme's fonts, as it may on a slide."""
    values = theme_values(options.theme, options.layout, options.large_type, reader)
    if own_faces:
        values = values | {"fonts": theme_values(options.theme, options.layout, None, reader)["fonts"]}
    if for_children:
        values = values | {"type": values["type"] | {"least": max(values["type"][key] for key in ("least", "child"))}}
    first = tuple(own_family(font, reader) for font in each_of(options.font))
    lines, page, least = values["lines"], values["page"], values["type"]["least"]
    gap, digits = page["gap"] * values["type"]["body"], values["fonts"]["digits"].face(bold=True)
    floors = {key: max(values["cells"][key], ratio * least) for key, ratio in _CELL_TO_TYPE.items()}
    ornaments = dict(values["ornaments"])
    if options.ink_saver:
        ornaments |= {place: "heavy-rule" for place, name in ornaments.items() if name == "triangles"}
    return Theme(
        styles={name: _style(own, values, first, gap) for name, own in values["styles"].items()},
        type=values["type"],
        cells=values["cells"] | floors,
        sheets=values["sheets"],
        ornaments=ornaments,
        weights=Weights(
            lines["cell"],
            lines["frame"],
            lines["border"],
            least,
            digits,
            options.ink_saver,
            lines["lighten"],
            values["type"]["clue"],
            values["type"]["slashed_clues"],
        ),
        margin=page["margin"],
        gap=gap,
        italics=values["type"]["italics"],
        columns=page["columns"],
        centred=page["centred"],
        head_at_top=page["running_head"] == "top",
        captions_below=values["captions"]["place"] == "below",
        opener=values["chapters"]["opener"],
        sink=values["chapters"]["sink"],
    )
