"""Seeded chance that falls the same way on every machine."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, *seed: object) -> None:
        digest = hashlib.sha256("\n".join(map(str, seed)).encode("utf-8", "replace")).digest()
        self.fraction = random.Random(int.from_bytes(digest, "big")).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def allowance(self, heat: float) -> float:
        """Mostly small, with `heat` as its mean. A logarithm would not round alike on every system."""
        return 8 * heat * self.fraction() * self.fraction() * self.fraction()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.fraction() * len(choices))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())

    def member(self, cells: int) -> int:
        """The index of one bit of a non-empty set: the first after a random place, for speed."""
        start = int(self.fraction() * cells.bit_length())
        rest = cells >> start
        return start + (rest & -rest).bit_length() - 1


def fresh_seed() -> str:
    return f"{random.SystemRandom().getrandbits(32):08x}"
