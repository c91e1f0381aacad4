"""Shakashaka as a teacher tells it: which white rectangle would this mark need, and what is in its way?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from printer.core.bits import union
from printer.core.chart import EASY, Chart
from printer.core.grid import UNMARKED, Cell
from printer.core.highlights import Highlights, block
from printer.core.idea import Mark, Panel, Reason
from printer.core.step import Step
from printer.genres.shakashaka import laws
from printer.genres.shakashaka.logic import ShakashakaLogic
from printer.genres.shakashaka.page import Edge, Position
from printer.genres.shakashaka.patterns import continuing
from printer.genres.shakashaka.reasons import black_corner, name_moves, slopes
from printer.genres.shakashaka.rectangles import Rectangle, reaching, tilted, upright, why_upright
from printer.genres.shakashaka.triangles import DOT, WHITE_SIDES
from printer.solving.logic import Marks
from printer.solving.tutor import Choices, Tutor

_LARGEST_RIVAL = 40
"""In cells: four diamonds by four. A larger one is too much to take in at once."""
_MOST_RIVALS = 3
_AT_A_GLANCE = (
    "walled-in",
    "zero",
    "number-met",
    "number-needs",
    "last-corner",
    "matching-edge",
    "inner-white",
    "continues",
    "long-side",
)


class ShakashakaTutor(Tutor):
    logic: ShakashakaLogic

    def __init__(self, chart: Chart) -> None:
        super().__init__(ShakashakaLogic.of(chart))
        self._page = lru_cache(maxsize=64)(self.logic.page)
        self._choices = lru_cache(maxsize=1024)(self._weigh)

    def shape_at(self, answer: Marks, cell: Cell) -> int:
        return self.board.of(tilted(self._page(answer), cell).cells)

    def advance(self, marks: Marks) -> Marks:
        easy, (dots, *triangles), down = self.logic.advance(marks, EASY), marks, self.board.stride
        ahead = continuing(laws.faced_by(*triangles, down), dots, down)  # type: ignore[call-arg]
        free = self.logic.unmarked(easy)
        return easy[0], *(cells | more & free for cells, more in zip(easy[1:], ahead))

    def easy(self, marks: Marks, among: int) -> Iterator[Reason]:
        page, cells = self._page(marks), self.board.cells(union(self.advance(marks)) & ~union(marks) & among)
        told: set[Cell] = set()
        for step in (*name_moves(page, cells, EASY), *(step for cell in cells for step in slopes(page, cell))):
            if step.cell not in told:
                yield (move := self.told(marks, step))
                told.update(cell for cell, _ in move.marks)

    def told(self, marks: Marks, step: Step) -> Reason:
        """An easy step, with every other cell that the same number settles."""
        page, facts, cell, mark = self._page(marks), step.facts, step.cell, str(step.mark)
        clue = facts.get("clue")
        cells, looked_at, kind = [cell], [cell], step.technique
        if kind in ("zero", "number-met") and isinstance(clue, Cell):
            cells, looked_at = [each for each in clue.neighbours() if page[each] == UNMARKED], []
        elif kind in ("continues", "long-side"):
            looked_at, kind = [], "continues"
        elif kind == "matching-edge" or kind == "inner-white":
            kind = (
                "two-partners"
                if facts.get("rival")
                else "no-partner"
                if mark == DOT
                else "must-partner"
                if clue
                else "turns"
            )
        basis = self.board.of((*cells, *step.evidence)) | self.board.around(self.board.of(looked_at))
        if isinstance(clue, Cell):
            basis |= self.board.around(self.board.bit(clue))
        if kind in ("turns", "last-corner", "continues"):
            edge = self._edge(page, step)
            ahead = self.board.of([edge.diagonal, edge.faced])
            basis |= self.board.around(ahead) if kind != "continues" and page[edge.diagonal] == UNMARKED else ahead
        sides = [*step.sides]
        if isinstance(rival := facts.get("rival"), Cell):
            sides.append((rival, (cell.row - rival.row, cell.col - rival.col)))
        shown = Highlights(boxed=cells, ringed=[clue] if isinstance(clue, Cell) else [], arrows=sides)
        values = {"mark": mark, "number": facts.get("number", 0), "partner": facts.get("partner", "")}
        tag = {"two-partners": "no-partner", "must-partner": "turns", "last-corner": "turns"}.get(kind, kind)
        return Reason(
            step.technique, tuple((each, mark) for each in cells), (Panel(kind, basis, shown, values),), tag=tag
        )

    def worked(self, marks: Marks, step: Step) -> Reason | None:
        if step.rules_out:
            shown = Highlights(boxed=[step.cell], arrows=step.sides)
            tried = ((step.cell, step.rules_out),)
            return _hopeless(
                Panel(step.technique, self.board.bit(step.cell), shown, {"mark": step.rules_out}, tried=tried)
            )
        if step.technique in _AT_A_GLANCE:
            return self.told(marks, step)
        if step.technique in ("square-corner", "one-too-many"):
            return self._as_proved(step)
        return super().worked(marks, step)

    def _as_proved(self, step: Step) -> Reason:
        """Two lessons show the pattern that gives a technique its name, where an idea would draw a rectangle."""
        tried = tuple(mark for each in step.attempts for mark in ((each.cell, each.mark), *each.chain))
        clues = [clue] if tried and isinstance(clue := step.facts["clue"], Cell) else []
        shown = Highlights(
            boxed=[step.cell],
            ringed=clues,
            outlines=[] if tried else [block(*self.board.bounds(self.board.of(step.evidence)))],
        )
        basis = self.board.around(self.board.of([step.cell, *clues]), 2)
        panel = Panel(step.technique, basis, shown, {**step.facts, "mark": step.mark}, tried=tried)
        return Reason(step.technique, ((step.cell, str(step.mark)),), (panel,))

    def _edge(self, page: Position, step: Step) -> Edge:
        source, faced = step.facts["source"], step.facts.get("faced", step.cell)
        assert isinstance(source, Cell) and isinstance(faced, Cell)
        return Edge(source, page[source], (faced.row - source.row, faced.col - source.col))

    def _rival(self, page: Position, kind: str, shape: Rectangle, cell: Cell | None = None) -> Panel:
        """A rectangle that cannot be. `cell` holds the mark that would bring it about."""
        assert shape.at
        board, is_count = self.board, shape.fault.startswith("too-")
        basis = self._cells_of(shape) | (board.around(board.bit(shape.at)) if is_count else 0)
        tried = {cell: page[cell]} if cell else {}
        if shape.fault == "too-many":
            tried |= {
                at: mark for at, mark in shape.sure.items() if at in shape.at.neighbours() and page[at] == UNMARKED
            }
        # In an upright block of four, the odd cell out is plain to see.
        is_plain = kind in ("joins", "bends") and len(shape.cells) == 4
        shown = Highlights(
            boxed=[cell] if cell else [],
            outlines=[shape.outline],
            ringed=[shape.at] if is_count else [],
            clashes=[shape.at] if shape.fault in ("wall", "triangle") and not is_plain else [],
            stops=self._on_the_frame(shape) if shape.fault == "frame" else (),
        )
        facts = {"mark": page[cell] if cell else "", "fault": shape.fault, "number": page[shape.at]}
        return Panel(kind, basis, shown, facts, tried=tuple(tried.items()))

    def _on_the_frame(self, shape: Rectangle) -> tuple[Cell]:
        (rows, cols), outside = self.board.size, shape.outline
        tip = max(outside, key=lambda at: max(1 - at.row, 1 - at.col, at.row - rows - 1, at.col - cols - 1))
        return (Cell(min(max(tip.row, 1), rows + 1), min(max(tip.col, 1), cols + 1)),)

    def _cells_of(self, shape: Rectangle) -> int:
        return self.board.of(cell for cell in (*shape.cells, shape.anchor) if cell)

    def _against_a_dot(self, page: Position, cell: Cell) -> Panel | None:
        if clue := page.wanting(cell):
            basis, shown = self.board.around(self.board.bit(clue)), Highlights(boxed=[cell], ringed=[clue])
            return Panel("needs-one", basis, shown, {"number": page[clue]})
        dotted = page.marked(cell, DOT)
        shapes = [("stretches", shape) for shape in reaching(dotted, cell)]
        shapes += [("joins", shape) for shape in [upright(dotted, cell)] if shape]
        rivals = (each for each in shapes if each[1].fault and len(each[1].cells) <= _LARGEST_RIVAL)
        kind, shape = min(rivals, key=lambda each: len(each[1].cells), default=("", None))
        return shape and self._rival(dotted, kind, shape, cell)

    def _against_triangles(self, page: Position, cell: Cell, triangles: Iterable[str]) -> tuple[str, list[Panel]]:
        """Those that are left, and why the others go. One panel serves all that face the same upright dots."""
        left, panels, facing = "", [], dict[Cell, str]()
        for triangle in triangles:
            faced = (cell.toward(side) for side in WHITE_SIDES[triangle])
            dots = [dot for dot in faced if page[dot] == DOT and upright(page, dot)]
            if dot := max(dots, key=facing.__contains__, default=None):
                facing[dot] = facing.get(dot, "") + triangle
            elif (shape := tilted(marked := page.marked(cell, triangle), cell)).fault and len(
                shape.cells
            ) <= _LARGEST_RIVAL:
                panels.append(self._rival(marked, "needs-room", shape, cell))
            else:
                left += triangle
        if facing:
            basis = self.board.of([cell, *(each for dot in facing for each in why_upright(page, dot))])
            facts = {"marks": "".join(facing.values()), "dots": len(facing)}
            panels.insert(0, Panel("faces-upright", basis, Highlights(boxed=[cell], striped=list(facing)), facts))
        return left, panels

    def choices(self, marks: Marks, cell: Cell) -> Choices:
        return self._choices(marks, cell)

    def _weigh(self, marks: Marks, cell: Cell) -> Choices:
        page = self._page(marks)
        left, panels = self._against_triangles(page, cell, page.fitting(cell))
        no_dot = self._against_a_dot(page, cell)
        basis = self.board.around(self.board.bit(cell))
        return Choices(left, (no_dot, *panels), basis) if no_dot else Choices(DOT + left, tuple(panels), basis)

    def reasons(self, marks: Marks, among: int) -> Iterator[Reason]:
        page, cells = self._page(marks), self.logic.unmarked(marks) & among
        easy = union(self.advance(marks))
        # A cell with nothing round it has room for anything.
        busy = self.board.around(self.board.all ^ self.logic.unmarked(marks), 2)
        by_dots, by_marks = self.board.beside(marks[0]), self.board.around(union(marks), 2)
        for cell in self.board.cells(cells & busy & ~easy):
            if self.board.bit(cell) & by_dots and (step := next(black_corner(page, cell), None)):
                yield self._black_corner(step)
            elif self.board.bit(cell) & by_marks and (whole := self._whole_shape(page, cell)):
                yield whole
            elif self._has_room_for_two(page, cell):
                continue
            elif len((choices := self.choices(marks, cell)).marks) == 1 and 0 < len(choices.panels) <= _MOST_RIVALS:
                yield self._by_rivals(page, cell, choices)

    def _has_room_for_two(self, page: Position, cell: Cell) -> bool:
        """Most cells do, and two triangles are enough to tell."""
        roomy = (each for each in page.fitting(cell) if self._against_triangles(page, cell, each)[0])
        return len(list(islice(roomy, 2))) == 2

    def _black_corner(self, step: Step) -> Reason:
        assert step.point and step.mark
        four = [step.point.toward((down, right)) for down in (-1, 0) for right in (-1, 0)]
        shown = Highlights(boxed=[step.cell], striped=step.evidence)
        panel = Panel("black-corner", self.board.of(four), shown, {"mark": step.mark})
        return Reason("black-corner", ((step.cell, step.mark),), (panel,), is_pattern=True)

    def _whole_shape(self, page: Position, cell: Cell) -> Reason | None:
        """The marks that a rectangle has however it grows."""
        beside = (upright(page, other) for other in cell.neighbours() if page[other] == DOT)
        for shape in (*filter(None, beside), *reaching(page, cell)):
            if (mark := shape.sure.get(cell)) and not shape.fault and len(shape.cells) <= _LARGEST_RIVAL:
                cells = [at for at, own in shape.sure.items() if own == mark and page[at] == UNMARKED]
                is_upright = {*shape.cells.values()} == {DOT}
                kind = "fills" if is_upright else "inside" if mark == DOT else "whole-side"
                technique = "square-corner" if is_upright else "inner-white" if mark == DOT else "long-side"
                basis = self._cells_of(shape)
                panel = Panel(kind, basis, Highlights(boxed=cells, outlines=[shape.outline]), {"mark": mark})
                return Reason(technique, tuple((at, mark) for at in cells), (panel,))
        return None

    def _by_rivals(self, page: Position, cell: Cell, choices: Choices) -> Reason:
        first, *rest = choices.panels
        if choices.marks == DOT:
            technique = (
                "one-too-many" if any(each.facts.get("fault") == "too-many" for each in choices.panels) else "no-room"
            )
        else:
            technique = (
                "must-turn"
                if first.kind == "stretches"
                else "only-room"
                if rest or first.kind != "joins"
                else "square-corner"
            )
        panels = [replace(first, basis=first.basis | choices.basis), *rest]
        # The dots that may not be faced share the picture that makes the mark.
        if facing := next((each for each in panels if each.kind == "faces-upright"), None):
            panels.remove(facing)
            panels.append(replace(facing, kind="avoids", facts={**facing.facts, "mark": choices.marks}))
        return Reason(technique, ((cell, choices.marks),), tuple(panels), "" if facing else "only_left")

    def clash(self, marks: Marks, among: int) -> Reason | None:
        page, board, logic = self._page(marks), self.board, self.logic
        options = logic.options(marks)
        for clue in board.cells(union(logic.numbers) & among):
            lacks = page.lacks(clue)
            if not 0 <= lacks <= sum(page[each] == UNMARKED for each in clue.neighbours()):
                shown, kind = Highlights(ringed=[clue]), "too-many" if lacks < 0 else "too-few"
                return _hopeless(Panel(kind, board.around(board.bit(clue)), shown, {"number": page[clue]}))
        shapes = [("no-rectangle", tilted(page, cell)) for cell in board.cells(union(marks[1:]) & among)]
        shapes += [("bends", shape) for cell in board.cells(marks[0] & among) if (shape := upright(page, cell))]
        faulty = [each for each in shapes if each[1].fault and len(each[1].cells) <= _LARGEST_RIVAL]
        if faulty:
            return _hopeless(self._rival(page, *min(faulty, key=lambda each: len(each[1].cells))))
        # The sweeps are quick, and find every cell that could be stranded.
        narrowed, broken = logic.sweep(options)
        stranded = (broken | logic.sweep(narrowed)[1]) & logic.unmarked(marks) & among
        found = (self.choices(marks, cell) for cell in board.cells(stranded))
        if choices := min((each for each in found if not each.marks), key=lambda each: len(each.panels), default=None):
            *first, last = choices.panels
            return _hopeless(
                *first, replace(last, basis=last.basis | choices.basis, facts={**last.facts, "strands": True})
            )
        return None

    def pattern_name(self, supposed: Mark, chain: Sequence[Reason], clash: Reason) -> str:
        if clash.panels[-1].facts.get("strands"):
            is_shut_in = supposed[1] != DOT and [move.technique for move in chain] == ["walled-in"]
            return "shuts-in" if is_shut_in else "trial" if chain else "strands-cell"
        return "trial" if chain or supposed[1] == DOT else "spoils-area"


def _hopeless(*panels: Panel) -> Reason:
    return Reason("", (), panels)
