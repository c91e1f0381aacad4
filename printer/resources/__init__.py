"""Data folders, wording, fonts, and careful reading and writing of files."""
