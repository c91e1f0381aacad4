"""Rukkuea as a teacher tells it: count a cross, or draw the squares that do not fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from printer.core.bits import indexes, union
from printer.core.chart import EASY, MEDIUM, Chart
from printer.core.grid import Cell
from printer.core.highlights import Corners, Highlights, block
from printer.core.idea import Mark, Panel, Reason
from printer.genres.rukkuea.logic import RukkueaLogic
from printer.genres.rukkuea.marks import SHADED, WHITE
from printer.genres.rukkuea.rivals import Rival, dots_in_the_way, rivals
from printer.genres.rukkuea.squares import in_sight, survey
from printer.solving.logic import Finding, Marks
from printer.solving.tutor import Tutor

_MOST_PANELS, _MOST_UNSPOKEN, _DRAWN_TOGETHER = 4, 3, 2


class RukkueaTutor(Tutor):
    logic: RukkueaLogic

    def __init__(self, chart: Chart) -> None:
        super().__init__(RukkueaLogic.of(chart))

    def _outline(self, cells: int) -> Corners:
        return block(*self.board.bounds(cells))

    def _picked_out(self, marks: Marks, *patches: int) -> list[Corners]:
        """Patches need no outlines where nothing else is shaded."""
        return [*map(self._outline, patches)] if marks[1] != union(patches) else []

    def _between(self, one: int, other: int) -> int:
        top_left, bottom_right = self.board.bounds(one | other)
        height, width = bottom_right.row - top_left.row + 1, bottom_right.col - top_left.col + 1
        return self.board.block(self.board.index(top_left), height, width)

    def easy(self, marks: Marks, among: int) -> Iterator[Reason]:
        board, free = self.board, self.logic.unmarked(marks)
        for technique, cells, mark, evidence, facts in self.logic.findings(marks, EASY):
            # Each cell in sight has its own room to look at.
            parts = (
                [1 << index for index in indexes(cells & free & among)] if technique == "sightline" else [cells & free]
            )
            for new in (part for part in parts if part & among):
                basis, shown = new | evidence, Highlights(boxed=board.cells(new))
                if isinstance(clue := facts.get("clue"), Cell):
                    shown = replace(shown, ringed=[clue])
                elif technique == "sightline":
                    block_round = board.beside(new) | board.beside(board.beside(new)) & ~union(
                        in_sight(new, board.all, board.stride)
                    )
                    basis = self._between(new, evidence) | board.beside(evidence) | block_round & marks[0]
                    shown = replace(shown, outlines=self._picked_out(marks, evidence))
                elif technique != "bent-patch":
                    basis, shown = board.around(evidence), replace(shown, outlines=self._picked_out(marks, evidence))
                panel = Panel(technique, basis, shown, {**facts, "mark": mark})
                yield Reason(technique, tuple((cell, mark) for cell in board.cells(new)), (panel,), tag=technique)

    def reasons(self, marks: Marks, among: int) -> Iterator[Reason]:
        free, told = self.logic.unmarked(marks), 0
        findings = list(self.logic.findings(marks, MEDIUM))
        pairs = [each for each in findings if each.technique == "two-crosses"]
        for shading, dots in zip(pairs[::2], pairs[1::2]):
            if (shading.cells | dots.cells) & among:
                yield self._two_crosses(shading, dots)
        for finding in findings:
            if finding.technique != "two-crosses" and (new := finding.cells & free & among & ~told):
                told |= new
                if (
                    reason := self._blocker(marks, finding)
                    if finding.technique == "blocker"
                    else self._no_square(marks, finding)
                ):
                    yield reason

    def shape_at(self, answer: Marks, cell: Cell) -> int:
        return self.board.patch(self.board.bit(cell), answer[1])

    def _two_crosses(self, shading: Finding, dots: Finding) -> Reason:
        board, facts = self.board, shading.facts
        first, second, shared = facts["clue"], facts["other"], facts["shared"]
        assert isinstance(first, Cell) and isinstance(second, Cell) and isinstance(shared, tuple)
        new = [(cell, each.mark) for each in (shading, dots) for cell in board.cells(each.cells)]
        # Equal numbers are told apart by where they lie.
        sides = ("upper", "lower") if first.row != second.row else ("left", "right")
        sides = ("", "") if facts["number"] != facts["other_number"] else sides if first < second else sides[::-1]
        values = {**facts, "shades": bool(shading.cells), "clears": bool(dots.cells), "sides": sides}
        # Neighbours share only their own cells, where the rings would hide the stripes.
        values["in_rings"] = in_rings = second in first.neighbours()
        shown = Highlights(ringed=[first, second], striped=() if in_rings else shared)
        panel = Panel("two-crosses", board.around(board.of([first, second])), shown, values)
        return Reason("two-crosses", tuple(new), (panel,), "two_crosses_end")

    def _blocker(self, marks: Marks, finding: Finding) -> Reason:
        board, pair = self.board, finding.evidence
        first = board.patch(pair & -pair, pair)
        shown = Highlights(boxed=board.cells(finding.cells), outlines=self._picked_out(marks, first, pair ^ first))
        panel = Panel(
            "blocker", self._between(first, pair) | board.around(pair), shown, {**finding.facts, "mark": SHADED}
        )
        return Reason("blocker", ((shown.boxed[0], SHADED),), (panel,))

    def _no_square(self, marks: Marks, finding: Finding) -> Reason | None:
        """The other mark would leave a patch with no square to become."""
        board, (cell,) = self.board, self.board.cells(finding.cells)
        supposed = (cell, WHITE if finding.mark == SHADED else SHADED)
        now = self.logic.place(marks, *supposed)
        seeds = (
            [finding.cells]
            if finding.mark == WHITE
            else [1 << at for at in indexes(board.beside(finding.cells) & now[1])]
        )
        strips = (self._hopeless(now, seed, supposed) for seed in seeds)
        panels = min(filter(None, strips), key=len, default=None)
        opening = "never-two" if finding.cells & self.logic.numbers[2] else ""
        if not panels:
            return None
        return Reason(finding.technique, ((cell, finding.mark),), panels, "so_not", opening=opening)

    def _hopeless(self, marks: Marks, seed: int, supposed: Mark | None = None) -> tuple[Panel, ...] | None:
        """Panels that draw each square which the patch at `seed` could become, if none fits and they are few."""
        board, (white, shaded) = self.board, marks
        patch = board.patch(seed, shaded)
        finished = [each[:2] for each in self.logic.finished(shaded, self.logic.unmarked(marks))]
        if (found := rivals(board, self.logic.numbers, white, shaded, finished, patch)) is None:
            return None
        drawn = [each for each in found if each.fault != "covers"]
        covering = [each for each in found if each.fault == "covers"]
        # A larger square is passed over if it holds one that overfills a number.
        holds = any(each.fault == "too-many" for each in drawn)
        groups = [
            alike[start : start + _DRAWN_TOGETHER]
            for alike in (list(each) for _, each in groupby(sorted(drawn, key=_kind), _kind))
            for start in range(0, len(alike), _DRAWN_TOGETHER)
        ]
        panels = [self._rivals(group) for group in groups]
        if not drawn or len(covering) > _MOST_UNSPOKEN:
            shown = Highlights(clashes=board.cells(dots_in_the_way(found)), outlines=[self._outline(patch)])
            panels.append(
                Panel(
                    "no-room",
                    patch,
                    shown,
                    {"holds": holds, "larger": bool(drawn), "dots": bool(covering), "opens": ""},
                )
            )
        elif panels:
            panels[-1] = replace(panels[-1], facts={**panels[-1].facts, "holds": holds, "dots": bool(covering)})
        if len(panels) > _MOST_PANELS:
            return None
        basis = union(each.square for each in found) | board.around(patch)
        panels[0] = replace(
            panels[0],
            basis=panels[0].basis | basis,
            facts={
                **panels[0].facts,
                "opens": "suppose" if supposed else "now",
                "mark": supposed[1] if supposed else "",
            },
        )
        if supposed:
            panels = [self._supposing(each, supposed) for each in panels]
        return tuple(panels)

    def _supposing(self, panel: Panel, supposed: Mark) -> Panel:
        """Shading is not pencilled in, since the squares over its box say as much."""
        cell, mark = supposed
        shown = replace(
            panel.shown, boxed=[cell], outlines=[each for each in panel.shown.outlines if each != block(cell, cell)]
        )
        if mark == SHADED:
            return replace(panel, shown=shown, facts={**panel.facts, "opens": "over"})
        return replace(panel, shown=shown, tried=(supposed,))

    def _rivals(self, group: Sequence[Rival]) -> Panel:
        board, (square, fault, at, _) = self.board, group[0]
        cells = board.cells(at)
        is_count = fault.startswith("too-")
        shown = Highlights(
            outlines=[self._outline(each.square) for each in group],
            ringed=cells if is_count else (),
            clashes=() if is_count else cells[:1],
        )
        number = next((n for n, clues in enumerate(self.logic.numbers) if clues & at), 0)
        facts = {"fault": fault, "number": number, "count": len(group), "side": round(square.bit_count() ** 0.5)}
        return Panel(
            "misfits", union(each.basis for each in group), shown, {**facts, "opens": "", "holds": False, "dots": False}
        )

    def clash(self, marks: Marks, among: int) -> Reason | None:
        board, logic, (white, shaded) = self.board, self.logic, marks
        for number, clues in enumerate(logic.numbers):
            for index in indexes(clues & among):
                cross = board.around(1 << index)
                if not (cross & shaded).bit_count() <= number <= (cross & ~white).bit_count():
                    kind = "too-many" if (cross & shaded).bit_count() > number else "too-few"
                    return Reason(
                        "", (), (Panel(kind, cross, Highlights(ringed=[board.cell(index)]), {"number": number}),)
                    )
        stranded = shaded & among & ~survey(shaded, white, logic.playable, logic.allowed, board.stride).coverable
        strips = []
        while stranded:
            patch = board.patch(stranded & -stranded, shaded)
            stranded &= ~patch
            strips.append(self._hopeless(marks, patch))
        panels = min(filter(None, strips), key=len, default=None)
        return Reason("", (), panels) if panels else None


def _kind(rival: Rival) -> tuple[int, str, int]:
    return rival.square.bit_count(), rival.fault, rival.at
