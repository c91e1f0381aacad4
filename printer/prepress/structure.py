"""What any PDF holds besides its ink: fonts, colour spaces, and features that a vendor may forbid."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pypdf.filters import ASCII85Decode

from printer.files.pdfs import entry, open_pdf

_LARGEST_STREAM = 200_000_000
_STRINGS = re.compile(rb"\((?:[^\\()]|\\.)*\)|<[0-9a-fA-F\s]*>", re.DOTALL)
_RGB = re.compile(rb"[\d.]\s+(?:rg|RG)(?!\w)|/DeviceRGB\s+(?:cs|CS)")
_CMYK = re.compile(rb"(?<![\d.])([\d.]{1,12})\s+([\d.]{1,12})\s+([\d.]{1,12})\s+([\d.]{1,12})\s+[kK](?!\w)")


@dataclass
class Structure:
    features: set[str] = field(default_factory=set)
    unembedded: dict[str, list[int]] = field(default_factory=dict)
    """Each font that is not in the file, with the pages that name it."""
    process_colour: list[int] = field(default_factory=list)
    """Pages with RGB, or with cyan, magenta or yellow: even a black made that way prints in several inks."""
    rgb: bool = False
    most_ink: float = 0
    """In any flat CMYK colour, where 1 is full cover with one ink."""
    pdfx: bool = False
    metadata: list[str] = field(default_factory=list)
    undecodable: list[int] = field(default_factory=list)


def inspect(data: bytes) -> Structure:
    reader, found = open_pdf(data), Structure()
    root = reader.root_object
    info: Any = reader.metadata or {}
    found.metadata = [key.lstrip("/") for key in info if str(info[key]).strip()] + (
        ["XMP"] if "/Metadata" in root else []
    )
    present = {
        "bookmarks": "/First" in entry(root, "/Outlines"),
        "metadata": found.metadata,
        "scripts": "/JavaScript" in entry(root, "/Names") or "/AA" in root or "/JS" in entry(root, "/OpenAction"),
        "annotations": any(entry(page, "/Annots") for page in reader.pages),
    }
    found.features = {name for name, there in present.items() if there}
    intents = [intent.get_object().get("/S") for intent in entry(root, "/OutputIntents")]
    boxed = all("/TrimBox" in page or "/ArtBox" in page for page in reader.pages)
    found.pdfx = "/GTS_PDFX" in intents and "/GTS_PDFXVersion" in info and boxed
    for number, page in enumerate(reader.pages, 1):
        contents = entry(page, "/Contents", [])
        streams = [part.get_object() for part in (contents if isinstance(contents, list) else [contents])]
        rgb_image = False
        for resources in _resources(_drawn(entry(page, "/Resources"), streams), set()):
            for font in entry(resources, "/Font").values():
                if not _is_embedded(font := font.get_object()):
                    found.unembedded.setdefault(str(font.get("/BaseFont", "unnamed")).lstrip("/"), []).append(number)
            for thing in (thing.get_object() for thing in entry(resources, "/XObject").values()):
                rgb_image |= entry(thing, "/ColorSpace") == "/DeviceRGB"
                streams += [thing] if thing.get("/Subtype") == "/Form" else []
        decoded = [_decoded(stream) for stream in streams]
        if None in decoded:
            found.undecodable.append(number)
        operators = b" ".join(_colour_operators(stream) for stream in decoded if stream)
        rgb, inks = rgb_image or bool(_RGB.search(operators)), [*map(_inks, set(_CMYK.findall(operators)))]
        found.rgb, found.most_ink = found.rgb or rgb, max([found.most_ink, *map(sum, inks)])
        if rgb or any(any(each[:3]) for each in inks):
            found.process_colour.append(number)
    return found


def _decoded(stream: Any) -> bytes | None:
    """None if it is damaged. Readers show what they can of such a stream, but a press may stop at it."""
    try:
        names = entry(stream, "/Filter") or []
        data = stream._data
        for name in names if isinstance(names, list) else [names]:
            if name in ("/FlateDecode", "/Fl"):
                inflater = zlib.decompressobj()
                if data and not (inflater.decompress(data, _LARGEST_STREAM), inflater.eof)[1]:
                    return None
            if name not in ("/ASCII85Decode", "/A85"):
                break
            data = ASCII85Decode.decode(data)
        return bytes(stream.get_data())
    except Exception:  # Any filter can raise anything, and so can an object that is no stream.
        return None


def _drawn(resources: Any, streams: Sequence[Any]) -> dict[str, Any]:
    """Pages may share their resources, so leave out the pictures and forms that this one plainly never names."""
    things = entry(resources, "/XObject")
    content = b" ".join(_decoded(stream) or b"" for stream in streams) if things else b""
    named = {name: things[name] for name in things if not name[1:].isalnum() or name.encode() in content}
    return {"/Font": entry(resources, "/Font"), "/XObject": named}


def _resources(resources: Any, seen: set[int]) -> Iterator[Any]:
    """A page's resources, and those of the forms that it may draw."""
    if id(resources) not in seen:
        seen.add(id(resources))
        yield resources
        for thing in entry(resources, "/XObject").values():
            if inner := entry(thing.get_object(), "/Resources"):
                yield from _resources(inner, seen)


def _is_embedded(font: Any) -> bool:
    if font.get("/Subtype") == "/Type3":
        return True
    if descendants := entry(font, "/DescendantFonts"):
        return _is_embedded(descendants[0].get_object())
    return any(key in entry(font, "/FontDescriptor") for key in ("/FontFile", "/FontFile2", "/FontFile3"))


def _colour_operators(stream: bytes) -> bytes:
    """The stream without its strings; or nothing, if a quick look finds no colour."""
    return _STRINGS.sub(b"", stream) if re.search(rb"rg|RG|[kK]\s|[kK]$", stream) else b""


def _inks(operands: tuple[bytes, ...]) -> list[float]:
    return [float(operand) if re.fullmatch(rb"\d+\.?\d*|\.\d+", operand) else 0 for operand in operands]
