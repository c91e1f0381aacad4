"""A book's lock: the whole charts of each chapter, so that a rebuild keeps every puzzle."""

from dataclasses import dataclass, field
from pathlib import Path

from printer.catalogue.storage import store_chart, stored_charts
from printer.core.chart import Chart
from printer.resources.tables import read_stored, stored

LOCK_VERSION = 1


@dataclass(frozen=True)
class LockedChapter:
    recipe: str
    """What the chapter was picked by. While this stays the same, so do its puzzles."""
    title: str
    charts: list[Chart]


@dataclass
class Lock:
    volume: str
    seed: str
    chapters: list[LockedChapter]
    pages: dict[str, int] = field(default_factory=dict)
    """Each edition's page count, to warn when a spine changes."""

    def to_bytes(self) -> bytes:
        chapters = [
            {
                "recipe": chapter.recipe,
                "title": chapter.title,
                "charts": [store_chart(chart) for chart in chapter.charts],
            }
            for chapter in self.chapters
        ]
        return stored("lock", LOCK_VERSION, volume=self.volume, seed=self.seed, pages=self.pages, chapters=chapters)


def read_lock(path: Path) -> Lock:
    table = read_stored(path, "lock", LOCK_VERSION)
    table.need("chapters", list)
    chapters = [
        LockedChapter(chapter.need("recipe", str), chapter.get("title", str, ""), stored_charts(chapter))
        for chapter in table.tables("chapters")
    ]
    pages = table.table("pages")
    return Lock(
        table.need("volume", str),
        table.need("seed", str),
        chapters,
        {name: pages.need(name, int) for name in pages.values},
    )
