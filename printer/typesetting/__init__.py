"""Text to glyphs: font files, fallback, direction, shaping and line breaks."""
