"""Boxes measured and placed on pages. Nothing here knows a genre."""
