"""Right-to-left text among left-to-right, by the Unicode bidirectional algorithm."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

_BACKWARDS = ("R", "AL")


def reads_backwards(text: str) -> bool:
    """A paragraph takes the direction of its first letter."""
    if text.isascii():
        return False
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", *_BACKWARDS)), False)


def levels(text: str, backwards: bool) -> list[int]:
    """Each character's depth: odd ones run right to left."""
    if not backwards and not any(unicodedata.bidirectional(character) in _BACKWARDS for character in text):
        return [0] * len(text)
    from bidi import algorithm

    # The library drops joiners, which shaping needs. As marks they stay, and follow their letter.
    stand_in = "".join("\u0300" if unicodedata.bidirectional(each) in ("BN", "") else each for each in text)
    storage = algorithm.get_empty_storage() | {"base_level": int(backwards), "base_dir": "LR"[backwards]}
    algorithm.get_embedding_levels(stand_in, storage)
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [character["level"] for character in storage["chars"]]


def left_to_right(runs: Sequence[tuple[int, T]]) -> list[T]:
    """Runs with their levels, in reading order, put in the order in which they stand on the line."""
    for depth in range(max((level for level, _ in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda run: run[0] >= depth)  # noqa: B023  # Used up within this turn.
        runs = [run for deep, stretch in stretches for run in list(stretch)[:: -1 if deep else 1]]
    return [run for _, run in runs]
