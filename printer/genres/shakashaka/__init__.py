"""Shakashaka: place triangles so that every white area is a rectangle."""

from printer.core.chart import EASY, HARD, MEDIUM
from printer.core.grid import Size, only
from printer.genres.genre import Genre
from printer.genres.shakashaka import composer, drawing, encoding, logic, notation, rules, tutor
from printer.genres.shakashaka.triangles import DOT, MIRRORED, NAME, NUMBERS, TRANSPOSED, TRIANGLES, WALL

SHAKASHAKA = Genre(
    name=NAME,
    other_names=("proof of quilt",),
    notation=notation.NOTATION,
    clashes=rules.clashes,
    encode=encoding.encode,
    logic=logic.ShakashakaLogic.of,
    techniques={
        **dict.fromkeys(("walled-in", "zero", "number-met", "number-needs", "blocked-corner"), EASY),
        **dict.fromkeys(("last-corner", "matching-edge"), EASY),
        **dict.fromkeys(("inner-white", "continues", "black-corner", "square-corner"), MEDIUM),
        **dict.fromkeys(("no-room", "only-room", "must-turn", "one-too-many"), MEDIUM),
        **dict.fromkeys(("long-side", "spoils-area", "strands-cell", "shuts-in", "trial", "cases"), HARD),
    },
    obvious=("last-corner",),
    tutor=tutor.ShakashakaTutor,
    compose=composer.compose,
    blemishes=composer.blemishes,
    scope=composer.SCOPE,
    usual_size=Size(7, 7),
    draw=drawing.draw,
    describe=drawing.describe,
    alterations={DOT: WALL + NUMBERS, WALL: NUMBERS + DOT} | {n: NUMBERS.replace(n, "") + DOT + WALL for n in NUMBERS},
    drawn=lambda _, answer: only(answer, TRIANGLES),
    flips=(TRANSPOSED, MIRRORED),
    is_its_answer=True,
    plain_names={"inner-white": "matching-edge"},
    signs={DOT: "dot", "Q": "top-left", "E": "top-right", "Z": "bottom-left", "C": "bottom-right"},
)
