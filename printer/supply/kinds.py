"""A kind of puzzle to compose, and whether it can be."""

import hashlib
from typing import Any, NamedTuple

from printer.core.arguments import a_file, a_grade, a_size, misuse, text
from printer.core.chart import EXPERT, GRADES
from printer.core.errors import InputError, fault, suggest
from printer.core.grid import Size
from printer.files.reader import Reader
from printer.genres import GENRES
from printer.solving.composer import SYMMETRIES, Design
from printer.supply.patterns import Pattern, read_pattern


class Kind(NamedTuple):
    genre: str
    size: Size
    grade: str
    design: Design = Design()

    @property
    def plain(self) -> tuple[str, Size, str]:
        return self.genre, self.size, self.grade

    def checked(self) -> "Kind":
        scope, (short, long) = GENRES[self.genre].scope, sorted(self.size)
        if short < scope.least_side or short > scope.largest.rows or long > scope.largest.cols:
            raise fault(
                "size_not_made",
                size=self.size,
                genre=self.genre,
                least=scope.least_side,
                largest=scope.largest,
                field="size",
            )
        if self.grade not in GRADES:
            raise fault("grade_not_made", grade=self.grade, field="grade")
        least, most = scope.expert_sides
        if self.grade == GRADES[EXPERT] and not least**2 <= self.size.area <= most**2:
            raise fault(
                "expert_size_not_made",
                size=self.size,
                genre=self.genre,
                least=least,
                most=most,
                field="size",
                fix={"size": str(Size(least, least))},
            )
        if self.design.symmetry not in SYMMETRIES:
            raise fault(
                "unknown_symmetry",
                symmetry=self.design.symmetry,
                remedy=suggest(self.design.symmetry, SYMMETRIES, "symmetry"),
                field="symmetry",
            )
        for choice, wanted in (("pattern", self.design.pattern), ("stars", not self.design.stars)):
            if wanted and choice not in scope.choices:
                others = [name for name, genre in GENRES.items() if choice in genre.scope.choices]
                raise fault("no_such_design", genre=self.genre, choice=choice, others=others, field=choice)
        scope.check(self.size, GRADES.index(self.grade), self.design)
        return self

    def at(self, grade: str) -> "Kind":
        """In another grade, and larger if that grade needs it."""
        least = GENRES[self.genre].scope.expert_sides[0]
        is_cramped = grade == GRADES[EXPERT] and self.size.area < least**2 and not self.design.pattern
        return self._replace(grade=grade, size=Size(least, least) if is_cramped else self.size)

    @property
    def can_be_made(self) -> bool:
        try:
            return bool(self.checked())
        except InputError:
            return False

    def __str__(self) -> str:
        """Locks store this, so a kind's words must never change."""
        symmetry, pattern, stars = self.design
        picture = hashlib.sha256("/".join(pattern).encode()).hexdigest()[:8]
        named = {symmetry: symmetry != "none", f"pattern {picture}": pattern, "no stars": not stars}
        extras = ", ".join(name for name, is_so in named.items() if is_so)
        return f"{self.size} {self.grade} {self.genre}" + (f" ({extras})" if extras else "")


def a_pattern(pattern: Any, reader: Reader) -> Pattern | None:
    return pattern if isinstance(pattern, Pattern | None) else read_pattern(a_file("pattern", pattern), reader)


def a_kind(usual: Kind, size: Any, grade: Any, symmetry: Any, pattern: Any, stars: Any, reader: Reader) -> Kind:
    """What was asked for, over the usual kind. A design is kept whole or replaced whole."""
    size, grade = None if size is None else a_size(size), usual.grade if grade is None else a_grade(grade)
    usual = usual.at(grade)
    if (symmetry, pattern, stars) == (None, None, True):
        kept = usual.design if size in (None, usual.size) else usual.design._replace(pattern=())
        return Kind(usual.genre, size or usual.size, grade, kept)
    if not isinstance(stars, bool):
        raise misuse("stars", stars, "pass True or False")
    picture = a_pattern(pattern, reader)
    symmetry = "none" if symmetry is None else text("symmetry", symmetry, "half-turn").lower()
    size = size or (picture.size if picture else usual.size)
    return Kind(usual.genre, size, grade, Design(symmetry, picture.centred(size.checked()) if picture else (), stars))


def usual_kind(genre: str) -> Kind:
    return Kind(genre, GENRES[genre].usual_size, GRADES[0])
