"""Setting text. It is never read as markup, so a user's words print as typed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal

from printer.ink.display import Item, Label, Stamps, lines
from printer.layout.boxes import Box, Element, Folios, decoration, overlay
from printer.layout.themes import Style
from printer.typesetting.fonts import Fonts, tidy

Align = Literal["left", "centre", "right"]
Words = str | Callable[[Folios], str]
"""A function stands for text that mentions a page number."""

_ANY_PAGE: Folios = defaultdict(lambda: 888)
_BOLD_KINDS = ("subheading", "heading", "title")


class Typesetter:
    def __init__(self, style: Style, fonts: Fonts) -> None:
        self.style = style
        self.fonts = fonts
        self.gap = style.type["body"] * (0.45 if style.large_print else 0.6)
        """The space between paragraphs, and the unit of other spaces."""
        self.any_page = _ANY_PAGE

    def size(self, kind: str | float) -> float:
        return max(self.style.type["least"], self.style.type[kind] if isinstance(kind, str) else kind)

    def line_height(self, kind: str | float) -> float:
        size, leading = self.size(kind), self.style.type["leading"]
        return size * (leading if self.style.large_print or size < 16 else min(leading, 1.2))

    def width(self, words: Words, kind: str | float = "body", bold: bool = False) -> float:
        text = words if isinstance(words, str) else words(self.any_page)
        return self.fonts.width(tidy(text), bold or kind in _BOLD_KINDS) * self.size(kind)

    def text(
        self,
        words: Words,
        width: float,
        kind: str | float = "body",
        *,
        bold: bool = False,
        align: Align = "left",
        role: str = "P",
        link: str = "",
        white: bool = False,
    ) -> Box:
        """A paragraph. Large print is always flush left."""
        size, pitch = self.size(kind), self.line_height(kind)
        bold = bold or kind in _BOLD_KINDS
        shift = 0 if self.style.large_print else {"left": 0, "centre": 0.5, "right": 1}[align]

        def element(rows: Sequence[str], x: float, y: float) -> Element:
            labels: list[Item] = []
            widths = [self.fonts.width(row, bold) * size for row in rows]
            widest = max(widths, default=0)
            for number, (row, row_width) in enumerate(zip(rows, widths)):
                across, baseline = shift * (widest - row_width), (number + 0.5) * pitch + 0.32 * size
                # The space at a break keeps two words apart for a screen reader.
                for face, run, run_width in self.fonts.runs(row + " " * (number < len(rows) - 1), bold):
                    labels.append(Label(across, baseline, run, face, size, white))
                    across += run_width * size
            alt = " ".join(rows) if link else ""
            return Element(role, x + shift * (width - widest), y, labels, widest, len(rows) * pitch, alt, link)

        def box(rows: Sequence[str]) -> Box:
            def split(room: float, forced: bool) -> tuple[Box, Box] | None:
                fit = min(int(room / pitch), len(rows) - 2 + forced)
                return (box(rows[:fit]), box(rows[fit:])) if fit >= 2 - forced and (forced or len(rows) > 5) else None

            return Box(len(rows) * pitch, lambda x, y, folios: [element(rows, x, y)], before=self.gap, split=split)

        if isinstance(words, str):
            return box(self.wrap(words, width / size, bold))
        height = len(self.wrap(words(self.any_page), width / size, bold)) * pitch
        return Box(
            height,
            lambda x, y, folios: [element(self.wrap(words(folios), width / size, bold), x, y)],
            before=self.gap,
        )

    def heading(self, words: str, width: float, level: int, kind: str | float = "") -> Box:
        kind = kind or ("title", "heading", "subheading")[level - 1]
        box = self.text(words, width, kind, bold=True, role=f"H{level}")
        box.before, box.keep = self.gap * (3.2 if level < 3 else 2.2), True
        return box

    def write_in(self, label: str, width: float, kind: str = "small") -> Box:
        """A label, and a line to write on that fills the width."""
        text, weight = self.text(label, width, kind), self.style.weights.line
        start = self.width(label, kind) + 0.5 * self.size(kind)
        base = text.height - 0.2 * self.line_height(kind)
        line = Stamps(lines([((min(start, width), base), (width - weight, base))]), line=weight)
        return overlay([(0, 0, text), (0, 0, decoration(0, [line]))], self.gap)

    def wrap(self, text: str, ems: float, bold: bool) -> list[str]:
        text = tidy(text)
        ems += 1e-6
        if self.fonts.width(text, bold) <= ems:
            return [text] if text else []
        rows, row = [], ""
        for word in text.split(" "):
            longer = f"{row} {word}" if row else word
            if self.fonts.width(longer, bold) <= ems:
                row = longer
                continue
            rows += [row] if row else []
            row = word
            while len(row) > 1 and self.fonts.width(row[:300], bold) > ems:
                fit = next(n for n in range(2, 302) if self.fonts.width(row[:n], bold) > ems) - 1
                fit = row.rfind("-", 1, fit) + 1 or fit
                rows.append(row[:fit])
                row = row[fit:]
        return [*rows, row]
