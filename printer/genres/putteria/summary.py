"""An idea in one small picture. Its chambers are striped, since letters need larger cells."""

from dataclasses import replace

from printer.core.idea import Panel, Reason


def summary(reason: Reason) -> Panel | None:
    if reason.technique not in ("claims-line", "clashes-all", "line-count"):
        return None
    first = reason.panels[0]
    return replace(first, shown=replace(first.shown, labels={}, striped=[*first.shown.labels]))
