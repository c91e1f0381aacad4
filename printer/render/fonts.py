"""Embedding. Each face becomes a small TrueType font with one glyph for each cluster that the pages show."""

import hashlib
import io
from collections.abc import Iterable, Sequence
from functools import lru_cache

from printer.render.reportlab_objects import Objects
from printer.typesetting.faces import EM, Face
from printer.typesetting.shaper import Glyph

_ASCENT, _DESCENT = 800, -200
_BLANK = b"", (0, 0, 0, 0), (0, 0)
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""


class Fonts:
    """Gives each glyph its code as it is first shown, and writes the fonts at the end."""

    def __init__(self) -> None:
        self._faces: dict[Face, tuple[str, list[Glyph]]] = {}
        self.codes: dict[Glyph, str] = {}
        """In hexadecimal."""

    def name_for(self, glyphs: Sequence[Glyph]) -> str:
        """The resource name of the font that shows these, each of which then has a code."""
        face = glyphs[0].face
        name, used = self._faces.get(face) or self._faces.setdefault(face, (f"/F{len(self._faces) + 1}", []))
        for glyph in glyphs:
            if glyph not in self.codes:
                used.append(glyph)
                self.codes[glyph] = f"{len(used):04x}"
        return name

    def write(self, objects: Objects) -> str:
        """The pages' dictionary of fonts."""
        return f"<<{''.join(f'{name} {_embed(objects, face, used)}' for face, (name, used) in self._faces.items())}>>"


def _embed(objects: Objects, face: Face, glyphs: Sequence[Glyph]) -> str:
    program, box = _true_type(face, glyphs)
    # Named by content, so that two fonts of one name, or two files' subsets of one font, never collide.
    name = "/" + "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6]) + f"+{face.name}"
    file = objects.stream(program, {"Length1": len(program)})
    descriptor = objects.add(
        f"<</Type/FontDescriptor/FontName{name}/Flags 4/FontBBox[{' '.join(map(str, box))}]/ItalicAngle 0"
        f"/Ascent {_ASCENT}/Descent {_DESCENT}/CapHeight {round(face.figure_height)}/StemV 80/FontFile2 {file}>>"
    )
    font = objects.add(
        f"<</Type/Font/Subtype/CIDFontType2/BaseFont{name}/FontDescriptor {descriptor}/CIDToGIDMap/Identity"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        f"/W[1[{' '.join(str(max(0, glyph.width)) for glyph in glyphs)}]]>>"
    )
    to_unicode = objects.stream(_CMAP.format("".join(_characters(glyphs))).encode())
    keys = f"/BaseFont{name}/Encoding/Identity-H/DescendantFonts[{font}]/ToUnicode {to_unicode}"
    return objects.add(f"<</Type/Font/Subtype/Type0{keys}>>")


def _characters(glyphs: Sequence[Glyph]) -> Iterable[str]:
    pairs = [f"<{code:04x}> <{glyph.text.encode('utf-16-be').hex()}>\n" for code, glyph in enumerate(glyphs, 1)]
    for start in range(0, len(pairs), 100):  # The format allows no more in one block.
        yield f"{len(pairs[start : start + 100])} beginbfchar\n{''.join(pairs[start : start + 100])}endbfchar\n"


@lru_cache(maxsize=4096)
def _drawn(glyph: Glyph) -> tuple[bytes, tuple[int, ...], tuple[int, int]]:
    """As TrueType has it, with its box and its counts of points and contours. A run's files share most glyphs."""
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = Cu2QuPen(drawing := TTGlyphPen(None), 0.5)
    for call, points in glyph.outline():
        getattr(pen, call)(*points)
    if not (drawn := drawing.glyph()).numberOfContours:
        return _BLANK
    return drawn.compile(None), (drawn.xMin, drawn.yMin, drawn.xMax, drawn.yMax), drawn.getMaxpValues()


def _true_type(face: Face, glyphs: Sequence[Glyph]) -> tuple[bytes, tuple[int, ...]]:
    """The font file, and the box that holds all its glyphs."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.ttLib.tables._g_l_y_f import Glyph as Compiled

    names, widths = (
        [".notdef", *(f"g{code + 1}" for code in range(len(glyphs)))],
        [0, *(max(0, g.width) for g in glyphs)],
    )
    programs, boxes, counts = zip(_BLANK, *map(_drawn, glyphs))
    box = left, bottom, right, top = tuple(most(side) for most, side in zip((min, min, max, max), zip(*boxes)))
    builder = FontBuilder(EM, isTTF=True)
    builder.font.recalcTimestamp = builder.font.recalcBBoxes = False
    builder.updateHead(created=0, modified=0, xMin=left, yMin=bottom, xMax=right, yMax=top)
    builder.font["maxp"].maxPoints, builder.font["maxp"].maxContours = map(max, zip(*counts))
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf({})
    builder.font["glyf"].glyphs = dict(zip(names, map(Compiled, programs)))
    builder.setupHorizontalMetrics({name: (width, own[0]) for name, width, own in zip(names, widths, boxes)})
    builder.setupHorizontalHeader(
        ascent=_ASCENT, descent=_DESCENT, advanceWidthMax=max(widths), minLeftSideBearing=left, xMaxExtent=right
    )
    builder.setupNameTable({"familyName": face.name, "styleName": "Regular", "psName": face.name}, mac=False)
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := io.BytesIO())
    return file.getvalue(), box
