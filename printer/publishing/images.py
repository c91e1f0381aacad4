"""Opening a publisher's pictures as they are really saved. No more than two copies of one are ever in memory."""

import io
import warnings
from collections.abc import Iterator
from pathlib import Path

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from printer.core.artwork import Photo
from printer.core.errors import InputError, fault
from printer.publishing.vendors import INCH, LEAST_DPI

_MOST_PIXELS = 80_000_000
_MOST_COSTLY_PIXELS = 50_000_000
"""For WebP and progressive CMYK JPEG, whose decoders keep several copies."""
_STRIP_ROWS = 256
_LOGO_PIXELS = (150, 1200)
"""The least and the most that are of use, along its longer side."""
_INSIDE_PIXELS = (LEAST_DPI, 10 * LEAST_DPI)


def _too_large(most: int) -> InputError:
    return fault("image_too_large", millions=most // 10**6)


def read_image(file: Path, enough: tuple[int, int]) -> Image.Image:
    """Upright; grey, RGB or CMYK; and laid over white. A JPEG far over `enough` pixels comes smaller."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise _too_large(_MOST_PIXELS)
            if image.format in ("JPEG", "MPO"):
                on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
                image.draft(None, enough[::-1] if on_its_side else enough)
            is_costly = image.format == "WEBP" or (image.mode == "CMYK" and "progressive" in image.info)
            if is_costly and image.width * image.height > _MOST_COSTLY_PIXELS:
                raise _too_large(_MOST_COSTLY_PIXELS)
            image.load()
            flat = _flattened(image)
            flat.info = {"icc_profile": image.info.get("icc_profile")}
            flat.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
            image.close()
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(_MOST_PIXELS) from None
    except UnidentifiedImageError:
        raise fault("not_an_image") from None
    except Exception as error:  # A damaged image can make the decoder raise anything.
        reason = getattr(error, "strerror", None) or str(error)[:60]
        raise fault("image_unreadable", reason=reason) from None
    ImageOps.exif_transpose(flat, in_place=True)
    return flat


def strips(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    """Each with its top. Work on a whole cover at once would take too much memory."""
    for top in range(0, image.height, _STRIP_ROWS):
        yield top, image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))


def _flattened(image: Image.Image) -> Image.Image:
    is_deep = image.mode.startswith("I")
    mode = "L" if is_deep or image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    flat = Image.new(mode, image.size, "white")
    for top, strip in strips(image):
        if is_deep:
            strip = strip.convert("I").point(lambda level: level / 256).convert("L")
        clear = strip.convert("RGBA") if strip.has_transparency_data else None
        flat.paste(clear or strip.convert(mode), (0, top), clear)
    return flat


def in_srgb(image: Image.Image) -> Image.Image:
    """By its colour profile, if it has one."""
    if not (profile := image.info.get("icc_profile")):
        return image
    try:
        converted = ImageCms.profileToProfile(
            image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except ImageCms.PyCMSError:
        if image.mode == "L":
            return image  # Programs leave a colour profile on a picture that they turn grey.
        raise fault("image_profile") from None
    assert converted
    return converted.convert("L") if image.mode == "L" else converted


def read_logo(file: Path) -> Image.Image:
    """In sRGB over white, with its empty margins cut off."""
    least, most = _LOGO_PIXELS
    image = read_image(file, (2 * most, 2 * most))
    if not (box := image.convert("L").point(lambda level: 255 * (level < 240)).getbbox()):
        raise fault("logo_is_white")
    image = image.crop(box)
    if max(image.size) < least:
        raise fault("logo_too_small", width=image.width, height=image.height, least=least)
    image.thumbnail((most, most))
    return in_srgb(image).convert("RGB")


def in_grey(image: Image.Image) -> Photo:
    """At the largest size that prints sharply."""
    grey = image.convert("L")
    grey.save(file := io.BytesIO(), "JPEG", quality=92, icc_profile=None)
    return Photo(file.getvalue(), grey.size, "L", *(side * INCH / LEAST_DPI for side in grey.size))


def grey_photo(file: Path) -> Photo:
    """A picture for a book's inside."""
    least, most = _INSIDE_PIXELS
    image = read_image(file, (most, most))
    if max(image.size) < least:
        raise fault("image_too_small", width=image.width, height=image.height, dpi=LEAST_DPI)
    image.thumbnail((most, most))
    return in_grey(in_srgb(image))
