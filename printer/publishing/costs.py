"""What a vendor charges to print one copy, and the least price that covers it."""

from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal
from typing import NamedTuple

from printer.files.tables import Table

_KEYS = ("dated", "market", "currency", "regular_up_to", "regular", "large", "royalty")
_CENT = Decimal("0.01")

_Row = tuple[Decimal, ...]


class Tariff(NamedTuple):
    dated: str
    market: str
    currency: str
    regular_up_to: _Row
    regular: list[_Row]
    large: list[_Row]
    royalty: list[_Row]

    def cost(self, inches: tuple[float, float], pages: int) -> Decimal:
        is_large = any(round(side, 3) > float(most) for side, most in zip(inches, self.regular_up_to))
        steps = self.large if is_large else self.regular
        _, book, page = next((step for step in steps if pages <= step[0]), steps[-1])
        return (book + pages * page).quantize(_CENT, ROUND_HALF_UP)

    def least_price(self, cost: Decimal) -> Decimal:
        """The lowest whose royalty pays for the printing."""
        prices = [max(start, cost / share).quantize(_CENT, ROUND_CEILING) for start, share in self.royalty]
        ends = [start for start, _ in self.royalty[1:]]
        return next((price for price, end in zip(prices, ends) if price < end), prices[-1])


def _row(table: Table, key: str, value: object, example: str) -> _Row:
    length = example.count(",") + 1
    if (
        isinstance(value, list)
        and len(value) == length
        and all(type(n) in (int, float) and 0 <= n < 1e6 for n in value)
    ):
        return tuple(Decimal(str(number)) for number in value)
    raise table.error(key, "not_a_row_of_numbers", value=value, length=length, example=example)


def _rows(table: Table, key: str, example: str) -> list[_Row]:
    return sorted(_row(table, key, row, example) for row in table.need(key, list) or [[]])


def read_tariff(table: Table) -> Tariff:
    table.only(_KEYS)
    royalty = _rows(table, "royalty", "[9.99, 0.6]")
    if not all(_CENT <= share <= 1 for _, share in royalty):
        raise table.error("royalty", "royalty_share")
    return Tariff(
        table.need("dated", str),
        table.need("market", str),
        table.need("currency", str),
        _row(table, "regular_up_to", table.need("regular_up_to", list), "[6.12, 9]"),
        _rows(table, "regular", "[108, 2.30, 0]"),
        _rows(table, "large", "[108, 2.84, 0]"),
        royalty,
    )
