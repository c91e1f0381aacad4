"""A publisher's picture, in the colours, inks and resolution that a vendor takes."""

import io
import math
import warnings
from pathlib import Path

from PIL import Image, ImageChops, ImageCms, ImageMath, ImageOps, UnidentifiedImageError

from printer.core.errors import InputError
from printer.files.reading import Reader
from printer.ink.display import Photo
from printer.publishing.vendors import INCH, Vendor

LEAST_DPI = 300
_LARGEST_FILE = 400_000_000
_MOST_PIXELS = 80_000_000
_SAVE_SMALLER = "Save it as a JPEG, at about 300 dpi for the cover"
_ALLOWANCES = (0.1, 0.2, 0.35, 0.6, 1.0)
"""How far under the ink limit to aim, in turn: JPEG overshoots at sharp edges."""


def cover_photo(file: Path, width: float, height: float, vendor: Vendor) -> Photo:
    """The picture cropped to fill a box of so many points."""
    needed = math.floor(width / INCH * LEAST_DPI), math.floor(height / INCH * LEAST_DPI)
    image = _opened(Reader().data(file, _LARGEST_FILE, _SAVE_SMALLER))
    if image.width < needed[0] or image.height < needed[1]:
        dpi = min(image.width / width, image.height / height) * INCH
        cause = f"the image is {image.width}x{image.height} pixels, only {math.floor(dpi)} dpi on this cover"
        raise InputError(cause, f"For {LEAST_DPI} dpi, use at least {needed[0]}x{needed[1]}")
    profile = image.info.get("icc_profile")
    image = ImageOps.fit(_flattened(image), (needed[0] + 1, needed[1] + 1))
    # Inks that the publisher has separated are kept for a press. Other colours are brought to sRGB by their profile.
    if profile and not (image.mode == "CMYK" and vendor.pdfx):
        image = _in_srgb(image, profile)
    if image.mode == "RGB" and vendor.pdfx:
        image = _separated(image)
    jpeg = _within_ink_limit(image, vendor.most_ink) if image.mode == "CMYK" else _jpeg(image)
    return Photo(jpeg, image.size, image.mode, width, height)


def _opened(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data))
        if image.width * image.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        ImageOps.exif_transpose(image, in_place=True)
        return image
    except Image.DecompressionBombError:
        raise InputError(f"the image has over {_MOST_PIXELS // 10**6} million pixels", _SAVE_SMALLER) from None
    except UnidentifiedImageError:
        raise InputError("cannot read this image", "Give a JPEG, PNG or TIFF file") from None
    except Exception as error:  # A damaged image can make the decoder raise anything.
        raise InputError(f"cannot read this image ({str(error)[:60]})", "Give a JPEG, PNG or TIFF file") from None


def _flattened(image: Image.Image) -> Image.Image:
    """Grey, RGB or CMYK, with any transparency laid over white."""
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 256).convert("L")
    mode = "L" if image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    if not image.has_transparency_data:
        return image if image.mode == mode else image.convert(mode)
    clear, flat = image.convert("RGBA"), Image.new(mode, image.size, "white")
    flat.paste(clear, mask=clear)
    return flat


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    try:
        converted = ImageCms.profileToProfile(
            image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except ImageCms.PyCMSError:
        raise InputError(
            "the image's colour profile is damaged, or is for other colours", "Save it again as sRGB"
        ) from None
    assert converted
    return converted.convert("L") if image.mode == "L" else converted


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


def _total_ink(image: Image.Image) -> float:
    """At the heaviest pixel, where 1 is full cover with one ink."""
    total = ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"] + v["k"], **dict(zip("cmyk", image.split())))
    return float(total.getextrema()[1] / 255)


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
        jpeg = _jpeg(_thinned(image, limit - allowance) if limit < 4 else image)
        if _total_ink(Image.open(io.BytesIO(jpeg))) <= limit:
            return jpeg
    raise InputError(f"the image cannot be brought under {limit:.0%} of ink", "Lighten its darkest colours")


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=95 if image.mode == "CMYK" else 92, icc_profile=None)
    return file.getvalue()
