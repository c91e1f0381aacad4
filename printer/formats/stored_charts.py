"""Whole charts inside JSON files: set files and locks."""

from dataclasses import replace

from printer.core.chart import Chart
from printer.core.errors import InputError, fault
from printer.files.tables import Table
from printer.formats.links import read_links, write_link


def store_chart(chart: Chart) -> dict[str, str]:
    """A link holds every given, so nothing depends on the generator or the catalogue."""
    values = {"id": chart.id, "url": write_link(chart), "title": chart.title, "author": chart.author}
    return {key: value for key, value in values.items() if value}


def stored_charts(parent: Table) -> list[Chart]:
    charts = []
    for table in parent.tables("charts"):
        chart = next(
            read_links(table.need("url", str)),
            fault("stored_link"),
        )
        if isinstance(chart, InputError):
            raise chart.at(table.where("url"))
        id, title, author = (table.get(key, str, "") for key in ("id", "title", "author"))
        charts.append(replace(chart, id=id, title=title, author=author, origin=table.where("url")))
    return charts
