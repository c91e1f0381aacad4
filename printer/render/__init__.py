"""Pages to PDF, SVG and PNG."""
