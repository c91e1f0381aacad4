"""From a plan to bytes: PDF, tags, SVG, PNG, booklets, and the preflight of a finished file."""
