"""Imported by the process that commands are forked from: it fills the caches of fonts, sentences and tables."""

import gc
from pathlib import Path
from tempfile import TemporaryDirectory

import printer
import printer.cli
import printer.prepress.photos

for genre in ("shakashaka", "rukkuea", "putteria"):
    options = printer.PrintOptions(hints=True)
    printer.class_set(genre, options, roster=b"Ada", size=5, count=1, seed="warm")
    printer.pack(genre, options, count=3)
with TemporaryDirectory() as folder:
    chapter = '[[chapter]]\nsources = ["rukkuea-4x4-easy-01"]'
    (manifest := Path(folder, "warm.toml")).write_text(f'title = "Warm"\n{chapter}', encoding="utf-8")
    printer.book(manifest)
# Else a child's collector would write to, and so copy, every page of memory.
gc.freeze()
