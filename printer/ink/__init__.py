"""The display list, and a vocabulary for grids above it."""
