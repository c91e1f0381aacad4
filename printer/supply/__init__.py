"""Where puzzles come from: sources, the catalogue, the generator and class sets."""
