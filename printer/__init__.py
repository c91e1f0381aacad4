"""Prove, explain and print Shakashaka, Rukkuea and Putteria puzzles.

The names in `__all__` are the whole public API. They load on first use, which keeps `--help` quick.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from printer.api import *  # noqa: F403

# ruff: noqa: F405
__all__ = [
    "Chart",
    "InputError",
    "Move",
    "Output",
    "PrintOptions",
    "Printout",
    "Puzzle",
    "Verdict",
    "blank",
    "book",
    "build_book",
    "check",
    "class_set",
    "course",
    "daily",
    "explain",
    "export",
    "generate",
    "guide",
    "ideas",
    "judge",
    "load",
    "pack",
    "pack_of",
    "practice",
    "preflight",
    "print_guide",
    "print_puzzles",
    "reprint",
    "slides",
    "starter",
    "verify",
    "walkthrough",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'printer' has no attribute {name!r}")
    from printer import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
