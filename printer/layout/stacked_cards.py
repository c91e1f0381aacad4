"""Teaching pictures one under another, where the page has a single column or a picture is too large for a row."""

from collections.abc import Iterator, Sequence
from functools import cache

from printer.core.errors import DoesNotFit
from printer.core.grid import PLAIN, by_cell
from printer.core.messages import Message
from printer.documents.figures import Figure
from printer.layout.boxes import Box, Stack, Tag
from printer.layout.card_parts import TALLEST_PICTURE, Slot, best_cell, head_of, least_cell, sequel_of, words_of
from printer.layout.figures import FigureBox, cell_for_labels, fitting_cell, is_legible, too_large
from printer.layout.pager import Pager
from printer.layout.place import Place

_STEPS = 16
_ABOVE = 2
"""In gaps."""
_PAGE_MATES = {"roomy": 0, "hint": 2}
"""How many more pictures a page tries to hold, where that is not one."""
_BOXED_TO_TYPE, _RINGED_TO_TYPE = 1.9, 1.4
"""A cell, in ems, in which a digit sits clear in its box; and one that holds its ring."""
_MAY_STAY_EMPTY, _LONG_LEAD = 0.62, 0.25
"""Of a page."""


def _cell_for_highlights(figure: Figure) -> float:
    """In ems. A drawn mark shrinks with its cell, but a digit cannot."""
    if not (figure.shown and figure.marks):
        return 0
    marks, givens = by_cell(figure.marks), by_cell(figure.chart.givens)
    is_digit = {at: givens[at].isdigit() or (figure.chart.chambers and marks[at] not in "?.") for at in marks}
    if any(is_digit[at] for at in figure.shown.boxed) or any(marks[at] == PLAIN for at in figure.shown.ringed):
        return _BOXED_TO_TYPE
    return _RINGED_TO_TYPE * bool(figure.shown.ringed)


def _stacked_cells(slot: Slot, place: Place) -> tuple[float, float, float]:
    """The cell that it would like, the least for which it shares a page, and the least of all."""
    figure, floor, em = slot.scene.figure, place.theme.cells["least"], place.theme.type["least"]
    clear = min(_cell_for_highlights(figure) * em, fitting_cell(place.setter, figure, place.width, place.height))
    least = max(floor, clear)
    full = max(least, best_cell(slot, place, place.width))
    tight = (
        cell_for_labels(place.setter, figure)
        if slot.card.kind == "lesson"
        else least_cell(slot.card, slot.scene, place)
    )
    return full, min(full, max(least, tight, _BOXED_TO_TYPE * em * bool(figure.chart.chambers))), least


def _down_from(most: float, least: float) -> list[float]:
    return [most - (most - least) * step / _STEPS for step in range(_STEPS + 1)]


def _stacked(slot: Slot, head: Sequence[Box], cell: float, place: Place) -> Box:
    picture = FigureBox(place.setter, slot.scene.figure, round(cell, 2))
    scene = Stack([picture.kept(), words_of(slot, picture, place).spaced(place.gap)], (Tag("Div"),))
    return Stack([*head, scene.spaced(place.gap)])


def _height(slot: Slot, cell: float, place: Place) -> float:
    """With the space above it, at the nearest cell that it can take."""
    (full, tight, _), head = _stacked_cells(slot, place), head_of(slot.card, place) if slot.is_first else []
    return _ABOVE * place.gap + _stacked(slot, head, min(full, max(tight, cell)), place).height


def add_stacked(slot: Slot, following: Sequence[Slot], cell_above: float, place: Place, pager: Pager) -> float:
    """A page's pictures share the largest cell at which they all fit. `cell_above` is what this gave for the last."""
    setter, figure, floor = place.setter, slot.scene.figure, place.theme.cells["least"]
    if not is_legible(setter, figure, fitting_cell(setter, figure, place.width, place.height), floor):
        raise too_large(figure)
    outside, head = pager.path, head_of(slot.card, place) if slot.is_first else []
    (full, tight, least), before = _stacked_cells(slot, place), (1 if pager.held else _ABOVE) * place.gap
    mates, used = following[: _PAGE_MATES.get(slot.card.kind, 1)], 0.0

    def unit(cell: float) -> Box:
        return _stacked(slot, head, cell, place).spaced(before)

    def continued(cell: float) -> Box:
        return _stacked(slot, [sequel_of(slot.card, place)], cell, place).spaced(before)

    def tries(room: float, least: float, matched: float) -> Iterator[list[tuple[float, float]]]:
        """Cells, each with the height that it may take: first for the most pictures on the page, then for fewer."""
        cells = _down_from(min(full, max(tight, matched)) if matched else full, tight)
        for count in range(0 if matched else len(mates), -1, -1):
            yield [(cell, room - sum(_height(each, cell, place) for each in mates[:count])) for cell in cells]
        yield [(cell, room) for cell in _down_from(tight, least)]

    def placed(floor: float) -> bool:
        """It shrinks to the floor before it leaves a page empty or parts from its words."""
        nonlocal used
        here, overleaf = pager.room_for(before), pager.room_for(before, overleaf=True)
        is_empty, matched = pager.room > _MAY_STAY_EMPTY * place.height, cell_above * (pager.room < pager.height)
        plain = cache(unit)
        # At the top of a page it says whose picture it is, unless that line would cost the page a picture.
        at_the_top = [plain] if slot.is_first or not slot.card.sequel else [cache(continued), plain]
        for makers, stages in (
            ([plain], tries(here, floor if is_empty else tight, matched)),
            (at_the_top, tries(overleaf, floor, 0)),
        ):
            for stage, make in ((stage, make) for stage in stages for make in makers):
                if used := next((cell for cell, most in stage if make(cell).height <= most), 0):
                    pager.add(make(used))
                    return True
        return False

    pager.path += slot.tags
    is_bare = pager.height > pager.room > _MAY_STAY_EMPTY * place.height
    if head and slot.card.lead and is_bare and Stack(head).height <= pager.room_for(before) < unit(least).height:
        # The heading and its lead fill a page that would be left nearly empty.
        pager.add(Stack(head).spaced(before))
        head = []
    is_placed = placed(least)
    if not is_placed and pager.held > _LONG_LEAD * place.height:
        pager.release()
        is_placed = placed(least)
    if not is_placed:
        pager.add(*([Stack(head).spaced(before)] if head else []))
        head = []
        if not (placed(least) or (slot.card.kind == "lesson" and placed(floor))):
            cell = min(least, max(floor, fitting_cell(setter, figure, place.width, TALLEST_PICTURE * place.height)))
            _add_in_parts(picture := FigureBox(setter, figure, cell), words_of(slot, picture, place), place, pager)
    pager.path = outside
    return used


def _add_in_parts(picture: Box, words: Box, place: Place, pager: Pager) -> None:
    """Words that cannot share one page with their picture have it drawn again on the next."""
    rest: Box | None = words
    while rest:
        pager.end_page()
        room = place.height - picture.height - place.gap
        if not (halves := (rest, None) if rest.height <= room else rest.split(room, True)):
            raise DoesNotFit(Message("too_tall"))
        pager.add(Stack([picture, halves[0].spaced(place.gap)], (Tag("Div"),)))
        rest = halves[1]
