"""What any PDF holds besides its ink: fonts, colour spaces, and features that a vendor may forbid."""

import io
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pypdf import PdfReader

_STRINGS = re.compile(rb"\((?:[^\\()]|\\.)*\)|<[0-9a-fA-F\s]*>", re.DOTALL)
_RGB = re.compile(rb"[\d.]\s+(?:rg|RG)(?!\w)|/DeviceRGB\s+(?:cs|CS)")
_CMYK = re.compile(rb"(?<![\d.])([\d.]{1,12})\s+([\d.]{1,12})\s+([\d.]{1,12})\s+[\d.]{1,12}\s+[kK](?!\w)")


@dataclass
class Structure:
    features: set[str] = field(default_factory=set)
    unembedded: dict[str, list[int]] = field(default_factory=dict)
    """Each font that is not in the file, with the pages that name it."""
    process_colour: list[int] = field(default_factory=list)
    """Pages with RGB, or with cyan, magenta or yellow: even a black made that way prints in several inks."""
    pdfx: bool = False
    readable: bool = True


def _entry(holder: Any, key: str) -> Any:
    return holder[key] if holder is not None and key in holder else {}  # get() would not follow a reference.


def inspect(data: bytes) -> Structure:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader, found = PdfReader(io.BytesIO(data)), Structure()
    if reader.is_encrypted:
        return Structure({"encryption"}, readable=False)
    root = reader.root_object
    info: Any = reader.metadata or {}
    present = {
        "bookmarks": "/First" in _entry(root, "/Outlines"),
        "metadata": "/Metadata" in root or any(str(info[key]).strip() for key in info),
        "scripts": "/JavaScript" in _entry(root, "/Names") or "/AA" in root or "/JS" in _entry(root, "/OpenAction"),
        "annotations": any(_entry(page, "/Annots") for page in reader.pages),
    }
    found.features = {name for name, there in present.items() if there}
    intents = [intent.get_object().get("/S") for intent in _entry(root, "/OutputIntents")]
    boxed = all("/TrimBox" in page or "/ArtBox" in page for page in reader.pages)
    found.pdfx = "/GTS_PDFX" in intents and "/GTS_PDFXVersion" in info and boxed
    for number, page in enumerate(reader.pages, 1):
        contents = page.get_contents()
        streams = [contents.get_data()] if contents is not None else []
        rgb_image = False
        for resources in _resources(_entry(page, "/Resources"), set()):
            for font in _entry(resources, "/Font").values():
                if not _is_embedded(font := font.get_object()):
                    found.unembedded.setdefault(str(font.get("/BaseFont", "unnamed")).lstrip("/"), []).append(number)
            for thing in (thing.get_object() for thing in _entry(resources, "/XObject").values()):
                rgb_image |= _entry(thing, "/ColorSpace") == "/DeviceRGB"
                streams += [thing.get_data()] if thing.get("/Subtype") == "/Form" else []
        if rgb_image or any(map(_uses_process_colour, streams)):
            found.process_colour.append(number)
    return found


def _resources(resources: Any, seen: set[int]) -> Iterator[Any]:
    """A page's resources, and those of the forms that it may draw."""
    if id(resources) not in seen:
        seen.add(id(resources))
        yield resources
        for thing in _entry(resources, "/XObject").values():
            if inner := _entry(thing.get_object(), "/Resources"):
                yield from _resources(inner, seen)


def _is_embedded(font: Any) -> bool:
    if font.get("/Subtype") == "/Type3":
        return True
    if descendants := _entry(font, "/DescendantFonts"):
        return _is_embedded(descendants[0].get_object())
    return any(key in _entry(font, "/FontDescriptor") for key in ("/FontFile", "/FontFile2", "/FontFile3"))


def _uses_process_colour(stream: bytes) -> bool:
    if not re.search(rb"rg|RG|[kK]\s|[kK]$", stream):
        return False
    operators = _STRINGS.sub(b"", stream)
    return bool(_RGB.search(operators)) or any(ink.strip(b"0.") for found in _CMYK.findall(operators) for ink in found)
