"""Reading a theme: the default, then the one named, then a user's own values, then the floors of large print."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from printer.core.arguments import File, Upload
from printer.core.errors import InputError, fault, inside, suggest
from printer.core.options import LARGE_TYPE
from printer.core.shipped import LAYOUTS
from printer.files.reader import Reader
from printer.files.tables import Table, read_toml, shipped_toml
from printer.ink.ornaments import ORNAMENTS
from printer.typesetting.faces import CUTS, Family, own_family, read_font, shipped_family, shipped_names

THEME_VERSION = 1
DEFAULT = "default"

Values = dict[str, dict[str, Any]]
_Rule = type[bool] | tuple[float, float] | tuple[str, ...]
"""What a key takes: true or false, a number in a range, or one of some words."""

_THEMES = LAYOUTS / "themes"
_LEADING = (1.15, 2.5)
_RULES: dict[str, dict[str, _Rule]] = {
    "type": {"*": (7, 96), "leading": _LEADING, "display_leading": _LEADING, "italics": bool, "slashed_clues": bool},
    "lines": {"*": (0.75, 8), "lighten": bool},
    "page": {"margin": (18, 144), "gap": (0.3, 1.5), "columns": bool, "centred": bool, "running_head": ("top", "foot")},
    "cells": {"*": (9, 100)},
    "sheets": {"*": (0, 64)},
    "captions": {"place": ("above", "below")},
    "chapters": {"opener": ("label", "numeral", "badge"), "sink": (0, 1)},
    "ornaments": {"*": tuple(ORNAMENTS), "contents": (*ORNAMENTS, "leaders")},
}
_SIZE_NAMES = ("least", "small", "body", "subheading", "heading", "title")
_STYLE_RULES: dict[str, _Rule] = {
    "font": ("text", "display"),
    "size": _SIZE_NAMES,
    "scale": (0.5, 3),
    "align": ("left", "centre", "right", "outside"),
    "frame": ("none", "box", "outline", "solid"),
    "tracking": (0, 0.08),
    "before": (0, 20),
    **dict.fromkeys(("bold", "italic", "small_capitals", "hidden"), bool),
}
_MAY_BE_HIDDEN = ("edition", "subtitle", "tag", "facts", "time", "running_head")


def theme_names() -> list[str]:
    return sorted(path.stem for path in _THEMES.glob("*.toml"))


def _value(table: Table, key: str, rule: _Rule) -> Any:
    if not isinstance(rule, tuple):
        return table.need(key, bool)
    if isinstance(rule[0], str):
        return table.choice(key, [str(word) for word in rule])
    return table.within(key, float, float(rule[0]), float(rule[1]))


def _style(styles: Table, name: str) -> dict[str, Any]:
    table = styles.table(name)
    table.only([key for key in _STYLE_RULES if key != "hidden" or name in _MAY_BE_HIDDEN])
    rules = _STYLE_RULES | ({} if isinstance(table.values.get("size"), str) else {"size": _RULES["type"]["*"]})
    return {key: _value(table, key, rules[key]) for key in table.values}


def _family(table: Table, role: str, reader: Reader) -> Family:
    """A shipped family's name, a font file, or a table with a file for each cut."""

    def path(name: str) -> Path:
        return Path(table.file).parent / name.replace("\\", "/")

    try:
        if isinstance(table.values[role], dict):
            cuts = table.table(role)
            cuts.only(CUTS)
            return Family(
                {CUTS[cut]: (read_font(path(cuts.need(cut, str)), reader), 0) for cut in {"regular", *cuts.values}}
            )
        name = table.need(role, str)
        if re.search(r"\.\w{3}$", name):
            return own_family(path(name), reader)
    except InputError as error:
        raise inside(error, table.where(role)) from None
    known = {each.lower(): each for each in shipped_names()}
    if (bare := name.replace(" ", "").lower()) not in known:
        raise table.error(role, "unknown_font", name=name, remedy=suggest(bare, known.values()))
    return shipped_family(known[bare])


def _read(table: Table, known: Values | None, reader: Reader, *also: str) -> Values:
    """`known` has the names that a file may use. The default theme, which defines them, has none."""
    table.check_version(THEME_VERSION)
    table.only(["version", "fonts", *_RULES, "styles", *also])
    values: Values = {}
    for name in ("fonts", *_RULES, "styles"):
        section = table.table(name)
        section.only(known[name] if known else section.values)
        if name == "fonts":
            values[name] = {role: _family(section, role, reader) for role in section.values}
        elif name == "styles":
            values[name] = {style: _style(section, style) for style in section.values}
        else:
            rules = _RULES[name]
            values[name] = {key: _value(section, key, rules.get(key) or rules["*"]) for key in section.values}
    return values


def _over(under: Values, over: Values) -> Values:
    styles = {name: style | over["styles"].get(name, {}) for name, style in under["styles"].items()}
    return {name: section | over[name] for name, section in under.items()} | {"styles": styles}


@cache
def _shipped(name: str) -> Values:
    table = shipped_toml(_THEMES / f"{name}.toml")
    if name == DEFAULT:
        return _read(table, None, Reader())
    return _over(_shipped(DEFAULT), _read(table, _shipped(DEFAULT), Reader()))


def _named(theme: File, reader: Reader) -> Values:
    if isinstance(theme, str) and theme.strip().lower() in theme_names():
        return _shipped(theme.strip().lower())
    if isinstance(theme, str) and re.fullmatch(r"[\w -]{0,60}", theme) and not Path(theme).is_file():
        raise fault("unknown_theme", theme=theme, remedy=suggest(theme, theme_names()), field="theme")
    table = read_toml(theme if isinstance(theme, Upload) else Path(theme), reader)
    base = _shipped(table.choice("base", theme_names(), DEFAULT))
    return _over(base, _read(table, base, reader, "base"))


def _in_large_print(values: Values, size: float) -> Values:
    table = shipped_toml(LAYOUTS / "large-print.toml")
    floors, fixed = _read(table, values, Reader(), "fixed"), table.values["fixed"]
    for name in _RULES:
        for key, floor in floors[name].items():
            if isinstance(floor, float):
                is_fixed = name == "page" or "leading" in key or (name, key) == ("cells", "least")
                scale = 1 if is_fixed else size / LARGE_TYPE
                floors[name][key] = max(values[name][key], round(floor * scale, 2))
    floors["page"]["gap"] = fixed["gap"]
    floors["sheets"] = dict.fromkeys(values["sheets"], 0)
    for name, style in _shipped(DEFAULT)["styles"].items():
        # A size in points or a smaller scale would slip under the floors of [type].
        own = values["styles"][name]
        sized = {"size": style.get("size", "body"), "scale": max(style.get("scale", 1), own.get("scale", 1))}
        bold = {"bold": True} if name in fixed["bold_styles"] else {}
        floors["styles"][name] = fixed["every_style"] | sized | bold | floors["styles"].get(name, {})
    return _over(values, floors)


def theme_values(theme: File, layout: File | None, large_type: float | None, reader: Reader) -> Values:
    values = _named(theme, reader)
    if layout:
        values = _over(values, _read(read_toml(layout, reader), values, reader))
    return values if large_type is None else _in_large_print(values, large_type)
