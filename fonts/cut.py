"""Cuts Noto's fonts down to what ships: `python fonts/cut.py FOLDER-OF-ORIGINALS`.

The originals are Google Fonts' static weights. Whole, they would not fit in a 16 MB wheel.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script_code, script_extension

HANGUL = [*range(0x1100, 0x1200), *range(0x3130, 0x3190), *range(0xAC00, 0xD7A4)]
# Other kanji are rare, and fall back to the Chinese font.
JAPANESE = [code for code in range(0x2000, 0x10000) if chr(code).encode("cp932", "ignore")] + [0x20BB7, 0x20B9F]
NAME_FORMS = [*range(0xF900, 0xFB00), *range(0xFE00, 0xFE03), *range(0xE0100, 0xE01F0)]
"""Old forms of kanji, and the selectors that ask for others. Families keep them in their names."""
CJK = {"SC": range(0x2000, 0x40000), "JP": [*JAPANESE, *range(0x3000, 0x3100), *NAME_FORMS], "KR": HANGUL}
SCRIPTS = (
    *("Armenian", "Ethiopic", "Georgian", "Gujarati", "Gurmukhi", "Kannada"),
    *("Khmer", "Lao", "Malayalam", "Myanmar", "Sinhala", "Telugu"),
)
THICKENED = ("Ethiopic", "Sinhala", "Telugu")
"""The largest go without a bold."""
SHAPING_AIDS = [0x20, 0xA0, 0x200C, 0x200D, 0x25CC]


def cut(family, weight, codes, features=("*",)):
    """A font whose original is not in the folder stays as it is."""
    for original in Path(sys.argv[1]).rglob(f"{family}_?00{weight}.ttf"):
        font = TTFont(original, recalcTimestamp=False)
        options = subset.Options(layout_features=list(features), hinting=False, name_IDs=["*"])
        options.drop_tables += ["vhea", "vmtx", "BASE", "STAT"]
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=codes)
        cutter.subset(font)
        font.save(Path(__file__).parent / f"{family}-{weight}.ttf")


for name, codes in CJK.items():
    cut(f"NotoSans{name}", "Regular", [0x20, *codes], ["ccmp"])
for name in SCRIPTS:
    own = [code for code in range(0x370, 0x10000) if script_code(name) in script_extension(chr(code))]
    cut(f"NotoSans{name}", "Regular", [*SHAPING_AIDS, *own])
    if name not in THICKENED:
        cut(f"NotoSans{name}", "Bold", [*SHAPING_AIDS, *own])
cut("NotoEmoji", "Regular", range(0xE0080))
