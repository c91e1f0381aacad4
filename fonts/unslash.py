"""Takes the slash out of Atkinson Hyperlegible Next's zeros, in place: `python fonts/unslash.py`.

The family has no plain zero, and a slashed one looks like a mistake in a title, a date or an ISBN.
"""

from pathlib import Path

from fontTools.misc.arrayTools import unionRect
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, replayRecording
from fontTools.pens.reverseContourPen import ReverseContourPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont


def contours(font, name):
    font.getGlyphSet()[name].draw(pen := DecomposingRecordingPen(font.getGlyphSet()))
    ends = [at + 1 for at, (call, _) in enumerate(pen.value) if call == "closePath"]
    return [pen.value[start:end] for start, end in zip([0, *ends], ends)]


def bounds(contour):
    replayRecording(contour, pen := BoundsPen(None))
    return pen.bounds


def unslash(font, name):
    """The slash parts the hole in two. One hole, in the shape of the outside, takes the place of both."""
    outer, *holes = sorted(contours(font, name), key=lambda each: bounds(each)[1] - bounds(each)[3])
    if len(holes) != 2:
        return
    (left, bottom, right, top), hole = bounds(outer), unionRect(*map(bounds, holes))
    across, up = (hole[2] - hole[0]) / (right - left), (hole[3] - hole[1]) / (top - bottom)
    replayRecording(outer, pen := TTGlyphPen(None))
    shrunk = (across, 0, 0, up, hole[0] - left * across, hole[1] - bottom * up)
    replayRecording(outer, TransformPen(ReverseContourPen(pen), shrunk))
    font["glyf"][name] = pen.glyph()


for file in Path(__file__).parent.glob("AtkinsonHyperlegibleNext-*.ttf"):
    font = TTFont(file, recalcTimestamp=False)
    for name in ("zero", "zero.tf"):
        unslash(font, name)
    font.save(file)
