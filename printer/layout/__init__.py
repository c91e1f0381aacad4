"""A document and a theme to pages. Nothing here knows a genre."""
