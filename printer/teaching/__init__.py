"""Lessons, hints, checking and steps in words. No pages."""
