"""Putteria: give each chamber one rune, so that equal numbers share no line and no runes touch."""

from printer.core.chart import EASY, HARD, MEDIUM
from printer.core.grid import Size
from printer.genres.genre import Genre
from printer.genres.putteria import composer, drawing, encoding, logic, notation, rules, summary, tutor
from printer.genres.putteria.chambers import EMPTY, GIVEN_RUNE, NAME, STAR

PUTTERIA = Genre(
    name=NAME,
    other_names=(),
    notation=notation.NOTATION,
    clashes=rules.clashes,
    encode=encoding.encode,
    logic=logic.PutteriaLogic.of,
    techniques={
        **dict.fromkeys(("one-cell", "beside-rune", "in-line", "chamber-done", "last-cell"), EASY),
        **dict.fromkeys(("claims-line", "clashes-all"), MEDIUM),
        **dict.fromkeys(("line-count", "trial", "cases"), HARD),
    },
    obvious=("one-cell",),
    tutor=tutor.PutteriaTutor,
    summary=summary.summary,
    compose=composer.compose,
    blemishes=composer.blemishes,
    scope=composer.SCOPE,
    usual_size=Size(7, 7),
    draw=drawing.draw,
    describe=drawing.describe,
    drawn=drawing.runes,
    alterations={EMPTY: STAR, STAR: EMPTY, GIVEN_RUNE: EMPTY},
)
