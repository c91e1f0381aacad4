"""A genre's rules with a solved example."""

from typing import Literal

from printer.core.grid import PLAIN, by_cell, without_notes
from printer.core.highlights import Highlights
from printer.documents.figures import Figure, answer_figure, puzzle_figure
from printer.documents.legends import marks_legend
from printer.documents.puzzles import genre_name
from printer.documents.tree import Block, Captioned, Item, List, Rules, Section
from printer.genres.verdicts import Puzzle
from printer.teaching.lessons import wrong_example
from printer.wording.sentences import Wording


def numbered_rules(say: Wording, genre: str) -> tuple[List, str]:
    """The rules, and the tip that follows them."""
    say = say.about(genre)
    return List([Item(str(number), text) for number, text in enumerate(say.paragraphs("rules"), 1)]), say("rules_tip")


def wrong_picture(say: Wording, genre: str) -> Captioned:
    """The solver's notes are left out, since nothing has explained them yet."""
    wrong = wrong_example(genre)
    marks = without_notes(wrong.marks)
    # The disc goes in the first cell, and is clearest in a white one.
    cells = sorted(wrong.clashes[-1].cells, key=lambda at: by_cell(wrong.marks)[at] != PLAIN)
    # Hatching would bury a chamber's runes.
    shown = Highlights(ringed=cells) if wrong.puzzle.chart.chambers else Highlights(clashes=cells)
    figure = Figure(wrong.puzzle.chart, say, marks, shown, as_answer=True)
    return Captioned(figure, say.about(genre)("example_wrong"))


def how_to_play(
    say: Wording,
    example: Puzzle,
    room: Literal["alone", "page", "half", "part"] = "page",
    *,
    key: bool = False,
    note: str = "",
) -> Section:
    """With `key`, the marks that lessons speak of are named too. A `note` follows the tip."""
    genre = example.chart.genre
    pictures = [
        Captioned(puzzle_figure(say, example), say("example_puzzle")),
        Captioned(answer_figure(say, example), say("example_answer")),
    ]
    if room != "part":
        pictures.append(wrong_picture(say, genre))
    numbered, tip = numbered_rules(say, genre)
    rules = Rules(numbered, tip, pictures, room=room, note=note, anchor=f"picture {genre} rules")
    title = say("how_to_play", genre=genre_name(say, genre))
    blocks: list[Block] = [rules, marks_legend(say, genre)] if key else [rules]
    return Section(title, blocks, f"rules {genre}", "subheading" if room == "part" else "plain_heading")
