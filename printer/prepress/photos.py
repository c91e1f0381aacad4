"""A publisher's picture, in the colours, inks and resolution that a vendor takes."""

import io
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image, ImageChops, ImageMath, ImageOps

from printer.core.artwork import Photo
from printer.core.errors import fault
from printer.publishing.images import in_srgb, read_image, read_logo, strips
from printer.publishing.vendors import INCH, LEAST_DPI, Vendor

_ALLOWANCES = (0.1, 0.2, 0.35, 0.6, 1.0)
"""How far under the ink limit to aim, in turn: JPEG overshoots at sharp edges."""


def cover_photo(file: Path, width: float, height: float, vendor: Vendor) -> Photo:
    """The picture cropped to fill a box of so many points."""
    needed = math.floor(width / INCH * LEAST_DPI), math.floor(height / INCH * LEAST_DPI)
    image = read_image(file, needed)
    if image.width < needed[0] or image.height < needed[1]:
        dpi = min(image.width / width, image.height / height) * INCH
        raise fault(
            "cover_image_too_small",
            width=image.width,
            height=image.height,
            dpi=math.floor(dpi),
            least_dpi=LEAST_DPI,
            wide=needed[0],
            high=needed[1],
        )
    image = ImageOps.fit(image, (needed[0] + 1, needed[1] + 1))
    # Inks that the publisher has separated are kept for a press.
    if not (image.mode == "CMYK" and vendor.takes_cmyk):
        image = in_srgb(image)
    return _photo(image, width, height, vendor)


def logo_photo(file: Path, vendor: Vendor) -> Photo:
    """At the largest size that prints sharply."""
    image = read_logo(file)
    return _photo(image, image.width * INCH / LEAST_DPI, image.height * INCH / LEAST_DPI, vendor)


def _photo(image: Image.Image, width: float, height: float, vendor: Vendor) -> Photo:
    if image.mode == "RGB" and vendor.takes_cmyk:
        image = _by_strips(image, _separated)
    jpeg = _within_ink_limit(image, vendor.most_ink) if image.mode == "CMYK" else _jpeg(image)
    return Photo(jpeg, image.size, image.mode, width, height)


def _by_strips(image: Image.Image, inked: Callable[[Image.Image], Image.Image]) -> Image.Image:
    whole = Image.new("CMYK", image.size)
    for top, strip in strips(image):
        whole.paste(inked(strip), (0, top))
    return whole


def _separated(image: Image.Image) -> Image.Image:
    """Four inks, with all the grey in a colour carried by the black."""
    red, green, blue = image.split()
    light = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    inks = [
        ImageMath.lambda_eval(
            lambda v: v["convert"]((v["light"] - v["band"]) * 255 / v["max"](v["light"], 1), "L"),
            light=light,
            band=band,
        )
        for band in (red, green, blue)
    ]
    return Image.merge("CMYK", [*inks, ImageChops.invert(light)])


def total_ink(image: Image.Image) -> float:
    """At the heaviest pixel, where 1 is full cover with one ink."""
    totals = (
        ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"] + v["k"], **dict(zip("cmyk", strip.split())))
        for _, strip in strips(image)
    )
    return float(max(total.getextrema()[1] for total in totals) / 255)


def _thinned(image: Image.Image, limit: float) -> Image.Image:
    """Where there is too much ink, trade the grey in the colours for black, and then thin them all alike."""
    *colours, black = image.split()
    most = round(255 * limit)
    bands = dict(zip("cmyk", (*colours, black)))
    grey = ImageMath.lambda_eval(
        lambda v: v["convert"](
            v["min"]((v["c"] + v["m"] + v["y"] + v["k"] - most + 1) / 2, v["min"](v["c"], v["min"](v["m"], v["y"]))),
            "L",
        ),
        **bands,
    )
    colours, black = [ImageChops.subtract(band, grey) for band in colours], ImageChops.add(black, grey)
    share = ImageMath.lambda_eval(
        lambda v: v["convert"]((most - v["k"]) * 255 / v["max"](v["c"] + v["m"] + v["y"], 1), "L"),
        **dict(zip("cmyk", (*colours, black))),
    )
    return Image.merge("CMYK", [*(ImageChops.multiply(band, share) for band in colours), black])


def _within_ink_limit(image: Image.Image, limit: float) -> bytes:
    """It is the file's ink that a vendor measures, so that is measured here."""
    for allowance in _ALLOWANCES:
        jpeg = _jpeg(_by_strips(image, partial(_thinned, limit=limit - allowance)) if limit < 4 else image)
        if total_ink(Image.open(io.BytesIO(jpeg))) <= limit:
            return jpeg
    raise fault("image_too_much_ink", limit=limit)


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=95 if image.mode == "CMYK" else 92, icc_profile=None)
    return file.getvalue()
