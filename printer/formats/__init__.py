"""Finds charts in files and pasted text and hands each to its genre; writes them back; reads rosters."""
