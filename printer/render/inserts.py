"""A page of a publisher's PDF inside ours, in black ink alone.

Text and line art are copied, with colours turned to grey and hairlines thickened.
A page with anything else is drawn as a grey picture.
"""

import io
import math
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from pypdf.generic import (
    ArrayObject,
    ContentStream,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    StreamObject,
)

from printer.core.artwork import Inserted
from printer.files.pdfs import entry, open_pdf
from printer.render.pdfium import opened, rendered
from printer.render.reportlab_objects import Objects, as_stream

_DPI = 600
_FILLS, _STROKES = (b"rg", b"k", b"sc", b"scn"), (b"RG", b"K", b"SC", b"SCN")
_MARKS = (b"BMC", b"BDC", b"EMC", b"MP", b"DP")
"""They refer to the other file's tags."""
_PATH, _STROKING = (b"m", b"l", b"c", b"v", b"y", b"h", b"re", b"W", b"W*"), (b"S", b"s", b"B", b"B*", b"b", b"b*")
_LEAST_LINE = 0.75
_OPAQUE = {"/ca": 1, "/CA": 1, "/SMask": "/None", "/BM": "/Normal"}
_PLAIN_SPACES = ("/DeviceGray", "/DeviceRGB", "/DeviceCMYK", "/ICCBased", "/CalGray", "/CalRGB")


class _NotPlain(Exception):
    pass


def _grey(levels: list[float]) -> float:
    if len(levels) == 4:
        return max(0, 1 - levels[3] - (1 - _grey([1 - level for level in levels[:3]])))
    return levels[0] if len(levels) == 1 else 0.3 * levels[0] + 0.59 * levels[1] + 0.11 * levels[2]


def _named(resources: Any, kind: str, name: str) -> Any:
    return entry(entry(resources, kind), name, name)


def _in_grey(page: Any, resources: Any) -> tuple[bytes, DictionaryObject]:
    """Its operators, and the resources that they still use."""
    content = ContentStream(page.get_contents(), page.pdf)
    operations = list[tuple[Any, bytes]]()
    used = DictionaryObject()
    for operands, operator in content.operations:
        if operator in (b"cs", b"CS"):
            space = _named(resources, "/ColorSpace", operands[0])
            if (space[0] if isinstance(space, list) else space) not in _PLAIN_SPACES:
                raise _NotPlain
            operands, operator = [FloatObject(0)], b"g" if operator == b"cs" else b"G"
        elif operator in (*_FILLS, *_STROKES):
            operands = [FloatObject(round(_grey([*map(float, operands)]), 3))]
            operator = b"g" if operator in _FILLS else b"G"
        elif operator in (b"sh", b"INLINE IMAGE") or (operator == b"BDC" and operands[0] == "/OC"):
            raise _NotPlain
        elif kind := {b"Tf": "/Font", b"Do": "/XObject", b"gs": "/ExtGState"}.get(operator):
            _check(kind, _named(resources, kind, operands[0]))
            used.setdefault(NameObject(kind), DictionaryObject())[operands[0]] = resources[kind].raw_get(operands[0])
        if operator not in _MARKS:
            operations.append((operands, operator))
    content.operations = list(_thickened(operations, resources))
    return content.get_data(), used


def _thickened(operations: Iterable[tuple[Any, bytes]], resources: Any) -> Iterator[tuple[Any, bytes]]:
    """A word processor chooses the weight of an underline itself, often just under what a vendor takes."""
    scale, width, saved, path = 1.0, 1.0, [], list[tuple[Any, bytes]]()
    for operands, operator in operations:
        if operator == b"q":
            saved.append((scale, width))
        elif operator == b"Q":
            scale, width = saved.pop()
        elif operator == b"cm":
            scale *= math.sqrt(abs(operands[0] * operands[3] - operands[1] * operands[2]))
        elif operator in (b"w", b"gs"):
            width = (
                operands[0] if operator == b"w" else entry(_named(resources, "/ExtGState", operands[0]), "/LW", width)
            )
        elif operator in _STROKING and scale > 0 and width * scale < _LEAST_LINE:
            width = _LEAST_LINE / scale
            yield [FloatObject(width)], b"w"
        # Nothing else may stand between a path and its painting, so it is held back until its weight is known.
        path.append((operands, operator))
        if operator not in _PATH:
            yield from path
            path = []


