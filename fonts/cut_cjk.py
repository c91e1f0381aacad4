"""Cuts Noto's three large CJK fonts down to what ships: `python fonts/cut_cjk.py FOLDER-OF-ORIGINALS`.

The originals are Google Fonts' static regular weights. Whole, they would not fit in a 15 MB wheel.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

HANGUL = [*range(0x1100, 0x1200), *range(0x3130, 0x3190), *range(0xAC00, 0xD7A4)]
# Other kanji are rare, and fall back to the Chinese font.
JAPANESE = [code for code in range(0x2000, 0x10000) if chr(code).encode("cp932", "ignore")] + [0x20BB7, 0x20B9F]
KEPT = {"SC": range(0x2000, 0x40000), "JP": [*JAPANESE, *range(0x3000, 0x3100)], "KR": HANGUL}

for name, codes in KEPT.items():
    font = TTFont(next(Path(sys.argv[1]).rglob(f"NotoSans{name}*400Regular.ttf")), recalcTimestamp=False)
    options = subset.Options(layout_features=["ccmp"], hinting=False, name_IDs=["*"])
    options.drop_tables += ["vhea", "vmtx", "BASE", "STAT"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=[0x20, *codes])
    cutter.subset(font)
    font.save(Path(__file__).parent / f"NotoSans{name}-Regular.ttf")
