"""Worked pictures, and the documents made of them."""
