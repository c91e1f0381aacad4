"""What every cover says when the publisher's words do not fit."""

import math

from printer.core.errors import InputError
from printer.documents.cover import Cover
from printer.publishing.vendors import INCH


def need_room(cover: Cover, height: float) -> None:
    """For the front's picture, once the words have theirs."""
    if height < INCH:
        key = max(("title", "subtitle", "author"), key=lambda key: len(getattr(cover, key)))
        cause = "the title, subtitle and author do not fit the front cover together"
        raise InputError(cause, "Shorten one, or use a larger trim or smaller type", key)


def back_too_long(height: float, room: float) -> InputError:
    remedy = f"Cut about {math.ceil(100 * (1 - room / height))}% of it, or use a larger trim"
    return InputError("it is too long for the back cover", remedy, "back_text")
