"""From a manifest to files that a print vendor accepts."""
