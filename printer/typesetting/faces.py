"""Font files: one face, and a family of four. Lengths are in thousandths of the type size."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from printer.core.arguments import File, Upload
from printer.core.errors import InputError, fault
from printer.core.shipped import FONTS
from printer.files.reader import Reader

EM = 1000
Cut = tuple[bool, bool]
"""Whether it is bold, and whether italic."""
CUTS = {"regular": (False, False), "bold": (True, False), "italic": (False, True), "bold_italic": (True, True)}
Member = tuple[bytes, int]
"""A font file, and a face's place in it."""
Outline = list[tuple[str, tuple[tuple[float, float], ...]]]
"""A glyph's drawing, as the calls of a fontTools pen."""

_FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
_MOST_IN_A_COLLECTION = 64
_THICKENING = 0.022
_SLANT = 0.2
_NEED_NO_GLYPH = frozenset(map(chr, (0xA0, 0x202F, 0x200C, 0x200D, *range(0xFE00, 0xFE10), *range(0xE0000, 0xE01F0))))
"""Spaces, joiners, variation selectors and tags, which shaping can do without."""


class Face:
    """`bold` and `italic` ask for what the file lacks: along its weight axis if it has one, else by reshaping."""

    def __init__(self, data: bytes, index: int = 0, *, bold: bool = False, italic: bool = False) -> None:
        self._file = hb.Face(hb.Blob(data), index)
        self.font = hb.Font(self._file)
        self.font.scale = (EM, EM)
        if any(axis.tag == "wght" for axis in self._file.axis_infos):
            self.font.set_variations({"wght": 700 if bold else 400})
        elif bold:
            self.font.synthetic_bold = (_THICKENING, _THICKENING / 2, False)
        if italic:
            self.font.synthetic_slant = _SLANT
        own_name = re.sub(r"[^\w-]", "", self._file.get_name(6) or "", flags=re.ASCII)[:50] or "Font"
        self.name = own_name + ("-Bold" if bold else "") + ("-Oblique" if italic else "")
        self.glyphs: dict[object, Any] = {}
        """Each cluster that has been shaped in this face, made once."""

    @property
    def in_its_file(self) -> int:
        """How many faces: more than one in a collection."""
        return int(self._file.count)

    @property
    def family_name(self) -> str:
        return str(self._file.get_name(1) or "")

    @cached_property
    def cut(self) -> Cut:
        style = int.from_bytes(self._file.reference_table("head").data[44:46])
        return bool(style & 1), bool(style & 2)

    @cached_property
    def figure_height(self) -> float:
        """Of a digit, so that a clue can be centred in its cell."""
        extents = self.font.get_glyph_extents(self.font.get_nominal_glyph(ord("7")) or 0)
        return float(extents.y_bearing) if extents else 0.7 * EM

    @cached_property
    def _characters(self) -> frozenset[str]:
        return frozenset(map(chr, self._file.unicodes)) | _NEED_NO_GLYPH

    def covers(self, text: str) -> bool:
        return self._characters.issuperset(text)

    def has_form(self, letter: str, selector: str) -> bool:
        """Whether it can draw the form of a letter that a variation selector asks for."""
        return bool(self.font.get_variation_glyph(ord(letter), ord(selector)))

    def fault(self) -> str:
        """The id of the reason why it cannot be used, if it cannot."""
        tables = self._file.table_tags
        if not (self._file.glyph_count and len(self._file.unicodes) and {"glyf", "CFF ", "CFF2"} & set(tables)):
            return "font_damaged"
        permission = int.from_bytes(self._file.reference_table("OS/2").data[8:10])
        return "font_barred" if permission & 0xF == 2 or permission & 0x300 else ""

    def outline(self, glyph: int) -> Outline:
        from fontTools.pens.recordingPen import RecordingPen

        self.font.draw_glyph_with_pen(glyph, pen := RecordingPen())
        return list(pen.value)


class Family:
    """Up to four files. A cut is loaded when it is first used, and one that is missing is made from the nearest."""

    def __init__(self, files: Mapping[Cut, Path | Member], *, slants: bool = True) -> None:
        self._files, self._slants = files, slants
        self._faces: dict[Cut, Face] = {}

    def face(self, bold: bool = False, italic: bool = False) -> Face:
        italic = italic and self._slants
        if (bold, italic) not in self._faces:
            has = next(
                cut for cut in ((bold, italic), (bold, False), (False, italic), (False, False)) if cut in self._files
            )
            file = self._files[has]
            member = (file.read_bytes(), 0) if isinstance(file, Path) else file
            self._faces.setdefault((bold, italic), Face(*member, bold=bold > has[0], italic=italic > has[1]))
        return self._faces[bold, italic]


def shipped_names() -> list[str]:
    return sorted(path.name.removesuffix("-Regular.ttf") for path in FONTS.glob("*-Regular.ttf"))


@cache
def shipped_family(name: str, *, slants: bool = True) -> Family:
    files = {cut: FONTS / f"{name}-{word.title().replace('_', '')}.ttf" for word, cut in CUTS.items()}
    return Family({cut: file for cut, file in files.items() if file.exists()}, slants=slants)


def read_font(file: File, reader: Reader) -> bytes:
    data = reader.data(file, if_large="give_a_font")
    if data.startswith(b"wOF"):
        raise fault("web_font", str(file))
    if reason := Face(data).fault():
        raise fault(reason, str(file))
    return data


def own_family(file: File, reader: Reader) -> Family:
    """A user's font, with the bold and italic of its family that lie in its collection or beside it."""
    data = read_font(file, reader)
    first, files = Face(data), dict[Cut, Path | Member]()

    def take(data: bytes) -> None:
        for index in range(min(Face(data).in_its_file, _MOST_IN_A_COLLECTION)):
            if (face := Face(data, index)).family_name == first.family_name and not face.fault():
                files.setdefault(face.cut, (data, index))

    take(data)
    files.setdefault((False, False), (data, 0))
    for path in [] if isinstance(file, Upload) else sorted(Path(file).parent.iterdir()):
        if path.suffix.lower() in _FONT_SUFFIXES and path.name[:4].lower() == Path(str(file)).name[:4].lower():
            with suppress(InputError):
                take(read_font(path, reader))
    return Family(files)