def _check(kind: str, thing: Any) -> None:
    is_clear = any(entry(thing, key, usual) != usual for key, usual in _OPAQUE.items())
    is_grey_image = entry(thing, "/Subtype") == "/Image" and entry(thing, "/ColorSpace", "/DeviceGray") == "/DeviceGray"
    if is_clear or "/OC" in thing or (kind == "/XObject" and not is_grey_image):
        raise _NotPlain


class _Copier:
    def __init__(self, objects: Objects) -> None:
        self._objects, self._copied = objects, dict[int, str]()

    def written(self, thing: Any) -> Any:
        """Its bytes; or for a stream, which is always an object of its own, that object."""
        if isinstance(thing, IndirectObject):
            if thing.idnum not in self._copied:
                self._copied[thing.idnum] = reference = self._objects.reserve()
                self._objects.put(reference, self.written(thing.get_object()))
            return self._copied[thing.idnum].encode()
        if isinstance(thing, DictionaryObject):
            kept = (key for key in thing if key not in ("/Length", "/Metadata", "/StructParent"))
            values = {key: self.written(thing.raw_get(key)) for key in kept}
            if isinstance(thing, StreamObject):
                return as_stream(thing._data, {key[1:]: value for key, value in values.items()}, compress=False)
            return b"<<%s>>" % b"".join(b"%s %s" % (self.written(key), value) for key, value in values.items())
        if isinstance(thing, ArrayObject):
            return b"[%s]" % b" ".join(map(self.written, thing))
        thing.write_to_stream(file := io.BytesIO())
        return file.getvalue()


def _as_picture(item: Inserted, dpi: int) -> tuple[tuple[int, int], bytes]:
    with opened(item.pdf) as document:
        document.init_forms()
        page = document[item.page]
        page.set_cropbox(*page.get_trimbox())
        image = rendered(page, dpi / 72).convert("L")
    return image.size, zlib.compress(image.tobytes(), 1)


def _copy(item: Inserted) -> tuple[Any, bytes, DictionaryObject] | None:
    """The page, its operators and their resources, if it is plain enough to be copied."""
    page = open_pdf(item.pdf).pages[item.page]
    try:
        return None if page.rotation % 360 or item.annotated else (page, *_in_grey(page, page["/Resources"]))
    except Exception:  # Whatever cannot be copied, PDFium may still be able to draw.
        return None


def prepared(item: Inserted, dpi: int = _DPI) -> Inserted:
    """With the slow work done, once for all the files that it goes into."""
    return item if _copy(item) else item._replace(picture=_as_picture(item, dpi))


def embed(objects: Objects, item: Inserted) -> str:
    """An XObject that fills the unit square."""
    if item.picture or not (copy := _copy(item)):
        size, pixels = item.picture or _as_picture(item, _DPI)
        return objects.image(pixels, size, "L", "/FlateDecode")
    page, content, resources = copy
    left, bottom = float(page.trimbox.left), float(page.trimbox.bottom)
    width, height = item.width, item.height
    keys = {
        "Type": "/XObject",
        "Subtype": "/Form",
        "BBox": f"[{left:.3f} {bottom:.3f} {left + width:.3f} {bottom + height:.3f}]",
        "Matrix": f"[{1 / width:.9f} 0 0 {1 / height:.9f} {-left / width:.9f} {-bottom / height:.9f}]",
        "Resources": objects.add(_Copier(objects).written(resources)),
    }
    return objects.stream(content, keys)
