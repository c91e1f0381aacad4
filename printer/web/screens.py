"""Grids and teaching cards for a screen: the pictures and sentences of the lessons, as plain data."""

from collections.abc import Iterable, Iterator

from printer.core.options import Layer
from printer.documents.figures import Figure
from printer.documents.tree import Card, List, Reference, Scene, Span, Text
from printer.layout.figures import extent, lay_out_figure
from printer.layout.text import Typesetter
from printer.production.press import Press
from printer.render.svg import write_svg
from printer.supply.records import Record

_MARGIN = 1


class Screen:
    def __init__(self, lang: str) -> None:
        press = Press(Layer(lang=lang))
        self.say, self._theme = press.say, press.theme

    def picture(self, figure: Figure) -> Record:
        """`cells` is where the grid's cells lie in it: left, top, width and height, as parts of the whole."""
        plan, cell = lay_out_figure(figure, self._theme, "", _MARGIN), self._theme.cells["picture"]
        rows, cols = figure.view.size
        width, height = cols * cell, rows * cell
        framed, _ = extent(Typesetter(self._theme, self.say.language), figure._replace(numbered=False), cell)
        beyond = _MARGIN + (framed - width) / 2
        left, top = plan.width - beyond - width, plan.height - beyond - height
        return {
            "svg": write_svg(plan).decode(),
            "alt": figure.alt,
            "cells": [left / plan.width, top / plan.height, width / plan.width, height / plan.height],
        }

    def cards(self, cards: Iterable[Card]) -> list[Record]:
        return [
            {"heading": card.heading, "lead": card.lead, "scenes": [*map(self._scene, card.scenes)]} for card in cards
        ]

    def _scene(self, scene: Scene) -> Record:
        return {
            "picture": self.picture(scene.figure),
            "paragraphs": [*map(_spans, _texts(scene))],
            "symbols": [*map(self.picture, scene.symbols)],
        }


def _texts(scene: Scene) -> Iterator[Text]:
    for block in scene.words:
        yield from (item.text for item in block.items) if isinstance(block, List) else [block.text]


def _spans(text: Text) -> list[Record]:
    assert not isinstance(text, Reference), "a screen has no pages to refer to"
    return [
        {"text": span.text, "bold": span.bold, "sign": span.sign}
        for span in ([Span(text)] if isinstance(text, str) else text)
    ]
