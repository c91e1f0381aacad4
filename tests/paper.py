"""Reading finished PDFs back with an outside engine: characters, and grids from their pixels."""

import ctypes
from typing import NamedTuple

import pypdfium2
from PIL import ImageChops
from pypdf import PdfReader
from pypdfium2 import raw


class Glyph(NamedTuple):
    text: str
    size: float
    left: float
    bottom: float
    right: float
    top: float


def page_texts(path):
    with pypdfium2.PdfDocument(str(path)) as document:
        return [" ".join(page.get_textpage().get_text_range().replace("\ufffe", "-").split()) for page in document]


def glyphs(path):
    """For each page, every character that leaves ink, at its printed size."""
    with pypdfium2.PdfDocument(str(path)) as document:
        for page in document:
            text, found, matrix = page.get_textpage(), [], raw.FS_MATRIX()
            for index in range(text.count_chars()):
                character = chr(raw.FPDFText_GetUnicode(text, index))
                if not character.isspace():
                    raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
                    size = raw.FPDFText_GetFontSize(text, index) * max(abs(matrix.c), abs(matrix.d))
                    found.append(Glyph(character, size, *text.get_charbox(index)))
            yield found


def overlaps(page):
    """Pairs of characters that share much of their area. Neighbours in a word may kiss."""
    ordered = sorted(page, key=lambda glyph: glyph.left)
    for at, one in enumerate(ordered):
        for other in ordered[at + 1 :]:
            if other.left >= one.right - 0.2 * one.size:
                break
            if (
                # A drawn mark is one glyph that reads as several letters.
                one[2:] != other[2:]
                and other.right - one.left > 0.2 * one.size
                and min(one.top, other.top) - max(one.bottom, other.bottom) > 0.5
            ):
                yield one, other


def render(path, page, dpi=144):
    with pypdfium2.PdfDocument(str(path)) as document:
        return document[page - 1].render(scale=dpi / 72, grayscale=True).to_pil().convert("L")


def ink_margins(path):
    """For each page with ink, the least distance from it to an edge, in points."""
    with pypdfium2.PdfDocument(str(path)) as document:
        for page in document:
            image = page.render(grayscale=True).to_pil().convert("L")
            if box := ImageChops.invert(image).getbbox():
                yield min(box[0], box[1], image.width - box[2], image.height - box[3])


class Part(NamedTuple):
    role: str
    keys: dict
    children: list

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def all(self, *roles):
        return [part for part in self.walk() if part.role in roles]


def structure(path):
    """The tag tree, as a screen reader gets it."""

    def part(element):
        kids = element["/K"] if isinstance(element["/K"], list) else [element["/K"]]
        kids = [kid.get_object() for kid in kids]
        return Part(element["/S"][1:], element, [part(kid) for kid in kids if isinstance(kid, dict) and "/S" in kid])

    return part(PdfReader(path).root_object["/StructTreeRoot"]["/K"])


def fonts_by_text(path, page=1):
    """Each piece of text on a page, with the name of its font."""
    pieces = []
    PdfReader(path).pages[page - 1].extract_text(visitor_text=lambda text, a, b, font, c: pieces.append((text, font)))
    return {text.strip(): font["/BaseFont"].partition("+")[2] for text, font in pieces if text.strip()}


class PrintedGrid:
    """The only grid on a page, found as the largest frame of ink and sampled cell by cell."""

    SCALE = 2

    def __init__(self, path, page, rows, cols):
        self.image = render(path, page, 72 * self.SCALE).point(lambda level: 255 * (level < 128))
        width, height = self.image.size
        pixels = self.image.tobytes()
        columns = self.image.transpose(5).tobytes()
        upright = [x for x in range(width) if b"\xff" * 100 in columns[x * height : (x + 1) * height]]
        self.left, right = upright[0], upright[-1] + 1
        edge = columns[(self.left + 1) * height : (self.left + 2) * height]
        self.top = edge.index(b"\xff" * 100)
        bottom = edge.index(0, self.top)
        assert pixels[(self.top + 1) * width + self.left + 1 : (self.top + 1) * width + right - 1].count(0) == 0
        rim = 4
        self.left, self.top = self.left + rim, self.top + rim
        self.cell = (right - rim - self.left) / cols
        assert abs((bottom - rim - self.top) / rows - self.cell) < 1, "cells are square"
        self.digits = {}
        for glyph in list(glyphs(path))[page - 1]:
            x = ((glyph.left + glyph.right) / 2 * self.SCALE - self.left) / self.cell
            y = (height - (glyph.top + glyph.bottom) / 2 * self.SCALE - self.top) / self.cell
            if 0 < x < cols and 0 < y < rows:
                self.digits[int(y), int(x)] = self.digits.get((int(y), int(x)), "") + glyph.text

    def black(self, row, col, down, right):
        return bool(self.image.getpixel((self.left + (col + right) * self.cell, self.top + (row + down) * self.cell)))

    def share_of_ink(self, row, col, box):
        left, top, right, bottom = box
        x, y = self.left + col * self.cell, self.top + row * self.cell
        part = self.image.crop(
            [
                round(n)
                for n in (
                    x + left * self.cell,
                    y + top * self.cell,
                    x + right * self.cell,
                    y + bottom * self.cell,
                )
            ]
        )
        return part.histogram()[255] / (part.width * part.height)
