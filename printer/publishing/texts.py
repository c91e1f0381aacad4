"""A publisher's own texts, each given once or by language."""

import re
from collections.abc import Mapping

from printer.files.tables import Table

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
_PLACEHOLDER = re.compile(
    r"\b(Your (Name|Press)\b|Write your introduction here|What the back cover says|Your own words for"
    r"|(?i:lorem ipsum)|TBD\b|TODO:)"
)


class Translated(str):
    """It reads as the first that was given."""

    versions: Mapping[str, str]


def read_text(table: Table, key: str) -> str:
    if not (isinstance(table.values.get(key), dict) and (own := table.table(key)).values):
        return table.get(key, str, "")
    for tag in (tag for tag in own.values if not _LANGUAGE.fullmatch(tag.lower())):
        raise table.error(key, "not_a_language", tag=tag)
    versions = {tag.lower(): own.need(tag, str) for tag in own.values}
    text = Translated(next(iter(versions.values())))
    text.versions = versions
    return text


def version_in(text: str, language: str) -> str | None:
    """None unless it was given in that language."""
    versions = text.versions if isinstance(text, Translated) else {}
    return versions.get(language, versions.get(language.partition("-")[0]))


def in_language(text: str, language: str) -> str:
    return str(text) if (own := version_in(text, language)) is None else own


def lacks(text: str, language: str, is_translation: bool) -> bool:
    """Whether an edition would print it in another language."""
    return bool(text) and (is_translation or isinstance(text, Translated)) and version_in(text, language) is None


def placeholder_in(text: str) -> str:
    return found[0] if (found := _PLACEHOLDER.search(text)) else ""
