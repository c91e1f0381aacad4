"""Where a block is being set."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from printer.layout.text import Typesetter
from printer.layout.themes import Theme

_WIDE = 400
"""From this width, a column can be divided between words and pictures."""


@dataclass(frozen=True)
class Place:
    setter: Typesetter
    width: float
    height: float
    """Of a whole page."""
    level: int = 1
    """Of a heading here."""
    depth: int = 1
    """Of a bookmark here."""
    squeeze: float = 1
    """The scale of the pictures in lessons, and of their columns."""
    folios: Mapping[str, int] = field(default_factory=dict)
    """The pages of the anchors that have been set so far."""

    @property
    def theme(self) -> Theme:
        return self.setter.theme

    @property
    def gap(self) -> float:
        return self.setter.gap

    @property
    def is_wide(self) -> bool:
        return self.theme.columns and self.width > _WIDE

    def narrowed(self, width: float) -> "Place":
        return replace(self, width=width)
