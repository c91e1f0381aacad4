"""A document's opening: its title, the rules beside a solved example, and the contents."""

from collections.abc import Sequence
from typing import NamedTuple

from printer.core.chart import GRADES
from printer.core.grid import Size
from printer.documents.figures import answer_figure, puzzle_figure
from printer.documents.kit import Kit
from printer.genres.verifying import Puzzle
from printer.ink import shapes
from printer.ink.display import Stamps
from printer.layout.boxes import Box, Folios, bookmark, decoration, indented, overlay, rule, stack
from printer.layout.figures import Figure, extent, figure_box, fitting_cell


class Section(NamedTuple):
    title: str
    anchor: str


def frieze(kit: Kit, width: float, height: float = 9) -> Box:
    """A band of half-square triangles, or a plain rule where ink or clarity matters more."""
    if kit.style.weights.ink_saver or kit.style.large_print:
        return rule(width, kit.style.weights.frame)
    count = 2 * round(width / height / 2)
    cell, cells = width / count, Size(1, count).cells
    halves = (((0, 1), (1, 0), (1, 1)), ((0, 0), (1, 1), (0, 1)))
    return decoration(cell, [Stamps(shapes.solid(half, cell), cells[n::2], cell) for n, half in enumerate(halves)])


def title_block(kit: Kit, width: float, title: str, subtitle: str) -> Box:
    setter = kit.setter
    size = setter.size("title") * (1 if kit.style.large_print else min(1, width / 430))
    if len(setter.wrap(title, width / size, True)) > 2:
        size = setter.size("heading")
    boxes = [bookmark(1, title), setter.heading(title, width, 1, size).spaced(0)]
    boxes += (
        [setter.text(subtitle, width, setter.size("subheading") * 0.9).spaced(0.3 * setter.gap)] if subtitle else []
    )
    boxes.append(frieze(kit, width).spaced(1.4 * setter.gap))
    if kit.options.booklet:
        boxes.append(setter.text(kit.say("booklet_note"), width, "small"))
    return stack(boxes)


def section_heading(kit: Kit, width: float, section: Section, level: int = 1, outline: int = 1) -> Box:
    heading = kit.setter.heading(section.title, width, level, "heading")
    line = rule(width, 2 * kit.style.weights.line, 0.4 * kit.setter.gap)
    box = stack([bookmark(outline, section.title), heading.spaced(0), line], (section.anchor,))
    box.before, box.keep = heading.before, True
    return box


def summary(kit: Kit, puzzles: Sequence[Puzzle]) -> str:
    sizes = sorted({puzzle.chart.size for puzzle in puzzles}, key=lambda size: (size.area, size))
    found = {puzzle.grade for puzzle in puzzles}
    grades = [kit.say(grade) for grade in GRADES if grade in found]
    return kit.say("summary", count=len(puzzles), sizes=[kit.size_name(size) for size in sizes], grades=grades)


def numbered_rules(kit: Kit, genre: str, width: float, kind: str | float = "body") -> list[Box]:
    setter, say = kit.setter, kit.say.about(genre)
    indent = 1.5 * setter.size(kind)
    boxes = []
    for number, text in enumerate(say.paragraphs("rules"), 1):
        label, words = (
            setter.text(str(number), indent, kind, bold=True),
            setter.text(text, width - indent, kind),
        )
        boxes.append(hanging(label, indent, words).spaced(0.55 * setter.size(kind)))
    return [*boxes, setter.text(say("rules_tip"), width, kind).spaced(0.7 * setter.size(kind))]


def hanging(label: Box, indent: float, words: Box) -> Box:
    """Words with a label in the margin. If no page can hold them, the rest runs on without it."""
    box = overlay([(0, 0, label), (indent, 0, words)], words.before)

    def split(room: float, forced: bool) -> tuple[Box, Box] | None:
        halves = words.split(room, True) if forced and words.split else None
        return halves and (hanging(label, indent, halves[0]), hanging(stack([]), indent, halves[1]))

    box.split = split
    return box


def captioned_pair(kit: Kit, figures: Sequence[tuple[str, Figure]], width: float, largest_cell: float) -> list[Box]:
    """Two grids side by side, or one above the other where they would be too small."""
    setter, gutter = kit.setter, min(36, max(8, width / 14))
    cell = min(largest_cell, *(fitting_cell(setter, figure, (width - gutter) / 2) for _, figure in figures))
    abreast = cell >= kit.style.cells["least"]
    if not abreast:
        cell = min(largest_cell, *(fitting_cell(setter, figure, width) for _, figure in figures))
    wide, tall = (max(lengths) for lengths in zip(*(extent(setter, figure, cell) for _, figure in figures)))
    boxes = []
    for caption, figure in figures:
        grid = figure_box(setter, figure, cell)
        words = setter.text(caption, wide if abreast else width, "small", bold=True, align="centre")
        boxes.append(overlay([(0, tall - grid.height, grid), (0, tall + 0.5 * setter.gap, words)], 2 * setter.gap))
    if not abreast:
        return boxes
    left = 0 if kit.style.large_print else (width - 2 * wide - gutter) / 2
    return [overlay([(left, 0, boxes[0]), (left + wide + gutter, 0, boxes[1])], 2.6 * setter.gap)]


def example_pair(kit: Kit, example: Puzzle, width: float, largest_cell: float) -> list[Box]:
    figures = [
        (kit.say("example_puzzle"), puzzle_figure(kit, example)),
        (kit.say("example_answer"), answer_figure(kit, example)),
    ]
    return captioned_pair(kit, figures, width, largest_cell)


def rules_panel(kit: Kit, example: Puzzle, width: float, *, compact: bool = False) -> list[Box]:
    """The rules with a solved example: beside them if `compact` and there is room, else below."""
    setter, genre = kit.setter, example.chart.genre
    title = kit.say("how_to_play", genre=kit.genre_name(genre))
    heading = setter.heading(title, width, 2, "subheading" if compact else "heading")
    head = stack([bookmark(1, title), heading.spaced(0)], (f"rules {genre}",)).spaced(heading.before)
    if compact and width > 400 and not kit.style.large_print:
        pictures = 0.4 * width
        words = stack(numbered_rules(kit, genre, width - pictures - 18, setter.size("body") * 0.92))
        pair = stack(example_pair(kit, example, pictures, 24))
        return [head, overlay([(0, 0, words), (width - pictures, 0, pair)], setter.gap)]
    roomy = width > 400 and not compact and not kit.style.large_print
    rules = numbered_rules(kit, genre, width, setter.size("body") * (1.15 if roomy else 1))
    return [
        head,
        *rules,
        *example_pair(kit, example, width, kit.style.cells["picture"] * (1.4 if roomy else 0.85)),
    ]


def contents(kit: Kit, width: float, sections: Sequence[Section], kind: str = "body") -> list[Box]:
    setter = kit.setter
    column = setter.width("888", kind, True) + 0.4 * setter.size(kind)
    boxes = []
    for title, anchor in sections:

        def page(folios: Folios, anchor: str = anchor) -> str:
            return str(folios[anchor])

        words = setter.text(title, width - column, kind, link=anchor)
        number = indented(width - column, setter.text(page, column, kind, bold=True, align="right"))
        line = rule(width, kit.style.weights.line, 0.5 * setter.gap)
        boxes.append(stack([overlay([(0, 0, words), (0, 0, number)]), line]).spaced(0.6 * setter.gap))
    return boxes
