"""Rukkuea's characters."""

NAME = "rukkuea"
WHITE = "."
SHADED = "#"
NUMBERS = "012345"
MYSTERY = "?"
"""An imported clue that counts nothing."""
