"""A chart as a code that is short enough to type. Paper lasts, so nothing here may ever change what a code means.

The first character gives the format's version and the genre, and the last two are checks. Between them stands
a fraction, from arithmetic coding of the size, any chambers' borders and the givens.
"""

import re
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from functools import reduce

from printer.core.chart import Chart
from printer.core.errors import fault
from printer.core.grid import PLAIN, Cell, Size, patches
from printer.genres import GENRES

ALPHABET = "23456789CDFHJKMNPRTVWXY"
"""None looks like another, and with no vowels they spell no words. The last check needs their number to be prime."""
BASE, GROUP, LONGEST = len(ALPHABET), 4, 12_000
_ROOT = 5
_SIDES = [0, 0, 1, 1, *[24] * 7, *[1] * 54]
"""The odds of each length of side, up to 64."""
_BORDER_PAIRS = ((5, 0, 0, 3), (0, 4, 4, 3), (1, 3, 3, 2))
"""By how many borders reach a cell's top left corner from elsewhere: the odds of none, its top, its left, and both."""

_Choose = Callable[[Sequence[int], int], int]
"""Given the odds of each choice and the chart's own, it gives the choice. In reading, it ignores the second."""


def _spell(genre: str, known: Chart | None, choose: _Choose) -> Chart:
    """Writing and reading both go this way, so they cannot differ."""
    odds, (rows, cols) = GENRES[genre].notation.odds, known.size if known else (0, 0)
    rows = choose(_SIDES, rows)
    size = Size(rows, choose(_SIDES, cols) if choose((7, 1), rows != cols) else rows)
    chambers = _chambers(size, known.chambers if known else (), choose) if odds.has_chambers else ()
    counts, kinds, weights, cells = [*odds.plain_to_given], "".join(odds.givens), [*odds.givens.values()], []
    for own in "".join(known.givens) if known else PLAIN * size.area:
        counts[is_given := choose(counts, own != PLAIN)] += 1
        cells.append(kinds[choose(weights, kinds.find(own))] if is_given else PLAIN)
    return known or Chart(genre, size.grid(cells), chambers)


def _chambers(size: Size, known: Sequence[int], choose: _Choose) -> tuple[int, ...]:
    tops, lefts = [False] * size.area, [False] * size.area
    for at in range(1, size.area):
        top, left = (bool(known) and at >= step and known[at] != known[at - step] for step in (size.cols, 1))
        if at < size.cols:
            lefts[at] = bool(choose((1, 1), left))
        elif at % size.cols == 0:
            tops[at] = bool(choose((1, 1), top))
        else:
            pair = choose(_BORDER_PAIRS[tops[at - 1] + lefts[at - size.cols]], top + 2 * left)
            tops[at], lefts[at] = bool(pair & 1), bool(pair & 2)

    def joined(one: Cell, other: Cell) -> bool:
        row, col = max(one, other)
        return not (lefts if one.row == other.row else tops)[(row - 1) * size.cols + col - 1]

    found = {} if known else {cell: n for n, patch in enumerate(patches(size.cells, joined)) for cell in patch}
    return tuple(known or map(found.__getitem__, size.cells))


def as_digits(number: int, length: int) -> str:
    digits = []
    for _ in range(length):
        number, digit = divmod(number, BASE)
        digits.append(ALPHABET[digit])
    return "".join(reversed(digits))


def as_number(digits: str) -> int:
    return reduce(lambda number, digit: number * BASE + ALPHABET.index(digit), digits, 0)


def sealed(body: str) -> str:
    """With its checks, in groups. The last catches any one wrong character, and any two neighbours swapped."""
    body += ALPHABET[zlib.crc32(body.encode()) % BASE]
    body += ALPHABET[-reduce(lambda total, digit: (total + ALPHABET.index(digit)) * _ROOT, body, 0) % BASE]
    return " ".join(body[at : at + GROUP] for at in range(0, len(body), GROUP))


def write_code(chart: Chart) -> str:
    low, width, whole = 0, 1, 1

    def narrow(odds: Sequence[int], choice: int) -> int:
        nonlocal low, width, whole
        total = sum(odds)
        low, width, whole = low * total + sum(odds[:choice]) * width, width * odds[choice], whole * total
        return choice

    _spell(chart.genre, chart, narrow)
    length = (whole // width).bit_length() * 22 // 100
    while (number := -(-low * BASE**length // whole)) * whole >= (low + width) * BASE**length:
        length += 1
    return sealed(GENRES[chart.genre].notation.odds.letter + as_digits(number, length))


def squeezed(text: str) -> str:
    """As it may be typed: in any case or width, with any gaps or hyphens."""
    return re.sub(r"[\s\u2010-\u2015\u2212\u30fc-]", "", unicodedata.normalize("NFKC", text)).upper()


def is_sound(text: str) -> bool:
    code = squeezed(text)
    return GROUP < len(code) <= LONGEST and {*code} <= {*ALPHABET} and squeezed(sealed(code[:-2])) == code


def looks_like_code(text: str) -> bool:
    """Whether it is one, but for a slip or two."""
    typed = squeezed(text[: 2 * LONGEST])
    strays = sum(each not in ALPHABET for each in typed)
    return len(typed) > GROUP and typed.isascii() and typed.isalnum() and strays <= min(2, len(typed) // 6)


def unsealed(text: str) -> str:
    """Without its gaps and checks, if they hold."""
    if stray := next((each for each in squeezed(text) if each not in ALPHABET), ""):
        raise fault("code_character", text=text, stray=stray)
    if not is_sound(text):
        raise fault("code_slip", text=text)
    return squeezed(text)[:-2]


def read_code(text: str) -> Chart:
    body = unsealed(text)
    if not (genre := next((name for name, each in GENRES.items() if each.notation.odds.letter == body[0]), "")):
        raise fault("code_unknown", text=text)
    above, below = as_number(body[1:]), BASE ** (len(body) - 1)

    def widen(odds: Sequence[int], _: int) -> int:
        nonlocal above, below
        above, choice = above * sum(odds), 0
        while above >= odds[choice] * below:
            above, choice = above - odds[choice] * below, choice + 1
        below *= odds[choice]
        return choice

    if squeezed(write_code(chart := _spell(genre, None, widen))) != squeezed(text):
        raise fault("code_slip", text=text)
    return chart
