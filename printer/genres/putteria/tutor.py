"""Putteria as a teacher tells it: shade what a rune bars, and see which chamber has one cell left, or none."""

from collections.abc import Iterator
from string import ascii_uppercase

from printer.core.bits import indexes, union
from printer.core.chart import EASY, HARD, MEDIUM, Chart
from printer.core.grid import LARGEST_SIDE, Cell
from printer.core.highlights import Highlights
from printer.core.idea import Panel, Reason
from printer.genres.putteria.chambers import EMPTY
from printer.genres.putteria.logic import PutteriaLogic
from printer.solving.logic import Finding, Marks
from printer.solving.tutor import Tutor


class PutteriaTutor(Tutor):
    logic: PutteriaLogic
    widest_panel = LARGEST_SIDE + 1
    """A rune bars cells right across the grid."""

    def __init__(self, chart: Chart) -> None:
        super().__init__(PutteriaLogic.of(chart))

    def _chambers_at(self, cells: int) -> int:
        """A rune's number is its chamber's size, so a picture shows that chamber whole."""
        return union(chamber for chamber in self.logic.chambers if chamber & cells)

    def _lettered(self, cells: int) -> dict[Cell, str]:
        """A letter for each chamber, on these of its cells."""
        parts = (chamber & cells for chamber in self.logic.chambers if chamber & cells)
        return {cell: letter for letter, part in zip(ascii_uppercase, parts) for cell in self.board.cells(part)}

    def _reason(self, finding: Finding, new: int, shown: Highlights, *, is_easy: bool) -> Reason:
        technique, _, mark, evidence, facts = finding
        basis = new | evidence if technique == "beside-rune" else self._chambers_at(new | evidence)
        panel = Panel(technique, basis, shown, {**facts, "mark": mark})
        marks = tuple((cell, mark) for cell in self.board.cells(new))
        tag = "" if not is_easy else "barred" if mark == EMPTY else "last-cell"
        return Reason(technique, marks, (panel,), tag=tag, is_note=is_easy and mark == EMPTY)

    def _how(self, finding: Finding, free: int) -> dict[str, object]:
        """How a rune would bar a chamber's free cells; or what keeps a chamber to its line, and what that settles."""
        board, left, new = self.board, finding.evidence, finding.cells & free
        if finding.technique == "clashes-all":
            touched, count = {(board.beside(1 << at) & left).bit_count() for at in indexes(new)}, left.bit_count()
            return {"how": "beside" if touched == {count} else "both" if (touched, count) == ({1}, 2) else ""}
        lines = union(line for line in (board.columns if finding.facts["upright"] else board.rows) if line & left)
        own = self._chambers_at(new)
        return {
            "how": "" if self._chambers_at(left) & ~lines else "shape",
            "settles": own in self.logic.chambers and (own & free & ~new).bit_count() == 1,
        }

    def easy(self, marks: Marks, among: int) -> Iterator[Reason]:
        board, free = self.board, self.logic.unmarked(marks)
        for finding in self.logic.findings(marks, EASY):
            if (new := finding.cells & free) & among:
                rune = board.cells(finding.evidence) if finding.mark == EMPTY else ()
                yield self._reason(finding, new, Highlights(boxed=board.cells(new), ringed=rune), is_easy=True)

    def reasons(self, marks: Marks, among: int) -> Iterator[Reason]:
        board, free = self.board, self.logic.unmarked(marks)
        for level in (MEDIUM, HARD):
            found = [each for each in self.logic.findings(marks, level) if each.cells & free & among]
            for finding in found:
                shown = Highlights(boxed=board.cells(finding.cells & free), labels=self._lettered(finding.evidence))
                told = finding._replace(facts={**finding.facts, **self._how(finding, free)})
                yield self._reason(told, finding.cells & free, shown, is_easy=False)
            if found:
                return

    def clash(self, marks: Marks, among: int) -> Reason | None:
        board, (_, runes), free = self.board, marks, self.logic.unmarked(marks)
        for chamber in sorted(self.logic.chambers, key=int.bit_count):
            if not chamber & (runes | free):
                return Reason("", (), (Panel("no-rune", chamber, Highlights(clashes=board.cells(chamber))),))
        for index in indexes(runes & ~self.logic.start[1]):
            if clash := self.logic.blame((self.logic.playable ^ runes, runes | free), board.cell(index)):
                basis = self._chambers_at(board.of(clash.cells))
                return Reason("", (), (Panel(clash.rule, basis, Highlights(clashes=clash.cells)),))
        return None
