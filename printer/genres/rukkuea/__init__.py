"""Rukkuea: shade squares so that no two of one size see each other."""

from printer.core.chart import EASY, HARD, MEDIUM
from printer.core.grid import Size, only
from printer.genres.genre import Genre
from printer.genres.rukkuea import composer, drawing, encoding, logic, notation, rules, summary, tutor
from printer.genres.rukkuea.marks import MYSTERY, NAME, NUMBERS, SHADED, WHITE

RUKKUEA = Genre(
    name=NAME,
    other_names=("look-air",),
    notation=notation.NOTATION,
    clashes=rules.clashes,
    encode=encoding.encode,
    logic=logic.RukkueaLogic.of,
    techniques={
        **dict.fromkeys(("zero", "cross-met", "cross-needs", "bent-patch", "oblong-patch"), EASY),
        **dict.fromkeys(("fence", "sightline"), EASY),
        **dict.fromkeys(("no-square", "every-square", "blocker", "two-crosses"), MEDIUM),
        **dict.fromkeys(("trial", "cases"), HARD),
    },
    obvious=("bent-patch",),
    tutor=tutor.RukkueaTutor,
    summary=summary.summary,
    compose=composer.compose,
    blemishes=composer.blemishes,
    scope=composer.SCOPE,
    usual_size=Size(6, 6),
    draw=drawing.draw,
    describe=drawing.describe,
    drawn=lambda _, answer: only(answer, SHADED),
    alterations={WHITE: NUMBERS} | {given: NUMBERS.replace(given, "") + WHITE for given in NUMBERS + MYSTERY},
    signs={WHITE: "dot", SHADED: "shaded"},
)
